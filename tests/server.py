"""A loopback web server that answers each path as a test tells it to."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    redirect: str | None = None
    cut_after: int | None = None
    content_length: bool = True
    delay: float = 0.0
    retry_after: str | None = None


@dataclass
class Server:
    """A path with a list of replies gives them in turn, and then repeats the last."""

    routes: dict[str, bytes | Reply | Sequence[Reply]]
    url: str = ""
    requests: list[str] = field(default_factory=list)

    def answer(self, path: str) -> Reply:
        route = self.routes.get(path, Reply(status=404))
        earlier = self.requests.count(path)
        self.requests.append(path)
        if isinstance(route, bytes):
            return Reply(route)
        return route if isinstance(route, Reply) else route[min(earlier, len(route) - 1)]


@contextmanager
def serve(routes: Mapping[str, bytes | Reply | Sequence[Reply]]) -> Iterator[Server]:
    """Serve `routes` at `Server.url`. After the block, that address refuses connections."""
    server = Server(dict(routes))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            reply = server.answer(self.path)
            time.sleep(reply.delay)
            with suppress(ConnectionError):
                self.send_response(302 if reply.redirect else reply.status)
                if reply.redirect:
                    self.send_header("Location", reply.redirect)
                if reply.retry_after:
                    self.send_header("Retry-After", reply.retry_after)
                if reply.content_length:
                    self.send_header("Content-Length", str(len(reply.body)))
                self.end_headers()
                self.wfile.write(reply.body[: reply.cut_after])

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        server.url = f"http://127.0.0.1:{listener.server_port}"
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            listener.shutdown()
