from support.mail_games import *  # noqa: F403
from support.mail_servers import *  # noqa: F403
from support.quick_messages import *  # noqa: F403
from support.watching import later  # noqa: F401
