"""Makes test pictures of games, by the writers who are kept out of training.

    python photograph.py DIGITS_FOLDER OUTPUT_FOLDER [SEED] <GAMES

Each line of GAMES is a kind and a transcript: `sheet`, `slip` for a sheet with one mistake, `diagram`, or `large` for a
sheet in 12 megapixels; or `form`, `form-slip`, `squared` or `squared-slip` for the simulator in elsewhere.py.
The pictures are numbered from 1. For each, it prints the moves as they are written.
"""

import math
import random as seeded
import sys
from pathlib import Path

import camera
import cv2
import elsewhere
import sheets
from hands import Writers


def cells_of(transcript):
    cells = [sheets.MARK if square in sheets.CENTRE else sheets.EMPTY for square in range(64)]
    for number, (column, row) in enumerate(zip(transcript[::2], transcript[1::2], strict=True), 1):
        cells[(int(row) - 1) * 8 + ord(column) - ord("a")] = number
    return cells


def transcript_of(cells):
    """A question mark unless the numbers count up from 1."""
    moves = sorted((number, square) for square, number in enumerate(cells) if number > 0)
    is_series = [number for number, _ in moves] == list(range(1, len(moves) + 1))
    return "".join(f"{'abcdefgh'[square % 8]}{square // 8 + 1}" for _, square in moves) if is_series else "?"


def with_slip(cells, random):
    """Two numbers exchanged, a wrong one, one left out, or the count lost."""
    last = max(cells)
    number = random.randint(3, last - 3)
    other = random.choice(
        (number + 1, number + 2, number - 2, random.choice([n for n in range(1, last) if n != number]))
    )
    changes = random.choice(
        (
            {number: other, other: number},
            {number: other},
            {number: other},
            {number: sheets.EMPTY},
            {later: later + step for step in [random.choice((-1, 1))] for later in range(number, last + 1)},
        )
    )
    return [changes.get(cell, cell) for cell in cells]


def picture_of(kind, cells, writers, random):
    if kind == "diagram":
        side = random.randint(22, 70)
        return cv2.resize(sheets.printed(cells, 72, random).page, (12 * side,) * 2, interpolation=cv2.INTER_AREA)
    size = (4000, 3000) if kind == "large" else random.choice(((1280, 960), (900, 1200), (1024, 768)))
    side = min(size) / random.uniform(12.5, 19)
    sheet = sheets.handwritten(cells, round(side * 1.2), writers.pick(random))
    turn = (
        random.choice((random.gauss(0, 0.12),) * 3 + (random.uniform(0, 7),))
        + random.choice((0, 0, 0, 1, 2, 3)) * math.pi / 2
    )
    view = camera.view_of(sheet, size, side, turn, random.uniform(0, 0.6), random, side * 0.3)
    image = camera.on_table(camera.bent(sheet, random), view, size, random)
    return camera.through_lens(camera.lit(image, random), side, random)


def jpeg_of(kind, cells, writers, random):
    if kind.startswith(("form", "squared")):
        return elsewhere.photograph(cells, writers.pick(random).digits, kind.startswith("squared"), random)
    return camera.as_jpeg(cv2.cvtColor(picture_of(kind, cells, writers, random), cv2.COLOR_GRAY2BGR), random)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    kept_out, seed = Writers(Path(sys.argv[1]), are_kept_out=True), int((sys.argv[3:] or [0])[0])
    for number, line in enumerate(sys.stdin, 1):
        random, (kind, transcript) = seeded.Random(f"{seed} {number}"), line.split()
        cells = with_slip(cells_of(transcript), random) if kind.endswith("slip") else cells_of(transcript)
        print(transcript_of(cells))
        Path(sys.argv[2], f"{number:04}.jpg").write_bytes(jpeg_of(kind, cells, kept_out, random))
