"""A pack's imported results. docs/reference/results.md describes the format.

Each import and each dismissed word is a file of its own, so that git merges any two branches. The
results are what is left when the imports are read in the order of their times.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from levelgen.definitions.workspace import Workspace
from levelgen.model.level import Level, board_id, fingerprint
from levelgen.results.statistics import Place, PlayerResults, Tally
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, compact_json, file_hash, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

RESULTS_FORMAT = 2
MAX_RESULTS_BYTES = 200 * MEGABYTE
_DISMISSED = "dismissed"
_TIME = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True)
class Import:
    """What one file brought, and which of the earlier imports' results it replaces.

    `sources` identify the file. Of two imports with the same first source, only the later counts.
    """

    results: PlayerResults
    sources: list[str]
    replaces_variants: list[str] = field(default_factory=list)
    replaces_refused: bool = False


def results_files(folder: Path) -> list[Path]:
    """Returns every file that the pack's results are read from."""
    return [_format_1_file(folder), *_import_files(folder), *_dismissal_files(folder)]


def read_results(workspace: Workspace, pack: str, levels: Iterable[Level] = ()) -> PlayerResults:
    """There are none if there are no files. Format 1 needs the `levels` to name its boards."""
    folder = workspace.results_folder(pack)
    imports = [_read_import(path) for path in _import_files(folder)]
    if _format_1_file(folder).exists():
        imports.insert(0, _read_format_1(workspace, pack, levels))
    results = PlayerResults()
    for found in _in_force(imports):
        results.add(found.results)
        results.dismissed |= found.results.dismissed
        if found.results:
            results.sources.update(found.sources)
    for path in _dismissal_files(folder):
        with _stored(path) as stored:
            results.dismissed.add(str(stored["word"]))
    return results


def write_import(folder: Path, new: Import) -> None:
    """The caller holds the folder's lock."""
    write_whole(folder / f"{_next_time(folder)}-{new.sources[0][:8]}.json", _text_of(new))
    # An import that is wholly replaced is emptied to save space. If it were deleted, git would
    # take it for renamed, and two branches that each replaced it would conflict.
    paths = _import_files(folder)
    imports = [_read_import(path) for path in paths]
    for path, whole, left in zip(paths, imports, _in_force(imports), strict=True):
        if whole.results and not left.results:
            write_whole(path, _text_of(left))


def write_dismissal(folder: Path, word: str, *, is_dismissed: bool) -> None:
    """The file is named by a hash, since Windows refuses such names as AUX and CON."""
    path = folder / _DISMISSED / f"{file_hash(word.encode())}.json"
    if is_dismissed:
        write_whole(path, f"{compact_json({'format': RESULTS_FORMAT, 'word': word})}\n".encode())
    else:
        path.unlink(missing_ok=True)


def _in_force(imports: list[Import]) -> list[Import]:
    """Returns each of the imports, oldest first, without what later ones have replaced."""
    kept: list[Import] = []
    later_sources: set[str] = set()
    replaced: set[str] = set()
    are_words_replaced = False
    for found in reversed(imports):
        left = PlayerResults(dismissed=found.results.dismissed)
        if not found.sources or found.sources[0] not in later_sources:
            variants = found.results.variants.items()
            left.variants = {v: rows for v, rows in variants if v.casefold() not in replaced}
            if not are_words_replaced:
                left.refused = found.results.refused
        kept.append(replace(found, results=left))
        later_sources.update(found.sources[:1])
        replaced.update(variant.casefold() for variant in found.replaces_variants)
        are_words_replaced |= found.replaces_refused
    return kept[::-1]


def _import_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.json"))


def _dismissal_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{_DISMISSED}/[!.]*.json"))


def _next_time(folder: Path) -> str:
    """A new import comes after the stored ones, even if this machine's clock is behind."""
    time = datetime.now(UTC)
    for path in _import_files(folder):
        with suppress(ValueError, OverflowError):
            then = datetime.strptime(path.stem.rpartition("-")[0], _TIME).replace(tzinfo=UTC)
            time = max(time, then + timedelta(seconds=1))
    return time.strftime(_TIME)


def _text_of(stored: Import) -> bytes:
    """One row is on each line, for people and for `git diff`."""
    head = {
        "format": RESULTS_FORMAT,
        "sources": stored.sources,
        "replaces": {"variants": stored.replaces_variants, "refused": stored.replaces_refused},
    }
    levels = [
        [variant, *place, *(round(count, 2) for count in astuple(tally))]
        for variant, tallies in sorted(stored.results.variants.items())
        for place, tally in sorted(tallies.items())
    ]
    parts = [f'"{key}":{compact_json(value)}' for key, value in head.items()]
    for key, rows in (("levels", levels), ("refused", sorted(stored.results.refused.items()))):
        parts.append(f'"{key}":[\n' + ",\n".join(map(compact_json, rows)) + "]")
    return ("{" + ",\n".join(parts) + "}\n").encode()


def _read_import(path: Path) -> Import:
    with _stored(path) as stored:
        replaces = stored["replaces"]
        return Import(
            _results_of(stored["levels"], stored["refused"]),
            list(map(str, stored["sources"])),
            list(map(str, replaces["variants"])),
            bool(replaces["refused"]),
        )


def _results_of(levels: Iterable[list[Any]], refused: Iterable[list[Any]]) -> PlayerResults:
    results = PlayerResults()
    for variant, number, board, *counts in levels:
        starts, finishes, hints, hinted, seconds, timed = counts
        if not all(0 <= count < 2**63 for count in counts):
            raise ValueError(counts)
        tally = Tally(starts, finishes, hints, hinted, seconds, timed)
        results.count(str(variant), Place(int(number), str(board)), tally)
    results.refused.update({str(word): int(attempts) for word, attempts in refused})
    return results


def _format_1_file(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.json")


def _read_format_1(workspace: Workspace, pack: str, levels: Iterable[Level]) -> Import:
    """Format 1 was one file for a pack. It is never written again, and counts as the first import.

    It has each level's fingerprint, and one that fits none of the `levels` is of a board that is
    gone. It does not say which boards a variant pack had, so those results go by their numbers.
    """
    ids = {fingerprint(level): board_id(level.board) for level in levels}
    with _stored(_format_1_file(workspace.results_folder(pack))) as stored:
        boards = {number: ids.get(mark, mark) for number, mark in stored["boards"]}
        names = {str(row[0]) for row in stored["levels"]}
        packs = {name for name in names if workspace.variant_named(pack, name)}
        rows = []
        for variant, number, *counts in stored["levels"]:
            board = "" if variant in packs else boards.get(number, "")
            rows.append(["" if variant == pack else variant, number, board, *counts])
        results = _results_of(rows, stored["refused"])
        results.dismissed = set(map(str, stored["dismissed"]))
        return Import(results, list(map(str, stored["sources"])))


@contextmanager
def _stored(path: Path) -> Iterator[Any]:
    """Gives the file's JSON. A wrong shape that shows within the block is reported as damage."""
    try:
        stored = json.loads(read_text(path, MAX_RESULTS_BYTES))
        refuse_newer(path, stored["format"], RESULTS_FORMAT)
        yield stored
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise FileError(
            path, "is damaged. Restore it from version control, or delete it and import again."
        ) from error
