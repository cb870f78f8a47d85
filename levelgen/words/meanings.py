"""Gathers the meanings of a pack's words."""

from collections.abc import Collection

from levelgen.model.language import Language
from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Meanings
from levelgen.support.progress import SILENT, Progress
from levelgen.words.word_list import NO_MEANING, WordList, split_senses
from levelgen.words.wordnet import PACKAGE, WordNet


def gather_meanings(
    stored: WordList,
    language: Language,
    lexicon: Lexicon,
    words: Collection[str],
    progress: Progress = SILENT,
) -> Meanings:
    """A designer's meaning comes first, then the list's, then the dictionary's if it is there."""
    code, alphabet = language.code, language.alphabet
    folded = {word: alphabet.capitals(word) for word in words}
    imported, shipped = stored.meanings, stored.shipped_meanings
    own = {w: text for w in folded if (text := imported.get(w) or imported.get(folded[w]))}
    senses = {word: split_senses(text) for word, text in own.items() if text != NO_MEANING}
    credit = stored.credit(f"meanings_{code}").strip() if senses else ""

    rest = {word: letters for word, letters in folded.items() if word not in own}
    senses |= {
        w: split_senses(shipped[letters]) for w, letters in rest.items() if letters in shipped
    }
    rest = {word: letters for word, letters in rest.items() if word not in senses}
    wordnet = WordNet.installed(language.meanings) if language.meanings and rest else None
    found = wordnet.meanings(set(rest.values()), alphabet, lexicon.filtered) if wordnet else {}
    if not (wordnet and found):
        return Meanings(senses, credit)
    progress.note(f"{code}: the pack has meanings from {PACKAGE}, which is under the GPL.")
    return Meanings(
        senses | {word: found[letters] for word, letters in rest.items() if letters in found},
        "; ".join(filter(None, [credit, f"{wordnet.source.credit} ({PACKAGE}, GPL-3.0)"])),
        wordnet.licence or "",
        {PACKAGE: wordnet.version},
    )
