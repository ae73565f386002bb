"""The module against the program, and against what Python can throw at it."""

import ast
import doctest
import gc
import io
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import flipbook
import numpy
import pandas
import polars
import pyarrow
import pytest

ROOT = Path(__file__).resolve().parents[2]
CLUB, FAULTY = ROOT / "samples/club.pgn", ROOT / "samples/faulty.txt"
SHARED = ROOT.parent / "shared/data"
MORE_COLUMNS = "+index,line,fault,fault_move,black_rating,white_rating,opening,transcript,year"

pytestmark = pytest.mark.filterwarnings("ignore::flipbook.Note")


def program(*arguments):
    return subprocess.run(["flipbook", *map(str, arguments)], capture_output=True, check=False).stdout


def program_rows(*arguments):
    return [json.loads(line) for line in program(*arguments, "--format", "jsonl").splitlines()]


def rows(columns):
    return pyarrow.table(columns).to_pylist()


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(
    "source",
    [CLUB, FAULTY, ROOT / "samples/server.ggf", ROOT / "samples/tournament"]
    + [SHARED / name for name in ("wthor/WTH_1997.wtb", "ggf", "pgn", "csv", "text", "obf")],
    ids=lambda path: path.name,
)
def test_rows_are_the_programs(source):
    if not source.exists():
        pytest.skip("needs ../shared")
    assert rows(flipbook.score(source, MORE_COLUMNS)) == program_rows("score", source, "--columns", MORE_COLUMNS)
    assert rows(flipbook.check(source)) == program_rows("check", source)
    expected = numpy.load(io.BytesIO(program("positions", source, "--to", "npy", "--keep-invalid", "--final")))
    given = flipbook.positions(source, keep_invalid=True, final=True)
    assert given.dtype == expected.dtype
    assert given.tobytes() == expected.tobytes()


def test_keywords_are_the_programs_options():
    given = flipbook.score([CLUB, str(CLUB)], ["index"], player=["ash", "elm"], year=range(2026, 2030), shard="1/2")
    options = ["--player", "ash", "--player", "elm", "--year", "2026-2029", "--shard", "1/2", "--columns", "index"]
    assert rows(given) == program_rows("score", CLUB, CLUB, *options) != []
    table = b"Host,Guest,Moves\nAsh,Birch,f5d6\n"
    assert flipbook.score(table, "white", from_="csv", column={"Guest": "white"}, event=None) == {"white": ["Birch"]}


def test_data_frames_take_the_columns_with_their_gaps():
    columns = flipbook.score([FAULTY, ROOT / "samples/server.ggf"], ["fault_move", "black_rating", "moves", "fault"])
    gaps = columns["fault_move"].count(None)
    assert gaps > 0
    assert pandas.DataFrame(columns)["fault_move"].isna().sum() == gaps
    assert polars.DataFrame(columns)["fault_move"].null_count() == gaps
    assert pyarrow.table(columns).schema.types == [
        pyarrow.int64(),
        pyarrow.float64(),
        pyarrow.int64(),
        pyarrow.string(),
    ]
    mixed = b"(;GM[Othello]RB[1800]B[f5];)\n(;GM[Othello]RB[3 dan]B[f5];)"
    assert flipbook.score(mixed, "black_rating") == {"black_rating": ["1800", "3 dan"]}
    assert len(polars.DataFrame(flipbook.check(CLUB))) == 0


@pytest.mark.parametrize("numbering", ["squares", "tokens"])
def test_generated_games_are_the_programs_and_read_back_in_any_form(numbering):
    games = flipbook.generate(300, 4, numbering)
    form = {"squares": "npy", "tokens": "npy-tokens"}[numbering]
    assert games.dtype == numpy.int8
    assert numpy.array_equal(games, numpy.load(io.BytesIO(program("generate", 300, "--seed", 4, "--to", form))))
    expected = {"transcript": program("generate", 300, "--seed", 4).decode().split()}
    ragged = [[move for move in game if move > (0 if numbering == "tokens" else -1)] for game in games.tolist()]
    others = [games.astype(kind) for kind in (">i2", "int64", "uint8", "float16", "float64")]
    for source in [games, numpy.asfortranarray(games), pandas.DataFrame(games), ragged, *others]:
        assert flipbook.score(source, "transcript") == expected
    assert flipbook.score(games[7], "transcript")["transcript"] == expected["transcript"][7:8]


def test_a_models_illegal_move_is_data():
    games = flipbook.generate(5, start=b"f5d6", length=20)
    games[3, 10] = games[3, 2]
    scored = flipbook.score(games, ["index", "fault", "fault_move"], status="illegal")
    assert rows(scored) == [{"index": 3, "fault": "occupied", "fault_move": 11}]
    assert numpy.bincount(flipbook.positions(games, keep_invalid=True)["index"]).tolist() == [20, 20, 20, 10, 20]
    with pytest.warns(flipbook.Note, match="left out 1 faulty game"):
        assert 3 not in flipbook.positions(games)["index"]
    with pytest.warns(flipbook.Note, match="left out 1 faulty start"):
        assert len(flipbook.generate(2, start=games)) == 8


def test_a_game_outlives_its_iterator():
    games = flipbook.read(FAULTY.read_bytes(), game=2)
    game = next(games)
    del games
    gc.collect()
    assert (game.black, game.fields["white"], game.index, game.moves[57]) == ("Cedar", "Elm", 1, "b7")
    assert game.verdict[:4] == ("illegal", "occupied", 58, 57)
    assert game.findings[0].message.startswith("White's b7 is already taken")
    assert numpy.array_equal(game.positions["black"], flipbook.positions(FAULTY, game=2, keep_invalid=True)["black"])
    assert not hasattr(game, "colour")
    assert (
        numpy.concatenate([game.positions for game in flipbook.read(CLUB)]).tobytes()
        == flipbook.positions(CLUB).tobytes()
    )


def test_convert_writes_the_programs_file_and_guards_its_input(tmp_path):
    with pytest.warns(flipbook.Note, match="csv does not hold"):
        flipbook.convert(ROOT / "samples/server.ggf", tmp_path / "a.csv")
    written = (tmp_path / "a.csv").read_bytes()
    assert written == program("convert", ROOT / "samples/server.ggf", "--to", "csv")
    with pytest.raises(ValueError, match="is an input"):
        flipbook.convert(tmp_path / "a.csv", tmp_path / "a.csv", game=1)
    assert (tmp_path / "a.csv").read_bytes() == written


@pytest.mark.parametrize(
    ("call", "error", "named"),
    [
        (lambda: flipbook.score(CLUB, ["blak"]), ValueError, "blak"),
        (lambda: flipbook.score(CLUB, [1]), TypeError, "names"),
        (lambda: flipbook.read(CLUB, playr="Ash"), TypeError, "playr"),
        (lambda: flipbook.score(CLUB, player=[]), ValueError, "player"),
        (lambda: flipbook.score(CLUB, year="soon"), ValueError, "year"),
        (lambda: flipbook.positions(CLUB, unique="no"), TypeError, "unique"),
        (lambda: flipbook.score(numpy.zeros((2, 8, 8), int)), ValueError, "(2, 8, 8)"),
        (lambda: flipbook.score(numpy.array([["f5"]])), TypeError, "U2"),
        (lambda: flipbook.score(numpy.zeros((1, 60), bool)), TypeError, "bool"),
        (lambda: flipbook.score(numpy.zeros((1, 5000), int)), ValueError, "5000"),
        (lambda: flipbook.score(numpy.zeros(2, [("a", "i4")])), ValueError, "no games"),
        (lambda: flipbook.score(None), TypeError, "NoneType"),
        (lambda: flipbook.score("missing.pgn"), FileNotFoundError, "missing.pgn"),
        (lambda: list(flipbook.read(b"\0\1\2" * 99)), flipbook.Error, "no game record"),
        (lambda: flipbook.convert(CLUB, ""), ValueError, "no path"),
        (lambda: flipbook.generate(-1), ValueError, "-1"),
        (lambda: flipbook.generate(1, numbering="octal"), ValueError, "octal"),
    ],
)
def test_bad_input_is_named(call, error, named):
    with pytest.raises(error, match=re.escape(named)):
        call()


def test_any_numbers_are_a_game_or_a_fault():
    random = numpy.random.default_rng(1)
    for low, high in [(-2, 66), (-(2**62), 2**62)]:
        games = random.integers(low, high, (500, 70))
        assert len(flipbook.score(games)["status"]) == 500
        assert sum(len(game.positions) for game in flipbook.read(games)) == len(
            flipbook.positions(games, keep_invalid=True)
        )


def test_other_threads_run_and_ctrl_c_is_heard(tmp_path):
    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The signal comes from another thread, which needs the GIL to send it. The pipe would otherwise wait for ever.
    reading, writing = os.pipe()
    for call in (
        flipbook.score,
        lambda path: next(flipbook.read(path)),
        lambda path: flipbook.convert(path, tmp_path / "a.ggf"),
    ):
        threading.Thread(target=lambda: (time.sleep(0.1), os.kill(os.getpid(), signal.SIGINT))).start()
        with pytest.raises(KeyboardInterrupt):
            call(f"/dev/fd/{reading}")
    os.close(reading)
    os.close(writing)
    assert list(tmp_path.iterdir()) == []


def test_an_unfinished_iterator_survives_a_fork_and_the_end():
    ran = python("""
import flipbook, os, sys, threading
games = flipbook.read(flipbook.generate(50000))
next(games)
if os.fork() == 0:
    try:
        list(games)
    except RuntimeError:
        sys.exit(len(flipbook.score(b"f5")["game"]) + 6)
print(os.waitstatus_to_exitcode(os.wait()[1]))
threading.Thread(target=flipbook.generate, args=(10**9,), kwargs={"winner": "draw"}, daemon=True).start()
""")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "7\n", "")


def test_the_stub_has_the_compiled_modules_names():
    stub = ast.parse(Path(flipbook.__file__).with_name("_native.pyi").read_text())
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert all(hasattr(getattr(flipbook._native, node.name), method.name) for method in node.body)
        elif isinstance(node, ast.FunctionDef):
            assert callable(getattr(flipbook._native, node.name))


@pytest.mark.parametrize("page", ["python.md", "cookbook.md"])
def test_the_manuals_examples_print_what_it_shows(page, tmp_path, monkeypatch):
    (tmp_path / "samples").symlink_to(ROOT / "samples")
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted > 0
    assert result.failed == 0
