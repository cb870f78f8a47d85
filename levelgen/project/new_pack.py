"""Writes a commented pack file that builds as it is."""

import json
import textwrap
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

from levelgen.definitions import Definition
from levelgen.definitions.extends import SHIPPED
from levelgen.definitions.values import parse_date
from levelgen.definitions.workspace import PACK_NAME, PACK_NAME_RULE, Workspace
from levelgen.model.lexicon import EASIEST, TONE_TAGS, Lexicon
from levelgen.model.pack import PACK_KINDS
from levelgen.project.themes import theme_words
from levelgen.publish.gate import untagged_for_children
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import write_whole
from levelgen.words.importing.theme_list import read_theme_list
from levelgen.words.store.database import read_lexicon

LEVELS = {"event": 20, "daily": 365, "kids": 60, "variant": 45}
FEWEST_EVENT_LEVELS = 5
EVENT_DAYS = 14
MOST_EVENTS, MOST_DAYS_APART = 60, 366  # in one series
VARIANT_FROM = 46  # the campaign's levels before it teach the game
ABOUT = {
    "event": "A short run of themed levels between two dates",
    "daily": "A level for each date",
    "kids": "Easy levels, with no crude, grim, adult or divisive word on a board or in the list",
    "variant": "Another pack, with some of its levels made under other rules",
}


def new_pack(
    workspace: Workspace,
    name: str,
    language: str,
    kind: str,
    progress: Progress,
    *,
    levels: int | None = None,
    theme: str | None = None,
    base: str | None = None,
    start: date | None = None,
    days: int = EVENT_DAYS,
) -> Path:
    """Writes one pack's file. An event lasts for `days`."""
    path = workspace.own_packs / f"{name}.toml"
    _refuse_wrong_request(workspace, path, name, kind, theme, base, start)
    workspace.definition_file(language)
    campaign, count = workspace.definition(language), levels or LEVELS[kind]
    start = start or date.today()
    lexicon = read_lexicon(workspace.db, campaign.language)
    if kind == "event":
        own = _event(campaign, lexicon, name, theme, levels, start, days, progress)
    elif kind == "daily":
        own = (
            f"start = {start}  # the date of level 1. It cannot move once the pack is frozen\n"
            f"days = {count}  # raise this to extend the calendar\n"
        )
    elif kind == "kids":
        own = f"last_level = {count}\n"
    else:
        own = _variant(workspace.definition(base or language), count)
    title = name.replace("-", " ").replace("_", " ").capitalize()
    text = (
        f"# {ABOUT[kind]}.\n# docs/reference/packs.md in the levelgen project explains every key.\n"
        f'format = 1\nkind = "{kind}"\nlanguage = "{language}"\n'
        f'title = "{title}"  # what players see\n'
        '# background = "night.jpg"  # a picture beside this file\n'
        f"{own}{'' if kind == 'variant' else _tiers(kind)}"
    )
    write_whole(path, text.encode())
    try:
        definition = workspace.definition(name)
        theme_words(definition, lexicon)
        if fault := untagged_for_children(
            definition.pack, language, lexicon.without_tags(TONE_TAGS)
        ):
            raise LevelgenError(str(fault))
    except LevelgenError as error:
        path.unlink()
        raise LevelgenError(f"{error}\nThe file was not written.") from error
    return path


def new_series(
    workspace: Workspace,
    name: str,
    language: str,
    progress: Progress,
    *,
    every: int,
    count: int,
    themes: Sequence[str] = (),
    levels: int | None = None,
    start: date | None = None,
) -> list[Path]:
    """Writes the files of `count` events that start `every` days apart, or else none of them.

    The events take the themes in turn, and each is over before the next one starts.
    """
    for option, value, most in (("every", every, MOST_DAYS_APART), ("count", count, MOST_EVENTS)):
        if not 1 <= value <= most:
            raise LevelgenError(f"--{option} {value}: choose 1 to {most}.")
    start = parse_date(start or date.today())
    if not themes:
        lexicon = read_lexicon(workspace.db, workspace.definition(language).language)
        themes = [_default_theme(name, _theme_tags(lexicon), progress) or ""]
    paths: list[Path] = []
    try:
        for at in range(count):
            path = new_pack(
                workspace,
                f"{name}-{at + 1:0{len(str(count))}}",
                language,
                "event",
                progress if at < len(themes) else SILENT,  # a theme's notes are given once
                levels=levels,
                theme=themes[at % len(themes)],
                start=start + timedelta(every * at),
                days=min(every, EVENT_DAYS),
            )
            paths.append(path)
    except BaseException:
        for path in paths:
            path.unlink()
        raise
    return paths


def _theme_tags(lexicon: Lexicon) -> set[str]:
    return {tag for e in lexicon.entries if e.score >= EASIEST for tag in e.tags} - TONE_TAGS


def _default_theme(name: str, tags: set[str], progress: Progress) -> str | None:
    if not tags:
        return None
    theme = name.lower() if name.lower() in tags else min(tags)
    progress.note(f"The theme is the tag '{theme}'. --theme chooses another.")
    return theme


def _refuse_wrong_request(
    workspace: Workspace,
    path: Path,
    name: str,
    kind: str,
    theme: str | None,
    base: str | None,
    start: date | None,
) -> None:
    if kind not in PACK_KINDS:
        raise LevelgenError(f"{kind!r} is not a kind of pack. Choose {', '.join(PACK_KINDS)}.")
    if not PACK_NAME.fullmatch(name):
        raise LevelgenError(f"{name[:60]!r} cannot name a pack. {PACK_NAME_RULE}")
    # Windows and macOS do not tell file names apart by their case.
    taken = {other.lower(): other for other in workspace.named_packs()}
    if path.exists() or name.lower() in taken:
        there = workspace.pack_file(taken.get(name.lower(), name))
        raise LevelgenError(f"{there}: is there already. Edit it, or choose another name.")
    if workspace.is_language(name):
        raise LevelgenError(f"{name} is a language's code, and names its campaign. Choose another.")
    for option, value, kinds in (
        ("theme", theme, ["event"]),
        ("base", base, ["variant"]),
        ("start", start, ["event", "daily"]),
    ):
        if value is not None and kind not in kinds:
            raise LevelgenError(f"--{option} is for the kind {' or '.join(kinds)}. Leave it out.")


def _event(
    campaign: Definition,
    lexicon: Lexicon,
    name: str,
    theme: str | None,
    levels: int | None,
    start: date,
    days: int,
    progress: Progress,
) -> str:
    tags = _theme_tags(lexicon)
    if theme is None:
        theme = _default_theme(name, tags, progress)
    if theme and Path(theme).is_file():
        words = read_theme_list(Path(theme), campaign.language, progress)
        usable = sum(not lexicon.objection(campaign.language.alphabet.capitals(w)) for w in words)
        # Each level needs a theme word, and few words make a dull long run.
        levels = levels or max(min(usable, LEVELS["event"]), FEWEST_EVENT_LEVELS)
        setting = f"theme_words = [\n{_wrapped(words)}\n]"
    elif theme and theme.lower() in tags:
        setting = f'theme_tags = ["{theme.lower()}"]\n# theme_words = []  # and words of your own'
    else:
        fault = f"{theme}: is neither a file nor a tag" if theme else "An event needs a theme"
        raise LevelgenError(
            f"{fault}. Give --theme a list of words, or a tag of {campaign.language.code} "
            f"({some_of(sorted(tags), 20) or 'it has none'})."
        )
    return (
        f"start = {start}  # its first and last day, by the player's clock\n"
        f"end = {start + timedelta(days - 1)}\n"
        "# yearly = true  # it returns on these days every year\n"
        "# reward = 300  # coins for its last level\n"
        f"last_level = {levels or LEVELS['event']}\n\n"
        "# Every level has a theme word, as its dial if it can.\n"
        f"{setting}\n"
    )


def _wrapped(words: list[str]) -> str:
    """Lines break between entries alone, since an entry may have a space in it."""
    lines = [""]
    for word in words:
        entry = f" {json.dumps(word, ensure_ascii=False)},"
        if len(lines[-1] + entry) > 90:
            lines.append("")
        lines[-1] += entry
    return textwrap.indent("\n".join(lines), " ")


def _variant(base: Definition, count: int) -> str:
    last_level = base.pack.level_count
    if count > last_level and count != LEVELS["variant"]:
        raise LevelgenError(f"{base.path}: has {last_level:,} levels. Ask for no more than that.")
    first = VARIANT_FROM if VARIANT_FROM + count - 1 <= last_level else 1
    tier = base.pack.tier(first)
    return (
        f'base = "{base.pack.name}"  # a language\'s code, or a named pack\n'
        "# share = 50  # percent of the players who get it. Without it, all get an equal part\n\n"
        "# These levels are made anew, under the base's rules with the changes below.\n"
        "# Every other level is the base's, byte for byte.\n"
        f"[[tier]]\nlevels = [{first}, {min(first + count - 1, last_level)}]\n"
        "rhythm = [0, 10, 20, 30, 0, 10, 20]  # only the easier beats, of 0 to 100\n"
        f"# words = {list(tier.words)}\n# dial_length = {list(tier.dial_length)}\n"
    )


def _tiers(kind: str) -> str:
    """The shipped tiers of this kind, as the pack's own."""
    text = (SHIPPED / "tiers" / f"{kind}.toml").read_text(encoding="utf-8")
    return text.partition("format = 1\n")[2]
