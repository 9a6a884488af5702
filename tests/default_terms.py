"""The default subjects' matcher, with no database. A subject's id is its position in SLUGS."""

from subjects.default_tree import default_subjects
from subjects.terms.tree import Node, matcher_for

TREE = default_subjects()
SLUGS = list(TREE)
MATCHER = matcher_for(
    tuple(
        Node(
            number,
            SLUGS.index(TREE[slug]["parent"]) if TREE[slug].get("parent") else None,
            TREE[slug]["name"],
            tuple(TREE[slug]["terms"]),
            tuple(TREE[slug].get("synonyms", ())),
        )
        for number, slug in enumerate(SLUGS)
    )
)
