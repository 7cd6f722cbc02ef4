"""Pictures made by hand, and what `compare` says of them."""

import json
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from support.flipbook import Flipbook, save

Chunk = tuple[bytes, bytes]


def grey(width: int = 40, height: int = 30) -> np.ndarray:
    return np.full((height, width, 4), [120, 120, 120, 255])


def judged(fb: Flipbook, expected: object, actual: object, *options: object) -> dict[str, Any]:
    """The result for two files."""
    done = fb.run("compare", expected, actual, "--json", *options, status=None)
    result = json.loads(done.stdout)["results"][0]
    assert done.returncode == (0 if result["passed"] else 1), done.stderr
    return result


def result(fb: Flipbook, expected: np.ndarray, actual: np.ndarray, *options: object) -> dict[str, Any]:
    save("expected.png", expected)
    save("actual.png", actual)
    return judged(fb, "expected.png", "actual.png", *options)


def verdict(fb: Flipbook, expected: np.ndarray, actual: np.ndarray, *options: object) -> str:
    return result(fb, expected, actual, *options)["verdict"]


def header(width: int, height: int, depth: int = 8, color_type: int = 6, methods: tuple[int, int, int] = (0, 0, 0)) -> Chunk:
    return b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, *methods)


def write_chunks(path: str | Path, *chunks: Chunk) -> None:
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body)) for kind, body in [*chunks, (b"IEND", b"")]))


def write_png(path: str | Path, width: int, height: int, depth: int, color_type: int, data: bytes, *chunks: Chunk, interlaced: int = 0) -> None:
    write_chunks(path, header(width, height, depth, color_type, (0, 0, interlaced)), *chunks, (b"IDAT", zlib.compress(data)))
