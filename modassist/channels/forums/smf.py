"""Simple Machines Forum 2.1."""

import html
import re
from urllib.parse import quote

from modassist.channels import OneMessageError
from modassist.channels.forums import web
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.board import Board, Fields
from modassist.channels.forums.pages import Page, number_in, own_words
from modassist.channels.forums.site import Item, ItemPages, Member
from modassist.errors import DeliveryError

_FLOOD_WAITS = (6, 16, 61)  # each try starts its clock again; 5 seconds unless the staff change it
_SIGN_IN_SECONDS = 3
_PROFILE = 'a[href*="action=profile"]'
_NEXT = ".pagelinks .current_page ~ a.nav_page"
_SEARCH = "index.php?action=pm;sa=search2;subject_only=1;sort=id_pm%7Cdesc"
# The inbox's own page would show all the moderator's messages, and mark them as read. A search
# for the subjects that have one word or lack another lists them all, and opens none.
_ALL_SUBJECTS = f"{_SEARCH};searchtype=2;search=modassist+-nosuchsubject"


class Smf(Board):
    sign_in_page = "index.php?action=login"
    sign_in_fields = "user", "passwrd", {}
    signed_in = 'a[href*="action=logout"]'
    user_cookie = r"=%7B%220%22%3A(?:%22)?([1-9]\d*)"
    errors, notice = ".errorbox", "#fatal_error .padding"
    reply_page = "index.php?action=post;topic={thread}.0"
    edit_page = "index.php?action=post;msg={post};topic={thread}.0"
    message_page = "index.php?action=pm;sa=send"
    # With the last field, a post is held back whenever somebody else has posted meanwhile.
    submit_fields = {"post": "1", "last_msg": None}  # noqa: RUF012
    small = "[size=7pt]{}[/size]"
    file_field = "attachment[]"

    def _try_password(self) -> Page:
        page = super()._try_password()
        if page.answer.status_code == 403:  # too soon after another: the password was not looked at
            web.pause(_SIGN_IN_SECONDS)
            page = super()._try_password()
        if page.answer.status_code == 403:
            raise DeliveryError(f"{self.web.host} takes no sign-in.{self._said(page)}", retry=True)
        return page

    def _flood_wait(self, refusal: Page, tries: int) -> float | None:
        may_be_flood = refusal.has("#fatal_error") and tries < len(_FLOOD_WAITS)
        return _FLOOD_WAITS[tries] if may_be_flood else None

    def search(self, thread: Thread, name: str) -> list[Member]:
        session = self._page("index.php?action=help").link(self.signed_in).rpartition(";")[2]
        words = f"suggest_type=member;search={quote(name, safe='')}"
        page = Page(self.web.get(f"index.php?action=suggest;{words};{session};xml"))
        found = page.soup.select("item[id]")
        return [Member(str(each["id"]), html.unescape(each.get_text())) for each in found]

    def _addressed(self, member: Member) -> tuple[str, Fields]:
        return self.message_page, {"recipient_to[]": member.id}

    def posts(self, thread: Thread) -> ItemPages:
        address = f"index.php?topic={thread.id}.msg999999999"
        newest_first = False
        while address:
            page = self._page(address)
            items = self._posts(page)
            yield items
            newest_first |= items[0].id > items[-1].id  # each member may choose that
            address = page.link("link[rel=next]" if newest_first else "link[rel=prev]")

    def _posts(self, page: Page) -> list[Item]:
        items = [
            Item(
                int(number),
                number_in(post.select_one(f".poster h4 {_PROFILE}"), "href", r"\bu="),
                own_words(post.select_one(".inner")),
                has_picture=post.select_one(".attachments") is not None,
                is_queued="approvebg" in post["class"],
            )
            for post in page.soup.select("#forumposts div[id]:has(.poster)")
            if (number := number_in(post, "id", "^msg"))
        ]
        return self._thread_page(page, items)

    def _inbox(self) -> ItemPages:
        return self._pages(_ALL_SUBJECTS, self._messages, _NEXT)

    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        return [
            self._pages("index.php?action=pm;f=sent;sort=date;desc;start=0", self._messages, _NEXT)
        ]

    def _messages(self, page: Page) -> list[Item]:
        if not page.has("#personal_messages, #admin_content, .pagesection"):
            raise DeliveryError(f"{self.web.host} lists no messages.{self._said(page)}", retry=True)
        return [
            Item(
                int(number_in(link, "href", "#msg")),
                number_in(row.select_one(_PROFILE), "href", r"\bu="),
                subject=link.get_text(),
            )
            for row in page.soup.select("table.table_grid tr")
            if (link := row.select_one('a[href*="#msg"]'))
        ]

    def read(self, item: Item, thread: Thread | None) -> Item:
        if thread:
            return self._quoted(item, f"index.php?action=post;quote={item.id};topic={thread.id}.0")
        try:
            return self._quoted(item, f"{self.message_page};f=inbox;pmsg={item.id};quote")
        except OneMessageError:
            # After 20 messages in an hour there is no Quote form, so it is read as it is shown.
            word = max(re.findall(r"\w+", item.subject), key=len, default="")
            pages = self._pages(f"{_SEARCH};show_complete=1;search={quote(word)}", _bodies, _NEXT)
            for shown in (each for page in pages for each in page if each.id == item.id):
                return item._replace(text=shown.text)
            raise


def _bodies(page: Page) -> list[Item]:
    for word in page.soup.select(".highlight"):
        word.unwrap()
    return [
        Item(int(number), "", own_words(body))
        for body in page.soup.select(".inner")
        if (number := number_in(body, "id", "^msg_"))
    ]
