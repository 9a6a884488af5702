import sys
from datetime import datetime
from pathlib import Path

import click

from core.errors import Refused
from madis.cli.common import existing_incident, incident_option, messages, stack

ENDINGS = ["docx", "html"]


@click.command()
@incident_option
@click.option("--since", type=datetime.fromisoformat, metavar="TIME", help="Like 2025-10-28T06:00, in local time.")
@click.option("--until", type=datetime.fromisoformat, metavar="TIME", help="By default, now.")
@click.option("--hours", type=float, help="The period's length, by default 12.")
@click.option("--drop", multiple=True, metavar="REF", help="Leave this photo out. May be repeated.")
@click.option("--keep", multiple=True, metavar="REF", help="Show this photo with its claims. May be repeated.")
@click.option("--format", "ending", type=click.Choice(ENDINGS), help="By default the output's ending, else docx.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="A new file, or - for standard output. By default it is named after the incident and the time.",
)
def briefing(
    slug: str,
    since: datetime | None,
    until: datetime | None,
    hours: float | None,
    drop: tuple[str, ...],
    keep: tuple[str, ...],
    ending: str | None,
    output: Path | None,
) -> None:
    """Write a shift briefing, as an editable DOCX or a printable page."""
    ending = ending or (output and output.suffix[1:].lower()) or "docx"
    if ending not in ENDINGS:
        raise Refused(f"a briefing is written as docx or html, not {ending}; for a PDF, print either of them")
    with stack():
        from briefings.layout.documents import FORMATS, file_name
        from briefings.selectors.briefing import briefing_for
        from media.selectors import shown_items

        incident = existing_incident(slug)
        named = list(shown_items(incident).filter(ref__in=drop + keep).values_list("pk", "ref"))
        if unknown := set(drop + keep) - {ref for _, ref in named}:
            raise Refused(f"there is no item with the ref {min(unknown)!r}")
        dropped, kept = ([pk for pk, ref in named if ref in refs] for refs in (drop, keep))
        made = briefing_for(incident, since=since, until=until, hours=hours, drop=dropped, keep=kept)
        content = FORMATS[ending].render(made)
    if made.counts.latest_at and made.counts.latest_at < made.period.since:
        latest = made.counts.latest_at.astimezone(incident.zone).replace(tzinfo=None)
        messages.print(f"The incident's latest time is {latest.isoformat()}, before this period. See --until.")
    _save(content, output or Path(file_name(made, ending)))


def _save(content: bytes, path: Path) -> None:
    """Never over an existing file, which somebody may have edited."""
    if str(path) == "-":
        sys.stdout.buffer.write(content)
        return
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise Refused(f"can't write {path}: {error.strerror.lower() if error.strerror else error}") from error
    click.echo(path)
