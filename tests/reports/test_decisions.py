"""What a manager decides about a report's figures and claims outlasts any later reading."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Refused
from reports import services
from reports.anchoring import Span, Words, find_again
from reports.extraction import Block, Document, Kind
from reports.models import Claim, Figure, Passage
from reports.selectors import headlines, place_figures, proposed_figures, report_links, shown_claims
from reports.services import reading
from reports.services.figure_storing import store_report_figures
from subjects.models import Subject
from tests.factories import make_item, make_user
from tests.reports.documents import sent
from tests.reports.linked import a_report, place

TEXT = "Police count 5 in Alton and 5 in Bexley. The county says 12, and the state says 14."


@pytest.fixture
def manager(incident):
    return make_user(incident, "manager")


@pytest.fixture
def report(incident):
    report = a_report(incident)
    Passage.objects.create(report=report, order=0, text=TEXT)
    return report


def reread(report, *readings):
    """As a reader would that finds these. Each is the words that start at the number, and the figure's fields."""
    found = []
    for words, fields in readings:
        passage = report.passages.get(text__contains=words)
        start, number = passage.text.index(words), words.split()[0].strip(".,")
        where = {"report": report, "passage": passage, "start": start, "end": start + len(number), "origin": "report"}
        found.append(Figure(incident=report.incident, value=int(number), **where, **{"measure": "dead"} | fields))
    store_report_figures(report, found)


def cut_anew(report, *texts):
    reading._store(report.pk, Document([Block(Kind.PARAGRAPH, text) for text in texts]))


def towns():
    return [(f"5 in {name}", {"scope": "place", "place": place(name)}) for name in ("Alton", "Bexley")]


def rivals():
    return [(words, {"doubt": "Two totals."}) for words in ("12,", "14.")]


def heads(incident):
    return {each.measure: each.figure.value for each in headlines(incident) if each.figure}


def test_rejecting_one_towns_five_leaves_the_others_and_can_be_undone_later(incident, report, manager):
    reread(report, *towns())
    wrong = report.figures.get(place__name="Alton")
    services.reject_figure(wrong, manager)
    cut_anew(report, "UPDATE", "Police count 5 in Alton", "and 5 in Bexley. The county says 12.")
    reread(report, *towns())
    assert [figure.with_place for figure in place_figures(incident)] == ["5 dead in Bexley"]
    services.restore_figure(wrong, manager)
    assert len(place_figures(incident)) == 2


def test_a_rejected_number_stays_rejected_when_a_new_reader_gives_it_to_another_place(incident, report, manager):
    reread(report, *towns())
    services.reject_figure(report.figures.get(place__name="Alton"), manager)
    reread(report, towns()[1])
    reread(report, ("5 in Alton", {}), towns()[1])
    assert [(each.figure.value, each.only_in.name) for each in headlines(incident)] == [(5, "Bexley")]


def test_a_rejected_total_stays_rejected_where_the_report_repeats_it(incident, report, manager):
    reread(report, ("5 in Alton", {}), ("5 in Bexley", {"scope": "part"}))
    services.reject_figure(report.figures.get(scope="total"), manager)
    reread(report, ("5 in Alton", {"scope": "part"}), ("5 in Bexley", {}))
    assert heads(incident) == {}


def test_a_proposal_heads_nothing_until_accepted_and_then_settles_its_rival(incident, report, manager):
    reread(report, *rivals())
    assert (heads(incident), len(headlines(incident)[0].proposed)) == ({}, 2)
    chosen = report.figures.get(value=12)
    services.accept_figure(chosen, manager)
    assert (heads(incident), proposed_figures(incident).count()) == ({"dead": 12}, 0)
    with pytest.raises(Refused, match="overruled"):
        services.accept_figure(report.figures.get(value=14), manager)
    services.propose_again(chosen, manager)
    assert (heads(incident), proposed_figures(incident).count()) == ({}, 2)


def test_an_accepted_figure_outranks_a_reader_that_is_later_sure_of_another(incident, report, manager):
    reread(report, *rivals())
    services.accept_figure(report.figures.get(value=12), manager)
    cut_anew(report, "Police count 5 in Alton and 5 in Bexley.", "The county says  12, and the state says 14.")
    reread(report, ("14.", {}), ("12,", {"measure": "injured"}))
    figure = headlines(incident)[0].figure
    assert (heads(incident), figure.passage.text[figure.start : figure.end]) == ({"dead": 12}, "12")


def test_a_marked_number_replaces_its_reading_and_follows_its_report(incident, report, manager, analyse):
    reread(report, ("14.", {}))
    passage, start = report.passages.get(), TEXT.index("14")
    marked = services.mark_figure(passage, manager, "missing", start, start + 2)
    assert services.mark_figure(passage, manager, "missing", start, start + 1) == marked
    assert heads(incident) == {"missing": 14}
    cut_anew(report, "Nothing of the old text is left.")
    services.correct_report(report, manager, source="County")
    analyse()
    assert (heads(incident), headlines(incident)[0].figure.source) == ({"missing": 14}, "County")


def test_striking_a_marked_figure_brings_back_what_was_read(incident, report, manager):
    reread(report, ("14.", {}))
    marked = services.mark_figure(report.passages.get(), manager, "dead", TEXT.index("12"), TEXT.index("12") + 2)
    assert heads(incident) == {"dead": 12}
    services.reject_figure(marked, manager)
    reread(report, ("14.", {}))
    assert heads(incident) == {"dead": 14}


@pytest.mark.parametrize(("span", "field"), [((0, 6), "value"), ((0, len(TEXT)), "value"), ((5, 999), "end")])
def test_a_mark_that_is_on_no_one_number_is_refused(report, manager, span, field):
    with pytest.raises(Refused) as refusal:
        services.mark_figure(report.passages.get(), manager, "dead", *span)
    assert refusal.value.field == field


def test_struck_and_marked_claims_outlast_a_new_cut_of_the_sentences(incident, manager, analyse):
    report = sent(incident, "Flooding was reported in Naples. Venice looks like a lake.", "sitrep.txt")
    analyse()
    found, passage = report.claims.get(), report.passages.get()
    flooding, venice = Subject.objects.get(slug="flooding"), report.mentions.get(place__name="Venice").place
    photos = {town: make_item(incident, subject="flooding", place_ids=[town.pk]) for town in (found.place, venice)}
    services.strike_claim(found, manager)
    marked = services.mark_claim(passage, manager, flooding, venice, start=passage.text.index("Venice"))
    assert [link.item for link in report_links(report)] == [photos[venice]]
    cut_anew(report, "As of noon: flooding was reported in Naples", "Venice looks like a lake.")
    analyse()
    assert [(claim.pk, claim.passage.text[claim.start : claim.end]) for claim in shown_claims(incident)] == [
        (marked.pk, "Venice looks like a lake.")
    ]
    services.restore_claim(Claim.with_struck.get(pk=found.pk), manager)
    analyse()
    assert sorted(claim.place_name for claim in shown_claims(incident)) == ["Naples", "Venice"]
    assert {link.item for link in report_links(report)} == set(photos.values())


def test_a_marked_claim_replaces_the_reading_of_the_same_until_it_is_struck(incident, manager, analyse):
    report = sent(incident, "Flooding was reported in Naples.", "sitrep.txt")
    analyse()
    found = report.claims.get()
    marked = services.mark_claim(found.passage, manager, found.subject, found.place, stance="denied")
    services.read_again([report])
    analyse()
    assert [claim.stance for claim in shown_claims(incident)] == ["denied"]
    services.strike_claim(marked, manager)
    analyse()
    assert [claim.stance for claim in shown_claims(incident)] == ["stated"]


@given(
    st.lists(st.sampled_from(["5", "12", "dead", "in", "Alton", "Bexley", "homes"]), min_size=1, max_size=60), st.data()
)
def test_a_word_is_found_again_wherever_the_passages_are_cut(words, data):
    at, cut = (data.draw(st.integers(0, len(words) - 1)) for _ in range(2))
    start = len(" ".join([*words[:at], ""]))
    new = [" | ".join(words[:cut]), "  ".join(words[cut:]) + "."]
    found = find_again(Span(0, start, start + len(words[at])), Words([" ".join(words)]), Words(new))
    before = [*new[: found.passage], new[found.passage][: found.start]]
    assert new[found.passage][found.start : found.end] == words[at]
    assert len(Words(before).keys) == at
