"""Heavy scenes at a usual size and at about ten times that, to find slow corners; some beside release 0.1.0."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from harness import HERE, Bench, ratio, seconds, table
from support import models

ROOT = HERE.parents[1]
RELEASE, RELEASE_COMMIT = "0.1.0", "31ce6c9"


class Load(NamedTuple):
    label: str
    frames: int
    arguments: str  # with {} for the size of the load; a C file is one in scenes/
    usual: object
    large: object


BESIDE_RELEASE = [
    Load("points", 8, "stress.c -D load=points -D count={}", 200000, 2000000),
    Load("line segments", 8, "stress.c -D load=lines -D count={}", 100000, 1000000),
    Load("stroked translucent circles", 8, "stress.c -D load=circles -D count={}", 2000, 20000),
    Load("a textured surface that fills the frame", 8, "stress.c -D load=textured --size {}", "1280x720", "3840x2160"),
    Load("boxes", 8, "stress.c -D load=boxes -D count={}", 20000, 200000),
    Load("surface rebuilt each frame, cells a side", 4, "stress.c -D load=surface -D count={}", 500, 1581),
    Load("silk (trails), first frame", 1, "silk --start {}", 100, 1000),
]
LOADS = [
    Load("arcs, pixels", 30, "arcs --size {}", "256x256", "810x810"),
    Load("arcs, pixels", 8, "arcs --size {}", "1280x720", "3840x2160"),
    Load("a lit surface that fills the frame", 4, "stress.c -D load=full --size {}", "1280x720", "3840x2160"),
    Load("translucent spheres", 4, "stress.c -D load=translucent -D count={}", 50, 500),
    *BESIDE_RELEASE,
    Load("flock, first frame", 1, "flock --start {}", 1000, 10000),
    Load("ball, depth", 4, "ball --size 1080p -D depth={}", 7, 9),
    Load("sphere, detail", 4, "sphere --size 1080p -D detail={}", 316, 1000),
    Load("forks, count", 8, "forks --size 1080p -D count={}", 40, 400),
    Load("forks, aperture", 8, "forks --size 1080p -D aperture={}", 0.05, 0.5),
    Load("torus, samples", 1, "torus --size 1080p --samples {}", 64, 640),
    Load("torus, --shutter 180, samples", 1, "torus --size 1080p --shutter 180 --samples {}", 64, 640),
    Load("forks, --lens exact, samples", 1, "forks --size 1080p --lens exact --samples {}", 64, 640),
    Load("woodcut (post-processing), pixels", 4, "woodcut --size {}", "1280x720", "3840x2160"),
    Load("arcs as a poster", 1, "arcs --size {}", "6325x6325", "20000x20000"),
    Load("forks as a poster", 1, "forks --size {}", "6325x6325", "20000x20000"),
]
FEATURES = [
    Load("a page of small text, letters", 4, "features.c -D feature=text -D count={}", 4000, 40000),
    Load("a stroked path, segments", 4, "features.c -D feature=stroke -D count={}", 10000, 100000),
    Load("a filled path, segments", 4, "features.c -D feature=fill -D count={}", 10000, 100000),
    Load("sprites, each with its own image and tint", 4, "features.c -D feature=sprites -D count={}", 1000, 10000),
    Load("layers", 4, "features.c -D feature=layers -D count={}", 5, 50),
    Load("bloom, pixels", 4, "filters.c -D filter=bloom --size {}", "1280x720", "3840x2160"),
    Load("solids that cast shadows", 4, "features.c -D feature=shadows -D count={}", 100, 1000),
    Load("a skinned crowd, 2,200 triangles each", 4, "features.c -D feature=crowd -D model=WALKER -D count={}", 50, 500),
    Load("one thing moves under --shutter 180, among", 2, "features.c -D feature=mover --shutter 180 -D count={}", 100, 1000),
    Load("arcs at --bits 16, pixels", 8, "arcs --bits 16 --size {}", "1280x720", "3840x2160"),
]


@cache
def walker(bench: Bench) -> str:
    """A skinned model with an animation."""
    model = models.Gltf()
    positions, _, indices = models.sphere()
    hip = model.node()
    knee = model.node(hip)
    upper = (positions[:, 1:2] + 1) / 2
    skinned = {"NORMAL": positions, "JOINTS_0": model.accessor(np.tile([0, 1, 0, 0], (len(upper), 1)), "u1"),
               "WEIGHTS_0": np.hstack([1 - upper, upper, 0 * upper, 0 * upper])}
    mesh = model.mesh(positions * [0.4, 1, 0.4], indices, skinned, material=model.material((0.8, 0.3, 0.1, 1), roughness=0.5))
    model.node(mesh=mesh, skin=model.add("skins", {"joints": [hip, knee]}))
    model.animation("walk", knee, "rotation", [0, 0.5, 1], [[0, 0, -0.6, 0.8], [0, 0, 0.6, 0.8], [0, 0, -0.6, 0.8]])
    return model.save(bench.scratch / "walker.glb")


@cache
def measure(bench: Bench, load: Load, size: object) -> tuple[float, int]:
    """Wall milliseconds a frame, and a worker's peak megabytes."""
    def words(size: object) -> list[str]:
        scene, *rest = shlex.split(load.arguments.format(size))
        return [str(HERE / "scenes" / scene) if scene.endswith(".c") else scene, *(word.replace("WALKER", walker(bench)) for word in rest)]

    def run() -> dict[str, Any]:
        return bench.render(*words(size), "--frames", load.frames, "--seed", 5, "--stats", "--out", bench.fresh("ours"))

    if size == load.usual:  # compiles the scene and its shaders
        run()
    result = run()
    return 1000 * result["seconds"] / load.frames, result["stats"]["peak_mb"]


def growth_table(bench: Bench, title: str, chosen: list[Load]) -> None:
    def rows() -> Iterator[list[object]]:
        for load in chosen:
            time, peak = measure(bench, load, load.usual)
            row = [load.label, load.usual, f"{time:.1f}", peak]
            if not bench.quick:
                large_time, large_peak = measure(bench, load, load.large)
                row += [load.large, f"{large_time:.1f}", large_peak, f"{large_time / time:.1f}x"]
            yield row

    headings = ["Load", "Usual", "ms", "Peak MB"] + ([] if bench.quick else ["Large", "ms", "Peak MB", "Time grows"])
    table(f"{title}: wall milliseconds a frame, at 1920x1080 unless the load is the size", headings, rows())


def loads(bench: Bench) -> None:
    growth_table(bench, "Loads", LOADS)


def features(bench: Bench) -> None:
    def suite(cases: int) -> str:
        for i in range(cases):
            models.write(bench.scratch / f"parts/{i}.stl", models.stl(models.rock(2000 + 40 * i)))
        path = models.write(bench.scratch / f"parts/{cases}.suite", "".join(f"part-{i} {i}.stl --size 320x240\n" for i in range(cases)))
        return f"{seconds(lambda: bench.run(bench.flipbook, 'test', path, '--update')):.2f}"

    growth_table(bench, "Features", FEATURES)
    table("A suite of models of 2,000 to 10,000 triangles, at 320x240", ["Models", "test --update, s"],
          ([cases, suite(cases)] for cases in ([20] if bench.quick else [20, 200])))


def build_release() -> Path:
    """Builds it from this repository's history, once."""
    folder = ROOT / f"build/release-{RELEASE}"
    binary = folder / "build/flipbook"
    if not binary.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        source = subprocess.run(["git", "archive", RELEASE_COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "x"], cwd=folder, input=source, check=True)
        # Under `make bench`, these would hand it our own make's variables.
        environment = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "BUILD")}
        subprocess.run(["make"], cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    return binary


def release(bench: Bench) -> None:
    earlier = replace(bench, flipbook=build_release())

    def cells(load: Load, size: object) -> list[object]:
        (then, _), (now, _) = measure(earlier, load, size), measure(bench, load, size)
        return [size, f"{then:.1f}", f"{now:.1f}", ratio(then, now)]

    columns = [f"{RELEASE}, ms", "Now, ms", "Faster by"]
    table(f"Beside {RELEASE}: wall milliseconds a frame", ["Load", "Usual", *columns, *([] if bench.quick else ["Large", *columns])],
          ([load.label, *cells(load, load.usual), *([] if bench.quick else cells(load, load.large))] for load in BESIDE_RELEASE))
