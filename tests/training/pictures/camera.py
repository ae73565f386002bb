"""What a phone, a scanner or a screen makes of a flat page."""

import math

import cv2
import numpy
from sheets import MARGIN


def noise(shape, random):
    return numpy.random.default_rng(random.getrandbits(32)).standard_normal(shape, "f4")


def clouds(size, blobs, random):
    return cv2.resize(noise((blobs, blobs), random), size, interpolation=cv2.INTER_CUBIC)


def view_of(sheet, size, side, turn, tilt, random, wander=0.0):
    """The matrix that shows the board near the picture's middle, with squares of about `side` pixels."""
    centre, lean = (MARGIN + 4) * sheet.side, random.uniform(0, 2 * math.pi)
    flat = numpy.array([[1, 0, -centre], [0, 1, -centre], [0, 0, sheet.side]]) / sheet.side

    def rotation(angle):
        return numpy.array([[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]])

    tilted = numpy.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / random.uniform(12, 25), 1]])
    x, y = (length / 2 + random.uniform(-wander, wander) for length in size)
    return numpy.array([[side, 0, x], [0, side, y], [0, 0, 1]]) @ rotation(turn - lean) @ tilted @ rotation(lean) @ flat


def bent(sheet, random):
    """The page of a sheet that does not lie flat."""
    size = sheet.page.shape
    x, y = numpy.meshgrid(*[numpy.arange(size[0], dtype="f4")] * 2)
    reach = sheet.side * random.uniform(0, 0.06)
    return cv2.remap(
        sheet.page,
        x + clouds(size, 3, random) * reach,
        y + clouds(size, 3, random) * reach,
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )


def on_table(page, view, size, random):
    table = random.uniform(30, 220) + clouds(size, random.choice((4, 30, 120)), random) * random.uniform(0, 22)
    table = table.clip(0, 255).astype("u1")
    for _ in range(random.randrange(6)):
        ends = [(random.randrange(size[0]), random.randrange(size[1])) for _ in range(2)]
        cv2.line(table, *ends, random.randrange(255), random.randint(1, 9), cv2.LINE_AA)
    return cv2.warpPerspective(page, view, size, table, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)


def lit(image, random):
    size = image.shape[::-1]
    light = random.uniform(0.5, 1) * (1 + clouds((64, 64), 3, random) * random.uniform(0, 0.16))
    if random.random() < 0.45:
        light *= 1 - random.uniform(0.15, 0.55) / (
            1 + numpy.exp((clouds((64, 64), 3, random) * random.uniform(4, 30)).clip(-20, 20))
        )
    return image * cv2.resize(light.astype("f4"), size) + random.uniform(0, 25)


def through_lens(image, side, random):
    """Blur, sharpening and noise, for squares of `side` pixels."""
    image = cv2.GaussianBlur(
        image.astype("f4"), (0, 0), 0.3 + side * random.choice((0.008, 0.016, 0.03)) * random.random()
    )
    if random.random() < 0.3:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 0.5 + side / 30), -0.7, 0)
    return (image + noise(image.shape, random) * random.uniform(0.5, 5)).clip(0, 255).astype("u1")


def as_jpeg(image, random):
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 92)))[1]


def photographed(image, side, random):
    image = through_lens(lit(image, random), side, random)
    return cv2.imdecode(as_jpeg(image, random), cv2.IMREAD_GRAYSCALE) if random.random() < 0.5 else image
