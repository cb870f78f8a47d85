"""An ordinary static host: it serves a folder, sends no CORS header, and knows nothing of apps."""

from starlette.responses import Response
from starlette.staticfiles import StaticFiles

FOLDER = "/game/"


class StaticHost:
    """`replaced` has bytes, a status or a coroutine function for a path. `asked` is its log."""

    def __init__(self, site):
        self.site, self.replaced, self.asked = site, {}, []

    async def __call__(self, scope, receive, send):
        if scope["type"] != "http":
            return
        path = scope["path"].removeprefix(FOLDER)
        self.asked.append(path)
        answer = self.replaced.get(path)
        if callable(answer):
            answer = await answer()
        if answer is None and (self.site / path).is_file():
            respond = StaticFiles(directory=self.site)
        elif isinstance(answer, bytes):
            respond = Response(answer)
        else:
            respond = Response("No.", answer or 404)
        await respond(scope | {"root_path": FOLDER.rstrip("/")}, receive, send)
