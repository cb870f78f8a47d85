"""All that is stored about one language's words."""

from dataclasses import dataclass, field

from levelgen.model.lexicon import Entry

REMOVED = "removed"  # stands in text for the score of a word whose id is retired


@dataclass
class WordList:
    """`meanings` are the designers' own, by word. `credits` are by the table that they are for."""

    entries: dict[int, Entry] = field(default_factory=dict)
    retired: dict[int, str] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    shipped_meanings: dict[str, str] = field(default_factory=dict)
    credits: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "WordList":
        texts = dict(self.meanings), dict(self.shipped_meanings), dict(self.credits)
        return WordList(dict(self.entries), dict(self.retired), *texts)

    def spellings(self) -> dict[int, str]:
        """The word of every id, retired or not."""
        return {number: entry.word for number, entry in self.entries.items()} | self.retired

    def ids_by_word(self) -> dict[str, list[int]]:
        """Retired ids too. Only an adopted word has more than one."""
        ids: dict[str, list[int]] = {}
        for number, word in self.spellings().items():
            ids.setdefault(word, []).append(number)
        return ids

    def credit(self, table: str) -> str:
        """The table's own credit, and then those of its imports, `table/NAME`."""
        texts = (text for s, text in sorted(self.credits.items()) if s.partition("/")[0] == table)
        return "\n".join(dict.fromkeys(texts))

    def put(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self.retired.pop(entry.id, None)

    def retire(self, number: int, word: str) -> None:
        self.retired[number] = word
        self.entries.pop(number, None)
