"""Runs the program as a user would, and reads its pictures with Pillow, which shares no code with it."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("FLIPBOOK_BUILD", "build")
BINARY = BUILD / "flipbook"
MAP = ROOT / "tests/assets/map.png"
SIX_SCENES = ["arcs", "ball", "torus", "sphere", "supershape", "forks"]
TINY = ["--size", "64x48"]

CC = (BUILD / "compiler.h").read_text().split('"')[1]
unsanitized = pytest.mark.skipif("FLIPBOOK_SANITIZED" in os.environ, reason="the sanitizers need memory of their own")

Image.MAX_IMAGE_PIXELS = None


def pixels(source: Any) -> np.ndarray:
    return np.asarray(Image.open(source)).astype(int)


def save(path: str | Path, array: np.ndarray) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(array.astype(np.uint8)).save(path)


def names(folder: str | Path) -> list[str]:
    return sorted(os.listdir(folder))


def frames(folder: str | Path) -> dict[str, bytes]:
    """The pixels of everything in a folder, so a stray file fails the test."""
    return {name: Image.open(Path(folder, name)).tobytes() for name in names(folder)}


def psnr(a: np.ndarray, b: np.ndarray) -> float:
    return 10 * np.log10(255**2 / max(np.mean((a - b) ** 2.0), 1e-9))


def light(levels: np.ndarray) -> np.ndarray:
    """sRGB levels as linear light."""
    unit = levels / 255
    return np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


def write_scene(draw: str, top: str = "", fields: str = "", size: tuple[int, int] = (100, 100), path: str = "scene.c") -> str:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(
        f"#include <flipbook.h>\n{top}\nstatic void draw(FbCanvas *c, FbTime t)\n{{\n{draw}\n}}\n"
        f"FB_SCENE(test, .width = {size[0]}, .height = {size[1]}, .draw = draw, {fields});\n"
    )
    return path


class Flipbook:
    def __init__(self) -> None:
        self.env = {**os.environ, "XDG_CACHE_HOME": str(BUILD / "test-cache"), "PATH": f"{BUILD}:{os.environ['PATH']}"}
        self.env.pop("CFLAGS", None)  # make's are for flipbook itself, not for scenes

    def run(self, *arguments: object, status: int | None = 0, env: dict[str, str] | None = None, **options: Any) -> subprocess.CompletedProcess:
        options = {"stdout": subprocess.PIPE, "errors": "surrogateescape", **options}
        done = subprocess.run([BINARY, *map(str, arguments)], env={**self.env, **(env or {})}, stderr=subprocess.PIPE, timeout=300, **options)
        assert status is None or done.returncode == status, f"{done.stdout}\n{done.stderr}"
        return done

    def start(self, *arguments: object, **options: Any) -> subprocess.Popen:
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([BINARY, *map(str, arguments)], env=self.env, **options)

    def shell(self, command: str) -> None:
        subprocess.run(["bash", "-o", "pipefail", "-ec", command], env=self.env, stdin=subprocess.DEVNULL, check=True, timeout=300)

    def json(self, *arguments: object, **options: Any) -> Any:
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refuses(self, *arguments: object, saying: str | list[str], **options: Any) -> str:
        """Expects status 2 and one line of error that holds the given words. Returns all of standard error."""
        errors = self.run(*arguments, "--quiet", status=2, **options).stderr
        lines = [line for line in errors.splitlines() if line.startswith("flipbook: ")]
        assert lines == errors.splitlines()[-1:], errors
        for words in [saying] if isinstance(saying, str) else saying:
            assert words in lines[0]
        return errors

    def picture(self, *arguments: object, **options: Any) -> np.ndarray:
        self.run("render", *arguments, "--out", "picture.png", **options)
        return pixels("picture.png")

    def draw(self, code: str, *arguments: object, **scene: Any) -> np.ndarray:
        """The picture that some statements make, on black."""
        return self.picture(write_scene(f"fb_background(c, fb_gray(0));\n{code}", **scene), *arguments)

    def shade(self, source: str, *arguments: object, size: str = "40x20") -> np.ndarray:
        Path("shader.frag").write_bytes(source.encode())
        return self.picture("shader.frag", "--size", size, *arguments)
