"""Small changes to one module, for mutation.py: mutmut's operators, and two that drop code."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import libcst as cst
import libcst.matchers as match
from libcst.metadata import CodeRange, MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.mutators import mutation_operators

#: mutmut's others respell strings or put in None, which tests wording or merely crashes.
OPERATORS = ("number", "name", "assignment.augmented", "operator", "keyword", "if_exp")
#: Telling of an event, wording a message, briefing a template and naming a type decide nothing.
TELLING = match.Call(func=match.Attribute(attr=match.Name("tell")))
BRIEFING = match.FunctionDef(match.Name(match.MatchRegex("details|hint|summary|tallies")))
WORDING = TELLING | BRIEFING | match.FormattedString() | match.Annotation() | match.Raise()
CACHED = match.Decorator(match.Name("cache") | match.Name("cached_property"))


class Mutant(NamedTuple):
    path: Path
    place: CodeRange
    old: str
    new: str
    statement: range  # the lines that a test must reach
    runs_once: bool  # on import or into a cache, so that any test may depend on it
    key: str  # the same after edits elsewhere in the file

    @property
    def lot(self) -> float:
        """A fixed place between 0 and 1, by which a sample is drawn."""
        return int.from_bytes(hashlib.sha256(self.key.encode()).digest()[:4]) / 2**32

    def source(self) -> str:
        lines = self.path.read_text(encoding="utf-8").splitlines(keepends=True)
        start, end = self.place.start, self.place.end
        before = "".join(lines[: start.line - 1]) + lines[start.line - 1][: start.column]
        return before + self.new + lines[end.line - 1][end.column :] + "".join(lines[end.line :])

    def __str__(self) -> str:
        change = _one_line(f"{self.old} -> {self.new}")
        return f"{self.path.as_posix()}:{self.place.start.line}: {change}"


def mutants_of(path: Path) -> Iterator[Mutant]:
    wrapper = MetadataWrapper(cst.parse_module(path.read_text(encoding="utf-8")))
    module = wrapper.module
    places, parents = wrapper.resolve(PositionProvider), wrapper.resolve(ParentNodeProvider)
    seen: Counter[str] = Counter()
    for node in _deciding_nodes(module):
        for new in _changes(node):
            around = [node]
            while around[-1] in parents:
                around.append(parents[around[-1]])
            statement = next(n for n in around if isinstance(n, cst.BaseStatement))
            functions = [n for n in around if isinstance(n, cst.FunctionDef)]
            once = (
                not functions
                or statement is functions[-1]
                or any(match.matches(mark, CACHED) for mark in functions[-1].decorators)
            )
            place = places[statement]
            name = functions[-1].name.value if functions else ""
            was, now = module.code_for_node(node), module.code_for_node(new)
            key = _one_line(f"{path.as_posix()} {name}: {was} -> {now}")
            seen[key] += 1
            lines = range(place.start.line, place.end.line + 1)
            yield Mutant(path, places[node], was, now, lines, once, f"{key} #{seen[key]}")


def _deciding_nodes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    yield node
    if not match.matches(node, WORDING):
        for child in node.children:
            yield from _deciding_nodes(child)


def _changes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, name, operator in mutation_operators:
        if name.startswith(OPERATORS) and isinstance(node, kind):
            yield from operator(node)
    if isinstance(node, cst.BooleanOperation):
        for half in (node.left, node.right):
            yield half.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
    if isinstance(node, cst.Raise | cst.AugAssign) or _is_deed(node):
        yield cst.Pass()


def _is_deed(node: cst.CSTNode) -> bool:
    """A statement that is there for its effect: a call, or an assignment to an attribute."""
    if isinstance(node, cst.Expr):
        return isinstance(node.value, cst.Call | cst.Yield) and not match.matches(
            node.value, TELLING
        )
    return match.matches(node, match.Assign([match.AssignTarget(match.Attribute())]))


def _one_line(code: str) -> str:
    return " ".join(code.split())
