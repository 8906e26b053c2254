"""The deal, with whatever `[setup]` fixes."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from modassist.engine import Section
from modassist.errors import OrderError, SettingError, listed
from modassist.rules.bang import catalogue, roles
from modassist.rules.bang.event_pile import EventPile
from modassist.rules.bang.names import card_named, event_named, find_character, no_such_character
from modassist.rules.bang.opening import become
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NO_EVENT, NOBODY, Card, Character, Modifier


class Dealer:
    """Lays out one table. A variant overrides the steps that it changes."""

    keys: ClassVar[Sequence[str]] = ("first", "phase", "deck", "discard", "players")
    player_keys: ClassVar[Sequence[str]] = ("role", "character", "life", "hand", "table", "copies")
    event_keys: ClassVar[Sequence[str]] = ("event", "events", "first_out")
    event_player_keys: ClassVar[Sequence[str]] = ("spare",)
    vital_role: ClassVar[str] = roles.SHERIFF
    """The role whose death ends the game."""

    def __init__(self, table: BangRules) -> None:
        self.table = table
        self.boxes = catalogue.boxes_for(table.deal.options)
        self.characters = [each for box in self.boxes for each in box.characters]
        table.box = catalogue.full_deck(table.deal.options)
        events = [each for box in self.boxes for each in box.modifiers]
        table.event_pile = EventPile(events, table.deal.chance)
        self.setup = Section(table.deal.setup, ("setup",), (*self.keys, *self.event_keys))
        player_keys = (*self.player_keys, *self.event_player_keys)
        self.own = dict(table.player_setups(self.setup, player_keys))

    def deal(self) -> None:
        self.check_player_count()
        self.deal_roles()
        self.deal_characters()
        self.table.close_ranks()
        self.check_undecided()
        self.place_cards()
        self.choose_first()
        self.lay_events()
        self.announce_roles()

    def check_player_count(self) -> None:
        count = len(self.own)
        if all(box.most_players < count for box in self.boxes):
            box = next(each for each in catalogue.EXPANSIONS if each.most_players >= count)
            message = f"Eight players need the {box.title} cards. {_switch_on(box.option)}"
            raise SettingError(("players",), message)

    # Roles.

    def deal_roles(self) -> None:
        self.share_out(self.table.players, roles.for_players(len(self.own)), "roles")

    def share_out(self, players: Sequence[Cowboy], box: Sequence[str], stream: str) -> None:
        """Give each of the players one of these roles: the one in `[setup]`, or else by chance."""
        left = list(box)
        for player in players:
            player.role = self.own[player].choice("role", "", self.table.goals)
            if player.role in left:
                left.remove(player.role)
            elif player.role:
                counts = listed(f"{count} {role}" for role, count in Counter(box).items())
                message = f"There is no {player.role} role left for {player.name}."
                raise self.own[player].error("role", f"{message} The roles are {counts}.")
        dealt = [player for player in players if not player.role]
        self.table.deal.chance.stream(stream).shuffle(left)
        for player, role in zip(dealt, left, strict=True):
            player.role = role
        self._spare_the_vital_role(dealt)

    def _spare_the_vital_role(self, dealt: Sequence[Cowboy]) -> None:
        """Chance must not give it to a player whom `[setup]` has put out of the game."""
        living = [each for each in dealt if self.own[each].number("life", 1)]
        for player in dealt:
            if player.role == self.vital_role and living and player not in living:
                other = self.table.deal.chance.stream("sheriff").choice(living)
                player.role, other.role = other.role, player.role

    def announce_roles(self) -> None:
        for player in self.table.players:
            goal = self.table.goals[player.role]
            self.table.tell("role", (player,), player=player.name, role=player.role, goal=goal)

    # Characters and life.

    def deal_characters(self) -> None:
        table = self.table
        box = list(self.characters)
        table.deal.chance.stream("characters").shuffle(box)
        for player, own in self.own.items():
            player.set_life = own.number("life", None)
            if player.set_life == 0:
                player.alive, player.has_died, player.life = False, True, 0
            if named := self._character(own, "character"):
                if named is not NOBODY and named not in box:
                    raise own.error("character", f"{named.name} is given to two players.")
                box = [each for each in box if each is not named]
                player.offered = [named]
        for player in self.own:
            self._name_spare(player, box)
        # Those whose life is given go first, while the box still has characters with that much.
        for player in sorted(table.players, key=lambda each: -(each.set_life or 0)):
            if not player.offered:
                count = table.deal.options["character_choices"]
                fitting = [e for e in box if self._fits(player, e)] if player.set_life else box
                player.offered = fitting[: count if player.alive else min(count, 1)] or [NOBODY]
                box = [each for each in box if each not in player.offered]
            self._settle(player)
        if table.event_pile.needs_spares and table.deal.options["character_choices"]:
            for player in table.players:
                if box and not (player.spare or player.offered):
                    player.spare = box.pop(0)

    def _name_spare(self, player: Cowboy, box: list[Character]) -> None:
        own = self.own[player]
        if (spare := self._character(own, "spare")) is None:
            return
        if not self.table.event_pile.needs_spares:
            event = next(each for each in catalogue.MODIFIERS if each.needs_spares)
            raise own.error("spare", f"A spare character is for {event}. {needs_option(event)}")
        if spare not in (*box, NOBODY):
            raise own.error("spare", f"{spare.name} is given out twice.")
        box[:] = [each for each in box if each is not spare]
        player.spare = spare

    def _character(self, own: Section, key: str) -> Character | None:
        if (name := own.text(key, None)) is None:
            return None
        if not (character := find_character(name)):
            raise own.error(key, no_such_character(name))
        if character not in (*self.characters, NOBODY):
            raise own.error(key, needs_option(character))
        return character

    def most_life(self, player: Cowboy, character: Character) -> int:
        """The highest `life` that `[setup]` may give."""
        return self.table.full_life(player, character)

    def _fits(self, player: Cowboy, character: Character) -> bool:
        return (player.set_life or 0) <= self.most_life(player, character)

    def _settle(self, player: Cowboy) -> None:
        own, offered = self.own[player], player.offered
        if not self._fits(player, offered[0]):
            most = self.most_life(player, offered[0])
            raise own.error("life", f"{player.name} can have at most {most} life.")
        # Until a choice is made, nothing about the player may depend on what they were dealt.
        become(self.table, player, offered[0] if len(offered) == 1 else NOBODY)
        player.offered = offered if len(offered) > 1 else []
        if copied := self._character(own, "copies"):
            if not player.character.borrows or copied.borrows or not player.alive:
                raise own.error("copies", "Only a living Vera Custer copies another character.")
            player.ability = copied

    def check_undecided(self) -> None:
        if self.table.winners_among(self.table.living) is not None:
            out = listed(f"{each.name} ({each.role})" for each in self.own if not each.alive)
            raise SettingError(("setup", "players"), f"With {out} out, the game is already over.")

    # Cards.

    def place_cards(self) -> None:
        table = self.table
        # Open places come first, so that what a bare name means there depends on no secret.
        places = [
            *((own, "table", player.table) for player, own in self.own.items()),
            (self.setup, "discard", table.discards),
            *((own, "hand", player.hand) for player, own in self.own.items()),
            (self.setup, "deck", table.deck),
        ]
        box = list(table.box)
        rest = list(box)
        table.shuffler.shuffle(rest)
        places = [(section, key, cards) for section, key, cards in places if key in section]
        for section, key, cards in places:
            cards += self._cards_named(section, key)
        for bare in (False, True):  # cards named in full first; a bare name takes a copy left over
            for section, key, cards in places:
                for at, card in enumerate(cards):
                    if bare != bool(card.suit):
                        cards[at] = self._out_of(box, card, section, key)
                        rest.remove(cards[at])
        table.deck = rest + table.deck[::-1]
        for player, own in self.own.items():
            player.set_hand = "hand" in own
            self._check_cards_of(player)

    @staticmethod
    def _cards_named(section: Section, key: str) -> list[Card]:
        names = [name.strip() for text in section.texts(key, ()) for name in text.split(",")]
        try:
            return [card_named(name) for name in names if name]
        except OrderError as error:
            raise section.error(key, str(error)) from None

    def _out_of(self, box: list[Card], card: Card, section: Section, key: str) -> Card:
        if found := card.among(box):
            box.remove(found)
            return found
        count = sum(card in (each, each.kind.bare) for each in self.table.box)
        if not count:
            raise section.error(key, needs_option(card))
        raise section.error(key, f"The deck has only {count} of {card}, and [setup] names more.")

    def _check_cards_of(self, player: Cowboy) -> None:
        own, cards = self.own[player], player.table
        if not player.alive and (player.hand or cards):
            key = "hand" if player.hand else "table"
            raise own.error(key, f"{player.name} is out of the game, and can have no cards.")
        player.table = []
        for card in cards:
            if problem := table_fault(self.table, player, card):
                raise own.error("table", problem)
            player.table.append(card)

    # The first turn.

    def choose_first(self) -> None:
        table = self.table
        table.first = table.turn = table.named_in(self.setup, "first") or self.usual_first()
        if not table.first.alive:
            message = f"{table.first.name} is out of the game, and cannot go first."
            raise self.setup.error("first", message)
        table.skip_to_play = self.setup.choice("phase", "start", ("start", "play")) == "play"

    def usual_first(self) -> Cowboy:
        return next(
            player for player in self.table.players if player.role == self.table.leading_role
        )

    # Events.

    def lay_events(self) -> None:
        table, setup = self.table, self.setup
        in_force = self._event(setup.text("event", ""), "event") if "event" in setup else NO_EVENT
        names = [name for text in setup.texts("events", ()) for name in text.split(",")]
        named = [self._event(name, "events") for name in names if name.strip()]
        for above, card in zip([in_force, *named], named, strict=False):
            if card is NO_EVENT or [in_force, *named].count(card) > 1:
                raise setup.error("events", f'Name each event once, and take out "{card}".')
            if above.is_last:
                message = f"{above} stays for the rest of the game, so {card} cannot follow it."
                raise setup.error("events", message)
        if table.event_pile.box:
            table.event_pile.lay(named if "events" in setup else table.event_pile.cards, in_force)
            table.put_in_force(in_force)
        dead = [player for player in table.players if not player.alive]
        table.first_out = table.named_in(setup, "first_out") or next(iter(dead), None)
        if table.first_out and table.first_out.alive:
            message = f"{table.first_out.name} is not out. A player who is has `life = 0`."
            raise setup.error("first_out", message)

    def _event(self, name: str, key: str) -> Modifier:
        try:
            event = event_named(name)
        except OrderError as error:
            raise self.setup.error(key, str(error)) from None
        if event not in (*self.table.event_pile.box, NO_EVENT):
            raise self.setup.error(key, needs_option(event))
        return event


def needs_option(unit: Card | Character | Modifier) -> str:
    box = catalogue.box_of(unit)
    origin = f"a {box.title} card" if isinstance(unit, Card) else f"from {box.title}"
    return f"{unit} is {origin}. {_switch_on(box.option)}"


def _switch_on(option: str) -> str:
    return f"Set `{option} = true` under [options]."


def table_fault(table: BangRules, player: Cowboy, card: Card) -> str | None:
    """Why the card cannot simply be laid in front of the player."""
    problem = card.kind.placing_fault(table, player)
    if not problem and card.kind.reach and (weapon := player.weapon):
        return f"{player.name} already has a weapon, the {weapon.kind.name}, and cannot have two."
    return problem
