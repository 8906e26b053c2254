"""The words that players use for the moves and the loot."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from modassist.orders.english import COMMON
from modassist.orders.vocabulary import Term, Vocabulary, terms
from modassist.rules.cash_n_guns import loot
from modassist.rules.cash_n_guns.state import BANG, CLICK

BEST = "best"
LOOSE = "loose"
"""Marks a phrase that is a move only at its own step: "I'm in", "all good"."""
OTHERS = "others"
"""Marks a gun or an aim that is not the sender's."""


class Sort(NamedTuple):
    """Loot named by its sort, as in "a diamond": which card that is depends on the table."""

    cards: tuple[str, ...]
    """The most wanted first."""
    ranked: bool = False
    """The player said which end they want: "the big diamond"."""


_AIM = (
    "aim|aims|aiming|aimed|point|points|pointing|pointed|target|targets|targeting|targetting|"
    "take aim|taking aim|takes aim|victim|sights|set my sights|threaten|threatens|threatening|"
    "train|trains|level|levels|swing|swings|raise|raises|scare|scaring|menace|intimidate|"
    "draw on|draw a bead|line up|lining up|gunning|lock on|locked on|zero in|crosshairs"
)
# Every gun is aimed and fired, whatever is in it, so these do not name a card.
_SHOOT = "shoot|shoots|shooting|fire|fires|firing|a shot|take a shot|pull the trigger"
_BANG = (
    "bang|bangs|banging|bullet|real bullet|live bullet|live round|real round|live ammo|real ammo|"
    "live one|real thing|real one|real shot|for real"
)
_CLICK = (
    "click|clicks|clicking|clic|blank|blanks|blank round|empty|empty chamber|unloaded|dud|bluff|"
    "bluffing|bluffs|fake bullet"
)
_REDIRECT = (
    "redirect|redirects|redirecting|re direct|redirection|reaim|re aim|reaims|reaiming|re aiming|"
    "retarget|re target|switch|switches|switching|change|changes|changing|swap|turn|turning|shift|"
    "moving|move my"
)
_PASS = (
    "pass|passes|passing|godfather passes|leave the guns|leave the aims|leave all guns|"
    "let them stand|let the aims stand|aims stand"
)
_LOOSE_PASS = (
    "skip|skipping|decline|waive|no change|no changes|as is|as they are|as it is|where they are|"
    "leave it|leave them|leave things|leave everything|leave everyone|let it ride|let it stand|"
    "carry on|do nothing|all good|everyone can keep their targets|everyone keeps their target|"
    "let everyone keep their targets|keep your targets|no thanks|no thank you|guns as they are|"
    "aims as they are"
)
_HIDE = (
    "hide|hides|hiding|duck|ducks|ducking|duck out|duck down|ducking out|duck and cover|"
    "take cover|takes cover|taking cover|dive|dives|diving|dive for cover|dives for cover|"
    "diving for cover|run for cover|duck for cover|lie down|lay down|lying down|laying down|"
    "lie low|lay low|get down|hit the deck|hits the deck|hit the floor|hits the floor|"
    "hit the dirt|hitting the deck|back down|backing down|back out|back off|stand down|"
    "standing down|chicken out|chickening out|chickens out|fold|folding|cower|bail|bail out|"
    "bailing|retreat|stay down|stay hidden|go to ground|drop to the floor|sit this one out|"
    "sitting this one out|hide : yes|stand : no"
)
_STAND = (
    "stand|stands|standing|stay|stays|staying|stay put|staying put|stay standing|remain standing|"
    "keep standing|remain|stand firm|standing firm|stand tall|standing tall|stand fast|"
    "stand strong|stand my ground|standing my ground|hold my ground|holding my ground|"
    "stands her ground|stands his ground|hold firm|stay on my feet|stand and shoot|stand and fire|"
    "stay and fight|tough it out|toughing it out|take my chances|taking my chances|hide : no"
)
_TAKE = (
    "first choice|take|takes|taking|grab|grabs|grabbing|pick|picks|picking|claim|claiming|snag|nab|"
    "snagging|nabbing|snatching|swiping|pocketing|nick|nicking|steal|stealing|yoink|scoop|bag|"
    "snatch|swipe|pocket|get|give me|gimme|ill have|i will have|help myself to|"
    "dibs|mine|mines|loot|first pick|"
    "next pick|find|can i have|could i have|may i have"
)
_PREFER = (
    "prefer|prefers|id prefer|i would prefer|preference|preferences|pref|prefs|priority|priorities|"
    "wishlist|wish list|pick order|pick list|loot order|in order of preference"
)
_BEST = (
    "best|best available|best one|most valuable|highest value|whatever is best|whatevers best|"
    "whatever is worth most|whatever is worth the most|whatevers worth most|"
    "whatevers worth the most|whatever is most valuable"
)
_KIT = "first aid|firstaid|first aid kit|1st aid|aid kit|kit|medkit|med kit|medikit|medical kit"
_GODFATHER = "godfather|god father|gf|desk|godfathers desk|godfather token|godfather title"
_BILL_FORMS = "{} bill|{} note|{} cash|{} in cash|{} bills|bill {}|cash {}|{} ( bill|bill ( {}"
_DIAMOND_FORMS = (
    "{} diamond|{} gem|diamond {}|diamond ( {}|diamond worth {}|{} ( diamond|diamond - {}|"
    "diamond : {}"
)
_WHOSE = ("your", "his", "their")
_GAME_KINDS = (
    *("aim", "shoot", "card", "redirect", "redirected", "pass", "hide", "stand"),
    *("prefer", "loot", "heal"),
)


def _amounts(thousands: int, word: str) -> list[str]:
    units = ("k", "grand", "thousand", "g", "large")
    spelt = [f"{number} {unit}" for number in (thousands, word) for unit in units]
    return [f"{thousands}k", f"{thousands}g", f"{thousands}000", *spelt]


def _money() -> Iterator[Term]:
    for thousands, word in ((1, "one"), (5, "five"), (10, "ten"), (20, "twenty")):
        bill, diamond = f"{thousands}k", f"diamond-{thousands}k"
        amounts = _amounts(thousands, word)
        amounts += [f"{amount} {unit}" for amount in amounts for unit in ("dollar", "dollars")]
        yield from terms("loot", amounts, bill if bill in loot.BILLS else diamond)
        if bill in loot.BILLS:
            spelt = [*amounts, str(thousands), word]
            yield from terms(
                "loot",
                [form.format(each) for form in _BILL_FORMS.split("|") for each in spelt],
                bill,
            )
        if diamond in loot.DIAMONDS:
            spelt = [form.format(each) for form in _DIAMOND_FORMS.split("|") for each in amounts]
            yield from terms("loot", spelt, diamond)
    yield from terms("loot", "twenty", "20k")
    yield from terms("loot", "tenner", "10k")
    yield from terms("loot", "fiver", "5k")


def _sorts() -> Iterator[Term]:
    big = ("big", "bigger", "biggest", "large", "larger", "largest", "best", "highest", "top")
    small = ("small", "smaller", "smallest", "little", "lowest", "cheap", "cheaper", "cheapest")
    for cheapest_first, nouns in (
        (tuple(loot.BILLS), ("bill", "bills", "cash", "money", "note", "banknote")),
        (tuple(loot.DIAMONDS), ("diamond", "diamonds", "gem", "jewel", "💎")),
    ):
        dearest_first = cheapest_first[::-1]
        yield from terms("loot", nouns, Sort(dearest_first))
        for sizes, cards in (((*big, "most valuable"), dearest_first), (small, cheapest_first)):
            spelt = [f"{size} {noun}" for size in sizes for noun in nouns]
            yield from terms("loot", spelt, Sort(cards, ranked=True))


@cache
def vocabulary() -> Vocabulary:
    known = [
        *COMMON,
        *terms("filler", "play|plays|playing|choose|chooses|choosing|select|put|send|one of"),
        *terms("filler", "load|loads|loading|loaded|chamber|aiming phase|phase|step|way|face|head"),
        *terms(
            "filler",
            "godfather says|as godfather|as the godfather|thing|the remaining|bullet :|same card",
        ),
        *terms("filler", "holds|holding|contains|needed|necessary|required"),
        *terms("filler", "slip|slipping|slide|sliding|pop|popping|putting|sending|cock|cocked"),
        *terms("filler", "for me|hide / stand :|stand / hide :|hide or stand :|stand or hide :"),
        *terms("filler", "bang / click :|click / bang :|bang or click :|click or bang :"),
        *terms("break", "first , then|first then|first and then|first , and then", "then"),
        *terms("use", "use|uses|using|spend|spending|apply"),
        *terms("gun", "gun|guns|pistol|pistols|revolver|weapon|weapons|barrel|barrels|🔫"),
        *terms(
            "aim", [f"{whose} {what}" for whose in _WHOSE for what in ("target", "aim")], OTHERS
        ),
        *terms("gun", [f"{whose} gun" for whose in _WHOSE], OTHERS),
        *terms("number", "ten", 10),
        *terms("gun", "people|players|persons"),
        *terms("aim", _AIM),
        *terms("shoot", _SHOOT),
        *terms("card", _BANG, BANG),
        *terms("card", _CLICK, CLICK),
        *terms("gets", "gets|eats|receives|is getting|can have|is my target|is the target"),
        *terms("redirect", _REDIRECT),
        *terms("elsewhere", "another|different|new|elsewhere|someone else|somebody else|away"),
        *terms("elsewhere", "somewhere else"),
        *terms("make", "make|force|forcing|making|have|has|ask|ordering|tell|telling"),
        *terms("power", "power|ability|privilege|godfather power|godfather ability"),
        *terms("redirected", "redirected|re directed|turned away|forced to switch|made to switch"),
        *terms("redirected", "forced to change|made to change|redirects me|makes me switch"),
        *terms("redirected", "makes me change|i have to switch|i have to change|i must switch"),
        *terms("backup", "backup|back up target|fallback|second target|alternate|secondary"),
        *terms("pass", _PASS),
        *terms("pass", _LOOSE_PASS, LOOSE),
        *terms("filler", "happy with|fine with|good with|ok with"),
        *terms("hide", "im out|i am out", LOOSE),
        *terms("stand", "im in|i am in|banzai", LOOSE),
        *terms(
            "unknown",
            "need to lie down|hide my|hide it|hide that|hide the|hide and seek|stand it|stand to",
        ),
        *terms("hide", _HIDE),
        *terms("stand", _STAND),
        *terms("more", "or more|at least|+|≥|> ="),
        *terms("over", "more than|over"),
        *terms("anyone", "anyone|anybody|someone|somebody|any"),
        *terms("take", _TAKE),
        *terms("prefer", _PREFER),
        *terms("else", "second choice|2nd choice|third choice|3rd choice"),
        *terms("gone", "gone|taken|not available|unavailable|not there"),
        *terms("available", "available|possible|there|still there|left|on offer|on the table"),
        *terms("loot", _BEST, BEST),
        *terms("loot", "painting|paintings|picture|art|artwork|portrait|canvas", loot.PAINTING),
        *terms("loot", "clip|clips|ammo clip|magazine|mag|ammo|extra bullet", loot.CLIP),
        *terms("loot", f"{_KIT}|first aid kits|health kit|health pack|bandage", loot.FIRST_AID),
        *terms("loot", _GODFATHER, loot.GODFATHER),
        *_money(),
        *_sorts(),
        *terms("heal", "heal|heals|healing|patch myself up|patch me up|patch up|bandage myself"),
        *terms("wound", "wound|wounds"),
        *terms("past", "shot|hid|stood|took|ducked|fired|banged|clicked|picked|grabbed|stole"),
    ]
    return Vocabulary(known, _GAME_KINDS)
