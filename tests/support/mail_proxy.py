"""A loopback proxy in front of a test server, which can cut or stall its connections."""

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
            for pair in ((near, far), (far, near)):
                pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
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
