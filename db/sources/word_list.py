"""`<lang>/words.tsv`: every id ever given, with its word. A dropped word has the score x."""

from levelgen.model.lexicon import Entry
from levelgen.words.edits_file import Edits

from .review import HERE, NOT_A_WORD

__all__ = ["DATABASE", "HERE", "read_list", "write_list"]

DATABASE = HERE.parent / "word_source.db"


def read_list(language: str) -> Edits:
    path, words = HERE / language / "words.tsv", Edits()
    for line in path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []:
        number, word, score, family = line.split("\t")
        if score == NOT_A_WORD:
            words.retire(int(number), word)
        else:
            words.put(Entry(int(number), word, int(score), family))
    return words


def write_list(language: str, words: Edits) -> None:
    rows = [(e.word, e.id, str(e.score), e.family) for e in words.entries.values()]
    rows += [(word, number, NOT_A_WORD, word) for number, word in words.retired.items()]
    lines = [
        f"{number}\t{word}\t{score}\t{family}\n" for word, number, score, family in sorted(rows)
    ]
    (HERE / language / "words.tsv").write_text(
        "".join(["id\tword\tscore\tfamily\n", *lines]), encoding="utf-8", newline="\n"
    )
