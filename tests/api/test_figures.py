"""Settling proposals, marking and striking, as a program does it."""

from unittest.mock import ANY

from tests.api.clients import problem

TABLE = b"County,Deaths\nLee,5\nCollier,5\nZorvania,2\n"


def test_a_table_is_sent_its_proposed_total_accepted_and_a_figure_rejected_and_restored(manager, analyse):
    report = manager.upload(TABLE, "counties.csv", "reports/").json()["id"]
    analyse()
    assert manager.read(f"reports/{report}/")["notes"] == [ANY, "1 of 3 counties not found: Zorvania."]
    assert "No time of issue" in manager.read(f"reports/{report}/")["notes"][0]
    [proposal] = manager.rows("figures/proposed/")
    assert (proposal["value"], proposal["state"], "sum" in proposal["doubt"]) == (12, "proposed", True)
    assert problem(manager.put(f"figures/{proposal['id']}/", {})) == (400, "rejected")
    assert manager.put(f"figures/{proposal['id']}/", {"accepted": True}).json()["state"] == "accepted"
    assert manager.rows("figures/headlines/")[0]["figure"]["value"] == 12
    lee = next(row for row in manager.rows(f"reports/{report}/figures/") if row["scope"] == "place")
    assert problem(manager.put(f"figures/{lee['id']}/", {"accepted": True})) == (400, "accepted")
    manager.put(f"figures/{lee['id']}/", {"rejected": True})
    assert [row["id"] for row in manager.rows("figures/rejected/")] == [lee["id"]]
    assert manager.put(f"figures/{lee['id']}/", {"rejected": False}).json()["state"] == "read"


def test_a_number_and_a_sentence_of_an_unread_report_are_marked_and_struck(manager, analyse):
    text = "Nach Angaben der Feuerwehr stehen in Naples mehrere Straßen unter Wasser. Es gibt 1.200 Notrufe."
    report = manager.post("reports/", {"text": text}).json()["id"]
    measure = manager.post("own-measures/", {"name": "Emergency calls"}).json()
    analyse()
    [passage] = manager.rows(f"reports/{report}/passages/")
    number = {"passage": passage["id"], "start": text.index("1.200"), "end": text.index(" Notrufe")}
    assert problem(manager.post(f"reports/{report}/figures/", number | {"measure": "calls"})) == (400, "measure")
    assert manager.post(f"reports/{report}/figures/", number | {"measure": measure["key"]}).status_code == 201
    naples = manager.rows("places/", q="Naples")[0]["id"]
    said = {"passage": passage["id"], "end": text.index(" Es"), "subject": "flooding", "place": naples}
    claim = manager.post(f"reports/{report}/claims/", said).json()
    manager.patch(f"reports/{report}/", {"source": "Feuerwehr"})
    analyse()
    [headline] = manager.rows("figures/headlines/")
    assert (headline["name"], headline["figure"]["value"], headline["unread"]) == ("Emergency calls", 1200, [])
    assert [(row["id"], row["basis"]) for row in manager.rows("claims/")] == [(claim["id"], "person")]
    assert manager.put(f"claims/{claim['id']}/", {"struck": True}).json()["struck"]
    assert manager.rows("claims/") == []
    assert len(manager.rows(f"reports/{report}/claims/", struck=True)) == 1
    assert manager.delete(f"own-measures/{measure['id']}/").status_code == 204
    assert manager.rows("own-measures/") == manager.rows("figures/headlines/") == []
