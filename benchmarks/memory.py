"""The most memory that a running installation takes while photos, reports and messages all come in at once."""

import sys
import tempfile
from pathlib import Path

from benchmarks.inputs import invented_messages, write_messages, write_photos
from benchmarks.measuring import gigabytes_in_use, sampling, show
from benchmarks.report_length import make_report
from tests.installation import Installation

PHOTOS, REPORTS, MESSAGES = 40, 8, 500
MOST_GIGABYTES = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Installation() as home:
        folder = Path(scratch, "everything")
        write_photos(folder, PHOTOS)
        for number in range(REPORTS):
            (folder / f"report-{number}.pdf").write_bytes(make_report(3, number))
        messages = write_messages(Path(scratch, "messages.csv"), invented_messages(MESSAGES))
        home.up()
        with sampling(gigabytes_in_use, pause=1) as memory:
            home.run("import", folder, messages, "--incident", "storm", "--area", "US-FL")
    show("Most memory of the whole stack", max(memory), "GB", f"{MOST_GIGABYTES} or less")
    sys.exit(max(memory) > MOST_GIGABYTES)


if __name__ == "__main__":
    main()
