"""The method's parameters, Table IX's profiles, and how people type them."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Self

from core.errors import Refused

FALLING = (50.0, 40.0, 30.0, 20.0)
NUMBER = r"(\d{1,6}(?:\.\d*)?|\.\d+)"
OPTIONS = ("profile", "tolerance", "alpha", "index", "weight")  # of `chosen_settings`
SECONDS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


class Label(StrEnum):
    RELEVANT = "relevant"
    NOT_RELEVANT = "not-relevant"
    WRONG = "wrong"


class Outcome(StrEnum):
    STATISTICAL = "statistical check successful"
    CLUSTERING = "clustering successful"
    UNSUCCESSFUL = "unsuccessful labelling"


class Weight(StrEnum):
    """What alpha is a share of."""

    COUNT = "count"
    SEVERITY = "severity"


class Index(StrEnum):
    MEAN = "mean"
    MEDIAN = "median"
    MODE = "mode"


@dataclass(frozen=True)
class Tolerance:
    """The paper's delta: degrees of latitude, degrees of longitude, and time."""

    lat: float
    lon: float
    time: timedelta

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(rf"{NUMBER},{NUMBER},{NUMBER}({'|'.join(SECONDS)})", "".join(text.lower().split()))
        if not found:
            raise Refused("give latitude, longitude and time with its unit (s, m, h or d), like 0.06,0.06,4h")
        tolerance = cls(float(found[1]), float(found[2]), timedelta(seconds=float(found[3]) * SECONDS[found[4]]))
        if min(tolerance.lat, tolerance.lon, tolerance.time.total_seconds()) < 1e-6:
            raise Refused("each of the three must be above zero")
        return tolerance


def parse_alphas(text: str) -> tuple[float, ...]:
    """Percentages such as "50" or "50,40,30,20", highest first."""
    parts = [part.strip().removesuffix("%").strip() for part in text.split(",")]
    if not all(re.fullmatch(NUMBER, part) and 0 < float(part) <= 100 for part in parts):
        raise Refused("give percentages above 0 and up to 100, like 50 or 50,40,30,20")
    return tuple(sorted(set(map(float, parts)), reverse=True))


@dataclass(frozen=True)
class Settings:
    """By default those of Table II."""

    tolerance: Tolerance = Tolerance(0.06, 0.06, timedelta(hours=4))
    alphas: tuple[float, ...] = FALLING
    index: Index = Index.MEAN
    weight: Weight = Weight.COUNT


def _profile(index: Index, least_alpha: int, degrees: float, hours: int) -> Settings:
    alphas = tuple(alpha for alpha in FALLING if alpha >= least_alpha)
    return Settings(Tolerance(degrees, degrees, timedelta(hours=hours)), alphas, index)


PROFILES = {
    f"{area}-{relation}": _profile(index, least_alpha, degrees[column], hours)
    for column, area in enumerate(("city", "country"))
    for relation, index, least_alpha, degrees, hours in (
        ("single-time", Index.MEAN, 50, (0.03, 0.5), 2),
        ("single-space", Index.MEAN, 50, (0.02, 0.2), 6),
        ("multiple-time", Index.MODE, 30, (0.03, 0.5), 2),
        ("multiple-space", Index.MODE, 30, (0.02, 0.2), 6),
        ("unrelated", Index.MEDIAN, 20, (0.05, 0.8), 6),
        ("unknown", Index.MEDIAN, 40, (0.05, 0.8), 6),
    )
}


def chosen_settings(
    profile: str | None,
    tolerance: Tolerance | None,
    alpha: tuple[float, ...] | None,
    index: str | None,
    weight: str | None,
) -> Settings:
    """What is given outranks the profile's value."""
    base = PROFILES[profile] if profile else Settings()
    return Settings(
        tolerance or base.tolerance, alpha or base.alphas, Index(index or base.index), Weight(weight or base.weight)
    )
