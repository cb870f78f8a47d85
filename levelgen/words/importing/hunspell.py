"""Reads a Hunspell dictionary into headwords and their forms. spylls parses the two files."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spylls.hunspell.readers import read_aff, read_dic
from spylls.hunspell.readers.file_reader import BaseReader, FileReader

from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, read_bytes, read_text

MAX_DICTIONARY_BYTES = 100 * MEGABYTE
MAX_SHRINK = 2  # an ending seldom shortens a word by more letters than this (hacer, haz)
# How dictionaries mark names and abbreviations in the notes after an entry.
_NAME_NOTE = re.compile(
    r"\s.*(CAT=np\b|ABR=1|\bpo:(np|npr|prn|patr|prop|proper_?noun|noun_prs|abbr?\w*|sig)\b)"
)
_STEM_NOTE = re.compile(r"\[\$(\w+)\$.*")  # jspell's way to write Hunspell's st:

Rule = Any  # a prefix or suffix rule of spylls, which has no types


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
        self._unfinished = {aff.NEEDAFFIX, aff.ONLYINCOMPOUND, aff.CIRCUMFIX}
        self._unfit = {aff.FORBIDDENWORD, aff.NOSUGGEST}
        self._matching: dict[tuple[str, str], list[Rule]] = {}
        self._wordlike = {
            flag: [rule for rule in rules if rule.add.isalpha() or not rule.add]
            for flag, rules in aff.SFX.items()
        }
        # The rules look at no more of a word's end than this, so words that end alike share them.
        self._reach = {
            flag: max(max(len(re.sub(r"\[.*?\]", ".", r.condition)), len(r.strip)) for r in rules)
            for flag, rules in self._wordlike.items()
            if rules
        }

    def suffixed(self, stem: str, flags: Iterable[str]) -> Iterator[tuple[str, Rule]]:
        for flag in filter(self._reach.__contains__, flags):
            key = flag, stem[-self._reach[flag] :]
            if key not in self._matching:
                self._matching[key] = [
                    rule
                    for rule in self._wordlike[flag]
                    if stem.endswith(rule.strip) and rule.cond_regexp.search(stem)
                ]
            for rule in self._matching[key]:
                yield stem.removesuffix(rule.strip) + rule.add, rule

    def prefixed(self, stem: str, flags: Iterable[str]) -> Iterator[tuple[str, Rule]]:
        for flag in flags:
            for rule in self._aff.PFX.get(flag, ()):
                if stem.startswith(rule.strip) and rule.cond_regexp.search(stem):
                    yield rule.add + stem.removeprefix(rule.strip), rule

    def forms(self, stem: str, flags: set[str], longest: int) -> set[str]:
        """With up to two suffixes and a prefix, as Hunspell allows."""
        reach = longest + MAX_SHRINK
        once = [(form, rule) for form, rule in self.suffixed(stem, flags) if len(form) <= reach]
        twice = [pair for form, rule in once for pair in self.suffixed(form, rule.flags)]
        ended = [(form, rule) for form, rule in once + twice if self._is_word(form, rule, longest)]
        forms = {form for form, _ in ended}
        for form, prefix in self.prefixed(stem, flags):
            if self._is_word(form, prefix, reach):
                forms.add(form)
                crossed = (f for f, suffix in ended if suffix.crossproduct and prefix.crossproduct)
                forms.update(prefix.add + f.removeprefix(prefix.strip) for f in crossed)
        return {form for form in forms if len(form) <= longest and form != stem}

    def begins_compounds(self, stem: str, flags: set[str]) -> bool:
        mark = self._aff.COMPOUNDBEGIN
        return mark is not None and (
            mark in flags or any(mark in rule.flags for _, rule in self.suffixed(stem, flags))
        )

    def _is_word(self, form: str, rule: Rule, longest: int) -> bool:
        return (
            len(form) <= longest
            and form.isalpha()
            and self._unfinished.isdisjoint(rule.flags)
            and self._unfit.isdisjoint(rule.flags)
        )


def affix_file(dic: Path) -> Path | None:
    beside = (dic.with_suffix(suffix) for suffix in (".aff", ".AFF"))
    return next(filter(Path.is_file, beside), None) if dic.suffix.lower() == ".dic" else None


def read_dictionary(
    dic: Path, aff_path: Path, longest: int, *, with_forms: bool = True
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
    for entry in entries.words:
        stem, flags = entry.stem.strip(), entry.flags
        if aff.ONLYINCOMPOUND in flags:
            dictionary.compound_parts.add(stem)
            continue
        forms = affixes.forms(stem, flags, longest) if with_forms else set()
        if aff.FORBIDDENWORD in flags or aff.NOSUGGEST in flags:
            dictionary.unfit.update(forms, [] if aff.NEEDAFFIX in flags else [stem])
        elif aff.NEEDAFFIX not in flags:
            headword = dictionary.headwords[stem]
            headword.forms |= forms
            headword.stem = next(iter(entry.data.get("st", ())), headword.stem)
            headword.begins_compounds |= affixes.begins_compounds(stem, flags)
        elif forms:  # a stem that is no word itself: its shortest form stands for it
            shortest = min(forms, key=lambda form: (len(form), form))
            dictionary.headwords[shortest].forms |= forms - {shortest}
    return dictionary


def _read_rules(path: Path) -> tuple[Any, Any]:
    if 0 in read_bytes(path, MAX_DICTIONARY_BYTES):
        raise FileError(path, "is not text in the encoding that its SET line names.")
    reader = FileReader(str(path))
    try:
        aff, context = read_aff(reader)
        codecs.lookup(context.encoding)
    except Exception as error:  # spylls passes on whatever a bad line causes
        cause = f"is not a sound Hunspell affix file ({error}). Get the dictionary again."
        raise FileError(path, cause, f"line {reader.line_no}") from error
    return aff, context
