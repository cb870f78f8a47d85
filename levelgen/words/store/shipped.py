"""The lists that come with levelgen: the installed ones, and those of its first release."""

import lzma
from pathlib import Path

from levelgen.support.package import bundled
from levelgen.support.version import VERSION
from levelgen.words.store.tables import Dump, dump_tables, languages_in, opened, parsed, word_count
from levelgen.words.store.text import SHIPPED, BaseList, parse_base
from levelgen.words.word_list import WordList

SHIPPED_DATABASE = bundled("db/word_source.db")
# A database of format 1 does not say which rows its team changed. Comparing it with these does.
FIRST_LISTS = Path(__file__).with_name("first_lists")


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
    words = parsed(dump, SHIPPED_DATABASE, code)
    listed = WordList(words.entries, words.retired, {}, words.shipped_meanings, words.credits)
    return BaseList(listed, SHIPPED, dump.edition, VERSION)


def first_list_path(code: str) -> Path:
    return FIRST_LISTS / f"{code}.tsv.xz"


def first_list(code: str) -> BaseList | None:
    path = first_list_path(code)
    return parse_base(path, lzma.decompress(path.read_bytes())) if path.exists() else None
