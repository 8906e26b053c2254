"""Decides whether the words around an order are small talk, or put the order in doubt."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from modassist.engine import Player
from modassist.orders.english import (
    ELSEWHERE,
    INTENTIONS,
    MESSAGE_WORDS,
    POINTERS,
    PREDICTIONS,
    QUESTION_WORDS,
    REFERENCES,
    UNSETTLED,
)
from modassist.orders.pieces import Piece
from modassist.orders.vocabulary import Token, plain_word

NEGATIONS = ("no", "not", "never")
HEDGES = ("doubt", "question", "or", "if", "unless", "else")
CORRECTIONS = ("retraction", "instead")
_STEPS = ("then", ";")
DANGERS = (*NEGATIONS, *HEDGES, "unmeant", "retraction")


def small_talk(piece: Piece, before: Piece | None, game_kinds: Collection[str]) -> str:
    """Why a piece can be no part of an order, or "" if it may be one."""
    if not piece.tokens:
        return "no game words"
    if piece.opening == "because":
        # With no comma, an order may follow it: "hope this works bang Bob".
        ending = [token.kind for token in piece.tokens[-2:]]
        runs_on = ending[0] in game_kinds and ending[-1] == "name"
        return "" if runs_on else "a reason, not an order"
    if piece.has("past") and piece.opening not in (*game_kinds, "if", "unless"):
        return "about the past"
    if piece.has(*game_kinds):
        return ""
    if not piece.named:
        return "no game words" if piece.has("unknown", "other") else ""
    if piece.has("unknown", "greeting") or _is_addressed(piece, before):
        return "talk about a player"
    return ""


def _is_addressed(piece: Piece, before: Piece | None) -> bool:
    """As in "Good luck, Bob"."""
    follows_talk = before is not None and (
        before.has("unknown", "greeting") or _words(before)[0] == "youre"
    )
    return follows_talk and piece.after == "," and len(piece.typed) == 1


def is_about_another(piece: Piece) -> bool:
    kinds = [token.kind for token in piece.tokens if token.kind != "doubt"]
    if kinds[:1] == ["other"]:
        return True
    subject = kinds[:2] in (["name", "does"], ["name", "possessive"], ["name", "past"])
    subject |= kinds[:2] == ["name", "not"] and "doesnt" in _words(piece)
    return subject and not (piece.has("speaker") and piece.typed[0].kind == "name")


def is_ruled_out(piece: Piece, first: Piece) -> bool:
    """A sentence before the orders that says what will not happen: "Not today, Bob. Missed!"."""
    is_before = piece.sentence < first.sentence
    return is_before and piece.opening in ("no", "not") and not piece.has("always", "cancel")


def leads_up(piece: Piece, used: Collection[Piece], game_kinds: Collection[str]) -> bool:
    """An earlier sentence that names nothing but the order's own cards and players.

    As in "Feeling lucky, Tom? Click on Tom".
    """
    if piece.sentence >= next(iter(used)).sentence or piece.has("again", "times", "if", "unless"):
        return False
    is_talk = piece.has("unknown", "question") or not piece.has(*game_kinds)
    return is_talk and not _news(piece, used, game_kinds)


def _news(piece: Piece, used: Collection[Piece], game_kinds: Collection[str]) -> list[Token]:
    """Its game words and names that are no part of any order."""
    given = {(token.kind, token.value) for each in used for token in each.tokens}
    meant = (token for token in piece.tokens if token.kind in (*game_kinds, "name", "always"))
    return [token for token in meant if (token.kind, token.value) not in given]


def is_joint_subject(name: Piece, following: Piece) -> bool:
    """As in "Mira and I just click"."""
    is_name = [token.kind for token in name.typed] == ["name"]
    return is_name and following.after == "and" and following.typed[0].kind == "speaker"


def goes_on_about(name: Piece, following: Piece) -> bool:
    """Whether a lone name begins a remark: "Bob and I agree", "Bob, you're next"."""
    if following.after == "and":
        return name.after == "." and (following.has("unknown") or is_about_another(following))
    return following.after == "," and is_about_another(following)


def is_prose(piece: Piece, used: Collection[Piece], game_kinds: Collection[str]) -> bool:
    """Whether the game's words in a piece belong to a tale, or only repeat the order's.

    An order has them near its beginning, and "that'll teach him to hog the paintings" does not.
    """
    kinds, new = [token.kind for token in piece.tokens], _news(piece, used, game_kinds)
    if not piece.has("unknown", "other") or piece.has("always", "cancel", "again"):
        return False
    if not new:
        return kinds[0] not in game_kinds
    is_late = not {*kinds[:2]} & {*game_kinds, "name"}
    is_rival = {token.kind for token in new} & {kind for each in used for kind in each.kinds}
    is_own = piece.has("speaker", "me") or "my" in _words(piece)
    is_motive = (
        piece.tokens[0].text.lower() == "need" and piece.sentence >= next(iter(used)).sentence
    )
    return not is_rival and (is_motive or (is_late and not is_own))


def doubts(
    pieces: Sequence[Piece], used: Mapping[Piece, Piece], game_kinds: Collection[str]
) -> Iterator[Piece]:
    """The pieces that hedge the orders, negate them or take them back.

    `used` maps each piece of an order to that order's first piece.
    """
    targets = {player for piece in used for player in piece.named}
    first: Piece | None = None  # where the first order begins, once it has been passed
    for _, group in groupby(pieces, key=lambda piece: piece.sentence):
        sentence = list(group)
        beside_order = any(piece in used for piece in sentence)
        conditional = any(piece in used and piece.has("if", "unless") for piece in sentence)
        for before, piece in zip([None, *sentence], sentence, strict=False):
            if piece in used:
                if first and used[piece] is not first and _takes_back(piece):
                    yield piece
                elif before and before not in used and _shares_subject(before, piece, game_kinds):
                    yield before
                first = first or (None if piece.has("cancel") else piece)
            elif (
                _unsettles(piece, first is not None, beside_order)
                or (first and beside_order and _qualifies(piece, conditional))
                or (len(sentence) == 1 and _is_loose_condition(piece))
                or (first and _offers_another(piece, before, targets, game_kinds))
            ):
                yield piece


def lost_links(pieces: Sequence[Piece], used: Collection[Piece], *, aims: bool) -> Iterator[Piece]:
    """Unknown words where an order of a chain would be. The rest must not run without it."""
    for at, piece in enumerate(pieces):
        is_a_thing = bool(piece.tokens) and _words(piece)[0] in ("my", "the")
        if (
            piece in used
            or not (is_a_thing or piece.has("unknown"))
            or piece.has("greeting", "past")
        ):
            continue
        if piece.opening == "because" or is_about_another(piece):
            continue
        before, after = pieces[max(at - 1, 0)], pieces[min(at + 1, len(pieces) - 1)]
        is_item = before.line < piece.line < after.line or piece.after == "and"
        is_item |= _words(piece)[0] == "also"
        between = before in used and after in used
        between &= is_item or before.sentence == after.sentence
        is_aimed = aims and [token.kind for token in piece.tokens[:2]] == ["unknown", "name"]
        leads_on = after in used and after.sentence == piece.sentence
        is_listed = piece.after in _STEPS and (before in used or leads_on)
        is_listed |= after.after in _STEPS and after in used
        is_coupled = after in used and after.after == "and" and is_a_thing
        if between or is_listed or is_aimed or is_coupled:
            yield piece


def _takes_back(piece: Piece) -> bool:
    return piece.has("instead", "pause") or (piece.has("cancel") and len(piece.tokens) == 1)


def _qualifies(piece: Piece, after_condition: bool) -> bool:
    """As in "hide, but only as a favour" and "hide if 2 guns and I am hurt"."""
    is_remark = piece.opening in ("", "because")
    return not is_remark and (after_condition or piece.after == "but")


def _is_loose_condition(piece: Piece) -> bool:
    is_question = piece.has("question") and piece.opening == "if"  # "When is the deadline?"
    return piece.opening in ("if", "unless", "or", "else") and not is_question


def _unsettles(piece: Piece, follows_order: bool, beside_order: bool) -> bool:
    if piece.has("unmeant") or (follows_order and piece.has("pause", *CORRECTIONS)):
        return True
    if beside_order and piece.has(*HEDGES):
        return True
    if piece.is_label and piece.has(*NEGATIONS, "past", "name", "other"):
        return beside_order and not piece.has("greeting")
    if follows_order and (_points_back(piece) or _wavers(piece)):
        return True
    if piece.has("unknown", "name", "other"):
        refers_back = any(plain_word(token.text) in REFERENCES for token in piece.typed)
        refers_back |= piece.has("greeting") and _words(piece)[-1] in POINTERS
        if refers_back or any(token.text.lower() == "not sure" for token in piece.typed):
            return follows_order and _is_unsure(piece) and not piece.has("question")
        # "No" and one word, after the order, is more likely a retraction than a remark.
        return follows_order and piece.has(*NEGATIONS) and len(piece.typed) <= 2
    # It has no subject matter of its own, so it can only be about the order.
    if all(token.kind == "no" for token in piece.tokens):
        return follows_order and piece.has("no")
    if piece.opening == "question" and len(piece.typed) > 1 and not follows_order:
        return False  # "My turn already?"
    if piece.opening == "past" and len(piece.tokens) == 1:
        return beside_order
    return piece.has(*NEGATIONS, *HEDGES)


def _words(piece: Piece) -> list[str]:
    return [word for token in piece.typed for word in plain_word(token.text).split()]


def _points_back(piece: Piece) -> bool:
    """Words that we do not know, said of the order. No list holds every way to take one back."""
    if not piece.has("unknown", "past") or piece.has("greeting", "question"):
        return False
    if piece.opening == "because" or is_about_another(piece):
        return False
    words = _words(piece)
    is_object = words[-1] in POINTERS or words[-2:] in (["that", "one"], ["this", "one"])
    is_object &= words[-2:-1] not in (["about"], ["for"])  # "a good feeling about this"
    is_subject = words[0] in ("that", "this") and piece.has("past")  # "that was for Monday"
    is_commanded = piece.typed[0].kind == "unknown" and words[1:2] in (["that"], ["it"])
    return is_object or is_subject or is_commanded or not MESSAGE_WORDS.isdisjoint(words)


def _wavers(piece: Piece) -> bool:
    """A remark that is about nobody else, and sounds unsettled. It may be about the order."""
    words = _words(piece)
    if not piece.tokens or piece.has("name", "question"):
        return False
    is_signature = isinstance(piece.typed[0].value, Player) or words[:2] == ["sent", "from"]
    is_signature |= any(
        each.kind == "greeting" and each.text.lower() != "morning" for each in piece.typed
    )
    if piece.opening == "because" or is_signature or not ELSEWHERE.isdisjoint(words):
        return False
    intends = any(plain_word(token.text) in INTENTIONS for token in piece.typed)
    intends |= "first" in words[1:]
    return intends or _is_unsure(piece) or any(word.startswith(UNSETTLED) for word in words)


def _is_unsure(piece: Piece) -> bool:
    hedges = {plain_word(token.text) for token in piece.typed if token.kind == "doubt"}
    hedges -= {"next"}
    denies = any(each.kind in NEGATIONS and each.text != "without" for each in piece.typed)
    return denies or bool(hedges if piece.has("speaker") else hedges - PREDICTIONS)


def _offers_another(
    piece: Piece, before: Piece | None, targets: set[Player], game_kinds: Collection[str]
) -> bool:
    """After an order with a target, another name may be a new one: "Bob would be better"."""
    if not targets or piece.named <= targets or piece.opening == "because" or piece.has("past"):
        return False
    around = [*(before.typed if before else ()), *piece.typed]
    greeted = any(each.kind == "greeting" and each.text.lower() != "sorry" for each in around)
    return not greeted and not (is_about_another(piece) and piece.has(*game_kinds))


def _shares_subject(before: Piece, piece: Piece, game_kinds: Collection[str]) -> bool:
    """In "Bob will shoot and hide", the one who hides is not the sender."""
    if piece.has("speaker") or piece.after == "so":
        return False
    if piece.after in ("and", "then"):
        return is_about_another(before) or before.has("past", *NEGATIONS)
    if _words(before)[0] in QUESTION_WORDS and piece.after == ",":
        return True  # "which is worth more, the painting"
    addressed = len(before.tokens) == 1 and bool(before.named) and not piece.named
    return addressed or (is_about_another(before) and before.has(*game_kinds))
