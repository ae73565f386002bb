"""Photographs of other people's forms, for testing only.

It shares no drawing with the training pictures, only the sets of digits: a whole sheet is laid out in millimetres and
in colour, and is seen through a pinhole while it curls.
"""

import io
import itertools
import math

import cv2
import numpy
from hands import PRINT_FONTS, font_files
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT, DOTS = 148, 210, 8
FONTS = font_files(PRINT_FONTS)
BLUE, BLACK, RED, GREEN, PENCIL = (25, 45, 150), (30, 30, 35), (205, 40, 45), (20, 120, 70), (105, 105, 110)


class Paper:
    def __init__(self, random):
        tint = random.choice(((252, 252, 250),) * 4 + ((250, 243, 205), (215, 235, 250), (250, 220, 225)))
        self.image, self.font = Image.new("RGB", (WIDTH * DOTS, HEIGHT * DOTS), tint), random.choice(FONTS)
        self.draw = ImageDraw.Draw(self.image)

    def line(self, x, y, x2, y2, colour, width, dash=0):
        pieces = max(1, round(math.hypot(x2 - x, y2 - y) / dash)) if dash else 1
        ends = numpy.linspace((x, y), (x2, y2), pieces + 1) * DOTS
        for i in range(0, pieces, 2):
            self.draw.line(ends[i : i + 2].ravel().tolist(), colour, max(1, round(width * DOTS)))

    def circle(self, x, y, radius, fill, outline=BLACK):
        self.draw.ellipse([DOTS * at for at in (x - radius, y - radius, x + radius, y + radius)], fill, outline, 2)

    def text(self, x, y, text, size, colour=BLACK, anchor="mm"):
        self.draw.text((x * DOTS, y * DOTS), text, colour, ImageFont.truetype(self.font, round(size * DOTS)), anchor)


class Writer:
    def __init__(self, digits, paper, random):
        self.digits, self.paper, self.random = digits, paper, random
        self.pens = random.choice(((BLUE,) * 2, (BLUE,) * 2, (BLACK,) * 2, (PENCIL,) * 2, (RED, BLUE), (GREEN, BLACK)))
        self.nib, self.lean = random.uniform(0.3, 0.65), random.uniform(-0.08, 0.25)
        self.layers = [numpy.zeros(paper.image.size[::-1], "u1") for _ in self.pens]
        self.is_continental = random.random() < 0.4

    def trace(self, points, pen=0):
        points = numpy.array(points, "f4")
        for _ in range(2 * (len(points) > 4)):
            cuts = numpy.stack([points[:-1] * 0.75 + points[1:] * 0.25, points[:-1] * 0.25 + points[1:] * 0.75], 1)
            points = numpy.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
        nib = max(1, round(self.nib * DOTS) - 1)
        cv2.polylines(self.layers[pen], [(points * DOTS * 8).astype("i4")], False, 255, nib, cv2.LINE_AA, 3)

    def digit(self, digit, glyph, left, top, wide, tall, pen):
        strokes, bitmap = list(glyph.strokes), glyph.bitmap
        if self.is_continental and digit == 1:
            strokes, bitmap = [numpy.array([(-0.2, self.random.uniform(0.3, 0.55)), (0.15, 0), (0.12, 1)])], None
        if self.is_continental and digit == 7 and len(strokes) < 2:
            strokes.append(numpy.array([(0.25, 0.56), (1.05, 0.5)]) * (glyph.width, 1))
        shape = numpy.array([[wide, -self.lean * tall], [0, tall]])
        corner = numpy.array([left + self.lean * tall / 2, top])
        for stroke in strokes:
            self.trace(stroke @ shape.T + corner, pen)
        if bitmap is not None:
            x, y = (corner * DOTS).astype(int) - (50, 10)
            patch = self.layers[pen][max(y, 0) : y + 130, max(x, 0) : x + 170]
            move = numpy.hstack([shape * DOTS / len(bitmap), [[50], [10]]])
            large = cv2.warpAffine(bitmap, move, patch.shape[::-1], flags=cv2.INTER_CUBIC)
            numpy.maximum(patch, cv2.convertScaleAbs(cv2.subtract(large, 200 - 170 * self.nib), alpha=3), out=patch)

    def number(self, text, x, y, tall, room, pen=0):
        glyphs = [self.random.choice(self.digits[int(digit)]) for digit in text]
        advances = [max(min(glyph.width, 0.95), 0.3) + self.random.uniform(0.03, 0.25) for glyph in glyphs]
        wide = min(tall * 0.9, room / sum(advances))
        left = x - wide * (sum(advances) - 0.14) / 2
        for digit, glyph, advance in zip(text, glyphs, advances, strict=True):
            own = tall * self.random.uniform(0.88, 1.12)
            top = y - own / 2 + self.random.uniform(-0.07, 0.07) * tall
            self.digit(int(digit), glyph, left, top, wide * min(1, 0.95 / glyph.width), own, pen)
            left += advance * wide

    def loop(self, x, y, across, down, pen=0, shrinking=0.0, turns=1.05):
        start, steps = self.random.uniform(0, 7), round(12 * turns)
        radii = [(1 - shrinking * i / steps) * self.random.uniform(0.95, 1.08) for i in range(steps + 1)]
        angles = start + numpy.linspace(0, 2 * math.pi * turns, steps + 1)
        self.trace(numpy.stack([x + across * numpy.cos(angles) * radii, y + down * numpy.sin(angles) * radii], 1), pen)

    def dry(self):
        for colour, layer in zip(self.pens, self.layers, strict=True):
            tooth = numpy.random.default_rng(self.random.getrandbits(32)).integers(
                130 if colour == PENCIL else 205, 256, layer.shape, "u1"
            )
            inked = ImageChops.multiply(self.paper.image, Image.new("RGB", self.paper.image.size, colour))
            self.paper.image.paste(inked, mask=Image.fromarray(cv2.multiply(layer, tooth, scale=1 / 255)))


def print_grid(paper, left, top, wide, tall, random):
    colour = random.choice((BLACK, BLACK, BLACK, (130, 130, 130), (40, 110, 60), (70, 90, 170)))
    extra = random.choice(("", "", "", "", "names", "rings", "shade", "chequers", "dashes"))
    for row, column in numpy.ndindex(8, 8):
        x, y = left + column * wide, top + row * tall
        if extra == "shade" or (extra == "chequers" and (row + column) % 2):
            paper.draw.rectangle([DOTS * at for at in (x, y, x + wide, y + tall)], (200, 222, 200))
        if extra == "names":
            paper.text(x + 0.5, y + 0.4, f"{'ABCDEFGH'[column]}{row + 1}", tall / 5, (140, 140, 140), "lt")
        if extra == "rings":
            paper.circle(x + wide / 2, y + tall / 2, tall * 0.45, None, (170, 170, 170))
    thin, frame = random.uniform(0.12, 0.4), random.uniform(0.3, 0.9)
    for i in range(9):
        style = (colour, frame) if i in (0, 8) else (colour, thin, 0.7 * (extra == "dashes"))
        paper.line(left + i * wide, top, left + i * wide, top + 8 * tall, *style)
        paper.line(left, top + i * tall, left + 8 * wide, top + i * tall, *style)
    point = random.choice(("", "●", "●", "*"))
    for column, row in ((2, 2), (2, 6), (6, 2), (6, 6)):
        x, y = left + column * wide, top + row * tall
        if point == "●":
            paper.circle(x, y, 0.8, colour, colour)
        for slope in (-1.2, 1.2) * (point == "*"):
            paper.line(x - 1.2, y - slope, x + 1.2, y + slope, colour, 0.3)
    for i in range(8 * (random.random() < 0.8)):
        paper.text(left + (i + 0.5) * wide, top - 2.6, "abcdefgh"[i], 3.8)
        paper.text(left - 2.6, top + (i + 0.5) * tall, str(i + 1), 3.8)


def print_table(paper, writer, left, top, columns, rows, tall):
    """With a word and a scrawl in each row. `columns` are their right edges."""
    for x in (left, *columns):
        paper.line(x, top, x, top + rows * tall, BLACK, 0.25)
    for row in range(rows + 1):
        paper.line(left, top + row * tall, columns[-1], top + row * tall, BLACK, 0.25)
    for row in range(rows):
        y, label = top + (row + 0.5) * tall, ("Noir", "Blanc", "Ronde")[row] if rows <= 3 else str(row + 1)
        paper.text(left + 1, y, label, tall / 2, anchor="lm")
        writer.number(str(writer.random.randint(1, 64)), (columns[-2] + columns[-1]) / 2, y, tall * 0.6, 8)


def lay_out_form(paper, writer, random):
    """Returns the grid's left and top, and its squares' width and height."""
    layout = random.choice(("one", "one", "list", "two"))
    tall = random.uniform(*{"one": (10, 14.5), "list": (9, 11), "two": (8.5, 10)}[layout])
    wide = tall * random.choice((1, 1, 1, 1.12))
    left, top = 9 if layout == "list" else WIDTH / 2 - 4 * wide, 34 if layout == "two" else 52
    print_grid(paper, left, top, wide, tall, random)
    paper.text(WIDTH / 2, 8, "Championnat d'Othello 2026", 6)
    right, bottom = left + 8 * wide, top + 8 * tall
    print_table(paper, writer, left, top - 21 - 6 * (layout != "two"), (left + 17, right - 2 * wide, right), 2, 7.5)
    if layout == "two":
        print_grid(paper, left, bottom + 9, wide, tall, random)
    else:
        print_table(paper, writer, left, bottom + random.choice((0, 6)), (left + 4 * wide, right), 3, tall * 0.8)
    if layout == "list":
        print_table(paper, writer, right + random.choice((0, 4)), top, (right + 12, right + 23, right + 34), 20, 6)
    return left, top, wide, tall


def lay_out_notebook(paper, writer, random):
    pitch, per_square = random.choice(((5, 2), (5, 2), (5, 3), (4, 3), (10, 1), (7, 1), (7, 2)))
    colour = random.choice(((150, 185, 220), (175, 175, 180), (170, 160, 215)))
    for at in range(0, HEIGHT, pitch):
        paper.line(at, 0, at, HEIGHT, colour, 0.15)
        paper.line(0, at, WIDTH, at, colour, 0.15)
    side, left, top = pitch * per_square, pitch * (20 // pitch), pitch * (50 // pitch)
    for i in (0, 8) if per_square == 1 and random.random() < 0.5 else range(9):
        for flip in (1, -1):
            points = [
                (i * side + random.gauss(0, 0.25), along * side + random.gauss(0, 0.5)) for along in range(0, 9, 2)
            ]
            writer.trace(numpy.array(points)[:, ::flip] + (left, top))
    writer.number("2026", left + 20, top - 2.5 * pitch, 5, 20)
    return left, top, side, side


def fill_in(cells, grid, paper, writer, has_printed_discs):
    left, top, wide, tall = grid
    random = writer.random
    is_circling, digits = random.random() < 0.4, random.choice((1,) * 7 + (2,))
    size = tall * random.uniform(0.36, 0.5 if is_circling else 0.68)
    for square, number in enumerate(cells):
        x, y, pen = left + (square % 8 + 0.5) * wide, top + (square // 8 + 0.5) * tall, number % 2
        if number < 0 and has_printed_discs:
            paper.circle(x, y, tall * 0.38, BLACK if square in (28, 35) else "white")
        elif number < 0:
            writer.loop(x, y, tall * 0.3, tall * 0.3, 1, *((0.95, 5) if square in (28, 35) else ()))
        elif number > 0 and random.random() < 0.015:
            writer.number(str(random.randint(1, 60)), x - wide / 7, y - tall / 5, tall / 3, wide / 2, pen)
            scrawl = [(x - wide / 7 + (-1) ** i * wide / 4, y - tall * (0.34 - i / 18)) for i in range(6)]
            for stroke in itertools.pairwise(scrawl):
                writer.trace(stroke, pen)
            writer.number(f"{number:0{digits}}", x + wide / 7, y + tall / 4, tall * 0.36, wide * 0.6, pen)
        elif number > 0:
            x, y, has_loop = random.gauss(x, wide / 18), random.gauss(y, tall / 18), is_circling and pen == 1
            writer.number(f"{number:0{digits}}", x, y, size, wide * (0.72 if has_loop else 1.05), pen)
            if has_loop:
                writer.loop(x, y, min(size * (1.05 if number > 9 else 0.8), wide * 0.52), size * 0.9, pen)


def seen_on_desk(page, random):
    size = width, height = random.choice(((1050, 1400), (1200, 1600)))
    focus, distance = 1.2 * height, random.uniform(245, 330)
    pose = cv2.Rodrigues(numpy.array([random.uniform(-0.5, 0.1), random.gauss(0, 0.12), random.gauss(0, 0.1)]))[0]
    curl, fold = random.choice((0, 0, 5, 12)), random.choice((0, 0, 0, 0.1))
    # Each ray is followed to where it meets the paper, on a coarse mesh.
    u, v = numpy.meshgrid((numpy.arange(60) + 0.5) / 60 - 0.5, (numpy.arange(80) + 0.5) / 80 - 0.5)
    rays = numpy.stack([u * width / focus, v * height / focus, numpy.ones_like(u)], -1) @ pose
    eye, lift = numpy.array([0, 0, -distance]) @ pose, 0
    for _ in range(5):
        x, y, _ = numpy.moveaxis(eye + rays * ((-lift - eye[2]) / rays[..., 2])[..., None], -1, 0)
        lift = curl * (2 * x / WIDTH).clip(-1.2, 1.2) ** 2 + fold * abs(y.clip(-110, 110))
    maps = [cv2.resize(((at + half) * DOTS).astype("f4"), size) for at, half in ((x, WIDTH / 2), (y, HEIGHT / 2 - 8))]
    dice = numpy.random.default_rng(random.getrandbits(32))
    wood = cv2.resize(dice.uniform(0.75, 1.1, (random.choice((9, 300)), 7)).astype("f4"), size)
    desk = cv2.convertScaleAbs(
        wood[..., None] * numpy.float32(random.choice(((150, 105, 60), (225, 225, 220), (40, 90, 60))))
    )
    cv2.remap(cv2.blur(numpy.asarray(page), (2, 2)), *maps, cv2.INTER_LINEAR, desk, cv2.BORDER_TRANSPARENT)
    light = numpy.ones((160, 120), "f4")
    if random.random() < 0.5:
        phone = cv2.boxPoints(((random.uniform(20, 100), random.uniform(90, 160)), (55, 130), random.gauss(0, 25)))
        cv2.fillConvexPoly(light, phone.astype("i4"), random.uniform(0.45, 0.8))
    light = cv2.GaussianBlur(light, (0, 0), random.uniform(0.6, 5))
    light *= cv2.resize((1 - 0.6 * (u * u + v * v) + random.gauss(0, 0.2) * u).astype("f4"), (120, 160))
    light = cv2.resize(light * random.uniform(0.7, 1), size) + dice.standard_normal(size[::-1], "f4") * 0.014
    photo = Image.fromarray(cv2.multiply(desk, cv2.merge([light, light * 0.96, light * 0.88]), dtype=cv2.CV_8U))
    return photo.filter(ImageFilter.GaussianBlur(random.uniform(0.4, 1.4)))


def photograph(cells, digits, is_notebook, random):
    """The bytes of a JPEG file. In `cells`, 0 is an empty square and -1 a disc."""
    paper = Paper(random)
    writer = Writer(digits, paper, random)
    grid = (lay_out_notebook if is_notebook else lay_out_form)(paper, writer, random)
    fill_in(cells, grid, paper, writer, not is_notebook and random.random() < 0.85)
    writer.dry()
    photo, file = seen_on_desk(paper.image, random), io.BytesIO()
    photo.rotate(random.choice((0, 0, 90, 180, 270)), expand=True).save(file, "JPEG", quality=random.randint(60, 92))
    return file.getvalue()
