"""How much input is accepted. Each limit is far above what a real game needs."""

FILE_BYTES = 20_000_000
FILE_LINES = 1_000_000
HISTORY_ENTRIES = 20_000
HISTORY_MOVES = 100_000
LOG_ENTRIES = 100_000
TITLE_LENGTH = 500
NESTING = 20
PLAYERS = 20
ALIASES = 20
ADDRESSES = 20
NAME_LENGTH = 60
MOVE_LENGTH = 4_000
MESSAGE_LENGTH = 20_000
PASTE_LENGTH = 200_000
ORDERS_PER_PLAYER = 100
FORM_TEXTS = 1_000
FORM_LENGTH = 100_000
"""These two are for one player's line of `[orders]`, which also keeps what could not be read."""
HOUSE_ORDERS_LENGTH = 2_000
STORY_LENGTH = 20_000
NOTES_LENGTH = 20_000
NOTES_LINES = 200
"""These two are for all that one player writes to their team between two posts."""
TALK_LENGTH = 500
TALK_PER_DAY = 10
"""These two are for one player's `say:` lines."""
MESSAGES_PER_POST = 500
LONG_MESSAGES_LENGTH = 60_000
SHORT_MESSAGE_LENGTH = 200
"""Of one player's messages between two posts. A short one gets through after too many long ones."""
TEMPLATE_OUTPUT = 1_000_000
