from support.forums.games import *  # noqa: F403
from support.quick_messages import empty_html  # noqa: F401
