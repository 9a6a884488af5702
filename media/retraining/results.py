"""What a retraining found, as plain data for the admin and the command line. Names are those of the day."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from media.estimators.calibration import calibration_error
from media.estimators.classifier import Classifier
from media.estimators.embeddings import EmbeddingModel
from media.estimators.examples import NONE, Examples
from media.estimators.hierarchy import HierarchicalMCA
from media.estimators.selection import Trial
from media.estimators.validation import confusion, scores
from media.estimators.words import TopWords
from media.models import Recipe
from media.recognition.catalogue import Catalogue

WORDS_WEIGHED, WORDS_SHOWN = 300, 8


def results_of(
    classifier: Classifier,
    trials: Sequence[Trial],
    chosen: Trial,
    in_use: Trial,
    examples: Examples,
    labels: np.ndarray,
    catalogue: Catalogue,
) -> dict[str, Any]:
    classes, counts = confusion(labels, chosen.predicted)
    learned = classifier.learner.classes_.tolist() if classifier.learner else []
    confidence = classifier.calibration_.transform(chosen.share)
    return {
        "comparison": [
            {
                "recipe": trial.candidate.recipe,
                "name": Recipe(trial.candidate.recipe).label,
                "words": trial.candidate.words,
                "f1": trial.f1,
                "standard_error": trial.standard_error,
                "is_chosen": trial is chosen,
                "was_in_use": trial is in_use,
            }
            for trial in trials
        ],
        "subjects": _subjects(labels, chosen, in_use, catalogue),
        "confusion": {"names": [catalogue.name(one) for one in classes.tolist()], "counts": counts.tolist()},
        "calibration_error": calibration_error(confidence, chosen.predicted == labels),
        "described": [
            catalogue.name(one) for one, texts in catalogue.descriptions.items() if texts and one not in learned
        ],
        "words": _words(classifier.embeddings, examples, catalogue) if classifier.embeddings else [],
        "levels": _levels(classifier.mca_, catalogue) if classifier.mca_ else [],
    }


def _subjects(labels: np.ndarray, chosen: Trial, in_use: Trial, catalogue: Catalogue) -> list[dict[str, Any]]:
    new, old = scores(labels, chosen.predicted), scores(labels, in_use.predicted)
    return [
        {
            "name": catalogue.name(one),
            "labels": int(new.labels[row]),
            "precision": float(new.precision[row]),
            "recall": float(new.recall[row]),
            "f1": float(new.f1[row]),
            "f1_before": float(old.f1[row]),
        }
        for row, one in enumerate(new.classes.tolist())
    ]


def _words(model: EmbeddingModel, examples: Examples, catalogue: Catalogue) -> list[dict[str, Any]]:
    words, found = TopWords(count=WORDS_WEIGHED).fit(examples.words).words_, []
    for one, weights in zip(model.classes_.tolist(), model.word_weights(words).T.tolist(), strict=True):
        strongest = sorted(zip(weights, words, strict=True), reverse=True)[:WORDS_SHOWN]
        if shown := [{"word": word, "weight": weight} for weight, word in strongest if weight >= 0.05]:
            found.append({"name": catalogue.name(one), "words": shown})
    return found


def _levels(mca: HierarchicalMCA, catalogue: Catalogue) -> list[dict[str, Any]]:
    levels = []
    for node in mca.nodes_:
        level = node.level_
        names = [name if head is None else f"{name}: {catalogue.name(head)}" for name, head in mca.feature_names(node)]
        features = [
            {"name": name, "weight": weight, "cosine": cosine}
            for name, weight, cosine in zip(names, level.fusion_.tolist(), level.strongest_cosines(), strict=True)
        ]
        levels.append(
            {
                "name": "The top of the tree" if node.subject == NONE else catalogue.name(node.subject),
                "branches": [catalogue.name(head) for head in node.heads],
                "binning": level.binning,
                "form": level.form,
                "strength": level.strength,
                "features": sorted(features, key=lambda feature: -feature["cosine"]),
            }
        )
    return levels
