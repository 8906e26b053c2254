"""Bots play whole games, to show the tool and to measure the rules."""
