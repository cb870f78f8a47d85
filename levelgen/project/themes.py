"""Finds an event's theme in the word list, and tells the designer what became of its words."""

from collections import defaultdict
from collections.abc import Iterator

from levelgen.definitions import Definition, PackRules
from levelgen.definitions.rules import Theme
from levelgen.model.language import Alphabet
from levelgen.model.lexicon import EASIEST, TONE_TAGS, Lexicon
from levelgen.model.pack import Pack
from levelgen.support.errors import FileError, some_of

MOST_NAMED = 100  # words in one note: all of a designer's list, and the start of a large tag


def theme_words(definition: Definition, lexicon: Lexicon) -> frozenset[str]:
    """The theme's words that may be on a board."""
    if (theme := definition.theme) is None:
        return frozenset()
    if unknown := sorted(theme.tags.difference(known := _tags(lexicon))):
        others = some_of(sorted(known - TONE_TAGS), 20) or "none"
        raise FileError(
            definition.path,
            f"no board word has the tag '{unknown[0]}'. The themes are: {others}. "
            "Tag some words, choose another theme, or delete this file.",
            "theme_tags",
        )
    listed = _listed(theme, definition.language.alphabet)
    words = {word for word in listed if not lexicon.objection(word)} | _tagged(theme, lexicon)
    if not words:
        raise FileError(
            definition.path,
            f"none can be on a board: {some_of([f'{w} is {lexicon.objection(w)}' for w in listed])}"
            ". Add or score them with `levelgen words set`.",
            "theme_words",
        )
    return frozenset(words)


def theme_notes(definition: Definition, pack: Pack, *, is_whole: bool) -> Iterator[str]:
    """Names the theme words that are on no board, by cause, and the levels that have none."""
    if (theme := definition.theme) is None or definition.pack.remade:
        return
    path, lexicon = definition.path, pack.lexicon
    unusable, unplaced = defaultdict(list), defaultdict(list)
    for word in _listed(theme, pack.language.alphabet):
        if objection := lexicon.objection(word):
            unusable[objection].append(word)
        elif word not in pack.theme and is_whole:
            unplaced[_obstacle(word, definition.pack, lexicon)].append(word)
    for objection, words in unusable.items():
        yield f"{path}: theme words that are {objection}: {some_of(words, MOST_NAMED)}."
    if unusable:
        yield f"`levelgen words set --lang {pack.language.code} WORD SCORE` adds or scores a word."
    for obstacle, words in unplaced.items():
        yield f"{path}: theme words that fit no level: {some_of(words, MOST_NAMED)} ({obstacle})."
    if is_whole and (tagged := _tagged(theme, lexicon)) - pack.theme:
        held = len(tagged & pack.theme)
        yield f"{path}: its levels hold {held} of the {len(tagged)} tagged words."
    if plain := [n for n, level in pack.levels.items() if pack.theme.isdisjoint(level.board.words)]:
        yield (
            f"{path}: levels with no theme word, as they are pinned or released: {some_of(plain)}."
        )


def _obstacle(word: str, rules: PackRules, lexicon: Lexicon) -> str:
    """The rule that keeps the word off every board, if there is one."""
    tiers, tags = rules.tiers, lexicon.tags(word)
    if all(tags & tier.tags_off_boards for tier in tiers):
        return f"tagged {min(tags & tiers[0].tags_off_boards)}, which is in tags_off_boards"
    if all((lexicon.score(word) or 0) > tier.max_score for tier in tiers):
        return "harder than max_score"
    if all(len(word) > min(tier.dial_length.most, max(tier.max_board)) for tier in tiers):
        return "longer than dial_length or max_board allows"
    if all(len(word) < tier.min_word_length for tier in tiers):
        return "shorter than min_word_length"
    return "try more levels, fewer `words` on a board, or a pin"


def _listed(theme: Theme, alphabet: Alphabet) -> list[str]:
    return list(dict.fromkeys(filter(None, map(alphabet.capitals, theme.words))))


def _tagged(theme: Theme, lexicon: Lexicon) -> set[str]:
    entries = lexicon.by_word.values() if theme.tags else ()
    return {e.word for e in entries if e.score >= EASIEST and not theme.tags.isdisjoint(e.tags)}


def _tags(lexicon: Lexicon) -> set[str]:
    return {tag for entry in lexicon.entries if entry.score >= EASIEST for tag in entry.tags}
