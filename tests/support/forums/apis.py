"""Stand-ins for Discord and Discourse, written from their documentation and source."""

import json
import math
import re
from base64 import encodebytes
from datetime import UTC, datetime
from urllib.parse import parse_qs

from support.forums.server import HANDLES, MOD, SECRET, Answer, StandIn


def _moment(note):
    return datetime.fromtimestamp(note.at, UTC).isoformat()


class Discord(StandIn):
    kind, thread_path, flood = "discord", "channels/1/2", 1

    def __init__(self, clock):
        super().__init__(clock)
        self.nicknames, self.flags = {}, 1 << 19
        self.is_archived, self.shows_history, self.is_invited = False, True, True
        for name in HANDLES.values():
            self.write(name, "hello").at -= 86400

    def reply(self, name, text, to=None):
        note = self.write(name, text)
        note.more = {"type": 19, "referenced_message": {"content": to.text}} if to else {}
        return note

    def refusal(self, code, status=403):
        return Answer({"code": code, "message": f"Refusal {code}"}, status)

    def user(self, name):
        return {"id": str(self.ids[name]), "username": name if name == MOD else name.lower()}

    def answer(self, request):
        assert re.fullmatch(r"DiscordBot \(\S+, \S+\)", request.headers["User-Agent"])
        if request.headers["Authorization"] != f"Bot {SECRET}":
            self.sign_ins += 1
            return self.refusal(0, 401)
        form, params = request.form, request.params
        match request.method, request.path.removeprefix("/api/v10/").split("/"):
            case "GET", ["applications", "@me"]:
                self.sign_ins += 1
                return {"id": "77", "flags": self.flags}
            case "GET", ["users", "@me"]:
                return self.user(MOD)
            case "GET", ["guilds", "1", "members", "search"]:
                found = [
                    {"user": self.user(name), "nick": nick}
                    for name in self.ids
                    for nick in [self.nicknames.get(name)]
                    if any(
                        e.lower().startswith(params["query"].lower()) for e in (name, nick or "")
                    )
                ]
                return found[: int(params.get("limit", 1))]
            case "POST", ["users", "@me", "channels"]:
                return {"id": str(int(form["recipient_id"]) + 500)}
            case _, ["channels", "2", *_] if not self.is_invited:
                return self.refusal(50001)
            case "GET", ["channels", "2"]:
                return {
                    "type": 11,
                    "last_message_id": "5",
                    "thread_metadata": {"locked": self.is_locked},
                }
            case "PATCH", ["channels", "2"]:
                self.is_archived = form["archived"]
                return {}
            case "GET", ["channels", channel, "messages"]:
                before = int(params.get("before", 2**63))
                notes = [each for each in reversed(self.notes_in(channel)) if each.id < before]
                page = notes[: int(params["limit"])] if self.shows_history else []
                return list(map(self.message, page))
            case "POST", ["channels", channel, "messages"]:
                return self.create(channel, form)
            case "PATCH", ["channels", "2", "messages", number]:
                if self.is_archived or not self.may_edit:
                    return self.refusal(50083 if self.is_archived else 10008, 400)
                note = next(each for each in self.posts if each.id == int(number))
                return self.message(self.filled(note, form))

    def partner(self, channel):
        return next((name for name, n in self.ids.items() if n + 500 == int(channel)), "")

    def notes_in(self, channel):
        name = self.partner(channel)
        if not name:
            return [each for each in self.posts if not each.is_queued]
        return [each for each in self.private if name in (each.author, each.to)]

    def message(self, note):
        return {
            "id": str(note.id),
            "type": 0,
            "author": self.user(note.author),
            "content": note.text,
            "timestamp": _moment(note),
            "attachments": [{}] * note.pictures,
        } | note.more

    def filled(self, note, body):
        """The text is all that a reader sees."""
        assert "allowed_mentions" in body, "or else anything in the text calls somebody"
        embeds = body.get("embeds", [])
        note.text = "\n".join([*(each["description"] for each in embeds), body["content"]])
        note.more = {
            "content": body["content"],
            "embeds": embeds,
            "called": body["allowed_mentions"],
        }
        return note

    def create(self, channel, form):
        body, to = (
            json.loads(form["payload_json"]) if "files[0]" in form else form,
            self.partner(channel),
        )
        if len(body["content"].encode("utf-16-le")) > 4000:
            return self.refusal(50035, 400)
        if to in self.refused or (self.is_locked and not to):
            return self.refusal(50007 if to else 160005)
        if "files[0]" in form and not self.takes_pictures:
            return self.refusal(50013)
        if left := self.left_to_wait(channel):
            return Answer({"retry_after": left}, 429, (("Retry-After", math.ceil(left)),))
        notes, queued = self.private if to else self.posts, self.queues and not to
        note = self.note(notes, MOD, "", to=to, pictures=int("files[0]" in form), is_queued=queued)
        return self.message(self.filled(note, body))


class Discourse(StandIn):
    kind, thread_path, flood = "discourse", "t/a-heist/2", 5
    a_minute = 20

    def __init__(self, clock):
        self.topics = {2: ("The thread", MOD, set())}
        """By id: the title, who began it, and who can read it."""
        super().__init__(clock)
        self.trust_level, self.is_admin = 1, False
        self.has_device_flow, self.has_oaep = True, True
        self._times, self._asked, self._polls = [], {}, 0

    def begin(self, name, text, title, to=MOD):
        with self.lock:
            self.topics[number := len(self.topics) + 2] = title, name, {name, to}
            return self.note(self.private, name, text, to=to, subject=title, more={"topic": number})

    write = begin

    def reply(self, name, text, to=None):
        to = to or self.messages(name)[-1]
        return self.note(self.private, name, text, to=MOD, subject=to.subject, more=to.more)

    def refusal(self, status=422):
        return Answer({"errors": ["Nix grobbel"]}, status)

    def user(self, name):
        return {"id": self.ids[name], "username": name}

    def answer(self, request):
        assert "bot" not in request.headers["User-Agent"].lower(), "it would mark a crawler"
        if request.path.startswith("/user-api-key"):
            return self.handshake(request)
        if request.headers["User-Api-Key"] != SECRET:
            self.sign_ins += 1
            return self.refusal(403)
        self._times = [each for each in self._times if each > self.clock.now() - 60]
        if len(self._times) >= self.a_minute:
            return Answer("Slow down", 429, (("Retry-After", 60),))
        self._times.append(self.clock.now())
        return self.route(request, request.params, request.form)

    def route(self, request, params, form):
        match request.method, request.path.removesuffix(".json").split("/")[1:]:
            case "GET", ["session", "current"]:
                self.sign_ins += 1
                return {"current_user": self.user(MOD) | {"trust_level": self.trust_level}}
            case "GET", ["u", name]:
                found = [each for each in self.ids if each.lower() == name.lower()]
                return {"user": self.user(*found)} if found else self.refusal(404)
            case "GET", ["t", topic]:
                _, starter, readers = self.topics[int(topic)]
                notes = self.notes_in(int(topic))
                posts = [self.post(each, params) for each in notes[:20]]
                people = {
                    "created_by": self.user(starter),
                    "allowed_users": [*map(self.user, readers)],
                }
                stream = {"stream": [each.id for each in notes], "posts": posts}
                return {"post_stream": stream, "details": people, "closed": self.is_locked}
            case "GET", ["t", topic, "posts"]:
                ids = parse_qs(request.query)["post_ids[]"][:20]
                notes = (each for each in self.notes_in(int(topic)) if str(each.id) in ids)
                return {"post_stream": {"posts": [self.post(each, params) for each in notes]}}
            case "GET", ["private-posts"]:
                notes = [
                    each
                    for each in reversed(self.private)
                    if each.id <= int(params.get("before", 2**63))
                    and (self.is_admin or MOD in (each.author, each.to))
                ]
                return {
                    "private_posts": [self.post(each, {"include_raw": 1}) for each in notes[:50]]
                }
            case "GET", ["topics", "private-messages-sent", _]:
                ours = {
                    each.more["topic"]: each.subject for each in self.private if each.author == MOD
                }
                return {"topic_list": {"topics": [{"id": n, "title": t} for n, t in ours.items()]}}
            case "POST", ["uploads"]:
                return {"short_url": "upload://a.png"} if self.takes_pictures else self.refusal()
            case "POST", ["posts"]:
                return self.create(form)
            case "PUT", ["posts", number] if self.may_edit:
                next(e for e in self.posts if e.id == int(number)).text = form["post"]["raw"]
                return {}
            case "PUT", _:
                return self.refusal()

    def notes_in(self, topic):
        notes = self.posts if topic == 2 else self.private
        return [each for each in notes if each.more.get("topic", 2) == topic and not each.is_queued]

    def post(self, note, params):
        about = {"id": note.id, "user_id": self.ids[note.author], "created_at": _moment(note)}
        about |= {
            "post_type": 1,
            "topic_id": note.more.get("topic", 2),
            "topic_title": note.subject,
        }
        return about | note.more | ({"raw": note.text} if "include_raw" in params else {})

    def create(self, form):
        raw, topic = form["raw"], form.get("topic_id")
        title, _, readers = self.topics.get(
            topic, (form.get("title"), "", {form.get("target_recipients")})
        )
        to = next(iter(readers - {MOD}), "")
        is_repeated = any(raw == each.text for each in (*self.posts, *self.private))
        if is_repeated or raw.count("@") > 10 or bool(topic) == ("archetype" in form):
            return self.refusal()
        if to in self.refused or (self.is_locked and not to):
            return self.refusal()
        if left := self.left_to_wait():
            return Answer({"errors": []}, 429, (("Retry-After", math.ceil(left)),))
        if not topic:
            note = self.begin(MOD, raw, title, to)
        elif to:
            note = self.note(self.private, MOD, raw, to=to, subject=title, more={"topic": topic})
        else:
            note = self.note(self.posts, MOD, raw, pictures=raw.count("upload://"))
            if self.queues:
                note.is_queued = True
                return {"action": "enqueued", "success": True}
        return {"action": "create_post", "post": self.post(note, {})}

    def handshake(self, request):
        if request.method == "HEAD":
            return Answer(
                "", 200, (("Auth-Api-Device-Code", "true"),) if self.has_device_flow else ()
            )
        if "device_code" not in request.form:
            self._asked = request.form
            codes = {"device_code": "d", "user_code": "ABCD-1234", "expires_in": 600, "interval": 5}
            return codes | {"verification_uri_with_request": f"{self.root}user-api-key/activate"}
        self._polls += 1
        if self._polls < 3:
            return {"status": "authorization_pending"}
        return {"status": "authorized", "payload": self.payload(self._asked)}

    def payload(self, asked):
        """Over several lines, as the forum shows it."""
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import padding

        oaep = padding.OAEP(padding.MGF1(hashes.SHA1()), hashes.SHA1(), None)
        content = json.dumps({"key": SECRET, "nonce": asked["nonce"]}).encode()
        key = serialization.load_pem_public_key(asked["public_key"].encode())
        return encodebytes(
            key.encrypt(content, oaep if self.has_oaep else padding.PKCS1v15())
        ).decode()
