import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from reports.extraction.cleaning import LineJoiner
from tests.reports.documents import new_pdf, outline, pdf_of, saved, write

LEFT = "The river rose through the night and reached the market in Alton, where forty stalls stood under water by dawn."
RIGHT = "Crews from the county cleared the coast road on Tuesday, and buses are running again between the two towns."
ROWS = [["Town", "Deaths", "Homes destroyed"], ["Alton", "3", "120"], ["Bexley", "1", "45"]]
ROW_TEXTS = ["Town: Alton | Deaths: 3 | Homes destroyed: 120", "Town: Bexley | Deaths: 1 | Homes destroyed: 45"]


def texts(read, pdf):
    return [block.text for block in read("a.pdf", bytes(pdf.output())).blocks]


def test_columns_are_read_one_after_the_other_whatever_order_they_were_drawn_in(read):
    pdf = new_pdf()
    write(pdf, 310, 140, RIGHT, width=230)
    write(pdf, 50, 140, LEFT, width=230)
    write(pdf, 50, 100, "Situation report on the floods in the county of Kent", size=18, bold=True)
    assert texts(read, pdf) == ["Situation report on the floods in the county of Kent", LEFT, RIGHT]


def test_bullets_stand_under_their_heading_and_sub_items_under_their_bullet(read):
    pdf = new_pdf()
    write(pdf, 50, 100, "Alton", size=14, bold=True)
    write(pdf, 50, 130, f"- {LEFT}", width=300)
    write(pdf, 70, 160, "- Two bridges are closed.")
    write(pdf, 50, 200, "Bexley", size=14, bold=True)
    write(pdf, 50, 230, RIGHT)
    blocks = read("a.pdf", bytes(pdf.output())).blocks
    assert [(block.kind, block.parent) for block in blocks] == [
        ("heading", None),
        ("list-item", 0),
        ("list-item", 1),
        ("heading", None),
        ("paragraph", 3),
    ]
    assert blocks[1].text == LEFT


@pytest.mark.parametrize("borders", ["ALL", "NONE", "HORIZONTAL_LINES"])
def test_a_table_row_carries_its_headers(read, borders):
    pdf = new_pdf()
    pdf.set_font("Helvetica", size=10)
    pdf.set_y(150)
    with pdf.table(ROWS, borders_layout=borders, text_align="LEFT"):
        pass
    assert texts(read, pdf) == ROW_TEXTS


def test_running_headers_and_page_numbers_go_and_a_paragraph_runs_on_over_the_page(read):
    pdf = new_pdf()
    for page, (y, text) in enumerate([(700, "The river rose through the night and"), (120, "reached the market.")], 1):
        if page > 1:
            pdf.add_page()
        write(pdf, 50, 30, "Kent Emergency Management Agency")
        write(pdf, 50, y, text)
        write(pdf, 280, 800, f"Page {page} of 2")
    document = read("a.pdf", bytes(pdf.output()))
    assert outline(document) == [("paragraph", "The river rose through the night and reached the market.")]
    assert (document.source, document.pages) == ("Kent Emergency Management Agency", 2)


def test_key_figures_are_joined_to_their_own_labels(read):
    pdf = new_pdf()
    for x, number, label in [(50, "43", "deaths"), (200, "14K", "people in shelters")]:
        write(pdf, x, 150, number, size=24, width=120)
        write(pdf, x, 180, label, width=120)
    assert texts(read, pdf) == ["deaths: 43", "people in shelters: 14K"]


def test_a_word_split_at_a_lines_end_is_joined_and_a_name_keeps_its_hyphen(read):
    [block] = read("a.pdf", pdf_of("There is heavy flood-\ning on the road to Petit-\nGoâve today.")).blocks
    assert block.text == "There is heavy flooding on the road to Petit-Goâve today."


def test_lines_cut_within_words_are_joined_and_those_cut_between_words_are_not():
    lines = [
        "The heavy rain and the flooding that the county saw near the coast was bad.",
        "flood",
        "ing, the hea",
        "vy cou",
    ]
    joiner = LineJoiner([*lines, "nty and the coa", "st"])
    assert joiner.join("Some flood\ning at the epicentre\nwas seen inclu\nding") == (
        "Some flooding at the epicentre was seen including"
    )


def test_a_page_stored_on_its_side_reads_the_same(read):
    pdf = pdfium.PdfDocument(pdf_of(LEFT, RIGHT))
    pdf[0].set_rotation(90)
    assert [block.text for block in read("a.pdf", saved(pdf)).blocks] == [LEFT, RIGHT]


def test_a_pdf_that_only_forbids_copying_is_read(read):
    pdf = new_pdf()
    pdf.set_encryption(owner_password="owner", permissions=0)
    write(pdf, 50, 100, LEFT)
    assert texts(read, pdf) == [LEFT]


@given(st.floats(0, 1), st.binary(max_size=30))
def test_a_damaged_pdf_is_read_or_refused_and_never_crashes(read, where, noise):
    whole = pdf_of(LEFT, RIGHT)
    at = int(where * len(whole))
    try:
        assert read("a.pdf", whole[:at] + noise + whole[at + 30 :]).blocks
    except Refused as refusal:
        assert "damaged" in str(refusal) or "no text" in str(refusal)
