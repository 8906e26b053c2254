"""What the moderator did by hand, in the players' post numbers and in plain words."""

import re
from collections.abc import Iterator

from modassist.engine import View
from modassist.engine.notation import is_by_moderator, split_line, unquote
from modassist.game import Game
from modassist.game.replay import house_rules
from modassist.store.records import Change, Redone, Undone
from modassist.store.seals import unsealed

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_IN_WORDS = {
    rf"(\w+) ({_QUOTED}) (\d+)": r"set \2's \1 to \3",
    rf"autopilot ({_QUOTED}) on": r"put \1 on autopilot",
    rf"autopilot ({_QUOTED}) off": r"take \1 off autopilot",
    rf"story ({_QUOTED})": r"a line of story: \1",
}
"""For the rulings whose notation does not read as English."""


def settings_and_interventions(game: Game) -> View:
    """The variables that closing.j2 and verified.j2 share."""
    found = [(0, _view("recommitted", 0, each)) for each in game.log.commitments()[:-1]]
    found += [(change.number, view) for change, view, _ in changes(game)]
    post_of = game.narrator.public_number
    found += [(number, _view("edited", post_of(number))) for number in unsealed(game.history)]
    for number, entry in enumerate(game.history, 1):
        for line in filter(is_by_moderator, entry.moves):
            ruling = ruling_in_words(split_line(line)[1])
            found.append((number, _view("ruling", post_of(number), ruling)))
    return {
        "house_rules": house_rules(game.file, game.ruleset),
        "setup": game.file.setup,
        "interventions": [view for _, view in sorted(found, key=lambda each: each[0])],
    }


def changes(game: Game) -> Iterator[tuple[Change, View, Undone | None]]:
    """Each change in the log, as audit.j2 takes it, and the undo that it is or that it reverses."""
    undone: list[Undone] = []
    for change in game.log.of(Change):
        undo = None
        if isinstance(change, Undone):
            undone.append(undo := change)
        elif isinstance(change, Redone):
            undo = undone.pop() if undone else Undone(number=change.number)
        post = undo.public_number if undo else game.narrator.public_number(change.number)
        why = change.why if isinstance(change, Undone) else ""
        yield change, _view(change.kind, post, *map(move_in_words, change.moves), why=why), undo


def _view(kind: str, post: int, *moves: str, why: str = "") -> View:
    return {"kind": kind, "number": post, "after": post - 1, "moves": moves, "why": why}


def move_in_words(line: str) -> str:
    """A line of the history, without the marks that only the notation needs."""
    if is_by_moderator(line):
        return f"ruling: {ruling_in_words(line.partition(':')[2].strip())}"
    return _without_quotes(line)


def ruling_in_words(ruling: str) -> str:
    for notation, words in _IN_WORDS.items():
        if found := re.fullmatch(notation, ruling):
            return _without_quotes(found.expand(words))
    return _without_quotes(ruling)


def _without_quotes(text: str) -> str:
    return re.sub(_QUOTED, lambda found: " ".join(unquote(found[0]).split()), text)
