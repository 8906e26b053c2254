"""Joins the variant's rules, notation and views into the table that the engine drives."""

from modassist.engine import PUBLIC, Event, Flow, View, Viewer, Words
from modassist.rules.bang.moves import Move
from modassist.rules.bang.state import Cowboy
from modassist.rules.bang.table import BangTable
from modassist.rules.rival_gangs import conference, moves, views
from modassist.rules.rival_gangs.investigations.rules import InvestigatedTable
from modassist.rules.rival_gangs.setup import GangDealer


class RivalGangsTable(InvestigatedTable):
    verbs = (*BangTable.verbs, *moves.VERBS)
    order_labels = (*BangTable.order_labels, "gang")
    team_word = "gang"
    dealer_type = GangDealer
    first_is_known = False

    def is_asked_in_secret(self) -> bool:
        needs_own_cards = self.step_for(PUBLIC) in ("character", "forced", "give")
        return needs_own_cards or super().is_asked_in_secret()

    def is_news(self, event: Event, by_default: bool) -> bool:
        # Evidence is only a list of what the thread has seen.
        return event.kind != "evidence" and super().is_news(event, by_default)

    def opening(self) -> Flow[None]:
        yield from super().opening()
        if not self.first_is_known:
            yield from conference.confer(self)
            conference.check_for_first(self)
            self.first_is_known = True

    def read_move(self, words: Words[Cowboy]) -> Move:
        return moves.read_move(words) or super().read_move(words)

    def view(self, viewer: Viewer) -> View:
        view = views.table_view(self, viewer, super().view(viewer))
        return view if self.first_is_known else {**view, "turn": None}

    def player_view(self, player: Cowboy, viewer: Viewer) -> View:
        return views.player_view(self, player, viewer, super().player_view(player, viewer))

    def details(self, viewer: Viewer) -> View:
        return views.details(self, viewer, super().details(viewer))
