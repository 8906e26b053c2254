"""MyBB 1.8."""

import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from itertools import permutations

from bs4 import Tag

from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.board import Board, Fields
from modassist.channels.forums.pages import Page, number_in, own_words
from modassist.channels.forums.site import Item, ItemPages, Member, Submission

_PROFILE = 'a[href*="uid="], a[href*="user-"]'
_USER_ID = r"\buid=|user-"
_CLOCK = re.compile(r"(\d\d?):(\d\d)\s*([ap]m)?", re.IGNORECASE)
_REPLIES_PER_POST = 1000
"""MyBB joins a member's reply to their last post. Each reply is an item with an id of its own."""
_ZONE_STEP = timedelta(minutes=15)


class MyBB(Board):
    sign_in_page = "member.php?action=login"
    sign_in_fields = "username", "password", {}
    signed_in = 'a[href*="action=logout"]'
    user_cookie = r"mybbuser=(\d+)_"
    errors, notice = "div.error", "#content table.tborder td.trow1:only-child"
    reply_page = "newreply.php?tid={thread}"
    edit_page = "editpost.php?pid={post}"
    message_page = "private.php?action=send"
    submit_fields = {"submit": "1", "options[readreceipt]": None}  # noqa: RUF012
    small = "[size=xx-small]{}[/size]"
    file_field, upload_button = "attachments[]", "newattachment"

    def _flood_wait(self, refusal: Page, tries: int) -> float | None:
        """In every language the error has the seconds as digits, unless only one is left."""
        if tries > 1 or not refusal.has(self.errors):
            return None
        return int(max(re.findall(r"\b\d{1,9}\b", refusal.words(self.errors)), default=1)) + 1

    def search(self, thread: Thread, name: str) -> list[Member]:
        answer = self.web.get("xmlhttp.php", params={"action": "get_users", "query": name})
        found = self.web.json(answer) if answer.content else []
        return [Member(str(each["uid"]), each["id"]) for each in found]

    def _addressed(self, member: Member) -> tuple[str, Fields]:
        return f"{self.message_page}&uid={member.id}", {"options[savecopy]": "1"}

    def posts(self, thread: Thread) -> ItemPages:
        last = f"showthread.php?tid={thread.id}&mode=linear&page=last"
        return self._pages(last, self._posts, "a.pagination_previous")

    def _posts(self, page: Page) -> list[Item]:
        items = [
            Item(
                int(number) * _REPLIES_PER_POST + at,
                number_in(
                    post.select_one(f".author_information :is({_PROFILE})"), "href", _USER_ID
                ),
                reply,
                has_picture=post.select_one('[href*="aid="], [src*="aid="]') is not None,
                is_queued="unapproved_post" in post["class"],
            )
            for post in page.soup.select("div.post:not(.deleted_post)")
            if (number := number_in(post, "id", "^post_"))
            for at, reply in enumerate(_joined_replies(own_words(post.select_one(".post_body"))))
        ]
        return self._thread_page(page, items)

    def _inbox(self) -> ItemPages:
        return self._folder(0)

    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        return [self._folder(2)]

    def _folder(self, number: int) -> ItemPages:
        return self._pages(f"private.php?fid={number}", self._messages, "a.pagination_next")

    def _messages(self, page: Page) -> list[Item]:
        self._inbox_problem = ""
        if page.has(".red_alert") and page.has('.pmspace_unused[style*=" 0px"]'):
            self._inbox_problem = (
                f"The message folders of {self.user} are full, so {self.web.host} refuses the"
                " players' orders. Delete old messages there, sent ones too."
            )
        return [
            Item(
                int(number_in(link, "href", "pmid=")),
                number_in(row.select_one(_PROFILE), "href", _USER_ID),
                subject=link.get_text(),
                at=_sent_at(row.select_one("td > .smalltext:only-child"), page),
            )
            for checkbox in page.soup.select('input[name^="check["]')
            if (row := checkbox.find_parent("tr"))
            and (link := row.select_one('a[href*="action=read"]'))
        ]

    def read(self, item: Item, thread: Thread | None) -> Item:
        if not thread:
            return self._quoted(item, f"{self.message_page}&do=reply&pmid={item.id}")
        post, at = divmod(item.id, _REPLIES_PER_POST)
        whole = self._quoted(item, f"newreply.php?tid={thread.id}&replyto={post}")
        replies = _joined_replies(whole.text)
        return whole._replace(text=replies[at] if at < len(replies) else item.text)

    def edit(self, thread: Thread, post: int, submission: Submission) -> None:
        super().edit(thread, post // _REPLIES_PER_POST, submission)


def _joined_replies(text: str) -> list[str]:
    """Split a post at each [hr] that is not in a quote."""
    replies, start, depth = list[str](), 0, 0
    for tag in re.finditer(r"(?i)\[(hr]|/?quote\b)", text):
        depth += {"quote": 1, "/quote": -1}.get(tag[1].lower(), 0)
        if tag[1].lower() == "hr]" and not depth and len(replies) < _REPLIES_PER_POST - 1:
            replies.append(text[start : tag.start()].strip())
            start = tag.end()
    return [*replies, text[start:].strip()]


def _sent_at(cell: Tag | None, page: Page) -> datetime | None:
    """The end of the minute in which a message was sent.

    MyBB gives it only in the member's own format and zone. The clock at the top of the page,
    beside the server's, shows what those are.
    """
    if cell is None or "Date" not in page.answer.headers:
        return None
    exact = [str(each["title"]) for each in cell.select("[title]")]
    written = " ".join([*exact, *cell.find_all(string=True, recursive=False)])
    now = parsedate_to_datetime(page.answer.headers["Date"])
    for order in permutations(range(3)):
        clock, sent = _local(page.words("#current_time"), order), _local(written, order)
        if clock and sent and abs(clock - now) < timedelta(hours=15) and sent <= clock:
            return sent - round((clock - now) / _ZONE_STEP) * _ZONE_STEP + timedelta(seconds=59)
    return None


def _local(written: str, order: tuple[int, ...]) -> datetime | None:
    """`order` has the places of the month, the day and the year."""
    time, numbers = _CLOCK.search(written), re.findall(r"\d+", _CLOCK.sub("", written))
    if not time or len(numbers) != 3:
        return None
    month, day, year = (int(numbers[at]) for at in order)
    hour = int(time[1]) % 12 + 12 * (time[3].lower() == "pm") if time[3] else int(time[1])
    try:
        return datetime(2000 + year % 100, month, day, hour, int(time[2]), tzinfo=UTC)
    except ValueError:
        return None
