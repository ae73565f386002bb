"""More kinds of paper, form, writing and screen than `sheets` has. The networks learn from these last."""

import math

import cv2
import numpy
from camera import clouds, noise
from sheets import EMPTY, MARGIN, MARK, TYPES, WORDS, Sheet, disc, fixed, middle, ring, rule, strike, write_again

# A square that has ink, but no number.
STRUCK = -2


def warped(layer, blobs, reach, random):
    x, y = numpy.meshgrid(*[numpy.arange(len(layer), dtype="f4")] * 2)
    x, y = (along + clouds(layer.shape, blobs, random) * reach for along in (x, y))
    return cv2.remap(layer, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def darkened(page, ink, darkness):
    return (page * (1 - ink * numpy.float32(darkness / 255))).astype("u1")


def nodes(first, last):
    return [(x, y) for x in range(first, last + 1) for y in range(first, last + 1)]


def notebook(side, random):
    """A grid that is drawn by hand on plain, lined, dotted or squared paper."""
    page, ink = numpy.full((12 * side,) * 2, 250, "u1"), numpy.zeros((12 * side,) * 2, "u1")
    paper = random.choice(("plain", "lined", "dotted", "squared", "squared", "squared", "squared"))
    follows = random.random() < 0.75
    pitch = 1 / random.choice((1, 2, 2, 2, 3)) if follows else random.uniform(0.3, 0.7)
    shade, width = random.randint(135, 225), random.choice((1, 1, 2))
    across, down = (numpy.arange(0 if follows else random.random() * pitch, 11.9, pitch) * side for _ in range(2))
    for thick in range(width * (paper != "plain")):
        columns, rows = (across + thick).astype(int), (down + thick).astype(int)
        if paper == "dotted":
            page[numpy.ix_(rows, columns)] = page[numpy.ix_(rows + 1, columns + 1)] = shade - 90
        else:
            page[rows] = shade
            page[:, columns[: len(columns) * (paper == "squared")]] = shade
    is_paper_grid = pitch == 1 and paper == "squared"
    only_frame = is_paper_grid and random.random() < 0.6
    wander, width = random.choice((0.006, 0.02, 0.035)), random.choice((1, 1, 2))
    for line in (0, 8) if only_frame else range(9):
        for is_upright in (False, True):
            along = numpy.linspace(random.gauss(-0.05, 0.1), random.gauss(8.05, 0.1), 7)
            off = line + random.gauss(0, wander) + noise(7, random) * wander * 0.7
            points = numpy.stack((off, along) if is_upright else (along, off), 1) + MARGIN
            cv2.polylines(ink, [(points * side * 16).astype("i4")], False, 255, width, cv2.LINE_AA, 4)
    page = darkened(page, ink, random.uniform(max(0.45, 1.25 - shade / 250), 0.92))
    crossings = nodes(1 - MARGIN, 7 + MARGIN) if is_paper_grid else nodes(0, 8)
    return Sheet(page, side, crossings, pitch if paper == "squared" else 1)


def prose(page, side, top, bottom, random):
    face, height = random.choice(TYPES), side * random.uniform(0.15, 0.35)
    for y in numpy.arange(top * side, bottom * side, height * random.uniform(1.7, 2.6)):
        for x in (2, 6, 10):
            face.put(page, " ".join(random.choices(WORDS, k=3)), x * side, y, height, 20, 3.8 * side)


def form(side, random):
    """A printed form, with what its squares may have printed in them, and tables that touch it."""
    page = numpy.full((12 * side,) * 2, 250, "u1")
    board, style = page[MARGIN * side : -MARGIN * side, MARGIN * side : -MARGIN * side], random.randrange(12)
    face, faint, height = random.choice(TYPES), random.randint(70, 205), side * random.uniform(0.09, 0.2)
    shade = random.choice((10, 30, 60, 110, 160, 190))
    if style == 0:
        board[:], shade = random.randint(165, 225), random.choice((10, 60, 255))
    corner, radius = [random.choice((-1, 1)) for _ in range(2)], side * random.uniform(0.38, 0.48)
    if random.random() < 0.12:
        face.put(board, random.choice(("WOF", "Othello", "2026")), 4 * side, 4 * side, 2 * side, 215, 7 * side)
    for square in range(64):
        x, y = middle(square, side)
        name = "abcdefgh"[square % 8] + str(square // 8 + 1)
        if style == 1:
            disc(page, x, y, radius, faint, 1 + side // 56)
        elif style == 2:
            away = side * 0.46 - height * 0.9, side * 0.44 - height * 0.6
            face.put(page, name, x + corner[0] * away[0], y + corner[1] * away[1], height, faint)
        elif style == 3 and faint > 150:
            face.put(page, name.upper(), x, y, height * 2, faint // 4 + 175)
        elif style == 4 and (square + square // 8) % 2:
            page[int(y - side / 2) : int(y + side / 2), int(x - side / 2) : int(x + side / 2)] = 150 + faint // 3
    crossings = rule(page, side, shade, random)
    if random.random() < 0.25:
        for x in (MARGIN, MARGIN + random.choice((1.5, 2.5, 4.5)), MARGIN + 6.5, MARGIN + 8):
            page[round(0.6 * side) : MARGIN * side, round(x * side)] = min(shade, 160)
        page[[round(0.6 * side), round(1.3 * side)], MARGIN * side : -MARGIN * side] = min(shade, 160)
    if random.random() < 0.3:
        prose(page, side, 10.9, 12, random)
    return Sheet(page, side, crossings)


def add_sign(hand, ink, sign, x, y, width, height):
    """How some writers tell one colour's numbers from the other's."""
    across, down = width / 2 + height * 0.22, height * 0.72
    if sign == "ring":
        ring(hand, ink, x, y, max(across * 1.15, down), down * hand.random.uniform(1, 1.25), height)
        return
    points = {
        "box": [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)],
        "line": [(-0.9, 1), (0.9, 1)],
        "dot": [(1, 0.6), (1.05, 0.66)],
    }[sign]
    points = numpy.array(points) + noise((len(points), 2), hand.random) * 0.06
    hand.stroke(ink, points * (across, down) + (x, y), height)


def handwritten(cells, side, hand):
    """Changes the `cells` that it strikes out."""
    random = hand.random
    sheet = (notebook if random.random() < 0.27 else form)(side, random)
    inks = [numpy.zeros_like(sheet.page) for _ in range(2)]
    hand.pen *= random.choice((0.8, 1, 1, 1.2))
    hand.slant += random.choice((0, 0, random.gauss(0.08, 0.15)))
    hand.narrowness *= random.uniform(0.8, 1.15)
    sign = random.choices((None, "ring", "box", "line", "dot"), (45, 43, 3, 6, 3))[0]
    signed = random.choice(((1,), (1,), (1,), (0,), (0, 1)))
    size = side * random.uniform(0.29, 0.56 if sign in ("ring", "box") else 0.76)
    room, scatter = side * random.uniform(0.78, 1.08), side * random.uniform(0.02, 0.085)
    lean = [random.gauss(0, 0.12) * (side - size) for _ in range(2)]
    pads, centre, radius = random.random() < 0.12, random.randrange(5), side * random.uniform(0.25, 0.46)
    for square, number in enumerate(cells):
        ink, is_black = inks[number % 2], (square + square // 8) % 2
        x, y = middle(square, side)
        if number == MARK and centre > 1:
            disc(sheet.page, x, y, radius, 20, -1 if is_black else 1 + side // 60)
            continue
        x, y = random.gauss(x + lean[0], scatter), random.gauss(y + lean[1], scatter)
        height = size * random.gauss(1, 0.09)
        if number == MARK and centre == 1 and is_black:
            for slope in (-1, 1):
                hand.stroke(ink, numpy.array([(-0.7, -0.7 * slope), (0.7, 0.7 * slope)]) * radius + (x, y), size)
        elif number == MARK:
            ring(hand, ink, x, y, radius * 0.85, radius * 0.85, size)
            for _ in range(3 * is_black):
                strike(hand, ink, x, y, radius, radius * 1.3)
        elif random.random() < 0.06:
            write_again(hand, ink, number, x - lean[0], y - lean[1], side, min(height, side * 0.48))
            cells[square] = number or STRUCK
        elif number > 0:
            has_sign = sign is not None and number % 2 in signed
            text, space = f"{number:02}" if pads else str(number), room * (0.76 if has_sign else 1)
            if random.random() < 0.03:
                # What is left of a number that was rubbed out.
                old = numpy.zeros_like(ink)
                hand.write(old, str(random.randint(1, 60)), x, y, height, space)
                numpy.maximum(ink, old // random.randint(3, 7), out=ink)
            width = hand.write(ink, text, x, y, height, space)
            if has_sign:
                add_sign(hand, ink, sign, x, y, width, height)
        elif random.random() < 0.1:
            disc(ink, random.gauss(x, side / 5), random.gauss(y, side / 5), side * random.uniform(0.01, 0.04), 255)
    is_pencil = random.random() < 0.3
    darkness = random.uniform(0.4, 0.75) if is_pencil else random.uniform(0.65, 0.97)
    other_pen = random.choice((1, 1, 1, 1 if is_pencil else random.uniform(0.6, 0.9)))
    random.shuffle(inks)
    ink = numpy.maximum(inks[0], cv2.convertScaleAbs(inks[1], alpha=other_pen))
    # No two writers shape a digit alike, and the sets have only so many.
    ink = warped(ink, round(12 * side / size * random.uniform(1, 2)), size * random.uniform(0.01, 0.05), random)
    grain = clouds(ink.shape, 12 * side // random.choice((2, 4, 10)), random)
    pressure = (0.92 + grain * random.uniform(0.04, 0.22)).clip(0.15, 1)
    sheet.page = darkened(sheet.page, ink * pressure, darkness)
    if random.random() < 0.1:
        # The other side shows through.
        behind = cv2.blur(numpy.roll(ink[:, ::-1], random.randrange(side), (0, 1)), (3, 3))
        sheet.page = darkened(sheet.page, behind, darkness * random.uniform(0.05, 0.16))
    return sheet


def table_top(side, random):
    """A program's board: felt or wood, with lines, tiles, or nothing between the squares."""
    felt = random.choice((255, random.randint(150, 240), random.randint(70, 150), random.randint(25, 130)))
    page = numpy.full((12 * side,) * 2, random.choice((255, felt, 30, random.randint(0, 255))), "u1")
    board = page[MARGIN * side : -MARGIN * side, MARGIN * side : -MARGIN * side]
    grain = noise(random.choice(((6, 150), (150, 6), (200, 200), (3, 3))), random)
    board[:] = (felt + cv2.resize(grain, board.shape) * random.choice((0, 0, 4, 10))).clip(0, 255)
    line = min(255, felt + random.randint(25, 150)) if felt < 150 and random.random() < 0.4 else felt * random.random()
    line, style = int(min(line, felt - 18) if line <= felt else line), random.random()
    if style < 0.2:
        gap, bend = round(side * random.uniform(0.02, 0.07)), round(side * random.choice((0.01, 0.08, 0.16)))
        tile = numpy.pad(numpy.ones((side - 2 * gap - 2 * bend,) * 2, "u1"), gap + bend)
        tile = cv2.dilate(tile, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * bend + 1,) * 2))
        board[numpy.tile(tile, (8, 8)) == 0] = line
    return Sheet(page, side, rule(page, side, line, random, has_lines=style > 0.28)), felt


def screen(cells, side, random):
    sheet, felt = table_top(side, random)
    page, face, radius = sheet.page, random.choice(TYPES), side * random.uniform(0.34, 0.5)
    black, white = random.choice((0, 0, 20, 45, 70)), random.choice((255, 255, 235, 200))
    gloss, light = random.choice((0, 0, 30, 60, 120)), random.uniform(0.2, 0.5)
    is_outlined, has_shadow = abs(felt - white) < 50 or random.random() < 0.4, random.random() < 0.3
    height, angle = side * random.uniform(0.19, 0.56), random.randrange(8) * math.pi / 4
    away = side * (random.uniform(0.1, 0.24) if height < 0.28 * side and random.random() < 0.5 else 0)
    offset = [away * part(angle) + random.gauss(0, 0.025) * side for part in (math.cos, math.sin)]
    tint, pads = random.choice((None, None, None, random.randint(110, 150))), random.random() < 0.05
    has_discs = random.random() < 0.9
    for square, number in enumerate(cells):
        (x, y), is_black = middle(square, side), random.random() < 0.5
        # How programs show the last move, or a legal one.
        sign, red = random.randrange(40), random.randint(60, 190)
        corners = fixed(x - side * 0.47, y - side * 0.47), fixed(x + side * 0.47, y + side * 0.47)
        if sign < 2:
            cv2.rectangle(page, *corners, red, -1 if sign and has_discs else 2, cv2.LINE_AA, 4)
        if number == EMPTY:
            if sign > 32:
                disc(page, x, y, side * random.uniform(0.04, 0.16), random.randint(0, 255), random.choice((-1, 1)))
            continue
        under = (black if is_black else white) if has_discs or number == MARK else felt
        if has_discs or number == MARK:
            if has_shadow:
                disc(page, x + side * 0.04, y + side * 0.05, radius, felt * 0.55)
            for step in range(8 if gloss else 1):
                shade = black + gloss * (step / 7) ** 2 if is_black else white - gloss * (7 - step) / 11
                shift = step * radius * light / 9
                disc(page, x - shift, y - shift, radius * (1 - step / 8.5), shade)
            if is_outlined:
                disc(page, x, y, radius, 150 if felt < 60 else black, 1 + side // 50)
        if sign == 2:
            disc(page, x, y, radius * random.uniform(0.8, 1), red, random.randint(1, 4))
        if sign == 3 or (sign < 10 and number == MARK):
            disc(page, x, y, side * random.uniform(0.05, 0.13), red)
        if number > 0:
            shade = red if sign in (4, 5, 6) else tint or (255 if under < 128 else 0)
            shade = shade if abs(shade - under) > 45 else 255 * (under < 128)
            face.put(page, f"{number:0{1 + pads}}", x + offset[0], y + offset[1], height, shade, radius * 1.8)
    return sheet
