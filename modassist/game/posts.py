"""A game's posts and private messages, as texts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modassist.engine import PUBLIC, Player, Team, View, Viewer
from modassist.errors import ModassistError
from modassist.game import order_form
from modassist.game.base import BaseGame
from modassist.game.narration import heard
from modassist.rules import Ruleset
from modassist.store.game_file import GameFile
from modassist.store.message_settings import NEWS
from modassist.text import joined

if TYPE_CHECKING:
    from modassist.render.renderer import Renderer

_POSTS_IN_A_CHAPTER = 25
"""More than this could take a template past its limits."""


class Posts(BaseGame):
    def __init__(self, file: GameFile, ruleset: Ruleset[Any], own_templates: Path | None) -> None:
        self.own_templates = own_templates
        super().__init__(file, ruleset)

    @cached_property
    def renderer(self) -> "Renderer":
        from modassist.render.renderer import Renderer

        return Renderer(self.ruleset.templates_for(self.table), self.own_templates)

    def render(self, template: str, context: Mapping[str, Any], dialect: str | None = None) -> str:
        handles = {seat.name: seat.handle.removeprefix("@") for seat in self.seats if seat.handle}
        if self.forum:  # somebody else there may have the name of a player who uses mail
            handles |= {
                p.name: "" for p in self.players if p not in self.thread_readers()
            } | handles
        return self.renderer.render(template, context, (dialect or self.dialect).lower(), handles)

    def existing(self, number: int | None) -> int:
        """That post's number, or the latest."""
        if number is not None and not 0 <= number <= self.number:
            raise ModassistError(f"There is no post {number}. They go from 0 to {self.number}.")
        return self.number if number is None else number

    def labelled(self, label: str) -> int:
        """The number of the history entry with that label."""
        wanted = [part.lstrip("0") or "0" for part in label.strip().split(".")]  # as in a file name
        for number in range(self.number + 1):
            if label.strip() and self.narrator.label(number).split(".") == wanted:
                return number
        last = self.narrator.label(self.number)
        raise ModassistError(f'There is no post "{label}". They go from 0 to {last}.')

    def public_context(
        self, number: int | None = None, posting_at: datetime | None = None
    ) -> dict[str, Any]:
        """A silent step has no post, and gives the one before it."""
        then = self.narrator.as_it_stood(self.narrator.last_public(self.existing(number)))
        return self.narrator.context(then, PUBLIC, posting_at)

    def post(
        self,
        number: int | None = None,
        dialect: str | None = None,
        *,
        posting_at: datetime | None = None,
    ) -> str:
        """The latest public post, or an earlier one. Post 0 opens the game."""
        context = self.public_context(number, posting_at)
        return self.render("post.j2" if context["number"] else "opening.j2", context, dialect)

    def sheet(self, number: int | None = None, dialect: str | None = None) -> str:
        """The public state of the game, to keep in the thread's first post."""
        return self.render("state.j2", self.public_context(number), dialect)

    def pm(self, player: str, number: int | None = None, dialect: str | None = None) -> str:
        """A player's or a team's latest private message, or the one for post `number`."""
        who = self.audience(player)
        template = "team.j2" if isinstance(who, Team) else "pm.j2"
        return self.render(template, self.private_context(who, number), dialect)

    def view_since(self, who: Player | Team, first: int, dialect: str | None = None) -> str:
        """One private message for all that has happened from that post on. It has no notes."""
        last = self.narrator.last_known_to(who, self.number)
        *earlier, latest = self._chapters(range(first, last + 1))
        context = self.private_context(who, last, latest)
        context["notes"] = []
        if isinstance(who, Player):  # the story of the earlier chapters leaves these out
            context["notices"] = self.narrator.notices(who, range(first, last + 1))
        view = self.render("team.j2" if isinstance(who, Team) else "pm.j2", context, dialect)
        return joined([self.story([n for each in earlier for n in each], dialect, who), view])

    def digest(
        self,
        player: Player,
        posts: Sequence[int],
        notes: Sequence[View],
        dialect: str,
        *,
        is_first: bool,
    ) -> str:
        """What the player must do, their secrets, what happened in these posts, and the table."""
        context = self._secrets_context(player, posts)
        context |= {"notes": notes, "is_digest": True, "is_first": is_first}
        top = self.render("digest.j2", context, dialect)
        if self._is_plain_pm(top, context, dialect):
            latest = self._chapters(posts)[-1]
            events = self.private_context(player, posts[-1], latest)["events"]
            view = self.render("pm.j2", context | {"events": events}, dialect)
            untold = posts if view == top else posts[: -len(latest)]
            return joined([self.story(untold, dialect, player), view])
        story = self.story(posts, dialect, player)
        return joined(
            [
                top,
                self.render("mail/since.j2", context, dialect) if story else "",
                story,
                self.render("digest-table.j2", context, dialect) if posts[-1] else "",
            ]
        )

    def own_view(self, player: Player, number: int, dialect: str | None, **changes: Any) -> str:
        """A digest without its story. `changes` replace variables of the templates."""
        if self.renderer.has("digest.j2"):
            known = self.narrator.last_known_to(player, number)
            context = self._secrets_context(player, [known]) | changes
            context |= {"notes": [], "is_digest": True, "is_first": False}
            top = self.render("digest.j2", context, dialect)
            if not self._is_plain_pm(top, context, dialect):
                return joined([top, self.render("digest-table.j2", context, dialect)])
        return self.render("pm.j2", self.private_context(player, number) | changes, dialect)

    def secrets(self, who: Player | Team, posts: Sequence[int], dialect: str) -> str:
        """One private message to go with these posts, without their public events or any notes."""
        context = self._secrets_context(who, posts)
        context["notes"] = []
        return self.render("team.j2" if isinstance(who, Team) else "pm.j2", context, dialect)

    def _secrets_context(self, who: Player | Team, posts: Sequence[int]) -> dict[str, Any]:
        context = self.private_context(who, posts[-1], posts)
        return context | {"events": [event for event in context["events"] if event["private"]]}

    def _is_plain_pm(self, digest: str, context: View, dialect: str | None) -> bool:
        """A moderator's pm.j2 may have no layout for a digest to rearrange. It shows the table."""
        has_own = self.own_templates is not None and self.own_templates.is_dir()
        return has_own and digest == self.render("pm.j2", context, dialect)

    def heading_context(self) -> dict[str, Any]:
        return {"game": self.ruleset.name, "game_title": self.ruleset.title, "title": self.title}

    def private_context(
        self, who: Player | Team, number: int | None = None, posts: Sequence[int] = ()
    ) -> dict[str, Any]:
        """As things stood after post `number`. It tells of that post, or of all these `posts`."""
        narrator, latest = self.narrator, self.number
        # With `private = "always"`, a player's latest message is that of the last post to involve
        # them. In all other cases it shows the game as it stands.
        if isinstance(who, Player) and self.messages.private != NEWS:
            latest = next(n for n in range(latest, -1, -1) if who in narrator.involved(n))
        number = narrator.last_known_to(who, self.existing(latest if number is None else number))
        then = narrator.as_it_stood(number)
        if isinstance(who, Team):
            return narrator.for_team(then, then.table.teams[self.teams.index(who)], posts)
        me = then.table.players[who.seat]
        if number >= narrator.last_known_to(who, latest):
            orders = self.book.orders[who]
        else:
            aliases = order_form.aliases_of(then.table, self.seats)
            lines = self.history[number].orders.items()
            form = {
                key: line for key, line in lines if order_form.player_called(key, aliases) is me
            }
            orders = order_form.open_book(self.ruleset, then.table, aliases, form).orders[me]
        is_now = number == narrator.last_known_to(who, self.number)
        needed = who.name in self.needed() if is_now else narrator.had_to_answer(who, number)
        return narrator.for_player(then, me, orders, needed, posts)

    def recipients(self, number: int | None = None) -> list[str]:
        """The players and teams who have a private message with this post."""
        return [who.name for who in self.narrator.recipients(self.existing(number))]

    def story(
        self,
        numbers: Sequence[int],
        dialect: str | None = None,
        reader: Player | Team | None = None,
    ) -> str:
        """What happened in these posts, with no table, as the public or this reader knows it."""
        chapters = {each[-1]: each for each in self._chapters(filter(None, numbers))}
        texts: list[str] = []
        public, last_told = self.narrator.public_number, 0
        for number, then in self.narrator.through(list(chapters)):
            viewer = PUBLIC
            if isinstance(reader, Team):
                viewer = Viewer.of(then.table.teams[self.teams.index(reader)])
            elif reader:
                viewer = Viewer.of(then.table.players[reader.seat])
            context = self.narrator.context(then, viewer, posts=chapters[number])
            context["has_story"] = self.renderer.has("story.j2")
            context["is_later"] = bool(texts) and public(chapters[number][0]) > last_told + 1
            context |= {"me": viewer.player.name} if viewer.player else {}
            texts.append(self.render("chapter.j2", context, dialect))
            last_told = public(number)
        return joined(texts).strip("\n")

    def _chapters(self, numbers: Iterable[int]) -> list[list[int]]:
        """Split the posts into runs that one render can tell. A change of name begins a new run.

        Silent steps are not counted, since a break at one would give it away.
        """
        chapters: list[list[int]] = []
        names, public = self.narrator.names_at, self.narrator.public_number
        for number in numbers:
            run = chapters[-1] if chapters else []
            follows = run and public(number) <= public(run[-1]) + 1
            fits = run and public(number) < public(run[0]) + _POSTS_IN_A_CHAPTER
            if follows and fits and names(run[-1]) == names(number):
                run.append(number)
            else:
                chapters.append([number])
        return chapters

    def public_scenes(self, numbers: Sequence[int]) -> Iterator[object]:
        """For each post, the facts that its text is made from."""
        for number, then in self.narrator.through(numbers):
            events = heard(then.events_of(number), PUBLIC)
            yield then.match.scene(PUBLIC), events, self.history[number - 1].defaulted
