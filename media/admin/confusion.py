"""Laying out the confusion matrix's picture."""

from typing import Any

CELL = 44
MARGIN = 170  # room for the subjects' names


def confusion_picture(names: list[str], counts: list[list[int]]) -> dict[str, Any]:
    """A row for each label and a column for each answer. A cell is as dark as its share of its row."""
    starts = [MARGIN + CELL * number for number in range(len(names))]
    labelled = [(name, row) for name, row in zip(names, counts, strict=True) if sum(row)]
    rows = [
        {
            "name": name,
            "y": y,
            "cells": [
                {"x": x, "count": count, "share": count / sum(row), "answer": answer, "is_right": answer == name}
                for x, count, answer in zip(starts, row, names, strict=True)
            ],
        }
        for y, (name, row) in zip(starts, labelled, strict=False)
    ]
    return {
        "rows": rows,
        "columns": list(zip(starts, names, strict=True)),
        "cell": CELL,
        "margin": MARGIN,
        "width": MARGIN + CELL * (len(names) + 2),
        "height": MARGIN + CELL * len(rows) + 10,
    }
