"""Writes `<lang>/words.tsv` from the sources and the verdicts, keeping every id.

    python -m db.sources.make_list en
"""

import importlib
import sys

from .review import HERE, NOT_A_WORD, Entry


def make_list(language: str) -> None:
    entries: dict[str, Entry] = importlib.import_module(f".{language}", __package__).entries()
    path = HERE / language / "words.tsv"
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
    ids = {word: int(number) for number, word, *_ in (line.split("\t") for line in lines)}
    new_words = sorted(entries.keys() - ids.keys())
    ids |= {word: n for n, word in enumerate(new_words, max(ids.values(), default=0) + 1)}
    rows = ["id\tword\tscore\tfamily"]
    for word in sorted(ids):
        score, family = entries.get(word, (NOT_A_WORD, word))
        rows.append(f"{ids[word]}\t{word}\t{score}\t{family}")
    path.write_text("\n".join(rows) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        make_list(argument)
