"""What the taught network says of each token, and where in its output that stands."""

import numpy as np

LAYERS = 8  # of the encoder's 12; the rest cost time and gained nothing
# For each of these, a span gets one of the classes. The first is what an example means where it says nothing.
CLASSES = {
    "counted": (
        "other", "dead", "injured", "missing", "affected", "displaced", "evacuated", "sheltered",
        "displaced sheltered", "evacuated sheltered", "destroyed", "damaged",
    ),
    "unit": ("people", "fam"),
    "stance": ("stated", "denied", "forecast", "earlier", "superseded", "ended", "unclaimed"),
    "extent": ("plain", "overall", "regional", "part"),
    "cause": ("disaster", "violence", "disease"),
}  # fmt: skip
# For each of these, a span is tied to some of the sentence's tokens: its places, its year or storm, what it counts.
TIES = ("where", "when", "what")
TIE_WIDTH = 32
FARTHEST = 32  # tokens; beyond it all distances are alike

_ENDS = np.cumsum([len(classes) for classes in CLASSES.values()] + [2 * TIE_WIDTH] * len(TIES)).tolist()
COLUMNS = {name: slice(start, end) for name, start, end in zip([*CLASSES, *TIES], [0, *_ENDS], _ENDS, strict=False)}
OUTPUTS = _ENDS[-1]


def distances(first: int, last: int, tokens: int) -> np.ndarray:
    """For each token, the row that its distance from a span has in a tie's table of leanings."""
    at = np.arange(tokens)
    return np.clip(at - np.clip(at, first, last), -FARTHEST, FARTHEST) + FARTHEST
