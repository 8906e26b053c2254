"""Finds the questions about the rules in a player's message."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from modassist import limits
from modassist.engine import Player, fold
from modassist.game import Game
from modassist.game.reference import ALL_RULES, Reference
from modassist.orders.notes import take_notes
from modassist.rules.topics import ROLES, RULES, Topic

LOOK_UP = "look-up"
"""The name of the answer in the log."""
MOST_TOPICS = 8
"""The most topics that are answered for one message."""

_POLITE = r"(?:(?:hi|hey|hello|sorry|please|pls|quick question|question|btw|also|and|so|ok)\b\W*)*"
_ASKING = r"(?:(?:can|could) you |please )?(?:(?:tell|remind) me,? )?"
_THING = r"(?:(?:the|an?|(?P<mine>my)|this) )?(?:(?:card|character|role) )?(?P<thing>.{1,80}?)"
_KIND = r"(?:'s?)?(?: (?:card|character|role|ability|power|rules?))?"
_AFTER = r"(?:,? (?:again|exactly|please|here|in this game))*"
_FORMS = [
    rf"{_POLITE}{_ASKING}{form.format(_THING + _KIND)}{_AFTER}\W*"
    for form in (
        "what(?: exactly)? (?:does|do) {} (?:do|mean)",
        "what {} (?:does|do|is|means)",
        "how (?:does|do) {} work",
        "how {} works?",
        "(?:what|how much)(?:'s| is| are) {} worth",
        "(?:what(?:'?s| is| are) )?(?:the )?rules? (?:for|of|on|about) {}",
        "(?:what|who)(?:'?s| is| are) {}(?: for)?",
        "(?:(?:explain|describe|about|look ?up|rules?|help|info):?|card|character|role) {}",
    )
]
_RULES = (
    rf"{_POLITE}{_ASKING}(?:what are |send(?: me)? |show(?: me)? |explain )?"
    rf"(?:the )?(?:house )?rules{_AFTER}\W*"
)
# A name such as "Rev. Carabine" contains a full stop, so each line is first tried whole.
_SENTENCE_END = r"(?<=[?.!])\s+"
_LONGEST_QUESTION = 200


class LookUp(NamedTuple):
    words: list[str]
    """The names of what was asked about, for `Reference.answer`."""
    rest: str
    """The message without those questions. Empty if only courtesies are left."""


def look_ups(game: Game, player: Player, text: str, *, public: bool = False) -> LookUp:
    """Only a sentence that is purely a rules question counts. Others are for the moderator."""
    if len(text) > limits.MESSAGE_LENGTH:
        return LookUp([], text)
    finder = _Finder(game, player)
    if not public and (words := finder.name_alone(text)):  # in the thread, a name is only talk
        return LookUp(words, "")
    found = finder.find(text)
    if not (found.words and found.rest):
        return found
    whole, rest = game.consider(player, text), game.consider(player, found.rest)
    if whole.sure and not whole.unread:  # "card BANG" above "target Bob" is half of an order
        return LookUp([], text)
    is_courtesy = (
        rest.is_chatter and not rest.unread and not game.choice_in(player, found.rest, rest)
    )
    return found._replace(rest="") if is_courtesy else found


def answer_to(game: Game, words: Sequence[str], dialect: str | None = None) -> str:
    reference = Reference.of(game)
    # The options may have been changed between the question and its answer.
    known = [word for word in words if word == ALL_RULES or reference.find(word)]
    return reference.answer(known or [ALL_RULES], dialect or game.dialect)


class _Finder:
    def __init__(self, game: Game, player: Player) -> None:
        self._game, self._player = game, player

    @cached_property
    def _reference(self) -> Reference:
        return Reference.of(self._game)

    def find(self, text: str) -> LookUp:
        words: list[str] = []
        rest: list[str] = []
        team_word = self._game.team_word(self._player)
        no_notes = set(map(str.strip, take_notes(text, team_word).rest.splitlines()))
        for line in text.splitlines():
            is_own = line.strip() in no_notes and not line.lstrip().startswith(">")
            if not is_own or len(words) >= MOST_TOPICS:
                rest.append(line)
                continue
            found, left = self._in_line(line)
            words += [word for word in found if word not in words]
            rest += [left] if left or not found else []
        return LookUp(words[:MOST_TOPICS], "\n".join(rest).strip() if words else text)

    def _in_line(self, line: str) -> tuple[list[str], str]:
        if found := self._asked(line):
            return found, ""
        sentences = re.split(_SENTENCE_END, line)
        for at in range(1, min(len(sentences), MOST_TOPICS)):
            before, after = " ".join(sentences[:at]), " ".join(sentences[at:])
            if found := self._asked(before):
                more, left = self._in_line(after)
                return found + more, left
            if found := self._asked(after):
                return found, before
        return [], line

    def _asked(self, sentence: str) -> list[str]:
        if len(sentence) > _LONGEST_QUESTION:
            return []
        plain = fold(sentence).replace("’", "'").replace('"', "")
        if re.fullmatch(_RULES, plain):
            return [ALL_RULES]
        for form in _FORMS:
            asked = re.fullmatch(form, plain)
            if not asked or not (found := self._topics(asked["thing"])):
                continue
            # "What is my reach?" and "Who is the Sheriff?" are about the table, not the rules.
            groups, asks_who = {topic.group for topic in found}, re.search(r"\bwho", plain)
            if (asked["mine"] and RULES in groups) or (asks_who and groups & {RULES, ROLES}):
                return []
            return [] if self._is_an_order(sentence) else [topic.name for topic in found]
        return []

    def _topics(self, things: str) -> list[Topic]:
        """The topics in "Barrel", or in "Barrel and Jail". Empty unless all are known."""
        topics: list[Topic] = []
        for thing in re.split(r",? (?:and|or) (?:the |an? )?|, ", things):
            found = self._reference.find(thing, loosely=not self._is_a_player(thing))
            if not found:
                return []
            topics += found
        return topics

    def name_alone(self, text: str) -> list[str]:
        """A message that is only a topic's name. Among other words it could be a target."""
        name = text.strip()
        if "\n" in name or len(name.split()) > 4 or self._is_a_player(name.rstrip("?!. ")):
            return []
        # "Beer?" from one who could drink it is a doubtful order, and is left to be offered.
        found = self._reference.find(name, loosely=False)
        if not found or self._is_an_order(name.rstrip("? ")):
            return []
        return [topic.name for topic in found if name.endswith("?") or not topic.is_move]

    def _is_a_player(self, name: str) -> bool:
        known = (each for seat in self._game.seats for each in (seat.name, *seat.aliases))
        return fold(name) in map(fold, known)

    def _is_an_order(self, text: str) -> bool:
        return self._game.consider(self._player, text).sure
