"""A relay in front of a test's PostgreSQL, which can cut the line at the worst moment."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Wiretap(socketserver.ThreadingTCPServer):
    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Line)
        self.upstream_port = upstream_port
        self.port = self.server_address[1]
        self.cut = None
        """For the next commit, "before" it reaches PostgreSQL or "after"."""
        self.after_cut = lambda: None


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        self.swallow_answer = False
        address = "127.0.0.1", self.server.upstream_port
        with suppress(OSError), socket.create_connection(address) as self.upstream:
            answers = threading.Thread(target=self.pass_answers)
            answers.start()
            self.pass_requests()
            answers.join()

    def pass_requests(self):
        with suppress(OSError):
            while request := self.request.recv(65536):
                cut = None
                if b"COMMIT\0" in request:
                    cut, self.server.cut = self.server.cut, None
                if cut == "before":
                    self.server.after_cut()
                    break
                self.swallow_answer = cut == "after"
                self.upstream.sendall(request)
        with suppress(OSError):
            self.upstream.shutdown(socket.SHUT_RDWR)

    def pass_answers(self):
        with suppress(OSError):
            while answer := self.upstream.recv(65536):
                if self.swallow_answer:
                    self.server.after_cut()
                    break
                self.request.sendall(answer)
        with suppress(OSError):
            self.request.shutdown(socket.SHUT_RDWR)


@contextmanager
def wiretap(upstream_port):
    with Wiretap(upstream_port) as tap:
        threading.Thread(target=tap.serve_forever, args=[0.01]).start()
        try:
            yield tap
        finally:
            tap.shutdown()
