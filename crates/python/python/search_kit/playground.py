"""Serves the playground to this machine: `python -m search_kit.playground`."""

import argparse
import contextlib
import functools
import http.server
import pathlib

_SITE = pathlib.Path(__file__).with_name("site")


class _Handler(http.server.SimpleHTTPRequestHandler):
    # Windows may have other types on record, and a browser refuses a module of the wrong one.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, *_: object) -> None:
        pass


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m search_kit.playground", description=__doc__)
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any that is free (default: 8000)"
    )
    parser.add_argument(
        "--bind", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 serves your network too"
    )
    arguments = parser.parse_args()
    if not _SITE.is_dir():
        parser.error(
            "this package lacks the site: run crates/playground/build, and install it again"
        )
    handler = functools.partial(_Handler, directory=str(_SITE))
    try:
        server = http.server.ThreadingHTTPServer((arguments.bind, arguments.port), handler)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on {arguments.bind}, port {arguments.port}: {error}")
    print(
        f"Open http://{arguments.bind}:{server.server_port}/ in a browser. Ctrl-C ends this.",
        flush=True,
    )
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    _main()
