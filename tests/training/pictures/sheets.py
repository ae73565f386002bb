"""Flat pages with one board each: a form that is filled in by hand, or a printed diagram."""

import math
from dataclasses import dataclass

import cv2
import numpy
from hands import PRINT_FONTS, Type, font_files

# What a square holds, if not a number.
EMPTY, MARK = 0, -1
CENTRE = (27, 28, 35, 36)
# In squares, around the board.
MARGIN = 2
TYPES = [Type(path) for path in font_files(PRINT_FONTS)]
SYMBOLS = [face for face in TYPES if face.path.endswith(("DejaVuSans.ttf", "FreeSerif.ttf"))]
WORDS = ["Black", "White", "Round 3", "Name:", "Score", "Date", "Table", "Signature", "the game went on with", "33-31"]


@dataclass
class Sheet:
    page: numpy.ndarray
    side: int
    # Where its lines cross or end, in squares from the board's corner.
    crossings: list
    # Of the paper's own squares, in the board's.
    pitch: float = 1


def fixed(*numbers):
    return tuple(round(number * 16) for number in numbers)


def disc(page, x, y, radius, shade, thickness=-1):
    cv2.circle(page, fixed(x, y), round(radius * 16), int(shade), thickness, cv2.LINE_AA, 4)


def middle(square, side):
    return (MARGIN + square % 8 + 0.5) * side, (MARGIN + square // 8 + 0.5) * side


def rule(page, side, shade, random, has_lines=True):
    """Draws the lines, their labels and the words around. Returns the crossings."""
    width = max(1, round(side * random.choice((0.008, 0.015, 0.02, 0.03, 0.05))))
    first, last = random.choices(((0, 8), (-1, 8), (-1, 9)), (86, 10, 4))[0] if has_lines else (0, 8)
    dash = random.choice((4, 6, 10)) if random.random() < 0.04 else 0
    frame = random.choice((1, 1, 2, 3))
    start, end = (MARGIN + first) * side, (MARGIN + last) * side
    for line in range(first, last + 1) if has_lines else ():
        thick = width * (frame if line in (0, 8) else 1)
        near = (MARGIN + line) * side - thick // 2
        along = numpy.arange(start - thick // 2, end + thick - thick // 2)
        along = along[(along * 2 * dash // side) % 2 == 0]
        page[near : near + thick, along] = page[along, near : near + thick] = shade
    if random.random() < 0.6:
        radius = side * random.uniform(0.04, 0.1)
        for x, y in ((2, 2), (2, 6), (6, 2), (6, 6)):
            disc(page, (MARGIN + x) * side, (MARGIN + y) * side, radius, shade)
    face, height = random.choice(TYPES), side * random.uniform(0.2, 0.42)
    away = side * 0.5 if first < 0 else height * random.uniform(0.8, 1.3)
    letters, word_shade = random.choice(("abcdefgh", "ABCDEFGH")), 20 if page[0, 0] > 120 else 230
    for edge in (MARGIN * side - away, (MARGIN + 8) * side + away)[: random.choice((0, 1, 1, 2)) or first < 0]:
        for i in range(8):
            face.put(page, letters[i], (MARGIN + i + 0.5) * side, edge, height, word_shade)
            face.put(page, str(i + 1), edge, (MARGIN + i + 0.5) * side, height, word_shade)
    for y in (0.45, 11.5):
        for x in (3, 6, 9)[: random.randrange(4)]:
            face.put(page, random.choice(WORDS), x * side, y * side, height, word_shade, 3 * side)
        if random.random() < 0.3:
            page[round((y + 0.3) * side), side:-side] = word_shade
    return [(x, y) for x in range(first, last + 1) for y in range(first, last + 1)]


def ring(hand, ink, x, y, across, down, height):
    random = hand.random
    angles = random.uniform(0, 6.3) + numpy.linspace(0, random.uniform(5.5, 7.2), 20)
    wobble = 1 + 0.06 * numpy.sin(2 * angles + random.uniform(0, 6.3)) + numpy.linspace(0, random.gauss(0, 0.08), 20)
    hand.stroke(
        ink, numpy.stack([x + across * wobble * numpy.cos(angles), y + down * wobble * numpy.sin(angles)], 1), height
    )


def strike(hand, ink, x, y, width, height):
    near, kind = hand.random.gauss, hand.random.randrange(4)
    if kind == 0:
        lines = [
            [(-1, near(y, 0.12)), (1, near(y, 0.12))] for y in hand.random.choice(((0,), (-0.25, 0.25), (-0.25, 0.25)))
        ]
    elif kind == 1:
        lines = [[(-1, -0.9), (1, near(0.9, 0.2))], [(-1, near(0.9, 0.2)), (1, -0.9)]][hand.random.random() < 0.25 :]
    else:
        turns = hand.random.randint(4, 10)
        zigzag = [(near((-1) ** i, 0.15), near(1.7 * i / (turns - 1) - 0.85, 0.1)) for i in range(turns)]
        lines = [zigzag if kind == 2 else [point[::-1] for point in zigzag]]
    for line in lines:
        hand.stroke(ink, numpy.array(line) * (width * 0.55 + height * 0.1, height / 2) + (x, y), height)


def write_again(hand, ink, number, x, y, side, height):
    """A number that is struck out, and the right one wherever there is room."""
    random = hand.random
    angle, apart = random.uniform(0, 2 * math.pi), random.uniform(0.42, 0.52) * side
    across, down = (apart * max(-1, min(1, 1.4 * part)) for part in (math.cos(angle), math.sin(angle)))
    share, old = random.uniform(0.2, 0.5), height * random.uniform(0.6, 0.95)
    room = side * (0.75 if abs(down) > 0.35 * side else 0.45)
    width = hand.write(ink, str(random.randint(1, 60)), x - across * share, y - down * share, old, room)
    strike(hand, ink, x - across * share, y - down * share, width, old)
    if number > 0:
        hand.write(ink, str(number), x + across * 0.56, y + down * 0.56, side * random.uniform(0.27, 0.4), room * 0.9)


def blank_form(side, random):
    page = numpy.full((12 * side, 12 * side), 250, "u1")
    style, shade = random.random(), random.choice((10, 30, 60, 110, 160))
    face = random.choice(TYPES)
    for square in range(64) if style < 0.16 else ():
        x, y = middle(square, side)
        if style < 0.08:
            disc(page, x, y, side * 0.44, max(shade, 90), 1 + side // 80)
        elif style < 0.12:
            face.put(
                page, "abcdefgh"[square % 8] + str(square // 8 + 1), x - 0.35 * side, y - 0.38 * side, side / 9, 140
            )
        elif (square + square // 8) % 2:
            page[int(y - side / 2) : int(y + side / 2), int(x - side / 2) : int(x + side / 2)] = 215
    return page, rule(page, side, shade, random)


def handwritten(cells, side, hand, corrections=0.02):
    random = hand.random
    page, crossings = blank_form(side, random)
    ink = numpy.zeros_like(page)
    circles = random.choice((None, None, None, 1, 1, 1, 0))
    size = side * random.uniform(0.3, 0.62 if circles is None else 0.5)
    scatter, radius = side * random.uniform(0.02, 0.075), side * random.uniform(0.3, 0.46)
    underlines, pads = random.random() < 0.06, random.random() < 0.02
    are_discs_printed = random.random() < 0.8
    for square, number in enumerate(cells):
        x, y = middle(square, side)
        if number == MARK and are_discs_printed:
            disc(page, x, y, radius, 20, -1 if (square + square // 8) % 2 else 1 + side // 60)
            continue
        x, y, height = random.gauss(x, scatter), random.gauss(y, scatter), size * random.gauss(1, 0.08)
        if number == MARK:
            ring(hand, ink, x, y, radius * 0.85, radius * 0.85, size)
            for _ in range(3 * ((square + square // 8) % 2)):
                strike(hand, ink, x, y, radius, radius * 1.3)
        elif random.random() < corrections:
            write_again(hand, ink, number, x, y, side, min(height, side * 0.48))
        elif number > 0:
            is_circled = number % 2 == circles
            text = f"{number:02}" if pads else str(number)
            width = hand.write(ink, text, x, y, height, side * (0.66 if is_circled else 0.86))
            if is_circled:
                across = min(max(width, height) * random.uniform(0.62, 0.9), side * 0.5)
                ring(
                    hand,
                    ink,
                    x,
                    y,
                    across,
                    min(max(height * random.uniform(0.7, 0.95), across * 0.8), side * 0.5),
                    size,
                )
            elif underlines and number in (6, 9):
                hand.stroke(
                    ink, numpy.array([(x - width * 0.7, y + height * 0.7), (x + width * 0.7, y + height * 0.68)]), size
                )
    is_pencil = random.random() < 0.3
    grain = 12 * side // (2 if is_pencil else 10)
    pressure = numpy.random.default_rng(random.getrandbits(32)).random((grain, grain), "f4")
    pressure = cv2.resize(pressure * (0.5 if is_pencil else 0.25), page.shape)
    darkness = random.uniform(0.35, 0.7) if is_pencil else random.uniform(0.6, 0.97)
    return Sheet((page * (1 - ink * (1 - pressure) * (darkness / 255))).astype("u1"), side, crossings)


def printed(cells, side, random):
    """Discs of any colours, since some programs show the present ones. Some marks are chess pieces or letters."""
    felt = random.choice((255, 255, 240, random.randint(150, 230), random.randint(70, 150), random.randint(45, 130)))
    page = numpy.full((12 * side, 12 * side), random.choice((255, 255, felt, random.randint(0, 255))), "u1")
    board = page[MARGIN * side : -MARGIN * side, MARGIN * side : -MARGIN * side]
    board[:] = felt
    is_chequered = random.random() < 0.12
    if is_chequered:
        dark = numpy.indices((8, 8)).sum(0) % 2 * min(felt, random.randint(10, 70))
        board -= numpy.kron(dark, numpy.ones((side, side))).astype("u1")
    line = (
        min(255, felt + random.randint(40, 150))
        if felt < 150 and random.random() < 0.25
        else felt * random.choice((0, 0, 0.4, 0.7))
    )
    crossings = rule(page, side, int(line), random, not is_chequered or random.random() < 0.4)
    face, radius, height = random.choice(TYPES), side * random.uniform(0.36, 0.495), side * random.uniform(0.24, 0.52)
    black, white = random.choice((0, 0, 20, 45)), random.choice((255, 255, 240, 215))
    is_outlined, gloss = felt > 190 or random.random() < 0.5, random.choice((0, 0, 0, 30, 60))
    has_discs, has_shadow, has_pieces = (
        felt < 190 or random.random() < 0.85,
        random.random() < 0.2,
        random.random() < 0.25,
    )
    tint, offset = random.choice((0, 0, 0, 0, 60, 110)), (random.gauss(0, 0.025) * side, random.gauss(0, 0.03) * side)
    for square, number in enumerate(cells):
        x, y = middle(square, side)
        is_black = random.random() < 0.5
        if number == EMPTY:
            if random.random() < 0.15:
                disc(page, x, y, side * random.uniform(0.04, 0.14), random.randint(0, 255), random.choice((-1, 1)))
            continue
        if number == MARK and has_pieces:
            random.choice(SYMBOLS).put(
                page, random.choice("♔♕♖♗♘♙♚♛♜♝♞♟abcdefhABCDEFHX"), x, y, side * random.uniform(0.35, 0.75), 0, side
            )
            continue
        if has_discs or number == MARK:
            if has_shadow:
                disc(page, x + side * 0.04, y + side * 0.05, radius, felt * 0.55)
            for step in range(5 if gloss else 1):
                shade = black + gloss * step / 4 if is_black else white - gloss * (4 - step) / 4
                disc(page, x - step * radius / 14, y - step * radius / 14, radius * (1 - step / 6), shade)
            if is_outlined:
                disc(page, x, y, radius, black, 1 + side // 50)
        if number > 0:
            shade = 255 - tint if is_black and has_discs else tint
            face.put(page, str(number), x + offset[0], y + offset[1], height, shade, radius * 1.8)
    return Sheet(page, side, crossings)
