"""The default subjects' matcher, with no database. A subject's id is its position in SLUGS."""

from subjects.default_tree import default_subjects
from subjects.models import TERMS_IN
from subjects.terms.tree import Node, matcher_for

TREE = default_subjects()
SLUGS = list(TREE)


def matcher(language):
    nodes = (
        Node(
            number,
            SLUGS.index(fields["parent"]) if fields.get("parent") else None,
            fields["name"],
            *(tuple(fields.get(name, ())) for name in ("terms", "synonyms", TERMS_IN.get(language))),
        )
        for number, fields in enumerate(TREE.values())
    )
    return matcher_for(tuple(nodes), language)


MATCHER = matcher("en")
