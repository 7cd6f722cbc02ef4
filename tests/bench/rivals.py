"""flipbook beside what people use instead: p5.js and WebGL in Chromium, and odiff."""

import os
import shlex
import shutil
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness import COLD, HERE, Bench, RatioRow, Word, folder_bytes, ratio, seconds, table, with_mean
from PIL import Image
from support import node

SCENES = ["arcs", "ball", "torus", "sphere", "forks"]
FRAMES = 120
SEQUENCE = ["--frames", FRAMES, "--size", "1920x1080"]


@cache
def warm_up(bench: Bench, scene: str) -> None:
    """Fills both sides' shader caches, and installs the peer."""
    bench.peer("p5", scene, "--frames", 2, "--out", bench.fresh("peer"))
    bench.render(scene, "--frames", 2, "--size", "1080p", "--out", bench.fresh("ours"))


class Race(NamedTuple):
    theirs: float
    ours: float
    our_first: float
    their_frames: Path
    our_frames: Path


@cache
def race(bench: Bench, scene: str, seed: int) -> Race:
    warm_up(bench, scene)
    job: list[Word] = [scene, *SEQUENCE, "--seed", seed]
    peer, mine = bench.fresh(f"p5-{scene}-{seed}"), bench.fresh(f"{scene}-{seed}")
    return Race(seconds(lambda: bench.peer("p5", *job, "--out", peer)), *bench.warm_and_cold(*job, out=mine), peer, mine)


def sequences(bench: Bench) -> None:
    seeds = [int(seed) for seed in os.environ.get("SEEDS", "7" if bench.quick else "0 7 42").split()]

    def rows() -> Iterator[RatioRow]:
        for scene in SCENES:
            races = [race(bench, scene, seed) for seed in seeds]
            theirs, ours = statistics.mean(r.theirs for r in races), statistics.mean(r.ours for r in races)
            size = sum(folder_bytes(r.our_frames) for r in races) / sum(folder_bytes(r.their_frames) for r in races)
            each = ", ".join(f"{r.theirs / r.ours:.1f}" for r in races)
            yield [scene, f"{theirs:.2f}", f"{ours:.2f}"], theirs / ours, [each, f"{statistics.mean(r.our_first for r in races):.2f}", f"{size:.2f}"]

    table(f"120 frames at 1920x1080, seeds {', '.join(map(str, seeds))}",
          ["Scene", "p5.js, s", "flipbook, s", "Faster by", "By seed", COLD, "Our bytes / theirs"], with_mean(rows()))


def stills(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for scene in SCENES:
            warm_up(bench, scene)
            theirs = seconds(lambda: bench.peer("p5", scene, "--seed", 1, "--out", "peer"), 3)
            ours = seconds(lambda: bench.render(scene, "--size", "1080p", "--seed", 1, "--out", "still.png"), 9)
            yield [scene, f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}", ratio(theirs, ours)]

    table("One still at 1920x1080, shader cache warm", ["Scene", "p5.js, ms", "flipbook, ms", "Faster by"], rows())


def video(bench: Bench) -> None:
    frames = race(bench, "arcs", 7)
    job: list[Word] = ["arcs", *SEQUENCE, "--seed", 7]
    # The command that flipbook suggests has the encoder settings that it uses itself.
    encode = shlex.split(bench.render(*job, "--out", frames.our_frames, "--resume")["ffmpeg"])
    encoding = seconds(lambda: bench.run(*encode, "-y"))
    direct = seconds(lambda: bench.render(*job, "--out", "direct.mp4"))
    table("120 frames of arcs at 1920x1080 to .mp4 (x264, CRF 18)", ["Route", "Seconds", "Times the first"],
          ([name, f"{time:.2f}", f"{time / direct:.2f}"] for name, time in
           [("flipbook --out arcs.mp4", direct), ("flipbook's PNGs, then ffmpeg", frames.ours + encoding),
            ("p5.js's PNGs, then the same ffmpeg time", frames.theirs + encoding)]))


def compare(bench: Bench) -> None:
    odiff = node.odiff()
    expected, again, recoded = bench.fresh("expected"), bench.fresh("again"), bench.fresh("recoded")
    bench.render("arcs", *SEQUENCE, "--out", expected)
    shutil.copytree(expected, again)
    recoded.mkdir()
    names = sorted(path.name for path in expected.iterdir())
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: Image.open(expected / name).convert("RGBA").save(recoded / name), names))

    def rows() -> Iterator[list[object]]:
        for label, actual in [("encoded differently", recoded), ("the same compressed pixels", again)]:
            with ThreadPoolExecutor(2) as pool:
                theirs = seconds(lambda: list(pool.map(lambda name: bench.run(odiff, expected / name, actual / name), names)))
            ours = seconds(lambda: bench.run(bench.flipbook, "compare", expected, actual), 3)
            yield [label, f"{theirs:.3f}", f"{ours:.3f}", ratio(theirs, ours)]

    table("Comparing 120 pairs at 1920x1080", ["Files", "odiff, two at a time, s", "flipbook, s", "Faster by"], rows())


def shaders(bench: Bench) -> None:
    environment = node.environment()

    def rows() -> Iterator[list[object]]:
        for name, size, frames in [("trivial", "1280x720", 120), ("trivial", "3840x2160", 120),
                                   ("marcher", "1280x720", 30), ("marcher", "3840x2160", 10), ("reaction", "1280x720", 120)]:
            shader = next(HERE.glob(f"scenes/{name}.*"))
            bench.render(shader, "--out", "still.png")
            theirs = seconds(lambda: bench.run("node", node.BROWSER / "webgl.js", shader, size, 0, frames, bench.fresh("peer"), env=environment))
            ours = seconds(lambda: bench.render(shader, "--size", size, "--frames", frames, "--out", bench.fresh("ours")))
            yield [name, size, frames, f"{theirs:.2f}", f"{ours:.2f}", ratio(theirs, ours)]

    table("Shaders, beside WebGL 2 in Chromium on the same Mesa", ["Shader", "Size", "Frames", "Chromium, s", "flipbook, s", "Faster by"], rows())
