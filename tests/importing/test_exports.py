import csv
import io
import json
import zipfile

import openpyxl
import pytest

from core.exports import write_export
from tests.factories import make_incident, make_photo

FORMULA = '=HYPERLINK("http://example.invalid","x")'
TABLE = f"""ref,file,caption,lat,lon,taken_at,subject,crew
p1,a.jpg,"{FORMULA.replace('"', '""')}",27.95,-82.46,2026-10-02T08:30:00,flooding,blue
m1,,-Road closed,,,2026-10-02T09:00:00+00:00,,
"""


@pytest.fixture
def exported(incident, folder, run_import):
    run_import(folder({"a.jpg": make_photo(), "t.csv": TABLE, "sitrep.txt": "Flooding was reported in Tampa."}))

    def exported(what, format, of=incident):
        write_export(what, of, format, {}, out := io.BytesIO())
        return out.getvalue()

    return exported


def test_a_caption_that_looks_like_a_formula_stays_text_and_longitudes_stay_numbers(exported):
    row = next(csv.DictReader(io.StringIO(exported("items", "csv").decode())))
    assert (row["caption"], row["lon"]) == (f"'{FORMULA}", "-82.46")
    header, cells, _ = openpyxl.load_workbook(io.BytesIO(exported("items", "xlsx"))).active.rows
    cell = {name.value: cell for name, cell in zip(header, cells, strict=True)}
    assert (cell["caption"].value, cell["caption"].data_type, cell["lon"].value) == (FORMULA, "s", -82.46)


def test_geojson_has_the_longitude_first_and_keeps_unplaced_items(exported):
    placed, unplaced = json.loads(exported("items", "geojson"))["features"]
    assert (placed["geometry"]["coordinates"], unplaced["geometry"]) == ([-82.46, 27.95], None)


def test_the_zip_of_originals_imports_again_to_the_same_incident(incident, exported, run_import, tmp_path):
    (archive := tmp_path / "originals.zip").write_bytes(exported("originals", "zip"))
    copy = make_incident()
    assert {outcome.result for outcome in run_import(archive, into=copy)} == {"added"}
    fields = ["ref", "sha256", "caption", "lat", "lon", "taken_at", "zone_assumed", "subject", "extra"]
    assert list(copy.items.order_by("ref").values(*fields)) == list(incident.items.order_by("ref").values(*fields))
    assert copy.reports.get().sha256 == incident.reports.get().sha256
    assert {outcome.result for outcome in run_import(archive)} == {"already there"}


def test_a_file_that_no_longer_matches_the_manifest_is_refused(exported, run_import, tmp_path):
    zipfile.ZipFile(io.BytesIO(exported("originals", "zip"))).extractall(unpacked := tmp_path / "unpacked")
    next(unpacked.rglob("a.jpg")).write_bytes(make_photo(5).read())
    notes = [outcome.note for outcome in run_import(unpacked, into=make_incident()) if outcome.result == "refused"]
    assert notes == ["the file has changed since its SHA-256 was recorded"]
