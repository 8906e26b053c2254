"""Discourse, through a member's own API key."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import quote

from modassist.channels import OneMessageError
from modassist.channels.forums.addresses import Thread
from modassist.channels.forums.site import Item, ItemPages, Member, SignInError, Site, Submission
from modassist.errors import DeliveryError
from modassist.outcome import listener
from modassist.store.files import digest
from modassist.text import one_line

_REQUESTS_A_MINUTE = 18  # a key may make 20
_PAGE, _PRIVATE_PAGE = 20, 50
_REGULAR = 1


class _MissingError(OneMessageError):
    pass


class Discourse(Site):
    secret_name = "API key"
    poll_seconds = 180  # a key may make 2,880 requests a day, and a look takes up to four
    watched_pages = 2

    def __init__(self, thread: Thread, user: str, secret: str) -> None:
        super().__init__(thread, user, secret)
        self.web.client.headers.update({"User-Api-Key": secret, "Accept": "application/json"})
        self.web.per_minute = _REQUESTS_A_MINUTE
        self._topics: dict[str, int] = {}
        """Each player's private topic, by the end of its title."""

    def _call(self, method: str, path: str, **options: Any) -> Any:
        answer = self.web.request(method, path, **options)
        if answer.status_code == 404:
            raise _MissingError(f"{self.web.host} has no such topic or member, or hides it.")
        body = self.web.json(answer)
        if answer.is_success:
            return body
        said = f'It says: "{one_line(" ".join(map(str, body.get("errors", ()))), 300)}"'
        if answer.status_code == 403 and path.startswith(("session", "private-posts")):
            raise SignInError(f"{self.web.host} refused the API key. {said}")
        raise OneMessageError(f"{self.web.host} refused it. {said}")

    def sign_in(self) -> Member:
        me = self._call("GET", "session/current.json")["current_user"]
        return Member(str(me["id"]), me["username"])

    def search(self, thread: Thread, name: str) -> list[Member]:
        try:
            user = self._call("GET", f"u/{quote(name, safe='')}.json")["user"]
        except _MissingError:
            return []
        return [Member(str(user["id"]), user["username"])]

    def _pages(self, topic: int | str) -> ItemPages:
        start = self._call("GET", f"t/{topic}.json", params={"include_raw": "true"})["post_stream"]
        known, ids = {each["id"]: each for each in start["posts"]}, start["stream"]
        for end in range(len(ids), 0, -_PAGE):
            page = ids[max(end - _PAGE, 0) : end]
            if lacking := [each for each in page if each not in known]:
                query = {"post_ids[]": lacking, "include_raw": "true"}
                more = self._call("GET", f"t/{topic}/posts.json", params=query)["post_stream"]
                known |= {each["id"]: each for each in more["posts"]}
            yield [_item(known[each]) for each in page if each in known]

    def posts(self, thread: Thread) -> ItemPages:
        return self._pages(thread.id)

    def inboxes(self, members: Sequence[Member]) -> dict[str, ItemPages]:
        return {"inbox": self._private_posts()}

    def _private_posts(self) -> ItemPages:
        query: dict[str, int] = {}
        while True:
            page = self._call("GET", "private-posts.json", params=query)["private_posts"]
            yield [_item(each) for each in page if each["id"] != query.get("before")]
            if len(page) < _PRIVATE_PAGE:
                return
            query["before"] = min(each["id"] for each in page)

    def read(self, item: Item, thread: Thread | None) -> Item | None:
        """None for a private message that is not to us: an admin is shown everybody's."""
        is_ours = thread or int(item.private_channel) in self._topics.values()
        return item if is_ours or self.me.id in self._people(int(item.private_channel))[1] else None

    def _people(self, topic: int) -> tuple[str, set[str]]:
        """Who began a private topic, and who can read it."""
        details = self._call("GET", f"t/{topic}.json")["details"]
        readers = {str(each["id"]) for each in details.get("allowed_users", ())}
        return str(details["created_by"]["id"]), readers

    def _topic(self, member: Member, tag: str) -> tuple[str, int | None]:
        """The tag in the title of the player's private topic, and the topic's id if it exists.

        Each player has one topic for the whole game, since only 20 may be begun in a day.
        """
        title_tag = f"[{tag}-{digest(member.id.encode())[:8]}]"
        if title_tag not in self._topics:
            found = self._call("GET", f"topics/private-messages-sent/{self.me.name}.json")
            for topic in found["topic_list"]["topics"]:
                # A player can give a topic of their own any title.
                if title_tag in topic["title"]:
                    starter, readers = self._people(topic["id"])
                    if starter == self.me.id and readers == {starter, member.id}:
                        self._topics.setdefault(title_tag, topic["id"])
        return title_tag, self._topics.get(title_tag)

    def sent(self, member: Member, tag: str) -> list[ItemPages]:
        topic = self._topic(member, tag)[1]
        return [self._pages(topic)] if topic else []

    def post(self, thread: Thread, submission: Submission) -> None:
        self._create(
            {"topic_id": int(thread.id), "raw": _raw(submission, self._upload(submission))}
        )

    def message(self, member: Member, submission: Submission) -> None:
        title_tag, topic = self._topic(member, submission.ref.partition("-")[0])
        if topic:
            self._create({"topic_id": topic, "raw": _raw(submission)})
            return
        title = f"{submission.title[:60]}, for {member.name} {title_tag}"
        about = {"archetype": "private_message", "title": title, "target_recipients": member.name}
        self._topics[title_tag] = self._create(about | {"raw": _raw(submission)})["post"][
            "topic_id"
        ]

    def _create(self, body: dict[str, Any]) -> Any:
        return self._call("POST", "posts.json", json=body | {"nested_post": True})

    def _upload(self, submission: Submission) -> str:
        if not submission.picture:
            return ""
        file = {"file": ("table.png", submission.picture.png, "image/png")}
        kind = {"upload_type": "composer", "type": "composer"}  # its name changed in 3.4
        try:
            upload = self._call("POST", "uploads.json", data=kind, files=file)
        except OneMessageError as error:
            listener().warn(f"The picture was not taken. {error}")
            return ""
        alt = re.sub(r"[][|\\`<>@*_]", " ", submission.picture.alt)
        return f"![{alt}]({upload['short_url']})"

    def edit(self, thread: Thread, post: int, submission: Submission) -> None:
        self._call("PUT", f"posts/{post}.json", json={"post": {"raw": _raw(submission)}})

    def check(self, thread: Thread) -> Iterator[str]:
        me = self._call("GET", "session/current.json")["current_user"]
        topic = self._call("GET", f"t/{thread.id}.json")
        if not me.get("trust_level") and not me.get("staff"):
            raise DeliveryError(
                f"{me['username']} is at trust level 0, and may not begin private messages. Read a"
                " few topics and post once by hand, or ask the staff for level 1."
            )
        if topic.get("closed") or topic.get("archived"):
            raise DeliveryError("The topic is closed.")
        if str(topic["details"]["created_by"]["id"]) != self.me.id and not me.get("staff"):
            yield "You did not begin this topic, so the forum may refuse a fourth post in a row."


def _item(post: dict[str, Any]) -> Item:
    is_typed = post["post_type"] == _REGULAR and not (
        post.get("hidden") or post.get("user_deleted")
    )
    return Item(
        post["id"],
        str(post["user_id"]) if is_typed else "",
        post.get("raw", ""),
        post.get("topic_title", ""),
        datetime.fromisoformat(post["created_at"]).replace(microsecond=0),
        has_picture="](upload://" in post.get("raw", ""),
        private_channel=str(post["topic_id"]),
    )


def _raw(submission: Submission, picture: str = "") -> str:
    """The text with its ref in a comment, which also stops the forum from refusing a repeat."""
    return "\n\n".join(
        filter(None, (submission.text.strip(), picture, f"<!-- {submission.ref} -->"))
    )
