"""One self-contained HTML file for reviewing packs. See docs/reference/reviewing.md."""

from collections.abc import Sequence
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, pack_folders
from levelgen.review.report.content import language_content
from levelgen.review.report.economy import economy_content
from levelgen.review.report.inline import whole_page
from levelgen.review.report.subject import Subject
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import write_whole


def write_report(
    workspace: Workspace, languages: Sequence[str], path: Path, progress: Progress = SILENT
) -> None:
    """Covers every built pack if `languages` is empty. A faulty pack is reported too."""
    built = [folder.name for folder in pack_folders(workspace.out) if folder != workspace.out]
    packs = {code: PackFolder.built(workspace.pack_folder(code)) for code in languages or built}
    if not packs:
        raise LevelgenError(f"{workspace.out}: there is no pack here. Run `levelgen build`.")
    if path.suffix.lower() not in (".html", ".htm"):
        # Also keeps a slip of the hand from overwriting a database or a released file.
        raise LevelgenError(f"{path}: the report's name must end in .html.")
    contents = []
    with progress.stage("report", len(packs)):
        for language, pack in packs.items():
            subject = Subject.load(workspace, language, pack)
            economy = economy_content(workspace, subject)
            contents.append(language_content(subject) | {"economy": economy})
            progress.advance()
    write_whole(path, whole_page(contents).encode())
