"""The facts whose first telling is always an update: an embedding hardly sees another toll or another town."""

from collections.abc import Iterable

from briefings.updates.wording import CASUALTIES, figures

TOLLS_FROM = 0.45  # the salience below which a number is likely to count something else


def relayed_facts(text: str, salience: float) -> set[str]:
    """Of a text that may be about anything, such as a post or a line of news."""
    return set(figures(text)) if salience > TOLLS_FROM else set()


def first_hand_facts(text: str, salience: float, subject_ids: Iterable[int], place_id: int | None) -> set[str]:
    """What is seen where, and casualties. Every street has its own count of homes, so those are left to reports."""
    tolls = {figure for figure in relayed_facts(text, salience) if figure.startswith(CASUALTIES)}
    return tolls | {_sighting(subject_id, place_id, "stated") for subject_id in subject_ids}


def reported_facts(text: str, salience: float, claims: Iterable[tuple[int, int, str]]) -> set[str]:
    """A report that confirms a message is news, but a message that repeats a report is not."""
    facts = relayed_facts(text, salience) | {_sighting(*claim) for claim in claims}
    return facts | {f"reported {fact}" for fact in facts}


def _sighting(subject_id: int, place_id: int | None, stance: str) -> str:
    return f"{stance} {subject_id} in {place_id}"


def thing_of(fact: str) -> str:
    """A fact of the form "thing: state" is news whenever the thing's state changes, also back to an earlier one."""
    return fact.partition(": ")[0]
