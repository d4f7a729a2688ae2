"""The terminal game of `noripan yut play`."""

from dataclasses import dataclass, field
from pathlib import Path

from rich.console import Console

from noripan._core.errors import InputError
from noripan.cli import _prompt
from noripan.yut import Event, EventKind, Game, Solution, tooling


@dataclass
class Match:
    game: Game
    humans: int
    bot: str
    skill: float
    solution: Solution | None
    real_sticks: bool
    save_to: Path | None
    console: Console = field(
        default_factory=lambda: Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    )

    def run(self) -> None:
        _prompt.keep(self.game, self.save_to)
        if self.humans:
            self.console.print("At any prompt: hint, save FILE, or quit.")
        try:
            while not self.game.over:
                for event in self._human_step() if self.game.player < self.humans else self._bot_step():
                    self.console.print(
                        "" if event.kind is EventKind.TURN else tooling.event_text(event, self.game.rules)
                    )
                _prompt.keep(self.game, self.save_to)
        except EOFError:
            self.console.print(f"\nThe game is in {self.save_to}." if self.save_to else "\nGame left.")
            return
        self._draw()

    def _draw(self) -> None:
        self.console.print("", tooling.board(self.game.position), "", sep="\n")

    def _bot_step(self) -> list[Event]:
        if self.game.must_throw:
            return self.game.throw()
        return self.game.play(self.game.hint(self.bot, solution=self.solution, skill=self.skill))

    def _human_step(self) -> list[Event]:
        moves = self.game.legal_moves()
        if moves:
            self._draw()
            self.console.print(f"Bank: {', '.join(map(tooling.throw_name, self.game.bank))}")
            for number, move in enumerate(moves, 1):
                self.console.print(f"  {number}) {tooling.move_text(move)}")
            question = f"move (1 to {len(moves)})" if len(moves) > 1 else "press Enter to move"
        else:
            question = "what did you throw? (도 개 걸 윷 모 빽도 낙)" if self.real_sticks else "press Enter to throw"
        numbered = {str(number): move for number, move in enumerate(moves, 1)} | (
            {"": moves[0]} if len(moves) == 1 else {}
        )
        while True:
            answer = _prompt.ask(f"{tooling.player_name(self.game.player, self.game.rules)}, {question}: ")
            try:
                if self._is_command(answer):
                    continue
                if answer in numbered:
                    return self.game.play(numbered[answer])
                if not moves and (self.real_sticks or not answer):
                    return self.game.throw(answer if self.real_sticks else None)
                self.console.print(
                    f"Type {'a number from the list' if moves else 'nothing'}, hint, save FILE, or quit."
                )
            except InputError as error:
                self.console.print(str(error))

    def _is_command(self, answer: str) -> bool:
        word, _, rest = answer.partition(" ")
        if word.lower() == "hint":
            self._hint()
        elif word.lower() == "save":
            _prompt.save(self.game, "yut", rest)
        else:
            return False
        return True

    def _hint(self) -> None:
        if self.game.must_throw:
            self.console.print("Throw first.")
            return
        for move, chance in tooling.advise(self.game, self.solution)[1]:
            self.console.print(f"  {chance:6.{2 if self.solution else 1}%}  {tooling.move_text(move)}")
        if self.solution is None and tooling.is_rough(self.game.rules):
            self.console.print(tooling.ROUGH)
