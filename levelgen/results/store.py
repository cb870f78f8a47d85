"""A pack's imported results. docs/reference/results.md describes the format."""

import json
from pathlib import Path

from levelgen.results.statistics import PlayerResults, Tally
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, compact_json, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

RESULTS_FORMAT = 1
MAX_RESULTS_BYTES = 200 * MEGABYTE


def write_results(path: Path, results: PlayerResults) -> None:
    """One row on each line, for `git diff`."""
    levels = [
        [
            variant,
            number,
            t.starts,
            t.finishes,
            round(t.hints, 2),
            t.hinted,
            round(t.seconds),
            t.timed,
        ]
        for variant, tallies in sorted(results.variants.items())
        for number, t in sorted(tallies.items())
    ]
    lists: dict[str, list[object]] = {
        "sources": [*results.sources],
        "levels": [*levels],
        "boards": [*sorted(results.boards.items())],
        "dismissed": [*sorted(results.dismissed)],
        "refused": [*sorted(results.refused.items())],
    }
    parts = [f'"format":{RESULTS_FORMAT}']
    parts += [
        f'"{key}":[\n' + ",\n".join(map(compact_json, rows)) + "]" for key, rows in lists.items()
    ]
    write_whole(path, ("{" + ",\n".join(parts) + "}\n").encode())


def read_results(path: Path) -> PlayerResults:
    """There are none if there is no file."""
    results = PlayerResults()
    if not path.exists():
        return results
    try:
        stored = json.loads(read_text(path, MAX_RESULTS_BYTES))
        refuse_newer(path, stored["format"], RESULTS_FORMAT)
        for variant, number, *counts in stored["levels"]:
            starts, finishes, hints, hinted, seconds, timed = counts
            if not all(0 <= count < 2**63 for count in counts):
                raise ValueError(counts)
            results.count(
                str(variant), int(number), Tally(starts, finishes, hints, hinted, seconds, timed)
            )
        results.boards = {int(number): str(board) for number, board in stored["boards"]}
        results.refused.update({str(word): int(tries) for word, tries in stored["refused"]})
        results.dismissed = set(map(str, stored["dismissed"]))
        results.sources = list(map(str, stored["sources"]))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise FileError(
            path, "is damaged. Restore it from version control, or delete it and import again."
        ) from error
    return results
