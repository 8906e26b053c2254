"""Words for playing a card or calling on an ability, on the player's own turn."""

from itertools import pairwise

from modassist.orders.vocabulary import Token
from modassist.rules.bang import actions, plays
from modassist.rules.bang.cards import BANG, MISSED
from modassist.rules.bang.moves import Move
from modassist.rules.bang.orders.rob_phrases import robbery
from modassist.rules.bang.orders.said import Said, counted
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.units import A_BANG, GREEN, Action, Card

_MOST_CARDS = 4

# In these patterns `it` is the card that is played, or the ability.
_UNAIMED = "(play|drink|shoot)* it (play|shoot)? everyone? | (shoot|heal) everyone? (with|play) it"
_HEALS = "(play|drink)* it (heal (number? life)? number?)? | heal number? life? (with|play) it"
_DRAWS = "play* it draw? number?"
_AIMED = (
    "(play|shoot|drink)* it (play|shoot|heal|target)? name"
    "| (play|shoot|heal) name (with|play)? it | target name play? it | name does have? it"
)


def played(said: Said) -> list[Move] | None:
    """The moves, as a rule one, that the whole clause gives."""
    if any(token.after in (";", "then", "but", "so") for token in said.tokens[1:]):
        return None
    if len(said.cards) > _MOST_CARDS:
        return None
    said, count = _without_count(said)
    if not said.tokens:
        return None
    said = _with_subject(_with_stand_in(_without_old_weapon(said)))
    if len(subjects := said.all("it")) != 1:
        return None
    card: Card | None = subjects[0].value
    verb = _verb(said, card)
    if verb == "play" and card and card.kind.border == GREEN:
        said = said.without("later")  # that is what a green card is put down for
    action = plays.action_of(said.player, verb, card)
    said, cost = _without_cost(_with_price_named(said, card), action.cost if action else 0)
    move = _aimed(said, Move(verb, card, cost=cost), action) if _hangs_together(said) else None
    return [move] * count if move else None


def _without_count(said: Said) -> tuple[Said, int]:
    """As in "bang Bob twice" and "drink 2 beers"."""
    for at, token in enumerate(said.tokens):
        leads = [each.kind for each in said.tokens[at + 1 : at + 2]] == ["card"]
        is_first = not any(each.kind in ("card", "discard", "with") for each in said.tokens[:at])
        if token.kind == "times" and (not leads or (is_first and not token.after)):
            return said.but([*said.tokens[:at], *said.tokens[at + 1 :]]), token.value
        if token.kind in ("number", "times") and leads and is_first and 0 < token.value < 10:
            card = said.tokens[at + 1]
            if not card.after:
                rest = [card._replace(after=token.after), *said.tokens[at + 2 :]]
                return said.but([*said.tokens[:at], *rest]), token.value
    return said, 1


def _without_old_weapon(said: Said) -> Said:
    """As in "swap my Schofield for the Winchester" and "Winchester, discarding Schofield"."""
    if said.fits("swap (card|gun) with? card") and said.is_unbroken:
        old, new = said.tokens[1], said.tokens[-1]
    elif said.fits("play? card (swap|discard) (card|gun)") and said.is_one_list:
        old, new = said.tokens[-1], said.tokens[-3]
    else:
        return said
    # With a second one in the hand, "discard Schofield" may be about that.
    is_old = _is_own_weapon(said, old) and not (old.value and old.value.among(said.own_cards[0]))
    return said.but([new._replace(after="")]) if is_old and new.value.kind.reach else said


def _with_stand_in(said: Said) -> Said:
    """Leave only the card that is spent: "Missed! as BANG!", "bang Bob with my Schofield"."""
    tokens = list(said.tokens)
    for at, token in enumerate(tokens[1:-1], 1):
        if token.kind == "as" and tokens[at + 1].value is BANG.bare:
            return said.but(tokens[:at] + tokens[at + 2 :])
    is_repeated = said.fits("card name with card") and len({each.kind for each in said.cards}) == 1
    if is_repeated and said.is_unbroken:  # "stab Ed with the Knife"
        return said.but([tokens[-1], tokens[1]])
    if said.fits("(play? card|shoot) name (with|play) (card|gun)") and said.is_unbroken:
        first, last = tokens[-4], tokens[-1]
        if first.kind == "shoot" or first.value.kind is BANG:
            if _is_own_weapon(said, last):
                return said.but(tokens[:-2])
            if last.kind == "card" and last.value.kind is MISSED:
                return said.but([last._replace(after=""), tokens[-3]])
    weapon_first = said.fits("(play|with) (card|gun) (shoot|card) name") and said.is_unbroken
    if weapon_first and _is_own_weapon(said, tokens[1]):
        return said.but(tokens[2:])
    return said


def _is_own_weapon(said: Said, token: Token) -> bool:
    if token.kind == "gun":
        return True
    return bool(token.value.kind.reach and token.value.among(said.own_cards[1]))


def _is_drawn_gun(said: Said) -> bool:
    """As in "Ann draws her Schofield", but not "I draw a Schofield"."""
    return said.has("his") or said.tokens[-1].lead in ("my", "her", "trusty")


def _with_subject(said: Said) -> Said:
    """Mark what is played."""
    tokens = list(said.tokens)
    if tokens[0].text.lower() == "using" and len(said.cards) == 1 and not said.has("ability"):
        tokens[0] = tokens[0]._replace(kind="play", value="use")
    if said.has("ability"):
        return _with_ability(said)
    if said.fits("shoot target? name") and said.is_unbroken:
        tokens.insert(1, Token("card", "", BANG.bare))
    elif said.fits("draw his? card") and said.cards[0].kind.reach and _is_drawn_gun(said):
        tokens = tokens[-1:]
    elif said.fits("have card play_it") and tokens[2].lead != "to":
        tokens = [tokens[1]]
    elif said.fits("play gun"):
        guns = {card.kind for card in said.own_cards[0] if card.kind.reach}
        tokens[1:] = [Token("card", "", kind.bare) for kind in guns if len(guns) == 1]
    elif said.player.ability.action and _describes_ability(said, said.player.ability.action):
        return _as_ability(said)
    cards = [at for at, token in enumerate(tokens) if token.kind == "card"]
    if not cards:
        return said
    # In "take Bob's Barrel with Panic!" and "discard Duel to play Whisky" it comes last.
    leads_up = tokens[0].kind in ("take", "discard", "force") and tokens[cards[-1] - 1].kind in _BY
    at = cards[-1] if leads_up else cards[0]
    card = tokens[at].value
    if card is BANG.bare and said.player.ability.stand_in(MISSED.bare, A_BANG):
        hand = said.own_cards[0]
        card = MISSED.bare if MISSED.bare.among(hand) and not card.among(hand) else card
    tokens[at] = tokens[at]._replace(kind="it", value=card)
    return said.but(tokens)


_BY = ("with", "play")


def _with_ability(said: Said) -> Said:
    tokens = list(said.tokens)
    at = next(at for at, token in enumerate(tokens) if token.kind == "ability")
    tokens[at] = tokens[at]._replace(kind="it", value=None)
    if at > 1 and tokens[at - 1].kind == "possessive" and tokens[at - 2].value is said.player:
        del tokens[at - 2 : at]
    if tokens[0].kind == "with":  # "Using my ability: ..."
        tokens[0] = tokens[0]._replace(kind="play")
    named = said.but(tokens)
    if action := said.player.ability.action:
        rest = named.but(tokens[[each.kind for each in tokens].index("it") + 1 :])
        if named.fits("play* it .+") and named.is_one_list and _describes_ability(rest, action):
            return _as_ability(rest)
    return named


def _as_ability(said: Said) -> Said:
    paid = [each for each in said.tokens if each.kind in ("discard", "with", "card", "name")]
    return said.but([Token("it", ""), *paid] if said.cards else [Token("it", "")])


def _describes_ability(said: Said, action: Action) -> bool:
    """As in "discard Duel and Jail to heal"."""
    if action.heals:
        effect = "(heal (number? life)? number? | number? life)"
    else:
        effect = "shoot name" if action.aimed else "draw number?"
    cards = "card " * action.cost
    price = f"(discard|with)+ {cards}" if action.cost else "(lose|with) number? life"
    if not action.cost and said.values("number") not in ([], [1], [2], [1, 2]):
        return False
    joined = all(not each.after for each in said.tokens[1:] if each.kind in ("draw", "shoot"))
    joined |= not action.cost  # a life cannot be given up for anything else
    is_list = action.heals and said.fits(f"heal {cards}") and said.tokens[1].after in (":", "(")
    return is_list or (joined and said.fits(f"{price} {effect} | {effect} {price}"))


def _verb(said: Said, card: Card | None) -> str:
    """A green card is put down from the hand, and used from the table."""
    if card is None:
        return "ability"
    if card.kind.border != GREEN:
        return "play"
    hand, table = said.own_cards
    words = {token.value for token in said.all("play")}
    if card.among(table) and not (card.among(hand) and words == {None}):
        return "use"
    aimed = any(token.value is not said.player for token in said.all("name"))
    return "use" if "use" in words or aimed or said.has("shoot", "heal", "draw") else "play"


def _with_price_named(said: Said, card: Card | None) -> Said:
    """An ability's cards need no "with": "ability on Bob (Beer, Duel)"."""
    if card or not said.fits("play* it (shoot|target|heal)? name? card+"):
        return said
    at = said.tokens.index(first := said.all("card")[0])
    if first.after not in ("", ":", "("):
        return said
    return said.but([*said.tokens[:at], Token("with", ""), *said.tokens[at:]])


def _without_cost(said: Said, size: int) -> tuple[Said, tuple[Card, ...]]:
    tokens = said.tokens
    for start in reversed(range(len(tokens) if size else 0)):
        if tokens[start].kind not in ("with", "discard"):
            continue
        end = start + 1
        while end < len(tokens) and tokens[end].kind in ("card", "number", "times"):
            end += 1
        paid = said.but(tokens[start:end])
        if paid.is_one_list and len(cost := counted(paid) or ()) == size:
            start -= start > 0 and tokens[start - 1].kind == "with"
            return said.but([*tokens[:start], *tokens[end:]]), tuple(cost)
    return said, ()


def _hangs_together(said: Said) -> bool:
    """After a comma or a full stop, a verb or a card of its own begins the next order."""
    for before, token in pairwise(said.tokens):
        if token.after in ("", ":", "("):
            continue
        labelled = said.has("target") and token.line != before.line
        fires_it = before.kind == "it" and token.kind == "shoot" and _is_shot(before.value)
        if token.kind in ("play", "drink", "shoot", "it") and not (labelled or fires_it):
            return False
        if token.after == "." and token.kind == "name" and token.line != before.line:
            return before.kind == "it"
    return True


def _is_shot(card: Card | None) -> bool:
    return card is None or isinstance(card.kind.use or card.kind.action, actions.Shoot)


def _aimed(said: Said, move: Move, action: Action | None) -> Move | None:
    names: list[Cowboy] = said.values("name")
    if len(names) > 1:
        return None
    if action and action.picks and not said.fits("play* it"):
        return robbery(said, move, next(iter(names), None))
    said = said.without("table", "from") if said.has("table") else said
    if names == [said.player] and not (action and action.aimed):
        if said.tokens[0].kind == "name":
            return None
        said, names = said.without("name"), []
    if said.has("heal") and not (action and action.heals):
        return None
    if said.has("shoot") and action and not action.attacks:
        return None
    if not names:
        draws = isinstance(action, actions.Draw) and said.fits(_DRAWS)
        return move if draws or said.fits(f"{_UNAIMED} | {_HEALS}") else None
    if isinstance(action, actions.Duel) and said.fits("play* it with name"):
        said = said.without("with")
    if said.has("does") and said.values("does") not in (["goes"], ["gets"]):
        return None
    is_remark = not (action and action.aimed) and not said.is_unbroken
    return move._replace(target=names[0]) if said.fits(_AIMED) and not is_remark else None
