"""The data that the page shows. page/pack.js and page/players.js declare the same shapes."""

from collections.abc import Iterable
from typing import Any

from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.results.boards import on_boards
from levelgen.results.statistics import PlayerResults, Tally, quits_more, total
from levelgen.review.report.concerns import is_seen, masked, ranked_concerns, total_weight
from levelgen.review.report.subject import Subject, pack_title

MOST_REFUSED = 500  # further down are slips of the finger
MOST_DIFFERENCES = 8  # levels named for each variant


def players_content(subject: Subject) -> dict[str, Any] | None:
    if not subject.results:
        return None
    results, lexicon = subject.results, subject.lexicon
    banned = [(masked(w), n) for w, n in results.refused.most_common() if w in lexicon.filtered]
    return {
        "variants": _variants(subject),
        "refused": undecided_words(results, lexicon),
        "banned": banned[:MOST_REFUSED],
    }


def undecided_words(results: PlayerResults, lexicon: Lexicon) -> list[tuple[str, int]]:
    """The refused words that nobody has added, banned or dismissed since, most tried first."""
    decided = (lexicon.by_word, lexicon.hidden, results.dismissed)
    tried = results.refused.most_common()
    return [item for item in tried if not any(item[0] in words for words in decided)][:MOST_REFUSED]


def _row(tally: Tally) -> list[float | None]:
    return [
        tally.starts,
        *(round(rate, 4) for rate in (tally.quit_rate, *tally.quit_range)),
        round(tally.hints / tally.hinted, 2) if tally.hinted else None,
        round(tally.seconds / tally.timed) if tally.timed else None,
    ]


def _variants(subject: Subject) -> list[dict[str, Any]]:
    """Compares each variant with the first, over the levels that players started in both."""
    variants = {v: on_boards(rows, subject.boards) for v, rows in subject.results.variants.items()}
    names = sorted(variants, key=lambda name: (name not in ("", subject.language, "control"), name))
    compared = []
    for name in names[1:]:
        first, other = variants[names[0]], variants[name]
        shared = sorted(
            n for n in first.keys() & other.keys() if first[n].starts and other[n].starts
        )
        sums = [total(levels[n] for n in shared) for levels in (first, other)]
        differing = [n for n in shared if _verdict(first[n], other[n])]
        differing.sort(key=lambda n: -abs(first[n].quit_rate - other[n].quit_rate))
        compared.append(
            {
                "names": [names[0] or subject.language, name],
                "shared": len(shared),
                "totals": list(map(_row, sums)),
                "verdict": _verdict(*sums),
                "differences": [
                    [n, round(first[n].quit_rate, 4), round(other[n].quit_rate, 4)]
                    for n in differing[:MOST_DIFFERENCES]
                ],
            }
        )
    return compared


def _verdict(first: Tally, other: Tally) -> int:
    """Returns 1 if more players quit `other`, -1 if fewer, and 0 if it could be chance."""
    return quits_more(other, first) - quits_more(first, other)


Json = dict[str, Any]


def language_content(subject: Subject, accepted: Iterable[str] | None = None) -> Json:
    """`accepted` are the words that the game takes, if they are not those of the built pack."""
    definition, shown = subject.definition, levels_content(subject, subject.levels)
    return {
        "language": subject.language,
        "name": pack_title(definition) if definition else subject.language,
        "start": _first_day(subject),
        "capitals": _capitals(subject),
        "joins": list(definition.language.alphabet.joins.items()) if definition else [],
        "figures": subject.figures,
        "faults": subject.pack_faults,
        "released": len(subject.released.levels),
        "tiers": [
            {"first": tier.levels.least, "last": tier.levels.most, "rhythm": tier.rhythm}
            for tier in (definition.pack.tiers if definition else ())
        ],
        **shown,
        "otherWords": _other_words(subject, shown["words"], accepted),
        "players": players_content(subject),
        "guess": _guess(subject),
    }


def levels_content(subject: Subject, numbers: Iterable[int]) -> Json:
    """The part of the content that an edit to these levels changes."""
    levels = {number: subject.levels[number] for number in numbers}
    words = sorted({word for level in levels.values() for word in level.board.words})
    places = {word: at for at, word in enumerate(words)}
    concerns = {found[0].level: found for found in ranked_concerns(subject, levels)}
    return {
        "words": words,
        "scores": [subject.lexicon.score(word) for word in words],
        "levels": [
            [n, round(subject.difficulties[n], 1), *_packed(level, places), _play(subject, n)]
            for n, level in levels.items()
        ],
        "leftOut": {n: c.left_out for n, c in subject.coverages.items() if c.left_out},
        "concerns": [
            {
                "level": number,
                "reasons": [[concern.kind, concern.text] for concern in found],
                "keys": [concern.key for concern in found],
                "weight": total_weight(found),
            }
            for number, found in concerns.items()
            if number in levels or number not in subject.levels
        ],
        "results": [[n, *_row(tally)] for n, tally in subject.tallies.items() if n in levels],
        "seen": [
            number
            for number, mark in subject.seen.items()
            if number in levels and is_seen(mark, levels[number], concerns.get(number, []))
        ],
    }


def _first_day(subject: Subject) -> str | None:
    """The date of level 1, if the pack has a level for each day."""
    listing = subject.definition.pack.listing if subject.definition else None
    return str(listing.start) if listing and listing.kind == "daily" else None


def _capitals(subject: Subject) -> dict[str, str]:
    if subject.definition is None:
        return {}
    alphabet = subject.definition.language.alphabet
    letters = [*alphabet.upper, *alphabet.lower, *alphabet.fold]
    return {letter: alphabet.capitals(letter) for letter in letters}


def _play(subject: Subject, number: int) -> list[Any]:
    seconds, hints, sticking_word = subject.plays[number]
    tried = subject.coverages.get(number)
    return [round(seconds), round(hints, 2), sticking_word, tried and round(tried.hit_rate, 2)]


def _packed(level: Level, places: dict[str, int]) -> list[Any]:
    board = level.board
    placements = [[places[p.word], p.x, p.y, int(p.direction == "down")] for p in board.placements]
    return [level.dial, board.width, board.height, placements]


def _other_words(
    subject: Subject, on_boards: list[str], accepted: Iterable[str] | None
) -> list[str]:
    """The words that can only be bonus words: on no board, and short enough for a dial."""
    if not subject.levels:
        return []
    longest = max(len(level.dial) for level in subject.levels.values())
    if accepted is None:
        accepted = (word for _, word in subject.pack.listed if word not in subject.pack.filtered)
    return sorted({word for word in accepted if len(word) <= longest}.difference(on_boards))


def _guess(subject: Subject) -> Json | None:
    if not subject.figures.get("guess_days"):
        return None  # no such game, or its files are among the faults
    pack, lexicon, rules = subject.pack, subject.lexicon, subject.definition
    words = sorted({*pack.answers, *pack.days.values()})
    pins = rules.guess.pins if rules and rules.guess else {}
    return {
        "answers": pack.answers,
        "start": str(min(pack.days)),
        "days": list(pack.days.values()),
        "pinned": [str(day) for day, word in sorted(pins.items()) if pack.days.get(day) == word],
        "releasedUntil": str(max(subject.released.days, default="")),
        "scores": [[word, lexicon.score(word)] for word in words],
        "doubts": [
            f"{word} is now {objection}."
            for word in words
            if rules and (objection := lexicon.objection(word))
        ],
    }
