"""From a function's arguments to the files and options that the program would be given."""

import io
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

import numpy
from numpy.typing import NDArray

from . import _native


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


Path = str | os.PathLike[str]
Source = Path | Iterable[Path] | bytes | bytearray | SupportsArray | Iterable[int] | Iterable[Iterable[int]]


def path_of(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{path!r} is no path")
    return encoded


def _existing(path: Path) -> bytes:
    if path != "-":
        os.stat(path)
    return path_of(path)


def _padded(rows: list[Any]) -> NDArray[Any]:
    """Lists of different lengths, as OthelloGPT keeps its games."""
    if not all(hasattr(row, "__len__") and not isinstance(row, (str, bytes, Mapping)) for row in rows):
        return numpy.asarray(rows)
    width = max(1, *map(len, rows))
    return numpy.asarray([row if len(row) == width else [*row, *[-1] * (width - len(row))] for row in rows])


def _saved(array: NDArray[Any]) -> bytes:
    if array.dtype.names is None:
        if array.dtype.kind not in "iuf":
            raise TypeError(f"moves as numbers are integers, and this array's type is {array.dtype}")
        if array.ndim not in (1, 2) or not 0 < array.shape[-1] <= _native.MOST_MOVES:
            raise ValueError(f"an array has a game in each row, and this one's shape is {array.shape}")
        if array.dtype.kind == "f" and array.itemsize not in (4, 8):
            array = array.astype(float)
    elif array.dtype.hasobject:
        raise TypeError(f"an array of positions holds numbers, and this one's type is {array.dtype}")
    file = io.BytesIO()
    numpy.save(file, numpy.ascontiguousarray(array))
    return file.getvalue()


def _input_of(source: Any) -> tuple[list[bytes], bytes | None, str]:
    if isinstance(source, (str, os.PathLike)):
        return [_existing(source)], None, ""
    if isinstance(source, (bytes, bytearray)):
        return [], bytes(source), "<bytes>"
    if isinstance(source, numpy.ma.MaskedArray):
        source = numpy.where(source.mask, numpy.int8(-1), source.data)
    if hasattr(source, "__array__"):
        return [], _saved(numpy.asarray(source)), "<array>"
    if not isinstance(source, Iterable) or isinstance(source, (io.IOBase, Mapping)):
        raise TypeError(f"a source is a path, several paths, bytes or an array, and not {type(source).__name__}")
    items = list(source)
    if not items:
        raise ValueError("the source is an empty list")
    if all(isinstance(item, (str, os.PathLike)) for item in items):
        return [_existing(item) for item in items], None, ""
    return [], _saved(_padded(items)), "<array>"


def _values_of(keyword: str, value: object) -> Iterator[bool | bytes]:
    """As they would be written on the command line, where an option may be given several times."""
    if isinstance(value, (bool, numpy.bool_)):
        yield bool(value)
    elif isinstance(value, (str, os.PathLike)):
        yield path_of(value) if value else b""
    elif isinstance(value, numbers.Real):
        yield str(value).encode()
    elif isinstance(value, range) and value and value.step == 1:
        yield f"{value[0]}-{value[-1]}".encode()
    elif isinstance(value, Mapping):
        yield from (f"{heading}={field}".encode() for heading, field in value.items())
    elif isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray)):
        values = [one for item in value for one in _values_of(keyword, item)]
        # Without a value there would be no filter, and every game would pass.
        if not values:
            raise ValueError(f"{keyword} is given no value")
        yield from values
    else:
        raise TypeError(f"{keyword} cannot be {type(value).__name__}")


def options_of(keywords: Mapping[str, object]) -> list[tuple[str, bool | bytes]]:
    given = {keyword: value for keyword, value in keywords.items() if value is not None}
    return [(keyword, one) for keyword, value in given.items() for one in _values_of(keyword, value)]


def request(source: Source, keywords: Mapping[str, object]) -> _native.Request:
    return _native.Request(*_input_of(source), options_of(keywords))
