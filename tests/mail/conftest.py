from support.mail_servers import *  # noqa: F403
