"""What the network for blurred boards learns from: those, and all else that is blurred or mottled."""

import math
import random as seeded

import camera
import cv2
import examples
import numpy
import varied
from sheets import MARGIN, Sheet

SCENE, BLOCK = 160, 8


def clutter(side, random):
    """A page of text, a table, squared paper, a texture, or things."""
    page, kind = (
        numpy.full((12 * side,) * 2, random.choice((250, 250, random.randrange(255))), "u1"),
        random.randrange(7),
    )
    if kind < 2:
        varied.prose(page, side, random.uniform(0.3, 3), random.uniform(8, 12), random)
    if kind in (1, 2):
        page[:: round(side * random.uniform(0.3, 0.9))] = random.randrange(200)
        page[:, :: round(side * random.uniform(1.8, 4))] = random.randrange(200)
    if kind == 3:
        pitch = round(side * random.uniform(0.4, 1.2))
        page[::pitch] = page[:, ::pitch] = random.randint(100, 200)
    if kind == 4:
        grain = camera.noise((random.randint(6, 60), random.randint(6, 60)), random)
        grain = cv2.resize(grain, page.shape, interpolation=cv2.INTER_CUBIC)
        grain = numpy.sign(grain - random.uniform(0, 1.5)) if random.random() < 0.5 else grain
        page = (random.uniform(60, 230) + grain * random.uniform(2, 50)).clip(0, 255).astype("u1")
    for _ in range(random.choice((5, 30, 150)) * (kind > 4)):
        at, size = (random.randrange(12 * side), random.randrange(12 * side)), side * random.choice((0.3, 1, 4))
        box, shade = (
            (at, (size * random.uniform(0.1, 2), size), random.choice((0, random.uniform(0, 180)))),
            random.randrange(255),
        )
        if random.random() < 0.5:
            cv2.ellipse(page, box, shade, random.choice((-1, 2)))
        else:
            cv2.fillConvexPoly(page, cv2.boxPoints(box).astype("i4"), shade)
    return Sheet(page, side, [])


def levelled(image):
    """As formats/pictures/blurred_boards.cpp does it: faint marks show as well as strong ones."""
    shades = numpy.log(image.astype("f4") + 16)
    marks = shades - cv2.blur(shades, (9, 9), borderType=cv2.BORDER_REPLICATE)
    return marks / (cv2.blur(abs(marks), (9, 9), borderType=cv2.BORDER_REPLICATE) + 0.01)


def scene(sheet, random):
    """Drawn at twice the size, so that the lens and the noise are those of a larger copy."""
    is_blurred, size = random.random() < 0.65, (2 * SCENE,) * 2
    is_wanted = is_blurred and bool(sheet.crossings)
    side = 2 * math.exp(random.uniform(math.log(9 if is_wanted else 3), math.log(24 if is_wanted else 36)))
    sheet = examples.shrunk(sheet, min(sheet.side, round(side * 1.2)))
    turn = random.choice((0, random.gauss(0, 0.1), random.uniform(0, 7))) + random.randrange(4) * math.pi / 2
    view = camera.view_of(sheet, size, side, turn, random.uniform(0, 0.6), random, 70)
    image = camera.lit(camera.on_table(sheet.page, view, size, random), random).astype("f4")
    if is_blurred:
        across = side * random.uniform(0.075, 0.22)
        image = cv2.GaussianBlur(image, (0, 0), across, sigmaY=across * random.choice((1, 1, random.uniform(0.5, 1))))
    image = cv2.resize(
        image + camera.noise(size, random) * random.uniform(0, 3), (SCENE,) * 2, interpolation=cv2.INTER_AREA
    )
    board = numpy.zeros(size, "u1")
    corners = (numpy.array([[(0, 0), (8, 0), (8, 8), (0, 8)]], "f8") + MARGIN) * sheet.side
    cv2.fillConvexPoly(board, cv2.perspectiveTransform(corners, view)[0].astype("i4"), 255 * is_wanted)
    blocks = cv2.resize(board, (SCENE // BLOCK,) * 2, interpolation=cv2.INTER_AREA)
    return levelled(image.clip(0, 255).round()).astype("f2"), blocks


def scenes(writers, count, seed):
    """Four of each page."""
    views = []
    for i in range(count // 4):
        random = seeded.Random(seed << 32 | i)
        sheet = examples.any_sheet(writers, random, random.random() < 0.7)[0] if i % 2 else clutter(48, random)
        views += [scene(sheet, random) for _ in range(4)]
    return tuple(map(numpy.stack, zip(*views, strict=True)))
