import io
import zipfile

import docx
import pypdfium2 as pdfium
import pytest
from PIL import Image

from core import limits
from core.errors import Refused, TooLarge
from tests.reports.documents import cap, cap_info, pdf_of, saved

ENTITIES = b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><alert>&b;</alert>'


@pytest.fixture(autouse=True)
def no_slow_work(monkeypatch):
    """A refusal is quick if it comes before OCR and layout."""

    def fail(*arguments, **options):
        pytest.fail("slow work began before the refusal")

    for slow in ("ocr.read_picture", "pdf.lay_out", "scans.lay_out"):
        monkeypatch.setattr(f"reports.extraction.{slow}", fail)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b" \n ", "no text"),
        ("a.txt", saved(Image.effect_noise((64, 64), 90), "PNG"), "not text"),
        ("a.html", b"<script>load()</script>", "no text"),
        ("a.pdf", b"<html><body>Not found", "web page saved under a PDF's name"),
        ("a.docx", b"PK\x03\x04 cut off", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0 locked", "password"),
        ("a.png", b"\x89PNG cut off", "damaged"),
        ("a.html", b"<div>" * 300 + b"The road", "nested"),
        ("a.html", b"<p>The road" + b"<font>" * 3000 + b"is closed", "nested"),
        ("a.html", b"<table>" + b"<tr><td colspan=50 rowspan=50>The road is closed again<td>" * 100, "characters"),
        ("a.xml", b"<rss/>", "not a CAP"),
        ("a.cap", ENTITIES, "can't be read"),
        ("a.cap", cap().replace(b"-04:00</sent>", b"</sent>"), "<sent>"),
        ("a.cap", cap(info=cap_info(shape="<polygon>96,1 2,2 3,3</polygon>")), "96,1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(Refused, match=cause):
        read(name, content)


def test_too_many_pages_are_refused(read):
    pdf = pdfium.PdfDocument.new()
    for _ in range(limits.REPORT_PAGES + 1):
        pdf.new_page(595, 842)
    with pytest.raises(TooLarge, match="2,001 pages, and the limit is 2,000"):
        read("a.pdf", saved(pdf))


@pytest.mark.parametrize("format", ["pdf", "tiff"])
def test_too_many_scanned_pages_are_refused(read, format):
    page = Image.new("1", (20, 20))
    with pytest.raises(TooLarge, match="301 scanned pages"):
        read(f"a.{format}", saved(page, format, save_all=True, append_images=[page] * limits.REPORT_SCANNED_PAGES))


def test_a_word_file_that_unpacks_too_far_is_refused(read):
    stream = io.BytesIO(saved(docx.Document()))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/long.xml", bytes(limits.REPORT_MARKUP_BYTES + limits.MB))
    with pytest.raises(TooLarge, match="the limit is 50 MB"):
        read("a.docx", stream.getvalue())


def test_too_long_a_text_is_refused_before_it_is_read(read, monkeypatch):
    monkeypatch.setattr("reports.extraction.formats.read_text", None)
    with pytest.raises(TooLarge, match="5,000,000"):
        read("a.txt", "The road is closed.\n" * 300_000)


def test_a_pdf_with_too_much_text_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_CHARACTERS", 20)
    with pytest.raises(TooLarge, match="characters"):
        read("a.pdf", pdf_of("The coast road is closed again."))
