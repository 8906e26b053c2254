"""Decides whether the words that are left over put the orders in doubt.

If not, the orders are stored as unsure. If so they are only offered. Neither is played unasked.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile

from modassist.orders.lattice import ME, PLAYER, UNKNOWN, Lattice, Piece
from modassist.orders.parsing import Found, Parse

_UNSAID = {"lead", "speaker", "glue", "article", "anywhere", "tail", ME}
_WAVERING = ("hedge", "negation", "unsettled", "pointer")
_LONGEST_ITEM = 2
"""Words, of something in a list."""


class Remark:
    """A piece that is left over."""

    def __init__(self, lattice: Lattice, piece: Piece) -> None:
        self.piece, self.sentence = piece, piece.sentence
        self.line = lattice.tokens[piece.start].line
        self.text = lattice.text(piece.start, piece.end)
        self.phrases = [kinds for _, kinds in lattice.phrases(piece.start, piece.end)]
        self.said = [kinds for kinds in self.phrases if _UNSAID.isdisjoint(kinds)]
        self.kinds = {kind for kinds in self.phrases for kind in kinds}
        self.names = {kinds[PLAYER] for kinds in self.said if PLAYER in kinds}
        self.things = things_in(lattice, piece.start, piece.end)
        self.unknown = [kinds[UNKNOWN] for kinds in self.phrases if UNKNOWN in kinds]
        if any(
            word.startswith(lattice.book.stems) for word in lattice.keys[piece.start : piece.end]
        ):
            self.kinds.add("unsettled")
        if "'s" in lattice.keys[piece.start : piece.end]:
            self.kinds.add("s")
        self.ends_in = lattice.keys[piece.end] if piece.end < len(lattice.keys) else ""

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def opens(self, *kinds: str) -> bool:
        return bool(self.phrases) and not self.phrases[0].keys().isdisjoint(kinds)

    @property
    def is_about_others(self) -> bool:
        """Its subject is another player."""
        first = self.said[0] if self.said else {}
        return ("others" in first or PLAYER in first) and len(self.phrases) > 1


def things_in(lattice: Lattice, start: int, end: int) -> set[str]:
    """The cards and the like that are named, and the kinds of order."""
    return {
        value or kind
        for _, kinds in lattice.phrases(start, end)
        for kind, value in kinds.items()
        if kind in lattice.book.telling
    }


def questions(lattice: Lattice) -> set[int]:
    """The sentences that ask something, with or without the mark."""
    asking: set[int] = set()
    polite: set[int] = set()
    for piece in lattice.pieces:
        edges, following = lattice.edges[piece.start], lattice.edges[piece.start + 1]
        is_inverted = "auxiliary" in edges and not following.keys().isdisjoint((PLAYER, "subject"))
        begins = piece.after in ("stop", "question", "semicolon")
        if ":" in lattice.keys[piece.start + 1 : piece.start + 2]:
            continue  # a label, as in "Who: Bob"
        if "request" in edges:
            polite.add(piece.sentence)
        elif begins and (is_inverted or "asks" in edges) and PLAYER not in edges:
            if lattice.keys[piece.start] == "what" and "a" in following:
                continue  # an exclamation
            asking.add(piece.sentence)
        if "question" in lattice.edges[piece.end]:
            asking.add(piece.sentence)
    for sentence in polite - asking:
        pieces = [each for each in lattice.pieces if each.sentence == sentence]
        words = lattice.edges[pieces[0].start : pieces[-1].end]
        if any("request" in each for each in words) and not any("polite" in each for each in words):
            asking.add(sentence)
    return asking


class Doubts:
    def __init__(self, lattice: Lattice, parse: Parse, remarks: Sequence[Remark]) -> None:
        self._lattice, self._remarks = lattice, remarks
        self._found = [each for each in parse.found if each.orders]
        self._places = {remark: at for at, remark in enumerate(remarks)}
        self._asking = questions(lattice)
        spans = [(each.start, each.end) for each in self._found]
        self._things = {thing for span in spans for thing in things_in(lattice, *span)}
        self._kinds = {k for span in spans for _, kinds in lattice.phrases(*span) for k in kinds}
        self._names = {
            kinds[PLAYER]
            for span in spans
            for _, kinds in lattice.phrases(*span)
            if PLAYER in kinds and ME not in kinds
        }
        self._verbs = {kind for kind in lattice.book.telling if kind[0] != "{"}
        self._is_queue = any(order.queued for order in parse.orders)
        self._is_last_word = any(order.closes for order in parse.orders)
        self._is_chain = any(order.chained for order in parse.orders)

    def first(self) -> tuple[str, Remark | None] | None:
        """The words that raise a doubt, and the remark that they begin with."""
        lattice = self._lattice
        for found in self._found:
            if found.sentence in self._asking:
                return lattice.text(found.start, found.end + 1), None
            has_no_verb = any(kind[0] == "{" for kind in lattice.edges[found.start])
            if (found.is_bare or has_no_verb) and self._ends_a_name(found.start):
                return lattice.text(found.start - 2, found.end), None
            if found is not self._found[0] and self._corrects(found):
                return lattice.text(found.start, found.end), None
        for remark in self._remarks:
            if self.takes_back(remark) or self._qualifies(remark) or self._may_be_an_order(remark):
                rest = takewhile(lambda each: not each.piece.after, self._after(remark))
                end = max(each.piece.end for each in (remark, *rest))
                return lattice.text(remark.piece.start, end), remark
        return None

    def _ends_a_name(self, at: int) -> bool:
        """Whether the mark before this is that of an unread "BANG!", and so ends no sentence."""
        edges = self._lattice.edges[at - 2] if at > 1 else {}
        is_unread = any(each.piece.end == at - 1 for each in self._remarks)
        ends = (end for kind in self._lattice.book.telling for end, _ in edges.get(kind, ()))
        return is_unread and at in ends

    def _after(self, remark: Remark) -> Sequence[Remark]:
        return self._remarks[self._places[remark] + 1 :]

    def _corrects(self, found: Found) -> bool:
        is_cancel = [order.text for order in found.orders] == ["cancel"]
        words = self._lattice.phrases(found.start, found.end)
        follows_cancel = self._found[0].orders[0].text == "cancel"
        return is_cancel or (not follows_cancel and any("instead" in kinds for _, kinds in words))

    def takes_back(self, remark: Remark) -> bool:
        if remark.has("unmeant"):
            return True
        if self._found and remark.piece.start < self._found[0].start:
            return False
        if remark.has("take-back", "instead", "pause"):
            return True
        if remark.opens("because") or not remark.phrases:
            return False
        if remark.opens("condition") and remark.sentence not in self._asking:
            return True
        if self._names and remark.names - self._names and not remark.has("past", "courtesy"):
            return not (remark.is_about_others and remark.things)  # "Bob would be better"
        is_about_the_order = "it" in remark.phrases[-1] and bool(
            remark.unknown or remark.has("hedge")
        )
        is_about_the_order |= remark.opens("it") and remark.has("past")
        is_about_the_order |= remark.opens(UNKNOWN) and any(
            "it" in each for each in remark.phrases[1:2]
        )
        if (
            is_about_the_order
            and not remark.is_about_others
            and not remark.opens("courtesy", "flourish")
        ):
            return True
        if remark.names or remark.has("others") or (remark.opens("courtesy") and remark.unknown):
            return False
        if remark.sentence in self._asking:
            return remark.has("unsettled") or not (remark.unknown or remark.things)
        return remark.has(*_WAVERING)

    def _neighbours(self, remark: Remark) -> tuple[Found | None, Found | None]:
        """The orders just before and just after it, if nothing else is left over in between."""
        at, remarks = self._places[remark], self._remarks
        floor = remarks[at - 1].piece.start if at else -1
        ceiling = remarks[at + 1].piece.start if at + 1 < len(remarks) else float("inf")
        place = bisect(self._found, remark.piece.start, key=lambda each: each.start)
        before = (each for each in self._found[max(place - 1, 0) : place] if floor < each.start)
        after = (each for each in self._found[place : place + 1] if each.start < ceiling)
        return next(before, None), next(after, None)

    def _qualifies(self, remark: Remark) -> bool:
        """Whether it changes the sense of an order in its own sentence."""
        beside = [each for each in self._found if each.sentence == remark.sentence]
        if not beside or remark.opens("because"):
            return False
        if remark.has("hedge", "condition"):
            return True
        keys = self._lattice.keys
        is_cited = any(":" in keys[max(f.start - 1, remark.piece.end) : f.start] for f in beside)
        if is_cited and remark.has("negation", "not", "others"):
            return True
        before, after = (each if each in beside else None for each in self._neighbours(remark))
        is_item = len(remark.said) <= _LONGEST_ITEM and not remark.has(
            "speaker", "courtesy", "exclamation", "{number}"
        )
        is_item &= remark.ends_in != ":"
        if before and (
            remark.piece.after == "but" or any(o.rank.value == 1 for o in before.orders)
        ):
            return True
        if before and not remark.piece.after and remark.opens("flourish"):
            is_plain = all(word.islower() for word in remark.unknown) and not remark.has("asks")
            return not is_plain or bool(remark.names or remark.things - self._things)
        if before and remark.piece.after == "and" and len(remark.phrases) == 1:
            return True
        is_called = len(remark.phrases) == 1 and remark.names - self._names
        if before and is_called and remark.piece.after == "comma":  # "go on and stand, Bob"
            return not any("speaker" in e for e in self._lattice.edges[before.start : before.end])
        if after is None:
            is_tail = remark.piece.after in ("", "dash")
            return (
                before is not None
                and before.is_bare
                and is_item
                and not (is_tail or remark.has("others"))
            )
        link = after.after
        if link == "so":
            return False
        is_own = "speaker" in self._lattice.edges[after.start] and not remark.has("negation")
        is_told = remark.is_about_others or (remark.has("past", "negation") and not is_own)
        if link in ("and", "then") and is_told:
            return True
        is_label = bool(remark.names) or any(PLAYER in each for each in remark.phrases[-1:])
        if remark.ends_in == ":" and after.is_bare and self._is_chain:
            return True  # the label may introduce any list of cards
        if remark.ends_in == ":" and (is_label or remark.has("negation", "past", "others")):
            return True
        is_addressed = (
            bool(remark.phrases) and PLAYER in remark.phrases[-1] and len(remark.phrases) <= 3
        )
        is_addressed &= (
            bool(remark.names - self._names) and "speaker" not in self._lattice.edges[after.start]
        )
        return (
            is_addressed
            or (after.is_bare and is_item and not remark.has("others"))
            or (remark.is_about_others and bool(remark.things))
        )

    def _is_misspelt(self, remark: Remark) -> bool:
        """It is short, and has what looks like a card or an amount."""
        words = remark.unknown if len(remark.said) <= _LONGEST_ITEM else []
        return any(word[0].isdigit() or self._lattice.book.nearest(word) for word in words)

    def _is_prose(self, remark: Remark) -> bool:
        """An order has its game words near the beginning, or is the speaker's own."""
        book = self._lattice.book
        first = remark.said[0].keys() if remark.said else {}.keys()
        kinds = remark.kinds & book.telling
        if (
            not remark.things
            or not first.isdisjoint(book.telling | book.own)
            or kinds & self._kinds
        ):
            return False
        if remark.piece.start > self._found[0].start:
            return bool(remark.unknown) and all(kind[0] == "{" for kind in kinds)
        return len(remark.unknown) > _LONGEST_ITEM and not remark.has("speaker", "me", "my")

    def _may_be_an_order(self, remark: Remark) -> bool:
        """A move must not be lost while the rest is played."""
        before, after = self._neighbours(remark)
        leads_on = after is not None and after.after == "then"
        is_reason = remark.opens("because") and not leads_on
        is_reason &= not (self._is_last_word and remark.names - self._names and not before)
        is_outcry = remark.opens("exclamation") and not (self._is_last_word and remark.things)
        if is_reason or is_outcry or remark.sentence in self._asking:
            return False
        book = self._lattice.book
        is_next = before is not None and remark.piece.after in ("then", "and", "semicolon")
        if (
            is_next
            and (remark.things or remark.has("{number}"))
            and remark.said
            and remark.said[0].keys() & (book.telling | book.own)
        ):
            return True
        if remark.things - self._things or self._is_misspelt(remark):
            is_elsewhere = remark.is_about_others or remark.has("past", "courtesy", "holding")
            is_elsewhere |= remark.has("others") and not remark.opens(*book.own)
            is_first = remark.piece.start < self._found[0].start
            is_elsewhere |= is_first and remark.has("him")
            is_elsewhere |= not self._is_chain and (
                self._is_prose(remark)
                or remark.has("s")
                or (is_first and remark.opens("negation") and not remark.kinds & self._verbs)
            )
            return self._is_last_word or not is_elsewhere
        if self._is_last_word and remark.names - self._names and not remark.has("courtesy", "past"):
            return True
        if not self._is_queue or remark.has("courtesy", "past") or remark.is_about_others:
            return False
        if remark.piece.after in ("", "dash") and not remark.things:
            return False
        steps = (
            "then",
            "semicolon",
            *(["and"] if remark.opens("article") or remark.things else []),
        )
        is_listed = (before is not None and remark.piece.after in steps) or (
            after is not None and after.after in steps
        )
        is_between = before is not None and after is not None and after.after != "so"
        is_between |= (
            before is not None and self._is_chain and remark.opens("article") and bool(remark.names)
        )
        is_aimed = self._is_chain and len(remark.phrases) == 2 and PLAYER in remark.phrases[1]
        return is_listed or is_aimed or is_between
