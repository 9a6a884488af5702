"""How the time to read a report grows with its length: python -m benchmarks.report_length

Each report goes through the real intake and jobs, from PDF to passages, claims and figures. Every page has a running
header, a heading, two columns of prose, bullets and a table. Messages that are nothing but counts are timed too.
Exits 1 if three pages take over 10 seconds of processor time, or ten times the text takes over 12 times as long.
"""

import io
import random
import sys
import time

from fpdf import FPDF

from benchmarks.empty_home import empty_home

SHORT, LONG, LARGEST_RATIO = 30, 300, 12
MOST_SECONDS = 10  # for three pages
LONGEST_MESSAGE = 20_000  # characters
TOWNS = ["Naples", "Fort Myers", "Cape Coral", "Sarasota", "Punta Gorda", "Bonita Springs", "Arcadia", "Bradenton"]
SENTENCES = [
    "Flooding in {town} damaged {number} homes, and crews worked through the night to clear the drains.",
    "At least {number} people remain in shelters, according to the county's emergency managers.",
    "Fallen trees brought down power lines in {town}, where {number} customers are without power.",
    "No flooding was reported in {town}, although more rain is expected later in the week.",
    "Inspectors closed {number} bridges near {town} while divers examine their foundations.",
    "Volunteers are going from door to door to find out what residents need most.",
]


def make_report(pages: int, seed: int) -> bytes:
    chance = random.Random(seed)

    def prose(sentences: int) -> str:
        chosen = chance.choices(SENTENCES, k=sentences)
        return " ".join(text.format(town=chance.choice(TOWNS), number=chance.randrange(2, 900)) for text in chosen)

    pdf = FPDF(unit="pt", format="A4")

    def write(x: float, y: float, width: float, text: str, size: int = 10) -> None:
        pdf.set_font("Helvetica", "B" if size > 10 else "", size)
        pdf.set_xy(x, y)
        pdf.multi_cell(width, 1.25 * size, text, align="L")

    for page in range(1, pages + 1):
        pdf.add_page()
        write(50, 30, 490, f"State Emergency Management Agency, page {page}")
        write(50, 110, 490, f"Damage in {chance.choice(TOWNS)}", size=15)
        for x, y in [(50, 150), (50, 290), (310, 150), (310, 290)]:
            write(x, y, 230, prose(4))
        for y in (440, 475, 510):
            write(50, y, 490, f"- {prose(2)}")
        pdf.set_y(570)
        rows = [[town, str(chance.randrange(90)), str(chance.randrange(900))] for town in chance.sample(TOWNS, 4)]
        with pdf.table([["Town", "Injured", "Homes destroyed"], *rows]):
            pass
    return bytes(pdf.output())


def measure(pages: int, seed: int) -> tuple[float, float]:
    """Seconds of this process's processor time, and by the clock, which includes the database's."""
    from incidents.models import Incident
    from reports.services import add_report
    from tests.jobs import run_waiting

    incident = Incident.objects.create(slug=f"storm-{seed}", name="Storm", area=["US-FL"], timezone="America/New_York")
    content = io.BytesIO(make_report(pages, seed))
    processor, clock = time.process_time(), time.perf_counter()
    report, _ = add_report(incident, content, "report.pdf")
    run_waiting()
    processor, clock = time.process_time() - processor, time.perf_counter() - clock
    found = f"{report.passages.count():8,} {report.claims.count():7,} {report.figures.count():7,}"
    print(f"{pages:5} {found} {processor:9.1f} {clock:7.1f}", flush=True)
    return processor, clock


def measure_message(characters: int) -> float:
    """Seconds of processor time to find and store its figures."""
    from incidents.models import Incident
    from media.services.intake import add_item
    from media.submissions import Submission
    from reports.services.figure_finding import find_message_figures

    chance = random.Random(characters)
    counts = "".join(f"{chance.randrange(2, 900)} dead in {chance.choice(TOWNS)}, " for _ in range(characters))
    incident = Incident.objects.create(slug=f"counts-{characters}", name="Storm", area=["US-FL"])
    item = add_item(incident, Submission("counts", caption=counts[:characters])).item
    start = time.process_time()
    find_message_figures(incident, [item.pk])
    spent = time.process_time() - start
    print(f"A message of {characters:,} characters gives {incident.figures.count():,} figures in {spent:.1f} s")
    return spent


def main() -> None:
    with empty_home():
        print("pages passages  claims figures processor   clock")
        measure(2, seed=0)  # loads the models, which would flatter the ratio
        three, short, long = measure(3, seed=3), measure(SHORT, seed=1), measure(LONG, seed=2)
        tenth, whole = measure_message(LONGEST_MESSAGE // 10), measure_message(LONGEST_MESSAGE)
    processor, clock = long[0] / short[0], long[1] / short[1]
    print(f"{LONG} pages take {processor:.1f} times as long as {SHORT} in processor time, {clock:.1f} by the clock")
    sys.exit(three[0] > MOST_SECONDS or max(processor, whole / tenth) > LARGEST_RATIO)


if __name__ == "__main__":
    main()
