"""The words that players of BANG! use."""

from collections.abc import Iterator
from functools import cache
from unicodedata import combining, normalize

from modassist.orders.english import COMMON, NUMBER_WORDS
from modassist.orders.vocabulary import Term, Vocabulary, terms
from modassist.rules.bang.cards import KINDS
from modassist.rules.bang.characters import CHARACTERS
from modassist.rules.bang.orders.senses import BangVocabulary
from modassist.rules.bang.units import RANKS, SUITS, Character

GAME_KINDS = frozenset(
    {"card", "misspelt", "character", "play", "drink", "shoot", "heal", "take", "discard", "draw"}
    | {"end", "pass", "hit", "die", "ability", "defend", "fight", "prefer", "copy", "hand", "deck"}
    | {"pile", "unqueue", "play_it", "put_back", "again", "times", "corner", "swap"}
)
LOOSE = "loose"
"""The value of a word that is an order only at its own step, and otherwise small talk."""

_SHORT_NAMES = {
    "BANG!": "bangs|banging|bang ! s|bang ! ing|💥",
    "Missed!": "miss|misses|misseds",
    "Beer": "beers|🍺|🍻",
    "Stagecoach": "stage coach|stage|coach|diligenza",
    "Wells Fargo": "wells|fargo|wf|wellsfargo|well fargo",
    "General Store": "store|stores|general stores|gen store|gen . store|gs|emporio|generalstore",
    "Panic!": "panics|panico|panicking",
    "Cat Balou": "cat|balou|cb|catbalou|cat ballou|ballou|cat balous|cat baloo",
    "Gatling": "gatling gun|gattling|gattling gun|gat|gatlin",
    "Indians!": "indian|indiani|injuns|indian attack|indian raid",
    "Duel": "duels|dueling|duelling|dual",
    "Dodge": "dodges|dodging",
    "Punch": "punches|punching",
    "Springfield": "springfield rifle",
    "Knife": "knifes|knives|knifing|stab|stabs|stabbing",
    "Rag Time": "ragtime",
    "Volcanic": "volc|volcano",
    "Schofield": "scho|scofield|schoefield|shofield",
    "Remington": "remi|remmy|remmington",
    "Rev. Carabine": "rev carabine|rev carbine|rev|revolving carbine",
    "Binocular": "binos|binocs",
    "Winchester": "winch|winny|winnie",
    "Mustang": "horse|stang",
    "Hideout": "hide out",
    "Barrel": "barrell|barel",
    "Jail": "jails|jailing|prison|gaol|imprison|lock|locks|locking|behind bars|"
    "arrest|arrests|arresting|slammer",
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
    "play|equip|put|put down|put out|lay|lay down|lay out|place|throw|throw down|cast|light|open|"
    "mount|ride|install|wield|send|challenge|unleash|call|call in|set|set up|set down|deploy|give|"
    "hide behind|start|switch to|upgrade to|visit|hop on|jump on|saddle|saddle up|launch|slap|"
    "strap on|pull out|whip out|bring out|break out|arm myself with|wear|summon|release|cash in|"
    "get behind|duck behind|take cover behind|pour|stick|call out|"
    "let loose|let off|set off|bring in|bring on|get out|take out my|get on|climb on|"
    "declare|initiate|load|hole up in|spin up|fire up|crank up|sic|sling|plant|add"
)
_SHOOT = (
    "shoot|snipe|fire|attack|blast|open fire|take a shot at|shot at|gun down|kill|finish off|hit|"
    "fire off|fire a shot|put a bullet in"
)
_DRINK = (
    "drink|chug|down a|drink from|sip|sip from|swig|swig from|quaff|buy a|crack open|crack a|"
    "knock back|gulp|guzzle|consume|take a swig of|take a swig from|take a sip of|take a sip from"
)
_TAKE = (
    "take|grab|pick|pick up|choose|select|steal|swipe|snatch|snag|nab|nick|pinch|yoink|give me|"
    "claim|buy|rob|pocket|purchase|help myself to"
)
_DISCARD = (
    "discard|dump|ditch|toss|pitch|chuck away|throw away|throw out|get rid of|destroy|remove|bin|"
    "let go of|by discarding|chuck the|chuck my|chuck a|trash|give up a|burn a|knock off|knock out"
)
_PILE = (
    "discard pile|discards pile|the discard|the discards|the discard pile|top discard|"
    "the top discard|top of discard|top of discards|top of the discard|top of the discards|"
    "top of the discard pile|top card of the discard pile|top of discard pile|graveyard"
)
_DECK = (
    "deck|draw pile|the pile|stack|top of the deck|top of deck|normally|as normal|normal|regular"
)
_TARGETED = (
    "shots|shot|attacked|targeted|possible|i can|able|banged|anyone shoots me|"
    "someone shoots me|anybody shoots me|somebody shoots me|anyone bangs me|someone bangs me|"
    "shot at|i get shot|i get banged|i get shot at|i have one|i have it"
)
_END = (
    "end|ends|ending|eot|end of turn|end of my turn|endturn|turn over|turn is over|turn done|"
    "pass turn|pass the turn|pass my turn|skip turn|skip my turn|finish turn|finish my turn|"
    "stop playing|no plays|no play|nothing this turn|my turn is over|done with my turn|"
    "no more plays|no more cards to play|play nothing|do nothing|nothing to play|end there|"
    "end it there|end my turn there|call it a turn|nothing else to play|nothing more to play|"
    "thats my turn|that is my turn|end my go"
)
_LOOSE_END = (
    "done|all done|finished|finish|thats all|thats it|that is all|that is it|thatll do|"
    "thats all for me|thats it for me|thats all from me|thats it from me|nothing else|"
    "nothing more|thats me|thats me done|next player|call it a day"
)
_HIT = (
    "take the hit|takes the hit|taking the hit|take a hit|take hit|take the damage|take damage|"
    "take the shot|take the bullet|take a bullet|take the wound|take a wound|eat it|eat the hit|"
    "eat the damage|eat the bullet|eat the shot|accept the hit|accept the damage|tank it|"
    "suffer the hit|let it hit|let it hit me|no response|no answer|no defence|no defense|im hit|"
    "i am hit|give up|concede|yield|surrender|take the loss|take the arrow|take hits|take the hits|"
    "lose the duel|forfeit|back down|let it through|taking the damage|taking damage|take dmg|"
    "take the dmg|take an arrow|take the l|tank the hit|tank the damage|eat the arrow|eat that|"
    "eat that one|eat this one|take it on the chin|hit me|- 1 life|- 1 hp|-1 life|-1 hp|"
    "minus 1 life"
)
_DIE = (
    "die|dies|im dead|i am dead|let me die|accept death|accept my fate|bite the dust|rip me|im out"
)
_DYING = (
    "dying|lethal|fatal|it would kill me|it kills me|i would die|id die|about to die|to survive|"
    "to stay in the game|to stay in|to stay alive|to save myself|to save me|save myself|to live|"
    "stay alive|survive|it would save me|it saves me|saves me|needed|necessary|need be"
)
_HAND = (
    "hand|hands|random|at random|randomly|blind|blindly|hand card|in hand|from hand|facedown|"
    "face down"
)
_FILLER = (
    "turn|first|into play|down|own|new|with it|last|please and thanks|phase|round of|a round of|"
    "drinks are on me|drinks on me|no discards|no discard|nothing to discard|discard nothing|"
    "no need to discard|right back|lastly|cold|a nice|as my|point|points|to the limit|"
    "to hand limit|to my limit|to hand size|to my hand limit|in the face|in the back|in the gut|"
    "in the head|in the foot|between the eyes|instead of drawing|rather than drawing|"
    "in place of my draw|for my draw|for good measure|for safety|for protection|just in case|"
    "to be safe|to start|to start with|to finish|for starters|first of all|first off|quick|"
    "a quick|good old|good ol|ol|the cost|extra|the extra|as cost|as the cost|as payment|"
    "as the extra card|as extra|face up|time|accept the duel|accept the challenge|duel accepted|"
    "challenge accepted|is mine|will do|first choice|1st choice|secondly|thirdly|firstly|to block|"
    "to block it|to stop it|to cancel it|to fend them off|to defend|to defend myself|all the way|"
    "if i may|if thats ok|if you would|on top|stops it|stops the bullet|stops the shot|blocks it|"
    "blocks the shot|cancels it|right away|immediately|straight away|at once|once|in front|"
    "for fun|over there|mr|ms|in the nose|in the jaw|in the mouth|in the leg|in the chest|"
    "to spare|at high noon|at dawn|go with|going with|ride off|ride away|as the discard|"
    "as my discard|to pay for it|to pay|to cover the cost|the fuse on|beloved|bounces off|"
    "bullet bounces off"
)
_REASONS = (
    "so we all|so everyone|so everybody|for shooting|for killing|for jailing|for attacking|"
    "for stealing|for being|for trying|for banging|for hitting|in revenge|as revenge|payback for|"
    "revenge for|thats for"
)
_SECOND_CHOICE = (
    "if its gone|if thats gone|if gone|if it is gone|if that is gone|if taken|if its taken|"
    "if thats taken|second choice|2nd choice|backup"
)
_REST = (
    "second from the deck|second card from the deck|second from deck|other from the deck|"
    "one from the deck|1 from the deck|one from deck|1 from deck|rest from the deck"
)


def _verbs(kind: str, phrases: str, value: str | None = None) -> list[Term]:
    """With "grabs" and "grabbing" for "grab". Forms that are no English do no harm."""
    forms = []
    for verb, space, rest in (phrase.partition(" ") for phrase in phrases.split("|")):
        third = verb + ("es" if verb.endswith(("s", "h", "o")) else "s")
        stems = [verb[:-1]] if verb.endswith("e") else [verb, verb + verb[-1]]
        forms += [form + space + rest for form in (verb, third, *(stem + "ing" for stem in stems))]
    return terms(kind, forms, value)


_OWN = [
    *terms("filler", _FILLER),
    *terms("break", "next ,|next i|and next", "then"),
    *terms("break", "+", "and"),
    *_verbs("play", _PLAY),
    *_verbs("play", "use|activate|spend|trigger", "use"),
    *_verbs("swap", "swap|swap out|replace|switch|upgrade|exchange"),
    *_verbs("play_it", "play it|use it|equip it|put it down|put it in play|put it into play"),
    *_verbs("put_back", "put back|return|leave|go back|send back|throw back"),
    *terms("again", "again|another|once more|one more|a second|the same|ditto"),
    *terms("greeting", "thanks again|nice try|nice shot|good shot|nice play|good game|take that"),
    *terms("greeting", "adios|so long|goodnight|farewell|yeehaw|yee haw|sorry not sorry|enjoy"),
    *terms("greeting", "everybody duck|everyone duck|everybody down|everyone down|take cover"),
    *terms("greeting", "drinks for everyone|drinks for all|drinks all round|drinks all around"),
    *terms("greeting", "your turn|your move|your go|over to you|you win|bottoms up"),
    *terms("greeting", "more to follow|more to come|see what i get|see what i draw"),
    *terms("greeting", [f"{end} for now" for end in _LOOSE_END.split("|")]),
    *terms("greeting", "better luck next time|well done|nicely done|do not pass go"),
    *terms("greeting", "duck everybody|duck everyone|duck , everybody|duck , everyone"),
    # No phrase takes these, so that a sentence about healing somebody else is no Beer.
    *terms("somebody", "heal him|heals him|heal her|heals her|heal them|heals them"),
    *terms(
        "unknown",
        "im at the store|i am at the store|end of me|this ends|i never|go to the|going to the",
    ),
    *terms("table", "table|in play|in front of me|in front of him|in front of her|board"),
    *terms("past", "i missed|missed this|missed that|missed it|missed you|missed your"),
    *_verbs("drink", _DRINK),
    *terms("drink", "having a|having another|going to have a|gonna have a"),
    *_verbs("shoot", _SHOOT),
    *_verbs("target", "target|aim|aimed|victim"),
    *_verbs("heal", "heal|regain|gain|recover|restore|get back to|go back to|go up to"),
    *terms("heal", "get my health up|get my life up|get a life back|get back a life"),
    *_verbs("force", "force|make"),
    *terms("because", _REASONS),
    *terms("else", _SECOND_CHOICE),
    *terms("no", "no more"),
    *terms("cancel", "turn off|switch off|disable|stop auto|remove auto|remove my always"),
    *_verbs("take", _TAKE),
    *terms("take", "gimme|ill have|dibs|dibs on|can i have|could i have"),
    *terms("take", "want a"),  # never a play: "I want a beer"
    *_verbs("keep", "keep|hold on to|hold onto|hang on to"),
    *terms("keep", "saving my"),
    *_verbs("discard", _DISCARD),
    *_verbs("discard", "drop|burn", LOOSE),
    *_verbs("with", "pay|cost|sacrifice|sac|trade|trade in", "pay"),
    *terms("with", "spending", "pay"),
    *terms("with", "with|using|via|by using|by playing"),
    *terms("from", "from|off|off of|out of"),
    *terms("no", "all out of|im out of|i am out of|im all out of|fresh out of"),
    *terms("as", "as"),
    *terms("draw", "draw|draws|drawing"),
    *terms("deck", _DECK),
    *terms("pile", _PILE),
    *terms("rest", _REST),
    *terms("end", _END),
    *terms("end", _LOOSE_END, LOOSE),
    *terms("to_discard", "can go|have to go|has to go|must go"),
    *terms("pass", "pass|passes|passing|decline|skip"),
    *terms("hit", _HIT),
    *terms("hit", "ouch|ow|oof|you got me|take it|ill take it|i take it|taking it", LOOSE),
    *terms("greeting", "ill take it from there|stop there|stop here|leave it there"),
    *terms("lose", "lose|loses|losing"),
    *terms("die", _DIE),
    *terms("dying", _DYING),
    *terms("ability", "ability|power|special|special ability|skill|character ability"),
    *_verbs("defend", "defend|block|evade|duck|deflect"),
    *_verbs("fight", "fight|fight back|shoot back|fire back|return fire|fight off|fend off"),
    *_verbs("fight", "fend them off|fight them off|hold them off"),
    *_verbs("answer", "answer|respond|reply|counter"),
    *terms("answer", "in response|back|cancel it|back at you|right back at you|back at ya"),
    *terms("shots", _TARGETED),
    *terms("prefer", "prefer|prefers|preference|preferences|priority|priorities|wishlist"),
    *terms("prefer", "in stores take|for stores take|in a store take"),
    *terms("any", "any|anything|whatever|anything else|whatever is left|whatevers left|whats left"),
    *terms("copy", "copy|copies|copying|mimic|mimics|imitate|imitates|borrow|borrows|borrowing"),
    *terms("hand", _HAND),
    *terms("gun", "gun|weapon|guns"),
    *terms("life", "life|lives|hp|health|bullet|bullets|damage|life left|lives left|lp|dmg"),
    *terms("less", "or less|or fewer|or below|or lower|or under|and below|at most"),
    *terms("below", "below|under|less than|fewer than"),
    *terms("have", "have|got|gets|hold|ive got"),
    *terms("oldest", "oldest|the rest|longest held"),
    *terms("times", "twice|x2|x 2|× 2|2x|two times|2 times|both|double", 2),
    *terms("times", "thrice|x3|x 3|× 3|3x|three times|3 times", 3),
    *terms("everyone", "everyone|everybody|all|everyone else|you all|yall|all of you"),
    *terms("always", "auto|automatically"),
    *terms("always", "every shot|all shots|any shot|every bang|at all times"),
    *terms("once", "for this store"),
    *terms("later", "for later|for next turn|for later use"),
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
    yield from terms("nth", "first|first one|1st|former|option 1|number 1", 0)
    yield from terms("nth", "second|second one|2nd|latter|option 2|number 2", 1)
    yield from terms("filler", "character|as|for me")
    yield from terms("over", "over|instead of|rather than")


@cache
def vocabulary(
    *, choosing: bool, more: tuple[Term, ...] = (), more_kinds: frozenset[str] = frozenset()
) -> Vocabulary:
    """Characters are words only while they are being chosen. After that they name players."""
    known = [*COMMON, *_OWN, *_corners(), *_cards(), *(_characters() if choosing else ()), *more]
    return BangVocabulary(known, GAME_KINDS | more_kinds)
