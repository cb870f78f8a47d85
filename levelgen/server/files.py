"""Answers requests for the site's files. A name that the site does not list does not exist."""

import logging
import threading
import time
from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from levelgen.model.brand import NO_BRAND, Brand
from levelgen.project.site import SERVICE_WORKER, SITE_INDEX, Site, load_site, site_stamp
from levelgen.support.errors import LevelgenError
from levelgen.support.media_types import media_type_of
from levelgen.support.text_files import file_hash

PAGE = "index.html"
# Looking for changes takes milliseconds, and a visit asks for a hundred files. So the server looks
# when a visit or an update begins, and otherwise once a second.
FIRST_FILES = (PAGE, SITE_INDEX, SERVICE_WORKER)
LOOK_EVERY_SECONDS = 1
log = logging.getLogger(__name__)


class SiteFiles:
    def __init__(
        self,
        out: Path,
        scoreboard: str | None,
        runtime: Path | None = None,
        *,
        preview: bool = True,
        brand: Brand = NO_BRAND,
    ) -> None:
        self._out, self._runtime = out, runtime
        self._load = partial(load_site, out, scoreboard, runtime, preview=preview, brand=brand)
        self._lock = threading.Lock()
        self._stamp = site_stamp(out, runtime)
        self._site = self._load()
        self._next_look = 0.0

    def _current(self, name: str) -> Site:
        with self._lock:
            if name in FIRST_FILES or time.monotonic() >= self._next_look:
                stamp = site_stamp(self._out, self._runtime)
                if stamp != self._stamp:
                    self._site = self._load()
                    self._stamp = stamp
                self._next_look = time.monotonic() + LOOK_EVERY_SECONDS
            return self._site

    def respond(self, request: Request) -> Response:
        name = request.path_params["name"] or PAGE
        try:
            data = self._current(name).read(name)
        except (LevelgenError, OSError) as error:
            log.error("%s", error)  # it names the server's paths, which are not for players
            return PlainTextResponse("The game's files cannot be read just now.", 503)
        if data is None:
            return PlainTextResponse("Not found.", 404)
        tag = f'"{file_hash(data)}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
        if tag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return Response(data, headers=headers, media_type=media_type_of(name))
