"""A stand-in for the site that hosts a repository and its releases."""

import contextlib
import functools
import http.server
import threading
from pathlib import Path


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def serving(folder):
    """Gives the address at which the folder is served, on this machine only."""
    handler = functools.partial(QuietFiles, directory=Path(folder).absolute())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
