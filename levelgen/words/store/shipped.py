"""The word lists that come with levelgen.

Those that every workspace starts with are in the shipped database. Each further language has a
compressed list.tsv, which is read only when that language is used.
"""

import lzma
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from levelgen.support.package import bundled, further_languages
from levelgen.support.version import VERSION
from levelgen.words.store.tables import (
    Dump,
    dump_tables,
    languages_in,
    opened,
    parse_dump,
    word_count,
)
from levelgen.words.store.text import SHIPPED, BaseList, parse_base, read_origin

SHIPPED_DATABASE = bundled("db/word_source.db")
PACKED_LIST = "list.tsv.xz"


def is_shipped_database(path: Path) -> bool:
    return path.resolve() == SHIPPED_DATABASE.resolve()


def shipped_languages() -> list[str]:
    with opened(SHIPPED_DATABASE) as database:
        return sorted({*languages_in(database), *further_languages()})


def shipped_count(code: str) -> int:
    """How many words the shipped database has for the language."""
    with opened(SHIPPED_DATABASE) as database:
        return word_count(database, code)


def shipped_dump(code: str) -> Dump:
    with opened(SHIPPED_DATABASE) as database:
        return dump_tables(database, SHIPPED_DATABASE, code)


def shipped_edition(code: str) -> str | None:
    """A hash of the installed list, if there is one. This is far quicker than reading it."""
    if folder := further_languages().get(code):
        with lzma.open(folder / PACKED_LIST) as file:
            head = file.readline() + file.readline()
        return read_origin(folder / PACKED_LIST, head).edition
    dump = shipped_dump(code)
    return dump.edition if dump.words else None


def shipped_list(code: str, dump: Dump | None = None) -> BaseList | None:
    """Pass the shipped database's `dump` if it is already loaded, to avoid reading it again."""
    if folder := further_languages().get(code):
        return _unpacked(folder / PACKED_LIST)
    dump = dump or shipped_dump(code)
    if not dump.words:
        return None
    listed = replace(parse_dump(dump, SHIPPED_DATABASE, code), meanings={})
    return BaseList(listed, SHIPPED, dump.edition, VERSION)


@lru_cache(maxsize=1)  # A command often reads one language several times.
def _unpacked(path: Path) -> BaseList:
    return replace(parse_base(path, lzma.decompress(path.read_bytes())), release=VERSION)


def shipped_stamp() -> list[tuple[int, int]]:
    """The sizes and times of the shipped lists, which change when a list does."""
    files = [SHIPPED_DATABASE, *(folder / PACKED_LIST for folder in further_languages().values())]
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]
