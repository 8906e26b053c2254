"""The words that players of BANG! use."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from unicodedata import combining, normalize

from modassist.orders.english import COMMON, NUMBER_WORDS
from modassist.orders.vocabulary import Term, Token, Vocabulary, terms
from modassist.rules.bang.cards import KINDS
from modassist.rules.bang.characters import CHARACTERS
from modassist.rules.bang.units import RANKS, SUITS, Character

GAME_KINDS = frozenset(
    {"card", "misspelt", "character", "play", "drink", "shoot", "heal", "take", "discard", "draw"}
    | {"end", "pass", "hit", "die", "ability", "defend", "fight", "prefer", "copy", "hand", "deck"}
    | {"pile", "unqueue", "play_it", "put_back", "again", "times", "corner"}
)
LOOSE = "loose"
"""The value of a word that is an order only at its own step, and otherwise small talk."""

_SHORT_NAMES = {
    "BANG!": "bangs|banging|bang ! s|bang ! ing|💥",
    "Missed!": "miss|misses|misseds",
    "Beer": "beers|🍺|🍻",
    "Stagecoach": "stage coach|stage|coach|diligenza",
    "Wells Fargo": "wells|fargo|wf|wellsfargo|well fargo",
    "General Store": "store|gen store|gen . store|gs|emporio|generalstore",
    "Panic!": "panics|panico|panicking",
    "Cat Balou": "cat|balou|cb|catbalou|cat ballou|ballou|cat balous|cat baloo",
    "Gatling": "gatling gun|gattling|gattling gun|gat|gatlin",
    "Indians!": "indian|indiani",
    "Duel": "duels|dueling|duelling|dual",
    "Dodge": "dodges|dodging",
    "Punch": "punches",
    "Rag Time": "ragtime",
    "Volcanic": "volc|volcano",
    "Schofield": "scho|scofield|schoefield|shofield",
    "Remington": "remi|remmy|remmington",
    "Rev. Carabine": "rev carabine|rev carbine|rev|revolving carbine",
    "Binocular": "binos|binocs",
    "Mustang": "horse",
    "Hideout": "hide out",
    "Barrel": "barrell|barel",
    "Jail": "jails|jailing|prison|gaol|imprison|lock|behind bars",
    "Dynamite": "tnt|dyna|🧨",
    "Ten Gallon Hat": "hat|ten gallon|10 gallon hat|10 gallon",
    "Iron Plate": "plate",
    "Pepperbox": "pepper box",
    "Buffalo Rifle": "buffalo",
    "Can Can": "cancan",
    "Pony Express": "pony",
}
_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡❤", "D": "♦♢", "C": "♣♧"}
_RANK_WORDS = {str(value): word for value, word in enumerate(NUMBER_WORDS)}
_RANK_WORDS |= {"10": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}

_PLAY = (
    "play|plays|playing|equip|equips|equipping|put|puts|putting|put down|lay|lays|lay down|place|"
    "places|placing|throw|throws|cast|light|lights|open|opens|mount|ride|install|wield|send|sends|"
    "challenge|challenges|unleash|call|call in|set|set up|set down|deploy|give|hide behind|start|"
    "switch to|upgrade to|visit|hop on|saddle up|launch|slap"
)
_END = (
    "end|ends|ending|eot|end of turn|end of my turn|endturn|turn over|turn is over|turn done|"
    "pass turn|pass the turn|pass my turn|skip turn|skip my turn|finish turn|finish my turn|"
    "stop playing|no more plays|no more cards to play|play nothing|do nothing|nothing to play|"
    "nothing else to play|nothing more to play|thats my turn|that is my turn|end my go"
)
_LOOSE_END = (
    "done|all done|finished|finish|thats all|thats it|that is all|that is it|thatll do|"
    "thats all for me|thats it for me|thats all from me|thats it from me|nothing else|"
    "nothing more|next player|call it a day"
)
_HIT = (
    "take the hit|takes the hit|taking the hit|take a hit|take hit|take the damage|take damage|"
    "take the shot|take the bullet|take a bullet|take the wound|take a wound|eat it|eat the hit|"
    "eat the damage|eat the bullet|eat the shot|accept the hit|accept the damage|tank it|"
    "suffer the hit|let it hit|let it hit me|no response|no answer|no defence|no defense|"
    "im hit|i am hit|give up|concede|yield|surrender|take the loss|take the arrow|take hits|"
    "take the hits|lose the duel"
)
_DIE = (
    "die|dies|im dead|i am dead|let me die|accept death|accept my fate|bite the dust|rip me|im out"
)
_DYING = (
    "dying|lethal|fatal|it would kill me|it kills me|i would die|id die|about to die|to survive|"
    "to stay alive|to save myself|to save me|save myself|to live|stay alive|survive|"
    "it would save me|it saves me|needed|necessary|need be"
)
_HAND = (
    "hand|hands|random|at random|randomly|blind|blindly|hand card|in hand|from hand|facedown|"
    "face down"
)
_FILLER = (
    "turn|first|into play|down|own|new|with it|last|please and thanks|phase|round of|a round of|"
    "drinks are on me|drinks on me|no discards|no discard|nothing to discard|discard nothing|"
    "no need to discard|right back|lastly|cold|a nice|as my|point|points|to the limit|"
    "to hand limit|to my limit|to hand size|to my hand limit"
)
_REST = (
    "second from the deck|second card from the deck|second from deck|other from the deck|"
    "one from the deck|1 from the deck|one from deck|1 from deck|rest from the deck"
)

_OWN = [
    *terms("filler", _FILLER),
    *terms("break", "next ,|next i|and next|+", "then"),
    *terms("play", _PLAY),
    *terms("play", "use|uses|activate|spend", "use"),
    *terms("play_it", "play it|equip it|put it down|put it in play|put it into play"),
    *terms("put_back", "put back|putting back|return|returning|leave|leaving"),
    *terms("again", "again|another|once more|one more|a second|the same|ditto"),
    *terms("greeting", "thanks again|nice try|nice shot|good shot|nice play|good game|take that"),
    *terms("greeting", "adios|so long|goodnight|farewell|yeehaw|yee haw|sorry not sorry|enjoy"),
    # No phrase takes these, so that a sentence about healing somebody else is no Beer.
    *terms("somebody", "heal him|heals him|heal her|heals her|heal them|heals them"),
    *terms("table", "table|in play|in front of me|in front of him|in front of her|board"),
    *terms("past", "i missed|missed this|missed that"),
    *terms("drink", "drink|drinks|drinking|chug|down a|drink from|sip|swig|quaff|buy a"),
    *terms("shoot", "shoot|shoots|shooting|fire|fires|firing|attack|attacks|blast|open fire"),
    *terms("shoot", "take a shot at|shot at|gun down|kill|finish off|hit"),
    *terms("target", "target|targeting|targetting|aim|aimed|aiming|victim"),
    *terms("heal", "heal|heals|healing|regain|gain|recover|restore"),
    *terms(
        "take", "take|takes|taking|grab|grabs|pick|picks|picking|choose|chooses|choosing|select"
    ),
    *terms("take", "steal|steals|stealing|swipe|snatch|nab|give me|gimme|ill have|go with|claim"),
    *terms("keep", "keep|keeps|keeping"),
    *terms(
        "discard", "discard|discards|discarding|dump|ditch|toss|throw away|throw out|chuck away"
    ),
    *terms("discard", "get rid of|destroy|destroying|remove|removing|bin|trash|give up a"),
    *terms("discard", "drop|drops|dropping", LOOSE),
    *terms("with", "with|using|via"),
    *terms("with", "pay|paying|cost|costing|sacrifice|sacrificing|trade|trading|spending", "pay"),
    *terms("from", "from|off of|out of"),
    *terms("as", "as"),
    *terms("draw", "draw|draws|drawing"),
    *terms("deck", "deck|draw pile|top of the deck|normally|as normal|normal"),
    *terms("pile", "discard pile|the discard|the discards|top discard|top of the discard pile"),
    *terms(
        "pile", "top of the discard|top card of the discard pile|top of discard|the discard pile"
    ),
    *terms("pile", "the top discard"),
    *terms("rest", _REST),
    *terms("end", _END),
    *terms("end", _LOOSE_END, LOOSE),
    *terms("pass", "pass|passes|passing|decline|skip"),
    *terms("hit", _HIT),
    *terms("hit", "ouch|ow|you got me|take it|ill take it|i take it", LOOSE),
    *terms("lose", "lose|loses|losing"),
    *terms("die", _DIE),
    *terms("dying", _DYING),
    *terms("ability", "ability|power|special|special ability|skill|character ability"),
    *terms("defend", "defend|block|blocks|evade|duck|deflect"),
    *terms("fight", "fight|fights|fight back|shoot back|fire back|return fire"),
    *terms("answer", "answer|answers|respond|responds|reply|counter|in response|back|cancel it"),
    *terms("shots", "shots|shot|attacked|targeted|possible|i can|able"),
    *terms("prefer", "prefer|prefers|preference|preferences|priority|priorities|wishlist"),
    *terms("any", "any|anything|whatever|anything else|whatever is left|whatevers left|whats left"),
    *terms("copy", "copy|copies|copying|mimic|imitate|borrow"),
    *terms("hand", _HAND),
    *terms("gun", "gun|weapon|guns"),
    *terms("life", "life|lives|hp|health|bullet|bullets|damage|life left|lives left|lp"),
    *terms("less", "or less|or fewer|or below|or lower|or under|and below|at most"),
    *terms("below", "below|under|less than|fewer than"),
    *terms("have", "have|got|gets|hold|ive got"),
    *terms("oldest", "oldest|the rest|longest held"),
    *terms("times", "twice|x2|x 2|× 2|2x|two times|2 times|both|double", 2),
    *terms("times", "thrice|x3|x 3|× 3|3x|three times|3 times", 3),
    *terms("everyone", "everyone|everybody|all|everyone else|you all|yall|all of you"),
    *terms("always", "auto|automatically"),
    *terms("once", "for this store"),
    *terms("unqueue", "cancel queue|cancel my queue|cancel the queue|clear my queue|clear queue"),
    *terms("unqueue", "cancel turn|cancel my turn|cancel the turn|cancel this turn"),
]


def _spaced(name: str) -> str:
    return name.replace("!", "").replace(".", " . ")


def _cards() -> Iterator[Term]:
    for kind in KINDS:
        yield from terms("card", map(_spaced, (kind.name, *kind.other_names)), kind.bare)
        yield from terms("card", _SHORT_NAMES.get(kind.name, ""), kind.bare)


def _corners() -> Iterator[Term]:
    """6H, 6♥, ♥6, 6 of hearts, six hearts. "AS" is left to be told from "as" by its place."""
    for suit, word in SUITS.items():
        signs = _SUIT_SIGNS[suit]
        spellings = (word, word[:-1], *signs)
        yield from terms("suit", spellings, suit)
        for rank in RANKS:
            forms = [f"{sign} {rank}" for sign in signs] + [rank + suit] * (rank + suit != "AS")
            forms += [
                f"{said} {of} {spelt}"
                for said in (rank, _RANK_WORDS[rank])
                for of in ("", "of")
                for spelt in spellings
                if (said, of) != ("A", "") or spelt in signs  # not "a heart"
            ]
            yield from terms("corner", forms, rank + suit)


def character_names(character: Character) -> list[str]:
    """In full, and each word that can stand for it: "Slab the Killer", "Slab", "Killer"."""
    plain = "".join(each for each in normalize("NFKD", character.name) if not combining(each))
    parts = [*character.name.split(), *plain.split()]
    vague = ("the", "El", "Kid", "Black", "Tequila", "Star")
    return list(dict.fromkeys([character.name, plain, *(p for p in parts if p not in vague)]))


def _characters() -> Iterator[Term]:
    for character in CHARACTERS:
        yield from terms("character", character_names(character), character)
    yield from terms("nth", "first|first one|1st|former", 0)
    yield from terms("nth", "second|second one|2nd|latter", 1)
    yield from terms("filler", "character|as")


@lru_cache(maxsize=1000)
def _misspelt(word: str) -> str | None:
    from difflib import get_close_matches

    names = {part: kind.name for kind in KINDS for part in _spaced(kind.name).lower().split()}
    alike = [part for part in names if part[0] == word[0] and abs(len(part) - len(word)) < 3]
    jumbled = [part for part in alike if sorted(part) == sorted(word)]
    close = jumbled or (get_close_matches(word, alike, 1, 0.8) if len(word) > 4 else [])
    return names[close[0]] if close else None


class BangVocabulary(Vocabulary):
    def look_up(self, scanned: Sequence[Token]) -> Iterator[Token]:
        """A misspelt card must not pass for small talk, or the turn would go on without it."""
        after_card = False
        for token in super().look_up(scanned):
            if token.text == "Ah" or (token.text in ("ah", "ad") and not after_card):
                yield token._replace(kind="filler")  # not an ace
                continue
            after_card = token.kind == "card" or (after_card and token.text in "!(")
            name = _misspelt(token.text.lower()) if token.kind == "unknown" else None
            yield token._replace(kind="misspelt", value=name) if name else token


@cache
def vocabulary(
    *, choosing: bool, more: tuple[Term, ...] = (), more_kinds: frozenset[str] = frozenset()
) -> Vocabulary:
    """Characters are words only while they are being chosen. After that they name players."""
    known = [*COMMON, *_OWN, *_corners(), *_cards(), *(_characters() if choosing else ()), *more]
    return BangVocabulary(known, GAME_KINDS | more_kinds)
