"""What the page is told about players' results. page/players.js declares the same shape."""

from typing import Any

from levelgen.model.lexicon import Lexicon
from levelgen.model.player_results import PlayerResults, Tally, quits_more, total
from levelgen.review.report.subject import Subject

MOST_REFUSED = 500  # further down are slips of the finger
MOST_DIFFERENCES = 8  # levels named for each variant


def players_content(subject: Subject) -> dict[str, Any] | None:
    if not subject.results.variants and not subject.results.refused:
        return None
    results, lexicon = subject.results, subject.lexicon
    banned = [item for item in results.refused.most_common() if item[0] in lexicon.filtered]
    return {
        "levels": [[number, *_row(tally)] for number, tally in subject.tallies.items()],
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
    """Each variant beside the first, over the levels that players started in both."""
    variants = subject.results.variants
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
    """1 if more players quit the other, -1 if fewer, and 0 if chance could explain it."""
    return quits_more(other, first) - quits_more(first, other)
