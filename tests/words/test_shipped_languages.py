"""The further shipped languages, which cost nothing until they are asked for."""

import json
import lzma
import re
from types import SimpleNamespace

import pytest

from db.sources.make_database import packed_list
from levelgen import Project
from levelgen.art.font.characters import wanted_characters
from levelgen.definitions import load_definition
from levelgen.model.lexicon import TONE_TAGS
from levelgen.publish.site import load_site
from levelgen.support.package import further_languages
from levelgen.words.store.shipped import PACKED_LIST, shipped_list
from levelgen.words.word_list import split_senses
from tests.words.desk import query

each_language = pytest.mark.parametrize("code", further_languages())


def test_five_further_languages_ship_and_none_is_taken_unasked(tmp_path):
    assert list(further_languages()) == ["de", "fr", "it", "pt-BR", "ru"]
    project = Project(tmp_path)
    assert project.languages() == ["en", "es", "tr"]
    assert {name.split("-")[1] for name in project.packs()} == {"en", "es", "tr"}


@each_language
def test_the_packed_list_is_what_its_sources_make(code):
    is_current = lzma.decompress(
        (further_languages()[code] / PACKED_LIST).read_bytes()
    ) == packed_list(code)
    assert is_current, "Run python -m db.sources.make_database"


@each_language
def test_each_board_word_has_a_fit_meaning_and_spelling(code):
    words = shipped_list(code).words
    alphabet = load_definition(further_languages()[code] / f"{code}.toml").language.alphabet
    board = {entry.word for entry in words.entries.values() if entry.score > 0}
    banned = {entry.word for entry in words.entries.values() if entry.score < 0}
    assert len(board) > 7000
    assert all(map(alphabet.can_write, board))
    assert not board - words.shipped_meanings.keys()
    assert all(alphabet.capitals(text) == word for word, text in words.shipped_spellings.items())
    faults = [
        (word, used)
        for word, text in words.shipped_meanings.items()
        for used in re.findall(r"[^\W\d_]+", alphabet.capitals(text))
        if used == word or used in banned
    ]
    assert not faults
    assert all(len(split_senses(text)) <= 2 for text in words.shipped_meanings.values())
    assert {tag for entry in words.entries.values() for tag in entry.tags} >= TONE_TAGS


@each_language
def test_a_short_pack_builds_with_no_set_up_and_no_fault(tmp_path, code):
    project = Project(tmp_path)
    project.build(code, levels=60)
    assert project.packs(code) == [f"daily-{code}", f"winter-{code}"]
    project.build(f"winter-{code}", levels=3)
    assert project.check().faults == []
    index = json.loads((tmp_path / f"output/data/{code}/meanings/index.json").read_bytes())
    assert index["headword_shards"] >= 1
    assert [path.name for path in tmp_path.iterdir()] == ["output"]


def test_a_workspace_starts_with_the_languages_that_it_asks_for_and_takes_more(tmp_path, cli):
    assert "Choose one of de, en" in cli("init", tmp_path, "--lang", "xx", status=1).stderr
    assert not list(tmp_path.iterdir())
    cli("init", tmp_path, "--lang", "fr")
    cli("init", tmp_path)
    project, database = Project(tmp_path), tmp_path / "db/word_source.db"
    assert (project.languages(), project.packs()) == (["fr"], ["daily-fr", "winter-fr"])
    assert query(database, "SELECT name FROM sqlite_master WHERE name GLOB 'words_*'") == [
        ("words_fr",)
    ]
    cli("words", "ban", "--lang", "fr", "chat", cwd=tmp_path)
    assert "there already" in cli("language", "add", "fr", cwd=tmp_path, status=1).stderr
    assert "up to date" in cli("words", "upgrade", cwd=tmp_path).stdout

    refused = cli("words", "ban", "--lang", "it", "gatto", cwd=tmp_path, status=1)
    assert "language add it" in refused.stderr
    built = cli("build", "--lang", "it", "--levels", 2, "--only", "levels", cwd=tmp_path)
    assert "it: was added to the workspace" in built.stderr
    assert project.languages() == ["fr", "it"]
    database.unlink()
    assert "banned (1): CHAT" in cli("words", "find", "--lang", "fr", "chat", cwd=tmp_path).stdout


def test_adding_a_language_keeps_those_that_a_bare_workspace_had(desk):
    desk.cli("language", "add", "fr", cwd=desk.root)
    assert Project(desk.root).languages() == ["en", "fr"]
    assert desk.scores()["PIN"] == 1


def test_a_pack_that_has_a_further_languages_code_for_a_name_stays_a_pack(desk):
    (desk.root / "packs").mkdir()
    pack = 'format = 1\nkind = "kids"\nlanguage = "en"\nextends = "tiers/kids.toml"\n'
    (desk.root / "packs/it.toml").write_text(pack)
    assert Project(desk.root).packs("en") == ["it"]


def test_fonts_and_sites_hold_a_further_language_only_once_it_is_built(tmp_path):
    project = Project(tmp_path)
    spec = SimpleNamespace(
        include={"alphabets", "game_text"}, text_files=[], characters="", origin=""
    )

    def has_russian():
        texts = load_site(project.workspace.out).loaded
        return "Ж" in wanted_characters(spec, project.workspace), "text/ru.json" in texts

    assert has_russian() == (False, False)
    project.build("ru", levels=1)
    assert has_russian() == (True, True)
