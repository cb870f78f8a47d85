"""What a run does to the output folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import levelgen
from tests.art.studio import BLUE, Studio, contents, noise, solid, svg


@pytest.fixture
def built(studio):
    studio.sprite("a.png", solid(4, 4))
    studio.sprite("b.png", solid(4, 4), folder="extra")
    studio.atlas_spec()
    studio.run()
    return studio


def atlases(studio):
    return {path.name.rpartition("_")[0] for path in studio.textures.glob("*_*")}


@pytest.mark.parametrize("out", ["art/sprites", "art", ".", "art/sprites/packed"])
def test_the_output_and_the_sprites_must_lie_apart(studio, out):
    studio.sprite("a.png", solid(4, 4), folder="art/sprites")
    before = contents(studio.root)
    assert "lie one within the other" in studio.refusal("art/sprites", "--out", out, "--force")
    assert contents(studio.root) == before


def test_a_link_from_the_output_to_the_sprites_is_seen(studio):
    studio.out.mkdir()
    studio.textures.symlink_to(studio.sprite("a.png", solid(4, 4)).parent)
    assert "lie one within the other" in studio.refusal("sprites")


def test_the_bytes_depend_on_no_path_time_or_hash_seed(tmp_path):
    outputs = []
    for seed, (name, step, line_end) in enumerate([("one", 1, "\n"), ("iki ş", -1, "\r\n")]):
        studio = Studio(tmp_path / name)
        for number in range(12)[::step]:
            path = studio.sprite(f"s_{number}.png", noise(5 + number, 30 - number, number))
            os.utime(path, (seed * 10**9,) * 2)
        studio.sprite("dot.svg", svg(f'{line_end}<circle r="9"/>'))
        studio.atlas_spec(power_of_two=False, rotate=True, scales={"hd": 0.5})
        studio.font_spec()
        variables = {
            "PYTHONHASHSEED": str(seed),
            "PYTHONPATH": str(Path(levelgen.__file__).parents[1]),
        }
        command = [sys.executable, "-m", "levelgen", "atlas"]
        subprocess.run(command, cwd=studio.root, env=os.environ | variables, check=True)
        outputs.append(contents(studio.out))
    assert outputs[0] == outputs[1]


def test_an_unchanged_atlas_is_not_written_again(built):
    page = built.textures / "ui_hdr.png"
    os.utime(page, (0, 0))
    os.utime(built.root / "sprites/a.png", (5, 5))
    assert "unchanged; hdr 4x4 100% full" in built.run()
    assert page.stat().st_mtime == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda studio: studio.sprite("a.png", solid(4, 4, BLUE)),
        lambda studio: (studio.root / "sprites/a.png").rename(studio.root / "sprites/b.png"),
        lambda studio: studio.atlas_spec(filter="nearest"),
        lambda studio: studio.atlas_spec(scales={"hd": 0.5}),
        lambda studio: (studio.textures / "ui_hdr.png").unlink(),
        lambda studio: (studio.textures / "ui_hdr.png").write_bytes(b"damaged"),
    ],
)
def test_any_change_gives_what_a_first_run_would(built, change):
    change(built)
    assert "unchanged" not in built.run()
    built.run("--out", "fresh")
    assert contents(built.out) == contents(built.root / "fresh")


def test_damage_is_not_forgotten_while_another_atlas_is_packed(built):
    page = built.textures / "ui_hdr.png"
    intact = page.read_bytes()
    page.write_bytes(b"damaged")
    built.run("extra")
    built.run()
    assert page.read_bytes() == intact


def test_a_folders_atlas_and_the_workspaces_keep_each_other(built):
    built.run("extra")
    both = contents(built.out)
    assert atlases(built) == {"ui", "extra"}
    built.run()
    assert contents(built.out) == both


def test_a_folders_atlas_outlasts_a_spec_of_the_same_name(built):
    built.sprite("mine.png", solid(4, 4), folder="ui")
    built.run("ui")
    assert "is kept. To replace it, run `levelgen atlas atlas_specs/ui.toml`" in built.run()
    assert list(built.regions()) == [("mine", -1)]
    built.run("atlas_specs/ui.toml")
    assert list(built.regions()) == [("a", -1)]


def test_what_lost_its_spec_is_removed_and_other_files_stay(built):
    font = built.font_spec()
    built.run("atlas_specs")
    (built.textures / "logo.png").write_bytes(b"the game's own")
    font.unlink()
    (built.specs / "ui.toml").unlink()
    built.run()
    kept = {"textures/logo.png", "textures/manifest.json", "fonts/manifest.json"}
    assert set(contents(built.out)) == kept


def test_deleting_a_folders_atlas_removes_it_from_the_manifest(built):
    before = contents(built.out)
    built.run("extra")
    for path in built.textures.glob("extra_*"):
        path.unlink()
    built.run()
    assert contents(built.out) == before


def test_another_tools_atlas_is_overwritten_only_by_force(built):
    theirs = built.textures / "extra_hd.atlas"
    theirs.write_text("theirs")
    assert "would overwrite extra_hd.atlas" in built.refusal("extra")
    assert theirs.read_text() == "theirs"
    built.run("extra", "--force")
    assert list(built.regions("extra_hd")) == [("b", -1)]


def test_a_failed_run_changes_nothing(built):
    before = contents(built.out)
    built.sprite("a.png", solid(9, 9))
    built.sprite("broken.png", b"", folder="extra")
    built.atlas_spec("worse", sources=["../extra"])
    built.refusal()
    assert contents(built.out) == before


@pytest.mark.parametrize(
    "record", [None, {"files": ["../../sprites/a.png"]}, {"files": 3}, {"files": [], "pages": [1]}]
)
def test_a_manifest_edited_by_hand_is_mended(built, record):
    before = contents(built.out)
    path = built.textures / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"contents": {"ui": record}}))
    built.run()
    assert contents(built.out) == before
