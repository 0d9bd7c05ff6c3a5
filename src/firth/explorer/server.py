"""Serve the page and its data on the loopback address."""

import mimetypes
import socket
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from firth.errors import (
    COLLECTED_WARNINGS,
    FirthError,
    MissingPackageError,
    SettingError,
    on_command_line,
)
from firth.explorer.groups import GroupViews
from firth.explorer.playground import TooLongError, play
from firth.explorer.query import Data, QueryString
from firth.explorer.texts import TextViews
from firth.explorer.views import Views
from firth.results.json_fields import as_plain

try:
    import uvicorn
    from starlette.applications import Starlette
    from starlette.middleware import Middleware
    from starlette.middleware.trustedhost import TrustedHostMiddleware
    from starlette.requests import Request
    from starlette.responses import FileResponse, JSONResponse, Response
    from starlette.routing import Mount, Route
    from starlette.staticfiles import StaticFiles
except ImportError as error:
    raise MissingPackageError(
        "The explorer needs two packages: pip install starlette uvicorn"
    ) from error

ASSETS = Path(__file__).with_name("assets")
PAGES = ("", "word", "analogy", "axis", "dimensions", "heat", "playground", "search")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
# A picture becomes a PNG by way of a blob.
_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-cache"),
]


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SettingError(
            f"Port {port} is in use or not allowed. Choose another with --port, or 0 for any."
        ) from error
    # Connections inherit this. Without it, a small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(views: Views) -> uvicorn.Server:
    texts, groups = TextViews(views), GroupViews(views)
    for each in (views, groups):
        Thread(target=each.warm_up, daemon=True).start()
    answers: list[Callable[[QueryString], Data]] = [
        *(views.about, views.complete, views.word, views.explain, views.analogy, views.axis),
        *(views.dimensions, views.heat, play, groups.groups),
        *(texts.concordance, texts.senses, texts.search, texts.document),
    ]
    # Python asks the Windows registry, where other programs often leave wrong types.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        *(Route(f"/{name}", _page) for name in PAGES),
        *(Route(f"/api/{answer.__name__}", _endpoint(answer, views)) for answer in answers),
        Mount("/assets", StaticFiles(directory=ASSETS)),
    ]
    # A page from elsewhere can point its own name at this address, and would then read the answers.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app = Starlette(routes=routes, middleware=[hosts])
    return uvicorn.Server(uvicorn.Config(app, log_level="error", headers=_HEADERS, ws="none"))


def _page(_: Request) -> Response:
    return FileResponse(ASSETS / "index.html")


def _endpoint(answer: Callable[[QueryString], Data], views: Views) -> Callable[[Request], Response]:
    """Every response carries the warnings, suggestions and commands of its request."""

    def respond(request: Request) -> Response:
        # Each request runs in a copy of the context.
        COLLECTED_WARNINGS.set(warnings := list[str]())
        query, status = QueryString(request.query_params, views.held), 200
        try:
            data = answer(query) | {"commands": query.commands}
        except FirthError as error:
            # A word that the model lacks is an answer, and no failure of the request.
            data = {"error": on_command_line(error)}
            status = 413 if isinstance(error, TooLongError) else 200
        said = {"warnings": list(map(on_command_line, warnings)), "suggestions": query.suggestions}
        return JSONResponse(as_plain(data | said), status)

    return respond
