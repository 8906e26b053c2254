"""Investigation cards, built in or from the game file, and the deck of one game."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from modassist.engine import Deal, Section, View, fold
from modassist.errors import did_you_mean, listed
from modassist.rules.rival_gangs.investigations.conditions import CONDITIONS, NUMBER, Condition
from modassist.rules.rival_gangs.investigations.deeds import DEEDS, Deed
from modassist.rules.rival_gangs.roles import GOALS, IN_A_GANG, THUG

ON_TOP, OWN_DECK = "investigations", "investigation_cards"
"""Keys of `[setup]`."""
_CARD_KEYS = ("id", "roles", "when", "must")
_ID = r"[a-z0-9][a-z0-9-]{0,39}"
_DIGITS = r"\b[0-9]{1,2}\b"


class InvestigationCard(NamedTuple):
    id: str
    roles: Sequence[str]
    conditions: Sequence[Condition]
    deed: Deed
    needs_all: bool
    """Whether every condition must be true at some time in the turn, or one is enough."""

    @property
    def about_green(self) -> bool:
        return self.deed.about_green or any(each.about_green for each in self.conditions)

    def fits_game_of(self, players: int) -> bool:
        return len(self.roles) == (2 if THUG in IN_A_GANG[players] else 1)

    def view(self) -> View:
        texts = [each.text for each in self.conditions]
        return {
            "id": self.id,
            "roles": list(self.roles),
            "conditions": [" and ".join(texts)] if self.needs_all else texts,
            "deed": self.deed.text,
        }


class Deck:
    def __init__(self, deal: Deal, setup: Section) -> None:
        revision = deal.revision
        known = read_cards(setup, revision) if OWN_DECK in setup else shipped_cards(revision)
        players, dodge_city = len(deal.names), deal.options["dodge_city"]
        self.cards = [
            card
            for card in known
            if card.fits_game_of(players) and (dodge_city or not card.about_green)
        ]
        if not self.cards:
            raise setup.error(
                OWN_DECK,
                f"No investigation card suits this game of {players}. With 4 players a card names"
                " one role, and with more it names two; cards about green cards need Dodge City.",
            )
        self._shuffler = deal.chance.stream("investigations")
        names = [name for text in setup.texts(ON_TOP, ()) for name in text.split(",")]
        on_top = [self._named(fold(name), known, setup) for name in names if name.strip()]
        self._pile = [card for card in self._shuffled() if card not in on_top] + on_top[::-1]

    def _named(
        self, name: str, known: Sequence[InvestigationCard], setup: Section
    ) -> InvestigationCard:
        if card := next((each for each in self.cards if each.id == name), None):
            return card
        if card := next((each for each in known if each.id == name), None):
            needs = "4 players" if len(card.roles) == 1 else "6 or 8 players"
            needs += " and `dodge_city = true`" if card.about_green else ""
            raise setup.error(ON_TOP, f'"{name}" is not in this game\'s deck: it needs {needs}.')
        hint = _hint(name, [each.id for each in self.cards])
        raise setup.error(ON_TOP, f'There is no investigation card "{name}".{hint}')

    def _shuffled(self) -> list[InvestigationCard]:
        pile = list(self.cards)
        self._shuffler.shuffle(pile)
        return pile

    def draw(self) -> InvestigationCard:
        self._pile = self._pile or self._shuffled()
        return self._pile.pop()


@cache
def shipped_cards(revision: int) -> list[InvestigationCard]:
    """Each revision of the rules has its own file, so that a new deck changes no old game."""
    from pathlib import Path

    import tomli

    path = Path(__file__).with_name(f"deck-{revision}.toml")
    document = tomli.loads(path.read_text(encoding="utf-8"))
    return read_cards(Section(document["setup"], ("setup",), None), revision)


def read_cards(setup: Section, revision: int) -> list[InvestigationCard]:
    cards: dict[str, InvestigationCard] = {}
    for section in setup.sections(OWN_DECK, _CARD_KEYS):
        card = _read_card(section, needs_all=revision > 1)
        if cards.setdefault(card.id, card) is not card:
            raise section.error(
                "id", f'Two investigation cards are called "{card.id}". Rename one.'
            )
    return list(cards.values())


def _read_card(section: Section, *, needs_all: bool) -> InvestigationCard:
    section.require(*_CARD_KEYS)
    name = fold(section.text("id", ""))
    if not re.fullmatch(_ID, name):
        message = 'An id has up to 40 letters, digits and dashes, as in "attack-twice".'
        raise section.error("id", message)

    def known(key: str, what: str, word: str, choices: Collection[str]) -> str:
        if word not in choices:
            message = f'Card "{name}": there is no {what} "{word[:60]}".{_hint(word, choices)}'
            raise section.error(key, message)
        return word

    roles = [known("roles", "role", fold(each), GOALS) for each in section.texts("roles", ())]
    conditions = []
    for text in map(_plain, section.texts("when", ())):
        condition = CONDITIONS[
            known("when", "condition", re.sub(_DIGITS, NUMBER, text), CONDITIONS)
        ]
        number = re.search(_DIGITS, text)
        conditions.append(condition.with_number(int(number[0])) if number else condition)
    deed = DEEDS[known("must", "action", _plain(section.text("must", "")), DEEDS)]
    if len(set(roles)) < len(roles) or (len(roles), len(conditions)) not in ((2, 1), (1, 2)):
        raise section.error(
            "roles",
            f'Card "{name}" needs two different roles and one condition (for 6 or 8 players),'
            " or one role and two conditions (for 4).",
        )
    if roles == [THUG]:
        raise section.error("roles", f'Card "{name}" is for 4 players, who have no Thug.')
    return InvestigationCard(name, roles, conditions, deed, needs_all)


def _plain(text: str) -> str:
    return fold(re.sub(r"[-_!]", " ", text))


def _hint(word: str, choices: Collection[str]) -> str:
    quoted = listed(f'"{each}"' for each in choices)
    return f"{did_you_mean(word, choices)} There are {quoted}."
