"""The parts of WordNet that tell a headword from its forms and a relative from a false friend."""

import re
from collections import defaultdict
from pathlib import Path

from .. import downloads

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
DERIVATION_POINTERS = {"+", "\\"}


class WordNet:
    def __init__(self) -> None:
        folder = downloads.debian("wordnet-base", "1:3.0-37") / "usr/share/wordnet"
        self.parts: defaultdict[str, set[str]] = defaultdict(set)
        self.derived: defaultdict[str, set[str]] = defaultdict(set)
        self.described_by: defaultdict[str, set[str]] = defaultdict(set)
        self.irregular: dict[str, str] = {}
        self._read_senses(folder)
        for name in ("verb", "noun", "adj"):
            for line in (folder / f"{name}.exc").read_text(encoding="utf-8").upper().splitlines():
                form, lemma, *_ = line.split()
                self.irregular.setdefault(form, lemma)

    def _read_senses(self, folder: Path) -> None:
        synsets: dict[tuple[str, str], list[str]] = {}
        links: list[tuple[str, tuple[str, str], int]] = []
        for part, name in PARTS_OF_SPEECH.items():
            for line in (folder / f"data.{name}").read_text(encoding="utf-8").splitlines():
                if line.startswith(" "):
                    continue
                head, gloss = line.split("|", 1)
                fields = head.split()
                end = 4 + 2 * int(fields[3], 16)
                written = [field.split("(")[0] for field in fields[4:end:2]]
                words = synsets[part, fields[0]] = [word.upper() for word in written]
                definition = re.findall("[A-Z]+", " ".join([gloss.split('"')[0].upper(), *words]))
                for word in filter(str.islower, written):
                    self.parts[word.upper()].add(part)
                    self.described_by[word.upper()].update(definition)
                for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                    symbol, offset, target_part, ends = fields[at : at + 4]
                    if symbol in DERIVATION_POINTERS and ends != "0000":
                        target = (target_part.replace("s", "a"), offset)
                        links.append((words[int(ends[:2], 16) - 1], target, int(ends[2:], 16) - 1))
        for word, target, index in links:
            self.derived[word].add(synsets[target][index])
            self.derived[synsets[target][index]].add(word)
