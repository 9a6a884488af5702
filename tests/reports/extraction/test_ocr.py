import io

import docx
import pytest

from core import limits
from reports.extraction import SlowToRead
from tests.reports.documents import new_pdf, picture_of, saved, write

SCANNED = "Twelve homes were destroyed in Alton."
TYPED = "The coast road is open again."


def test_ocr_is_decided_page_by_page_and_also_reads_a_page_with_only_its_heading_as_text(read):
    pdf = new_pdf()
    write(pdf, 50, 100, TYPED)
    pdf.add_page()
    write(pdf, 50, 110, "Damage", size=16, bold=True)
    pdf.image(picture_of(SCANNED), 0, 150, 595, 300)
    blocks = read("a.pdf", bytes(pdf.output())).blocks
    assert [(block.page, block.text, block.from_ocr) for block in blocks] == [
        (1, TYPED, False),
        (2, "Damage", False),
        (2, SCANNED, True),
    ]


@pytest.mark.parametrize("turn", [2, 180])
def test_a_slanted_or_upside_down_picture_of_text_is_read(read, turn):
    picture = picture_of(SCANNED).rotate(turn, fillcolor="white")
    assert [block.text for block in read("notice.png", saved(picture, "PNG")).blocks] == [SCANNED]


def test_a_scan_pasted_into_word_is_read(read):
    document = docx.Document()
    document.add_picture(io.BytesIO(saved(picture_of(SCANNED), "PNG")))
    assert [block.text for block in read("a.docx", saved(document)).blocks] == [SCANNED]


def test_a_long_scan_is_not_read_where_a_quick_reading_was_asked_for(read):
    page = picture_of(SCANNED)
    with pytest.raises(SlowToRead):
        read("fax.tiff", saved(page, "TIFF", save_all=True, append_images=[page] * 3), quick=True)


def test_a_report_says_from_which_page_its_charts_are_unread(read, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_PICTURES_READ", 0)
    pdf = new_pdf()
    write(pdf, 50, 100, f"{TYPED} " * 12)
    pdf.image(picture_of(SCANNED), 50, 300, 400, 200)
    [note] = read("a.pdf", bytes(pdf.output())).notes
    assert "from page 1 on" in note
