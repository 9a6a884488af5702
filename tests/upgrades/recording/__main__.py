import json
import shutil
import tempfile
from pathlib import Path

from tests.upgrades.recording import story
from tests.upgrades.recording.inputs import write_inputs
from tests.upgrades.recording.office import Office
from tests.upgrades.recording.unfinished import leave_jobs
from tests.upgrades.release import RECORDED, Release
from tests.upgrades.rows import read_rows


def record(release, inputs):
    write_inputs(release, inputs)
    office = Office(release.up(), inputs)
    for step in (story.edit_subjects, story.add_places, story.manage_accounts, story.send_everything):
        step(office)
        office.settle()
    before_merging = subevents(office)
    for step in (story.correct, story.train, story.judge_links, story.moderate, story.follow_up):
        step(office)
        office.settle()
    merged = {id: refs for id, refs in before_merging.items() if id not in subevents(office)}
    assert merged, "no sub-event has merged into another"
    office.manager.every("changes/")
    notes = {
        "passwords": office.passwords,
        "tokens": office.tokens,
        "cursor": office.manager.read("changes/", limit=200)["cursor"],
        "subevents": subevents(office) | merged,
        "updates": [[update["ref"], update["text"]] for update in office.manager.every("updates/")],
    }
    leave_jobs(office)

    RECORDED.mkdir(exist_ok=True)
    release.run("backup", RECORDED / "backup.zip")
    (RECORDED / "backup.zip").chmod(0o644)
    shutil.copy(inputs / "unseen.jpg", RECORDED)
    (RECORDED / "notes.json").write_text(json.dumps(notes, indent=1) + "\n")
    rows = read_rows(release)["rows"]
    assert all(rows.values()), "something that people write is missing"
    lines = [json.dumps([what, *row]) for what in rows for row in rows[what]]
    (RECORDED / "rows.jsonl").write_text("\n".join(lines) + "\n")


def subevents(office):
    """The refs of each one's items, by its id."""
    ids = [subevent["id"] for subevent in office.manager.every("subevents/")]
    return {id: [item["ref"] for item in office.manager.every(f"subevents/{id}/items/")] for id in ids}


with tempfile.TemporaryDirectory() as folder, Release(Path(folder)) as release:
    (inputs := Path(folder, "inputs")).mkdir()
    record(release, inputs)
