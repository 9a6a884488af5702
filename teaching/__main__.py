"""python -m teaching [--passes N] [--hold-out] [--start FILE] [--to FILE], in an environment that has PyTorch."""

import argparse
import zlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from sentencepiece import SentencePieceProcessor

from language import multilingual
from language.multilingual.building import WORDS
from language.reader.network import TAUGHT
from teaching.drawing import examples
from teaching.lessons import Lesson, lessons
from teaching.optimiser import Optimiser
from teaching.student import Student

PASSES = 50
BATCH = 16
HELD_OUT = 8  # one line in so many


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=PASSES)
    parser.add_argument("--hold-out", action="store_true", help="keep some examples back, and score on them")
    parser.add_argument("--start", type=Path, help="go on from these weights")
    parser.add_argument("--to", type=Path, default=TAUGHT)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    chance, folder = Random(options.seed), multilingual.model_folder()
    pieces = SentencePieceProcessor(model_file=str(folder / "pieces.model"))
    everything = examples()
    held = {one for one in everything if options.hold_out and zlib.crc32(one.line.encode()) % HELD_OUT == 0}
    taught = [one for one in everything if one not in held]
    words = torch.from_numpy(np.load(folder / "words.npy") * np.load(folder / "scales.npy")[:, None])
    student = Student(load_file(folder / "layers.safetensors") | {WORDS: words})
    for name, tensor in load_file(options.start).items() if options.start else ():
        student.taught[name].data.copy_(tensor)
    optimiser = Optimiser(student.taught)
    for done in range(options.passes):
        batches, losses = _batches(lessons(taught, pieces, chance), chance), []
        for at, batch in enumerate(batches):
            loss, _ = student.judge(batch)
            optimiser.step(loss, progress=(done + at / len(batches)) / options.passes)
            losses.append(loss.item())
        print(f"Pass {done + 1}: loss {fmean(losses):.3f}", flush=True)
        save_file({name: tensor.detach().half() for name, tensor in student.taught.items()}, options.to)
    _print_scores(student, _batches(lessons([one for one in everything if one in held], pieces, chance), chance))


def _batches(drawn: list[Lesson], chance: Random) -> list[list[Lesson]]:
    """Of like length, so that little is padding."""
    drawn.sort(key=lambda lesson: len(lesson.tokens.ids))
    batches = [drawn[at : at + BATCH] for at in range(0, len(drawn), BATCH)]
    return chance.sample(batches, len(batches))


def _print_scores(student: Student, batches: Sequence[Sequence[Lesson]]) -> None:
    student.eval()
    right = defaultdict[str, list[bool]](list)
    with torch.no_grad():
        for batch in batches:
            for head, answers in student.judge(batch)[1].items():
                right[head] += answers.tolist()
    for head, marks in right.items():
        print(f"{head}: {fmean(marks):.3f} of {len(marks)} right")


if __name__ == "__main__":
    main()
