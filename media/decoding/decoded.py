from dataclasses import dataclass
from datetime import datetime

from PIL import Image

from core.positions import Position

DISPLAY_SIDE = 1280


@dataclass(frozen=True)
class Capture:
    """When and where, as the file tells it."""

    time: datetime | None = None  # naive when the camera gave no offset
    is_utc_only: bool = False  # the moment is known, but not the local offset
    position: Position | None = None
    radius_m: float | None = None  # the receiver's own estimate of its error


@dataclass(frozen=True)
class Decoded:
    frames: list[Image.Image]  # upright RGB, no larger than DISPLAY_SIDE; the first stands for the item
    width: int  # of the upright original
    height: int
    capture: Capture
    duration: float | None = None
