from support.forums.games import *  # noqa: F403
