"""Short senses from the data files of nlptoolkit-wordnet. Its code is never imported."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from levelgen.model.language import Alphabet
from levelgen.support.errors import LevelgenError
from levelgen.words.wordnet_sources import SOURCES, Source

PACKAGE = "nlptoolkit-wordnet"
MAX_SENSES = 3
MAX_SENSE_LENGTH = 160

# The files hold one synset a line. An XML parser takes several times as long as these.
_LITERAL = re.compile(r"<LITERAL>([^<(]*)(?:\([aip]+\))?<SENSE>(\d+)")  # main(a): attributive
_SYNSET = re.compile(r"<ID>(?:\w+-)?([^<]*)</ID>.*<DEF>([^<]*)")


class Sense(NamedTuple):
    """One of a word's synsets. Without a better order, senses sort by the first three fields."""

    is_folded: bool  # KAR is kar before it is kâr
    number: int
    place: int  # among the synset's words, of which the first is the usual one
    synset: str
    gloss: str


@dataclass(frozen=True)
class WordNet:
    source: Source
    path: Path
    version: str
    licence: str

    @classmethod
    def installed(cls, name: str) -> "WordNet | None":
        try:
            package = distribution(PACKAGE)
        except PackageNotFoundError:
            return None
        source = SOURCES[name]
        path = Path(str(package.locate_file(f"WordNet/data/{source.file}")))
        licence = package.read_text("licenses/LICENSE") or package.read_text("LICENSE") or ""
        return cls(source, path, package.version, licence)

    def meanings(
        self, words: Collection[str], alphabet: Alphabet, banned: Container[str]
    ) -> dict[str, list[str]]:
        """A few senses for each of the words that has any, the everyday one first."""
        orders, meanings = self.source.sense_orders(), {}
        for word, senses in read_senses(self.path, self.source, words, alphabet, banned).items():
            if word in orders:
                glosses = {sense.synset: sense.gloss for sense in senses}
                chosen = [glosses[synset] for synset in orders[word] if synset in glosses]
            else:
                chosen = [sense.gloss for sense in sorted(senses)]
            chosen[1:] = [g for g in chosen[1:] if not self.source.aside_gloss.search(g)]
            if chosen:
                meanings[word] = list(dict.fromkeys(map(_shortened, chosen)))[:MAX_SENSES]
        return meanings


def read_senses(
    path: Path, source: Source, words: Collection[str], alphabet: Alphabet, banned: Container[str]
) -> dict[str, list[Sense]]:
    """The words' senses that are fit to show: no names, no slang and nothing offensive."""
    wanted = {_small(word, alphabet): word for word in words}
    folds = {ord(key): _small(to, alphabet) for key, to in alphabet.fold.items() if len(key) == 1}
    senses = defaultdict(list)
    for line in _lines(path):
        literals = _LITERAL.findall(line)
        # A name has a capital, so it never matches.
        hits = [
            (place, word)
            for place, (literal, _) in enumerate(literals)
            if (word := wanted.get(literal if literal.isascii() else literal.translate(folds)))
        ]
        synset = _SYNSET.search(line) if hits else None
        if not synset or any(mark in line for mark in source.unfit_marks):
            continue
        gloss = " ".join(synset[2].replace("&amp;", "&").split())
        told = re.findall(r"\w+", alphabet.capitals(gloss))
        if not gloss or source.unfit_gloss.search(gloss) or any(w in banned for w in told):
            continue
        is_rude = any(alphabet.capitals(literal) in banned for literal, _ in literals)
        for place, word in hits:
            # Among rude synonyms, only the usual word is polite.
            if not (is_rude and place):
                literal, number = literals[place]
                is_folded = literal not in wanted
                senses[word].append(Sense(is_folded, int(number), place, synset[1], gloss))
    return senses


def _small(word: str, alphabet: Alphabet) -> str:
    return word.translate(str.maketrans(alphabet.upper, alphabet.lower))


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8") as file:
            yield from file
    except (OSError, UnicodeDecodeError) as error:
        raise LevelgenError(
            f"{path}: cannot be read. Install {PACKAGE} again, or uninstall it."
        ) from error


def _shortened(gloss: str) -> str:
    gloss = re.split(r'[:;] +"', gloss)[0]  # an example follows
    gloss = re.sub(r"`([^`']*)'", r"‘\1’", gloss)
    if len(gloss) <= MAX_SENSE_LENGTH:
        return gloss
    head = gloss[:MAX_SENSE_LENGTH]
    if (end := head.rfind("; ")) > MAX_SENSE_LENGTH // 4:
        return head[:end]
    # A Turkish gloss ends in its main noun, so the middle is what goes.
    half = MAX_SENSE_LENGTH // 2 - 2
    return f"{gloss[:half].rpartition(' ')[0]} … {gloss[-half:].partition(' ')[2]}"
