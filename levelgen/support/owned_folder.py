"""An output folder that is replaced as a whole, and in which other people's files survive."""

import ctypes
import json
import os
import shutil
import stat
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from levelgen.support.busy_files import is_busy, patiently
from levelgen.support.errors import FileError, LevelgenError, some_of
from levelgen.support.locks import locked
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import MEGABYTE, file_hash, read_bytes
from levelgen.support.toml_files import refuse_newer
from levelgen.support.version import VERSION

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
MAX_MANIFEST_BYTES = 64 * MEGABYTE
# On Windows, a link cannot be deleted while a game has the file open under its other name.
_MAY_LINK = sys.platform != "win32"
_CURRENT_FOLDER = -100  # AT_FDCWD
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The folder's manifest, or None if it has none that levelgen wrote."""
    path = folder / MANIFEST
    if not path.is_file():
        return None
    try:
        manifest = json.loads(read_bytes(path, MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError):
        return None
    if not isinstance(manifest, dict) or manifest.get("generator") != "levelgen":
        return None
    refuse_newer(path, manifest.get("format"), MANIFEST_FORMAT)
    return manifest if isinstance(manifest.get("files"), dict) else None


def changed_files(
    folder: Path, manifest: Mapping[str, Any], limit: int, read: Mapping[str, bytes] | None = None
) -> Iterator[str]:
    """The manifest's files that are missing or differ. One over `limit` bytes is an error.

    `read` has the files that the caller has read already.
    """
    for name, listed in manifest["files"].items():
        path, data = f"{folder}/{name}", read.get(name) if read else None
        try:
            data = read_bytes(path, limit) if data is None else data
        except FileError:
            if os.path.isfile(path):  # noqa: PTH113
                raise
        if data is None or file_hash(data) != listed:
            yield name


@contextmanager
def owned_folder(
    path: Path, *, force: bool = False, progress: Progress = SILENT
) -> Iterator["OwnedFolder"]:
    """Waits for any other build of this folder, and clears up after one that was killed."""
    try:
        if path.exists() and not path.is_dir():
            raise LevelgenError(f"{path}: is a file, where a folder is needed. Move it away.")
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
        with locked(path, progress):
            folder = OwnedFolder(path, force)
            try:
                yield folder
            finally:
                folder.clear_up()
    except OSError as error:
        place = error.filename or path
        raise LevelgenError(f"{place}: cannot be written: {error.strerror or error}.") from error


class OwnedFolder:
    """Made by `owned_folder`. File names are relative, with forward slashes."""

    def __init__(self, path: Path, force: bool) -> None:
        self._shown = path
        self._path = path.resolve()
        self._force = force
        self._stage = self._path.with_name(f".{self._path.name}.levelgen-stage")
        self._aside = self._path.with_name(f".{self._path.name}.levelgen-old")
        # While this file is there, the stage is a finished build that is still to be copied in.
        self._ready = self._path.with_name(f".{self._path.name}.levelgen-ready")
        restore(self._path, self._aside)
        if self._ready.exists():
            self._copy_in()
        self._remove_leftovers()
        self.manifest: dict[str, Any] = read_manifest(path) or {}

    def clear_up(self) -> None:
        """A leftover that is held open is no reason to fail a build. The next one removes it."""
        restore(self._path, self._aside)
        if not self._ready.exists():
            with suppress(OSError):
                self._remove_leftovers()

    def _remove_leftovers(self) -> None:
        for leftover in (self._stage, self._aside):
            if leftover.exists():
                patiently(_remove_folder, leftover)

    def read_intact(self, name: str) -> bytes | None:
        """A file of the last build, if it is still as that build wrote it."""
        path, listed = self._path / name, self.manifest.get("files", {}).get(name)
        data = path.read_bytes() if listed and path.is_file() else None
        return data if data is not None and file_hash(data) == listed else None

    def foreign_files(self) -> list[str]:
        """What the manifest does not list: files, links and empty folders."""
        own = {*self.manifest["files"], MANIFEST} if self.manifest else set()
        return sorted(name for name in _entries(self._path) if name not in own)

    def claim(self, names: Iterable[str]) -> list[str]:
        """Refuses unless these names are free, ours or forced. Returns the files to carry over."""
        wanted = {*names, MANIFEST}
        folders = {name.rpartition("/")[0] for name in wanted}
        folders |= {str(up) for name in folders for up in PurePosixPath(name).parents}
        kept, in_the_way = [], []
        for name in self.foreign_files():
            under_a_file = any(str(up) in wanted for up in PurePosixPath(name).parents)
            blocks_a_folder = name in folders and not _is_real_folder(self._path / name)
            if name in wanted or under_a_file or blocks_a_folder:
                in_the_way.append(name)
            else:
                kept.append(name)
        if in_the_way and not self._force:
            raise LevelgenError(
                f"{self._shown}: would overwrite {some_of(in_the_way)}, which no levelgen "
                "manifest there lists. Choose another folder, or pass --force to overwrite."
            )
        return kept

    def publish(
        self, files: Mapping[str, bytes], facts: Mapping[str, Any], displaced: Collection[str] = ()
    ) -> None:
        """Makes `files` the folder's only owned files, with `facts` in the manifest.

        `displaced` names foreign files that cannot stay beside them.
        """
        carried = self.claim([*files, *displaced])
        hashes = {name: file_hash(data) for name, data in files.items()}
        head = {"format": MANIFEST_FORMAT, "generator": "levelgen", "version": VERSION, **facts}
        manifest = {**head, "hash": file_hash(json.dumps([head, hashes]).encode()), "files": hashes}
        text = json.dumps(manifest, ensure_ascii=False, indent=1) + "\n"
        if not displaced and self._holds({MANIFEST: text.encode(), **files}):
            return
        for folder in sorted({name.rpartition("/")[0] for name in [*files, *carried, MANIFEST]}):
            (self._stage / folder).mkdir(parents=True, exist_ok=True)
        unchanged = {name for name, _ in hashes.items() & self._listed_hashes()}
        for name, data in {**files, MANIFEST: text.encode()}.items():
            if not (_MAY_LINK and name in unchanged and self._link_if_same(name, data)):
                (self._stage / name).write_bytes(data)
        for name in carried:
            _carry(self._path / name, self._stage / name)
        if self._path.exists():
            shutil.copymode(self._path, self._stage)
        try:
            swap_in(self._stage, self._path, self._aside)
        except OSError as error:
            if not is_busy(error):
                raise
            restore(self._path, self._aside)
            self._ready.touch()
            self._copy_in(forced=set(self.foreign_files()).difference(carried))
        self.manifest = manifest

    def _holds(self, files: Mapping[str, bytes]) -> bool:
        """Whether the folder has all these files already, so that nothing needs to be written."""
        return all(_is_same(f"{self._path}/{name}", data) for name, data in files.items())

    def _copy_in(self, forced: Iterable[str] = ()) -> None:
        """Puts the stage in place file by file, for when the folders cannot be renamed.

        The manifest goes last, so that the gate and `check` see a folder that is only half new.
        `forced` names the foreign files that must go.
        """
        if staged := read_manifest(self._stage):
            new = [name for name in _entries(self._stage) if name in staged["files"]]
            old = (read_manifest(self._path) or {}).get("files", {})
            gone = {name for name in _entries(self._path) if name in old}.difference(new)
            try:
                for name in sorted(gone.union(forced)):
                    path = self._path / name
                    patiently(path.rmdir if _is_real_folder(path) else path.unlink)
                for name in [*sorted(new), MANIFEST]:
                    _copy_over(self._stage / name, self._path / name)
            except OSError as error:
                raise LevelgenError(
                    f"{error.filename}: cannot be replaced: {error.strerror}. Close the program "
                    "that has it open. The new files are kept, and the next run puts them in place."
                ) from error
        self._ready.unlink()

    def _listed_hashes(self) -> list[tuple[str, str]]:
        return [(name, str(listed)) for name, listed in self.manifest.get("files", {}).items()]

    def _link_if_same(self, name: str, data: bytes) -> bool:
        """Most files of a rebuild are as they were, and a link is far cheaper than a new file."""
        old = f"{self._path}/{name}"
        if not _is_same(old, data):
            return False
        try:
            os.link(old, f"{self._stage}/{name}")
        except OSError:
            return False
        return True


def _is_same(path: str, data: bytes) -> bool:
    try:
        return not os.path.islink(path) and read_bytes(path, len(data)) == data  # noqa: PTH114
    except LevelgenError:
        return False


def _entries(folder: Path, prefix: str = "") -> Iterator[str]:
    if not folder.is_dir():
        return
    with os.scandir(folder) as scan:
        entries = list(scan)
    if prefix and not entries:
        yield prefix.removesuffix("/")
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _entries(Path(entry.path), f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _carry(source: Path, target: Path) -> None:
    if _is_real_folder(source):
        target.mkdir(exist_ok=True)
        return
    if not _MAY_LINK:
        shutil.copy2(source, target, follow_symlinks=False)
        return
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def _remove_folder(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except PermissionError:
        if sys.platform == "win32":  # It deletes no read-only file, and Perforce marks them all so.
            for name in _entries(folder):
                (folder / name).chmod(stat.S_IWRITE)
        shutil.rmtree(folder)


def _copy_over(source: Path, target: Path) -> None:
    """Writes into the target itself, which Windows allows while others are only reading it."""
    data = source.read_bytes()
    if target.is_symlink():
        target.unlink()
    if not (target.is_file() and target.read_bytes() == data):
        target.parent.mkdir(parents=True, exist_ok=True)
        patiently(target.write_bytes, data)


def swap_in(stage: Path, target: Path, aside: Path) -> None:
    """Afterwards the old content, if any, is at `stage` or at `aside`.

    Where the system cannot exchange two folders in one step, `target` is missing for a moment,
    and `restore` mends a crash in that moment.
    """
    if not target.exists():
        patiently(stage.rename, target)
    elif not _exchange(stage, target):
        patiently(target.rename, aside)
        patiently(stage.rename, target)


def restore(target: Path, aside: Path) -> None:
    if aside.exists() and not target.exists():
        patiently(aside.rename, target)


def _exchange(first: Path, second: Path) -> bool:
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _EXCHANGE) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(one, other, _EXCHANGE) == 0)
