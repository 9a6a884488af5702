"""The paper's text features (section III-C2): the most frequent words of the captions."""

import re
from collections.abc import Sequence

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

WORD = re.compile(r"[^\W\d_]{2,}")
ADDRESS = re.compile(r"https?://\S+|@\w+")


def valid_words(captions: Sequence[str]) -> np.ndarray:
    """Each caption as a list of its words, without punctuation, stop words, links and user names."""
    lists = ([w for w in WORD.findall(ADDRESS.sub(" ", text.lower())) if w not in STOP_WORDS] for text in captions)
    return np.fromiter(lists, dtype=object, count=len(captions))
