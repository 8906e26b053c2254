"""Reads a ruling as a moderator types it. It knows a game only by the forms of its rulings."""

import re
from collections.abc import Sequence
from typing import Any

from modassist import limits
from modassist.engine import Player, Table, fold
from modassist.engine.notation import quote
from modassist.engine.rulings import forms_of, read_ruling
from modassist.errors import UnreadableError, did_you_mean
from modassist.orders.names import Names, tidy
from modassist.orders.order import Aliases

Token = Player | str

_FILLER = {"'s", "'", "the", "please", "set", "make", "is", "has", "now", "to", "for", "of", "="}
# Beside a number these could mean "add" or "take away", so there they are not passed over.
_FILLER_WITHOUT_A_NUMBER = {
    *("put", "take", "turn", "on", "from", "game", "deck", "pile", "card", "cards", "a", "an")
}
_CHANGING = {"give", "get", "gain", "add", "more", "extra", "take", "lose", "remove", "fewer"}
_SAME_WORD = {"into": "to", "onto": "to", "discards": "discard"}
_SAME_VERB = {
    "lives": "life",
    "shuffle": "reshuffle",
    "kick": "drop",
    "remove": "drop",
    "left": "drop",
    "auto-pilot": "autopilot",
    "finish": "end",
}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WINNING = {"won", "win", "wins", "winner", "winners"}
_HOURS = {"h": 1, "d": 24, "w": 168}


def in_notation(table: Table[Any], aliases: Aliases, text: str) -> str:
    """The ruling, checked and in full. Raises OrderError, with the forms that would work."""
    text = re.sub(r"^\*\s*:\s*", "", text.encode(errors="replace").decode().strip())
    text = re.sub(r"(?i)^story\s*:\s*", "story ", text)
    if len(text) > limits.MOVE_LENGTH // 2:  # quoting can double it
        raise UnreadableError(f"A ruling can have at most {limits.MOVE_LENGTH // 2} characters.")
    try:
        return read_ruling(table, text).text
    except UnreadableError:
        pass
    forms = {form.split()[0]: form for form in forms_of(table)}
    tokens = _tokens(text, Names.of(table.players, aliases))
    verbs = [(at, verb) for at, token in enumerate(tokens) if (verb := _verb(token, forms))]
    if not verbs:
        hints = (
            did_you_mean(word, [verb for verb in forms if verb[0] == word[0]])
            for word in tokens
            if isinstance(word, str) and word[3:]
        )
        hint = next(filter(None, hints), "")
        raise UnreadableError(
            f'"{text[:100]}" is not a ruling.{hint} {list_of_forms(forms_of(table))}'
        )
    at, verb = verbs[0]
    del tokens[at]
    if verb == "end":
        teams = {fold(team.name): team.members for team in table.teams}
        tokens = [each for token in tokens for each in teams.get(str(token), [token])]
    if forms[verb].endswith("NAME N") and (change := _word_of_change(tokens)):
        raise UnreadableError(
            f'"{text}" might set the number or change it, because of "{change}". '
            f'Give the new total, as "{forms[verb]}".'
        )
    rest = _arranged(forms[verb], tokens)
    spelt = (quote(each.name) if isinstance(each, Player) else each for each in rest)
    # A story is never pieced together from loose words.
    rebuilt = verb if verb == "story" else " ".join((verb, *spelt))
    try:
        return read_ruling(table, rebuilt).text
    except UnreadableError as error:
        fault = str(error).replace(f'"{rebuilt}"', f'"{text}"', 1)
        raise UnreadableError(f"{fault} {list_of_forms(forms_of(table))}") from None


def list_of_forms(forms: Sequence[str]) -> str:
    return "\n  ".join(("The rulings of this game are:", *forms))


def _tokens(text: str, names: Names) -> list[Token]:
    text, at = tidy(text), 0
    word = re.compile(r"'s\b|[\w$+-]+(?:,\d{3})*!?|\S", re.IGNORECASE)
    tokens: list[Token] = []
    while found := word.search(text, at):
        if named := names.match(text, found.start()):
            tokens.append(named[0])
            at = named[1]
        else:
            typed, at = found[0].lower(), found.end()
            if typed not in '@.,:"':
                tokens.append(_usual_spelling(typed))
    return tokens


def _usual_spelling(word: str) -> str:
    if word in _NUMBERS:
        return str(_NUMBERS.index(word))
    return _SAME_WORD.get(word) or re.sub(r"^\$(\d+),?000$", r"\1k", word)


def _verb(token: Token, forms: dict[str, str]) -> str | None:
    if isinstance(token, Player):
        return None
    spellings = token, f"{token}s", token.removesuffix("s"), _SAME_VERB.get(token)
    return next((each for each in spellings if each in forms), None)


def _word_of_change(tokens: list[Token]) -> str | None:
    words = (token for token in tokens if isinstance(token, str))
    return next((word for word in words if word.removesuffix("s") in _CHANGING), None)


def _arranged(form: str, tokens: list[Token]) -> list[Token]:
    """The words after the verb, without filler and in the order that the form has."""
    verb, *parts = re.findall(r"\w+", form)
    filler = (_FILLER if "N" in parts else _FILLER | _FILLER_WITHOUT_A_NUMBER).difference(parts)
    if "from" in parts and "from" not in tokens:  # "the top card of the deck"
        tokens = ["from" if token == "of" else token for token in tokens]
    kept = [token for token in tokens if token not in filler]
    players: list[Token] = [token for token in kept if isinstance(token, Player)]
    words = [token for token in kept if isinstance(token, str)]
    if verb == "extend" and not players:
        return [*_length(words)]
    if verb == "reshuffle" and kept == ["discard"] and "with" in parts:
        return ["with", "discard"]
    if verb == "end" and players and _WINNING.intersection(words):
        winners = [each for player in players for each in (",", player)][1:]
        unknown = (each for each in words if each not in {*_WINNING, "by", "and", "are"})
        return ["won", "by", *winners, *unknown]
    return [*players, *words] if parts[:1] == ["NAME"] and len(players) == 1 else kept


def _length(words: list[str]) -> list[str]:
    text = " ".join(word for word in words if word not in ("deadline", "by"))
    found = re.fullmatch(r"(\d{1,6}|an? ) ?(h|hrs?|hours?|d|days?|w|weeks?)", text)
    if not found:
        return words
    return [str((int(found[1]) if found[1].isdecimal() else 1) * _HOURS[found[2][0]]), "hours"]
