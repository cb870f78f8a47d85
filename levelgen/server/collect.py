"""The route to which the games send their events. docs/reference/results.md describes it."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from levelgen.project.results import Batch, Collector, Receipt
from levelgen.server.app import COLLECT_PATH
from levelgen.server.json_api import json_api, json_body
from levelgen.server.rates import MINUTE, Limit
from levelgen.server.refusal import Refusal

MAX_BODY_BYTES = 32 * 1024
MAX_EVENTS = 100
BATCHES = Limit("batches from this client", 120, MINUTE)
_BATCH_ID = re.compile("[A-Za-z0-9_-]{8,64}")


def make_collect_api(
    collector: Collector, origins: Sequence[str] = (), clock: Callable[[], float] = time.time
) -> Starlette:
    """Pages of the `origins` may call it, besides those of its own. It has no route that reads."""
    writer = _Writer(collector)

    async def receive(request: Request) -> dict[str, Any]:
        body = await json_body(request, MAX_BODY_BYTES, ["id", "events"])
        if not isinstance(body["id"], str) or not _BATCH_ID.fullmatch(body["id"]):
            raise Refusal(400, "bad_batch", "The id must be 8 to 64 of A-Z, a-z, 0-9, - and _.")
        if not isinstance(body["events"], list) or len(body["events"]) > MAX_EVENTS:
            raise Refusal(400, "bad_batch", f"The events must be a list of at most {MAX_EVENTS}.")
        return (await writer.write(Batch(body["id"], body["events"])))._asdict()

    routes = [("POST", f"/{COLLECT_PATH}", receive)]
    return json_api("The collector", routes, origins, BATCHES, clock)


class _Writer:
    """Waiting for the disk takes the longest, so batches that arrive meanwhile share a write."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._waiting: list[tuple[Batch, asyncio.Future[Receipt]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def write(self, batch: Batch) -> Receipt:
        receipt = asyncio.get_running_loop().create_future()
        self._waiting.append((batch, receipt))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        written: Receipt = await asyncio.shield(receipt)
        return written

    async def _write_all(self) -> None:
        while self._waiting:
            taken, self._waiting = self._waiting, []
            try:
                receipts = await run_in_threadpool(self._collector.count, [b for b, _ in taken])
            except Exception as error:  # Each request reports it, and its game tries again.
                for _, future in taken:
                    future.set_exception(error)
            else:
                for (_, future), receipt in zip(taken, receipts, strict=True):
                    future.set_result(receipt)
