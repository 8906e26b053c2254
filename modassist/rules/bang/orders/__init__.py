"""What the orders of BANG! mean. `../orders.toml` has how they are said.

`meanings.py` gives each move to `Clerk.order_for`, which decides what it is meant for: the turn
(`turn.py`), a fight (`fight.py`) or a choice (`choices.py`). `standing.py` has lasting orders.
`events.py` has the answers to the event cards, and `event_meanings.py` reads them.
"""
