using System;
using System.Linq;
using Noripan;

static partial class Checks {
    static Cell[] Blanks(CrosswordStage stage) =>
        Enumerable.Range(0, stage.Blanks.Length).Select(i => new Cell(i / stage.Size, i % stage.Size))
            .Where(cell => stage.Blanks[cell.Row, cell.Col]).ToArray();

    static void Crosswords(WordList words, CrosswordStage stage, byte[] bytes) {
        Expect(stage.Entries.Length > 3 && stage.Entries.All(each => words.Contains(each.Answer)), "entries are words");
        Expect(!words.Contains("") && !words.Contains("no"), "other text is no word");
        var game = new CrosswordGame(stage, hints: 1);
        Cell[] blanks = Blanks(stage);
        Expect(game.Hint() == blanks[0] && game.Hint() == null && game.Remove(blanks[1]) == null, "one hint is given");
        foreach (Cell cell in blanks.Skip(1)) {
            int letter = stage.Grid[cell.Row, cell.Col];
            game.Place(Enumerable.Range(0, blanks.Length).First(t => stage.Tray[t] == letter && game.CellOf(t) == null),
                       cell);
            Expect(game.Shown(cell) == letter, "a tile shows");
        }
        Expect(game.Won, "the right tiles win");
        Throws<ArgumentException>("shows a given letter", () => game.Remove(blanks[0]));
        Throws<ArgumentException>("damaged", () => WordList.FromBytes(bytes.Take(bytes.Length / 2).ToArray()));
        Throws<ArgumentException>("damaged", () => WordList.FromBytes(new byte[0]));
    }

    static void TilesAllocateNothing(CrosswordStage stage) {
        var game = new CrosswordGame(stage);
        Cell blank = Blanks(stage)[0];
        AllocatesNothing("moving a tile", index => {
            game.Place(0, blank);
            game.Remove(blank);
            game.PlaceLetter(stage.Tray[0], blank);
            game.HintAt(blank);
            game.Undo();
            game.Undo();
        });
    }

    static void StagesKeepTheirClues(WordList words) {
        CrosswordStage stage = Crossword.Generate(words, 1, clues: answer => $"<{answer}>");
        var game = new CrosswordGame(stage, hints: 1000);
        for (int move = 0; move < 5000; move++) game.Place(0, Blanks(stage)[move % 2]);
        while (game.Hint() != null) { }
        CrosswordGame loaded = CrosswordGame.FromBytes(game.ToBytes());
        Expect(loaded.MovesUsed == game.MovesUsed && loaded.MovesUsed > 5000, "a history grows, and is saved");
        Expect(loaded.Stage.Entries.All(e => e.Clue == $"<{e.Answer}>" && loaded.IsComplete(e)), "clues are saved");
        Array.Reverse(stage.Tray);
        CrosswordStage changed = CrosswordStage.FromBytes(stage.ToBytes());
        Expect(changed.Tray.SequenceEqual(stage.Tray) && changed.Entries[0].Clue != "", "a changed tray is stored");
        Throws<ArgumentException>("tray", () => CrosswordStage.FromGrid(stage.Grid, tray: new[] { 65 }));
    }

    static void CheckCrossword(byte[] bytes) {
        WordList words = WordList.FromBytes(bytes);
        CrosswordStage stage = Crossword.Generate(words, 1);
        TilesAllocateNothing(stage);
        StagesKeepTheirClues(words);
        Crosswords(words, stage, bytes);
    }
}
