"""What every stand-in for a forum has: members, a thread, private messages and a web server."""

import itertools
import json
import threading
import time
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

MOD, SECRET = "Mod", "a-secret-of-the-moderator"
HANDLES = {"Ann": "Ann", "Bob": "bob_77", "Cy": "Cyd", "Di": "Dia"}


class Clock:
    """A wait takes no time, and moves this on."""

    def __init__(self):
        self.waited = 0

    def now(self):
        return time.monotonic() + self.waited

    def pause(self, seconds):
        self.waited += max(seconds, 0)


@dataclass
class Note:
    """A post, or a private message if it is `to` somebody."""

    id: int
    author: str
    text: str
    to: str = ""
    subject: str = ""
    at: float = field(default_factory=time.time)
    pictures: int = 0
    is_queued: bool = False
    more: dict = field(default_factory=dict)


class Request(NamedTuple):
    method: str
    path: str
    query: str
    headers: object
    body: bytes

    @property
    def params(self):
        return dict(parse_qsl(self.query.replace(";", "&"), keep_blank_values=True))

    @property
    def form(self):
        """A file comes as bytes."""
        kind = self.headers.get("Content-Type", "")
        if "json" in kind:
            return json.loads(self.body)
        if "multipart" not in kind:
            return dict(parse_qsl(self.body.decode(), keep_blank_values=True))
        head = f"Content-Type: {kind}\r\n\r\n".encode()
        return {
            part.get_param("name", header="content-disposition"): (
                content if part.get_filename() else content.decode()
            )
            for part in message_from_bytes(head + self.body, policy=policy.HTTP).iter_parts()
            for content in [part.get_payload(decode=True)]
        }


class Answer(NamedTuple):
    body: object = ""
    """HTML, or else what goes as JSON."""
    status: int = 200
    headers: tuple = ()


class CutError(Exception):
    """The connection ends here, with no answer."""


class StandIn:
    kind = thread_path = ""
    flood = 0
    """The real forum's default, in seconds."""

    def __init__(self, clock):
        self.clock = clock
        self.ids = {name: 10 + at for at, name in enumerate([MOD, *HANDLES.values(), "Annika"])}
        self.posts, self.private, self.requests, self.crashes = [], [], [], []
        self.opened = set()
        """The private messages whose text has been asked for."""
        self.refused = set()
        """Members who take no private messages."""
        self.queues = self.is_locked = False
        self.may_edit = self.takes_pictures = True
        self.sign_ins = self.too_soon = 0
        self.before = self.after = lambda request: None
        """Each may raise CutError, or return an answer in place of the forum's."""
        self.numbers, self._last_sent = itertools.count(101), {}
        self.lock = threading.RLock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.forum = self
        self.root = f"http://127.0.0.1:{self._server.server_port}/"
        self.thread = self.root + self.thread_path
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        self.say(MOD, "Sign up here.").at -= 86400

    def use_tls(self, context):
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        assert not self.crashes

    def note(self, notes, author, text, **more):
        with self.lock:
            notes.append(Note(next(self.numbers), author, text, **more))
            return notes[-1]

    def left_to_wait(self, what=""):
        """If nothing is left, the flood limit's clock starts again."""
        left = self._last_sent.get(what, -1e9) + self.flood - self.clock.now()
        if left > 0:
            self.too_soon += 1
            return left
        self._last_sent[what] = self.clock.now()
        return 0

    # What members do and see.

    def say(self, name, text):
        return self.note(self.posts, name, text)

    def write(self, name, text, subject=""):
        return self.note(self.private, name, text, to=MOD, subject=subject)

    def reply(self, name, text, to=None):
        return self.write(name, text, f"Re: {(to or self.messages(name)[-1]).subject}")

    def edit(self, note, text):
        note.text = text

    def messages(self, name):
        return [each for each in self.private if each.to == name]

    def our_posts(self):
        return [each for each in self.posts[1:] if each.author == MOD]


class _Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        pass  # a client that was killed


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        forum, length = self.server.forum, int(self.headers.get("Content-Length", 0))
        path, _, query = self.path.partition("?")
        request = Request(self.command, path, query, self.headers, self.rfile.read(length))
        if len(request.body) < length:
            return
        try:
            with forum.lock:
                forum.requests.append(request)
                answer = forum.before(request) or forum.answer(request)
                answer = forum.after(request) or answer
        except CutError:
            return
        except Exception as error:
            forum.crashes.append((self.command, self.path, repr(error)))
            answer = Answer("", 500)
        body, status, headers = answer if isinstance(answer, Answer) else Answer(answer)
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for header in (*headers, ("Content-Length", len(content))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = serve  # noqa: N815

    def log_message(self, *_):
        pass
