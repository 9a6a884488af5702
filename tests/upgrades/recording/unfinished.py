"""What people do while the workers are frozen, so that a job of every stage is left waiting.

No job is written by hand. Most stages are reached only through others, which the release's own runner works on here.
"""

from tests.upgrades.recording.inputs import crowd, spot
from tests.upgrades.recording.story import PLACES, SUBJECTS, add_landmark

WORKING = """
from core.jobs import claiming, running
claiming.stages = {name: claiming.stages[name] for name in STAGES}
while running.run_next():
    pass
"""
DYING = """
from core.jobs import claiming
claiming.stages = {"situation.urgent": claiming.stages["situation.urgent"]}
assert claiming.claim(token=1)
"""
CHECKING = """
from core.jobs.registry import stages
from core.models import Job
from django.apps import apps
absent = set(stages) - set(Job.objects.filter(state="waiting").values_list("stage", flat=True))
assert not absent, f"no job waits for {absent}"
assert Job.objects.filter(state="failed").count() == 1
ours = [model for model in apps.get_models() if model._meta.app_label != "axes"]
empty = [model.__name__ for model in ours if not model.objects.exists()]
assert not empty, f"no rows in {empty}"
"""


def leave_jobs(office):
    """The latest stages come first, since working on a stage leaves none of its jobs."""
    crew, manager, files = office.crew, office.manager, office.inputs

    def work_on(*stages):
        office.release.shell(f"STAGES = {stages!r}\n{WORKING}")

    office.release.freeze_workers()
    for message in crowd("roofs"):
        crew.write("items/", **message)
    manager.upload("reports/", files / "sitrep-4.txt")
    work_on(
        *("media.understand", "reports.read", "reports.find-claims", "situation.tally", "situation.item-sentences"),
        *("situation.subevents-note", "situation.subevents"),
    )

    for message in crowd("poles"):
        crew.write("items/", **message)
    crew.write("items/", ref="insulin", caption="Out of insulin", urgent=True, **spot("Englewood", "20:00"))
    work_on("media.understand", "situation.subevents-note")
    office.release.shell(DYING)  # a worker that took a batch and died

    crew.write("items/", ref="hurt", caption="Seven people were injured at the marina", **spot("Sarasota", "20:10"))
    crew.write("items/", ref="dialysis", caption="Dialysis is due tonight", urgent=True, **spot("Arcadia", "20:20"))
    work_on("media.understand")

    crew.upload("items/", files / "late-clip.mp4", ref="late-clip", **spot("Venice", "20:30"))
    for name in ("scan.pdf", "sitrep-5.txt"):
        manager.upload("reports/", files / name)
    add_landmark(office, "Egret Kiosk", 27.15, -82.3)
    edit_tap_notices(office, severity=0.4)
    work_on("media.look", "reports.read", "media.place-all", "media.classify-all")

    crew.upload("items/", files / "late.jpg", ref="late", caption="Trees are down", **spot("Punta Gorda", "20:40"))
    manager.upload("reports/", files / "sitrep-6.md")
    office.site.submit(f"{PLACES}nickname/", place="Wauchula, FL", other_names="Cucumber City")
    edit_tap_notices(office, severity=0.55)
    office.admin.write("/api/v1/incidents/drill/", "PATCH", timezone="America/Chicago")
    office.site.submit("/admin/media/classifierversion/retrain/", recipe="paper", words=10)
    office.release.shell(CHECKING)


def edit_tap_notices(office, severity):
    page = f"{SUBJECTS}{office.option(f'{SUBJECTS}add/', 'Tap notices')}/change/"
    notice = {"descriptions": "a notice taped to a tap", "terms": '"tap notice"', "is_further": "on"}
    office.site.submit(page, name="Tap notices", slug="boil-water", severity=severity, **notice)
