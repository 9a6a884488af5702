"""A picture's subjects, and the reasons for them."""

from collections.abc import Iterator, Sequence

from media.classifying.captions import Reading
from media.classifying.catalogue import Catalogue
from media.classifying.verdicts import Verdict
from media.learning.deciding import decide
from media.learning.descriptions import description_shares
from media.learning.examples import Examples


def judge_pictures(examples: Examples, readings: Sequence[Reading], catalogue: Catalogue) -> Iterator[Verdict]:
    tree = catalogue.tree
    decisions = decide(description_shares(examples, tree), examples, tree)
    for row, main in enumerate(decisions.main.tolist()):
        explanation = {
            "basis": "picture",
            "description": catalogue.best_description(main, examples.picture[row]),
            "words": list(readings[row].stated.values()),
        }
        yield Verdict(main, tree.classes[decisions.further[row]].tolist(), float(decisions.share[row]), explanation)
