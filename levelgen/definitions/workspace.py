"""Where a command finds its inputs: in the workspace first, and then in the installed package.

A mistyped path is refused. It must never look like an empty workspace, whose levels would be made
and released anew.
"""

import difflib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from levelgen.definitions.language import load_definition
from levelgen.definitions.named_pack import load_named_pack, read_pack_file
from levelgen.definitions.rules import Definition
from levelgen.model.brand import NO_BRAND, Brand
from levelgen.model.economy import Economy
from levelgen.model.pack import NAMED_PACKS
from levelgen.model.target import Target
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE, bundled, edits_folder, further_languages
from levelgen.support.toml_files import read_toml

FROZEN_MARK = ".levelgen-frozen"  # Release 0.1 wrote this where paths.released was set.
SEARCH_DEPTH = 3  # released files are kept near the top, and a game's tree can be huge
_TITLE = b"levelgen released, format"

SETTINGS_NAME = "levelgen.toml"
DEFAULT_SEED = 1
DEFAULT_PATHS = {
    "out": "output",
    "db": "db/word_source.db",
    "definitions": "definitions",
    "released": "released",
    "atlas_specs": "atlas_specs",
}
# A plain name, or a language with its script or region: pt-BR, pt_BR, sr-Latn, es-419.
LANGUAGE_CODE = re.compile(
    r"[a-z][a-z0-9_]{1,15}|[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_](?:[A-Za-z]{2}|[0-9]{3}))?"
)

PACK_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")  # it is a folder's name and in a URL
PACK_NAME_RULE = "Use up to 40 of a to z, digits, - and _. The pack's title may be any text."


@dataclass(frozen=True)
class Workspace:
    """The `own_` paths are the workspace's, and may not exist."""

    root: Path
    seed: int
    out: Path
    released: Path
    own_db: Path
    own_definitions: Path
    own_atlas_specs: Path
    site_preview: bool = False
    """Whether `site` and `serve` show any level and its answers to whoever adds `?level=N`."""
    target: Target | None = None
    brand: Brand = NO_BRAND
    app: Mapping[str, Any] = field(default_factory=dict)
    """The [app] table, as its schema has passed it."""
    collect_url: str | None = None
    """Where the published games send their events, if anywhere."""
    economy: Economy = field(default_factory=dict)
    """The [economy] table, which holds only what the studio has changed."""

    @classmethod
    def find(
        cls,
        start: Path | None = None,
        *,
        out: Path | None = None,
        db: Path | None = None,
        definitions: Path | None = None,
    ) -> "Workspace":
        """Opens the nearest folder upward that has a levelgen.toml, or else `start` itself."""
        here = (start or Path.cwd()).resolve()
        root = next((f for f in (here, *here.parents) if (f / SETTINGS_NAME).is_file()), here)
        if Path.cwd().is_relative_to(root):
            root = Path(os.path.relpath(root))  # keeps the paths in messages short
        settings_path = root / SETTINGS_NAME
        schema = Path(__file__).with_name("workspace.schema.json")
        settings = read_toml(settings_path, schema) if settings_path.is_file() else {}
        paths = {key: root / p for key, p in (DEFAULT_PATHS | settings.get("paths", {})).items()}
        for key in ("db", "definitions", "atlas_specs"):
            given = {"db": db, "definitions": definitions}.get(key)
            paths[key] = given or paths[key]
            is_there = _has_words if key == "db" else Path.exists
            # A mistyped path must not fall back on the shipped defaults.
            if (given or key in settings.get("paths", {})) and not is_there(paths[key]):
                origin = f"--{key}" if given else f"paths.{key} in {settings_path}"
                raise LevelgenError(f"{paths[key]}: does not exist. Correct {origin}.")
        is_set = "released" in settings.get("paths", {})
        check_released_folder(settings_path, paths["released"], paths["out"], is_set=is_set)
        return cls(
            root=root,
            seed=settings.get("seed", DEFAULT_SEED),
            out=out or paths["out"],
            released=paths["released"],
            own_db=paths["db"],
            own_definitions=paths["definitions"],
            own_atlas_specs=paths["atlas_specs"],
            site_preview=settings.get("site", {}).get("preview", False),
            target=Target(settings["target"].get("levels", {})) if "target" in settings else None,
            brand=Brand.of(settings.get("game", {}), root),
            app=settings.get("app", {}),
            collect_url=_collect_route(settings.get("results", {}).get("collect_url")),
            economy=settings.get("economy", {}),
        )

    @property
    def db(self) -> Path:
        return self.own_db if _has_words(self.own_db) else bundled(DEFAULT_PATHS["db"])

    @property
    def atlas_specs(self) -> Path:
        return self.own_atlas_specs if self.own_atlas_specs.is_dir() else bundled("atlas_specs")

    @property
    def own_runtime(self) -> Path:
        """Files here take the place of the shipped games' files of the same name."""
        return self.root / "runtime"

    def writable_db(self) -> Path:
        if not _has_words(self.own_db) or self.own_db.resolve().is_relative_to(PACKAGE.resolve()):
            raise LevelgenError(
                f"{self.root.resolve()}: has no word database of its own, and the installed one "
                "is never changed. Run `levelgen init .` to get an editable copy."
            )
        return self.own_db

    def languages(self) -> list[str]:
        """The workspace's own languages, or the three standard ones if it defines none."""
        return _languages_in(self.own_definitions) or standard_languages()

    def languages_in_use(self) -> list[str]:
        """Its languages, and any further shipped one that is built though it is not among them."""
        built = (code for code in further_languages() if (self.out / "data" / code).is_dir())
        return sorted({*self.languages(), *built})

    def is_language(self, code: str) -> bool:
        """A further shipped language gives way to a pack that has its code for a name."""
        if code in further_languages() and (self.own_packs / f"{code}.toml").exists():
            return self.is_own_language(code)
        return code in self._definition_files()

    def is_own_language(self, code: str) -> bool:
        return code in _languages_in(self.own_definitions)

    def defines(self, pack: str) -> bool:
        return self.is_language(pack) or pack in self._pack_files()

    @property
    def own_packs(self) -> Path:
        return self.root / NAMED_PACKS

    def named_packs(self, language: str | None = None) -> list[str]:
        """Lists the named packs.

        Those of one language come in the order in which they are planned: by their first days,
        and with the variants last. So a new event seldom moves the levels of the others.
        """
        files = self._pack_files([language] if language else self.languages_in_use())
        for name, path in files.items():
            if not PACK_NAME.fullmatch(name):
                raise LevelgenError(f"{path}: cannot be a pack's name. {PACK_NAME_RULE}")
            if self.is_language(name):
                raise LevelgenError(f"{path}: has the name of a language's campaign. Rename it.")
        if language is None:
            return sorted(files)
        tables = {name: read_pack_file(path) for name, path in files.items()}
        own = [name for name in files if tables[name]["language"] == language]

        def place(name: str) -> tuple[bool, str, str]:
            return tables[name]["kind"] == "variant", str(tables[name].get("start", "")), name

        return sorted(own, key=place)

    def packs_around(self, pack: str, language: str) -> tuple[list[str], list[str]]:
        """Lists the language's named packs before this one and after it, without the variants."""
        files = self._pack_files([language])
        names = [
            name
            for name in self.named_packs(language)
            if read_pack_file(files[name])["kind"] != "variant"
        ]
        place = names.index(pack)
        return names[:place], names[place + 1 :]

    def pack_file(self, pack: str) -> Path:
        """A named pack's file, or for a language's code, the language's."""
        if self.is_language(pack):
            return self.definition_file(pack)
        names = self.named_packs()
        if pack not in self._pack_files():
            advice = f"Choose one of {', '.join(names)}, or start" if names else "Start"
            raise LevelgenError(
                f"{self.own_packs / pack}.toml: there is no such pack. "
                f"{advice} it with `levelgen pack new`."
            )
        return self._pack_files()[pack]

    def _pack_files(self, languages: Iterable[str] | None = None) -> dict[str, Path]:
        """The shipped packs go with the shipped words and languages: a workspace has its own.

        Of the further languages, only those among `languages` bring theirs, if it is given.
        """
        own = (self.root / SETTINGS_NAME, self.own_db, self.own_definitions)
        folders = [] if any(path.exists() for path in own) else [bundled(NAMED_PACKS)]
        if folders or self.own_packs.resolve() == bundled(NAMED_PACKS).resolve():
            further = further_languages()
            wanted = further if languages is None else further.keys() & languages
            folders += [further[code] / NAMED_PACKS for code in sorted(wanted)]
        folders.append(self.own_packs)
        return {path.stem: path for folder in folders for path in folder.glob("[!.]*.toml")}

    def is_named(self, pack: str) -> bool:
        """A pack stays a named one after its file is gone, while it is built or released."""
        traces = (self.out / NAMED_PACKS / pack, self.released / NAMED_PACKS / f"{pack}.txt")
        is_there = pack in self._pack_files() or any(path.exists() for path in traces)
        return is_there and not self.is_language(pack)

    def definition_file(self, language: str) -> Path:
        files = self._definition_files()
        if language not in files:
            raise LevelgenError(
                f"{self.own_definitions}: no definitions for the language '{language}'. "
                f"Choose one of {', '.join(sorted(files))}, or add a file for it."
            )
        return files[language]

    def _definition_files(self) -> dict[str, Path]:
        own = _languages_in(self.own_definitions)
        return shipped_definitions() | {code: self.own_definitions / f"{code}.toml" for code in own}

    def definition(self, pack: str) -> Definition:
        """Reads the definition of a campaign by its language's code, or of a named pack."""
        if self.is_named(pack):
            return load_named_pack(self.pack_file(pack), self.definition_file, self.pack_file)
        return load_definition(self.definition_file(pack))

    def pack_folder(self, pack: str) -> Path:
        return self.out / (NAMED_PACKS if self.is_named(pack) else "data") / pack

    def released_file(self, pack: str) -> Path:
        return self.released / (NAMED_PACKS if self.is_named(pack) else "") / f"{pack}.txt"

    def results_folder(self, pack: str) -> Path:
        return self.root / "results" / pack

    def variant_named(self, base: str, name: str) -> str | None:
        """The variant of `base` that has this name, in capitals or not, if the workspace has it."""
        for pack, path in self._pack_files().items():
            if pack.casefold() == name.casefold():
                table = read_pack_file(path)
                if table["kind"] == "variant" and (table.get("base") or table["language"]) == base:
                    return pack
        return None

    @property
    def level_edits(self) -> Path:
        """Each pack's edits are in a folder of its name in here."""
        return self.root / "level_edits"


def standard_languages() -> list[str]:
    """The shipped languages that a workspace has unless it asks for others."""
    return _languages_in(PACKAGE / "definitions")


def shipped_definitions() -> dict[str, Path]:
    """The definitions file of every shipped language."""
    folders = dict.fromkeys(standard_languages(), PACKAGE / "definitions") | further_languages()
    return {code: folder / f"{code}.toml" for code, folder in folders.items()}


def _collect_route(url: str | None) -> str | None:
    """The server's own address will do, and so will that of its scoreboard, which ends in api/."""
    if url is None:
        return None
    url = url.removesuffix("/")
    if url.count("/") > 2 and url.endswith("/results"):
        return url
    return f"{url}/results" if url.count("/") > 2 and url.endswith("/api") else f"{url}/api/results"


def _has_words(database: Path) -> bool:
    """A clone has only the text files, from which the database is made."""
    return database.exists() or any(edits_folder(database).glob("**/*.tsv"))


def _languages_in(folder: Path) -> list[str]:
    stems = (path.stem for path in folder.glob("*.toml") if path.name != SETTINGS_NAME)
    return sorted(stem for stem in stems if LANGUAGE_CODE.fullmatch(stem))


def check_released_folder(settings: Path, folder: Path, out: Path, *, is_set: bool) -> None:
    """Tells a mistyped `paths.released` from a workspace that has not frozen yet."""
    root, is_marked = settings.parent, settings.with_name(FROZEN_MARK).exists()
    if not (is_set or is_marked) or _holds_released(folder):
        return
    advice = f"Correct paths.released in {settings}"
    if folder.exists() and not folder.is_dir():
        raise LevelgenError(f"{folder}: is not a folder. {advice}.")
    if folder.is_dir() and not any(folder.glob("[!.]*")):
        return
    advice += ". To release everything anew, make it an empty folder."
    if found := next(filter(_holds_released, _likely_folders(settings, folder, out)), None):
        raise LevelgenError(f"{folder}: has no released levels, but {found} has. {advice}")
    if is_marked:
        raise LevelgenError(
            f"{folder}: has no released levels, though {root / FROZEN_MARK} says that there "
            f"are some. {advice}"
        )


def _holds_released(folder: Path) -> bool:
    for path in chain(folder.glob("*.txt"), folder.glob(f"{NAMED_PACKS}/*.txt")):
        with suppress(OSError), path.open("rb") as file:
            if _TITLE in file.read(100).replace(b"\0", b""):
                return True
    return False


def _likely_folders(settings: Path, folder: Path, out: Path) -> Iterator[Path]:
    """Yields the workspace's folders, and any others that are spelled much like `folder`."""
    for place, names, files in os.walk(settings.parent):
        here = Path(place)
        if here != settings.parent and settings.name in files:
            names.clear()
            continue
        yield here
        is_deep = len(here.relative_to(settings.parent).parts) >= SEARCH_DEPTH
        skipped = (out, here / "node_modules")
        names[:] = sorted(n for n in names if not (is_deep or n[0] == "." or here / n in skipped))
    for missing in (folder, *folder.parents):
        if not missing.exists() and missing.parent.is_dir():
            names = [path.name for path in missing.parent.glob("*")]
            for name in difflib.get_close_matches(missing.name, names, cutoff=0.7):
                yield missing.parent / name / folder.relative_to(missing)
