"""What an edit did to one word, and how that is said."""

from typing import NamedTuple

from levelgen.model.lexicon import BANNED, SCORE_NAMES, Entry
from levelgen.words.tags import joined_tags


class Change(NamedTuple):
    before: Entry | None
    after: Entry | None

    @property
    def word(self) -> str:
        entry = self.after or self.before
        assert entry is not None
        return entry.word

    @property
    def lifts_ban(self) -> bool:
        was, now = (entry is not None and entry.score == BANNED for entry in self)
        return was and not now

    def __str__(self) -> str:
        before, after = self
        if after is None:
            assert before is not None
            return f"{before.word}: removed, and id {before.id} retired"
        parts = [f"score {after.score} ({SCORE_NAMES[after.score]})"]
        if before is None:
            parts = [f"added with id {after.id}", *parts, f"family {after.family}"]
            before = Entry(*after[:5])
        if before.score != after.score:
            parts.append(f"was {before.score}")
        if before.family != after.family:
            parts.append(f"family {after.family}")
        if before.second_family != after.second_family:
            second = after.second_family
            parts.append(f"second family {second}" if second else "no second family")
        if before.tags != after.tags:
            parts.append(f"tags {joined_tags(after.tags)}" if after.tags else "no tags")
        if before.approved != after.approved:
            parts.append("approved" if after.approved else "unreviewed")
        return f"{after.word}: {', '.join(parts)}"
