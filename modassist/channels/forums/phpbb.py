"""phpBB 3.2 and 3.3."""

from collections.abc import Iterator
from datetime import datetime
from urllib.parse import quote

from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.board import Board, Fields
from modassist.channels.forums.pages import Page, number_in, own_words
from modassist.channels.forums.site import Item, ItemPages, Member

_FLOOD_WAITS = (4, 12, 45, 60)  # it does not say how long; 15 seconds unless the staff change it
_AUTHOR = "a.username, a.username-coloured"
_FOLDER = "ucp.php?i=pm&folder={}&sk=t&sd=d&st=0"


class PhpBB(Board):
    sign_in_page = "ucp.php?mode=login"
    sign_in_fields = "username", "password", {"login": "1"}
    signed_in = 'a[href*="mode=logout"]'
    user_cookie = r"(?m)_u=(?!1$)(\d+)$"  # 1 is the guest
    errors, notice = "form .error", "#message p, .panel p strong"
    reply_page = "posting.php?mode=reply&t={thread}"
    edit_page = "posting.php?mode=edit&p={post}"
    message_page = "ucp.php?i=pm&mode=compose"
    # With the last field, a post is held back whenever somebody else has posted meanwhile.
    submit_fields = {"post": "1", "topic_cur_post_id": None}  # noqa: RUF012
    small = "[size=70]{}[/size]"
    file_field, upload_button = "fileupload", "add_file"
    has_one_flood_limit, form_seconds = True, 1.1

    def _flood_wait(self, refusal: Page, tries: int) -> float | None:
        may_be_flood = refusal.has(self.errors) and tries < len(_FLOOD_WAITS)
        return _FLOOD_WAITS[tries] if may_be_flood else None

    def search(self, thread: Thread, name: str) -> list[Member]:
        address = f"{self.message_page}&add_to=1&username_list={quote(name, safe='')}"
        fields = self._form(address, "a private message").fields
        ids = (key[16:-1] for key in fields if key.startswith("address_list[u]["))
        return [Member(each, name) for each in ids]

    def _addressed(self, member: Member) -> tuple[str, Fields]:
        return self.message_page, {f"address_list[u][{member.id}]": "to"}

    def posts(self, thread: Thread) -> ItemPages:
        last = f"viewtopic.php?t={thread.id}&sk=t&sd=a&st=0&start=99999999"
        return self._pages(last, self._posts, ".pagination a[rel=prev]")

    def _posts(self, page: Page) -> list[Item]:
        items = [
            Item(
                int(number_in(post, "id", "p")),
                number_in(post.select_one(f".author :is({_AUTHOR})"), "href", r"\bu="),
                own_words(post.select_one(".content")),
                at=datetime.fromisoformat(str(time["datetime"])) if time else None,
                has_picture=post.select_one(".attachbox") is not None,
                is_queued=post.select_one(".post-notice:is(.information, .unapproved)") is not None,
            )
            for post in page.soup.select("div.post[id^=p]:not(.deleted)")
            for time in [post.select_one(".author time[datetime]")]
            if number_in(post, "id", "^p")
        ]
        return self._thread_page(page, items)

    def _inbox(self) -> ItemPages:
        self._inbox_problem = ""
        return self._folder("inbox")

    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        # In this order, since a message moves from the first to the second.
        return [self._folder("outbox"), self._folder("sentbox")]

    def _folder(self, name: str) -> ItemPages:
        return self._pages(_FOLDER.format(name), self._messages, ".pagination a[rel=next]")

    def _messages(self, page: Page) -> list[Item]:
        if page.has('a[href*="release=1"]'):
            self._inbox_problem = (
                f"The inbox of {self.user} is full, and {self.web.host} holds new messages back."
                " Move or delete old ones there, and click the link that releases the rest."
            )
        return [
            Item(
                int(number),
                number_in(row.select_one(_AUTHOR), "href", r"\bu="),
                subject=link.get_text(),
            )
            for row in page.soup.select("ul.pmlist li")
            if (link := row.select_one('a.topictitle[href*="mode=view"]'))
            and (number := number_in(link, "href", r"\bp="))
        ]

    def read(self, item: Item, thread: Thread | None) -> Item:
        if thread:
            return self._quoted(item, f"posting.php?mode=quote&p={item.id}")
        return self._quoted(item, f"{self.message_page}&action=quote&f=0&p={item.id}")

    def check(self, thread: Thread) -> Iterator[str]:
        yield from super().check(thread)
        options = self._page("ucp.php?i=pm&mode=options").form_with("[name=full_action]")
        if options and options.fields.get("full_action") == "3":
            yield (
                "A full inbox (usually 50 messages) holds orders back, and the game then waits for"
                ' you. To avoid that, see "If folder is full" under "Rules, folders & settings".'
            )
