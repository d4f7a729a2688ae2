// Plays the Unity samples by their buttons, and prints what they show. A new component stands for a restart.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Noripan;
using UnityEngine;

static class Player {
    static T Send<T>(T sample, string message) where T : MonoBehaviour {
        typeof(T).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(sample, null);
        return sample;
    }

    /// <summary>Draws a frame, and tells whether a button was pressed in it.</summary>
    static bool Frame<T>(T sample, Func<Rect, string, bool> press) where T : MonoBehaviour {
        GUI.Textures.Clear();
        GUI.Labels.Clear();
        GUI.Press = press;
        Send(sample, "OnGUI");
        return GUI.Press == null;
    }

    static void PlayMatch3(TextAsset level) {
        Match3Level played = Match3Level.FromBytes(level.bytes);
        float side = Math.Min(Screen.width / (float)played.Width, Screen.height / (played.Height + 2f));
        var board = Send(new Match3Board { level = level }, "Start");
        for (int move = 1; Frame(board, (place, text) => text == "Play a hint"); move++) {
            do Send(board, "Update"); while (MonoBehaviour.Running?.MoveNext() == true);
            Frame(board, null);
            var tiles = GUI.Textures.OrderBy(tile => tile.Item1.y).ThenBy(tile => tile.Item1.x);
            Console.WriteLine(string.Join(" ", tiles.Select(
                tile => $"{(int)(tile.Item1.y / side) - 2},{(int)(tile.Item1.x / side)},{(int)tile.Item2}")));
            if (move == 5) board = Send(new Match3Board { level = level }, "Start");
        }
    }

    static void PlayCrossword(TextAsset pack) {
        Resources.Assets["NoripanStages"] = pack;
        foreach (CrosswordStage stage in Crossword.OpenPack(pack.bytes)) {
            var player = Send(new CrosswordPlayer(), "Start");
            float side = Math.Min(Screen.width / (float)stage.Width, Screen.height / (stage.Height + 7f));
            Rect blank = default(Rect);
            while (Frame(player, (place, text) => (blank = place).y > 0 && text == "")) {
                string letter = char.ConvertFromUtf32(stage.Grid[(int)(blank.y / side + 0.5) - 3,
                                                      (int)(blank.x / side + 0.5)]);
                Frame(player, (place, text) => text == letter && place.y > (stage.Height + 3) * side);
                Console.WriteLine(GUI.Labels[0]);
            }
            Frame(player, (place, text) => text == "Next stage");
        }
    }

    static void Main(string[] arguments) {
        TextAsset asset = arguments.Length > 1 ? new TextAsset { bytes = File.ReadAllBytes(arguments[1]) } : null;
        if (arguments[0] == "match3") PlayMatch3(asset);
        if (arguments[0] == "crossword") PlayCrossword(asset);
        if (arguments[0] != "map") return;
        Transform tile = new Transform { name = "tile" }, obstacle = new Transform { name = "obstacle" };
        Send(new MapGenerator { tilePrefab = tile, obstaclePrefab = obstacle }, "Start");
    }
}
