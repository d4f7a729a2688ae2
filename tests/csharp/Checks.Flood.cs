using System;
using System.Threading;
using Noripan;

static partial class Checks {
    static void LongCallsStop() {
        byte[,] board = new byte[40, 40];
        var random = new Random(1);
        for (int cell = 0; cell < board.Length; cell++) board[cell / 40, cell % 40] = (byte)random.Next(8);
        FloodSolution brief = Flood.Solve(board, workBudget: 1000);
        var game = new FloodGame(board);
        foreach (byte color in brief.Moves) game.Play(color);
        Expect(!brief.Optimal && game.Won && game[39, 39] == game.Color, "a small budget still gives a solution");
        Throws<NoSolutionException>("budget", () => Flood.Solve(board, context: new WorkContext(budget: 1000)));
        var context = new WorkContext();
        new Thread(() => {
            SpinWait.SpinUntil(() => context.Progress > 0);
            GC.Collect();
            context.Cancel();
        }).Start();
        Throws<OperationCanceledException>("canceled", () => Flood.Solve(board, context: context));
    }

    static void FloodMovesAllocateNothing() {
        var game = new FloodGame(Flood.Generate(10, 10, 5, 1).Board);
        AllocatesNothing("a Flood-It move", index => game.Play((byte)(index % 5)));
    }

    static void FloodRulesAreTheKernels() {
        var game = new FloodGame(new byte[,] { { 0, 1, 2 } });
        Expect(game.Play(0) == 0 && game.MovesUsed == 0, "the color already owned uses no move");
        for (int move = 0; move < 5000; move++) game.Play((byte)(8 + move % 2));
        Expect(game.Play(1) == 1 && game.MovesUsed == 5001 && game.OwnedCount == 2, "a game takes any number of moves");
        Expect(game[0, 0] == 1 && game.Owns(0, 1) && game[0, 2] == 2 && !game.Owns(0, 2), "cells show their colors");
        Throws<IndexOutOfRangeException>("outside the grid", () => game.Owns(1, 0));
        Throws<ArgumentException>("board is empty", () => new FloodGame(new byte[0, 3]));
        Throws<ArgumentException>("colors is 36", () => Flood.Generate(5, 5, 36, 1));
        Throws<NoSolutionException>("none needs more than 8", () => Flood.Generate(5, 5, 2, 1, par: 9));
    }

    static void FloodPlayersHaveSkill() {
        FloodLevel level = Flood.Generate(10, 10, 5, 1);
        Func<double, int> wins = skill =>
            Array.FindAll(Flood.Simulate(level.Board, 200, 1, skill, level.Par + 3).Won, won => won).Length;
        Expect(wins(0) < wins(0.5) && wins(0.5) < wins(1), "more skill wins more");
        foreach (double skill in new[] { 0.0, 1.0 }) {
            var game = new FloodGame(level.Board);
            while (game.Hint(skill) is byte color) Expect(game.Play(color) > 0, "a hint gains a cell");
            Expect(game.Won && (game.MovesUsed == level.Par) == (skill == 1), "only the best hints make par");
        }
        Throws<ArgumentException>("skill", () => Flood.Simulate(level.Board, 1, 1, skill: 2));
    }

    static void FloodGamesUndoAndEnd() {
        FloodLevel level = Flood.Generate(10, 10, 5, 1);
        FloodGame game = level.NewGame(), limited = new FloodGame(level.Board, moveLimit: 1);
        Expect(game.Hint(workBudget: 1) == level.Solution[0], "a level's game knows its solution");
        Expect(game.IsUseful(level.Solution[0]) && !game.IsUseful(game.Color), "a useful color gains a cell");
        byte[,] board = game.Read();
        AllocatesNothing("a move and its undo", index => {
            game.Play(level.Solution[0]);
            Expect(game.Undo() == level.Solution[0] && game.Read(board)[0, 0] == level.Board[0, 0], "it is taken back");
        });
        limited.Play(level.Solution[0]);
        game.CopyFrom(limited);
        Expect(game.Over && !game.Won && game.MoveLimit == 1 && game.Moves()[0] == level.Solution[0], "a limit ends it");
        Throws<ArgumentException>("no move is left", () => game.Play(level.Solution[1]));
        Throws<ArgumentException>("no move to undo", () => level.NewGame().Undo());
        Throws<ArgumentException>("Flood-It", () => FloodGame.FromBytes(new YutGame(new YutRules(), 1).ToBytes()));
        Throws<ArgumentException>("pack", () => Flood.OpenPack(game.ToBytes()));
    }

    static void CheckFlood() {
        FloodGamesUndoAndEnd();
        FloodPlayersHaveSkill();
        FloodRulesAreTheKernels();
        LongCallsStop();
        FloodMovesAllocateNothing();
    }
}
