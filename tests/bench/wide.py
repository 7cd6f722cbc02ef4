"""flipbook on its own: where the time goes, and the commands other than a plain render."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import HERE, Bench, Word, seconds, table
from rivals import SCENES, SEQUENCE


def one_and_two(bench: Bench, scene: Word) -> tuple[float, float, dict[str, Any]]:
    """The seconds that one worker takes and that two do, and the statistics of the two."""
    bench.render(scene, "--frames", 1, "--out", bench.fresh("ours"))
    one, two = (bench.render(scene, *SEQUENCE, "--seed", 7, "--jobs", jobs, "--stats", "--out", bench.fresh("ours")) for jobs in (1, 2))
    return one["seconds"], two["seconds"], two["stats"]


def workers(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for scene in SCENES:
            one, two, stats = one_and_two(bench, scene)
            times = stats["ms_per_frame"]
            yield [scene, f"{one / two:.2f}x", stats["peak_mb"],
                   *(f"{times[stage]:.1f}" for stage in ("geometry", "raster", "resolve", "lens", "output"))]

    table("Workers at 1920x1080, and the milliseconds of one core that a frame takes",
          ["Scene", "Two workers / one", "Peak MB", "Geometry", "Raster", "Resolve", "Lens", "PNG"], rows())
    trails(bench)
    filters(bench)


def trails(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        scenes: list[Word] = [HERE / "scenes/flat/flow.c", "silk"]
        for scene in scenes:
            one, two, _ = one_and_two(bench, scene)
            yield [Path(str(scene)).stem, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}x"]

    table("Trails at 1920x1080, split by bands", ["Scene", "One worker, s", "Two, s", "Two / one"], rows())


def filters(bench: Bench) -> None:
    def cost(name: str, radius: int) -> str:
        result = bench.render(HERE / "scenes/filters.c", "-D", f"filter={name}", "-D", f"radius={radius}",
                              "--frames", 6, "--jobs", 1, "--stats", "--out", bench.fresh("ours"))
        return f"{result['stats']['ms_per_frame']['resolve']:.1f}"

    radii = [1, 4, 20, 200]
    table("Filters at 1920x1080: the milliseconds of one core, by radius", ["Filter", *map(str, radii)],
          ([name, *(cost(name, radius) for radius in radii)] for name in ("blur", "shadow", "bloom")))


def chores(bench: Bench) -> None:
    def flipbook(*arguments: Word, runs: int = 1) -> float:
        return seconds(lambda: bench.run(bench.flipbook, *arguments), runs)

    def suite(cases: int) -> float:
        path = bench.scratch / f"{cases}.suite"
        path.write_text("".join(f"case-{i} {SCENES[i % 5]} --seed {i} --size 640x360\n" for i in range(cases)))
        bench.run(bench.flipbook, "test", path, "--update")
        return flipbook("test", path)

    def differing(frames: int) -> float:
        for seed in (0, 1):
            bench.render("torus", "--seed", seed, "--frames", frames, "--size", "720p", "--out", bench.fresh(f"seed{seed}"))
        return seconds(lambda: bench.run(bench.flipbook, "compare", "seed0", "seed1", "--report", "report", statuses=(1,)))

    def rows() -> Iterator[list[object]]:
        for extension in ("mp4", "webm", "mov", "gif", "webp", "apng"):
            times = [flipbook("render", "arcs", "--size", "640x360", "--frames", frames, "--out", f"video.{extension}") for frames in (12, 120)]
            yield [f"arcs at 640x360 to .{extension}: 12 and 120 frames", *(f"{time:.2f}" for time in times)]
        yield ["sheet across time: 12 and 120", *(f"{flipbook('sheet', 'arcs', '--frames', n):.2f}" for n in (12, 120))]
        yield ["sheet across seeds: 12 and 120", *(f"{flipbook('sheet', 'arcs', '--seeds', f'1..{n}'):.2f}" for n in (12, 120))]
        yield ["test: 10 and 100 cases at 640x360", *(f"{suite(cases):.2f}" for cases in (10, 100))]
        yield ["compare --report, all differing at 720p: 10 and 100", *(f"{differing(frames):.2f}" for frames in (10, 100))]

    table("Other commands, in seconds", ["Command", "Usual", "Ten times"], rows())

    job: list[Word] = ["render", "arcs", "--frames", 1000, "--size", "640x360", "--out", bench.fresh("ours")]
    rendering, resuming = flipbook(*job), flipbook(*job, "--resume", runs=3)
    copy = shutil.copy(HERE.parents[1] / "scenes/torus.c", bench.scratch)
    built_in, cached = (flipbook("render", scene, "--out", "still.png", runs=15) for scene in ("torus", copy))
    table("Starting and resuming", ["What", "Time"], [
        ["Rendering 1,000 frames of arcs at 640x360", f"{rendering:.2f} s"],
        ["Resuming them, all finished", f"{resuming:.3f} s (1/{rendering / resuming:.0f})"],
        ["A still of the built-in torus", f"{1000 * built_in:.1f} ms"],
        ["The same from a cached C file", f"{1000 * cached:.1f} ms"],
    ])
