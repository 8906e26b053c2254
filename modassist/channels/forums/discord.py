"""Discord, through a bot's token and its REST API alone."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from modassist.channels import OneMessageError
from modassist.channels.forums import web
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import Item, ItemPages, Member, SignInError, Site, Submission
from modassist.channels.forums.which_game import REF
from modassist.errors import DeliveryError
from modassist.outcome import listener
from modassist.text import one_line

_PAGE = 100
_EMBED_LENGTH = 4096
_TYPED, _FORWARD = (0, 19), 1
_NO_PREVIEWS = 4
_READS_CONTENT = 1 << 18 | 1 << 19
_PERMISSIONS = 274878024704  # view, send, send in threads, embed, attach, read history
_FORUM_CHANNELS = (15, 16)
_ARCHIVED, _EDIT_QUOTA = 50083, 30046
_PICTURE_REFUSED = (50013, 40005, 50045)


class _RefusedError(OneMessageError):
    code = 0


class Discord(Site):
    secret_name = "bot token"
    poll_seconds = 15
    has_subjects = False
    if_unseen = "The bot probably lacks the permission Read Message History."

    def __init__(self, thread: Thread, user: str, secret: str) -> None:
        super().__init__(thread, user, secret)
        agent = f"DiscordBot (modassist, {web.VERSION})"
        self.web.client.headers.update({"Authorization": f"Bot {secret}", "User-Agent": agent})

    def _call(self, method: str, path: str, **options: Any) -> Any:
        answer = self.web.request(method, f"api/v10/{path}", **options)
        if answer.status_code == 401:
            raise SignInError(f"{self.web.host} refused the bot token.")
        body = self.web.json(answer)
        if answer.is_success:
            return body
        error = _RefusedError(f'{self.web.host} says: "{one_line(str(body.get("message")))}"')
        error.code = body.get("code", 0)
        raise error

    def sign_in(self) -> Member:
        if not self._call("GET", "applications/@me").get("flags", 0) & _READS_CONTENT:
            raise DeliveryError(
                "The bot would see the players' posts as empty. On its Bot page in Discord's"
                " developer portal, turn on Message Content Intent."
            )
        me = self._call("GET", "users/@me")
        return Member(me["id"], me["username"])

    def search(self, thread: Thread, name: str) -> list[Member]:
        query = {"query": name, "limit": _PAGE}
        return [
            Member(user["id"], user["username"], [*filter(None, names)])
            for each in self._call("GET", f"guilds/{thread.server}/members/search", params=query)
            for user in [each["user"]]
            for names in [(each.get("nick"), user.get("global_name"))]
            if not user.get("bot")
        ]

    def with_private_channel(self, member: Member) -> Member:
        private_channel = self._call("POST", "users/@me/channels", json={"recipient_id": member.id})
        return member._replace(private_channel=private_channel["id"])

    def _pages(self, channel: str) -> ItemPages:
        query = {"limit": _PAGE}
        while True:
            page = self._call("GET", f"channels/{channel}/messages", params=query)
            yield [_item(each) for each in page]
            if len(page) < _PAGE:
                return
            query["before"] = min(int(each["id"]) for each in page)

    def posts(self, thread: Thread) -> ItemPages:
        return self._pages(thread.id)

    def inboxes(self, members: Sequence[Member]) -> dict[str, ItemPages]:
        return {member.id: self._pages(member.private_channel) for member in members}

    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        return [self._pages(member.private_channel)]

    def why_unreachable(self, member: Member) -> str:
        """Discord's rules let a bot write only to those who have agreed."""
        theirs = (
            e for page in self._pages(member.private_channel) for e in page if e.author == member.id
        )
        if (latest := next(theirs, None)) is None:
            return f"{member.name} has yet to agree to private messages, by writing to the bot."
        if re.fullmatch(r"(?i)\W*stop\W*", latest.text):
            return f"{member.name} has told the bot to stop. Any other message takes that back."
        return ""

    def post(self, thread: Thread, submission: Submission) -> None:
        self._create(thread.id, submission)

    def message(self, member: Member, submission: Submission) -> None:
        if why_unreachable := self.why_unreachable(member):
            raise OneMessageError(why_unreachable, retry=True)
        self._create(member.private_channel, submission)

    def _create(self, channel: str, submission: Submission) -> None:
        path = f"channels/{channel}/messages"
        body = _body(submission) | {"nonce": submission.ref, "enforce_nonce": True}
        if submission.picture:
            about = {
                "id": "0",
                "filename": "table.png",
                "description": submission.picture.alt[:1024],
            }
            payload = {"payload_json": json.dumps(body | {"attachments": [about]})}
            file = {"files[0]": ("table.png", submission.picture.png, "image/png")}
            try:
                self._call("POST", path, data=payload, files=file)
                return
            except _RefusedError as error:
                if error.code not in _PICTURE_REFUSED:
                    raise
        if not self._call("POST", path, json=body).get("embeds") and submission.is_sheet:
            listener().warn("The state sheet is empty, since the bot may not Embed Links.")

    def edit(self, thread: Thread, post: int, submission: Submission) -> None:
        path = f"channels/{thread.id}/messages/{post}"
        try:
            self._call("PATCH", path, json=_body(submission))
        except _RefusedError as error:
            error.retry = error.code == _EDIT_QUOTA
            if error.code != _ARCHIVED:
                raise
            self._call("PATCH", f"channels/{thread.id}", json={"archived": False})
            self._call("PATCH", path, json=_body(submission))

    def check(self, thread: Thread) -> Iterator[str]:
        try:
            channel = self._call("GET", f"channels/{thread.id}")
        except _RefusedError as error:
            bot = self._call("GET", "applications/@me")["id"]
            raise DeliveryError(
                f"The bot cannot see the channel. {error} To invite it to the server, open"
                f" {self.root}oauth2/authorize?client_id={bot}&scope=bot&permissions={_PERMISSIONS}"
            ) from None
        if channel["type"] in _FORUM_CHANNELS:
            raise DeliveryError("That is a forum channel. Give the link of a post in it.")
        if channel.get("thread_metadata", {}).get("locked"):
            raise DeliveryError("The thread is locked.")
        if channel.get("last_message_id") and not next(self.posts(thread)):
            yield f"The channel looks empty. {self.if_unseen}"


def _item(message: dict[str, Any]) -> Item:
    """A forwarded or system message gets no author. A reply gets our ref as its subject."""
    is_forward = (message.get("message_reference") or {}).get("type") == _FORWARD
    is_typed = message["type"] in _TYPED and not is_forward and not message.get("webhook_id")
    ref = REF.search((message.get("referenced_message") or {}).get("content", ""))
    return Item(
        int(message["id"]),
        message["author"]["id"] if is_typed else "",
        # Mentions become names, so that "bang @bob" can be read. All after ">>> " is a quotation.
        _with_names(re.split(r"(?m)^>>> ", message["content"])[0], message.get("mentions", ())),
        ref[0] if ref else "",
        datetime.fromisoformat(message["timestamp"]).replace(microsecond=0),
        has_picture=bool(message.get("attachments")),
    )


def _with_names(text: str, users: Sequence[dict[str, Any]]) -> str:
    names = {user["id"]: user["username"] for user in users}
    return re.sub(r"<@!?(\d+)>", lambda found: f"@{names.get(found[1], found[1])}", text)


def _body(submission: Submission) -> dict[str, Any]:
    """The body of a request. It notifies only the players whom the text mentions."""
    text, called = submission.text.strip(), []
    for handle, member in submission.mentioned.items():
        text, count = re.subn(rf"@{re.escape(handle)}(?!\.?\w)", f"<@{member.id}>", text)
        called += [member.id] if count else []
    if submission.is_sheet:  # an embed holds twice as much as a message
        embeds = [{"description": text[:_EMBED_LENGTH]}]
        return {
            "content": f"-# {submission.ref}",
            "embeds": embeds,
            "allowed_mentions": {"parse": []},
        }
    content = f"{text}\n-# {submission.ref}"
    return {"content": content, "flags": _NO_PREVIEWS, "allowed_mentions": {"users": called}}
