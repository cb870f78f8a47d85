"""A pack as JSON for any engine: one file, or a folder with an index.

loaders/export.schema.json describes both forms. They have no maps, no nulls and no arrays of
arrays, which Unity's JsonUtility cannot read.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from levelgen.export.pack_folder import CREDITS_FILE, chapter_facts, listing_facts, picture_files
from levelgen.model.level import board_id
from levelgen.model.limits import GUESS_LENGTH
from levelgen.model.pack import GuessGame, Pack
from levelgen.model.released import Released
from levelgen.support.text_files import compact_json

JSON_FORMAT = 1
LEVELS_IN_A_FILE = 250
INDEX_FILE, GUESS_FILE, GLOSSARY_FILE = "index.json", "guess.json", "glossary.json"

Table = dict[str, Any]


@dataclass(frozen=True)
class JsonExport:
    """`released` is what players have of the pack already."""

    pack: Pack
    released: Released
    is_draft: bool = False

    def as_one_file(self) -> bytes:
        levels = [self._level(number) for number in self.pack.levels]
        fields = self._facts()
        if self.pack.guess:
            fields["guess"] = self._guess_game(self.pack.guess)
        return self._file(fields, glossary=self._glossary(levels), levels=levels)

    def as_folder(self) -> dict[str, bytes]:
        """Returns the files by name. A level stays in the same file as the pack grows."""
        levels = [self._level(number) for number in self.pack.levels]
        files, listed = {}, []
        for start in range(0, len(levels), LEVELS_IN_A_FILE):
            run = levels[start : start + LEVELS_IN_A_FILE]
            name = f"levels-{start // LEVELS_IN_A_FILE + 1:03}.json"
            files[name] = self._file({}, levels=run)
            listed.append({"file": name, "first": run[0]["number"], "last": run[-1]["number"]})

        index = self._facts() | {
            "chapters": chapter_facts(self.pack),
            "glossary_file": GLOSSARY_FILE,
        }
        files[GLOSSARY_FILE] = self._file({}, glossary=self._glossary(levels))
        if self.pack.guess:
            index["guess_file"] = GUESS_FILE
            files[GUESS_FILE] = self._file({"guess": self._guess_game(self.pack.guess)})
        if picture := self.pack.background:
            index["background"] = picture.name
        files |= picture_files(self.pack)
        if self.pack.credits:
            files[CREDITS_FILE] = self.pack.credits.encode()
        return files | {INDEX_FILE: self._file(index, files=listed)}

    def _file(self, fields: Table, **lists: Iterable[Table]) -> bytes:
        """Each item of the `lists` takes one line, so that version control shows what changed."""
        head = {"format": JSON_FORMAT, "language": self.pack.language.code, "pack": self.pack.name}
        if self.is_draft:
            head["draft"] = True
        text = compact_json(head | fields).removesuffix("}")
        for key, items in lists.items():
            lines = ",\n".join(map(compact_json, items))
            text += f',"{key}":[\n{lines}\n]'
        return f"{text}}}\n".encode()

    def _facts(self) -> Table:
        pack, language = self.pack, self.pack.language
        listing = listing_facts(pack)
        listing.pop("economy", None)  # A variant's prices are those of the shipped game.
        return {
            "level_count": len(pack.levels),
            **listing,
            "chapters": chapter_facts(pack, with_pictures=False),
            "upper": language.alphabet.upper,
            "lower": language.alphabet.lower,
            "credits": pack.credits,
            "meaning_credit": pack.meanings.credit,
        }

    def _level(self, number: int) -> Table:
        pack, level = self.pack, self.pack.level(number)
        board, play = level.board, pack.play(number)
        released = self.released.levels
        fields = {
            "number": number,
            "chapter": pack.chapter(number) or "",
            "dial": level.dial,
            "width": board.width,
            "height": board.height,
            "difficulty": round(play.difficulty, 1),
            "seconds": round(play.seconds),
            "hints": round(play.hints, 2),
            "sticking_word": play.sticking_word,
            "hit_rate": round(pack.coverage(number).hit_rate, 2),
            "board": board_id(board),
            "released": number <= len(released) and released[number - 1].level == level,
            "rows": board.rows(),
            "words": [
                {"word": word, "row": board.height - 1 - y, "column": x, "direction": direction}
                | self._definition(word)
                for word, x, y, direction in board.placements
            ],
            "bonus": pack.bonus_words(number),
        }
        if pack.listing and pack.listing.kind == "daily" and pack.listing.start:
            fields["date"] = str(pack.listing.start + timedelta(days=number - 1))
        return fields

    def _definition(self, word: str) -> Table:
        """An inflection with no meaning of its own has that of its headword."""
        meanings = self.pack.meanings
        headword = meanings.headwords.get(word, word)
        fields = {"meaning": " | ".join(meanings.senses.get(headword, ()))}
        if headword != word:
            fields["headword"] = headword
        if word in meanings.spellings:
            fields["spelling"] = meanings.spellings[word]
        return fields

    def _glossary(self, levels: Iterable[Table]) -> list[Table]:
        """Defines the words that a player can find off the boards."""
        words = {word for level in levels for word in level["bonus"]}
        if self.pack.guess:
            words.update(self.pack.guess.answers, self.pack.guess.days.values())
        entries = ({"word": word} | self._definition(word) for word in sorted(words))
        return [entry for entry in entries if entry["meaning"]]

    def _guess_game(self, game: GuessGame) -> Table:
        lexicon = self.pack.lexicon
        listed = {word for word, entry in lexicon.by_word.items() if entry.is_listed}
        accepted = [word for word in listed - lexicon.filtered.keys() if len(word) == GUESS_LENGTH]
        return {
            "keyboard": self.pack.language.keyboard,
            "answers": game.answers,
            "accepted": sorted(accepted),
            "days": self._days(game.days),
        }

    def _days(self, days: Mapping[date, str]) -> list[Table]:
        return [
            {"date": str(day), "word": word, "released": self.released.days.get(day) == word}
            for day, word in sorted(days.items())
        ]
