"""What a player is asked outside a fight: what is legal, and the default for a missed deadline."""

from collections.abc import Iterable, Sequence

from modassist.engine import Ask, Question, View, Viewer
from modassist.errors import IllegalError, listed
from modassist.rules.bang import plays
from modassist.rules.bang.moves import DRAW_DECK, DRAW_NONE, END, PLAY_VERBS, Move
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import Card, texts


def wrong_step(move: Move, wanted: str) -> IllegalError:
    return IllegalError(f'"{move}" is not possible now. Send {wanted}.')


def one_of(moves: Iterable[Move]) -> str:
    return listed((f'"{move}"' for move in moves), "or")


class AskOne(Ask[Cowboy, Move]):
    """A question to one living player. Unless it says otherwise, it is part of the turn."""

    def __init__(self, table: BangRules, player: Cowboy) -> None:
        self.player = player
        self.table = table

    def is_open(self) -> bool:
        return self.player.alive

    @property
    def topic(self) -> object:
        return self.table.period

    def details(self, viewer: Viewer) -> View:
        return {"player": self.player.name}


class EventQuestion(AskOne):
    """A question that the event in force asks. A refusal lists its answers, and gives its rule."""

    def check(self, player: Cowboy, move: Move) -> Move:
        moves = list(self.moves(player))
        if move.card:
            move = move._replace(
                card=move.card.among([e.card for e in moves if e.card]) or move.card
            )
        if move not in moves:
            rule = self.table.modifier
            raise IllegalError(f"{wrong_step(move, one_of(moves))} {rule.name}: {rule.text}")
        return move


class ChooseCharacter(Question[Cowboy, Move]):
    step = "character"
    together = True

    def __init__(self, table: BangRules) -> None:
        self.table = table

    def awaited(self) -> list[Cowboy]:
        return [player for player in self.table.players if player.offered and player.alive]

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("choose", word=character.name) for character in player.offered]

    def check(self, player: Cowboy, move: Move) -> Move:
        moves = self.moves(player)
        if (kept := Move("choose", word=move.word)) not in moves:
            raise wrong_step(move, one_of(moves))
        return kept

    def details(self, viewer: Viewer) -> View:
        offered = {
            player.name: [
                {"name": each.name, "life": self.table.full_life(player, each), "text": each.text}
                for each in player.offered
            ]
            for player in self.awaited()
            if viewer.knows(player)
        }
        return {"player": None, "offered": offered}


class CopyAbility(AskOne):
    step = "character"

    def models(self) -> list[Cowboy]:
        table, player = self.table, self.player
        return [other for other in table.after(player) if table.may_copy(player, other)]

    def is_open(self) -> bool:
        return self.player.alive and len(self.models()) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("choose", target=model) for model in self.models()]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb != "choose" or move.target not in self.models():
            raise wrong_step(move, one_of(self.moves(player)))
        return Move("choose", target=move.target)

    def details(self, viewer: Viewer) -> View:
        models = {model.name: model.character.name for model in self.models()}
        return {**super().details(viewer), "models": models}


class HowToDraw(AskOne):
    step = "draw"

    def is_open(self) -> bool:
        return self.player.alive and len(self.moves(self.player)) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        table, modifier = self.table, self.table.modifier
        own = modifier.drawer(player).other_draws(table, player)
        return [DRAW_DECK, *own, *modifier.other_draws(table, player)]

    def check(self, player: Cowboy, move: Move) -> Move:
        moves = self.moves(player)
        if move.target and isinstance(move.pick, Card):
            move = move._replace(pick=move.pick.among(move.target.table) or move.pick)
        if move not in moves:
            unit = self.table.modifier if move == DRAW_NONE else player.ability
            rule = f" {unit.name}: {unit.text}" if move.verb == "draw" else ""
            raise IllegalError(f"{wrong_step(move, one_of(moves))}{rule}")
        return move

    def details(self, viewer: Viewer) -> View:
        moves = set(self.moves(self.player)) - {DRAW_DECK}
        facts = {"may_skip": DRAW_NONE in moves, "has_own": bool(moves - {DRAW_NONE})}
        return {**super().details(viewer), **facts}


class Play(AskOne):
    step = "play"

    def moves(self, player: Cowboy) -> list[Move]:
        moves = list(plays.all_moves(self.table, player))
        return moves if plays.owed_plays(self.table, player) else [*moves, END]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb in PLAY_VERBS:
            return plays.check(self.table, player, move)
        if move.verb == "discard":
            raise IllegalError('You discard after "end", and only down to your hand limit.')
        if move != END:
            raise wrong_step(move, '"play CARD", or "end" to stop playing')
        plays.check_end(self.table, player)
        return move

    def default(self, player: Cowboy) -> Move:
        return next(iter(plays.owed_plays(self.table, player)), END)


class Discard(AskOne):
    step = "discard"

    def excess(self) -> int:
        return len(self.player.hand) - self.table.hand_limit(self.player)

    def is_open(self) -> bool:
        return self.excess() > 0

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("discard", card) for card in dict.fromkeys(player.hand)]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb != "discard" or move.card is None:
            limit = self.table.hand_limit(player)
            raise wrong_step(move, f'"discard CARD" until you hold {limit}')
        return Move("discard", plays.held(player, "discard", move.card))

    def details(self, viewer: Viewer) -> View:
        limit = self.table.hand_limit(self.player)
        return {
            **super().details(viewer),
            "limit": limit,
            "count": self.excess(),
            "face_down": self.table.modifier.hides_discards,
        }


class Take(AskOne):
    """One of the cards on offer."""

    step = "take"

    def __init__(
        self, table: BangRules, player: Cowboy, why: str, later: Sequence[Cowboy], topic: object
    ) -> None:
        super().__init__(table, player)
        self.why = why
        self.later = later
        """Who takes after this, in order."""
        self._topic = topic

    @property
    def topic(self) -> object:
        return self._topic

    def is_open(self) -> bool:
        """Identical cards leave no choice. If they lie face down, not asking would reveal that."""
        offer = self.table.on_offer
        return self.player.alive and len(offer if self.table.offer_seen_by else set(offer)) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("take", card) for card in dict.fromkeys(self.table.on_offer)]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb != "take" or move.card is None:
            raise wrong_step(move, one_of(self.moves(player)))
        if not (card := move.card.among(self.table.on_offer)):
            on_offer = listed(texts(self.table.on_offer))
            raise IllegalError(f"There is no {move.card} to take. The cards are {on_offer}.")
        return Move("take", card)

    def details(self, viewer: Viewer) -> View:
        later = [player.name for player in self.later if player.alive]
        return {**super().details(viewer), "why": self.why, "later": later}


class PickFrom(AskOne):
    """A card of another player: blind from the hand, or one on the table."""

    step = "pick"

    def __init__(
        self, table: BangRules, player: Cowboy, target: Cowboy, why: str, topic: object
    ) -> None:
        super().__init__(table, player)
        self.target = target
        self.why = why
        self._topic = topic

    @property
    def topic(self) -> object:
        return self._topic

    def is_open(self) -> bool:
        return self.player.alive and len(plays.picks(self.player, self.target)) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        return [Move("pick", pick=pick) for pick in plays.picks(player, self.target)]

    def check(self, player: Cowboy, move: Move) -> Move:
        if move.verb != "pick":
            raise wrong_step(move, f"{one_of(self.moves(player))}, for {self.target.name}")
        return Move("pick", pick=plays.check_pick(player, self.target, move.pick))

    def details(self, viewer: Viewer) -> View:
        picks = [str(pick) for pick in plays.picks(self.player, self.target)]
        facts = {"target": self.target.name, "why": self.why, "picks": picks}
        return {**super().details(viewer), **facts}
