"""The lists that come with levelgen."""

from dataclasses import replace
from pathlib import Path

from levelgen.support.package import bundled
from levelgen.support.version import VERSION
from levelgen.words.store.tables import (
    Dump,
    dump_tables,
    languages_in,
    opened,
    parse_dump,
    word_count,
)
from levelgen.words.store.text import SHIPPED, BaseList

SHIPPED_DATABASE = bundled("db/word_source.db")


def is_shipped_database(path: Path) -> bool:
    return path.resolve() == SHIPPED_DATABASE.resolve()


def shipped_languages() -> list[str]:
    with opened(SHIPPED_DATABASE) as database:
        return languages_in(database)


def shipped_count(code: str) -> int:
    with opened(SHIPPED_DATABASE) as database:
        return word_count(database, code)


def shipped_dump(code: str) -> Dump:
    with opened(SHIPPED_DATABASE) as database:
        return dump_tables(database, SHIPPED_DATABASE, code)


def shipped_list(code: str, dump: Dump | None = None) -> BaseList | None:
    dump = dump or shipped_dump(code)
    if not dump.words:
        return None
    listed = replace(parse_dump(dump, SHIPPED_DATABASE, code), meanings={})
    return BaseList(listed, SHIPPED, dump.edition, VERSION)
