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

    static void CheckFlood() {
        LongCallsStop();
        FloodMovesAllocateNothing();
    }
}
