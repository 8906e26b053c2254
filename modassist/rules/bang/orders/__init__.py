"""From a player's words to the moves of BANG!.

`reader.py` takes the notation as it is, and gives other words to `phrases.py`. Either way a move
goes to `Clerk.order_for`, which decides what it is meant for: the turn (`turn.py`), a fight
(`fight.py`) or a choice (`choices.py`). `standing.py` has the orders that last.
"""
