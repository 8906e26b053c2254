from support.heist_fixtures import *  # noqa: F403
