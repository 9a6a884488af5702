"""A seeded drawing surface, with the light and grain that make a drawing pass for a snapshot."""

import random
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

WIDTH, HEIGHT = 1200, 900
Colour = tuple[int, int, int]
Point = tuple[float, float]


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(channel * factor)) for channel in colour)
    return red, green, blue


class Canvas:
    def __init__(self, seed: str) -> None:
        self.chance = random.Random(seed)
        self._noise = np.random.default_rng(self.chance.getrandbits(32))
        self.picture = Image.new("RGB", (WIDTH, HEIGHT))
        self.draw = ImageDraw.Draw(self.picture, "RGBA")
        self.horizon = self.chance.randint(330, 470)

    def between(self, low: float, high: float) -> float:
        return self.chance.uniform(low, high)

    def varied(self, colour: Colour, spread: float = 0.2) -> Colour:
        return shade(colour, self.between(1 - spread, 1 + spread))

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self.draw.line(points, colour, max(1, round(width)), joint="curve")

    def box(self, left: float, top: float, width: float, height: float, colour: Colour) -> None:
        self.draw.rectangle((left, top, left + width, top + height), colour)

    def blob(self, x: float, y: float, across: float, up: float, colour: tuple[int, ...]) -> None:
        self.draw.ellipse((x - across, y - up, x + across, y + up), colour)

    def clouds(self, rows: int, columns: int, octaves: int = 5) -> np.ndarray:
        """Fractal noise around zero, shape (HEIGHT, WIDTH)."""
        total = np.zeros((HEIGHT // 2, WIDTH // 2), np.float32)
        for octave in range(octaves):
            coarse = self._noise.normal(size=(min(rows << octave, HEIGHT // 2), columns << octave)).astype(np.float32)
            total += (
                np.asarray(Image.fromarray(coarse).resize(total.shape[::-1], Image.Resampling.BICUBIC)) / 1.7**octave
            )
        return np.asarray(Image.fromarray(total).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR))

    def wash(self, top: int, bottom: int, far: Colour, near: Colour, texture: np.ndarray) -> None:
        """A textured gradient across the whole width."""
        down = np.linspace(0, 1, bottom - top, dtype=np.float32)[:, None, None]
        colours = (
            np.array(far, np.float32) * (1 - down) + np.array(near, np.float32) * down + texture[top:bottom, :, None]
        )
        self.picture.paste(_as_picture(colours), (0, top))

    def water(self, level: int, tint: Colour) -> None:
        """Cover everything below `level` with a rippled reflection of what is above it."""
        ripples = self.clouds(45, 5, 3)[level:]
        depth = np.arange(HEIGHT - level)[:, None]
        rows = np.clip(level - depth + ripples * (3 + depth / 25), 0, level - 1).astype(int)
        columns = np.clip(np.arange(WIDTH) + ripples * 5, 0, WIDTH - 1).astype(int)
        mirrored = np.asarray(self.picture)[rows, columns]
        self.picture.paste(_as_picture(0.42 * mirrored + 0.58 * np.array(tint) + 5 * ripples[..., None]), (0, level))

    def haze(self, x: float, y: float, across: float, up: float, colour: Colour) -> None:
        """A ragged, soft-edged patch, such as smoke or flame."""
        rows, columns = np.ogrid[:HEIGHT, :WIDTH]
        inside = 1 - ((columns - x) / across) ** 2 - ((rows - y) / up) ** 2 + 0.35 * self.clouds(7, 14, 4)
        self.picture.paste(colour, mask=_as_picture(np.clip(inside, 0, 1) * 240))

    def snapshot(self) -> Image.Image:
        """Slightly tilted, soft and unevenly lit, as a hurried photo is."""
        tilted = self.picture.rotate(self.between(-2, 2), Image.Resampling.BILINEAR)
        framed = tilted.filter(ImageFilter.GaussianBlur(0.8)).crop((24, 24, WIDTH - 24, HEIGHT - 24))
        light = 1 + 0.03 * self.clouds(4, 5, 7)[24:-24, 24:-24]
        return _as_picture(np.asarray(framed) * light[..., None])


def _as_picture(values: np.ndarray) -> Image.Image:
    return Image.fromarray(np.clip(values, 0, 255).astype(np.uint8))
