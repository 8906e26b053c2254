"""Reads a ruling as a moderator types it. Every word must be accounted for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from modassist import limits
from modassist.engine import Table
from modassist.engine.rulings import forms_of, read_ruling
from modassist.errors import UnreadableError, did_you_mean
from modassist.orders.lattice import PLAYER, UNKNOWN, Lattice
from modassist.orders.matching import filled_keys, matches
from modassist.orders.meanings import Meanings
from modassist.orders.names import Names
from modassist.orders.order import Aliases
from modassist.orders.phrasebook import ENGLISH, Phrasebook, document
from modassist.orders.scanner import scan

_FROM_ENGLISH = ("stop", "question", "comma", "dash", "and", "article", "courtesy")
_SHAPES = {
    "NAME": ("{{player}}", "{0} {{player}} | {{player}} {0}"),
    "NAME N": (
        "{{player}} {{number}}",
        "({0} {{player:owner}} | {{player:owner}} {0}) {{number}} | {{player}} {{number}} {0}",
    ),
}


def ruling_in_notation(meanings: Meanings, aliases: Aliases, text: str) -> str:
    """The ruling, checked and in full. Raises OrderError, with the forms that would work."""
    table = meanings.table
    text = re.sub(r"^\*\s*:\s*", "", text.encode(errors="replace").decode().strip())
    text = re.sub(r"(?i)^story\s*:\s*", "story ", text)
    if len(text) > limits.MOVE_LENGTH // 2:  # quoting can double it
        raise UnreadableError(f"A ruling can have at most {limits.MOVE_LENGTH // 2} characters.")
    try:
        return read_ruling(table, text).text
    except UnreadableError:
        pass
    forms = {form.split()[0]: form for form in forms_of(table)}
    names = Names.of(table.players, aliases)
    spaced = re.sub(r"(?i)(extend\D*\d+)(?=[a-z])", r"\1 ", text)  # "36h"
    lattice = Lattice(scan(spaced, names), _phrasebook(meanings, forms), names, None, 0)
    try:
        rulings = {read_ruling(table, each).text for each in _readings(lattice, forms)}
        fault = "" if len(rulings) == 1 else _why_not(lattice, text, forms)
    except UnreadableError as error:
        fault = str(error)
    if fault:
        raise UnreadableError(f"{fault} {list_of_forms(forms_of(table))}")
    return rulings.pop()


def list_of_forms(forms: Sequence[str]) -> str:
    return "\n  ".join(("The rulings of this game are:", *forms))


def _phrasebook(meanings: Meanings, forms: dict[str, str]) -> Phrasebook:
    """With the game's names for its cards, and none of its orders."""
    english = document(ENGLISH)
    common = {"words": {kind: english["words"][kind] for kind in _FROM_ENGLISH}}
    common["slots"] = english["slots"]
    cards = [{"names": document(file).get("names", {})} for file in meanings.files]
    own: dict[str, Any] = {"words": {}, "forms": {}, "slots": {"team": _teams(meanings.table)}}
    for verb, form in forms.items():
        own["words"][verb] = [verb, f"{verb}s", verb.removesuffix("s")]
        if shape := _SHAPES.get(form.removeprefix(f"{verb} ")):
            own["forms"][f"{verb} {shape[0].format()}"] = shape[1].format(verb)
    rulings = document(Path(__file__).with_name("rulings.toml"))
    return Phrasebook([common, *cards, rulings, own], type(meanings))


def _teams(table: Table[Any]) -> dict[str, list[str]]:
    return {", ".join(each.token for each in team.members): [team.name] for team in table.teams}


def _readings(lattice: Lattice, forms: dict[str, str]) -> Iterator[str]:
    def choices(role: str, value: str) -> list[str]:
        return [str(int(value) * 7) if role == "weeks" else value]

    for match in matches(lattice, 0, forms):
        if all(key in (".", "!") for key in lattice.keys[match.end :]):
            yield from (texts[0] for texts in filled_keys(match, choices))


def _why_not(lattice: Lattice, text: str, forms: dict[str, str]) -> str:
    phrases = list(lattice.phrases(0, len(lattice.tokens)))
    unknown = [kinds[UNKNOWN] for _, kinds in phrases if UNKNOWN in kinds]
    verb = next((verb for _, kinds in phrases for verb in forms if verb in kinds), "")
    if not verb:
        alike = ((word, [each for each in forms if each[0] == word[0].lower()]) for word in unknown)
        hint = next(filter(None, (did_you_mean(*each) for each in alike if each[0][3:])), "")
        return f'"{text[:100]}" is not a ruling.{hint}'
    cause = f', because of "{unknown[0]}"' if unknown else ""
    hint = next(filter(None, map(lattice.names.suggest, unknown)), "")
    if hint and not any(PLAYER in kinds for _, kinds in phrases):
        return f'"{text[:100]}" is unclear{cause}.{hint}'
    if forms[verb].endswith("NAME N"):
        advice = f'Give the new total, as "{forms[verb]}", with a whole number.'
        return f'"{text[:100]}" is unclear{cause}. {advice}'
    return f'"{text[:100]}" is unclear{cause}. Write it as "{forms[verb]}".'
