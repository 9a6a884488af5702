"""The exercise's pictures. They are drawn, so the demo needs nobody's photographs."""

import math
from collections.abc import Callable

from PIL import Image

from madis.demo import props
from madis.demo.canvas import HEIGHT, WIDTH, Canvas

MUDDY = (126, 106, 76)


def draw_scene(scene: str, seed: str) -> Image.Image:
    canvas = Canvas(seed)
    SCENES[scene](canvas)
    return canvas.snapshot()


def _street(canvas: Canvas, y: float) -> None:
    x = canvas.between(0, 260)
    while x < WIDTH + 100:
        size = canvas.between(260, 420)
        props.palm(canvas, x + size * 0.6, y, canvas.between(260, 400))
        props.house(canvas, x, y, size)
        x += size * canvas.between(1.25, 1.6)


def calm(canvas: Canvas) -> None:
    props.land(canvas, stormy=False)
    _street(canvas, canvas.horizon + 130)
    canvas.wash(canvas.horizon + 230, HEIGHT, (120, 120, 122), (92, 92, 96), 2 * canvas.clouds(60, 60, 2))
    props.car(canvas, canvas.between(250, 950), canvas.horizon + 340, 400)


def flood(canvas: Canvas) -> None:
    props.land(canvas)
    level = canvas.horizon + 50
    _street(canvas, level + canvas.between(35, 60))
    for _ in range(canvas.chance.randint(1, 2)):
        props.car(canvas, canvas.between(100, 1100), level + 55, 300)
    canvas.water(level, canvas.varied(MUDDY, 0.12))


def stranded(canvas: Canvas) -> None:
    props.land(canvas)
    x, level = canvas.between(480, 720), canvas.horizon + 140
    props.palm(canvas, x + 420, level + 40, 420)
    props.house(canvas, x, level + 190, 640)
    for offset in (-110, 0, 120):
        props.person(canvas, x + offset, level - 150, canvas.between(140, 190), waving=True)
    canvas.water(level, MUDDY)


def wreck(canvas: Canvas) -> None:
    props.land(canvas)
    props.palm(canvas, canvas.between(60, 1140), canvas.horizon + 60, 360)
    props.house(canvas, canvas.between(100, 1100), canvas.horizon + 50, 260, wrecked=True)
    props.house(canvas, canvas.between(420, 780), canvas.horizon + 230, canvas.between(560, 760), wrecked=True)
    props.debris(canvas, 600, 780, 600, 160)


def fallen_tree(canvas: Canvas) -> None:
    props.land(canvas)
    props.house(canvas, canvas.between(100, 300), canvas.horizon + 40, 240)
    props.road(canvas)
    way = canvas.chance.choice([-1, 1])
    x, y = 600 - way * canvas.between(380, 460), canvas.horizon + canvas.between(190, 260)
    props.tree(canvas, x, y, 430, math.pi / 2 - way * canvas.between(1.42, 1.55))
    canvas.blob(x, y, 55, 110, (66, 50, 36))
    for _ in range(90):
        canvas.line(
            [(x, y), props.toward(x, y, canvas.between(0, 6.3), canvas.between(60, 150))],
            canvas.varied(props.BARK, 0.4),
            5,
        )


def downed_lines(canvas: Canvas) -> None:
    props.land(canvas)
    props.road(canvas)
    way = canvas.chance.choice([-1, 1])
    previous: list[tuple[float, float]] = []
    for out, down, size in ((110, 20, 170), (240, 110, 340), (470, 330, 700)):
        lean = way * canvas.between(0.5, 1.15) * size / 700
        fixings = props.pole(canvas, 600 + way * out, canvas.horizon + down, size, math.pi / 2 + lean)
        for start, end in zip(previous, fixings, strict=False):
            props.wire(canvas, start, end, canvas.between(30, 130))
        previous = fixings
    for start in previous:
        props.wire(canvas, start, (canvas.between(0, WIDTH), HEIGHT - 40), canvas.between(60, 160))


def washout(canvas: Canvas) -> None:
    props.land(canvas)
    props.road(canvas)
    top = canvas.horizon + canvas.between(110, 170)
    rim = [(x, top + canvas.between(-26, 26)) for x in range(120, 1120, 40)]
    near = [(x, top + 190 + canvas.between(-40, 40)) for x in range(1160, 40, -55)]
    for drop, colour in ((0, props.DARK), (16, (150, 120, 84)), (60, (104, 80, 56)), (115, (70, 62, 48))):
        canvas.draw.polygon([*((x, y + drop) for x, y in rim), *near], colour)
    for _ in range(26):
        x, y = canvas.between(200, 1000), top + canvas.between(60, 170)
        slab = [props.toward(x, y, corner * 1.5 + canvas.between(0, 1), canvas.between(15, 60)) for corner in range(4)]
        canvas.draw.polygon(slab, canvas.varied((92, 92, 96)), props.DARK, 3)
    for x, y in near[::2]:
        canvas.line([(x + canvas.between(-18, 18), y + step * 26) for step in range(6)], props.DARK, 4)


def relief(canvas: Canvas) -> None:
    props.land(canvas, stormy=False)
    canvas.wash(canvas.horizon + 40, HEIGHT, (150, 150, 148), (116, 116, 118), 3 * canvas.clouds(40, 30, 3))
    for x in (canvas.between(240, 340), canvas.between(820, 940)):
        props.canopy(canvas, x, canvas.horizon + 200, canvas.between(420, 520))
    for row in range(9):
        props.person(canvas, canvas.between(80, 1120), canvas.horizon + 240 + row * 18, 230 + row * 14)


def fire(canvas: Canvas) -> None:
    props.land(canvas)
    x, y = canvas.between(450, 750), canvas.horizon + 260
    canvas.haze(x + 120, y - 520, 420, 330, (44, 42, 44))
    props.house(canvas, x, y, 640)
    for size, colour in ((1.0, (214, 74, 20)), (0.7, (250, 150, 30)), (0.4, (255, 230, 130))):
        canvas.haze(x + 40, y - 330, 270 * size, 200 * size, colour)


def fish_kill(canvas: Canvas) -> None:
    props.sky(canvas, stormy=True)
    shore = canvas.horizon + 20
    canvas.water(canvas.horizon - 130, (78, 104, 104))
    canvas.wash(shore, HEIGHT, (150, 138, 116), (204, 188, 156), 5 * canvas.clouds(30, 14))
    for _ in range(500):
        canvas.blob(canvas.between(0, WIDTH), canvas.chance.gauss(shore, 7), 22, 3, (240, 240, 234, 120))
    for y in sorted(canvas.between(shore + 20, HEIGHT) for _ in range(90)):
        props.fish(canvas, canvas.between(0, WIDTH), y, 30 + (y - shore) * 0.3)


SCENES: dict[str, Callable[[Canvas], None]] = {
    scene.__name__: scene
    for scene in (calm, flood, stranded, wreck, fallen_tree, downed_lines, washout, relief, fire, fish_kill)
}
