"""Score the update timeline on labelled streams: python -m benchmarks.updates FOLDER

Each CSV file has `taken_at`, `caption` and `facts` (ids joined by ";"). Precision is the share of updates that bring a
new fact, and recall the share of the stream's facts that some update holds.
"""

import argparse
import csv
import statistics
import time
from datetime import datetime
from pathlib import Path

import numpy as np

from briefings.updates.facts import Told, relayed_facts
from briefings.updates.salience import SALIENT, Salience
from briefings.updates.splitting import message_sentences
from briefings.updates.timeline import Sentence, Timeline
from language.encoder import embed
from language.reader import Disaster


def score(rows: list[dict[str, str]], model: Salience) -> tuple[int, float, float, float]:
    """The number of updates, precision, recall, and the CPU seconds spent beyond embedding."""
    pieces = [(row, text) for row in rows for _, text in message_sentences(row["caption"])]
    texts, times = [text for _, text in pieces], [datetime.fromisoformat(row["taken_at"]) for row, _ in pieces]
    vectors = embed(texts).astype(np.float16).astype(np.float64)
    began = time.process_time()
    told = [Told(text, Disaster(at.year)) for text, at in zip(texts, times, strict=True)]
    saliences = np.array(list(map(model.of, vectors, told)))
    salient = sorted(np.flatnonzero(saliences > SALIENT), key=lambda n: (times[n], -saliences[n]))
    timeline = Timeline()
    issued = []
    for n in salient:
        hour, facts = times[n].timestamp() / 3600, relayed_facts(told[n], saliences[n])
        if timeline.offer(Sentence(texts[n], vectors[n], saliences[n], hour, facts)):
            issued.append(n)
    seconds = time.process_time() - began
    known: set[str] = set()
    useful = 0
    for n in sorted(issued):
        useful += bool(_facts(pieces[n][0]) - known)
        known |= _facts(pieces[n][0])
    return len(issued), useful / max(len(issued), 1), len(known) / len(set().union(*map(_facts, rows))), seconds


def _facts(row: dict[str, str]) -> set[str]:
    return set(row["facts"].split(";")) - {""}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    model, scores = Salience(embed), []
    for path in sorted(parser.parse_args().folder.glob("*.csv")):
        with path.open(newline="", encoding="utf-8") as source:
            rows = list(csv.DictReader(source))
        count, precision, recall, seconds = score(rows, model)
        scores.append(statistics.harmonic_mean([precision, recall]))
        print(
            f"{path.stem}: {count} updates from {len(rows)}, precision {precision:.2f}, recall {recall:.2f}, "
            f"F1 {scores[-1]:.3f}, {1000 * seconds / len(rows):.2f} ms a message"
        )
    print(f"mean F1 {statistics.mean(scores):.3f}")


if __name__ == "__main__":
    main()
