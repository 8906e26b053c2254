"""What any game needs: players, questions, events, seeded chance and replay. Knows no game."""

from modassist.engine.chance import Chance, Stream
from modassist.engine.events import MODERATOR, PUBLIC, Audience, Event, Viewer
from modassist.engine.match import Match
from modassist.engine.notation import Words
from modassist.engine.players import Player, Team, fold
from modassist.engine.questions import Ask, Flow, Interruption, Move, Question, ask
from modassist.engine.settings import Option, Section
from modassist.engine.table import Deal, Table, View

__all__ = [
    "MODERATOR",
    "PUBLIC",
    "Ask",
    "Audience",
    "Chance",
    "Deal",
    "Event",
    "Flow",
    "Interruption",
    "Match",
    "Move",
    "Option",
    "Player",
    "Question",
    "Section",
    "Stream",
    "Table",
    "Team",
    "View",
    "Viewer",
    "Words",
    "ask",
    "fold",
]
