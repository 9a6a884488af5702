"""What people do while the workers keep up."""

import html
import re

from tests.upgrades.recording.inputs import spot

SUBJECTS = "/admin/vocabulary/subject/"
PLACES = "/admin/vocabulary/place/"


def edit_subjects(office):
    def subject(name):
        return office.option(f"{SUBJECTS}add/", name)

    # Described unlike the pictures that are labelled with it, so only a trained classifier finds it in them.
    tide = {"descriptions": "rust-coloured sea water seen from an aircraft", "terms": '"red tide"', "severity": 0.45}
    office.site.submit(f"{SUBJECTS}add/", name="Red tide", slug="red-tide", parent=subject("Environment"), **tide)
    # A slug that a later default subject may want.
    notice = {"descriptions": "a notice taped to a tap", "terms": '"tap notice"', "severity": 0.35, "is_further": "on"}
    office.site.submit(f"{SUBJECTS}add/", name="Tap notices", slug="boil-water", **notice)

    trees = f"{SUBJECTS}{subject('Fallen trees')}/"
    form = dict(re.findall(r'<textarea name="(\w+)"[^>]*>(.*?)</textarea>', office.site.page(f"{trees}change/"), re.S))
    form = {name: html.unescape(text) for name, text in form.items()}
    form["terms"] += "\nwindthrow"
    form["descriptions"] = "an uprooted tree lying across a road\na fallen tree with its roots in the air"
    office.site.submit(
        f"{trees}change/", name="Windthrow", slug="fallen-trees", parent=subject("Damage"), severity=0.85, **form
    )
    office.site.submit(f"{trees}wordnet/", synonym="windfall.n.01 windfall")
    office.site.submit(f"{SUBJECTS}{subject('Seagrass damage')}/delete/", post="yes")


def add_places(office):
    office.release.run(
        "places", "import", *(office.inputs / name for name in ("places.csv", "zones.geojson", "US.txt"))
    )
    add_landmark(office, "Ibis Depot", 27.05, -82.1)


def add_landmark(office, name, lat, lon):
    office.site.submit(f"{PLACES}add/", name=name, kind="landmark", lat=lat, lon=lon, radius_km=0.2, population=0)


def manage_accounts(office):
    may = [office.option("/admin/auth/group/add/", f"Can {what}") for what in ("change place", "view alert")]
    office.site.submit("/admin/auth/group/add/", name="Mappers", permissions=may)
    office.admin.write("/api/v1/incidents/drill/members/", username="marisol", role="responder")
    office.sign_in("crew-4", "lost tablet", noted_as="revoked")
    [lost] = [token for token in office.crew.every("/api/v1/tokens/") if token["device"] == "lost tablet"]
    office.crew.write(f"/api/v1/tokens/{lost['id']}/", "DELETE")


def send_everything(office):
    files, crew = office.inputs, office.crew
    names = ["survey.csv", "calls.csv", "sitrep-1.txt", "sitrep-2.pdf", "sitrep-3.docx", "warning.cap", "update.cap"]
    office.release.run("import", *(files / name for name in names), "--incident", "odalys")
    office.manager.upload("reports/", files / "bulletin.html")
    for name, fields in {
        "forwarded.jpg": {},
        "tree.jpg": {},
        "cut-short.jpg": {},
        "clip.mp4": spot("Venice", "06:40"),
        "calm.jpg": spot("Venice", "08:00"),
        "fire.jpg": {"taken_at": "2025-10-06T13:00:00-04:00"},
        "washout.jpg": {"lat": 27.32, "lon": -82.1, "taken_at": "2025-10-06T11:00:00-04:00"},
        "relief.jpg": spot("Arcadia", "11:30"),
        "lines.jpg": spot("Punta Gorda", "14:00"),
        "stranded.jpg": {"caption": "Three people on a roof", "urgent": "true", **spot("Venice", "07:10")},
    }.items():
        crew.upload("items/", files / name, ref=name.split(".")[0], **fields)
    crew.write("items/", ref="oxygen", caption="Mr Ibáñez needs oxygen", urgent=True, **spot("Sarasota", "09:30"))
    crew.write("items/", ref="camp", caption="We are at the gate", address="by the second cattle grid")
    crew.write("items/", ref="kiosk", caption="Waiting at Egret Kiosk", taken_at="2025-10-06T15:00:00-04:00")
    office.trainee.upload("items/", files / "drill.jpg", ref="drill", caption="Practice only")


def correct(office):
    def correction(*refs, **values):
        office.manager.write("corrections/", items=office.items(*refs), **values)

    correction("fire", place=office.place("Heron Quay"), subjects=["structure-fire"])
    correction("camp", place=office.place("Tarpon Camp"))
    correction("washout", subjects=["road-damage"])
    correction("calm", subjects=[], taken_at="2025-10-01T09:00:00-04:00")
    correction("round-7", lat=27.11, lon=-82.44)
    correction(*(f"slow-clock-{number}" for number in range(1, 5)), shift_seconds=-12 * 3600)
    office.release.run("places", "withdraw", "Tarpon Camp")
    masthead = {"title": "Situation report 3", "source": "Gulf EOC", "issued_at": "2025-10-06T15:00:00-04:00"}
    office.manager.write(office.report("sitrep-3.docx"), "PATCH", **masthead)

    entry = {"measure": "sheltered", "at": "2025-10-06T17:00:00-04:00", "source": "Shelter desk"}
    office.manager.write("figures/", value=265, bound="at least", note="Counted at supper", **entry)
    office.manager.write("figures/", value=80, place=office.place("Venice"), **entry)
    [injured] = office.manager.every("figures/", measure="injured")
    office.manager.write(f"figures/{injured['id']}/", "PUT", rejected=True)


def train(office):
    for model in ("mca", "linear"):
        office.release.run("train", "--model", model)


def judge_links(office):
    manager, crew, items, report = office.manager, office.crew, office.items, office.report("sitrep-1.txt")
    for voter in (manager, crew):
        voter.write(f"{report}votes/", items=items("flood-3"), vote=1)
    crew.write(f"{report}votes/", items=items("wreck-2"), vote=-1)
    manager.write(f"{report}verdicts/", items=items("flood-2"), state="confirmed")
    manager.write(f"{report}verdicts/", items=items("flood-4"), state="rejected")
    manager.write(f"{report}links/", items=items("washout"), claim=office.claim("sitrep-1.txt", "building-damage"))
    manager.write(f"{office.report('sitrep-2.pdf')}links/", items=items("lines"))
    [anchor] = items("wreck-1")
    crew.write(f"items/{anchor}/votes/", items=items("tide-1"), vote=1)
    crew.write(f"items/{anchor}/votes/", items=items("wreck-3"), vote=-1)


def moderate(office):
    manager, crew, items = office.manager, office.crew, office.items
    [restored] = items("lines")
    crew.write("flags/", items=items("relief"), note="Faces can be seen")
    crew.write("flags/", items=[restored], note="Tapped by mistake")
    manager.write("flags/restore/", items=[restored])
    crew.write("objections/", items=items("tide-4"), about="place", place=office.place("Ibis Depot"), note="Inland")
    crew.write("objections/", items=items("tree"), about="subject", subject="fallen-trees")
    crew.write("objections/", items=items("wreck-3"), about="subject", subject="landslide")
    states = {"tree": "accepted", "wreck-3": "dismissed"}
    for objection in manager.every("objections/"):
        if state := states.get(objection["item"]["ref"]):
            manager.write(f"objections/{objection['id']}/", "PUT", state=state)


def follow_up(office):
    manager = office.manager
    urgent = {alert["item"]["ref"]: alert["id"] for alert in manager.every("alerts/", kind="urgent")}
    manager.write(
        f"alerts/{urgent['stranded']}/state/", "PUT", state="assigned", assignee="Boat 2", note="Bring a ladder"
    )
    manager.write(f"alerts/{urgent['oxygen']}/state/", "PUT", state="checked", note="Delivered")
    for kind in ("burst", "new-subevent"):
        [alert] = [each for each in manager.every("alerts/", kind=kind) if each["place"]["name"] == "Arcadia"]
        manager.write(f"alerts/{alert['id']}/acknowledge/")
    landslide, wildfire = office.claim("sitrep-1.txt", "landslide"), office.claim("sitrep-2.pdf", "wildfire")
    manager.write(f"claims/{landslide}/state/", "PUT", state="assigned", assignee="Engine 9", note="Use the north road")
    manager.write(f"claims/{wildfire}/state/", "PUT", state="checked", note="Only a bonfire")
