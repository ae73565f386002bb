"""What the two networks learn from. Each is cut and scaled as formats/pictures does it."""

import math
import random as seeded

import camera
import cv2
import numpy
import sheets
import varied
from sheets import CENTRE, EMPTY, MARGIN, MARK

# A cut-out has a square of 32 pixels, and 4 more all round.
SQUARE, BORDER = 32, 4
CUT_OUT = SQUARE + 2 * BORDER
SCENE = 192
# The network for crossings answers for blocks of so many pixels a side.
BLOCK = 4


def any_sheet(writers, random, is_varied):
    blanks, marks = random.choice((0.02, 0.02, 0.02, 0.3)), random.choice((0, 0, 0, 0.3))
    is_printed = random.random() < (0.22 if is_varied else 0.17)

    def any_cell(square):
        if square in CENTRE or (is_printed and random.random() < marks):
            return MARK if random.random() < 0.85 else EMPTY
        return EMPTY if random.random() < blanks else random.randint(1, 60 if random.random() < 0.95 else 99)

    cells, side = [any_cell(square) for square in range(64)], random.randint(44, 64)
    if is_printed:
        draw = varied.screen if is_varied and random.random() < 0.7 else sheets.printed
        return draw(cells, side, random), cells, random.random() < 0.35
    if is_varied:
        return varied.handwritten(cells, side, writers.pick(random)), cells, random.random() < 0.9
    return sheets.handwritten(cells, side, writers.pick(random), 0.09), cells, random.random() < 0.9


def shrunk(sheet, side):
    return sheets.Sheet(cv2.resize(sheet.page, (12 * side,) * 2, interpolation=cv2.INTER_AREA), side, sheet.crossings)


def spoilt(image, side, random, blurred_share):
    """Out of focus, shaken, or with the marks of a JPEG file."""
    chance = random.random()
    if chance < blurred_share:
        return cv2.GaussianBlur(image, (0, 0), side * random.uniform(0.04, 0.2))
    if chance < blurred_share + 0.06:
        shake, angle, reach = numpy.zeros((15, 15), "u1"), random.uniform(0, 4), side * random.uniform(0.02, 0.06)
        x, y = reach * math.cos(angle), reach * math.sin(angle)
        cv2.line(shake, sheets.fixed(7 - x, 7 - y), sheets.fixed(7 + x, 7 + y), 255, 1, cv2.LINE_8, 4)
        return cv2.filter2D(image, -1, shake / shake.sum())
    return cv2.imdecode(camera.as_jpeg(image, random), cv2.IMREAD_GRAYSCALE) if chance > 0.85 else image


def cut_outs(sheet, is_photo, random, is_varied):
    if random.random() < 0.4:
        sheet = shrunk(sheet, random.randint((25 if is_varied else 22) if is_photo else 15, 42))
    start, end = (MARGIN - 1) * sheet.side, (MARGIN + 9) * sheet.side
    page = sheet.page[start:end, start:end]
    page = spoilt(page, sheet.side, random, 0.03) if is_varied else page
    page = camera.photographed(page, sheet.side, random) if is_photo else page
    move = numpy.array([[1, 0, 0], [0, 1, 0]]) * sheet.side / SQUARE + [[random.gauss(0, 0.002)] * 2 + [0]] * 2
    page = cv2.warpAffine(page, move, (10 * SQUARE,) * 2, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    for square in range(64):
        x, y = ((1 + at) * SQUARE - BORDER + round(random.gauss(0, 0.9)) for at in (square % 8, square // 8))
        yield page[y : y + CUT_OUT, x : x + CUT_OUT]


def scene(sheet, is_photo, random):
    """A part of a picture, and for each block whether a crossing is in it, and where."""
    # Where the paper's squares are large enough to be a board's, nothing nearby tells that they are not.
    side = round(math.exp(random.uniform(math.log(12), math.log(56 if sheet.pitch == 1 else 15 / sheet.pitch))))
    sheet = shrunk(sheet, min(sheet.side, round(side * 1.3)))
    turn = random.choice((random.gauss(0, 0.1), random.uniform(0, 7))) + random.randrange(4) * math.pi / 2
    view = camera.view_of(
        sheet, (SCENE,) * 2, side, turn * is_photo, random.uniform(0, 0.7) * is_photo, random, side * 4.5
    )
    stretch = random.choice((1, 1, 1, random.uniform(0.8, 1.25)))
    view = numpy.array([[stretch, 0, SCENE / 2 * (1 - stretch)], [0, 1, 0], [0, 0, 1]]) @ view
    page, has_board = sheet.page, random.random() < 0.93
    if not has_board:
        page[:] = 250
        varied.prose(page, sheet.side, 0, 12, random)
    image = spoilt(camera.on_table(page, view, (SCENE,) * 2, random), side, random, 0.3 if side < 28 else 0.03)
    points = cv2.perspectiveTransform((numpy.array([sheet.crossings], "f8") + MARGIN) * sheet.side - 0.5, view)[0]
    points, blocks = points if has_board else points + 9 * SCENE, SCENE // BLOCK
    places = numpy.stack(numpy.meshgrid(numpy.arange(blocks), numpy.arange(blocks)), -1) + 0.5
    offsets = ((points[:, None, None] + 0.5) / BLOCK - places).astype("f4")
    nearest = numpy.take_along_axis(offsets, (offsets**2).sum(-1).argmin(0)[None, :, :, None], 0)[0]
    return camera.photographed(image, side, random) if is_photo else image, nearest.clip(-9, 9).astype("f2")


def squares(writers, count, seed, is_varied=False):
    cells, labels = numpy.empty((count, 64, CUT_OUT, CUT_OUT), "u1"), numpy.empty((count, 64), "i1")
    for i in range(count):
        random = seeded.Random(seed << 32 | i)
        sheet, labels[i], is_photo = any_sheet(writers, random, is_varied)
        cells[i] = list(cut_outs(sheet, is_photo, random, is_varied))
    return cells.reshape(-1, CUT_OUT, CUT_OUT), labels.ravel()


def scenes(writers, count, seed):
    """Two of each sheet."""
    views = []
    for i in range(count // 2):
        random = seeded.Random(seed << 32 | i)
        sheet, _, is_photo = any_sheet(writers, random, is_varied=True)
        views += [scene(sheet, is_photo, random) for _ in range(2)]
    return tuple(map(numpy.stack, zip(*views, strict=True)))
