"""What phpBB, MyBB and SMF share: their forms are filled in as a browser would.

A page is judged by its structure, so that the forum's language does not matter.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import ClassVar

from modassist.channels import OneMessageError, PngPicture
from modassist.channels.forums import web
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.pages import Form, Page
from modassist.channels.forums.site import (
    NOT_SIGNED_IN,
    Item,
    ItemPages,
    Member,
    SignInError,
    Site,
    Submission,
)
from modassist.errors import DeliveryError
from modassist.outcome import listener

TEXT = "textarea[name=message]"
_PASSWORD = "input[type=password]"
# Matches the outer [quote] from the first tag to the last, since a member can type [/quote] too.
_QUOTED = re.compile(r"\s*\[quote([^\n]*?(?:\d|['\"]))\](.*)\[/quote\]\s*", re.DOTALL)

Fields = Mapping[str, str | None]
"""What to change in a form. None leaves a field out."""


class Board(Site):
    sign_in_page: ClassVar[str]
    sign_in_fields: ClassVar[tuple[str, str, Fields]]
    """The names of the fields for the user and the password, and any others."""
    signed_in: ClassVar[str]
    """A selector for something that a page has only while we are signed in."""
    user_cookie: ClassVar[str]
    """A pattern that finds the member's id in the cookies, written as "name=value" lines."""
    errors: ClassVar[str]
    """A selector for the error messages of a form."""
    notice: ClassVar[str]
    """A selector for the text of a page that comes in place of a form."""
    reply_page: ClassVar[str]
    edit_page: ClassVar[str]
    message_page: ClassVar[str]
    submit_fields: ClassVar[Fields]
    small: ClassVar[str]
    file_field: ClassVar[str]
    upload_button: ClassVar[str] = ""
    """The button that uploads a file by itself. If there is none, the file goes with the post."""
    has_one_flood_limit: ClassVar[bool] = False
    """Posts and private messages count against the same flood limit."""
    form_seconds: ClassVar[float] = 0
    """The forum refuses a form that is sent back sooner than this."""

    def __init__(self, thread: Thread, user: str, secret: str) -> None:
        super().__init__(thread, user, secret)
        self._inbox_problem = ""
        self._paces: dict[bool, tuple[float, float]] = {}
        """For posts and for messages: when the last one went, and the longest wait so far."""

    @abstractmethod
    def _flood_wait(self, refusal: Page, tries: int) -> float | None:
        """How long to wait, if the refusal may be the flood limit."""

    @abstractmethod
    def _addressed(self, member: Member) -> tuple[str, Fields]:
        """The page and the fields for a message to the member, who is named by id."""

    def sign_in(self) -> Member:
        self.web.client.cookies.clear()
        page = self._try_password()
        cookies = "\n".join(f"{each.name}={each.value}" for each in self.web.client.cookies.jar)
        found = re.search(self.user_cookie, cookies)
        if found and page.is_redirect:
            return Member(found[1], self.user)
        why = self._said(page) if page.has(_PASSWORD) else " It may want a second factor."
        raise SignInError(f"{self.web.host} did not let {self.user} in.{why}")

    def _try_password(self) -> Page:
        user, password, others = self.sign_in_fields
        form = Page(self.web.get(self.sign_in_page)).form_with(f"[name={password}]")
        if form is None:
            raise self.web.bot_filter_error()
        if form.has_captcha:
            raise DeliveryError(self._captcha("signing in"))
        return self._submit(form, {user: self.user, password: self._secret, **others})

    def _captcha(self, purpose: str) -> str:
        return f"{self.web.host} wants a CAPTCHA for {purpose}, which modassist does not answer."

    def _said(self, page: Page) -> str:
        words = page.words(self.errors) or ("" if page.has(TEXT) else page.words(self.notice))
        return f' It says: "{words}"' if words else ""

    def _page(self, address: str) -> Page:
        page = Page(self.web.get(address))
        if not page.has(self.signed_in):  # the session has run out
            self.me = NOT_SIGNED_IN
            if not page.has(f'{_PASSWORD}, a[href*="login"]'):
                raise self.web.bot_filter_error()
            self.me = self.sign_in()
            page = Page(self.web.get(address))
        if not page.has(self.signed_in):
            raise SignInError(f"{self.web.host} does not keep {self.user} signed in.")
        return page

    def _pages(self, address: str, items: Callable[[Page], list[Item]], older: str) -> ItemPages:
        while address:
            page = self._page(address)
            yield items(page)
            address = page.link(older)

    def _thread_page(self, page: Page, items: list[Item]) -> list[Item]:
        if not items:
            raise DeliveryError(f"{self.web.host} shows no posts in the thread.{self._said(page)}")
        return items

    def _form(self, address: str, purpose: str) -> Form:
        page = self._page(address)
        form = page.form_with(TEXT)
        if form is None:
            raise OneMessageError(f"{self.web.host} has no form for {purpose}.{self._said(page)}")
        return form

    def _form_to_send(self, address: str, purpose: str) -> Form:
        form = self._form(address, purpose)
        if form.has_captcha:
            raise OneMessageError(self._captcha(purpose))
        return form

    def _submit(self, form: Form, changes: Fields, picture: PngPicture | None = None) -> Page:
        web.pause(self.form_seconds)
        fields = {k: v for k, v in {**form.fields, **changes}.items() if v is not None}
        files = {self.file_field: ("table.png", picture.png, "image/png")} if picture else None
        return Page(self.web.request("POST", form.action, data=fields, files=files))

    def _submit_text(self, form: Form, fields: Fields, picture: PngPicture | None = None) -> Page:
        page = self._submit(form, {**fields, **self.submit_fields}, picture)
        if page.has(_PASSWORD) and not page.has(self.signed_in):
            raise DeliveryError(f"{self.web.host} signed {self.user} out.", retry=True)
        return page

    def _send(
        self, address: str, fields: Fields, picture: PngPicture | None, *, public: bool
    ) -> None:
        """Send a form. Any refusal is retried after a wait, since it may be the flood limit."""
        purpose = "a post" if public else "a private message"
        limit = public or self.has_one_flood_limit
        sent_at, pace = self._paces.get(limit, (0, 0))
        self.web.wait(sent_at + pace - web.clock())
        form, waited, tries = self._form_to_send(address, purpose), 0.0, 0
        picture = picture if form.takes_files else None
        if picture and self.upload_button:
            form, picture = self._with_upload(form, fields, picture), None
        while not (page := self._submit_text(form, fields, picture)).is_redirect:
            seconds = self._flood_wait(page, tries)
            if seconds is None or seconds > web.LONGEST_WAIT:
                raise OneMessageError(f"{self.web.host} refused {purpose}.{self._said(page)}")
            self.web.wait(seconds)
            form = page.form_with(TEXT) or self._form_to_send(address, purpose)
            waited, tries = waited + seconds, tries + 1
        self._paces[limit] = web.clock(), max(pace, waited)

    def _with_upload(self, form: Form, fields: Fields, picture: PngPicture) -> Form:
        """Upload the picture first, so that the post still goes if the picture is refused."""
        page = self._submit(form, {**fields, self.upload_button: "1"}, picture)
        if said := self._said(page):
            listener().warn(f"{self.web.host} refused the picture.{said}")
        return page.form_with(TEXT) or form

    def _with_ref(self, submission: Submission) -> str:
        """The text with its ref. The sheet has it at both ends, since MyBB joins adjacent posts."""
        line = self.small.format(submission.ref)
        return "\n".join([*([line] if submission.is_sheet else []), submission.text.strip(), line])

    def post(self, thread: Thread, submission: Submission) -> None:
        address = self.reply_page.format(thread=thread.id)
        self._send(
            address, {"message": self._with_ref(submission)}, submission.picture, public=True
        )

    def edit(self, thread: Thread, post: int, submission: Submission) -> None:
        form = self._form_to_send(self.edit_page.format(thread=thread.id, post=post), "an edit")
        lines = form.fields["message"].splitlines()
        ends = [at for at, line in enumerate(lines) if submission.ref in line]
        if len(ends) != 2:
            raise OneMessageError("The state sheet's first or last line has been changed.")
        lines[ends[0] : ends[1] + 1] = [self._with_ref(submission)]
        page = self._submit_text(form, {"message": "\n".join(lines)})
        if not page.is_redirect:
            raise OneMessageError(f"{self.web.host} refused an edit.{self._said(page)}")

    def message(self, member: Member, submission: Submission) -> None:
        address, fields = self._addressed(member)
        words = {"subject": f"{submission.subject} [{submission.ref}]", "message": submission.text}
        self._send(address, {**fields, **words}, None, public=False)

    def _quoted(self, item: Item, address: str) -> Item:
        """The item with its raw markup, from the Quote form. A locked thread is read as shown."""
        try:
            return self._unwrapped(item, self._form(address, "a reply").fields["message"])
        except OneMessageError:
            if not item.text:
                raise
            return item

    def _unwrapped(self, item: Item, quote: str) -> Item:
        if not (found := _QUOTED.fullmatch(quote.replace("\r\n", "\n"))):
            raise OneMessageError(f"{self.web.host} does not quote messages in the usual way.")
        times = re.findall(r" (?:time|dateline|date)='?(\d{1,10})\b", found[1])
        at = datetime.fromtimestamp(int(times[-1]), UTC) if times else item.at
        return item._replace(text=found[2].strip(), at=at)

    def inbox_problem(self) -> str:
        return self._inbox_problem

    def check(self, thread: Thread) -> Iterator[str]:
        if not self._form_to_send(self.reply_page.format(thread=thread.id), "a post").takes_files:
            yield "This account may not attach files, so posts go without their picture."
        self._form_to_send(self.message_page, "a private message")

    def inboxes(self, members: Sequence[Member]) -> dict[str, ItemPages]:
        return {"inbox": self._inbox()}

    @abstractmethod
    def _inbox(self) -> ItemPages: ...
