"""Whether a count's wording makes it a total, a part or a plan."""

import re
from collections.abc import Sequence

from reports.figures import wording as w
from reports.figures.measures import Count, Measure, Scope
from reports.figures.numbers import without_bound

_PLANNED = w.pattern(
    r"\b(?:could|(?-i:may)|might|would|will|should|if|expect\w*|project(?:ed|ions?)|forecast\w*|likely|potential\w*"
    r"|at risk|plan(?:s|ned|ning)?|aims?|target\w*|capacity|scenario|predict\w*|can|able to|ready to|enough"
    r"|need to be)\b"
)
_NEW_CLAUSE = w.pattern(r";|\b(?:but|while|whereas|although|after|so far|bringing|already)\b|, (?:and|with)\b")
_PARTITIVE = w.pattern(
    r"\b(?:including|includes?|(?:of|among) (?:whom|which|these|those|them|the \w+)),?(?: are| were)? $"
)
_OF_THEM = w.pattern(r" of (?:them|whom|which|these|those|the)\b")
_PLACE_FOLLOWS = re.compile(r"(?: were| was)? in (?:the )?[A-ZÀ-Ý]")
_FURTHER = w.pattern(r"\b(?:another|an additional|a further) $")
_FORMER = w.pattern(
    r"\b(?:(?:up|down|risen?|rose|increased?) (?:from|by)|(?:in|de)crease of|compared (?:to|with)"
    r"|previously reported) $"
)
_SUBSET_WORDS = w.pattern(rf"\b(?:{w.GROUP}|new(?:ly)?\b|additional|further)|^ more (?:{w.PEOPLE}|dead|deaths|fatal)")
_RECENT = w.pattern(r"\b(?:in|over|during) the (?:last|past) 24 hours|since the (?:last|previous) (?:report|update)")
_RELIEF_BEFORE = w.pattern(
    r"\b(?:reach(?:ed|ing)|assist\w+|support\w*|serv(?:ed|ing)|benefit\w*|cover\w*|distribut\w+|deliver\w+|provid\w+"
    r"|treated|received(?! \w+ damage)|visit\w*|surveyed|interview\w*|repair\w*|rebuil\w+|assessed"
    r"|(?:kits|meals|food|water|items|aid|stocks|supplies|assistance) (?:to|for))\b"
)
# In "figures provided by the county show 12 injured" nothing was provided to the 12.
_REPORTING = w.pattern(
    r"\b(?:(?:show|indicat|report|count|confirm|record|reveal|suggest|identif)(?:e?[sd]?|ing|ied|y)|f[io]u?nds?|sa(?:ys?|id)"
    r"|according to|(?:toll|number)\b.*|(?<!a )total\b.*)\b"
)
_RELIEF_AFTER = w.pattern(
    rf"(?: in (?:the )?[\w’'-]+(?: (?-i:[A-Z])[\w’'-]+)*)?(?: {w.LINK})* (?:benefit\w*|assisted|reached"
    r"|receive[ds]?(?! \w+ damage)|supported|provided|given|served|treated|returned|repaired|rebuilt|found alive)\b"
)
_EXPOSED = w.pattern(r"[^,;\d]{0,60}\b(?:are|is|remain) (?:\w+ )?(?:exposed|at risk|vulnerable|threatened)\b")
_NAMED_ROW_PART = w.pattern(rf"\b(?:{w.GROUP}|new\b|male|female|previous|change|24 ?h|reached|assisted|outside)")
_DENIED = w.pattern(r"\b(?:den(?:y|ied|ies)|rumou?rs?|false(?:ly)?|unfounded|incorrect\w*|erroneous\w*|fake)\b")
_LOOK_BACK = 250  # characters


def sentence_scope(count: Count, sentence: str, counts: Sequence[Count]) -> Scope:
    """What the sentence's wording makes of the count, apart from places and events."""
    before = without_bound(sentence[max(0, count.start - _LOOK_BACK) : count.start])
    own = sentence[count.end : count.reach]
    clause = _NEW_CLAUSE.split(re.sub(r", which [^,]*,", "", before))[-1]
    if _PLANNED.search(clause[-70:] + own) or _DENIED.search(clause) or _EXPOSED.match(sentence, count.reach):
        return Scope.PLANNED
    # "Including 25" and "another 12" are parts of their own measure, but may be the whole of a new one.
    earlier = {other.measure for other in counts if other.start < count.start}
    is_repeat = count.measure in earlier
    may_be_part = is_repeat or not earlier
    is_share = (is_repeat and _PARTITIVE.search(before)) or (may_be_part and _OF_THEM.match(own))
    if (is_share and not _PLACE_FOLLOWS.match(sentence, count.reach)) or (may_be_part and _FURTHER.search(before)):
        return Scope.PART
    without_asides = re.sub(r"\(.*?\)|, .*,| ?[–—] ?.*[–—]", "", own)
    if _FORMER.search(before) or _SUBSET_WORDS.search(without_asides) or _RECENT.search(clause):
        return Scope.PART
    is_served = count.measure not in (Measure.DEAD, Measure.MISSING) and not re.search(r"\b(?:were|are|have)\b", own)
    if is_served and _RELIEF_BEFORE.search(_REPORTING.split(clause)[-1]):
        return Scope.PART
    return Scope.PART if _RELIEF_AFTER.match(sentence, count.reach) else Scope.TOTAL


def label_scope(label: str) -> Scope:
    return Scope.PLANNED if _PLANNED.search(label) else Scope.PART if _NAMED_ROW_PART.search(label) else Scope.TOTAL
