"""Tells what a report states from what it denies, foresees or recalls."""

import re

from reports.statements.denial import is_denied, is_mending
from reports.statements.forecasts import Outlook, outlook
from reports.statements.parts import Stance
from reports.statements.recall import Present, is_recalled
from reports.statements.sentences import Happening, Sentence

ENQUIRY = re.compile(r"\s*(?:and (?:needs?|loss) )?(?:assessments?|surveys?|evaluations?|inspections?)\b")
ADVICE = re.compile(
    r"^\W*(?:please|do not|don't|never|avoid|stay|keep|turn around|move|be (?:aware|alert|careful|prepared|especially)|"
    r"watch (?:out|for)|beware|report|treat|assume)\b(?! \w+s\b| \d| no\b)|"
    r"\b(?:are|is) (?:advised|urged|asked|reminded) "
)
HEADINGS = {
    Stance.FORECAST: re.compile(
        r"\b(?:forecasts?|outlook|expected|anticipated|potential|possible|projected|scenarios?|risks?|threats?|"
        r"warnings?|watch(?:es)?|next \d+ (?:hours|days))\b"
    ),
    Stance.HISTORICAL: re.compile(
        r"\b(?:histor(?:y|ical)|(?:previous|past|earlier) (?:disasters|events|storms|floods))\b"
    ),
}


def stance_of(sentence: Sentence, happening: Happening, present: Present, usual: Stance) -> Stance | None:
    """`usual` is what the text around it implies. None where nothing is claimed, as in "a damage assessment"."""
    after = sentence.span.doc[happening.end : happening.end + 4].text.lower()
    if sentence.text.rstrip().endswith("?") or (happening.words[-1].lower_ == "damage" and ENQUIRY.match(after)):
        return None
    if not sentence.places and _is_advice(sentence):
        return None
    if usual is Stance.HISTORICAL or is_recalled(sentence, happening, present):
        return Stance.HISTORICAL
    if is_mending(happening) and usual is Stance.STATED:
        return Stance.STATED
    if is_denied(sentence, happening):
        return Stance.DENIED
    found = outlook(sentence, happening)
    if found is Outlook.UNMARKED:
        return usual
    return Stance.FORECAST if found is Outlook.FORESEEN else Stance.STATED


def _is_advice(sentence: Sentence) -> bool:
    """ "Do not drive on flooded roads"."""
    return bool(ADVICE.search(sentence.text))


def stance_under(heading: str) -> Stance | None:
    """What a heading such as "Outlook" makes of statements below it that have no tense of their own."""
    return next((stance for stance, words in HEADINGS.items() if words.search(heading.lower())), None)
