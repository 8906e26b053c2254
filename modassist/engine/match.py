"""Drives a table's rules: takes moves in, and says what is asked next."""

from typing import Any

from modassist import limits
from modassist.engine.events import Viewer
from modassist.engine.notation import MODERATOR_MARK, split_line
from modassist.engine.players import Player
from modassist.engine.questions import Flow, Interruption, Move, Question
from modassist.engine.rulings import read_ruling
from modassist.engine.table import GameOver, Table, View
from modassist.errors import IllegalError, OrderError, UnreadableError, listed


class _Rule:
    """A rule in progress, with its open question and the answers so far."""

    question: Question[Any, Any]

    def __init__(self, flow: Flow[None]) -> None:
        self.flow = flow
        self.answers: dict[Player, Move] = {}


def _check_length(move: str) -> None:
    if len(move) > limits.MOVE_LENGTH:
        raise UnreadableError(f"A move can have at most {limits.MOVE_LENGTH} characters.")


class Match:
    """A table in play. Every move is checked first, since an exception would end its rule."""

    def __init__(self, table: Table[Any]) -> None:
        self.table = table
        self.waiting: list[Player] = []
        """Those who have yet to answer the open question."""
        self._rules = [_Rule(table.play())]  # interruptions go on top
        self._go_on(None)

    def play(self, player: Player, move: Move) -> str:
        """Make a move, or raise OrderError and change nothing. Returns its line for the history."""
        return f"{player.token}: {self.make(player, move)}"

    def make(self, player: Player, move: Move) -> Move:
        """As `play`, for a caller that keeps no history. Returns the move in full."""
        question = self._open_question()
        if interruption := self.table.anytime(player, move):
            self._interrupt(interruption)
            return interruption.text
        move = self._answer_in_full(question, player, move)
        answers = self._rules[-1].answers
        answers[player] = move
        if len(self.waiting) == 1:
            self._go_on(answers)
        else:
            self.waiting = [each for each in self.waiting if each is not player]
        return move

    def play_text(self, name: str, text: str) -> str:
        """As `play`, from the notation. The name `*` makes it a ruling."""
        _check_length(text)
        if name != MODERATOR_MARK:
            return self.play(self.table.roster.find(name), self.table.parse(text))
        self._open_question()
        ruling = read_ruling(self.table, text)
        self._interrupt(ruling)
        return f"{MODERATOR_MARK}: {ruling.text}"

    def check_text(self, name: str, text: str) -> None:
        """Raise what `play_text` would, and change nothing."""
        _check_length(text)
        table, question = self.table, self._open_question()
        if name == MODERATOR_MARK:
            read_ruling(table, text)
        elif not table.anytime(player := table.roster.find(name), move := table.parse(text)):
            self._answer_in_full(question, player, move)

    def replay(self, line: str) -> str:
        """As `play`, from a line of the history."""
        return self.play_text(*split_line(line))

    def status(self, viewer: Viewer) -> View:
        """The game as this viewer may know it."""
        table, question = self.table, self.table.question
        moves = question.moves if question else table.anytime_moves
        anytime = {
            player.name: [str(move) for move in table.anytime_moves(player)]
            for player in table.players
            if question and viewer.knows(player)
        }
        return {
            "round": table.round,
            "step": table.step_for(viewer),
            "over": table.over,
            "winners": [player.name for player in table.winners],
            "waiting": {
                player.name: [str(move) for move in moves(player)] if viewer.knows(player) else []
                for player in self.waiting
            },
            "upcoming": [player.name for player in question.upcoming()] if question else [],
            "anytime": {name: moves for name, moves in anytime.items() if moves},
            "autopilot": [player.name for player in table.players if player.autopilot],
            "players": {player.name: table.player_view(player, viewer) for player in table.players},
            **table.view(viewer),
        }

    def scene(self, viewer: Viewer) -> View:
        """The status, with the details that only templates need."""
        question = self.table.question
        return {
            **self.status(viewer),
            "question": question.details(viewer) if question else {},
            **self.table.details(viewer),
        }

    def _open_question(self) -> Question[Any, Any]:
        if self.table.question is None:
            raise IllegalError("The game is over.")
        return self.table.question

    def _answer_in_full(self, question: Question[Any, Any], player: Player, move: Move) -> Move:
        if player not in self.waiting:
            names = listed(each.name for each in self.waiting)
            raise IllegalError(
                f"{player.name} has no move to make now: the game waits for {names}."
            )
        return question.check(player, move)

    def _interrupt(self, interruption: Interruption) -> None:
        def flow() -> Flow[None]:
            yield from interruption.effect() or ()

        self._rules.append(_Rule(flow()))
        self._go_on(None)

    def _go_on(self, answers: dict[Player, Move] | None) -> None:
        """Run the topmost rule until somebody has to answer, or the game ends."""
        while True:
            rule = self._rules[-1]
            try:
                question = next(rule.flow) if answers is None else rule.flow.send(answers)
            except GameOver:
                self.table.question, self.waiting = None, []
                return
            except StopIteration:
                self._rules.pop()
                if not self._rules:
                    raise RuntimeError("The rules ended without calling finish().") from None
                rule = self._rules[-1]
                self._look_again(rule)
            else:
                self.table.question = rule.question = question
                rule.answers = {}
                self.waiting = list(question.awaited())
            if self.waiting:
                self.table.is_interrupted = len(self._rules) > 1
                return
            answers = rule.answers

    def _look_again(self, rule: _Rule) -> None:
        """After an interruption, keep only the answers that still stand."""
        question = self.table.question = rule.question
        awaited = question.awaited()
        for player, move in list(rule.answers.items()):
            if player not in awaited or not _is_legal(question, player, move):
                del rule.answers[player]
        self.waiting = [player for player in awaited if player not in rule.answers]


def _is_legal(question: Question[Any, Any], player: Player, move: Move) -> bool:
    try:
        question.check(player, move)
    except OrderError:
        return False
    return True
