"""Which of a sentence's sites each of its subjects belongs to.

"Flooding in A and landslides in B" holds two claims, not four. A subject takes a site of its own clause, and only
without one looks to the clauses around it.
"""

from reports.statements.sentences import CONTRASTS, Happening, Sentence
from reports.statements.sites import Site

BREAKS = frozenset({",", "and", ";", ")"}) | CONTRASTS
# Verbs that only say more exactly where, so that the subject before them still holds.
POINTING = frozenset({"include", "affect", "locate", "concentrate", "extend", "range", "surround", "lie", "hit"})


def sites_in_clause(sentence: Sentence, happening: Happening, sites: list[Site]) -> list[Site]:
    clause = sentence.clause(happening.head)
    own = [site for site in sites if sentence.clause(site.anchor) == clause or _is_beside(site, happening)]
    if inside := [site for site in own if happening.start < site.anchor.i < happening.end]:
        return inside
    before = [site for site in own if site.anchor.i <= happening.start]
    after = [site for site in own if site.anchor.i >= happening.end]
    if after and _looks_ahead(sentence, happening, after, before):
        return _with_those_that_follow(sentence, after[0], sites)
    if before and not _is_set_against(sentence, before[-1], happening):
        return _with_those_before(sentence, before)
    return []


def sites_before(sentence: Sentence, happening: Happening, sites: list[Site]) -> list[Site]:
    """From an earlier clause: "in Alton, where homes were destroyed"."""
    before = [site for site in sites if site.anchor.i < happening.start]
    if before and not _is_set_against(sentence, before[-1], happening):
        return _with_those_before(sentence, before)
    return [site for site in before if site.is_fronted]


def sites_after(sentence: Sentence, happening: Happening, sites: list[Site]) -> list[Site]:
    """From a later clause: "trees fell and lines snapped in Alton"."""
    after = [site for site in sites if site.anchor.i >= happening.end]
    if not after or _opens_its_own_part(sentence, after):
        return []
    between = sentence.words_between(happening.end, after[0].start)
    if any(word.lower_ in CONTRASTS or word.text == ";" for word in between):
        return []
    is_joined = any(word.dep_ == "cc" and word.head.pos_ in ("VERB", "AUX") for word in between)
    theirs = sentence.clause(after[0].anchor)
    is_more_damage = any(sentence.clause(other.head) == theirs for other in sentence.happenings)
    return _with_those_that_follow(sentence, after[0], sites) if is_more_damage or not is_joined else []


def _is_beside(site: Site, happening: Happening) -> bool:
    """ "Flooding in Alton" belongs together wherever the parser hangs "in"."""
    return site.start == happening.end and bool(site.lead)


def _looks_ahead(sentence: Sentence, happening: Happening, after: list[Site], before: list[Site]) -> bool:
    between = sentence.words_between(happening.end, after[0].start)
    texts = [word.text for word in between]
    if _opens_its_own_part(sentence, after) or any(word.lower_ in CONTRASTS for word in between):
        return False
    if not before:
        return True
    if texts.count(")") > texts.count("(") or (between and not after[0].lead and between[-1].lower_ in BREAKS):
        return False  # "Alton (flooding) and Bexley"
    if before[-1].is_local and not after[0].is_local and after[0].places:
        return not between and not before[-1].is_fronted  # the town says more than its region
    happening_words = {word.i for other in sentence.happenings for word in other.words}
    has_new_verb = any(
        word.pos_ == "VERB" and word.dep_ in ("conj", "xcomp", "advcl") and word.i not in happening_words
        for word in between
    )
    return not has_new_verb


def _opens_its_own_part(sentence: Sentence, after: list[Site]) -> bool:
    """True for B in "flooding was reported, and in B a landslide"."""
    site = after[0]
    previous = sentence.words_between(site.start - 1, site.start)
    if not previous or previous[0].lower_ not in BREAKS:
        return False
    limit = after[1].start if len(after) > 1 else sentence.span.end
    following = [other for other in sentence.happenings if site.end <= other.start < limit]
    if not following:
        return False
    between = sentence.words_between(site.end, following[0].start)
    return not any(word.lower_ in ("and", "while", "but", "with", "where") for word in between)


def _is_set_against(sentence: Sentence, site: Site, happening: Happening) -> bool:
    between = sentence.words_between(site.end, happening.start)
    is_other_place = any(word.lower_ in ("elsewhere", "whereas", "meanwhile") for word in between)
    return is_other_place or (not site.is_fronted and any(word.lower_ in ("while", "whilst") for word in between))


def _with_those_that_follow(sentence: Sentence, first: Site, sites: list[Site]) -> list[Site]:
    """ "A surge of 6 feet in A, 4 feet in B and 3 in C" says the subject once."""
    chosen, later = [first], sites[sites.index(first) + 1 :]
    for number, site in enumerate(later):
        between = sentence.words_between(chosen[-1].end, site.start)
        has_its_own = any(chosen[-1].end <= other.start < site.start for other in sentence.happenings)
        if has_its_own or _opens_its_own_part(sentence, later[number:]) or _is_glossed(sentence, site):
            break
        if any(word.lower_ in CONTRASTS - {"while"} or word.lower_ in ("not", "no", "except") for word in between):
            break
        if any(word.pos_ in ("VERB", "AUX") and word.lemma_ not in POINTING for word in between):
            break
        if site.anchor.dep_ in ("nsubj", "nsubjpass") or _is_another_clause(sentence, first, site):
            break
        chosen.append(site)
    return chosen


def _is_another_clause(sentence: Sentence, first: Site, site: Site) -> bool:
    return sentence.clause(first.anchor)[1] != sentence.clause(site.anchor)[1]


def _is_glossed(sentence: Sentence, site: Site) -> bool:
    """True for B in "one in B (landslide)"."""
    return any(other.start == site.end + 1 and sentence.span.doc[site.end].text == "(" for other in sentence.happenings)


def _with_those_before(sentence: Sentence, before: list[Site]) -> list[Site]:
    """ "In A and in parts of B, homes were destroyed" has two sites."""
    chosen = [before[-1]]
    for site in reversed(before[:-1]):
        between = sentence.words_between(site.end, chosen[0].start)
        is_taken = any(other.start < chosen[0].start for other in sentence.happenings)
        if is_taken or any(word.pos_ in ("VERB", "AUX", "NOUN") for word in between):
            break
        chosen.insert(0, site)
    return chosen
