"""Warns of a tag in the definitions that keeps nothing away, since it may be misspelt."""

from difflib import get_close_matches

from levelgen.model.lexicon import TONE_TAGS
from levelgen.plan.inputs import Inputs
from levelgen.support.progress import Progress


def note_unknown_tags(inputs: Inputs, progress: Progress) -> None:
    """The tones are always known: a new language's words have no tags yet."""
    rules, guess, lexicon = inputs.rules, inputs.guess, inputs.lexicon
    named = rules.tags_off_list.union(
        *(tier.tags_off_dials | tier.tags_off_boards for tier in rules.tiers),
        *((guess.tags_off_answers, guess.tags_off_days) if guess else ()),
    )
    if named <= TONE_TAGS:
        return
    known = TONE_TAGS.union(*{entry.tags for entry in lexicon.entries}, *lexicon.hidden.values())
    for tag in sorted(named - known):
        close = get_close_matches(tag, sorted(known), n=1)
        advice = f"Did you mean '{close[0]}'?" if close else "Tag some words, or take it out."
        progress.note(f"{rules.path}: no word has the tag '{tag}', so it keeps none away. {advice}")
