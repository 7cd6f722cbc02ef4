"""Models beside three.js and F3D. MODELS names more of them, apart by colons, to add to those built here."""

import os
import shutil
import signal
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import COLD, Bench, RatioRow, Word, ratio, seconds, table, with_mean
from PIL import Image
from support import models
from support.flipbook import psnr

FULL_HD = ["--size", "1920x1080"]
CRASHED = 128 + signal.SIGSEGV  # as xvfb-run reports it


def all_models(bench: Bench, triangles: int = 100_000) -> list[Path]:
    sampler, rock = bench.scratch / "sampler.glb", bench.scratch / f"rock-{triangles}.stl"
    models.sampler().save(sampler)
    a, b, c = (corners := models.rock(triangles)).reshape(-1, 3, 3).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)  # without them three.js draws it black
    rock.write_bytes(models.stl(corners, normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)))
    return [sampler, rock, *(Path(path).resolve() for path in os.environ.get("MODELS", "").split(":") if path)]


def as_peer(model: Path) -> list[Word]:
    """The peer turns once in two seconds, and stands every model on y."""
    return [model, "--duration", 2, "--set", "up=y"]


def turntables(bench: Bench) -> None:
    def rows() -> Iterator[RatioRow]:
        for model in all_models(bench):
            def theirs(frames: int) -> None:
                bench.peer("three", model, *FULL_HD, "--frames", frames, "--out", bench.fresh("peer"))

            theirs(1)  # fills its shader cache
            slow = seconds(lambda: theirs(120))
            fast, first = bench.warm_and_cold(*as_peer(model), *FULL_HD, "--frames", 120, out=bench.fresh("ours"))
            yield [model.name, f"{slow:.2f}", f"{fast:.2f}"], slow / fast, [f"{first:.2f}"]

    table("A studio turntable: 120 frames at 1920x1080", ["Model", "three.js, s", "flipbook, s", "Faster by", COLD], with_mean(rows()))


def stills(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for model in all_models(bench, 1_000_000):
            f3d: list[Word] = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "f3d", model, "--dry-run", "--resolution", "1920,1080"]
            picture = bench.scratch / f"f3d-{model.stem}.png"
            slow = seconds(lambda: bench.run(*f3d, "--output", picture, statuses=(0, CRASHED)), 3)
            fast = seconds(lambda: bench.render(model, *FULL_HD, "--out", "still.png"), 3)
            yield [model.name, f"{slow:.2f}", f"{fast:.2f}", ratio(slow, fast)] if picture.exists() else [model.name, "Crashes", f"{fast:.2f}", ""]

    if not shutil.which("f3d"):
        raise SystemExit("the stills of models need f3d, xvfb and xauth")
    table("One still of a model at 1920x1080", ["Model", "F3D, s", "flipbook, s", "Faster by"], rows())


def likeness(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for model in all_models(bench):
            peer, ours = bench.fresh("peer"), bench.fresh("ours")
            bench.peer("three", model, "--size", "400x300", "--look", "plain", "--frames", 120, "--out", peer)
            bench.render(*as_peer(model), "--size", "400x300", "--set", "look=plain", "--out", ours)
            pairs = ([np.asarray(Image.open(folder / path.name).convert("RGB"), float) for folder in (peer, ours)] for path in ours.iterdir())
            scores = [psnr(*pair) for pair in pairs]
            yield [model.name, f"{min(scores):.1f}", f"{np.mean(scores):.1f}"]

    table("The plain look against three.js, over a turn at 400x300: PSNR in dB", ["Model", "Worst frame", "Mean"], rows())
