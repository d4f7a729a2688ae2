using System.Collections;
using System.Collections.Generic;
using Noripan;
using UnityEngine;

/// <summary>
/// Add it to any object, and press Play. Its tiles know the game only through events, and it draws with IMGUI so that
/// it needs no assets and suits any render pipeline.
/// </summary>
public class Match3Board : MonoBehaviour {
    const string SaveKey = "noripan-match3";

    [Tooltip("From `noripan match3 export LEVEL --out level.bytes`. With none, the board is plain.")]
    public TextAsset level;
    public long seed = 1;
    public float cellsPerSecond = 12;

    static readonly Color[] Colors = {
        Color.gray, Color.red, Color.green, Color.blue, Color.yellow, Color.magenta, Color.cyan, Color.white,
    };

    class Tile {
        public Cell Cell;
        public Vector2 Shown;
        public int Color, Piece;
    }

    readonly Dictionary<uint, Tile> tiles = new Dictionary<uint, Tile>();
    Match3Game game;
    byte[,] jelly, crates;
    Cell? chosen;
    bool busy;

    void Start() {
        Match3Level played = level != null ? Match3Level.FromBytes(level.bytes) : new Match3Level();
        game = new Match3Game(played, (ulong)seed);
        try {
            if (PlayerPrefs.HasKey(SaveKey)) {
                game = Match3Game.FromBytes(System.Convert.FromBase64String(PlayerPrefs.GetString(SaveKey)), played);
            }
        } catch (System.ArgumentException refusal) {
            Debug.Log($"Starting anew: {refusal.Message}");
        }
        Deal();
    }

    /// <summary>Takes the tiles from the game as it stands, with no animation.</summary>
    void Deal() {
        uint[,] ids = game.ReadTiles();
        byte[,] colors = game.Read(), specials = game.Read(Match3Layer.Special);
        tiles.Clear();
        for (int row = 0; row < game.Level.Height; row++) {
            for (int col = 0; col < game.Level.Width; col++) {
                if (ids[row, col] != 0) Add(ids[row, col], new Cell(row, col), colors[row, col], specials[row, col]);
            }
        }
        Settle();
    }

    void Add(uint id, Cell cell, int color, int piece) =>
        tiles[id] = new Tile { Cell = cell, Shown = new Vector2(cell.Col, cell.Row), Color = color, Piece = piece };

    void Settle() {
        jelly = game.Read(Match3Layer.Jelly, jelly);
        crates = game.Read(Match3Layer.Crate, crates);
        PlayerPrefs.SetString(SaveKey, System.Convert.ToBase64String(game.ToBytes()));
        chosen = null;
        busy = false;
    }

    /// <summary>The events last until the game's next move, which <c>busy</c> holds back.</summary>
    IEnumerator Animate(View<Match3Event> events) {
        busy = true;
        foreach (Match3Event e in events) {
            switch (e.Kind) {
                case Match3EventKind.Swap:
                    foreach (Tile other in tiles.Values) if (other.Cell == e.To) other.Cell = e.Cell;
                    tiles[e.Tile].Cell = e.To;
                    break;
                case Match3EventKind.Fall:
                case Match3EventKind.Shuffle:
                case Match3EventKind.Teleport:
                case Match3EventKind.Carry:
                    if (tiles.TryGetValue(e.Tile, out Tile moved)) moved.Cell = e.To;
                    break;
                case Match3EventKind.Clear:
                case Match3EventKind.Collect:
                case Match3EventKind.Spread:
                    while (Moving()) yield return null;
                    tiles.Remove(e.Tile);
                    break;
                case Match3EventKind.Spawn:
                    Add(e.Tile, e.Cell, e.Color, e.Piece);
                    break;
                case Match3EventKind.Change:
                    tiles[e.Tile].Color = e.Color;
                    tiles[e.Tile].Piece = e.Piece;
                    break;
            }
        }
        while (Moving()) yield return null;
        Settle();
    }

    bool Moving() {
        foreach (Tile tile in tiles.Values) if (tile.Shown != new Vector2(tile.Cell.Col, tile.Cell.Row)) return true;
        return false;
    }

    void Update() {
        foreach (Tile tile in tiles.Values) {
            var target = new Vector2(tile.Cell.Col, tile.Cell.Row);
            tile.Shown = Vector2.MoveTowards(tile.Shown, target, cellsPerSecond * Time.deltaTime);
        }
    }

    void Pick(Cell cell) {
        if (chosen != null && game.CanSwap(chosen.Value, cell)) StartCoroutine(Animate(game.Swap(chosen.Value, cell)));
        else chosen = cell;
    }

    void OnGUI() {
        float side = Mathf.Min(Screen.width / (float)game.Level.Width, Screen.height / (game.Level.Height + 2f));
        float wide = Screen.width / 3f;
        GUI.enabled = !busy && !game.Over;
        for (int row = 0; row < game.Level.Height; row++) {
            for (int col = 0; col < game.Level.Width; col++) {
                if (!game.Level.HasCell(row, col)) continue;
                var cell = new Cell(row, col);
                GUI.color = cell == chosen ? Color.yellow : jelly[row, col] > 0 ? Color.magenta : Color.white;
                string text = crates[row, col] > 0 ? $"crate {crates[row, col]}" : "";
                if (GUI.Button(new Rect(col * side, (row + 2) * side, side, side), text)) Pick(cell);
            }
        }
        GUI.color = Color.white;
        if (GUI.Button(new Rect(0, side, wide, side), "Play a hint")) {
            StartCoroutine(Animate(game.Swap(game.Hint().Value)));
        }
        GUI.enabled = !busy && game.CanUndo;
        if (GUI.Button(new Rect(wide, side, wide, side), "Undo")) {
            game.Undo();
            Deal();
        }
        GUI.enabled = !busy;
        if (GUI.Button(new Rect(2 * wide, side, wide, side), "New game")) {
            game.Restart((ulong)++seed);
            Deal();
        }
        GUI.enabled = true;
        GUI.Label(new Rect(0, 0, Screen.width, side),
                  $"{game.Outcome}. Moves left: {game.MovesLeft}. Score: {game.Score}");
        foreach (Tile tile in tiles.Values) {
            var place = new Rect((tile.Shown.x + 0.15f) * side, (tile.Shown.y + 2.15f) * side, 0.7f * side,
                                 0.7f * side);
            GUI.color = Colors[tile.Color];
            GUI.DrawTexture(place, Texture2D.whiteTexture);
            GUI.color = Color.black;
            if (tile.Piece != 0) GUI.Label(place, game.Level.PieceName(tile.Piece));
        }
    }
}
