"""The exercise's reports, written in the formats that agencies use."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from html import escape
from importlib import resources
from pathlib import Path

import docx
from fpdf import FPDF

Lines = list[tuple[str, str]]  # each line's Markdown mark ("#", "##", "-" or "") and its text


def write_reports(folder: Path, landfall: datetime) -> None:
    """`sitrep-2.pdf.md` becomes `sitrep-2.pdf`, with `{7}` replaced by the time seven hours after landfall."""
    for source in (resources.files("madis.demo") / "reports").iterdir():
        text = re.sub(
            r"\{(-?\d+)\}",
            lambda hours: f"{landfall + timedelta(hours=int(hours[1])):%d %B %Y, %H:%M}",
            source.read_text("utf-8"),
        )
        path = folder / source.name.removesuffix(".md")
        WRITERS[path.suffix](re.findall(r"^(?:(#+|-) )?(.+)$", text, re.MULTILINE), path)


def _text(lines: Lines, path: Path) -> None:
    path.write_text("\n\n".join(text.upper() if mark == "##" else text for mark, text in lines), "utf-8")


def _html(lines: Lines, path: Path) -> None:
    tags = {"#": "h1", "##": "h2", "-": "li", "": "p"}
    body = "\n".join(f"<{tags[mark]}>{escape(text)}</{tags[mark]}>" for mark, text in lines)
    path.write_text(f'<!doctype html><meta charset="utf-8"><title>{escape(lines[0][1])}</title>\n{body}', "utf-8")


def _docx(lines: Lines, path: Path) -> None:
    document = docx.Document()
    for mark, text in lines:
        document.add_paragraph(text, {"#": "Title", "##": "Heading 1", "-": "List Bullet", "": "Normal"}[mark])
    document.save(str(path))


def _pdf(lines: Lines, path: Path) -> None:
    pdf = FPDF()
    pdf.add_page()
    for mark, text in lines:
        pdf.set_font("Helvetica", "B" if "#" in mark else "", {"#": 17, "##": 13}.get(mark, 11))
        pdf.multi_cell(0, 6, f"- {text}" if mark == "-" else text, align="L")
        pdf.ln(4)
    pdf.output(path)


WRITERS: dict[str, Callable[[Lines, Path], None]] = {".txt": _text, ".html": _html, ".docx": _docx, ".pdf": _pdf}
