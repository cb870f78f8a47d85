"""One self-contained HTML file for reviewing packs. See docs/reviewing.md."""

from collections.abc import Sequence
from pathlib import Path

from levelgen.errors import LevelgenError
from levelgen.pack.read import Pack, language_folders
from levelgen.pack.report.content import language_content
from levelgen.pack.report.inline import whole_page
from levelgen.pack.report.subject import Subject
from levelgen.progress import SILENT, Progress
from levelgen.text_files import write_whole
from levelgen.workspace import Workspace


def write_report(
    workspace: Workspace, languages: Sequence[str], path: Path, progress: Progress = SILENT
) -> None:
    """Covers every built language if `languages` is empty. A faulty pack is reported too."""
    built = [folder.name for folder in language_folders(workspace.out / "data")]
    packs = {code: Pack.built(workspace.pack_folder(code)) for code in languages or built}
    if not packs:
        raise LevelgenError(f"{workspace.out}: there is no pack here. Run `levelgen build`.")
    if path.suffix.lower() not in (".html", ".htm"):
        # Also keeps a slip of the hand from overwriting a database or a released file.
        raise LevelgenError(f"{path}: the report's name must end in .html.")
    contents = []
    with progress.stage("report", len(packs)):
        for language, pack in packs.items():
            contents.append(language_content(Subject.load(workspace, language, pack)))
            progress.advance()
    write_whole(path, whole_page(contents).encode())
