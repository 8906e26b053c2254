"""What the orders of BANG! mean. `../orders.toml` has how they are said.

`meanings.py` reads the notation, and `purpose.py` decides what a move is meant for: the turn
(`turn.py`), a fight (`fight.py`) or a choice (`choices.py`). `standing.py` has lasting orders, and
`plans.py` and `branches.py` those that wait for the next turn or for an attack's outcome. All are
checked against a `forecast.py`. `events.py` has the answers to the event cards, and
`event_meanings.py` reads them.
"""
