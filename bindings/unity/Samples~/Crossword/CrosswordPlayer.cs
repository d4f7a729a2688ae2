using Noripan;
using UnityEngine;

/// <summary>
/// Add it to any object, and press Play. It goes through a pack's stages, and keeps the player's place.
/// </summary>
public class CrosswordPlayer : MonoBehaviour {
    const string StageKey = "noripan-crossword-stage", SaveKey = "noripan-crossword";

    [Tooltip("The pack.bin of `noripan crossword pack`, renamed to end in .bytes. With none, a small English pack.")]
    public TextAsset pack;

    Pack<CrosswordStage> stages;
    CrosswordGame game;
    Cell? chosen;
    int index;

    void Start() {
        stages = Crossword.OpenPack((pack != null ? pack : Resources.Load<TextAsset>("NoripanStages")).bytes);
        index = PlayerPrefs.GetInt(StageKey) % stages.Count;
        game = PlayerPrefs.HasKey(SaveKey)
            ? CrosswordGame.FromBytes(System.Convert.FromBase64String(PlayerPrefs.GetString(SaveKey)))
            : new CrosswordGame(stages[index]);
    }

    void Save() {
        PlayerPrefs.SetInt(StageKey, index);
        PlayerPrefs.SetString(SaveKey, System.Convert.ToBase64String(game.ToBytes()));
    }

    void OnGUI() {
        CrosswordStage stage = game.Stage;
        float side = Mathf.Min(Screen.width / (float)stage.Width, Screen.height / (stage.Height + 7f));
        float wide = Screen.width / 3f;
        int moves = game.MovesUsed, perRow = (int)(Screen.width / side);
        GUI.skin.label.richText = false; // a clue is text, whatever it holds

        for (int row = 0; row < stage.Height; row++) {
            for (int col = 0; col < stage.Width; col++) {
                if (stage.Grid[row, col] == 0) continue;
                var cell = new Cell(row, col);
                GUI.enabled = game.IsMovable(cell);
                GUI.color = cell == chosen ? Color.yellow : Color.white;
                string letter = game.Shown(cell) == 0 ? "" : char.ConvertFromUtf32(game.Shown(cell));
                if (!GUI.Button(new Rect(col * side, (row + 3) * side, side, side), letter)) continue;
                game.Remove(cell);
                chosen = cell;
            }
        }
        GUI.color = Color.white;
        for (int tile = 0; tile < stage.Tray.Length; tile++) {
            GUI.enabled = chosen != null && game.IsMovable(chosen.Value) && game.CellOf(tile) == null;
            var place = new Rect(tile % perRow * side, (stage.Height + 3.5f + tile / perRow) * side, side, side);
            if (GUI.Button(place, char.ConvertFromUtf32(stage.Tray[tile]))) game.Place(tile, chosen.Value);
        }

        GUI.enabled = true;
        string text =
            $"Stage {index + 1} of {stages.Count}. {(game.Won ? "Solved!" : "Pick a blank, and then a letter.")}";
        foreach (CrosswordEntry entry in stage.Entries) {
            if (chosen == null || !entry.Contains(chosen.Value) || entry.Clue == "") continue;
            text += $"\n{(entry.Across ? "Across" : "Down")}: {entry.Clue}";
        }
        GUI.Label(new Rect(0, side, Screen.width, 2 * side), text);
        GUI.enabled = game.HintsLeft > 0 && !game.Won;
        if (GUI.Button(new Rect(0, 0, wide, side), $"Hint ({game.HintsLeft})")) game.Hint();
        GUI.enabled = game.MovesUsed > 0;
        if (GUI.Button(new Rect(wide, 0, wide, side), "Undo")) game.Undo();
        GUI.enabled = game.Won;
        if (GUI.Button(new Rect(2 * wide, 0, wide, side), "Next stage")) {
            index = (index + 1) % stages.Count;
            game = new CrosswordGame(stages[index]);
            chosen = null;
        }
        if (game.MovesUsed != moves) Save();
    }
}
