"""`<lang>/words.tsv`: every id ever given, with its word. A dropped word has the score x."""

from collections.abc import Mapping
from pathlib import Path

from levelgen.model.lexicon import Entry
from levelgen.support.errors import LevelgenError
from levelgen.words.word_list import WordList, split_tags

from .review import HERE, NOT_A_WORD
from .tone import inherited_tones

DATABASE = HERE.parent / "word_source.db"
NO_TAGS = "-"


def folder_of(language: str) -> Path:
    """A folder is also a Python package, so that of pt-BR is pt_BR."""
    return HERE / language.replace("-", "_")


def read_list(language: str) -> WordList:
    path, words = folder_of(language) / "words.tsv", WordList()
    for line in path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []:
        number, word, score, family = line.split("\t")
        if score == NOT_A_WORD:
            words.retire(int(number), word)
        else:
            words.put(Entry(int(number), word, int(score), family))
    return words


def read_column(language: str, name: str) -> dict[str, str]:
    """`<lang>/<name>.tsv`, if it is there: each line has a word, a tab, and a text about it."""
    path, texts = folder_of(language) / f"{name}.tsv", {}
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            word, _, text = line.partition("\t")
            if not text.strip() or "\t" in text or word in texts:
                raise LevelgenError(f"{path}: line {number}: is not a new word, a tab and a text.")
            texts[word] = text.strip()
    return texts


def read_labelled_list(language: str) -> WordList:
    """The list with all its labels and texts. Those of dropped words are left out."""
    words = read_list(language)
    tags = {
        word: split_tags("" if text == NO_TAGS else text)
        for word, text in read_column(language, "tags").items()
    }
    tags |= inherited_tones(language, words.entries.values(), tags)
    halves = read_column(language, "compounds")
    families = {entry.word: entry.family for entry in words.entries.values()}
    for entry in list(words.entries.values()):
        half = halves.get(entry.word, "")
        second = families.get(half, half)
        words.put(
            entry._replace(
                tags=tags.get(entry.word, frozenset()),
                second_family="" if second == entry.family else second,
            )
        )
    words.shipped_meanings, words.shipped_spellings, words.shipped_forms = (
        {word: text for word, text in read_column(language, name).items() if word in families}
        for name in ("meanings", "spellings", "forms")
    )
    return words


def write_list(language: str, words: WordList) -> None:
    rows = [(e.word, e.id, str(e.score), e.family) for e in words.entries.values()]
    rows += [(word, number, NOT_A_WORD, word) for number, word in words.retired.items()]
    lines = [
        f"{number}\t{word}\t{score}\t{family}\n" for word, number, score, family in sorted(rows)
    ]
    (folder_of(language) / "words.tsv").write_text(
        "".join(["id\tword\tscore\tfamily\n", *lines]), encoding="utf-8", newline="\n"
    )


def write_forms(language: str, forms: Mapping[str, list[str]]) -> None:
    lines = [f"{word}\t{' '.join(forms[word])}\n" for word in sorted(forms)]
    text = "".join(["# Written by make_list: a board word, then its inflections.\n", *lines])
    (folder_of(language) / "forms.tsv").write_text(text, encoding="utf-8", newline="\n")
