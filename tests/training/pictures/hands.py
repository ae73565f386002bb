"""Digits as people write and print them. Every fifth writer and handwriting font is kept out of training."""

import gzip
import json
import lzma
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy
from PIL import Image, ImageDraw, ImageFont

# Debian's packages.
HAND_FONTS = "dkg-handwriting breip bwht humor-sans klee rufscript seto comic-neue yusei-magic kiloji sjfonts"
PRINT_FONTS = "dejavu-core liberation2 freefont-ttf lmodern open-sans roboto-unhinted urw-base35"
NO_DIGITS = ("D050000L", "StandardSymbols", "math", "dunh", "setofont-ex")


@dataclass
class Glyph:
    """A bitmap, pen strokes or both. Strokes are in units of the height, from the top left."""

    width: float
    bitmap: numpy.ndarray | None = None
    strokes: list = field(default_factory=list)


def glyph_of_bitmap(bitmap):
    left, top, width, height = cv2.boundingRect((bitmap > 40).astype(numpy.uint8))
    return Glyph(width / height, numpy.pad(bitmap[top : top + height, left : left + width], 1))


def font_files(packages):
    listed = subprocess.check_output(["dpkg", "-L", *(f"fonts-{name}" for name in packages.split())], text=True)
    files = [path for path in sorted(listed.split("\n")) if path.endswith((".ttf", ".otf"))]
    return [path for path in files if not any(word in path for word in NO_DIGITS)]


def rendered(text, font):
    left, top, right, bottom = font.getbbox(text)
    image = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(image).text((2 - left, 2 - top), text, 255, font)
    return numpy.asarray(image)


def mnist_writers(folder):
    images = numpy.frombuffer(gzip.decompress((folder / "mnist-images-idx3-ubyte.gz").read_bytes()), "u1", offset=16)
    writers = defaultdict(lambda: defaultdict(list))
    labels = numpy.loadtxt(folder / "mnist-labels.tsv", int, skiprows=1)
    for image, (digit, writer) in zip(images.reshape(-1, 28, 28), labels, strict=True):
        writers[writer][digit].append(glyph_of_bitmap(image))
    return writers


def unipen_writers(folder):
    writers = defaultdict(lambda: defaultdict(list))
    for line in lzma.decompress((folder / "unipen.jsonl.xz").read_bytes()).splitlines():
        sample = json.loads(line)
        strokes = [numpy.array(stroke, "f4") for stroke in sample["strokes"] if stroke]
        points = numpy.concatenate(strokes)
        corner, (width, height) = points.min(0), numpy.ptp(points, axis=0)
        # A few shapes of the set are wrong, and most of those are flat or in many pieces.
        if 0 < height > width / 1.5 and len(strokes) <= 3:
            glyph = Glyph(width / height, None, [(stroke - corner) / height for stroke in strokes])
            writers[sample["writer"]][sample["label"]].append(glyph)
    return writers


def font_writers():
    families = {path.parent.name + path.stem[:5]: path for path in map(Path, reversed(font_files(HAND_FONTS)))}
    fonts = [ImageFont.truetype(families[name], 40) for name in sorted(families)]
    return {i: {d: [glyph_of_bitmap(rendered(str(d), font))] for d in range(10)} for i, font in enumerate(fonts)}


class Writers:
    def __init__(self, folder, are_kept_out):
        self.sets = [
            [
                digits
                for number, digits in sorted(all.items())
                if len(digits) == 10 and (number % 5 == 0) == are_kept_out
            ]
            for all in (mnist_writers(folder), unipen_writers(folder), font_writers())
        ]

    def pick(self, random):
        return Hand(random.choice(random.choices(self.sets, (44, 48, 8))[0]), random)


class Hand:
    """One writer with one pen, and the habits of a country."""

    def __init__(self, digits, random):
        self.digits, self.random = digits, random
        country = random.choices(("own", "Europe", "Japan"), (50, 32, 18))[0]
        self.upstroke = random.uniform(0.25, 0.8) if country == "Europe" and random.random() < 0.8 else 0
        self.has_foot = random.random() < 0.05
        self.crosses_seven = country == "Europe" and (self.upstroke > 0.4 or random.random() < 0.7)
        self.hooks_seven = country == "Japan"
        self.slant = random.gauss(0.03, 0.11)
        self.narrowness = random.uniform(0.7, 1.1)
        self.pen = random.uniform(0.05, 0.14)
        cut = 150 - 1100 * (self.pen - 0.05)
        self.thinning = numpy.clip((numpy.arange(256) - cut) * 255 / min(255 - cut, 130), 0, 255).astype("u1")

    def glyph(self, digit):
        near = self.random.gauss
        if digit == 1 and (self.upstroke or self.has_foot):
            down = max(self.upstroke, 0.2) * near(1, 0.15)
            x = down * near(0.6, 0.1)
            strokes = [
                [(0, down), (x * near(0.6, 0.07), down * 0.5), (x, 0), (x + near(0, 0.02), 0.5), (x + near(0, 0.05), 1)]
            ]
            strokes += [[(x - 0.25, 1), (x + 0.25, near(1, 0.03))]] * self.has_foot
            return Glyph(x + 0.05 + 0.2 * self.has_foot, None, [numpy.array(stroke, "f4") for stroke in strokes])
        glyph = self.random.choice(self.digits[digit])
        if digit != 7 or len(glyph.strokes) > 1 or not (self.crosses_seven or self.hooks_seven):
            return glyph
        if self.crosses_seven:
            x, y = glyph.width * 0.68, near(0.55, 0.04)
            added = [(x - near(0.27, 0.05), y + near(0.02, 0.03)), (x + near(0.27, 0.05), y)]
        else:
            added = [(0.03, 0.04), (near(0.01, 0.03), near(0.34, 0.06))]
        return Glyph(glyph.width, glyph.bitmap, [*glyph.strokes, numpy.array(added, "f4")])

    def stroke(self, ink, points, height):
        width = self.pen * height
        # OpenCV's smooth lines are about a pixel wider than asked.
        shade = int(255 * min(1, width / 1.3))
        cv2.polylines(ink, [(points * 16).astype("i4")], False, shade, max(1, round(width - 0.6)), cv2.LINE_AA, 4)

    def write(self, ink, text, x, y, height, room):
        """Centres the digits there, and squeezes them into `room`. Returns their width."""
        near = self.random.gauss
        glyphs = [self.glyph(int(digit)) for digit in text]
        widths = [min(glyph.width * self.narrowness * near(1, 0.08), 1) * height for glyph in glyphs]
        gap = height * self.random.uniform(-0.04, 0.28) + height * 0.1 * ("1" in text)
        whole = sum(widths) + gap * (len(text) - 1)
        squeeze, turn = min(1, room / max(whole, 1)), near(0, 0.06)
        left = x - whole * squeeze / 2
        for glyph, width in zip(glyphs, widths, strict=True):
            tall, slant = height * near(1, 0.08), self.slant + near(0, 0.05)
            across = width * squeeze / max(glyph.width, 0.01)
            top = y - tall / 2 + turn * (left - x) + near(0, 0.05) * height
            move = numpy.array([[across, -slant * tall, left + slant * tall / 2], [turn * across, tall, top]], "f4")
            if glyph.bitmap is not None:
                stamp(ink, glyph.bitmap, move, self.thinning)
            for stroke in glyph.strokes:
                self.stroke(ink, stroke @ move[:, :2].T + move[:, 2], height)
            left += (width + gap) * squeeze
        return whole * squeeze


def stamp(ink, bitmap, move, thinning):
    reach = int(move[1, 1] * 0.6) + 2
    left, top = max(0, int(move[0, 2]) - reach), max(0, int(move[1, 2]) - reach // 2)
    patch = ink[top : top + 3 * reach, left : left + 4 * reach]
    if patch.size:
        local = move.copy()
        local[:, :2] /= bitmap.shape[0] - 2
        local[:, 2] -= (left + local[0, 0] / 2, top + local[1, 1] / 2)
        numpy.maximum(patch, cv2.LUT(cv2.warpAffine(bitmap, local, patch.shape[::-1]), thinning), out=patch)


class Type:
    """Printed text, as a mask whose digits are `HEIGHT` pixels tall."""

    HEIGHT = 32

    def __init__(self, path):
        self.path, self.masks = path, {}

    def mask(self, text):
        if not self.masks:
            size = 100 * self.HEIGHT / (rendered("8", ImageFont.truetype(self.path, 100)).shape[0] - 4)
            self.font = ImageFont.truetype(self.path, round(size))
        if text not in self.masks:
            self.masks[text] = rendered(text, self.font)
        return self.masks[text]

    def put(self, page, text, x, y, height, shade, room=1e9):
        mask, scale = self.mask(text), height / self.HEIGHT
        size = max(1, round(min(mask.shape[1] * scale, room))), max(1, round(mask.shape[0] * scale))
        left, top = round(x - size[0] / 2), round(y - size[1] / 2)
        patch = page[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
        if patch.shape[::-1] == size:
            cover = cv2.resize(mask, size, interpolation=cv2.INTER_AREA) * numpy.float32(1 / 255)
            patch[:] = patch + (shade - patch.astype("f4")) * cover
