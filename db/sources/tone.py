"""Gives a bonus word the tone of its headword, so that tags.tsv need not list every form."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from levelgen.model.lexicon import BONUS_ONLY, TONE_TAGS, Entry

# A verb's forms begin with its infinitive less this ending.
INFINITIVE_ENDINGS = {"es": ("AR", "ER", "IR"), "tr": ("MAK", "MEK")}


def inherited_tones(
    language: str, entries: Iterable[Entry], tags: Mapping[str, frozenset[str]]
) -> dict[str, frozenset[str]]:
    """The tone tags of the bonus words that `tags` does not list."""
    families = defaultdict(list)
    for entry in entries:
        families[entry.family].append(entry)
    tones = {}
    for root, members in families.items():
        labelled = {e.word for e in members if e.score > BONUS_ONLY or e.word in tags}
        stems = {word: _stem(language, word) for word in sorted(labelled | {root})}
        if any(tags.get(word) for word in stems):
            for entry in members:
                if entry.score == BONUS_ONLY and entry.word not in labelled:
                    headword = _headword(entry.word, stems) or root
                    tones[entry.word] = tags.get(headword, frozenset()) & TONE_TAGS
    return tones


def _stem(language: str, word: str) -> str:
    endings = INFINITIVE_ENDINGS.get(language, ())
    return next((word.removesuffix(end) for end in endings if word.endswith(end)), word)


def _headword(form: str, stems: Mapping[str, str]) -> str | None:
    """The word that begins the most of the form: SHOOTERS goes by SHOOTER, and SHOOTS by SHOOT."""
    fitting = []
    for word, stem in stems.items():
        # An ending may change a stem's last letter (BOOZE, BOOZING; BIÇAK, BIÇAĞI).
        if form.startswith(stem[:-1]):
            shared = len(stem) - (not form.startswith(stem))
            fitting.append((shared, -len(stem), word))
    return max(fitting)[-1] if fitting else None
