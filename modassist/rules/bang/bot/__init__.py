"""A bot for BANG!. It reads its own cards, the table and public events, and nothing else."""

from modassist.rules.bang.bot.cowboy import CowboyBot

__all__ = ["CowboyBot"]
