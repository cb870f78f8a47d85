"""The model-labelled verdicts that correct what the sources and their frequencies suggest."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
NOT_A_WORD = "x"


class Entry(NamedTuple):
    score: int
    family: str


def read_pairs(path: Path) -> dict[str, str]:
    """A file of `WORD<TAB>value` lines, where `#` starts a comment line."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return dict(rows)


def reviewed(language: str, candidates: dict[str, Entry]) -> dict[str, Entry]:
    """The candidates with `verdicts.tsv` (a score, or x to drop) and `families.tsv` applied."""
    entries = dict(candidates)
    for word, verdict in read_pairs(HERE / language / "verdicts.tsv").items():
        if verdict == NOT_A_WORD:
            entries.pop(word, None)
        else:
            entries[word] = Entry(int(verdict), entries[word].family if word in entries else word)
    for word, family in read_pairs(HERE / language / "families.tsv").items():
        if word in entries:
            entries[word] = entries[word]._replace(family=family)
    return entries


def from_lemmas(language: str, lemmas: Mapping[str, Collection[str]]) -> dict[str, Entry]:
    """A list whose board words are exactly those that `verdicts.tsv` scores.

    `lemmas` gives each accepted word the headwords that it is a form of. A word with no verdict is
    a bonus word in the family of its best-known headword, and is banned if that headword is.
    """
    verdicts = read_pairs(HERE / language / "verdicts.tsv")

    def rank(headword: str) -> tuple[int, str]:
        order = ["1", "2", "3", "4", "-1", "0", NOT_A_WORD]
        return order.index(verdicts.get(headword, "0")), headword

    draft = {}
    for word, headwords in lemmas.items():
        is_on_board = verdicts.get(word) in {"1", "2", "3", "4"}
        headword = word if is_on_board else min(headwords, key=rank, default=word)
        draft[word] = Entry(-1 if verdicts.get(headword) == "-1" else 0, headword)
    return rooted(reviewed(language, draft))


def rooted(entries: dict[str, Entry]) -> dict[str, Entry]:
    """Names each family by its root, so that a word that changes family takes its own along."""
    return {word: entry._replace(family=_root(word, entries)) for word, entry in entries.items()}


def _root(word: str, entries: dict[str, Entry]) -> str:
    """Follows each word's parent to the end; a circle is named by its shortest word."""
    path = [word]
    while (parent := entries[path[-1]].family) in entries and parent not in path:
        path.append(parent)
    if parent not in entries:
        return parent
    return min(path[path.index(parent) :], key=lambda member: (len(member), member))
