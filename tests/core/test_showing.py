import pytest

from media.models import Item
from reports.models import Figure, Link, Report
from reports.selectors import all_reports, live_links, shown_claims, shown_figures
from reports.services.linking import link_report
from tests.reports.linked import a_claim, a_photo, a_report


@pytest.fixture
def sources(incident):
    """A linked report and photo, a figure from each, and one that a manager entered."""
    report, photo = a_report(incident), a_photo(incident)
    a_claim(report)
    link_report(incident.pk, report.pk)
    for value, source in enumerate([{"report": report}, {"item": photo}, {}]):
        Figure.objects.create(incident=incident, measure="dead", value=value, **source)
    assert live_links().exists()
    return report, photo


def assert_hidden(incident, report, figure_values):
    assert {figure.value for figure in shown_figures(incident)} == figure_values
    assert {figure.value for figure in Figure.objects.all() if figure.is_shown} == figure_values
    assert Link.objects.exists() and not live_links().exists()
    link_report(incident.pk, report.pk)
    assert not Link.objects.exists()


def test_what_comes_from_a_hidden_item_is_hidden_with_it(incident, sources):
    Item.objects.update(hidden=True)
    assert_hidden(incident, sources[0], {0, 2})


def test_one_declaration_hides_a_report_and_all_that_comes_from_it(incident, sources, monkeypatch):
    monkeypatch.setattr(Report, "hidden_by", ("issued_day_only",))
    Report.objects.update(issued_day_only=True)
    assert not all_reports(incident).exists() and not shown_claims(incident).exists()
    assert_hidden(incident, sources[0], {1, 2})
