"""The editor's routes: its page, its actions, and the game for playing a level.

The editor changes files, so it answers only its own page.
"""

import hashlib
import inspect
import json
import secrets
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import UnionType
from typing import Any, get_args, get_origin

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from levelgen.editor.actions import ACTIONS
from levelgen.editor.results import import_results
from levelgen.editor.session import Session
from levelgen.project import Project
from levelgen.publish.site import runtime_files
from levelgen.results.readers import MAX_EXPORT_BYTES
from levelgen.support.errors import LevelgenError
from levelgen.support.media_types import media_type_of
from levelgen.support.package import PACKAGE
from levelgen.support.text_files import MEGABYTE

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
TOKEN_HEADER = "X-Levelgen-Token"
API_PATH = "/api/"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def play_key(token: str) -> str:
    """The secret in the game's address, since a frame cannot send the token as a header."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Guard:
    """Refuses every request that is not from the editor's own page.

    The Host stops a name that was rebound to this machine, the Origin stops another site's page,
    and the token stops everything else that can reach the port.
    """

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] != "lifespan" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers, port = Headers(scope=scope), scope["server"][1]
        host = headers.get("Host", "")
        ports = (f":{port}", "") if port == 80 else (f":{port}",)
        if host not in (name + end for name in LOOPBACK_NAMES for end in ports):
            return "The editor answers only at the address that `levelgen edit` printed."
        if headers.get("Origin", f"http://{host}") != f"http://{host}":
            return "The editor answers only its own page."
        given = headers.get(TOKEN_HEADER, "").encode()
        if scope["path"].startswith(API_PATH) and not secrets.compare_digest(given, self._token):
            return "This page is not of this run. Open the address that `levelgen edit` printed."
        return None


MAX_REQUEST_BYTES = MEGABYTE // 10  # the largest is a board, or a meaning
# Served as they lie in the package, so that the modules' imports work on disk and here alike.
PAGE_FOLDERS = ("editor/page", "review/report/page")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_PAGE_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
_GAME_POLICY = "frame-ancestors 'self'"


def make_editor(project: Project, token: str) -> ASGIApp:
    session, key = Session(project), play_key(token)
    files = _page_files(project)

    def page(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        return _file(path.name, path.read_bytes(), _PAGE_POLICY) if path else _not_found()

    def game(request: Request) -> Response:
        name, site = request.path_params["name"] or "index.html", session.site
        is_ours = secrets.compare_digest(request.path_params["key"].encode(), key.encode())
        data = site.read(name) if site and is_ours else None
        return _not_found() if data is None else _file(name, data, _GAME_POLICY)

    def run(name: str, values: object) -> dict[str, Any]:
        if name == "state":
            return _called(Session.state, session, values)
        with session.turn:
            reply = _called(ACTIONS[name], session, values)
        return reply | {"address": f"/play/{key}/"} if name == "play" else reply

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        if name != "state" and name not in ACTIONS:
            return _not_found()
        try:
            reply = await run_in_threadpool(run, name, await _values(request))
        except (LevelgenError, OSError) as error:
            reply = {"error": str(error)}
        return _answer(reply)

    def take_results(file: Path, name: str, pack: str, how: str) -> dict[str, Any]:
        with session.turn:
            return import_results(session, file, name, pack, how)

    async def upload(request: Request) -> Response:
        """The body is a file of results, and the query says what to do with it."""
        values = [request.query_params.get(key, "") for key in ("name", "pack", "how")]
        with TemporaryDirectory() as folder:
            file = Path(folder, "results")
            try:
                await _save_body(request, file)
                reply = await run_in_threadpool(take_results, file, *values)
            except (LevelgenError, OSError) as error:
                reply = {"error": str(error)}
        return _answer(reply)

    routes = [
        Route(API_PATH + "import_results", upload, methods=["POST"]),
        Route(API_PATH + "{name}", api, methods=["POST"]),
        Route("/play/{key}/{name:path}", game),
        Route("/{name:path}", page),
    ]
    return Guard(Starlette(routes=routes), token)


def _page_files(project: Project) -> dict[str, Path]:
    paths = (path for folder in PAGE_FOLDERS for path in (PACKAGE / folder).iterdir())
    named = {p.relative_to(PACKAGE).as_posix(): p for p in paths if p.suffix in (".js", ".css")}
    # The game's own rules say which booster a level has.
    game = runtime_files(project.workspace.own_runtime)
    named |= {f"runtime/{name}": path for name, path in game.items() if path.suffix == ".js"}
    return named | {"": PACKAGE / "editor/page/editor.html"}


def _file(name: str, data: bytes, policy: str) -> Response:
    headers = _HEADERS | {"Content-Security-Policy": policy}
    return Response(data, headers=headers, media_type=media_type_of(name))


def _answer(reply: dict[str, Any]) -> Response:
    """A refusal is an answer like any other, with an `error` for the page to show."""
    return Response(json.dumps(reply), headers=_HEADERS, media_type="application/json")


async def _save_body(request: Request, path: Path) -> None:
    with path.open("wb") as file:
        async for chunk in request.stream():
            file.write(chunk)
            if file.tell() > MAX_EXPORT_BYTES:
                raise LevelgenError(f"The file is larger than {MAX_EXPORT_BYTES:,} bytes.")


def _not_found() -> Response:
    return PlainTextResponse("Not found.", 404)


async def _values(request: Request) -> object:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_REQUEST_BYTES:
            raise LevelgenError(f"The request is larger than {MAX_REQUEST_BYTES:,} bytes.")
    try:
        values = json.loads(body)
        json.dumps(values, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    except (ValueError, RecursionError) as error:
        raise LevelgenError("The request is not JSON.") from error
    return values


def _called(action: Callable[..., dict[str, Any]], session: Session, values: Any) -> dict[str, Any]:
    """Calls the action, after checking the page's values against its annotations."""
    signature = inspect.signature(action)
    try:
        signature.bind(session, **values)
    except TypeError as error:
        raise LevelgenError(f"{action.__name__}: {error}.") from error
    for name, value in values.items():
        wanted = signature.parameters[name].annotation
        choices = get_args(wanted) if isinstance(wanted, UnionType) else [wanted]
        kinds = [get_origin(choice) or choice for choice in choices]
        if type(value) not in kinds:
            raise LevelgenError(f"{action.__name__}: {name} is not a {kinds[0].__name__}.")
    return action(session, **values)
