"""The things that the exercise's scenes are made of. `x, y` is where each stands, and `size` about its width."""

import math

from madis.demo.canvas import HEIGHT, WIDTH, Canvas, Colour, Point, shade

WALLS = [(232, 222, 196), (196, 218, 222), (236, 204, 180), (214, 226, 200), (238, 236, 228), (230, 210, 150)]
ROOFS = [(92, 86, 84), (140, 78, 58), (108, 116, 122), (84, 70, 60)]
TIMBER = [(176, 142, 96), (120, 92, 62), (206, 196, 178), (96, 92, 90), (228, 224, 214), (150, 84, 62)]
BRIGHT = [(182, 44, 40), (40, 76, 140), (230, 230, 226), (60, 62, 66), (240, 150, 30)]
DARK, GLASS, LEAF, BARK = (34, 32, 32), (58, 76, 90), (58, 92, 44), (92, 72, 52)


def toward(x: float, y: float, angle: float, length: float) -> Point:
    return x + length * math.cos(angle), y - length * math.sin(angle)


def sky(canvas: Canvas, *, stormy: bool) -> None:
    high, low = (canvas.varied((112, 122, 136)), (204, 208, 210)) if stormy else ((70, 136, 214), (204, 226, 242))
    canvas.wash(0, HEIGHT, high, shade(low, 1.25), (14 if stormy else 6) * canvas.clouds(5, 3))


def land(canvas: Canvas, *, stormy: bool = True) -> None:
    sky(canvas, stormy=stormy)
    for _ in range(500):
        x, y = canvas.between(0, WIDTH), canvas.horizon - abs(canvas.chance.gauss(0, 30))
        canvas.blob(x, y, canvas.between(6, 26), canvas.between(5, 18), canvas.varied((62, 84, 60), 0.3))
    canvas.wash(canvas.horizon, HEIGHT, (112, 126, 80), (78, 98, 52), 7 * canvas.clouds(30, 14))


def road(canvas: Canvas) -> None:
    far, near, top = canvas.between(420, 780), canvas.between(450, 750), canvas.horizon
    canvas.draw.polygon([(far - 40, top), (far + 40, top), (near + 680, HEIGHT), (near - 680, HEIGHT)], (86, 86, 90))
    for side, colour in (
        (-0.9, (222, 222, 216)),
        (0.9, (222, 222, 216)),
        (-0.02, (220, 184, 60)),
        (0.02, (220, 184, 60)),
    ):
        edge = near + 680 * side
        canvas.draw.polygon([(far + 40 * side, top), (edge - 7, HEIGHT), (edge + 7, HEIGHT)], colour)


def house(canvas: Canvas, x: float, y: float, size: float, *, wrecked: bool = False) -> None:
    wall, roof, tall = canvas.chance.choice(WALLS), canvas.chance.choice(ROOFS), size * 0.42
    left, eaves, ridge = x - size / 2, y - tall, y - tall - size * 0.22
    canvas.box(left, eaves, size, tall, wall)
    for board in range(14):
        canvas.line([(left, eaves + tall * board / 14), (left + size, eaves + tall * board / 14)], shade(wall, 0.86), 1)
    for opening, height in ((0.1, 0.4), (0.42, 0.74), (0.74, 0.4)):
        corner = left + size * opening, eaves + tall * 0.24
        canvas.box(corner[0] - 4, corner[1] - 4, size * 0.16 + 8, tall * height + 8, (244, 244, 240))
        canvas.box(*corner, size * 0.16, tall * height, DARK if wrecked else GLASS)
    canvas.box(left, eaves, size, tall * 0.07, shade(wall, 0.6))
    covered = canvas.between(0.25, 0.45) if wrecked else 1
    outline = [(left - size * 0.07, eaves), (left + size * 0.18, ridge)]
    outline += [(left + size * 0.82 * covered, ridge), (left + size * 1.07 * covered, eaves)]
    if wrecked:
        hole = [
            (x + size * canvas.between(-0.1, 0.1) + step * size / 12, eaves + tall * canvas.between(0.3, 0.9))
            for step in range(6)
        ]
        canvas.draw.polygon([(x - size * 0.1, eaves), *hole, (x + size / 2, eaves)], DARK)
        for rafter in range(10):
            foot = left + size * (0.3 + rafter * 0.075), eaves + canvas.between(0, tall * 0.3)
            canvas.line(
                [foot, toward(*foot, canvas.between(1.2, 2.5), size * canvas.between(0.1, 0.3))], TIMBER[0], size / 60
            )
    canvas.draw.polygon(outline, roof)
    if wrecked:
        debris(canvas, x, y, size * 0.7, 420)


def debris(canvas: Canvas, x: float, y: float, size: float, pieces: int) -> None:
    for _ in range(pieces):
        start = canvas.chance.gauss(x, size * 0.45), canvas.chance.gauss(y + size * 0.08, size * 0.12)
        end = toward(*start, canvas.chance.gauss(0, 0.6), size * canvas.between(0.04, 0.3))
        width = size * canvas.between(0.008, 0.04)
        canvas.line([(start[0], start[1] + 4), (end[0], end[1] + 4)], DARK, width)
        canvas.line([start, end], canvas.varied(canvas.chance.choice(TIMBER)), width)


def palm(canvas: Canvas, x: float, y: float, size: float) -> None:
    lean = canvas.between(-0.2, 0.3) * size
    trunk = [(x + lean * (step / 8) ** 2, y - size * step / 8) for step in range(9)]
    canvas.line(trunk, canvas.varied((116, 100, 80)), size / 28)
    for _ in range(16):
        angle, green = canvas.between(-0.4, 3.5), canvas.varied(LEAF, 0.35)
        for step in range(1, 22):
            spine = toward(trunk[-1][0], trunk[-1][1] + size * 0.17 * (step / 22) ** 2, angle, size * step / 64)
            canvas.line([toward(*spine, angle + 1, size / 22), spine, toward(*spine, angle - 1, size / 22)], green, 2)


def tree(canvas: Canvas, x: float, y: float, size: float, angle: float, depth: int = 6) -> None:
    end = toward(x, y, angle, size)
    canvas.line([(x, y), end], canvas.varied(BARK), size * depth / 34)
    for _ in range(3 if depth > 1 else 0):
        tree(canvas, *end, size * canvas.between(0.45, 0.7), angle + canvas.between(-0.8, 0.8), depth - 1)
    for _ in range(7 if depth < 3 else 0):
        canvas.blob(canvas.chance.gauss(end[0], 18), canvas.chance.gauss(end[1], 16), 7, 4, canvas.varied(LEAF, 0.5))


def pole(canvas: Canvas, x: float, y: float, size: float, angle: float) -> list[Point]:
    """Returns where its wires are fixed."""
    arm = toward(x, y, angle, size * 0.92)
    fixings = [toward(*arm, angle + math.pi / 2, size * offset) for offset in (-0.16, -0.06, 0.06, 0.16)]
    canvas.line([(x, y), toward(x, y, angle, size)], (70, 56, 44), size / 30)
    canvas.line([fixings[0], fixings[-1]], (70, 56, 44), size / 45)
    canvas.line([toward(x + size / 25, y, angle, size * part) for part in (0.68, 0.8)], (156, 162, 166), size / 14)
    return fixings


def wire(canvas: Canvas, start: Point, end: Point, sag: float) -> None:
    steps = [step / 20 for step in range(21)]
    points = [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t + 4 * sag * t * (1 - t)) for t in steps
    ]
    canvas.line(points, DARK, 2)


def car(canvas: Canvas, x: float, y: float, size: float) -> None:
    paint = canvas.chance.choice(BRIGHT)
    body = [
        (-0.5, 0.08),
        (-0.49, 0.22),
        (-0.3, 0.25),
        (-0.2, 0.39),
        (0.14, 0.39),
        (0.27, 0.25),
        (0.48, 0.2),
        (0.5, 0.08),
    ]
    windows = [(-0.25, 0.26), (-0.18, 0.36), (0.12, 0.36), (0.22, 0.26)]
    for outline, colour in ((body, paint), (windows, GLASS)):
        canvas.draw.polygon([(x + size * along, y - size * up) for along, up in outline], colour)
    for axle in (-0.3, 0.3):
        canvas.blob(x + size * axle, y - size * 0.08, size * 0.085, size * 0.085, DARK)


def person(canvas: Canvas, x: float, y: float, tall: float, *, waving: bool = False) -> None:
    skin, shirt = canvas.chance.choice([(222, 178, 144), (150, 102, 70), (96, 64, 46)]), canvas.chance.choice(BRIGHT)
    for side in (-1, 1):
        canvas.line([(x + side * tall * 0.07, y), (x + side * tall * 0.04, y - tall * 0.5)], (44, 52, 72), tall / 11)
        hand = x + side * tall * (0.26 if waving else 0.16), y - tall * (1.1 if waving else 0.5)
        canvas.line([(x + side * tall * 0.1, y - tall * 0.8), hand], skin, tall / 18)
    canvas.line([(x, y - tall * 0.47), (x, y - tall * 0.84)], shirt, tall / 4.5)
    canvas.blob(x, y - tall * 0.92, tall * 0.06, tall * 0.075, skin)


def canopy(canvas: Canvas, x: float, y: float, size: float, colour: Colour = (242, 242, 238)) -> None:
    top = y - size * 0.6
    for side in (-0.5, 0.5):
        canvas.line([(x + size * side, y), (x + size * side, top)], (170, 170, 172), 6)
    canvas.draw.polygon([(x - size / 2, top), (x, top - size * 0.25), (x + size / 2, top)], colour)
    canvas.box(x - size / 2, top, size, size * 0.07, shade(colour, 0.88))
    for width, height in ((0.04, 0.13), (0.13, 0.04)):
        canvas.box(x - size * width / 2, top - size * (0.1 + height / 2), size * width, size * height, (30, 140, 80))
    for column in range(7):
        for level in range(canvas.chance.randint(2, 5)):
            corner = x + size * (column * 0.125 - 0.44), y - size * 0.085 * (level + 1)
            canvas.box(*corner, size * 0.118, size * 0.08, canvas.varied((186, 146, 96), 0.12))


def fish(canvas: Canvas, x: float, y: float, size: float) -> None:
    way, silver = canvas.chance.choice([-1, 1]), canvas.varied((196, 202, 204), 0.12)
    canvas.blob(x, y + size * 0.07, size * 0.5, size * 0.15, (40, 36, 30, 110))
    tail = [(x + way * size * along, y + size * up) for along, up in ((0.4, 0), (0.7, -0.15), (0.62, 0), (0.7, 0.15))]
    canvas.draw.polygon(tail, shade(silver, 0.6))
    canvas.blob(x, y, size * 0.5, size * 0.15, shade(silver, 0.65))
    canvas.blob(x, y - size * 0.03, size * 0.46, size * 0.11, silver)
    canvas.blob(x - way * size * 0.36, y, size * 0.03, size * 0.03, DARK)
