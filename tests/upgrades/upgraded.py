"""Today's MADIS, running on what the release stored."""

import copy
import json
import re
from collections import defaultdict

from tests.installation import wait_for
from tests.upgrades.clients import Browser, Tablet, wait_for_workers
from tests.upgrades.release import RECORDED
from tests.upgrades.rows import read_rows

BACKUP = RECORDED / "backup.zip"
NOTES = json.loads((RECORDED / "notes.json").read_text())
PASSWORDS, TOKENS = NOTES["passwords"], NOTES["tokens"]
RECORDED_ROWS = defaultdict(list)
for what, *row in map(json.loads, (RECORDED / "rows.jsonl").read_text().splitlines()):
    RECORDED_ROWS[what].append(row)

# The backup holds a batch that was running under the token 1.
COUNTING = "from core.models import Job; print(Job.objects.filter(state='running').exclude(token=1).count())"


class Upgraded:
    """`items`, `reports` and `rows` are as the workers left them, before any test has changed a thing."""

    def __init__(self, installation):
        self.installation = installation.up()
        self.admin, self.manager, self.crew = (
            Tablet(installation, TOKENS[name]) for name in ("admin", "marisol", "crew-4")
        )
        self.site = Browser(installation).sign_in("admin", PASSWORDS["admin"])
        self.settle()
        self.items = {item["ref"]: item for item in self.manager.every("items/")}
        self.reports = {report["file_name"]: report for report in self.manager.every("reports/")}
        stored = read_rows(installation)
        self.rows, self.admin_pages = stored["rows"], stored["admin"]

    def settle(self):
        wait_for_workers(self.installation, self.admin)

    def item(self, ref):
        return f"items/{self.items[ref]['id']}/"

    def report(self, name):
        return f"reports/{self.reports[name]['id']}/"

    def links(self, report, which="photos"):
        """By their items' refs, best first."""
        return {link["item"]["ref"]: link for link in self.manager.every(f"{self.report(report)}{which}/")}


def use_and_kill(release):
    """Leaves a home as a crash in the middle of work does. Returns what only a home keeps, and no backup."""
    release.run("restore", BACKUP)
    release.up()
    cookies = dict(Browser(release).sign_in("marisol", PASSWORDS["marisol"]).cookies)
    crew, refs = Tablet(release, TOKENS["crew-4"]), []

    def is_frozen_at_work():
        release.thaw_workers()
        refs.append(crew.write("items/", ref=f"last-{len(refs)}", caption="The lights are flickering")["ref"])
        release.freeze_workers()
        return int(release.shell(COUNTING))

    try:
        wait_for(is_frozen_at_work)
        return {"cookies": cookies, "refs": refs, "fingerprint": fingerprint(release)}
    finally:
        release.kill()


def fingerprint(installation):
    """Of the certificate that phones trust, as a second server on the same home prints it."""
    second = copy.copy(installation).up("--https")
    second.stop()
    return re.search(r"fingerprint is (.+)", second.greeting)[1]
