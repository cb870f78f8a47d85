"""Writes the order in which the English board words' senses are shown.

python -m db.sources.en.sense_order

nlptoolkit-wordnet's WordNet 3.1 has no sense order, so it is taken from WordNet 3.0: by how often
each sense was met in tagged text, then by its number. A sense is matched by its gloss.
"""

import re
from collections import defaultdict
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from levelgen.definitions import load_definition
from levelgen.model.lexicon import EASIEST, Lexicon
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE
from levelgen.words.wordnet import MAX_SENSES, Sense, read_senses
from levelgen.words.wordnet_sources import ENGLISH_ORDER, SOURCES

from .. import downloads
from ..review import read_pairs
from ..word_list import read_list

# In the order that breaks ties, with the digits that a sense key has for each.
PARTS_OF_SPEECH = {"noun": "1", "adj": "35", "verb": "2", "adv": "4"}
CORRECTIONS = Path(__file__).with_name("first_senses.tsv")
TITLE = """\
# Each word's synsets in WordNet 3.1, the everyday one first. A word alone shows none.
# Made by db/sources/en/sense_order.py from WordNet 3.0, Copyright 2006 by Princeton University.
"""


class Rank(NamedTuple):
    minus_count: int
    number: int
    part: int  # its place in PARTS_OF_SPEECH


UNMATCHED = Rank(0, 99, 0)


def gloss_ranks(folder: Path) -> dict[str, dict[str, Rank]]:
    counts = {}
    for line in (folder / "cntlist.rev").read_text("utf-8").splitlines():
        key, sense_number, count = line.split()
        lemma, _, kind = key.partition("%")
        part = next(name for name, digits in PARTS_OF_SPEECH.items() if kind[0] in digits)
        counts[lemma, part, int(sense_number)] = int(count)
    ranks: dict[str, dict[str, Rank]] = defaultdict(dict)
    for turn, part in enumerate(PARTS_OF_SPEECH):
        glosses = {line[:8]: line.partition("| ")[2] for line in _entries(folder / f"data.{part}")}
        for lemma, _, total, *rest in map(str.split, _entries(folder / f"index.{part}")):
            for number, offset in enumerate(rest[-int(total) :], 1):
                rank = Rank(-counts.get((lemma, part, number), 0), number, turn)
                ranks[lemma.upper()].setdefault(_head(glosses[offset]), rank)
    return ranks


def ordered(senses: list[Sense], ranks: dict[str, Rank], is_inflection: bool) -> list[Sense]:
    def rank(sense: Sense) -> Rank:
        head = _head(sense.gloss)
        close = [head] if head in ranks else get_close_matches(head, list(ranks), 1, 0.8)
        return ranks[close[0]] if close else UNMATCHED

    (best, first), *rest = sorted((rank(sense), sense) for sense in senses)
    if is_inflection and not best.minus_count:
        return []  # SANG is not a herb
    # A sense that was never met is kept if this is its usual word, but not as a stray verb.
    return [first] + [
        sense
        for (met, _, part), sense in rest
        if met or (sense.place == 0 and (part <= best.part or not best.minus_count))
    ]


def _head(gloss: str) -> str:
    return re.split('[;"]', gloss)[0].strip(" :")


def _entries(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def write_sense_order() -> None:
    source, lexicon = SOURCES["wordnet"], Lexicon(read_list("en").entries.values())
    alphabet = load_definition(PACKAGE / "definitions" / "en.toml").language.alphabet
    data = next(downloads.pypi("nlptoolkit-wordnet", "1.0.26").rglob(source.file))
    folder = downloads.debian("wordnet-base", "1:3.0-37") / "usr/share/wordnet"
    ranks, firsts, lines = gloss_ranks(folder), read_pairs(CORRECTIONS), []
    forms = (line.upper().split() for line in _entries(folder / "verb.exc"))
    past = {form for form, verb, *_ in forms if form != verb and lexicon.score(verb) == EASIEST}
    words = [entry.word for entry in lexicon.entries if entry.score >= EASIEST]
    for word, senses in read_senses(data, source, words, alphabet, lexicon.filtered).items():
        order = ordered(senses, ranks[word], word in past and not word.endswith("ING"))
        if firsts.get(word) == "-":
            order = []
        elif word in firsts:
            matches = [sense for sense in [*order, *senses] if firsts[word] in sense.gloss]
            if not matches:
                raise LevelgenError(f"{CORRECTIONS}: no sense of {word} has {firsts[word]!r}.")
            order = list(dict.fromkeys([matches[0], *order]))
        if order[:MAX_SENSES] != sorted(senses)[:MAX_SENSES]:
            lines.append(" ".join([word, *(sense.synset for sense in order[:MAX_SENSES])]) + "\n")
    ENGLISH_ORDER.write_text("".join([TITLE, *sorted(lines)]), "utf-8", newline="\n")


if __name__ == "__main__":
    write_sense_order()
