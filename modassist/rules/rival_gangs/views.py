"""What the variant adds to a viewer's status and to the details for templates."""

from modassist.engine import Team, View, Viewer
from modassist.rules.bang.state import Cowboy
from modassist.rules.rival_gangs.investigations.rules import AUTOMATIC, InvestigatedTable
from modassist.rules.rival_gangs.secret_draw import BLANK


def _undrawn(table: InvestigatedTable, player: Cowboy, viewer: Viewer) -> int:
    """How many cards the viewer knows the player not to have drawn, despite the post."""
    draw = table.undecided_draw(player)
    return len(draw.face_down) if draw and viewer.knows(player.team) else 0


def table_view(table: InvestigatedTable, viewer: Viewer, view: View) -> View:
    case = table.investigation
    return {
        **view,
        "deck": view["deck"] + _undrawn(table, table.turn, viewer),
        "seats_in_order": [player.name for player in table.circle],
        "named": {gang.name: _named_by(table, gang) for gang in table.teams},
        "investigation": case
        and {
            "player": case.player.name,
            "card": case.card.id if viewer.knows(case.player.team) else None,
        },
        "investigations": [
            {"player": each.player.name, "card": each.card.id, "report": each.report}
            for each in table.findings
        ],
    }


def _named_by(table: InvestigatedTable, gang: Team) -> str | None:
    pending = table.namings[gang].pending
    return pending.name if pending else None


def player_view(table: InvestigatedTable, player: Cowboy, viewer: Viewer, view: View) -> View:
    assert player.team
    role, character = table.knows_role(viewer, player), table.knows_character(viewer, player)
    spent = player in table.used_reserve
    return {
        **view,
        "gang": player.team.name,
        "revealed": player in table.revealed,
        "shown_life": table.shown_life(player),
        "life": player.life if character or not player.alive else None,
        "max_life": table.heal_ceiling(player, None) if character and (role or not spent) else None,
        "reserve": player in table.reserves if role or spent else None,
        "hand": view["hand"] and [card for card in view["hand"] if card != BLANK.text],
        "hand_size": view["hand_size"] - _undrawn(table, player, viewer),
    }


def details(table: InvestigatedTable, viewer: Viewer, base: View) -> View:
    seats = [
        _seat(table, player, viewer, seat)
        for player, seat in zip(table.circle, base["seats"], strict=True)
    ]
    if you := base["you"]:
        you["hand"] = [card for card in you["hand"] if card["card"] != BLANK.text]
    return {
        **base,
        "seats": seats,
        "seats_by_turn": [player.name for player in table.order],
        "gangs": [_gang(table, gang) for gang in table.teams],
        "cards_need_both": table.deal.revision > 1,
        "your_gang": viewer.team.name if viewer.team else None,
        "your_investigation": _open_card(table, viewer),
        "draw_is_secret": bool(_undrawn(table, table.turn, viewer)),
    }


def _seat(table: InvestigatedTable, player: Cowboy, viewer: Viewer, seat: View) -> View:
    view = table.player_view(player, viewer)
    return {
        **seat,
        **{key: view[key] for key in ("gang", "revealed", "reserve", "hand_size")},
        "true_life": view["life"],
        "true_max_life": view["max_life"],
        "point_spent": player in table.used_reserve,
        "outgrew": player in table.seen_above_max_life,
        "findings": [
            {
                "round": each.round,
                "card": each.card.view(),
                "report": each.report,
                "cut_short": each.cut_short,
            }
            for each in table.findings
            if each.player is player
        ],
    }


def _gang(table: InvestigatedTable, gang: Team) -> View:
    naming = table.namings[gang]
    return {
        "name": gang.name,
        "members": [member.name for member in gang.members],
        "named": _named_by(table, gang),
        "has_named": naming.round == table.round and not naming.refunds,
        "may_name": [] if table.over else [rival.name for rival in table.suspects(gang)],
    }


def _open_card(table: InvestigatedTable, viewer: Viewer) -> View | None:
    """Whether the condition holds can depend on the hand, so only the player is told."""
    case = table.investigation
    if not case or not viewer.knows(case.player.team):
        return None
    return {
        "player": case.player.name,
        "card": case.card.view(),
        "names_role": case.player.role in case.card.roles,
        "bound": case.bound if viewer.knows(case.player) else None,
        "done": case.card.deed.is_done(table.conduct_so_far(case)),
        "compelled": case.report == AUTOMATIC,
    }
