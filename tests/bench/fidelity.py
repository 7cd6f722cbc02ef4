"""How good the pictures are, and how far they drift on another processor."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from harness import Bench, Word, table
from PIL import Image
from rivals import SCENES
from support import models

# 4x multisampling takes these cells, as (x, y), of a pixel's 4x4.
MULTISAMPLE_CELLS = [(1, 0), (3, 1), (0, 2), (2, 3)]


def picture(bench: Bench, *arguments: Word) -> np.ndarray:
    bench.render(*arguments, "--out", "picture.png")
    return np.asarray(Image.open(bench.scratch / "picture.png"), dtype=np.float32)


def psnr(a: np.ndarray, b: np.ndarray) -> str:
    return f"{10 * np.log10(255**2 / np.mean((a - b) ** 2, dtype=np.float64)):.1f}"


def antialiasing(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for scene in SCENES:
            job: list[Word] = [scene, "--seed", 7, *(["-D", "aperture=0"] if scene == "forks" else [])]
            reference = picture(bench, *job, "--size", "1080p", "--samples", 1024)
            fine = picture(bench, *job, "--size", "7680x4320", "--samples", 1)
            multisampled = np.round(sum(fine[y::4, x::4] for x, y in MULTISAMPLE_CELLS) / 4)
            yield [scene, psnr(multisampled, reference),
                   *(psnr(picture(bench, *job, "--size", "1080p", "--samples", n), reference) for n in (1, 4, 8, 16, 64))]

    table("Antialiasing at 1920x1080: PSNR in dB against 1,024 samples",
          ["Scene", "4x MSAA's pattern", "--samples 1", "4 (default)", "8", "16", "64"], rows())


def lens(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for arguments in ["forks", "forks --seed 7 --size 1080p", "forks -D camera=orbit", "forks -D count=400",
                          "forks -D aperture=0.2", "torus -D aperture=0.8 -D focus=12"]:
            exact = picture(bench, *arguments.split(), "--lens", "exact", "--samples", 256)
            yield [f"`{arguments}`", psnr(picture(bench, *arguments.split()), exact)]

    table("The fast lens: PSNR against an exact lens with 256 samples", ["Render", "dB"], rows())


def drift(bench: Bench, sizes: Sequence[str] = ("160x120", "640x480", "1920x1080", "3840x2160")) -> None:
    """The measurements behind the default tolerance."""
    without_fma = {**os.environ, "GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"}
    scenes = bench.run(bench.flipbook, "list", "--quiet").decode().split()
    scenes.append(models.sampler().save(bench.scratch / "sampler.glb"))

    def judge(other: str) -> list[dict[str, Any]]:
        return json.loads(bench.run(bench.flipbook, "compare", "here", other, "--json", statuses=(0, 1)))["results"]

    def rows() -> Iterator[list[object]]:
        for size in sizes:
            drifted, moved = [], []
            for scene in scenes:
                job: list[Word] = [scene, "--size", size, "--seed", 3, "--frames", 10, "--step", 7]
                bench.render(*job, "--start", 5, "--out", bench.fresh("here"))
                bench.render(*job, "--start", 5, "--out", bench.fresh("there"), env=without_fma)
                bench.render(*job, "--start", 6, "--out", bench.fresh("next"))
                for path in sorted((bench.scratch / "next").iterdir()):
                    path.rename(path.with_name(f"{int(path.stem) - 1:05}.png"))
                drifted += judge("there")
                moved += judge("next")
            yield [size, *(f"{max(result[key] for result in drifted):.0f}" for key in ("stray_pixels", "largest_cluster_pixels", "worst_levels")),
                   f"{max(result['bias_levels'] for result in drifted):.2f}", f"{sum(result['passed'] for result in drifted)}/{len(drifted)}",
                   min(result["stray_pixels"] for result in moved), f"{sum(not result['passed'] for result in moved)}/{len(moved)}"]

    table("Every built-in scene and a model against itself without FMA, and against its next frame",
          ["Size", "Most strays", "Largest cluster", "Worst levels", "Largest bias", "Pass", "Next frame: fewest strays", "Next frame fails"], rows())
