"""The web application, and the server that runs it.

A file name that the site does not list does not exist.
"""

import contextlib
import errno
import os
import socket
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from levelgen.model.brand import NO_BRAND, Brand
from levelgen.model.economy import Economy
from levelgen.publish.live import LiveSite
from levelgen.publish.site import SERVICE_WORKER, SITE_INDEX, load_site, site_stamp
from levelgen.support.errors import LevelgenError
from levelgen.support.media_types import media_type_of
from levelgen.support.text_files import file_hash

PAGE = "index.html"
# A visit or an update begins with one of these, so they always come from the newest site.
FIRST_FILES = (PAGE, SITE_INDEX, SERVICE_WORKER)


def _respond(site: LiveSite, request: Request) -> Response:
    name = request.path_params["name"] or PAGE
    data = site.current(look_now=name in FIRST_FILES).read(name)
    if data is None:
        return PlainTextResponse("Not found.", 404)
    tag = f'"{file_hash(data)}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(data, headers=headers, media_type=media_type_of(name))


LOOPBACK = "127.0.0.1"
API_PATH = "api/"
COLLECT_PATH = f"{API_PATH}results"


def make_app(
    out: Path,
    api: ASGIApp | None = None,
    runtime: Path | None = None,
    *,
    preview: bool = True,
    brand: Brand = NO_BRAND,
    economy: Economy | None = None,
) -> Starlette:
    """The games as they are in `out`, for a playtest. No gate is asked."""
    load = partial(
        load_site,
        out,
        API_PATH if api else None,
        runtime,
        preview=preview,
        brand=brand,
        economy=economy,
    )
    return site_app(LiveSite(load, partial(site_stamp, out, runtime)), api)


def site_app(
    site: LiveSite, api: ASGIApp | None = None, collect_api: Starlette | None = None
) -> Starlette:
    """The games, with the scoreboard's routes and the collector's if they are given."""
    routes: list[BaseRoute] = [Route(f"/{COLLECT_PATH}", collect_api)] if collect_api else []
    if api:
        routes.append(Mount(f"/{API_PATH}", api))
    return Starlette(routes=[*routes, Route("/{name:path}", partial(_respond, site))])


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Listens on the first of the ports that is free. Port 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded
            code = getattr(error, "errno", None)
            # Windows reserves ranges of ports for Hyper-V, and denies access to those.
            is_reserved = isinstance(error, PermissionError) and port != ports[-1]
            if code != errno.EADDRINUSE and not is_reserved:
                cause = os.strerror(code) if code and code > 0 else "No such host"
                raise LevelgenError(
                    f"{host}:{port}: cannot listen there: {cause}. Choose another host or port."
                ) from error
        else:
            # Connections inherit this. Without it each small reply waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise LevelgenError(f"{host}:{ports[0]}: is already in use. Choose another with --port.")


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: ASGIApp, listener: socket.socket, proxies: Sequence[str] = ()) -> None:
    """Serves until interrupted. X-Forwarded-For is believed from the `proxies` alone."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        ws="none",
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        timeout_graceful_shutdown=3,
    )
    with listener, contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
