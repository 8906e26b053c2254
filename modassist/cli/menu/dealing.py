"""Dealing from the menu. Every answer can be changed on the last screen, so a slip loses none."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from modassist.channels.manual.clipboard import read_clipboard
from modassist.cli import keys
from modassist.cli.arguments import games_in
from modassist.cli.commands import forum, mail, new
from modassist.cli.handing_out import put_on_clipboard
from modassist.cli.menu.game import attempt
from modassist.engine import Section
from modassist.errors import ModassistError
from modassist.game.creation import options_from_words
from modassist.game.draft import (
    BY_FORUM,
    BY_HAND,
    BY_MAIL,
    SIGN_UP,
    Draft,
    nicknames_in,
    seats_in_list,
)
from modassist.render.dialects import dialect_names
from modassist.rules import find_ruleset, game_names
from modassist.store.deadline_settings import read_deadline_settings

_CHANNELS = {
    BY_HAND: "on a forum, by copy and paste",
    BY_MAIL: "by email",
    BY_FORUM: "on a forum or Discord that it signs in to",
}
_SET_UP: dict[str, Callable[[Path], None]] = {BY_MAIL: mail.setup, BY_FORUM: forum.setup}


def deal() -> None:
    if not (begun := _begin()):
        return
    draft, sign_up = begun
    if not sign_up:
        keys.tell("\nDo you have your players?", "bold yellow")
        if keys.press({keys.ENTER: "yes, list them", "s": "write a sign-up post first"}) == "s":
            _write_sign_up(draft)
            return
    attempt(lambda: _ask_players(draft))
    if not (path := _review(draft)):
        return
    if sign_up:
        sign_up.unlink(missing_ok=True)
    if draft.channel in _SET_UP and not (draft.channel == BY_MAIL and "mail" in draft.tables):
        _SET_UP[draft.channel](path)


def _begin() -> tuple[Draft, Path | None] | None:
    """A draft with all but its players, and the sign-up file that it comes from."""
    rulesets = [find_ruleset(name) for name in game_names()]
    latest = sorted(games_in(Path()), key=lambda path: path.stat().st_mtime)[-1:]
    earlier: list[tuple[Draft, Path]] = []
    for path in (*sorted(Path().glob(f"*{SIGN_UP}")), *latest):
        with suppress(ModassistError):  # the list of games shows its fault
            earlier.append((Draft.read(path), path))
    labels = [each.title for each in rulesets] + [
        f"deal {draft.title}, from its sign-up"
        if path.suffix == SIGN_UP
        else f"the same settings as {draft.title or path.name}"
        for draft, path in earlier
    ]
    if (chosen := keys.choose("\nWhich game?", labels)) is None:
        return None
    if chosen < len(rulesets):
        draft = Draft(rulesets[chosen])
        for ask in (_ask_title, _ask_house_rules, _ask_deadline, _ask_channel):
            ask(draft)
        return draft, None
    draft, path = earlier[chosen - len(rulesets)]
    if path.suffix == SIGN_UP:
        return draft, path
    _ask_title(draft)
    return draft, None


def _until_accepted(question: str, accept: Callable[[str], object]) -> None:
    while True:
        try:
            accept(keys.type_line(question))
        except ModassistError as error:
            keys.tell(str(error), "red")
        else:
            return


def _ask_title(draft: Draft) -> None:
    usual = draft.title or draft.ruleset.title
    draft.title = keys.type_line(f"Title (Enter for {usual})") or usual


def _ask_house_rules(draft: Draft) -> None:
    names = dict(zip(keys.CHOICE_KEYS, draft.house_rules, strict=False))
    while names:
        keys.tell("\nHouse rules. A key changes one.", "bold yellow")
        values = draft.house_rules
        for key, name in names.items():
            line = keys.labelled(key, f"{name.replace('_', ' ')}: {_in_words(values[name])}")
            keys.show_columns(
                [line.append(keys.styled(f"  {draft.ruleset.options[name].help}", "dim"))]
            )
        if (key := keys.press({keys.ENTER: "these will do"}, also=names)) == keys.ENTER:
            return
        _change_option(draft, names[key])


def _change_option(draft: Draft, name: str) -> None:
    option, value = draft.ruleset.options[name], draft.house_rules[name]

    def accept(typed: str) -> None:
        if typed or isinstance(value, list):
            draft.options |= options_from_words(draft.ruleset, [f"{name}={typed}"])

    if isinstance(value, bool):
        draft.options[name] = not value
    elif choices := list(option.choices):
        draft.options[name] = choices[(choices.index(value) + 1) % len(choices)]
    else:
        several = ' (with ";" between them)' if isinstance(value, list) else ""
        _until_accepted(f"New value for {name.replace('_', ' ')}{several}", accept)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "; ".join(value) or "none" if isinstance(value, list) else str(value)


def _ask_deadline(draft: Draft) -> None:
    def set_key(key: str, typed: str) -> None:
        table = {**draft.tables.get("deadlines", {}), key: typed}
        table = {name: value for name, value in table.items() if value != ""}
        read_deadline_settings(Section({"deadlines": table}, (), None))
        draft.tables["deadlines"] = table
        if not table:
            del draft.tables["deadlines"]

    question = 'Deadline for each step, like "2 days" (Enter for none)'
    _until_accepted(question, lambda typed: set_key("length", typed))
    if draft.deadline:
        zone = draft.tables["deadlines"].get("timezone", "UTC")
        question = f"Time zone, like Europe/London (Enter for {zone})"
        _until_accepted(question, lambda typed: set_key("timezone", typed or zone))


def _ask_channel(draft: Draft) -> None:
    if (chosen := keys.choose("Where is it played?", list(_CHANNELS.values()))) is not None:
        draft.channel = list(_CHANNELS)[chosen]
    dialects = dialect_names(None)
    if draft.channel == BY_MAIL:
        draft.dialect = "text"
    elif (chosen := keys.choose("Forum markup? If in doubt, bbcode.", dialects)) is not None:
        draft.dialect = dialects[chosen]


def _write_sign_up(draft: Draft) -> None:
    post, path = draft.sign_up_post(), draft.free_path(SIGN_UP)
    draft.save(path)
    keys.tell(f"\n{post}")
    keys.tell(f"Your answers are in {path}. Once you have players, press n again to deal.")
    put_on_clipboard(post, "the sign-up post")


def _ask_players(draft: Draft) -> None:
    keys.tell(
        "\nPlayers, clockwise. Type or paste them, on lines or between commas.", "bold yellow"
    )
    keys.tell("Nicknames and an address can follow a name: Ann (Annie) ann@example.org", "dim")
    keys.tell("An empty line ends the list. As the first line, it reads the clipboard.", "dim")
    before = len(draft.seats)
    while typed := keys.type_lines(f"Player {len(draft.seats) + 1}"):
        draft.seats += seats_in_list(typed)
    if len(draft.seats) == before:
        draft.seats += seats_in_list(read_clipboard())


def _choose_seat(draft: Draft, question: str) -> int | None:
    return keys.choose(question, [seat.name for seat in draft.seats])


def _ask_nicknames(draft: Draft) -> None:
    if (at := _choose_seat(draft, "Whose nicknames?")) is not None:
        typed = keys.type_line(f"Nicknames of {draft.seats[at].name}, between commas")
        draft.seats[at] = draft.seats[at]._replace(aliases=nicknames_in(typed))


def _remove_player(draft: Draft) -> None:
    if (at := _choose_seat(draft, "Who is not playing?")) is not None:
        del draft.seats[at]


_CHANGES: dict[str, tuple[str, Callable[[Draft], None]]] = {
    "s": ("shuffle the seats", lambda draft: SystemRandom().shuffle(draft.seats)),
    "a": ("add players", _ask_players),
    "r": ("remove one", _remove_player),
    "x": ("remove all", lambda draft: draft.seats.clear()),
    "n": ("nicknames", _ask_nicknames),
    "t": ("title", _ask_title),
    "h": ("house rules", _ask_house_rules),
    "d": ("deadline", _ask_deadline),
    "c": ("where it is played", _ask_channel),
}


def _review(draft: Draft) -> Path | None:
    offers = {keys.ENTER: "deal"} | {key: label for key, (label, _) in _CHANGES.items()}
    while True:
        _show(draft)
        if (key := keys.press(offers | {keys.ESCAPE: "give up"})) == keys.ESCAPE:
            return None
        try:
            if key in _CHANGES:
                _CHANGES[key][1](draft)
                continue
            game = draft.deal()
        except ModassistError as error:
            keys.tell(str(error), "red")
        else:
            new.save_and_publish(game)
            return game.path


def _show(draft: Draft) -> None:
    keys.heading(f"{draft.title}: {draft.ruleset.title}, to be saved as {draft.free_path()}")
    for number, seat in enumerate(draft.seats, 1):
        nicknames = f"({', '.join(seat.aliases)})" if seat.aliases else ""
        keys.tell(" ".join(filter(None, (f"{number}.", seat.name, nicknames, *seat.email))))
    rules = (f"{key.replace('_', ' ')}: {_in_words(it)}" for key, it in draft.house_rules.items())
    keys.tell(f"House rules: {', '.join(rules) or 'none'}")
    markup = "" if draft.channel == BY_MAIL else f", in {draft.dialect}"
    keys.tell(f"Deadline: {draft.deadline or 'none'}. Played {_CHANNELS[draft.channel]}{markup}.")
