"""Serves the site on this machine, rebuilds it on every save, and tells open pages."""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from traceback import format_exc
from typing import Any
from urllib.parse import unquote, urlsplit
from uuid import uuid4

from watchfiles import Change, watch

from site_builder import bundled
from site_builder.content.project import Project
from site_builder.errors import UserError
from site_builder.jobs.cache import Files
from site_builder.site.build import Builder, Built
from site_builder.site.pack import type_of
from site_builder.terminal import note


def source_changes(project: Project) -> Iterator[bool]:
    """True after a save; False now and then while nothing happens."""

    def folders() -> dict[str, int]:
        sources = project.content, project.templates, project.figures
        return {str(folder): folder.stat().st_ino for folder in sources if folder.is_dir()}

    while True:
        with suppress(FileNotFoundError):
            watched, fresh = folders(), True
            paths = [*watched] or [str(bundled.TEMPLATES)]
            for changes in watch(*paths, step=10, rust_timeout=100, yield_on_timeout=True):
                # A folder that came, went or was replaced needs a new watch.
                if watched != folders() or any((Change.deleted, path) in changes for path in paths):
                    break
                yield fresh or bool(changes)
                fresh = False


EVENTS, RELOADER = "/.events", "/.reload.js"
MISSING_PAGE = (
    b'<!doctype html><title>No such page</title><link rel="icon" href="data:,">'
    b'<body style="font: 1.1rem system-ui; margin: 3rem"><p>The site has no such page. '
    b'This will reload when it has. <a href="/">Go to the essay.</a></p>'
)


class Preview:
    """The last good site, which is all that can be served, and the last build's errors."""

    def __init__(self, project: Project) -> None:
        self.builder = Builder(project, self.show)
        self.files: Files = {}
        self.state = {"build": "", "error": ""}
        self.changed = threading.Condition()

    def rebuild(self) -> None:
        try:
            self.builder.build(wants_draft=lambda _: True)
        except Exception as error:  # Whatever went wrong, the next save deserves a try.
            cause = str(error) if isinstance(error, UserError | OSError) else format_exc()
            note(f"Error: {cause}")
            self.tell(self.state | {"error": cause})

    def show(self, built: Built) -> None:
        self.files = built.files
        self.tell({"build": uuid4().hex, "error": ""})

    def tell(self, state: dict[str, str]) -> None:
        with self.changed:
            self.state = state
            self.changed.notify_all()

    def state_after(self, known: object) -> dict[str, str]:
        with self.changed:
            self.changed.wait_for(lambda: self.state is not known, timeout=15)
            return self.state


class Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *request: Any) -> None:
        self.preview = preview
        super().__init__(*request)

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        # Another site could point its own name at this machine, and read a draft through it.
        if self.headers.get("Host", "").partition(":")[0] not in ("localhost", "127.0.0.1"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        with suppress(ConnectionError):
            return self.send_events() if path == EVENTS else self.send_file(path)

    def send_file(self, path: str) -> None:
        build, files = self.preview.state["build"], self.preview.files
        name = path[1:] + ("index.html" if path.endswith("/") else "")
        data, status = files.get(name), HTTPStatus.OK
        if path == RELOADER:
            data = (bundled.TEMPLATES / "js" / "reload.js").read_bytes()
        if data is None and not name.endswith(".html"):
            return self.send_error(HTTPStatus.NOT_FOUND)
        if data is None:  # After a failed build, nobody knows yet whether it is missing.
            failed = self.preview.state["error"]
            data, status = MISSING_PAGE, HTTPStatus.OK if failed else HTTPStatus.NOT_FOUND
        if name.endswith(".html"):
            data += f'<script type="module" src="{RELOADER}?{build}"></script>'.encode()
        self.start(type_of(name), status)
        self.wfile.write(data)
        return None

    def send_events(self) -> None:
        self.start("text/event-stream")
        state = None
        while True:
            state = self.preview.state_after(state)
            self.wfile.write(f"data: {json.dumps(state)}\n\n".encode())

    def start(self, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        """Requests would bury the build's messages."""


class Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows this would let a second server share the port, and steal its requests.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()


def serve_project(project: Project, port: int) -> None:
    preview = Preview(project)
    try:
        server = Server(("127.0.0.1", port), partial(Handler, preview))
    except OSError as error:
        raise UserError(f"--port: cannot use {port} ({error.strerror}). Choose another.") from None
    with server, suppress(KeyboardInterrupt):
        changes = source_changes(project)
        next(changes)  # Watch first, so that a save during the first build is seen.
        preview.rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        note("Serving. Save a file to rebuild; press Ctrl-C to stop.")
        for _ in filter(None, changes):
            preview.rebuild()
