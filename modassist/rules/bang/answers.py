"""The two questions of a fight: how a player answers an attack, and how they save themselves."""

from modassist.engine import PUBLIC, View, Viewer
from modassist.errors import IllegalError
from modassist.rules.bang import plays
from modassist.rules.bang.attack import SHOT, Attack
from modassist.rules.bang.moves import PASS, Move
from modassist.rules.bang.questions import AskOne, wrong_step
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import BROWN, Card


def answers_by_itself(card: Card, attack: Attack) -> bool:
    """Whether anyone could answer with this card from the hand."""
    return card.kind.answers == attack.calls_for and card.kind.border == BROWN


def from_hand(player: Cowboy, attack: Attack) -> list[Card]:
    """The hand cards that answer, with those that need the player's ability last."""
    plain, stand_ins = [], []
    for card in player.hand:
        if answers_by_itself(card, attack):
            plain.append(card)
        elif player.ability.stand_in(card, attack.calls_for):
            stand_ins.append(card)
    return plain + stand_ins


def all_answers(table: BangRules, player: Cowboy, attack: Attack) -> list[Move]:
    """One move for each card that answers, so two identical cards give the same move twice."""
    if table.modifier.answer_fault(table, player, attack.calls_for):
        return []
    return [Move("use", card) for card in table.table_answers(player, attack)] + [
        Move("play", card) for card in from_hand(player, attack)
    ]


class _InAFight(AskOne):
    def __init__(self, table: BangRules, player: Cowboy, attack: Attack | None) -> None:
        super().__init__(table, player)
        self.attack = attack

    def upcoming(self) -> list[Cowboy]:
        if (attack := self.attack) is None or not attack.later:
            return []
        table = self.table
        return [
            player
            for player in dict.fromkeys(attack.later)
            if player is not self.player
            and table.may_answer(player, attack)
            and not (
                table.knows_character(PUBLIC, player) and table.is_immune(player, attack.cards)
            )
        ]

    @property
    def topic(self) -> object:
        return self.attack or ("dying", self.table.period)

    def details(self, viewer: Viewer) -> View:
        attack = self.attack
        return {
            **super().details(viewer),
            "life": self.table.shown_life(self.player),
            "attack": attack.kind if attack else None,
            "attacker": attack.player.name if attack and attack.player else None,
            "name": attack.name if attack else None,
            "calls_for": attack.calls_for if attack else None,
        }


class Respond(_InAFight):
    step = "respond"
    attack: Attack

    def __init__(self, table: BangRules, player: Cowboy, attack: Attack, needed: int) -> None:
        super().__init__(table, player, attack)
        self.needed = needed
        """How many more answers it takes."""

    def is_open(self) -> bool:
        player, attack = self.player, self.attack
        return attack.is_on() and self.table.may_answer(player, attack)

    def moves(self, player: Cowboy) -> list[Move]:
        return [*dict.fromkeys(all_answers(self.table, player, self.attack)), PASS]

    def defence(self, player: Cowboy) -> Move:
        """An answer if the player holds enough to stop the attack, and otherwise `pass`."""
        answers = all_answers(self.table, player, self.attack)
        return answers[0] if len(answers) >= self.needed else PASS

    def default(self, player: Cowboy) -> Move:
        with self.table.as_it_seems(player):
            return self.defence(player)

    def check(self, player: Cowboy, move: Move) -> Move:
        if move == PASS:
            return move
        attack = self.attack
        if move.verb not in ("play", "use") or move.card is None:
            raise wrong_step(move, f'"play {attack.calls_for}" or "pass"')
        if move.target or move.pick or move.cost:
            raise wrong_step(move, f'one card alone, as in "play {attack.calls_for}", or "pass"')
        if problem := self.table.modifier.answer_fault(self.table, player, attack.calls_for):
            raise IllegalError(problem)
        card = plays.held(player, move.verb, move.card)
        if move.verb == "use":
            if card not in self.table.table_answers(player, attack):
                raise IllegalError(self._why_not(card, on_table=True))
        elif not (
            answers_by_itself(card, attack) or player.ability.stand_in(card, attack.calls_for)
        ):
            raise IllegalError(self._why_not(card, on_table=False))
        return Move(move.verb, card)

    def _why_not(self, card: Card, *, on_table: bool) -> str:
        attack, kind = self.attack, card.kind
        if on_table and not self.table.modifier.table_cards_work:
            return plays.switched_off(self.table)
        if kind.answers == attack.calls_for and on_table and attack.player:
            return f"{attack.player.ability.name} switches your table cards off on this turn."
        if kind.answers == attack.calls_for:
            return f"{kind.name} is a green card, and works only from the table."
        if kind.barrel and on_table and attack.kind == SHOT:
            return f"{kind.name} is checked without asking, once for each shot."
        return (
            f'{kind.name} does not answer {attack.name}: it takes a {attack.calls_for} or "pass".'
        )

    def details(self, viewer: Viewer) -> View:
        rivals = [each.name for each in self.attack.duellists if each is not self.player]
        return {
            **super().details(viewer),
            "needed": self.needed,
            "needed_in_all": self.attack.needed,
            "opponent": rivals[0] if rivals else None,
            "stake": self.attack.stake.text if self.attack.stake else None,
            "more_shots": self.attack.later.count(self.player),
        }


class Dying(_InAFight):
    step = "dying"

    def is_open(self) -> bool:
        player = self.player
        return player.life <= 0 and self.table.may_save(player)

    @staticmethod
    def _saves(player: Cowboy, verb: str, card: Card | None) -> bool:
        action = plays.action_of(player, verb, card)
        return action is not None and action.saves

    def moves(self, player: Cowboy) -> list[Move]:
        return [
            move
            for verb, card in plays.sources(player)
            if self._saves(player, verb, card)
            for move in plays.moves_with(self.table, player, verb, card)
        ] + [PASS]

    def rescue(self, player: Cowboy) -> Move:
        """The next step if what the player holds would save them, and otherwise `pass`."""
        works = self.table.beer_works()
        beers = [card for card in player.hand if works and self.table.is_rescue(player, card)]
        trade = player.ability.action
        trades = (len(player.hand) - len(beers)) // trade.cost if trade and trade.saves else 0
        if player.life + len(beers) * player.ability.beer_heals + trades <= 0:
            return PASS
        if beers:
            return Move("play", beers[0])
        return plays.moves_with(self.table, player, "ability", None)[0]

    def default(self, player: Cowboy) -> Move:
        with self.table.as_it_seems(player):
            return self.rescue(player)

    def check(self, player: Cowboy, move: Move) -> Move:
        if move == PASS:
            return move
        if move.verb not in ("play", "use", "ability"):
            raise wrong_step(move, '"play Beer" or "pass"')
        if not self._saves(player, move.verb, move.card):
            what = move.card.kind.name if move.card else "Your ability"
            raise IllegalError(f'{what} cannot save a dying player. Send "play Beer" or "pass".')
        return plays.check(self.table, player, move)

    def details(self, viewer: Viewer) -> View:
        short = 1 - self.table.shown_life(self.player)
        return {
            **super().details(viewer),
            "needed": short,
            "beer_works": self.table.may_drink(self.player),
        }
