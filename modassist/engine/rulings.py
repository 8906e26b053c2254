"""The moderator's moves that are the same in every game."""

from collections.abc import Callable
from typing import Any

from modassist import limits
from modassist.engine.notation import Words, quote
from modassist.engine.players import Player, fold, name_fault
from modassist.engine.questions import Interruption
from modassist.engine.table import Table
from modassist.errors import IllegalError, UnreadableError, did_you_mean

FORMS = (
    "autopilot NAME [off]",
    "extend N hours|days",
    "story TEXT",
    "end [won by NAME, NAME]",
)
_MOST_HOURS = 24 * 365


def forms_of(table: Table[Any]) -> tuple[str, ...]:
    return (*table.ruling_forms, *FORMS)


def read_ruling(table: Table[Any], text: str) -> Interruption:
    """Check a ruling, the game's own or a common one."""
    words = table.words(text)
    if common := _COMMON.get(words.peek()):
        ruling = common(table, words)
    elif own := table.ruling(words):
        ruling = own
    else:
        forms = forms_of(table)
        hint = did_you_mean(words.peek(), (form.split()[0] for form in forms))
        raise UnreadableError(f'"{text}" is not a ruling.{hint} Rulings: {"; ".join(forms)}.')
    words.end()
    return ruling


def _autopilot(table: Table[Any], words: Words[Player]) -> Interruption:
    words.expect("autopilot")
    player = words.player()
    on = words.take("on", "off") != "off"
    if player.autopilot == on:
        raise IllegalError(f"{player.name} is {'already' if on else 'not'} on autopilot.")

    def effect() -> None:
        player.autopilot = on
        table.tell("autopilot", player=player.name, on=on)

    # Always in quotes, since a name may end in "off".
    return Interruption(f"autopilot {quote(player.name)} {'on' if on else 'off'}", effect)


def _extend(table: Table[Any], words: Words[Player]) -> Interruption:
    words.expect("extend")
    words.take("deadline")
    words.take("by")
    hours = words.number() * (24 if "day" in words.expect("hours", "days", "hour", "day") else 1)
    if not 0 < hours <= _MOST_HOURS:
        raise IllegalError("A deadline can be extended by an hour at least, and a year at most.")
    return Interruption(f"extend {hours} hours", lambda: table.tell("extended", hours=hours))


def _story(table: Table[Any], words: Words[Player]) -> Interruption:
    words.expect("story")
    story = words.free_text()
    if not story.strip():
        raise UnreadableError("A story needs some words.")
    if len(quote(story)) > (most := limits.MOVE_LENGTH - len("story ")):
        raise UnreadableError(f"A story can have at most {most:,} characters, with its quotes.")
    if any("\ud800" <= letter <= "\udfff" for letter in story):
        raise UnreadableError("A character of the story is not valid. Retype it.")
    return Interruption(f"story {quote(story)}", lambda: table.tell("story", text=story))


def _end(table: Table[Any], words: Words[Player]) -> Interruption:
    words.expect("end")
    words.take("game")
    winners: list[Player] = []
    if words.take("won"):
        words.expect("by")
        while not winners or words.take(",", "and"):
            winners.append(words.player())

    def effect() -> None:
        table.tell("ended_by_ruling")
        table.finish(set(winners))

    names = ", ".join(player.token for player in winners)
    return Interruption(f"end won by {names}" if winners else "end", effect)


def _change_name(table: Table[Any], words: Words[Player]) -> Interruption:
    verb = words.expect("replace", "rename")
    player = words.player()
    joint = words.expect("with" if verb == "replace" else "to")
    old, new = player.name, " ".join(words.free_text().split())
    if fault := name_fault(new):
        raise IllegalError(fault)
    holder = table.roster.get(new)
    if new == old or (holder and (holder is not player or verb == "replace")):
        raise IllegalError(f"There is already a player called {new}.")
    if any(fold(team.name) == fold(new) for team in table.teams):
        raise IllegalError(f"{new} is the name of a team.")

    def effect() -> None:
        player.name = new
        player.autopilot &= verb == "rename"
        table.roster.refresh()
        table.tell("replaced" if verb == "replace" else "renamed", old=old, new=new)
        if verb == "replace":
            table.tell("welcome", (player,), old=old)

    return Interruption(f"{verb} {quote(old)} {joint} {quote(new)}", effect)


_COMMON: dict[str, Callable[[Table[Any], Words[Player]], Interruption]] = {
    "autopilot": _autopilot,
    "extend": _extend,
    "story": _story,
    "end": _end,
    "replace": _change_name,
    "rename": _change_name,
}
