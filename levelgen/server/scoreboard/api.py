"""The scoreboard's routes. docs/reference/scoreboard.md describes them."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from levelgen.server.json_api import client_of, json_api, json_body
from levelgen.server.scoreboard import limits
from levelgen.server.scoreboard.credentials import checked_code, checked_secret
from levelgen.server.scoreboard.names import checked_name
from levelgen.server.scoreboard.scoring import ROUND_FIELDS
from levelgen.server.scoreboard.store import Reply, Scoreboard


def make_api(
    scoreboard: Scoreboard, origins: Sequence[str] = (), clock: Callable[[], float] = time.time
) -> Starlette:
    """Pages of the `origins` may call it, besides those of its own."""

    async def create(request: Request) -> Reply:
        body = await _body(request, ["name"], optional=["secret"])
        name = checked_name(body["name"])
        secret = checked_secret(body["secret"]) if "secret" in body else None
        return await run_in_threadpool(scoreboard.create, name, client_of(request), secret)

    async def recover(request: Request) -> Reply:
        body = await _body(request, ["name", "code"])
        name, code = checked_name(body["name"]), checked_code(body["code"])
        return await run_in_threadpool(scoreboard.recover, name, code, client_of(request))

    async def record(request: Request) -> Reply:
        played = scoreboard.scoring.checked_round(await _body(request, ROUND_FIELDS))
        return await run_in_threadpool(scoreboard.record, _token(request), played)

    async def profile(request: Request) -> Reply:
        return await run_in_threadpool(scoreboard.profile, _token(request))

    async def top(_: Request) -> Reply:
        return await run_in_threadpool(scoreboard.top)

    routes = [
        ("POST", "/profiles", create),
        ("POST", "/recoveries", recover),
        ("POST", "/rounds", record),
        ("GET", "/profile", profile),
        ("GET", "/top", top),
    ]
    return json_api("The scoreboard", routes, origins, limits.REQUESTS, clock)


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _body(
    request: Request, fields: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, Any]:
    return await json_body(request, limits.MAX_BODY_BYTES, fields, optional)
