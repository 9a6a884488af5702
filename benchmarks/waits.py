"""Everything else that a user waits for, through the real commands."""

import subprocess

from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

from benchmarks.inputs import REPORT, write_clip, write_photos
from benchmarks.measuring import seconds, show
from tests.installation import Installation

PHOTOS, CLIP_SECONDS, SCANNED_PAGES = 20, 20, 5


def scanned_report(pages: int) -> bytes:
    """A4 at 200 dots an inch, with no text layer."""
    pdf, lines = FPDF(format="A4"), [line for line in REPORT.splitlines() if line]
    for number in range(pages):
        page = Image.new("L", (1654, 2339), 245)
        text = "\n".join(f"{line} Crews made {number + row} visits." for row, line in enumerate(lines))
        ImageDraw.Draw(page).multiline_text((160, 160), text, 20, ImageFont.load_default(30), spacing=16)
        pdf.add_page()
        pdf.image(page, 0, 0, pdf.w, pdf.h)
    return bytes(pdf.output())


def time_imports(home: Installation) -> None:
    def importing(*paths: object) -> float:
        return seconds(lambda: home.run("import", *paths, "--incident", "waits", "--area", "US-FL"))

    (report := home.folder / "report.txt").write_text(REPORT)
    (scan := home.folder / "scan.pdf").write_bytes(scanned_report(SCANNED_PAGES))
    importing(report, *write_photos(home.folder / "warm-up", 16, first=1000))
    show("madis import: one photo", importing(*write_photos(home.folder / "one", 1, first=2000)), "s")
    show(f"madis import: {PHOTOS} HEIC photos", importing(*write_photos(home.folder / "heic", PHOTOS, ".heic")), "s")
    clip = write_clip(home.folder / "clip.mp4", CLIP_SECONDS)
    show(f"madis import: {CLIP_SECONDS} s of 1080p, until playable", importing(clip), "s")
    show(f"madis import: {SCANNED_PAGES} scanned pages", importing(scan), "s")


def time_commands(home: Installation) -> None:
    for words in (
        ["export", "links", "--incident", "exercise"],
        ["briefing", "--incident", "exercise", "-o", home.folder / "briefing.docx"],
        ["backup", home.folder / "backup.zip"],
        ["verify"],
    ):
        show(f"madis {words[0]}", seconds(lambda: home.run(*words)), "s")  # noqa: B023
    show("Size of that backup", (home.folder / "backup.zip").stat().st_size / 1e6, "MB")
    with Installation() as other:
        show("madis restore", seconds(lambda: other.run("restore", home.folder / "backup.zip")), "s")


def main() -> None:
    with Installation() as home:
        show("madis --help", seconds(lambda: subprocess.run(home.command("--help"), capture_output=True)), "s")
        show("madis up, in a new home", seconds(home.up), "s")
        home.stop()
        show("madis up, again", seconds(home.up), "s")
        home.stop()
        show("madis demo, until the exercise is analysed", seconds(lambda: home.up(command="demo")), "s")
        time_imports(home)
        time_commands(home)


if __name__ == "__main__":
    main()
