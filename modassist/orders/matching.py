"""Matches the forms of a phrase book against a message, and fills in their keys."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from modassist.orders.lattice import ME, PLAYER, Lattice
from modassist.orders.patterns import Either, Join, Pattern, Row, Term
from modassist.orders.phrasebook import Form

# The kinds of word that may be passed over, by where they stand.
BEFORE = ("lead", "speaker", ME, "anywhere", "courtesy", "instead")
BETWEEN = ("glue", "article", "anywhere", "dash")
AFTER = ("tail", "anywhere", "courtesy", "instead")
_AT_A_JOIN = ("lead", *BETWEEN)
_JOINED_BY = {",": ("comma", "and"), "~": ("comma", "and", "stop"), ".": ("comma", "and", "stop")}

# These keep the work linear in the length of a message.
LONGEST_ORDER = 80
_MOST_STATES = 200
_MOST_READINGS = 64
_MOST_COPIES = 9


class _State(NamedTuple):
    """How far one way of matching a pattern has come. See `FormMatch` for the fields."""

    at: int
    values: tuple[tuple[Term, str], ...] = ()
    has_begun: bool = False
    """A word has matched, so fillers may be passed over before the next."""
    weak_join: int = 0
    is_bare: bool = False


States: TypeAlias = dict[_State, int]
"""Each with the number of phrases that it took to get there."""


class FormMatch(NamedTuple):
    form: Form
    end: int
    values: tuple[tuple[Term, str], ...]
    cost: int
    """The fewer phrases it takes, the longer they are, and the likelier it is meant."""
    weak_join: int = 0
    """Where it went on past a `~`, after which a new order may begin instead."""
    is_bare: bool = False
    """It is one card or name, with no verb."""


def matches(lattice: Lattice, start: int, situations: Collection[str]) -> Iterator[FormMatch]:
    """Each way in which a form that applies matches the words from here, wherever it ends."""
    nearby = {kind for edges in lattice.edges[start : start + LONGEST_ORDER] for kind in edges}
    begin = {_State(at): cost for at, cost in lattice.reach(start, BEFORE).items()}
    for form in lattice.phrasebook.forms:
        applies = form.situations.issubset(situations)
        if applies and not any(need.isdisjoint(nearby) for need in form.needs):
            for state, cost in _after(lattice, form.pattern, begin).items():
                for end, more in lattice.reach(state.at, AFTER).items() if state.has_begun else ():
                    yield FormMatch(
                        form, end, state.values, cost + more, state.weak_join, state.is_bare
                    )


def _after(lattice: Lattice, pattern: Pattern, states: States) -> States:
    """The states that are reached from these by matching the pattern."""
    if isinstance(pattern, Row):
        for part in pattern.parts:
            if not (states := _after(lattice, part, states)):
                break
        return states
    found: States = {}
    if isinstance(pattern, Term):
        for state, cost in states.items():
            gaps = lattice.reach(state.at, BETWEEN) if state.has_begun else {state.at: 0}
            for at, gap in gaps.items():
                for end, value in lattice.edges[at].get(pattern.kind, ()):
                    values = (*state.values, (pattern, value)) if pattern.role else state.values
                    is_bare = bool(pattern.role) and not (state.has_begun or state.values)
                    _keep(
                        found, _State(end, values, True, state.weak_join, is_bare), cost + gap + 1
                    )
    elif pattern == Join("="):
        for state, cost in states.items():
            for at, more in lattice.reach(state.at, ("dash",)).items():
                _keep(found, state._replace(at=at, has_begun=False), cost + more)
    elif isinstance(pattern, Join):
        found.update(states)
        for state, cost in states.items():
            places = _past_a_break(lattice, state.at, pattern.sign) if state.has_begun else ()
            for at, more in places:
                weak = state.weak_join or (state.at if pattern.sign == "~" else 0)
                _keep(found, state._replace(at=at, weak_join=weak), cost + more)
    elif isinstance(pattern, Either):
        for part in pattern.parts:
            for state, cost in _after(lattice, part, states).items():
                _keep(found, state, cost)
    else:
        found.update({} if pattern.sign == "+" else states)
        for _ in range(1 if pattern.sign == "?" else LONGEST_ORDER):
            further = _after(lattice, pattern.part, states).items()
            states = {state: cost for state, cost in further if _keep(found, state, cost)}
            if not states:
                break
    return found


def _keep(states: States, state: _State, cost: int) -> bool:
    """Add the state, unless it has been reached as cheaply before. Returns whether it was added."""
    is_better = cost < states.get(state, cost + 1) and len(states) < _MOST_STATES
    if is_better:
        states[state] = cost
    return is_better


def _past_a_break(lattice: Lattice, start: int, sign: str) -> Iterator[tuple[int, int]]:
    """The places after a comma or the like at which an order can go on, each with its cost."""
    breaks = _JOINED_BY[sign]
    named = [PLAYER, *(kind for kind in lattice.phrasebook.telling if kind[0] == "{")]
    for at, cost in lattice.reach(start, ("tail", "anywhere", "dash")).items():
        for end in lattice.ends(at, *breaks):
            for further, more in lattice.reach(end, (*_AT_A_JOIN, *breaks)).items():
                yield further, cost + more + 1
                for after in lattice.ends(further, "speaker"):  # "and I'll aim at"
                    for verb, extra in lattice.reach(after, _AT_A_JOIN).items():
                        if not lattice.has(verb, *named):
                            yield verb, cost + more + extra + 2


def filled_keys(
    match: FormMatch, choices: Callable[[str, str], Sequence[str]]
) -> Iterator[list[str]]:
    """Each way to fill in the form's key, as a list of orders."""
    values = _with_counts(match.values)
    required = re.findall(r"\{(\w+)", re.sub(r"\[[^]]*\]", "", match.form.key))
    values += [(role, "") for role in required if all(role != each[0] for each in values)]
    for chosen in islice(product(*(choices(*each) for each in values)), _MOST_READINGS):
        by_role: dict[str, list[str]] = {}
        for (role, _), value in zip(values, chosen, strict=True):
            by_role.setdefault(role, []).append(value)
        yield [text for part in match.form.key.split(";") for text in _filled(part, by_role)]


def _with_counts(found: Sequence[tuple[Term, str]]) -> list[tuple[str, str]]:
    """Apply what adds to a value, as a suit does to a card, and what says how many there are."""
    values: list[tuple[str, str]] = []
    ending, copies = "", 1  # for the next value
    thing = 0  # the index of the latest value that is not a player
    for term, value in found:
        count = min(int(value), _MOST_COPIES) if "*" in (term.before, term.joined_by) else 1
        if term.joined_by:
            ending, copies = (f" {value}", copies) if term.joined_by == "+" else (ending, count)
        elif term.before == "+" and values:
            last = values[thing]
            values = [(last[0], f"{last[1]} {value}") if each is last else each for each in values]
        elif term.before and values:
            values[thing:thing] = [values[thing]] * (count - 1)
        else:
            if term.kind not in (PLAYER, "{owner}", "{self}", "{mine}"):
                thing = len(values)
            values += [(term.role, value + ending)] * copies
            ending, copies = "", 1
    return values


def _filled(part: str, values: dict[str, list[str]]) -> list[str]:
    """`[ at {player}]` is optional, and `{card, }` a list. Else each value makes an order."""

    def if_given(optional: re.Match[str]) -> str:
        return optional[1] if all(r in values for r in re.findall(r"\{(\w+)", optional[1])) else ""

    part = re.sub(r"\[([^]]*)\]", if_given, part).strip()
    count = max((len(values[role]) for role in re.findall(r"\{(\w+)\}", part)), default=1)

    def nth(at: int) -> str:
        def value(slot: re.Match[str]) -> str:
            given = values[slot[1]]
            return slot[2].join(given) if slot[2] else given[min(at, len(given) - 1)]

        return re.sub(r"\{(\w+)([^}]*)\}", value, part)

    return [nth(at) for at in range(count)] if part else []
