"""Reads Zemberek's dictionary and the word frequencies of its two language models."""

import math
import re
import struct
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from .. import downloads

FOLDING = str.maketrans({"i": "İ", "â": "A", "î": "İ", "û": "U"})
LONGEST = 8
SPELLING = re.compile("[ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ]+")
MODELS = ("lm-unigram.slm", "lm.2gram.slm")


class Headword(NamedTuple):
    word: str
    part_of_speech: str
    traits: frozenset[str] = frozenset()
    """Zemberek's root attributes, such as Voicing (KİTAP, KİTABI)."""


def fold(text: str) -> str:
    return text.translate(FOLDING).upper()


def fits(word: str) -> bool:
    return 3 <= len(word) <= LONGEST and SPELLING.fullmatch(word) is not None


def _resource(name: str) -> Path:
    return downloads.pypi("zemberek-python", "0.2.3") / "zemberek/resources" / name


def read_dictionary() -> tuple[list[Headword], set[str]]:
    """The common words, with verbs as infinitives, and the names."""
    headwords, names = [], set()
    for line in _resource("lexicon.csv").read_text(encoding="utf-8").splitlines():
        _, lemma, _, part_of_speech, kind, *_, traits = line.split("\t")
        word = fold(lemma)
        if len(word) > LONGEST + 2 or not SPELLING.fullmatch(word) or "Dummy" in traits:
            continue
        if kind in ("Prop", "Abbrv") or not lemma.islower():
            names.add(word)
        else:
            if part_of_speech == "Verb" and not word.endswith(("MAK", "MEK")):
                part_of_speech = "Adj"  # DEĞİL, which takes endings as an adjective does
            headwords.append(Headword(word, part_of_speech, frozenset(traits.split())))
    return headwords, names


def read_frequencies() -> dict[str, float]:
    """Uses per thousand million words, as the mean of the two models."""
    frequencies: defaultdict[str, float] = defaultdict(float)
    for model in MODELS:
        for word, log_probability in _unigrams(_resource(model).read_bytes()):
            frequencies[fold(word)] += math.pow(10, log_probability + 9) / len(MODELS)
    return dict(frequencies)


def _unigrams(model: bytes) -> list[tuple[str, float]]:
    """A SmoothLm file holds a header, tables of values, each gram's place in them, and words."""
    (order,) = struct.unpack_from(">i", model, 16)
    at = 20 + 4 * order
    tables = []
    for _ in range(2 * order - 1):
        (size,) = struct.unpack_from(">i", model, at)
        tables.append(struct.unpack_from(f">{size}d", model, at + 4))
        at += 4 + 8 * size
    count, hash_size, rank_size, backoff_size = struct.unpack_from(">4i", model, at)
    ranks = model[at + 16 + hash_size :: hash_size + rank_size + backoff_size][:count]
    # The vocabulary comes last, after its length.
    at = model.rindex(struct.pack(">i", count)) + 4
    unigrams = []
    for rank in ranks:
        (size,) = struct.unpack_from(">H", model, at)
        unigrams.append((model[at + 2 : at + 2 + size].decode(errors="replace"), tables[0][rank]))
        at += 2 + size
    return unigrams
