"""The deal, with whatever `[setup]` fixes."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from modassist.engine import Section
from modassist.errors import OrderError, SettingError, listed
from modassist.rules.bang import roles
from modassist.rules.bang.cards import full_deck
from modassist.rules.bang.characters import BASE, CHARACTERS
from modassist.rules.bang.names import card_named, find_character, no_such_character
from modassist.rules.bang.opening import become
from modassist.rules.bang.rules import BangRules
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import NOBODY, Card, Character

MOST_WITHOUT_DODGE_CITY = 7
_NEEDS_DODGE_CITY = "Set `dodge_city = true` under [options]."


class Dealer:
    """Lays out one table. A variant overrides the steps that it changes."""

    keys: ClassVar[Sequence[str]] = ("first", "phase", "deck", "discard", "players")
    player_keys: ClassVar[Sequence[str]] = ("role", "character", "life", "hand", "table", "copies")
    vital_role: ClassVar[str] = roles.SHERIFF
    """The role whose death ends the game."""

    def __init__(self, table: BangRules) -> None:
        self.table = table
        self.dodge_city: bool = table.deal.options["dodge_city"]
        self.setup = Section(table.deal.setup, ("setup",), self.keys)
        self.own = dict(table.player_setups(self.setup, self.player_keys))

    def deal(self) -> None:
        self.check_player_count()
        self.deal_roles()
        self.deal_characters()
        self.table.close_ranks()
        self.check_undecided()
        self.place_cards()
        self.choose_first()
        self.announce_roles()

    def check_player_count(self) -> None:
        if len(self.own) > MOST_WITHOUT_DODGE_CITY and not self.dodge_city:
            message = f"Eight players need the Dodge City cards. {_NEEDS_DODGE_CITY}"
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
        box = list(CHARACTERS if self.dodge_city else BASE)
        table.deal.chance.stream("characters").shuffle(box)
        for player, own in self.own.items():
            player.set_life = own.number("life", None)
            if player.set_life == 0:
                player.alive, player.life = False, 0
            if named := self._character(own, "character"):
                if named is not NOBODY and named not in box:
                    raise own.error("character", f"{named.name} is given to two players.")
                box = [each for each in box if each is not named]
                player.offered = [named]
        # Those whose life is given go first, while the box still has characters with that much.
        for player in sorted(table.players, key=lambda each: -(each.set_life or 0)):
            if not player.offered:
                count = table.deal.options["character_choices"]
                fitting = [each for each in box if self._fits(player, each)]
                player.offered = fitting[: count if player.alive else min(count, 1)] or [NOBODY]
                box = [each for each in box if each not in player.offered]
            self._settle(player)

    def _character(self, own: Section, key: str) -> Character | None:
        if (name := own.text(key, None)) is None:
            return None
        if not (character := find_character(name)):
            raise own.error(key, no_such_character(name))
        if not self.dodge_city and character not in (*BASE, NOBODY):
            raise own.error(key, f"{character.name} is from Dodge City. {_NEEDS_DODGE_CITY}")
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
        box = full_deck(dodge_city=self.dodge_city)
        rest = list(box)
        table.shuffler.shuffle(rest)
        for section, key, cards in places:
            cards += self._cards_named(section, key)
        for bare in (False, True):  # a bare name is any copy that is not named elsewhere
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
        count = sum(
            card in (each, each.kind.bare) for each in full_deck(dodge_city=self.dodge_city)
        )
        if not count:
            raise section.error(key, f"{card} is a Dodge City card. {_NEEDS_DODGE_CITY}")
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
        return next(player for player in self.table.players if player.role == roles.SHERIFF)


def table_fault(table: BangRules, player: Cowboy, card: Card) -> str | None:
    """Why the card cannot simply be laid in front of the player."""
    problem = card.kind.placing_fault(table, player)
    if not problem and card.kind.reach and (weapon := player.weapon):
        return f"{player.name} already has a weapon, the {weapon.kind.name}, and cannot have two."
    return problem
