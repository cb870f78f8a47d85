"""Reads a Hunspell dictionary into headwords and their forms. spylls parses the two files."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spylls.hunspell.readers import read_aff, read_dic
from spylls.hunspell.readers.file_reader import BaseReader, FileReader

from levelgen.support.errors import FileError
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import MEGABYTE, read_bytes, read_text

MAX_DICTIONARY_BYTES = 100 * MEGABYTE
MAX_SHRINK = 2  # an ending seldom shortens a word by more letters than this (hacer, haz)
# How dictionaries mark names and abbreviations in the notes after an entry.
_NAME_NOTE = re.compile(
    r"\s.*(CAT=np\b|ABR=1|\bpo:(np|npr|prn|patr|prop|proper_?noun|noun_prs|abbr?\w*|sig)\b)"
)
_STEM_NOTE = re.compile(r"\[\$(\w+)\$.*")  # jspell's way to write Hunspell's st:
_ENCODINGS = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis-620"}  # Python has other names.

Rule = Any  # a prefix or suffix rule of spylls, which has no types
Ending = tuple[str, tuple[Rule, ...]]  # A word, and the suffixes that made it.


@dataclass
class Headword:
    """`stem` is the headword that the dictionary says this one is an irregular form of."""

    forms: set[str] = field(default_factory=set)
    stem: str | None = None
    begins_compounds: bool = False


@dataclass
class Dictionary:
    """Words are spelled as the dictionary has them. `unfit` ones are not to be suggested."""

    headwords: dict[str, Headword] = field(default_factory=lambda: defaultdict(Headword))
    has_rules: bool = True
    names: set[str] = field(default_factory=set)
    unfit: set[str] = field(default_factory=set)
    compound_parts: set[str] = field(default_factory=set)
    longer_words: list[str] = field(default_factory=list)


class Affixes:
    """Applies the rules of an .aff file, as spylls has read it."""

    def __init__(self, aff: Any) -> None:
        self._aff = aff
        self._unfit = {aff.FORBIDDENWORD, aff.NOSUGGEST, aff.ONLYINCOMPOUND, aff.SUBSTANDARD}
        self._matching: dict[tuple[str, str], list[Rule]] = {}
        self._wordlike = {
            flag: sorted(filter(_makes_letters, rules), key=_growth)
            for flag, rules in aff.SFX.items()
        }
        self._prefixes = {flag: [*filter(_makes_letters, rules)] for flag, rules in aff.PFX.items()}
        # The rules look at no more of a word's end than this, so words that end alike share them.
        self._reach = {
            flag: max(max(len(re.sub(r"\[.*?\]", ".", r.condition)), len(r.strip)) for r in rules)
            for flag, rules in self._wordlike.items()
            if rules
        }

    def suffixed(
        self, stem: str, flags: Iterable[str], longest: int = 100
    ) -> Iterator[tuple[str, Rule]]:
        for flag in filter(self._reach.__contains__, flags):
            key = flag, stem[-self._reach[flag] :]
            if key not in self._matching:
                self._matching[key] = [
                    rule
                    for rule in self._wordlike[flag]
                    if stem.endswith(rule.strip) and rule.cond_regexp.search(stem)
                ]
            for rule in self._matching[key]:
                form = stem.removesuffix(rule.strip) + rule.add
                if len(form) > longest:  # The rules are in order of the letters that they add.
                    break
                yield form, rule

    def prefixed(self, stem: str, flags: Iterable[str]) -> Iterator[tuple[str, Rule]]:
        for flag in flags:
            for rule in self._aff.PFX.get(flag, ()):
                if stem.startswith(rule.strip) and rule.cond_regexp.search(stem):
                    yield rule.add + stem.removeprefix(rule.strip), rule

    def words(self, stem: str, flags: set[str], longest: int) -> set[str]:
        """All that Hunspell accepts of an entry, which may have a prefix and up to two suffixes."""
        needs_affix = self._aff.NEEDAFFIX in flags
        endings = self._endings(stem, flags, longest)
        words = {
            word
            for word, suffixes in endings
            if (self._is_whole(suffixes) if suffixes else not needs_affix)
        }
        for prefix in self._prefixes_of(flags):
            room = longest - _growth(prefix)
            if len(stem) <= room + MAX_SHRINK:  # A prefix may allow suffixes of its own.
                fitting = [ending for ending in endings if len(ending[0]) <= room]
                words.update(self._with_prefix(prefix, fitting))
                words.update(self._with_prefix(prefix, self._endings(stem, prefix.flags, room)))
        for word, suffixes in endings[1:]:  # A suffix may allow prefixes of its own.
            for prefix in self._prefixes_of(suffixes[-1].flags):
                if len(word) + _growth(prefix) <= longest:
                    words.update(self._with_prefix(prefix, [(word, suffixes)]))
        return {word for word in words if len(word) <= longest and word.isalpha()}

    def _prefixes_of(self, flags: set[str]) -> list[Rule]:
        return [rule for flag in self._prefixes.keys() & flags for rule in self._prefixes[flag]]

    def _endings(self, stem: str, flags: Collection[str], longest: int) -> list[Ending]:
        endings: list[Ending] = [(stem, ())]
        for form, first in self.suffixed(stem, flags, longest + MAX_SHRINK):
            if len(form) <= longest:
                endings.append((form, (first,)))
            endings += [
                (word, (first, rule)) for word, rule in self.suffixed(form, first.flags, longest)
            ]
        return endings

    def _with_prefix(self, prefix: Rule, endings: list[Ending]) -> Iterator[str]:
        for word, suffixes in endings:
            crosses = not suffixes or (prefix.crossproduct and suffixes[0].crossproduct)
            fits = word.startswith(prefix.strip) and prefix.cond_regexp.search(word)
            if crosses and fits and self._is_whole(suffixes, prefix):
                yield prefix.add + word.removeprefix(prefix.strip)

    def _is_whole(self, suffixes: tuple[Rule, ...], prefix: Rule | None = None) -> bool:
        """Whether these affixes finish a word. Each half of a circumfix needs the other."""
        aff, rules = self._aff, (*suffixes, prefix) if prefix else suffixes
        opens = prefix is not None and aff.CIRCUMFIX in prefix.flags
        closes = any(aff.CIRCUMFIX in rule.flags for rule in suffixes)
        return (
            opens == closes
            and all(self._unfit.isdisjoint(rule.flags) for rule in rules)
            and not all(aff.NEEDAFFIX in rule.flags for rule in rules)
        )

    def begins_compounds(self, stem: str, flags: set[str]) -> bool:
        mark = self._aff.COMPOUNDBEGIN
        return mark is not None and (
            mark in flags or any(mark in rule.flags for _, rule in self.suffixed(stem, flags))
        )


def _makes_letters(rule: Rule) -> bool:
    return bool(rule.add.isalpha() or not rule.add)


def _growth(rule: Rule) -> int:
    return len(rule.add) - len(rule.strip)


def affix_file(dic: Path) -> Path | None:
    beside = (dic.with_suffix(suffix) for suffix in (".aff", ".AFF"))
    return next(filter(Path.is_file, beside), None) if dic.suffix.lower() == ".dic" else None


def read_dictionary(
    dic: Path, aff_path: Path, longest: int, *, with_forms: bool = True, progress: Progress = SILENT
) -> Dictionary:
    """Makes the forms of up to `longest` letters."""
    aff, context = _read_rules(aff_path)
    dictionary, lines = Dictionary(), []
    for line in read_text(dic, MAX_DICTIONARY_BYTES, context.encoding).split("\n"):
        word = re.split(r"[/\t]| \w\w:", line, maxsplit=1)[0].strip()
        if not word or line[0] in "#\t" or word.isdigit():
            continue
        if _NAME_NOTE.search(line):
            dictionary.names.add(word)
        elif len(word) > longest + MAX_SHRINK:
            dictionary.longer_words.append(word)
        else:
            lines.append(_STEM_NOTE.sub(r"st:\1", line))
    try:
        entries = read_dic(BaseReader(io.StringIO("\n".join(lines))), aff=aff, context=context)
    except (KeyError, ValueError) as error:
        raise FileError(
            dic, f"has flags that {aff_path.name} does not define ({error})."
        ) from error
    affixes = Affixes(aff)
    with progress.stage("making the words' forms", len(entries.words)):
        for entry in entries.words:
            progress.advance()
            stem, flags = entry.stem.strip(), entry.flags
            if aff.ONLYINCOMPOUND in flags:
                dictionary.compound_parts.add(stem)
            if not flags.isdisjoint((aff.ONLYINCOMPOUND, aff.KEEPCASE, aff.SUBSTANDARD)):
                continue
            # A stem that needs an affix is a word all the same if an empty affix makes it.
            is_word = aff.NEEDAFFIX not in flags or stem in affixes.words(stem, flags, len(stem))
            forms = affixes.words(stem, flags, longest) - {stem} if with_forms else set()
            begins_compounds = affixes.begins_compounds(stem, flags)
            # The Dutch dictionary has the ligature, where texts and lemmatisers have two letters.
            stem, forms = stem.replace("ĳ", "ij"), {form.replace("ĳ", "ij") for form in forms}
            if aff.FORBIDDENWORD in flags or aff.NOSUGGEST in flags:
                dictionary.unfit.update(forms, [stem] if is_word else [])
            elif is_word:
                headword = dictionary.headwords[stem]
                headword.forms |= forms
                headword.stem = next(iter(entry.data.get("st", ())), headword.stem)
                headword.begins_compounds |= begins_compounds
            elif forms:  # The shortest form stands for a stem that is no word itself.
                shortest = min(forms, key=lambda form: (len(form), form))
                dictionary.headwords[shortest].forms |= forms - {shortest}
    return dictionary


class _AffixReader(FileReader):  # type: ignore[misc]
    def reset_encoding(self, encoding: str) -> None:
        super().reset_encoding(_ENCODINGS.get(encoding, encoding))


def _read_rules(path: Path) -> tuple[Any, Any]:
    if 0 in read_bytes(path, MAX_DICTIONARY_BYTES):
        raise FileError(path, "is not text in the encoding that its SET line names.")
    reader = _AffixReader(str(path))
    try:
        aff, context = read_aff(reader)
        context.encoding = _ENCODINGS.get(context.encoding, context.encoding)
        codecs.lookup(context.encoding)
    except Exception as error:  # spylls passes on whatever a bad line causes
        cause = f"is not a sound Hunspell affix file ({error}). Get the dictionary again."
        raise FileError(path, cause, f"line {reader.line_no}") from error
    return aff, context
