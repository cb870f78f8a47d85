"""The edition, by which an app tells whether a site is older than it."""

import json
import shutil

import pytest

import levelgen
from levelgen.publish.edition import RECORD

SETTINGS = """
[game]
name = "My Words"
id = "com.example.words"
[app]
version = "1.2.3"
content_url = "https://words.test/"
"""


@pytest.fixture
def project(tmp_path, small_pack, shipped_art):
    shutil.copytree(small_pack / "data/es", tmp_path / "output/data/es")
    shutil.copytree(shipped_art.out / "textures", tmp_path / "output/textures")
    (tmp_path / "levelgen.toml").write_text(SETTINGS)
    (tmp_path / "runtime/text").mkdir(parents=True)
    return levelgen.Project(tmp_path)


def test_the_edition_rises_only_when_other_content_goes_out(project, tmp_path):
    def publish(**options):
        project.site(tmp_path / "site", **options)
        return (tmp_path / "site/site.json").read_bytes()

    first = publish()
    facts = {"id": "com.example.words", "version": 1002003, "edition": 1}
    assert json.loads(first)["app"] == facts
    project.app(tmp_path / "mobile")
    assert json.loads((tmp_path / "mobile/www/site.json").read_bytes())["app"] == facts
    assert publish() == first

    text, record = tmp_path / "runtime/text/es.json", (tmp_path / RECORD).read_bytes()
    text.write_text('{"title.guess": "Adivina"}')
    assert json.loads(publish(draft=True))["app"]["edition"] == 2
    assert json.loads(project.served_site().current().read("site.json"))["app"]["edition"] == 2
    assert (tmp_path / RECORD).read_bytes() == record
    assert json.loads(publish())["app"]["edition"] == 2
    text.unlink()
    assert json.loads(publish(scoreboard_url="/api/"))["app"]["edition"] == 3

    for damaged, cause in [
        (b"<<<<<<< HEAD\n" + record, "keep the side with the higher edition"),
        (b"[]", "is damaged"),
        (record.replace(b'"format": 1', b'"format": 2'), "Upgrade levelgen"),
    ]:
        (tmp_path / RECORD).write_bytes(damaged)
        with pytest.raises(levelgen.LevelgenError, match=cause):
            publish()
        assert (tmp_path / RECORD).read_bytes() == damaged
