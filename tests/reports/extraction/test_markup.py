"""DOCX, HTML and plain text."""

import io
import re
import zipfile
from datetime import date, datetime

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from reports.extraction import LONGEST_BLOCK
from tests.reports.documents import outline, saved

OUTLINE = [
    ("heading", "Damage"),
    ("paragraph", "These roads near Jérémie are closed:"),
    ("list-item", "The coast road"),
    ("list-item", "Mill Lane"),
    ("table-row", "Town: Alton | Deaths: 3"),
    ("table-row", "Town: Bexley | Deaths: 1"),
]
TEXT = "Damage\n\nThese roads near Jérémie are closed:\n- The coast road\n- Mill Lane\n\n{}"
TABLES = [
    "Town\tDeaths\nAlton\t3\nBexley\t1",
    "Town      Deaths\nAlton     3\nBexley    1",
    "| Town | Deaths |\n|---|---|\n| Alton | 3 |\n| Bexley | 1 |",
]
HTML = """<!doctype html><title>Site</title><nav>Home</nav><script>var deaths = 99</script><h2>Damage</h2>
<p>These roads near <b>J&eacute;rémie</b> are closed:<ul><li>The coast road<li>Mill Lane</ul><p hidden>Draft
<table><tr><th>Town<th>Deaths<tr><td>Alton<td>3<tr><td>Bexley<td>1</table><footer>Cookies</footer>"""
PIECES = ["\n", "\n\n", "\r", " ", "\t", "|", "- ", "1. ", "# ", "===", "Alton", "12", "died.", ":", "\xad", "\0", "é"]
TAGS = [
    "<table>",
    "<tr>",
    "<td colspan=3>",
    "<td rowspan=9>",
    "<li>",
    "<h1>",
    "<br>",
    "<pre>",
    "<dl><dt>",
    "<dd>",
    "<b>",
]


def word_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    return table


def test_a_word_file_keeps_its_structure_without_its_header(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Kent Emergency Management Agency"
    for (_, text), style in zip(OUTLINE, ["Heading 1", "Normal", "List Bullet", "List Bullet"], strict=False):
        document.add_paragraph(text, style)
    word_table(document, [["Town", "Deaths"], ["Alton", "3"], ["Bexley", "1"]])
    found = read("a.docx", saved(document))
    assert outline(found) == OUTLINE
    assert [block.parent for block in found.blocks] == [None, 0, 1, 1, 0, 0]
    assert found.source == "Kent Emergency Management Agency"


def test_tracked_changes_are_read_as_accepted(read):
    document = docx.Document()
    paragraph = document.add_paragraph("The toll is ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>12</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>19.</w:t></w:r></w:ins>"))
    assert outline(read("a.docx", saved(document))) == [("paragraph", "The toll is 19.")]


def test_hidden_text_is_left_out_and_the_report_says_so(read):
    document = docx.Document()
    document.styles.add_style("Guidance", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.add_paragraph("For example: 500 people died.", "Guidance")
    document.add_paragraph("The road is open.").add_run(" Check this first.").font.hidden = True
    found = read("a.docx", saved(document))
    assert outline(found) == [("paragraph", "The road is open.")]
    assert "hidden" in found.notes[0]


@pytest.mark.parametrize(("value", "kind"), [("true", "heading"), ("false", "paragraph"), ("off", "paragraph")])
def test_bold_that_is_switched_off_makes_no_heading(read, value, kind):
    document = docx.Document()
    run = document.add_paragraph().add_run("Mill Lane Closed")._r
    run.insert(0, parse_xml(f'<w:rPr {nsdecls("w")}><w:b w:val="{value}"/></w:rPr>'))
    assert outline(read("a.docx", saved(document))) == [(kind, "Mill Lane Closed")]


def test_a_word_file_with_no_properties_has_no_date(read):
    document = docx.Document()
    document.add_paragraph("The road is open.")
    assert read("a.docx", saved(document)).issued is None  # the template's date is no better
    document.core_properties.modified = datetime(2030, 9, 12)
    bare = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(document))) as whole, zipfile.ZipFile(bare, "w") as archive:
        for name in set(whole.namelist()) - {"docProps/core.xml"}:
            archive.writestr(name, re.sub(rb"<Relationship [^>]*core-properties[^>]*>", b"", whole.read(name)))
    assert [read("a.docx", content).issued for content in (saved(document), bare.getvalue())] == [
        date(2030, 9, 12),
        None,
    ]


def test_a_header_over_two_columns_is_joined_to_each(read):
    document = docx.Document()
    table = word_table(document, [["Town", "Homes", ""], ["", "destroyed", "damaged"], ["Alton", "4", "9"]])
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(0, 0).merge(table.cell(1, 0))
    page = """<table><tr><th rowspan=2>Town<th colspan=2>Homes<tr><th>destroyed<th>damaged
        <tr><td>Alton<td>4<td>9</table>"""
    wanted = [("table-row", "Town: Alton | Homes destroyed: 4 | Homes damaged: 9")]
    assert outline(read("a.docx", saved(document))) == outline(read("a.html", page)) == wanted


def test_a_web_page_keeps_its_structure_without_the_site_around_it(read):
    assert outline(read("a.html", HTML)) == OUTLINE


def test_tags_that_are_never_closed_lose_no_line(read):
    assert len(read("a.html", "<font>The road is closed.<br>" * 400).blocks) == 400
    assert len(read("a.html", "<div>The road is closed." * 240).blocks) == 240


@pytest.mark.parametrize("table", TABLES)
def test_typed_text_keeps_its_structure(read, table):
    assert outline(read("a.txt", TEXT.format(table))) == OUTLINE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_and_html_as_windows_saves_them_read_the_same(read, encoding):
    assert outline(read("a.txt", TEXT.format(TABLES[0]).replace("\n", "\r\n").encode(encoding))) == OUTLINE
    assert outline(read("a.html", HTML.encode(encoding))) == OUTLINE


def test_wrapped_lines_are_one_paragraph(read):
    wrapped = "The river rose through the night and reached the market in\nAlton, where forty stalls stood under water."
    assert outline(read("a.txt", wrapped)) == [("paragraph", wrapped.replace("\n", " "))]


def test_an_endless_paragraph_is_cut_after_sentences_and_loses_nothing(read):
    text = " ".join(f"Sentence {number} says that the road is closed." for number in range(300))
    parts = [block.text for block in read("a.txt", text).blocks]
    assert " ".join(parts) == text
    assert all(len(part) <= LONGEST_BLOCK and part.endswith(".") for part in parts)


@pytest.mark.parametrize(("name", "pieces"), [("a.txt", PIECES), ("a.html", PIECES + TAGS)])
@given(st.data())
def test_any_text_gives_clean_blocks_whose_offsets_and_parents_hold(read, name, pieces, data):
    try:
        blocks = read(
            name, "The report.\n\n" + "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=60)))
        ).blocks
    except Refused as refusal:
        assert "encoding" in str(refusal)
        return
    for index, block in enumerate(blocks):
        assert block.text == " ".join(block.text.replace("\0", "").split())
        assert block.parent is None or block.parent < index
        assert all(block.text.startswith(cell.text, cell.start) for cell in block.cells)
