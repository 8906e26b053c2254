"""Decides whether the words that are left over put the orders in doubt.

If not, the orders are stored as unsure. If so they are only offered. Neither is played unasked.
A leftover raises a doubt in one of three ways: it takes an order back, it changes the sense of an
order, or it may be an order itself.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile

from modassist.orders.lattice import ME, PLAYER, UNKNOWN, Lattice
from modassist.orders.leftovers import Leftover
from modassist.orders.order import Rank
from modassist.orders.parsing import Found, Parse

_LONGEST_ITEM = 2
"""The most words that something in a list has."""


class Doubts:
    def __init__(self, lattice: Lattice, parse: Parse, leftovers: Sequence[Leftover]) -> None:
        self._lattice, self._leftovers = lattice, leftovers
        self._found = [each for each in parse.found if each.orders]
        self._ends_turn = any(order.closes for order in parse.orders)
        self._is_queue = any(order.queued for order in parse.orders)
        self._is_turn = any(order.chained for order in parse.orders)
        # What the orders themselves mention.
        spans = [(each.start, each.end) for each in self._found]
        phrases = [kinds for span in spans for _, kinds in lattice.phrases(*span)]
        self._kinds = {kind for kinds in phrases for kind in kinds}
        self._names = {kinds[PLAYER] for kinds in phrases if PLAYER in kinds and ME not in kinds}
        self._game_words = {word for span in spans for word in lattice.game_words(*span)}

    def first(self) -> tuple[str, Leftover | None] | None:
        """The first words that raise a doubt, and the leftover that they begin with, if any."""
        lattice = self._lattice
        for found in self._found:
            if found.sentence in lattice.questions:
                return lattice.text(found.start, found.end + 1), None
            if self._follows_an_unread_card(found):
                return lattice.text(found.start - 2, found.end), None
            if found is not self._found[0] and self._corrects_an_earlier_order(found):
                return lattice.text(found.start, found.end), None
        for at, leftover in enumerate(self._leftovers):
            before, after = self._neighbours(at)
            if (
                self.takes_back(leftover)
                or self._changes_an_order(leftover, before, after)
                or self._may_be_an_order(leftover, before, after)
            ):
                rest = takewhile(lambda each: not each.joined_by, self._leftovers[at + 1 :])
                return lattice.text(leftover.start, [leftover, *rest][-1].end), leftover
        return None

    def _follows_an_unread_card(self, found: Found) -> bool:
        """The "!" of an unread "BANG!" ends no sentence, so a card after it is in mid-sentence."""
        lattice, at = self._lattice, found.start
        has_no_verb = found.is_bare or any(kind[0] == "{" for kind in lattice.edges[at])
        is_unread = any(each.end == at - 1 for each in self._leftovers)
        return has_no_verb and is_unread and at in lattice.ends(at - 2, *lattice.phrasebook.telling)

    def _corrects_an_earlier_order(self, found: Found) -> bool:
        if [order.text for order in found.orders] == ["cancel"]:
            return True
        says_instead = "instead" in self._lattice.kinds_in(found.start, found.end)
        return says_instead and self._found[0].orders[0].text != "cancel"

    def _neighbours(self, at: int) -> tuple[Found | None, Found | None]:
        """The orders just before and just after this leftover, with no other one in between."""
        leftovers = self._leftovers
        floor = leftovers[at - 1].start if at else -1
        ceiling = leftovers[at + 1].start if at + 1 < len(leftovers) else float("inf")
        place = bisect(self._found, leftovers[at].start, key=lambda each: each.start)
        before = (each for each in self._found[max(place - 1, 0) : place] if floor < each.start)
        after = (each for each in self._found[place : place + 1] if each.start < ceiling)
        return next(before, None), next(after, None)

    def _comes_first(self, leftover: Leftover) -> bool:
        return bool(self._found) and leftover.start < self._found[0].start

    def _names_another_player(self, leftover: Leftover) -> bool:
        return bool(leftover.names - self._names)

    def _names_another_card(self, leftover: Leftover) -> bool:
        """Or another kind of order."""
        return bool(leftover.game_words - self._game_words)

    # Taking an order back.

    def takes_back(self, leftover: Leftover) -> bool:
        if leftover.has("unmeant"):  # "just kidding"
            return True
        if self._comes_first(leftover):
            return False
        if leftover.has("take-back", "instead", "pause"):
            return True
        if leftover.begins_with("because") or not leftover.phrases:
            return False
        if leftover.begins_with("condition") and not leftover.is_question:  # "unless she hides"
            return True
        is_talk = leftover.has("past", "courtesy")
        if self._names and self._names_another_player(leftover) and not is_talk:
            return not (leftover.is_about_others and leftover.game_words)  # "Bob would be better"
        if _refers_to_the_order(leftover):
            return True
        if leftover.names or leftover.has("others"):  # "I don't like the look of Tom"
            return False
        if leftover.begins_with("courtesy") and leftover.unknown:  # but not "lol no"
            return False
        if leftover.is_question:  # "Is it too late to change?", but not "When is the deadline?"
            return leftover.has("unsettled") or not (leftover.unknown or leftover.game_words)
        return leftover.has("hedge", "negation", "unsettled", "pointer")

    # Changing the sense of an order in the same sentence.

    def _changes_an_order(
        self, leftover: Leftover, before: Found | None, after: Found | None
    ) -> bool:
        beside = [each for each in self._found if each.sentence == leftover.sentence]
        if not beside or leftover.begins_with("because"):
            return False
        if leftover.has("hedge", "condition"):
            return True
        keys = self._lattice.keys
        is_cited = any(keys[each.start - 1] == ":" for each in beside if each.start > leftover.end)
        if is_cited and leftover.has("negation", "not", "others"):  # "She said: jail Di"
            return True
        before, after = (each if each in beside else None for each in (before, after))
        if before and (verdict := self._changes_the_one_before(leftover, before)) is not None:
            return verdict
        if after:
            return self._changes_the_one_after(leftover, after)
        is_aside = leftover.joined_by in ("", "dash")  # "Beer (back to 4)"
        return before is not None and _make_a_list(leftover, before) and not is_aside

    def _changes_the_one_before(self, leftover: Leftover, found: Found) -> bool | None:
        """None if the way in which the two are joined does not settle it."""
        has_condition = any(order.rank is Rank.CONDITIONAL for order in found.orders)
        if leftover.joined_by == "but" or has_condition:  # "hide if 2 guns, max"
            return True
        if not leftover.joined_by and leftover.begins_with("flourish"):
            # "Hide behind the sofa" is still "hide", but "Beer for Bob" is not "Beer".
            has_proper_noun = not all(word.islower() for word in leftover.unknown)
            has_name = has_proper_noun or bool(leftover.names) or leftover.has("asks")
            return has_name or self._names_another_card(leftover)
        if leftover.joined_by == "and" and len(leftover.phrases) == 1:  # "bang Mira and Myra"
            return True
        is_addressed = leftover.is_just_a_name and self._names_another_player(leftover)
        if leftover.joined_by == "comma" and is_addressed:  # "go on and stand, Bob"
            return not self._lattice.has_between(found.start, found.end, "speaker")
        return None

    def _changes_the_one_after(self, leftover: Leftover, found: Found) -> bool:
        if found.joined_by == "so":  # "Tom is bluffing, so I stand"
            return False
        says_i = self._lattice.has(found.start, "speaker")
        tells_a_story = leftover.has("negation") or (leftover.has("past") and not says_i)
        if found.joined_by in ("and", "then") and (leftover.is_about_others or tells_a_story):
            return True  # "Mira will shoot and hide"
        ends_in_a_name = any(PLAYER in last for last in leftover.phrases[-1:])
        is_narration = self._lattice.has_between(leftover.start, leftover.end, "speaker")
        may_be_a_list = found.is_bare and self._is_turn and not is_narration
        if leftover.is_label and (
            may_be_a_list  # "Inventory: Gatling, Beer"
            or (leftover.names or ends_in_a_name)  # "Ann to me: bang Will"
            or leftover.has("negation", "past", "others")  # "My old order was: bang Mira"
        ):
            return True
        is_addressed = ends_in_a_name and len(leftover.phrases) <= 3 and not says_i
        if is_addressed and self._names_another_player(leftover):  # "Milo, bang Mira"
            return True
        is_their_move = leftover.is_about_others and bool(leftover.game_words)
        return is_their_move or _make_a_list(leftover, found)

    # Being an order itself, which must not be lost while the rest is played.

    def _may_be_an_order(
        self, leftover: Leftover, before: Found | None, after: Found | None
    ) -> bool:
        if leftover.is_question or self._is_reason_or_outcry(leftover, before, after):
            return False
        is_next = before is not None and leftover.joined_by in ("then", "and", "semicolon")
        has_object = leftover.game_words or leftover.has("{number}")
        begins_as_one = leftover.content_begins_with(*self._lattice.phrasebook.order_words)
        if is_next and has_object and begins_as_one:  # "Duel Bob then bang him"
            return True
        if self._names_another_card(leftover) or self._is_misspelt(leftover):
            return self._ends_turn or not self._only_mentions_it(leftover)
        if leftover.has("courtesy", "past"):
            return False
        if self._ends_turn and self._names_another_player(leftover):  # "Zap Bob. End turn."
            return True
        return self._is_queue and self._stands_where_a_step_would(leftover, before, after)

    def _is_reason_or_outcry(
        self, leftover: Leftover, before: Found | None, after: Found | None
    ) -> bool:
        # "That puts Bob in the clink. End turn." may tell of a play, and is no mere reason.
        may_be_a_play = self._ends_turn and not before and self._names_another_player(leftover)
        leads_on = after is not None and after.joined_by == "then"
        if leftover.begins_with("because") and not (may_be_a_play or leads_on):
            return True
        return leftover.begins_with("exclamation") and not (self._ends_turn and leftover.game_words)

    def _is_misspelt(self, leftover: Leftover) -> bool:
        """It is short, and has what looks like a card or an amount: "Skofield", "take 15k"."""
        words = leftover.unknown if len(leftover.content) <= _LONGEST_ITEM else []
        return any(word[0].isdigit() or self._lattice.phrasebook.nearest(word) for word in words)

    def _only_mentions_it(self, leftover: Leftover) -> bool:
        """Whether its game word is about other people or times: "Thanks for the Barrel"."""
        phrasebook, comes_first = self._lattice.phrasebook, self._comes_first(leftover)
        if leftover.is_about_others or leftover.has("past", "courtesy", "holding"):
            return True
        if leftover.has("others") and not leftover.begins_with(*phrasebook.verbs):
            return True
        if comes_first and leftover.has("him"):  # "Shooting him. Bang Bob"
            return True
        if self._is_turn:  # any card in it may be one more play
            return False
        has_verb = any(kind[0] != "{" for kind in leftover.kinds & phrasebook.telling)
        rules_a_card_out = comes_first and leftover.begins_with("negation") and not has_verb
        if rules_a_card_out or leftover.has("s"):  # "Not wasting a Bang", "Calling Tom's bluff"
            return True
        # Otherwise it is prose if its game word comes late and is unlike those of the orders.
        if not leftover.game_words or leftover.content_begins_with(*phrasebook.order_words):
            return False
        if leftover.kinds & phrasebook.telling & self._kinds:  # "20k. Need the clip more"
            return False
        if comes_first:
            return len(leftover.unknown) > _LONGEST_ITEM and not leftover.has("speaker", "me", "my")
        return bool(leftover.unknown) and not has_verb  # "Stand, I need the money"

    def _stands_where_a_step_would(
        self, leftover: Leftover, before: Found | None, after: Found | None
    ) -> bool:
        is_aside = leftover.joined_by in ("", "dash") and not leftover.game_words
        if leftover.is_about_others or is_aside:  # "Schofield (range 2), bang Cy"
            return False
        is_a_noun = leftover.begins_with("article")
        links = ("then", "semicolon", *(["and"] if is_a_noun or leftover.game_words else []))
        if (before and leftover.joined_by in links) or (after and after.joined_by in links):
            return True
        if before and after and after.joined_by != "so":  # "Mustang, the gun one, end"
            return True
        is_card_at_player = before is not None and is_a_noun and bool(leftover.names)
        return self._is_turn and (is_card_at_player or leftover.is_verb_and_name)


def _refers_to_the_order(leftover: Leftover) -> bool:
    """As "bin that", "park it for now" and "that was for last round" do."""
    if leftover.is_about_others or leftover.begins_with("courtesy", "flourish"):
        return False
    if "it" in leftover.phrases[-1] and (leftover.unknown or leftover.has("hedge")):
        return True
    if leftover.begins_with("it") and leftover.has("past"):
        return True
    return leftover.begins_with(UNKNOWN) and any("it" in each for each in leftover.phrases[1:2])


def _make_a_list(leftover: Leftover, found: Found) -> bool:
    """Whether a card with no verb and these few words may be a list of things: "Brb, beer"."""
    is_talk = leftover.has("speaker", "courtesy", "exclamation", "{number}", "others")
    is_item = len(leftover.content) <= _LONGEST_ITEM and not leftover.is_label
    return found.is_bare and is_item and not is_talk
