"""Naming a rival, and making them do what their investigation card demands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NoReturn

from modassist.engine import Deal, Flow, Interruption, Team, View, Viewer, ask
from modassist.errors import IllegalError
from modassist.rules.bang import actions, plays, turn
from modassist.rules.bang.moves import PLAY_VERBS, Move
from modassist.rules.bang.questions import AskOne, one_of
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.gangs import GangTable
from modassist.rules.rival_gangs.investigations.cards import Deck, InvestigationCard
from modassist.rules.rival_gangs.investigations.conditions import Condition
from modassist.rules.rival_gangs.investigations.deeds import Conduct
from modassist.rules.rival_gangs.moves import investigate

DONE, AUTOMATIC, UNFULFILLED = "done", "automatic", "unfulfilled"
_EXAMPLES = 4


class Naming:
    """One gang's right to name a rival. All of it is public."""

    def __init__(self) -> None:
        self.pending: Cowboy | None = None
        """The rival who has been named, and has yet to draw a card."""
        self.turn = 0
        """The number of the turn in which that rival was named."""
        self.may_change = False
        """That rival has lost a turn in jail, so the gang may name another instead."""
        self.last: Cowboy | None = None
        """The last rival who drew a card for this gang."""
        self.round = 0
        """The last round in which the gang named somebody."""
        self.refunds = 0
        """Extra namings that the gang has, because a named rival died before drawing."""


class Investigation:
    def __init__(self, player: Cowboy, card: InvestigationCard, round: int) -> None:
        self.player, self.card, self.round = player, card, round
        self.conduct = Conduct()
        self.met: set[Condition] = set()
        """The conditions that have been true at some time."""
        self.conditions_hold = False
        """Enough of the conditions have been true."""
        self.bound = False
        """The conditions hold and the card names the player's role, so they must do the deed."""
        self.plays_have_ended = False
        self.report = ""
        self.cut_short = False
        """The game ended while the player could still have done the deed."""

    @property
    def is_done(self) -> bool:
        return self.card.deed.is_done(self.conduct)


class InvestigatedTable(GangTable):
    def __init__(self, deal: Deal) -> None:
        self.investigation_deck: Deck | None = None
        self.namings: dict[Team | None, Naming] = defaultdict(Naming)
        self.investigation: Investigation | None = None
        """The investigation of this turn, if there is one."""
        self.findings: list[Investigation] = []
        super().__init__(deal)

    # Naming.

    def naming_fault(self, gang: Team | None) -> str | None:
        naming = self.namings[gang]
        if self.investigation_deck is None:
            return "This game is played without investigations."
        if naming.pending:
            waits = f"Your gang has named {naming.pending.name}, who has yet to draw the card."
            return None if naming.may_change else waits
        if naming.round == self.round and not naming.refunds:
            return "Your gang has had its investigation for this round."
        return None

    def suspects(self, gang: Team | None) -> list[Cowboy]:
        """Whom the gang may name now."""
        if self.naming_fault(gang):
            return []
        naming = self.namings[gang]
        rivals = [player for player in self.living if player.team is not gang]
        fresh = [rival for rival in rivals if rival is not naming.last] or rivals
        return [rival for rival in fresh if rival is not naming.pending]

    def anytime_moves(self, player: Cowboy) -> list[Move]:
        suspects = self.suspects(player.team) if player.alive else []
        return [*super().anytime_moves(player), *map(investigate, suspects)]

    def anytime(self, player: Cowboy, move: Move) -> Interruption | None:
        if move.verb != "investigate" or (rival := move.target) is None:
            return super().anytime(player, move)
        if problem := self._why_not(player, rival):
            raise IllegalError(problem)
        return Interruption(str(move), lambda: self._name(player, rival))

    def _why_not(self, player: Cowboy, rival: Cowboy) -> str | None:
        if not player.alive:
            return "You are out of the game. A living gang mate can name a rival."
        if problem := self.naming_fault(player.team):
            return problem
        if rival in (suspects := self.suspects(player.team)):
            return None
        if rival.team is player.team:
            problem = f"{rival.name} is in your own gang."
        elif not rival.alive:
            problem = f"{rival.name} is out of the game."
        elif rival is self.namings[player.team].pending:
            problem = f"{rival.name} is still named."
        else:
            problem = f"Your gang investigated {rival.name} last."
        if not suspects:
            return problem
        return f"{problem} You can send {one_of(map(investigate, suspects))}."

    def _name(self, player: Cowboy, rival: Cowboy) -> None:
        assert player.team
        naming = self.namings[player.team]
        before = naming.pending
        if not before:
            if naming.round == self.round:
                naming.refunds -= 1
            naming.round = self.round
        naming.pending, naming.turn, naming.may_change = rival, self.turns, False
        self.tell(
            "named", gang=player.team.name, target=rival.name, instead_of=before and before.name
        )

    def _naming_of(self, player: Cowboy) -> Naming | None:
        return next((each for each in self.namings.values() if each.pending is player), None)

    def after_deaths(self, dead: Sequence[Cowboy]) -> None:
        super().after_deaths(dead)
        for player in dead:
            if naming := self._naming_of(player):
                naming.pending = None
                naming.refunds += 1
                if self.winners_among(self.living) is None:
                    self.tell("naming_kept", target=player.name, why="death")

    # The turn of a player who was named.

    def before_draw(self, player: Cowboy) -> None:
        if (naming := self._naming_of(player)) and self.investigation_deck and player.team:
            naming.pending, naming.last = None, player
            card = self.investigation_deck.draw()
            self.investigation = Investigation(player, card, self.round)
            self.tell("investigated", player=player.name)
            self.tell("investigation_card", (player.team,), player=player.name, card=card.view())
            self._check_conditions()

    def _check_conditions(self) -> None:
        """A condition that is true at any time in the turn binds for the rest of it."""
        case = self.investigation
        if case and not case.conditions_hold:
            with self.as_it_seems(case.player):
                card = case.card
                case.met.update(each for each in card.conditions if each.holds(self, case.player))
            case.conditions_hold = (
                case.met.issuperset(card.conditions) if card.needs_all else bool(case.met)
            )
            case.bound = case.conditions_hold and case.player.role in case.card.roles

    def _conduct_of(self, player: Cowboy) -> Conduct | None:
        case = self.investigation
        return case.conduct if case and case.player is player else None

    def before_play(self, player: Cowboy) -> None:
        self._check_conditions()

    def after_play(self, player: Cowboy, move: Move) -> None:
        conduct = self._conduct_of(player)
        if conduct and (action := plays.action_of(player, move.verb, move.card)):
            conduct.plays.append((move.verb, move.card, action))

    def conduct_so_far(self, case: Investigation) -> Conduct:
        """With the play that still waits for an answer, which `after_play` has yet to count."""
        player, card = case.player, next(iter(self.in_play), None)
        conduct = Conduct()
        conduct.plays, conduct.life_gained = list(case.conduct.plays), case.conduct.life_gained
        if card or (self.attack and self.attack.player is player):
            verb = "ability" if card is None else "use" if card.kind.use else "play"
            if action := plays.action_of(player, verb, card):
                conduct.plays.append((verb, card, action))
        return conduct

    def heal(self, player: Cowboy, amount: int, by: Cowboy, why: str) -> None:
        if conduct := self._conduct_of(player):
            conduct.life_gained += self.healing(player, amount, by)
        super().heal(player, amount, by, why)

    def save_before_beer(self, player: Cowboy) -> None:
        if (conduct := self._conduct_of(player)) and player in self.reserves:
            conduct.life_gained += 1
        super().save_before_beer(player)

    def after_play_phase(self, player: Cowboy) -> Flow[None]:
        self._check_conditions()
        case = self.investigation
        if not case:
            return
        case.plays_have_ended = True
        if not case.bound or case.is_done:
            return
        case.report = AUTOMATIC
        self.tell("compelled", player=player.name)
        case.card.deed.happen(self, player)
        question = Forced(self, case)
        while question.choices():
            move = yield from ask(question)
            if move := move or next(iter(question.choices()), None):
                yield from turn.make_play(self, player, move)

    def compelled(self, player: Cowboy) -> Investigation | None:
        """The investigation whose card the player is being made to fulfil."""
        case = self.investigation
        is_forced = case and case.player is player and case.report == AUTOMATIC
        return case if case and is_forced and Forced(self, case).choices() else None

    def after_turn(self, player: Cowboy) -> None:
        self._report()
        if (naming := self._naming_of(player)) and naming.turn < self.turns:
            naming.may_change = True
            self.tell("naming_kept", target=player.name, why="jail")

    def finish(self, winners: Iterable[Cowboy]) -> NoReturn:
        if case := self.investigation:
            case.cut_short = case.player.alive and not (case.plays_have_ended or case.is_done)
        self._report()
        super().finish(winners)

    def _report(self) -> None:
        if case := self.investigation:
            case.report = case.report or (DONE if case.is_done else UNFULFILLED)
            self.investigation = None
            self.findings.append(case)
            self.tell(
                "reported",
                player=case.player.name,
                card=case.card.view(),
                report=case.report,
                cut_short=case.cut_short,
            )
            self.note_evidence(case.player)


class Forced(AskOne):
    """Asks how to do what the card demands, if there is more than one way."""

    step = "forced"
    table: InvestigatedTable

    def __init__(self, table: InvestigatedTable, case: Investigation) -> None:
        super().__init__(table, case.player)
        self.case = case

    def choices(self) -> list[Move]:
        """The ways that need no hidden ability: a card never forces a character into the open."""
        if self.case.is_done or not self.player.alive:
            return []
        with self.table.as_it_seems(self.player):
            return self.moves(self.player)

    def is_open(self) -> bool:
        return len(self.choices()) > 1

    def moves(self, player: Cowboy) -> list[Move]:
        return self.case.card.deed.moves(
            self.table, player, self.case.conduct, self._may_be_demanded
        )

    def _may_be_demanded(self, move: Move) -> bool:
        """Since revision 2, nobody has to attack, rob or jail their own gang."""
        if self.table.deal.revision < 2:
            return True
        action = plays.action_of(self.player, move.verb, move.card)
        assert action
        if action.aimed or isinstance(action, actions.ShootEveryone | actions.Brawl):
            victims = [move.target] if move.target else self.table.after(self.player)
            return action.heals or all(each.team is not self.player.team for each in victims)
        return True

    def default(self, player: Cowboy) -> Move:
        return min(self.choices(), key=self.hurts_own_gang)

    def hurts_own_gang(self, move: Move) -> bool:
        action = plays.action_of(self.player, move.verb, move.card)
        assert action
        if move.target is None:
            return action.attacks
        return (move.target.team is self.player.team) != action.heals

    def check(self, player: Cowboy, move: Move) -> Move:
        moves = self.moves(player)
        if move.verb in PLAY_VERBS and (move := plays.check(self.table, player, move)) in moves:
            return move
        raise self.demand()

    def _samples(self) -> list[Move]:
        """The legal moves that do not hurt the player's own gang, or all if each one does."""
        moves = self.moves(self.player)
        return [move for move in moves if not self.hurts_own_gang(move)] or moves

    def demand(self) -> IllegalError:
        examples = one_of(self._samples()[:_EXAMPLES])
        return IllegalError(
            f"The investigation card makes you {self.case.card.deed.text}, as with {examples}."
        )

    def details(self, viewer: Viewer) -> View:
        known = viewer.knows(self.player)
        return {
            **super().details(viewer),
            "deed": self.case.card.deed.text if viewer.knows(self.player.team) else None,
            "example": str(self.default(self.player)) if known else None,
            "samples": list(map(str, self._samples())) if known else None,
        }
