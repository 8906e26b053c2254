"""Loopback proxies in front of a test server, which disturb its connections or its answers."""

import select
import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target):
        self._target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._closed = False
        self.server = target._replace(port=self._listener.getsockname()[1])
        self.carried = 0
        """Bytes so far, in both directions."""
        self.stalled = False
        """While true, all data is swallowed."""
        self._cut_at = None
        self._accepter = threading.Thread(target=self._accept, daemon=True)

    def __enter__(self):
        self._accepter.start()
        return self

    def __exit__(self, *_):
        self._closed = True
        socket.create_connection(self._listener.getsockname()).close()  # ends accept()
        self._accepter.join()
        self._listener.close()
        self.cut()
        for each in self._sockets:
            each.close()

    def cut(self):
        """Drop every open connection. New ones work."""
        for each in list(self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def cut_after(self, count):
        """Cut once, when this many more bytes have passed. None calls it off."""
        self._cut_at = None if count is None else self.carried + count

    def _accept(self):
        while True:
            near, _ = self._listener.accept()
            self._sockets.append(near)
            if self._closed:
                return
            far = socket.create_connection((self._target.host, self._target.port))
            self._sockets.append(far)
            for each in (near, far):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._join(near, far)

    def _join(self, near, far):
        for pair in ((near, far), (far, near)):
            threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.stalled:
                    continue
                cut_at = self._cut_at
                if cut_at is not None and self.carried + len(data) >= cut_at:
                    self._cut_at = None
                    sink.sendall(data[: max(cut_at - self.carried, 0)])
                    self.cut()
                    return
                self.carried += len(data)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class ImapProxy(Proxy):
    """Ends the encryption, so that it can list the commands and answer some as a provider does."""

    def __init__(self, target, certificates):
        super().__init__(target)
        self._certificates = certificates
        self.server = self.server._replace(scheme="imaps")
        self.commands = []
        self.answer = lambda command: None
        """Returns an answer such as "NO Sorry", or None to let the real server answer."""

    def _join(self, near, far):
        threading.Thread(target=self._relay, args=(near, far), daemon=True).start()

    def _relay(self, near, far):
        with suppress(OSError, ValueError):
            with far.makefile("rb") as lines:
                lines.readline()
                far.sendall(b"a STARTTLS\r\n")
                lines.readline()
            with (
                self._certificates.client.wrap_socket(far, server_hostname=self.server.host) as far,
                self._certificates.server.wrap_socket(near, server_side=True) as near,
            ):
                self._sockets += [near, far]
                near.sendall(b"* OK Ready\r\n")
                near.settimeout(0.01)  # what woke `select` may be no data, but a part of TLS
                far.settimeout(0.01)
                while all(
                    self._step(each, near, far) for each in select.select([near, far], [], [])[0]
                ):
                    pass

    def _step(self, source, near, far):
        try:
            data = source.recv(65536)
        except TimeoutError:
            return True
        answer = None
        if source is near and b" " in data:
            tag, _, command = data.decode().strip().partition(" ")
            self.commands.append(command)
            answer = self.answer(command)
        if answer is None:
            (far if source is near else near).sendall(data)
            return bool(data)
        goodbye = answer.startswith("BYE")
        near.sendall(f"{'*' if goodbye else tag} {answer}\r\n".encode())
        return not goodbye
