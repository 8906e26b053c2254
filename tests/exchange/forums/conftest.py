from support.forums.games import *  # noqa: F403
from support.quick_messages import *  # noqa: F403
