"""Stages, and the events that they follow. Work flows to later packages without importing them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

INSTALLATION = 0


@dataclass(frozen=True)
class Stage:
    """One kind of work. `run(scope, targets)` must be safe to repeat, and skip targets that are gone."""

    name: str
    run: Callable[[int, list[int]], None]
    batch: int = 1
    seconds: int = 300  # past this the worker process is killed, which also stops a hung decoder
    slow: bool = False  # one slow batch at a time on each machine, so a worker stays free for fresh uploads
    atomic: bool = True  # False lets a long stage commit its progress as it goes
    on_failure: Callable[[int, int, str], None] | None = None  # (scope, target, cause), once it is given up


@dataclass(frozen=True)
class Follower:
    stage: str
    whole_scope: bool


stages: dict[str, Stage] = {}
followers: defaultdict[str, list[Follower]] = defaultdict(list)


def register(stage: Stage) -> Stage:
    stages[stage.name] = stage
    return stage


def follow(event: str, stage: Stage | str, *, whole_scope: bool = False) -> None:
    """Run `stage` on the event's targets or, with `whole_scope`, once with the scope itself as target."""
    followers[event].append(Follower(stage if isinstance(stage, str) else stage.name, whole_scope))
