from support.mail_games import *  # noqa: F403
from support.mail_servers import *  # noqa: F403
from support.quick_messages import empty_html  # noqa: F401
