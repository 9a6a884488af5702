"""Drawing labelled sentences from the examples, whose notation examples/README.md explains."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

from language.numerals import NUMERALS
from language.reader.heads import CLASSES
from teaching import fillers

FOLDER = Path(__file__).with_name("examples")
NAMES = dict.fromkeys(("town", "region", "country", "demonym", "street"), "where") | {"year": "when", "storm": "when"}
CLOSERS = {"{": "}", "[": "]", "<": ">", "*": "*"}
TAGS = {word for classes in CLASSES.values() for name in classes for word in name.split()} | set("abc-")
OPENING = re.compile(r"(?:^|(?<=[a-zà-ü]{2}\. ))[a-zà-ü]")
TAGGED = re.compile(r"([a-z -]+): ?(.*)")
TAKES_NO_HEDGE = re.compile(
    r"\b(?:the|another|further|additional|other|all|l[aeo]s|otr[ao]s|outras|d[ao]s|mais) $", re.I
)
# How often each line is drawn in one pass.
DRAWS = {"frames": 3, "figures": 2, "reports": 2, "news": 3, "others": 4, "subjects": 2, "scenes": 2, "contrasts": 3}


@dataclass(frozen=True)
class Example:
    language: str
    line: str


@dataclass
class Mark:
    """A number, a span, or words that they may be tied to, which `kind` then names."""

    kind: str
    start: int
    end: int
    tags: list[str]

    def label(self, head: str) -> int:
        """Of several tags the innermost counts."""
        classes = CLASSES[head]
        if head == "counted":
            return classes.index(" ".join(tag for tag in self.tags if tag in classes) or "other")
        return next((classes.index(tag) for tag in self.tags if tag in classes), 0)

    def is_tied_to(self, words: "Mark") -> bool:
        groups = set(words.tags) & set("abc")
        return "-" not in words.tags and (not groups or bool(groups & set(self.tags)))


@dataclass
class Drawn:
    language: str
    chance: Random
    text: str = ""
    before: str = ""
    marks: list[Mark] = field(default_factory=list)

    def add(self, source: str, tags: list[str]) -> None:
        at = 0
        while opening := re.compile(r"[{\[<*]").search(source, at):
            self.text += source[at : opening.start()]
            at = _closing(source, opening.start()) + 1
            inner = source[opening.end() : at - 1]
            if opening[0] == "{":
                self._choose(inner, tags)
            elif opening[0] == "[":
                self._number(inner, tags)
            else:
                tagged = TAGGED.fullmatch(inner)
                own, words = (_tags(tagged[1]), tagged[2]) if tagged else ([], inner)
                start = len(self.text)
                self.add(words, tags)
                self._mark("span" if opening[0] == "<" else "what", start, own + tags)
        self.text += source[at:]

    def _choose(self, inner: str, tags: list[str]) -> None:
        choices = _alternatives(inner)
        if len(choices) > 1:
            self.add(self.chance.choice(choices), tags)
            return
        name, _, own = inner.partition(" ")
        if name in NAMES:
            start = len(self.text)
            self.text += fillers.name(name, self.language, self.chance)
            self._mark(NAMES[name], start, _tags(own) + tags)
        else:
            self.add(self.chance.choice(phrases(self.language)[name]), _tags(own) + tags)

    def _number(self, inner: str, tags: list[str]) -> None:
        own, _, written = inner.partition(": ")
        if not written and self.chance.random() < 0.3 and not TAKES_NO_HEDGE.search(self.text):
            self.text += self.chance.choice(fillers.HEDGES[self.language]) + " "
        start = len(self.text)
        self.text += written or fillers.number(own.partition(" ")[0], self.language, self.chance)
        self._mark("number", start, _tags(own) + tags)

    def _mark(self, kind: str, start: int, tags: list[str]) -> None:
        self.marks.append(Mark(kind, start, len(self.text), tags))


def examples() -> list[Example]:
    """One pass over them all, as the files stand now."""
    phrases.cache_clear()
    return [
        Example(language, line)
        for language in NUMERALS
        for name, draws in DRAWS.items()
        for line in _lines(FOLDER / language / f"{name}.txt") * draws
    ]


def draw(example: Example, chance: Random) -> Drawn:
    before, _, line = example.line.rpartition(" // ")
    drawn, context = Drawn(example.language, chance), Drawn(example.language, chance)
    drawn.add(line, [])
    context.add(before, [])
    drawn.before, drawn.text = (OPENING.sub(lambda letter: letter[0].upper(), one.text) for one in (context, drawn))
    return drawn


@cache
def phrases(language: str) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for line in _lines(FOLDER / language / "phrases.txt"):
        if line.startswith("= "):
            choices = named[line[2:]] = []
        else:
            choices.append(line)
    return named


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("# ")]


def _tags(words: str) -> list[str]:
    if unknown := set(words.split()) - TAGS:
        raise ValueError(f"Unknown tags: {unknown}")
    return words.split()


def _closing(source: str, start: int) -> int:
    if source[start] != "{":
        return source.index(CLOSERS[source[start]], start + 1)
    depth = 0
    for at in range(start, len(source)):
        depth += (source[at] == "{") - (source[at] == "}")
        if not depth:
            return at
    raise ValueError(f"A brace is not closed: {source}")


def _alternatives(inner: str) -> list[str]:
    choices, depth = [""], 0
    for character in inner:
        depth += (character == "{") - (character == "}")
        if character == "|" and not depth:
            choices.append("")
        else:
            choices[-1] += character
    return choices
