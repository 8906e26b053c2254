"""Decides whether the words around an order are small talk, or put the order in doubt."""

from collections.abc import Collection, Sequence
from itertools import groupby

from modassist.engine import Player
from modassist.orders.pieces import Piece

NEGATIONS = ("no", "not", "never")
HEDGES = ("doubt", "question", "or", "if", "unless", "else")
CORRECTIONS = ("retraction", "instead")
DANGERS = (*NEGATIONS, *HEDGES, "unmeant", "retraction")


def small_talk(piece: Piece, before: Piece | None, game_kinds: Collection[str]) -> str:
    """Why a piece can be no part of an order, or "" if it may be one."""
    if not piece.tokens:
        return "no game words"
    if piece.opening == "because":
        return "a reason, not an order"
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
    follows_talk = before is not None and before.has("unknown", "greeting")
    return follows_talk and piece.after == "," and len(piece.typed) == 1


def is_about_another(piece: Piece) -> bool:
    kinds = [token.kind for token in piece.tokens if token.kind != "doubt"]
    if kinds[:1] == ["other"]:
        return True
    subject = kinds[:2] in (["name", "does"], ["name", "possessive"], ["name", "past"])
    return subject and not (piece.has("speaker") and piece.typed[0].kind == "name")


def doubts(
    pieces: Sequence[Piece], used: Collection[Piece], game_kinds: Collection[str]
) -> list[Piece]:
    """The pieces outside the orders that hedge them, negate them or take them back."""
    targets = {player for piece in used for player in piece.named}
    found: list[Piece] = []
    follows_order = False
    for _, group in groupby(pieces, key=lambda piece: piece.sentence):
        sentence = list(group)
        beside_order = any(piece in used for piece in sentence)
        for at, piece in enumerate(sentence):
            if piece in used:
                corrects = follows_order and piece.has("instead", "cancel")
                corrects &= not piece.has("cancel") or len(piece.tokens) == 1
                if corrects or (at and _shares_subject(sentence[at - 1], piece, used, game_kinds)):
                    found.append(piece if corrects else sentence[at - 1])
                follows_order |= not piece.has("cancel")
            elif (
                _unsettles(piece, follows_order, beside_order)
                or (len(sentence) == 1 and piece.opening in ("if", "unless", "or", "else"))
                or _offers_another(piece, sentence[at - 1] if at else None, targets, follows_order)
            ):
                found.append(piece)
    return found


def _unsettles(piece: Piece, follows_order: bool, beside_order: bool) -> bool:
    if piece.has("unmeant") or (follows_order and piece.has(*CORRECTIONS)):
        return True
    if beside_order and piece.has(*HEDGES):
        return True
    if piece.is_label and piece.has(*NEGATIONS, "past", "name", "other"):
        return beside_order and not piece.has("greeting")
    if piece.has("unknown", "name", "other"):
        # "No" and a word or two, after the order, is more likely a retraction than a remark.
        return follows_order and piece.has(*NEGATIONS) and len(piece.typed) <= 2
    # It has no subject matter of its own, so it can only be about the order.
    if piece.has("no") and len(piece.tokens) == 1:
        return follows_order
    if piece.opening == "past" and len(piece.tokens) == 1:
        return beside_order
    return piece.has(*NEGATIONS, *HEDGES)


def _offers_another(
    piece: Piece, before: Piece | None, targets: Collection[Player], follows_order: bool
) -> bool:
    """A name that is neither greeted, nor talked about, nor in the order, may be a new target."""
    if piece.named <= set(targets) or piece.opening == "because" or piece.has("past"):
        return False
    greeted = piece.has("greeting") or (before is not None and before.has("greeting"))
    return follows_order and not greeted and not is_about_another(piece)


def _shares_subject(
    before: Piece, piece: Piece, used: Collection[Piece], game_kinds: Collection[str]
) -> bool:
    """In "Bob will shoot and hide", the one who hides is not the sender."""
    if before in used or piece.has("speaker") or piece.after == "so":
        return False
    if piece.after in ("and", "then"):
        return is_about_another(before) or before.has("past", *NEGATIONS)
    addressed = len(before.tokens) == 1 and bool(before.named) and not piece.named
    return addressed or (is_about_another(before) and before.has(*game_kinds))
