"""The talk with the players, on every channel: the inbox, the outbox, and `watch`."""
