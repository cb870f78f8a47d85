"""A build does only what changed, and gives the very bytes that a clean build does."""

import random
import shutil

import pytest

from levelgen import LevelgenError, Project
from levelgen.project import build as stages

SPRITE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="8"><path d="M0 0h8v8z"/></svg>'
)


@pytest.fixture
def compiled(monkeypatch):
    """The names of the packs that are compiled."""
    names, real = [], stages.compile_pack

    def compile_pack(inputs, *arguments):
        names.append(inputs.rules.name)
        return real(inputs, *arguments)

    monkeypatch.setattr(stages, "compile_pack", compile_pack)
    return names


@pytest.fixture
def studio(game):
    """A short campaign with a daily puzzle, a variant and one small atlas."""
    game.sql("DELETE FROM words_en WHERE score >= 0 AND word GLOB '*[^AEILNORSTDC]*'")
    game.define(16, "word_gap = 3")
    game.run("pack", "new", "days", "--kind", "daily", "--levels", 2)
    game.run("pack", "new", "easy", "--kind", "variant", "--levels", 3)
    (game.root / "atlas_specs/dots").mkdir(parents=True)
    (game.root / "atlas_specs/dots/dot.svg").write_text(SPRITE.format(8))
    (game.root / "atlas_specs/dots.toml").write_text('format = 1\n[atlas]\nsources = ["dots"]\n')
    return game


def build(root, out=None):
    notes = []
    project = Project(root, out=out, on_note=notes.append)
    results = {name: (r.figures, r.repairs) for name, r in project.build_all(effort=0.2, jobs=1)}
    project.build_art()
    files = (path for path in project.workspace.out.rglob("*") if path.is_file())
    contents = {path.relative_to(project.workspace.out): path.read_bytes() for path in files}
    return contents, results, [note for note in notes if "Compiling" not in note]


def test_only_the_packs_whose_inputs_changed_are_compiled(studio, compiled):
    first = build(studio.root)
    compiled.clear()
    assert (build(studio.root), compiled) == (first, [])
    Project(studio.root).reroll("days", 1)
    build(studio.root)
    assert "en" not in compiled
    assert "days" in compiled


def test_building_a_later_pack_does_not_outdate_an_earlier_one(studio, compiled):
    studio.run("pack", "new", "more-days", "--kind", "daily", "--levels", 2)
    first = build(studio.root)
    compiled.clear()
    assert (build(studio.root), compiled) == (first, [])


@pytest.mark.parametrize("seed", range(2))
def test_cached_and_clean_builds_agree_over_random_changes(studio, tmp_path, seed):
    luck, project = random.Random(seed), Project(studio.root)

    def a_word():
        return luck.choice(studio.pack.level(luck.randint(1, 16)).board.words)

    def a_file():
        files = sorted(path for path in (studio.root / "output").rglob("*") if path.is_file())
        return luck.choice([path for path in files if path.name != "manifest.json"])

    changes = [
        lambda: project.words("en").ban(a_word()),
        lambda: studio.score(a_word(), luck.randint(1, 3)),
        lambda: project.words("en").define(a_word(), "A new meaning"),
        lambda: studio.define(16, f"word_gap = {luck.randint(4, 6)}"),
        lambda: project.reroll("en", luck.randint(1, 16)),
        lambda: project.move("en", 2, luck.randint(3, 12), swap=True),
        lambda: project.freeze_all(),
        lambda: (studio.root / "atlas_specs/dots/dot.svg").write_text(SPRITE.format(12)),
        lambda: a_file().write_bytes(b"edited by hand"),
        lambda: a_file().unlink(),
    ]
    build(studio.root)
    for change in luck.sample(changes, len(changes)):
        try:
            change()
        except LevelgenError:
            continue
        shutil.rmtree(tmp_path / "clean", ignore_errors=True)
        assert build(studio.root)[:2] == build(studio.root, tmp_path / "clean")[:2]


def test_languages_in_processes_of_their_own_give_the_same_bytes(
    small_pack, tmp_path, monkeypatch, compiled
):
    monkeypatch.setattr(stages, "LEVELS_WORTH_A_PROCESS", 10)
    steps = []
    project = Project(tmp_path, on_progress=lambda *step: steps.append(step))
    assert list(dict(project.build_all(["tr", "es"], levels=20, jobs=2))) == ["tr", "es"]
    assert compiled == []
    assert ("es levels", 20, 20) in steps
    for path in (tmp_path / "output").glob("data/*/levels/*"):
        assert (
            path.read_bytes() == (small_pack / path.relative_to(tmp_path / "output")).read_bytes()
        )

    with pytest.raises(LevelgenError, match="the tiers end at level"):
        dict(project.build_all(["tr", "es"], levels=99_999, jobs=2))
