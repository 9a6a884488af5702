"""Seeded incidents with known sub-events, from one city block to a state over a year."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

HOUR, DAY = 3600.0, 86400.0
START = 1.75e9
METRES_PER_DEGREE = 111_195.0
BACKGROUND = -1
NO_TOPIC = -1

TOPICS = {
    "flooding": ["water is rising in the street", "the road is flooded", "a car is stuck in the flood"],
    "structure-fire": ["smoke is pouring from the roof", "the building is burning", "flames at the windows"],
    "building-damage": ["a wall has collapsed", "the roof was torn off", "rubble blocks the entrance"],
    "fallen-trees": ["a tree fell across the road", "large limbs are down", "trees were uprooted"],
    "power-damage": ["power lines are down", "a pole has snapped", "the transformer blew up"],
}
CHATTER = ["all quiet here", "on our way back to the station", "does anyone know if the shops are open"]


@dataclass(frozen=True)
class Simulation:
    """Parallel arrays. `truth` is the sub-event of each item, or BACKGROUND."""

    lat: NDArray[np.float64]
    lon: NDArray[np.float64]
    time: NDArray[np.float64]
    topic: NDArray[np.int64]
    truth: NDArray[np.int64]

    def subjects(self) -> list[str]:
        return [[*TOPICS, ""][topic] for topic in self.topic]

    def embeddings(self) -> NDArray[np.float32]:
        """Like captions': a cosine of about 0.55 within a topic and 0.35 between topics."""
        chance = np.random.default_rng(0)
        common, *topics = chance.standard_normal((len(TOPICS) + 1, 384), dtype=np.float32)
        own = chance.standard_normal((len(self.topic), 384), dtype=np.float32)
        about = np.array([*topics, np.zeros_like(common)])[self.topic]
        return (0.6 * common + 0.45 * about + 0.66 * own) / np.float32(np.sqrt(384))

    def captions(self) -> list[str]:
        phrases = [*TOPICS.values(), CHATTER]
        return [phrases[topic][row % 3] for row, topic in enumerate(self.topic)]


def _on_the_globe(
    points: NDArray[np.float64], truth: NDArray[np.int64], topic: NDArray[np.int64], centre: tuple[float, float]
) -> Simulation:
    """From metres east, metres north and seconds."""
    lat = centre[0] + points[:, 1] / METRES_PER_DEGREE
    lon = centre[1] + points[:, 0] / METRES_PER_DEGREE / np.cos(np.radians(lat))
    return Simulation(lat, (lon + 180) % 360 - 180, START + points[:, 2], topic, truth)


def hotspots(
    seed: int,
    *,
    items: int,
    events: int,
    area: float,
    period: float,
    radius: float,
    duration: float | None,
    variety: float = 0.3,
    background: float = 0.1,
    centre: tuple[float, float] = (26.0, -80.0),
) -> Simulation:
    """Round hotspots that flare and fade, or last the whole period where `duration` is None.

    `area` is the side of a square and `radius` a hotspot's standard deviation, in metres.
    `variety` is the standard deviation of the logarithm of radii and durations.
    """
    chance = np.random.default_rng(seed)
    popularity = chance.lognormal(0, 0.7, events)
    truth = chance.choice(events, items, p=popularity / popularity.sum())
    origins = chance.random((events, 3)) * [area, area, period]
    radii, lengths = chance.lognormal(0, variety, (2, events))
    points = origins[truth]
    points[:, :2] += chance.normal(size=(items, 2)) * (radius * radii[truth])[:, None]
    if duration is None:
        points[:, 2] = chance.random(items) * period
    else:
        points[:, 2] += chance.gamma(2, duration / 4, items) * lengths[truth]
    stray = chance.random(items) < background
    points[stray], truth[stray] = chance.random((stray.sum(), 3)) * [area, area, period], BACKGROUND
    topic = chance.integers(len(TOPICS), size=events)[truth]
    off_topic = stray | (chance.random(items) < 0.25)
    topic[off_topic] = chance.integers(len(TOPICS), size=off_topic.sum())
    return _on_the_globe(points - [area / 2, area / 2, 0], truth, topic, centre)


def storms(seed: int, *, items: int, days: int, width: float, height: float) -> Simulation:
    """Storm systems crossing a state. As in NOAA's records, each forecast office's part of one is an episode."""
    chance = np.random.default_rng(seed)
    office_side = 260e3
    corners = np.stack(np.meshgrid(np.arange(-1, 6), np.arange(-1, 6)), axis=-1).reshape(-1, 2)
    offices = (corners + chance.random(2) + chance.normal(0, 0.15, corners.shape)) * office_side
    strength = chance.lognormal(0, 1.2, days)
    system = chance.choice(days, items * 8, p=strength / strength.sum())
    reach = 45e3 * (strength / np.median(strength)) ** 0.4 * chance.lognormal(0, 0.3, days)
    along, across = chance.normal(size=(2, len(system))) * reach[system] * [[1.5], [0.9]]
    heading, speed = chance.normal(0, 0.5, days)[system], chance.uniform(10, 22, days)[system]
    points = (chance.random((days, 3)) * [width, height, 200 * DAY])[system]
    points[:, 0] += along * np.cos(heading) - across * np.sin(heading)
    points[:, 1] += along * np.sin(heading) + across * np.cos(heading)
    points[:, 2] += along / speed + chance.normal(size=len(system)) * (chance.uniform(0.3, 1.5, days) * HOUR)[system]
    inside = np.flatnonzero(((points[:, :2] > 0) & (points[:, :2] < [width, height])).all(axis=1))[:items]
    points, system = points[inside], system[inside]
    office = np.linalg.norm(points[:, None, :2] - offices, axis=2).argmin(axis=1)
    topic = chance.choice([2, 3, 4], len(points), p=[0.2, 0.65, 0.15])
    return _on_the_globe(points, system * len(offices) + office, topic, (36.0, -95.0))


def towns(seed: int, *, count: int, happenings: int, days: float, chatter: float) -> Simulation:
    """Towns far apart, each with up to `happenings` of different subjects, which may overlap in time.

    Half fill their town, and the rest are at one spot. Three in ten items have only their town's centre for a position.
    `chatter` is the share of items with no subject, which begin two days before anything happens.
    """
    chance = np.random.default_rng(seed)
    centres = chance.uniform(-60e3, 60e3, (count, 2))
    kinds = [chance.permutation(len(TOPICS))[: chance.integers(1, happenings + 1)] for _ in centres]
    homes = np.repeat(np.arange(count), [len(each) for each in kinds])
    sizes = np.maximum(chance.lognormal(2.7, 0.7, len(homes)), 5).astype(int)
    is_spot = chance.random(len(homes)) < 0.5
    starts = chance.uniform(0, days * DAY, len(homes))
    lengths = np.where(is_spot, 2 * HOUR, 10 * HOUR) * chance.lognormal(0, 0.5, len(homes))
    spots = chance.normal(0, 450, (len(homes), 2)) * is_spot[:, None]

    truth = np.repeat(np.arange(len(homes)), sizes)
    offsets = spots[truth] + chance.normal(size=(len(truth), 2)) * np.where(is_spot, 60, 450)[truth, None]
    times = starts[truth] + chance.random(len(truth)) * lengths[truth]
    topic = np.concatenate(kinds)[truth]
    misread = chance.random(len(truth)) < 0.1
    topic[misread] = chance.integers(NO_TOPIC, len(TOPICS), misread.sum())

    idle = int(len(truth) * chatter / (1 - chatter))
    town = np.r_[homes[truth], chance.integers(count, size=idle)]
    offsets = np.r_[offsets, chance.normal(0, 450, (idle, 2))] * (chance.random((len(town), 1)) > 0.3)
    points = np.column_stack([centres[town] + offsets, np.r_[times, chance.uniform(-2, days + 0.5, idle) * DAY]])
    return _on_the_globe(points, np.r_[truth, [BACKGROUND] * idle], np.r_[topic, [NO_TOPIC] * idle], (27.0, -81.0))


def any_hotspots(seed: int) -> Simulation:
    """The number of items and hotspots, their size, crowding and background are all drawn too."""
    chance = np.random.default_rng(seed + 5000)

    def between(low: float, high: float) -> float:
        return float(np.exp(chance.uniform(np.log(low), np.log(high))))

    events = int(between(3, 80))
    items, radius, duration = int(min(events * between(5, 100), 4000)), between(15, 5000), between(1, 48) * HOUR
    return hotspots(
        seed,
        items=items,
        events=events,
        area=radius * events**0.5 * between(6, 40),
        period=duration * between(1, 30),
        radius=radius,
        duration=None if chance.random() < 0.2 else duration,
        variety=chance.uniform(0.2, 0.9),
        background=chance.uniform(0, 0.4),
    )


def series_of_shots(seed: int) -> Simulation:
    """Each sighting is up to six photos, within metres and minutes."""
    scene = hotspots(seed, items=150, events=8, area=10e3, period=DAY, radius=150, duration=4 * HOUR)
    chance = np.random.default_rng(seed)
    rows = np.repeat(np.arange(150), chance.integers(1, 7, 150))
    lat, lon = (degrees[rows] + chance.normal(0, 5e-5, len(rows)) for degrees in (scene.lat, scene.lon))
    time = scene.time[rows] + chance.uniform(0, 180, len(rows))
    return Simulation(lat, lon, time, scene.topic[rows], scene.truth[rows])


def times_to_the_hour(seed: int) -> Simulation:
    scene = hotspots(seed, items=600, events=12, area=10e3, period=2 * DAY, radius=150, duration=6 * HOUR)
    return replace(scene, time=np.round(scene.time / HOUR) * HOUR)


def quiet_nights(seed: int) -> Simulation:
    """Nothing comes in for 14 hours of each day."""
    scene = hotspots(
        seed, items=800, events=25, area=10e3, period=2 * DAY, radius=150, duration=3 * HOUR, background=0.4
    )
    return replace(scene, time=scene.time + (scene.time - START) // (10 * HOUR) * 14 * HOUR)


SCENARIOS: dict[str, Callable[[int], Simulation]] = {
    "one building": partial(
        hotspots, items=200, events=1, area=100, period=HOUR, radius=20, duration=3 * HOUR, background=0
    ),
    "city block, hours": partial(hotspots, items=300, events=6, area=300, period=6 * HOUR, radius=10, duration=HOUR),
    "town, few items": partial(hotspots, items=40, events=5, area=5e3, period=DAY, radius=100, duration=2 * HOUR),
    "city, days": partial(hotspots, items=3000, events=60, area=12e3, period=3 * DAY, radius=120, duration=4 * HOUR),
    "city, lasting hotspots": partial(
        hotspots, items=2000, events=30, area=10e3, period=DAY, radius=100, duration=None
    ),
    "city, crowded": partial(
        hotspots, items=6000, events=300, area=8e3, period=12 * HOUR, radius=80, duration=3 * HOUR
    ),
    "city, mixed sizes": partial(
        hotspots, items=3000, events=40, area=20e3, period=3 * DAY, radius=150, duration=4 * HOUR, variety=1
    ),
    "city, half background": partial(
        hotspots, items=3000, events=25, area=10e3, period=2 * DAY, radius=120, duration=4 * HOUR, background=0.5
    ),
    "islands on the 180th meridian": partial(
        hotspots, items=800, events=15, area=300e3, period=14 * DAY, radius=4e3, duration=DAY, centre=(-17.0, 180.0)
    ),
    "small state, storms": partial(storms, items=250, days=25, width=300e3, height=250e3),
    "state, storms": partial(storms, items=250, days=25, width=550e3, height=330e3),
    "large state, storms": partial(storms, items=1500, days=60, width=900e3, height=800e3),
    "towns, a few subjects each": partial(towns, count=10, happenings=3, days=2, chatter=0.1),
    "towns, a week": partial(towns, count=6, happenings=5, days=7, chatter=0.1),
    "towns, much chatter": partial(towns, count=10, happenings=4, days=3, chatter=0.35),
    "region, lasting for weeks": partial(
        hotspots, items=150, events=10, area=100e3, period=60 * DAY, radius=500, duration=None
    ),
    "series of shots": series_of_shots,
    "times to the hour": times_to_the_hour,
    "quiet nights": quiet_nights,
    "anything": any_hotspots,
}
