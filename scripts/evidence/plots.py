"""The files of plots/."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from snowrv.report.chapter import Chapter
from snowrv.report.outline import outline


def plot_files(chapters: Iterable[Chapter]) -> dict[str, bytes]:
    """The headline's tables and plots go by their own names, and the others by their study's."""
    files: dict[str, bytes] = {}
    for shown in chapters:
        is_headline = shown.name == outline().first[0]
        tables = shown.tables if is_headline else [*shown.tables, *shown.profiles]
        for table in sorted(tables, key=lambda table: f"{table.name}.md"):
            name, text = f"{table.name if is_headline else shown.name}.md", table.as_markdown()
            files[name] = b"\n".join(filter(None, [files.get(name), text.encode()]))
        for plot in shown.plots:
            if plot.name != "scatter" or shown.name == "validation":
                name = f"{plot.name if is_headline else shown.name}.png"
                files[name] = plot.files()[f"{plot.name}.png"]
    return files


def shows(content: bytes) -> object:
    """A picture's pixels vary with matplotlib, so it goes by the digest of its data."""
    is_picture = content.startswith(b"\x89PNG")
    return Image.open(BytesIO(content)).info.get("Description") if is_picture else content
