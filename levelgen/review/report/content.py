"""The data that the page shows. page/pack.js and page/players.js declare the same shapes."""

from collections.abc import Iterable
from typing import Any

from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.results.forecast import likely_walls, model_fit
from levelgen.results.statistics import Outcome, PlayerResults
from levelgen.results.variants import Comparison, compare_variants, verdict
from levelgen.review.report.concerns import is_seen, masked, ranked_concerns, total_weight
from levelgen.review.report.subject import Subject, pack_title

MOST_REFUSED = 500  # further down are slips of the finger
MOST_WALLS = 12  # Players reach the later ones after the next import.
MOST_DIFFERENCES = 8  # levels named for each variant


def players_content(subject: Subject) -> dict[str, Any] | None:
    if not subject.results:
        return None
    results, lexicon = subject.results, subject.lexicon
    banned = [(masked(w), n) for w, n in results.refused.most_common() if w in lexicon.filtered]
    variants = compare_variants(results, subject.boards, subject.variant_boards)
    fit = model_fit(subject.plays, subject.tallies)
    walls = likely_walls(subject.plays, subject.tallies, fit)
    return {
        "variants": [_comparison(compared, subject.language) for compared in variants],
        "fit": fit and [round(figure, 3) for figure in fit],
        "walls": [[number, round(times, 1)] for number, times in walls[:MOST_WALLS]],
        "refused": undecided_words(results, lexicon),
        "banned": banned[:MOST_REFUSED],
    }


def undecided_words(results: PlayerResults, lexicon: Lexicon) -> list[tuple[str, int]]:
    """The refused words that nobody has added, banned or dismissed since, most tried first."""
    decided = (lexicon.by_word, lexicon.hidden, results.dismissed)
    tried = results.refused.most_common()
    return [item for item in tried if not any(item[0] in words for words in decided)][:MOST_REFUSED]


def _row(outcome: Outcome) -> list[float | None]:
    starts, rate, least, most, hints, seconds = outcome
    return [
        starts,
        *(round(share, 4) for share in (rate, least, most)),
        None if hints is None else round(hints, 2),
        None if seconds is None else round(seconds),
    ]


def _comparison(compared: Comparison, pack: str) -> dict[str, Any]:
    levels = {n: (first.outcome, other.outcome) for n, (first, other) in compared.pairs.items()}
    differing = [n for n in levels if verdict(*levels[n])]
    differing.sort(key=lambda n: -abs(levels[n][0].quit_rate - levels[n][1].quit_rate))
    times = [(a.seconds, b.seconds) for a, b in levels.values() if a.seconds and b.seconds]
    return {
        "names": [name or pack for name in compared.names],
        "shared": len(levels),
        "boardsDiffer": compared.boards_differ,
        "totals": list(map(_row, compared.outcomes)),
        "verdict": verdict(*compared.outcomes),
        "faster": sum(round(other) < round(first) for first, other in times),
        "slower": sum(round(other) > round(first) for first, other in times),
        "differences": [
            [n, *(round(side.quit_rate, 4) for side in levels[n])]
            for n in differing[:MOST_DIFFERENCES]
        ],
    }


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
        "results": [
            [n, *_row(tally.outcome)] for n, tally in subject.tallies.items() if n in levels
        ],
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
