"""The words that mean the same in every game. A game's vocabulary is `[*COMMON, its own]`."""

from modassist.orders.vocabulary import terms

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# An order may hold nothing but its game's words and these. An unknown word might change its
# meaning ("pretend to hide"), so it is never skipped.
_FILLER = (
    "a|an|the|my|our|this|that|it|its|at|on|onto|upon|to|toward|towards|for|of|with|in|into|up|is|"
    "are|be|will|shall|do|go|goes|going|gonna|gunna|wanna|want|wants|wish to|like to|have to|"
    "needs to|need to|got to|gotta|must|plan to|intend to|decide to|decided to|have decided to|"
    "elect to|opt to|opt for|ahead and|am|please|pls|plz|kindly|just|simply|now|right now|for now|"
    "here|heres|thats|against|vs|versus|again|once more|also|too|as well|still|only|definitely|"
    "certainly|surely|obviously|absolutely|totally|clearly|naturally|of course|for sure|"
    "officially|gladly|happily|ok|okay|k|alright|all right|yes|yeah|yep|yup|sure|fine|well|oh|ah|"
    "aw|ugh|sigh|welp|lol|lmao|haha|hahaha|hehe|heh|ha|mwahaha|muahaha|xd|gg|glhf|fyi|btw|ps|"
    "anyway|anyways|order|orders|move|action|choice|decision|answer|response|submission|final|"
    "card|cards|this round|this turn|this time|this one|time to|time for|today|tonight|as usual|"
    "as always|her|him|them|mod|moderator|gm|host|boss|sir|mate|buddy|pal|folks|guys|straight|"
    "right at|directly|squarely|firmly|bravely|boldly|proudly|quickly|calmly|slowly|my turn|"
    "with pleasure|with love|with a smile|with a grin|it is then|for the win|ftw|no question|"
    "no doubt|no regrets|start by|begin by|finish by|start with|begin with|starting with|"
    "start off with|open with|follow up with|agreed to|off your hands|on my end|on our end|us|"
    "a while|this rounds|this turns|voted to|has voted to|has decided to|choose to|here comes|"
    "over here|right then|barkeep|bartender|no contest|no brainer|no choice|no other choice|"
    "no sweat|no mercy|no fear|no worries|no problem|no matter what|whatever happens|regardless|"
    "why not|not sorry|if you please|if you dont mind|lock in|locking in|locked in|"
    "put me down for|could you put me down for|can you put me down for|try|trying|from me|kthx|"
    "kthxbye|in the game|this go|for a change|this week|i say|who :|what :|really|sadly|"
    "reluctantly|unfortunately|im afraid|as promised|as planned|dude|bro|friend|w|as my|go after|"
    "goes after|going after|over to|over at|right between the eyes|between the eyes|point blank|"
    "tho|ya|yea|same as last time|same as last round|same as before|same again|as before|"
    "like last time|auto|automatically|nicely|gently|casually|quietly|coolly|menacingly|carefully|"
    "promptly|immediately|swiftly|defiantly|gleefully|cheerfully|grudgingly|regretfully|politely|"
    "humbly|hereby|wisely|shamelessly|honestly|seriously|frankly|indeed|ta|^ ^|grr|argh|gah|bah|"
    "ooh|oo|yay|wow|eek|yikes|phew|oof|darn|dang|damn|dammit|whee|woohoo|right :"
)
_ADJECTIVES = "trusty|nice|lovely|beautiful|pretty|shiny|sweet|juicy|fat|damn|bloody|old"
_MUST = ("need to", "have to", "got to", "gotta", "must")
_SPEAKER = (
    "i|im|ill|ive|weve|imma|ima|we|lets|let me|lemme|id like|i would like|would like|id love|"
    "i would love|id rather|i would rather|id better|i had better|i think ill|i guess ill|"
    "guess ill|i reckon ill|reckon ill|i suppose ill|i think i will|i guess i will"
)
_GREETING = (
    "hi|hello|hey|heya|hiya|howdy|yo|dear|greetings|morning|good morning|evening|good evening|"
    "good afternoon|hi all|hello all|hey all|hi everyone|hello everyone|hey everyone|thanks|"
    "thank you|thanx|thx|ty|tia|many thanks|thanks a lot|thanks in advance|cheers|regards|"
    "best regards|kind regards|best wishes|all the best|sincerely|yours|bye|goodbye|see you|"
    "take care|good luck|best of luck|sorry|apologies|congrats|well played|hi there|hey there|"
    "eat lead|sorry about that|sorry about this|sorry for that|thanks for that|thanks for this|"
    "love it|loving it|love this|loving this|enjoying this|enjoying it|bring it|deal with it|"
    "need it|need that|want it|got it|worth it|hope that|hope this|thats all|that is all|"
    "no hard feelings|nothing personal|no offence|no offense|may the|not scared of you|"
    "not afraid of you|youll regret that|youll regret this|youll regret it|dont mind if i do|"
    "make it count|take it from there|go from there|may be slow|might be slow"
)
_NEGATION = (
    "not|dont|doesnt|didnt|wont|cant|cannot|isnt|arent|aint|wasnt|shouldnt|wouldnt|couldnt|"
    "mustnt|shant|havent|neither|nor|without|except|anyone but|anybody but|anything but|"
    "everyone but|all but|other than|instead of|rather than|refuse|avoid|no way|❌|🚫|≠"
)
_DOUBT = (
    "maybe|perhaps|probably|possibly|prob|probs|might|may|could|should|would|id|can|either|dunno|"
    "idk|unsure|undecided|not sure|i think|i guess|i suppose|i reckon|thinking|considering|"
    "leaning|tempted|wondering|wonder|torn|likely|tentative|tentatively|provisional|provisionally|"
    "hypothetically|depending|depends|whether|assuming|suppose|supposing|imagine|provided|"
    "providing|as long as|in case|until|do i|am i|will i|shall i|is it|what about|how about|"
    "what if|🤔|later|tomorrow|eventually|next round|next turn|next time|usually|normally|"
    "sometimes|said|says|say|told|tell|tells|telling|wrote|writes|suggests|suggested|asked|"
    "example|eg|pretend|pretending|publicly|in public|option|options|alternative|well see|"
    "we shall see|alternatively|plan b|next|future|last resort|worst case|ideally|hopefully|"
    "sample|line to copy|copy and change"
)
_RETRACTION = (
    "wait|hold on|hang on|hold that|hold off|scratch|scrap|strike that|forget|ignore|disregard|"
    "belay|never mind|nevermind|nvm|oops|whoops|typo|mistake|my bad|wrong|undo|retract|"
    "take that back|take it back|withdraw|rescind|revoke|void|reconsider|reconsidered|"
    "reconsidering|rethink|delete|remove|erase|discount|abort|nix|rescinded|cancelled|canceled|"
    "scrub|revert|backtrack|recall|retracted|withdrawn|scrapped|takeback|backsies|misclick|"
    "misread|misspoke|mistyped|autocorrect|accident|accidentally|stop|halt|one sec|one moment|"
    "hold up|hold fire|hold everything|on hold|too soon|too hasty|cold feet|sleep on it|resend|"
    "re send|resending|resubmit|redo|do over|start over|start again|try again|too early|too fast|"
    "too quick|too quickly|premature|prematurely|jumped the gun|hit send|pressed send|fat finger|"
    "fat fingers|fat fingered|butterfingers|brain fart|slip of|error|incorrect|illegal|invalid|"
    "outdated|out of date|obsolete|superseded|no longer|thought better|think again|mixed up|"
    "mix up|muddled|confused|misunderstood|miscounted|recount|messed up|screwed up|goofed|"
    "bad idea|need to think|need more time|give me a minute|gimme a sec|stand by|doubts|regret|"
    "regretting|unsend|unsay|unsubmit|ditch|dump|trash|nullify|annul|null|^|↑|☝|👆"
)
_CORRECTION = (
    "instead|actually|rather|correction|edit|update|updated|revised|i mean|i meant|make that|"
    "make it|changed my mind|ive changed my mind|change my mind|changing my mind|change of plan|"
    "change of plans|change of heart|on second thought|on second thoughts|second thoughts|"
    "on the other hand|then again|on reflection|change that|change it|change my order|"
    "changing my order|new order|new orders"
)
# What follows is a hope or a motive, and like a reason it is never an order.
_COMMENT = (
    "hope|i hope|hoping|im hoping|lets hope|heres hoping|i bet|not afraid|not scared|cant wait|"
    "hopefully that|hopefully this|hopefully it|hopefully he|hopefully she|hopefully they|"
    "lets see if|to see if|well see if|lets find out if|before anyone|before someone|before he|"
    "before she|before they|no point|no sense|no use"
)
_UNMEANT = (
    "kidding|just kidding|jk|j / k|joke|joking|/ s|psych|sike|not really|as if|yeah right|draft|"
    "not yet|not final|not my final|not an order|not my order|not my real|not a real order|"
    "dont count|doesnt count|do not count|does not count|dont send|do not send|dont record|"
    "do not record|dont submit|do not submit|not serious|let me think|still thinking|"
    "still deciding|havent decided|not decided|will confirm|ill confirm|get back to you|tbc|tbd|"
    "the opposite|the other way|the reverse|placeholder|pencil|pencilled|penciled|to follow|"
    "subject to change|just testing|only testing|just a test|only a test|just an example|"
    "for the thread|for show|another game|other game|different game"
)

COMMON = [
    *terms("filler", _FILLER),
    # Only in "the nice painting": by itself, "nice painting" is a remark.
    *terms("filler", [f"{a} {b}" for a in ("the", "that", "my") for b in _ADJECTIVES.split("|")]),
    *terms("pause", "hmm|hmmm|hm|hmmmm|um|umm|uh|erm|er"),
    *terms("speaker", _SPEAKER),
    *terms("greeting", _GREETING),
    *terms("me", "me|myself"),
    *terms("other", "he|she|they|hes|shes|theyre|theyll|you|youre|youll|u|everyone|everybody"),
    *terms("other", "someone|somebody|anyone|anybody|whoever|who|people|his|their|your"),
    *terms("nobody", "nobody|no one|noone|none|nothing|n / a"),
    *terms("past", "was|were|did|had|been|last round|last turn|last time|last game|earlier"),
    *terms("past", "previously|yesterday|already|almost|nearly|originally"),
    *terms("no", "no|nope|nah|naw"),
    *terms("not", _NEGATION),
    *terms("never", "never|dont ever|do not ever"),
    *terms("doubt", _DOUBT),
    *terms("question", "?|¿|❓"),
    *terms("or", "or"),
    *terms("if", "if|when|whenever|only if|if ever|if i ever|if im ever"),
    *terms("if", "if there are|if there is|if theres|when there are|only if there are"),
    *terms("unless", "unless|except if|except when|unless there are|unless there is|unless theres"),
    *terms("always", "for the rest of the game|all game|for the whole game|by default|forever"),
    *terms("else", "else|otherwise|or else|failing that|if not"),
    *terms(
        "always", "always|you can always|every round|each round|every turn|every time|from now on"
    ),
    *terms("always", "standing order|standing orders|until further notice|until i cancel"),
    *terms("retraction", _RETRACTION),
    *terms("instead", _CORRECTION),
    *terms("unmeant", _UNMEANT),
    *terms("cancel", "cancel|cancel all|cancel everything|clear my orders|clear all|clear orders"),
    *terms("cancel", "cancel my previous|cancel previous|cancel my last|cancel that last"),
    *terms("cancel", "cancel all of|withdraw my order|withdraw my orders|clear all my orders"),
    *terms("because", "because|cause|cos|coz|cuz|bc|since|seeing as"),
    *terms("because", _COMMENT),
    *terms("unknown", "<|≤|not worth it|you know who|you know what|so much|so many"),
    # Taking one's leave: "I need to go to the store".
    *terms("unknown", [f"{must} go" for must in _MUST]),
    *terms("filler", [f"{must} go {way}" for must in _MUST for way in ("with", "for")]),
    *terms("round", "round|rd"),
    *terms("break", ",|/|—|–|-|)|>|→|=|while|plus", ","),
    *terms("break", "but|though|although|however", "but"),
    *terms("break", ":", ":"),
    *terms("break", "(", "("),
    *terms("break", "and|&", "and"),
    *terms("break", "then|and then|after that|followed by|afterwards|finally", "then"),
    *terms("break", "so|therefore", "so"),
    *terms("break", ".|!|。", "."),
    *terms("break", ";", ";"),
    *(term for value, word in enumerate(NUMBER_WORDS) for term in terms("number", word, value)),
]

AUXILIARIES = frozenset(
    {"is", "are", "has", "will", "ll", "shall", "must", "does", "needs", "wants", "goes", "have"}
    | {"should", "can", "may", "might", "would", "could", "was", "had", "did", "gonna", "always"}
)
"""After a name, these make that player the one who acts."""

NOT_VERBS = frozenset(
    {"its", "this", "thats", "yes", "towards", "pls", "vs", "versus", "as", "cards"}
)
"""Filler that only looks like "plays" or "playing"."""

FLOURISHES = ("for", "like", "behind", "under", "beneath")
"""These may begin an ending with no game words in it: "hide behind the sofa"."""

LATE_FLOURISHES = ("to", "in the", "with a", "with great", "into the", "across the", "through the")
"""So may these, once the order has two parts: "drink a Beer to calm my nerves"."""

REFERENCES = frozenset({"that", "thats", "this", "it", "order", "orders", "above", "sure"})
"""Beside a negation or a doubt, these point back at the order: "I don't mean it"."""

TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "st", "prof", "capt", "sgt"})
"""Too little of a name to stand for it: Mr. Y is not Mr. X."""

POINTERS = frozenset({"that", "this", "it", "those"})
"""At the end of a remark, these make the order its object: "my cat typed that"."""

MESSAGE_WORDS = frozenset({"order", "orders", "above", "message", "msg", "pm", "dm"})
"""A remark with one of these is about the order itself: "real order tonight"."""

_UNSETTLED = (
    # Making up one's mind, what is still to come, and the handling of the message.
    "decid|decision|think|thought|mull|ponder|consider|mind|choice|check|recheck|verif|confirm|"
    "certain|plan|idea|fence|toss|flip|debat|waver|tell|ask|claim|guess|hesita|dither|tempt|weigh|chang|revis|review|"
    "amend|approv|unofficial|differ|better|wiser|smarter|alternat|opposite|final|true|lie|lying|mean|yet|"
    "still|pending|before|soon|shortly|tonight|morning|moment|minute|hour|coming|send|sent|email|"
    "mail|post|reply|follow|process|record|enter|submit|apply|count|leave|hold|suggest|persua|advice|opinion|skip|wait"
)
UNSETTLED = tuple(_UNSETTLED.split("|"))
"""Stems. After an order, a remark with one may be a second thought: "still on the fence"."""

INTENTIONS = frozenset({"let me", "lemme", "for now"})
"""So may one that says what comes first: "let me sleep"."""

PREDICTIONS = frozenset({"should", "would", "could", "can"})
"""These cast no doubt from a remark of their own: "this should be fun"."""

QUESTION_WORDS = frozenset({"which", "whats", "whos", "is", "are", "does"})
"""A sentence that begins with one asks something, with or without its mark."""

REQUESTS = frozenset({"can i", "could i", "may i", "can you", "could you", "can we", "could we"})
"""With "please", these ask for nothing but the order."""

ELSEWHERE = frozenset(
    {"he", "hes", "him", "his", "she", "shes", "her", "they", "theyre", "theyll", "them", "their"}
    | {"you", "youre", "youll", "u", "everyone", "everybody", "people", "rest"}
)
"""With one of these it is about something else: "I'll decide the rest later"."""

DANGLING = frozenset({"to", "not", "dont", "wont", "never", "will", "would", "should", "if", "at"})
"""A line that ends in one of these was wrapped, and goes on in the next."""
