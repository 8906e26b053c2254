"""The clauses of a message that are part of no order."""

from modassist.orders.lattice import ME, PLAYER, UNKNOWN, Clause, Lattice

_FILLERS = {"lead", "speaker", "glue", "article", "anywhere", "tail", ME}


class Leftover:
    """One such clause, with the kinds of word in it. The kinds are those of the phrase books."""

    def __init__(self, lattice: Lattice, clause: Clause) -> None:
        self.start, self.end, self.sentence, self.joined_by = clause
        self.line = lattice.line_of(self.start)
        self.text = lattice.text(self.start, self.end)
        self.phrases = [kinds for _, kinds in lattice.phrases(self.start, self.end)]
        self.content = [kinds for kinds in self.phrases if _FILLERS.isdisjoint(kinds)]
        """Its phrases without fillers such as "I will", "the" and "please"."""
        self.names = {kinds[PLAYER] for kinds in self.content if PLAYER in kinds}
        """The players that it names, apart from the sender."""
        self.game_words = lattice.game_words(self.start, self.end)
        self.unknown = [kinds[UNKNOWN] for kinds in self.phrases if UNKNOWN in kinds]
        self.is_question = self.sentence in lattice.questions
        self.is_label = lattice.keys[self.end : self.end + 1] == [":"]
        self.kinds = {kind for kinds in self.phrases for kind in kinds}
        words = lattice.keys[self.start : self.end]
        if any(word.startswith(lattice.phrasebook.unsettled_stems) for word in words):
            self.kinds.add("unsettled")
        if "'s" in words:
            self.kinds.add("s")

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def begins_with(self, *kinds: str) -> bool:
        return any(kind in first for first in self.phrases[:1] for kind in kinds)

    def content_begins_with(self, *kinds: str) -> bool:
        return any(kind in first for first in self.content[:1] for kind in kinds)

    @property
    def is_about_others(self) -> bool:
        """Its subject is another player."""
        return self.content_begins_with("others", PLAYER) and len(self.phrases) > 1

    @property
    def is_just_a_name(self) -> bool:
        return len(self.phrases) == 1 and bool(self.names)

    @property
    def is_verb_and_name(self) -> bool:
        """As in "zap Bob"."""
        return len(self.phrases) == 2 and PLAYER in self.phrases[1]
