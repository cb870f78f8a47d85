"""Named packs of every kind, cut from the small campaigns so that nothing need be built."""

import shutil
from datetime import UTC, datetime

from tests.browser.connect_player import Pack

NOON = datetime(2027, 3, 27, 12, tzinfo=UTC)
# Level n of a pack is the campaign's level n + OFFSET.
OFFSET = 10
SCENE = b'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>'
CHAPTERS = [
    {"name": "Sunrise", "first": 1, "last": 10},
    {"name": "<b>Meadow</b>", "first": 11, "last": 120},
]


def add_pack(output, name, language, numbers, files=None, **keys):
    """A pack of the campaign's levels with these numbers."""
    campaign = Pack(output, language)
    folder = shutil.copytree(campaign.folder, output / "packs" / name)
    pack = Pack(output, language, folder)
    levels = {f"levels/{index}": None for index in range(len(numbers), 120)}
    levels |= {
        f"levels/{index}": (campaign.folder / f"levels/{number - 1}").read_bytes()
        for index, number in enumerate(numbers)
    }
    fields = {"pack": name, "title": name, "levels": len(numbers), "chapters": []} | keys
    pack.rewrite(levels | (files or {}), **fields)


def add_live_packs(output):
    """Daily puzzles for March and April 2027, yearly events, a children's pack and a variant."""
    shutil.rmtree(output / "packs", ignore_errors=True)
    english, spanish = Pack(output, "en"), Pack(output, "es")
    english.rewrite({}, chapters=CHAPTERS)
    days, short = range(OFFSET + 1, OFFSET + 62), [OFFSET + 1, OFFSET + 2]
    for language in ("en", "tr"):
        add_pack(output, f"daily-{language}", language, days, kind="daily", start="2027-03-01")
    event = {"kind": "event", "start": "2026-03-20", "end": "2026-03-28", "yearly": True}
    event |= {"reward": 120, "background": "scene.svg", "files": {"scene.svg": SCENE}}
    for pack, name in ((english, "Spring"), (spanish, "Primavera")):
        theme = [pack.dial(number) for number in short]
        add_pack(output, name.lower(), pack.folder.name, short, title=name, theme=theme, **event)
    unlisted = english.bonus_words(OFFSET + 1)[0]
    words = ":".join(f"{key}:{word}" for key, word in english.words.items() if word != unlisted)
    add_pack(output, "junior", "en", short, {"words.txt": words.encode()}, kind="kids")
    varied = [OFFSET + 1 if number == 46 else number for number in range(1, 121)]
    add_pack(
        output, "easier", "en", varied, kind="variant", base="en", first=46, last=46, share=0.5
    )
    return output
