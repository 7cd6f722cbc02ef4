"""flipbook on its own, at a usual size and at about ten times that, to find slow corners."""

import shlex
import shutil
from collections.abc import Iterator

from harness import HERE, Bench, Word, seconds, table
from rivals import SCENES, SEQUENCE

STRESS = str(HERE / "scenes/stress.c")

# What it is; frames; the arguments, with {} for the size of the load; the usual size; the large one.
LOADS = [
    ("arcs, pixels", 60, "arcs --size {}", "256x256", "810x810"),
    ("arcs, pixels", 20, "arcs --size {}", "1280x720", "3840x2160"),
    ("a lit surface that fills the frame", 12, "STRESS -D load=full --size {}", "1280x720", "3840x2160"),
    ("the same, textured", 12, "STRESS -D load=textured --size {}", "1280x720", "3840x2160"),
    ("translucent spheres", 8, "STRESS -D load=translucent -D count={}", 50, 500),
    ("stroked translucent circles", 8, "STRESS -D load=circles -D count={}", 2000, 20000),
    ("boxes", 8, "STRESS -D load=boxes -D count={}", 20000, 200000),
    ("points", 8, "STRESS -D load=points -D count={}", 200000, 2000000),
    ("line segments", 8, "STRESS -D load=lines -D count={}", 100000, 1000000),
    ("surface rebuilt each frame, cells a side", 8, "STRESS -D load=surface -D count={}", 500, 1581),
    ("ball, depth", 8, "ball --size 1080p -D depth={}", 7, 9),
    ("sphere, detail", 12, "sphere --size 1080p -D detail={}", 316, 1000),
    ("forks, count", 20, "forks --size 1080p -D count={}", 40, 400),
    ("forks, aperture", 20, "forks --size 1080p -D aperture={}", 0.05, 0.5),
    ("torus, samples", 4, "torus --size 1080p --samples {}", 64, 640),
    ("torus, --shutter 180, samples", 4, "torus --size 1080p --shutter 180 --samples {}", 64, 640),
    ("forks, --lens exact, samples", 2, "forks --size 1080p --lens exact --samples {}", 64, 640),
    ("flock, first frame", 1, "flock --start {}", 1000, 10000),
    ("silk (trails), first frame", 1, "silk --start {}", 100, 1000),
    ("woodcut (post-processing), pixels", 8, "woodcut --size {}", "1280x720", "3840x2160"),
    ("arcs as a poster", 1, "arcs --size {}", "6325x6325", "20000x20000"),
    ("forks as a poster", 1, "forks --size {}", "6325x6325", "20000x20000"),
]


def workers(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for scene in SCENES:
            job: list[Word] = [scene, *SEQUENCE, "--seed", 7]
            runs = 1 if bench.quick else 5
            one, two = (seconds(lambda: bench.render(*job, "--jobs", jobs, "--out", bench.fresh("ours")), runs) for jobs in (1, 2))
            stats = bench.render(*job, "--stats", "--out", bench.fresh("ours"))["stats"]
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
            bench.render(scene, "--frames", 1, "--out", bench.fresh("ours"))
            runs = 1 if bench.quick else 5
            one, two = (seconds(lambda: bench.render(scene, *SEQUENCE, "--jobs", jobs, "--out", bench.fresh("ours")), runs) for jobs in (1, 2))
            yield [Path(str(scene)).stem, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}x"]

    table("Trails at 1920x1080, split by bands", ["Scene", "One worker, s", "Two, s", "Two / one"], rows())


def filters(bench: Bench) -> None:
    def cost(name: str, radius: int) -> str:
        result = bench.render(HERE / "scenes/filters.c", "-D", f"filter={name}", "-D", f"radius={radius}",
                              "--frames", 20, "--jobs", 1, "--stats", "--out", bench.fresh("ours"))
        return f"{result['stats']['ms_per_frame']['resolve']:.1f}"

    radii = [1, 4, 20, 200]
    table("Filters at 1920x1080: the milliseconds of one core, by radius", ["Filter", *map(str, radii)],
          ([name, *(cost(name, radius) for radius in radii)] for name in ("blur", "shadow", "bloom")))


def loads(bench: Bench) -> None:
    def measure(arguments: str, frames: int) -> tuple[float, int]:
        words = [STRESS if word == "STRESS" else word for word in shlex.split(arguments)]
        bench.render(*words, "--size", "64x64", "--start", 0, "--out", "still.png")  # compiles the scene and its shaders
        result = bench.render(*words, "--frames", frames, "--seed", 5, "--stats", "--out", bench.fresh("ours"))
        return 1000 * result["seconds"] / frames, result["stats"]["peak_mb"]

    def rows() -> Iterator[list[object]]:
        for label, frames, arguments, usual, large in LOADS:
            time, peak = measure(arguments.format(usual), frames)
            row: list[object] = [label, usual, f"{time:.1f}", peak]
            if not bench.quick:
                large_time, large_peak = measure(arguments.format(large), frames)
                row += [large, f"{large_time:.1f}", large_peak, f"{large_time / time:.1f}x"]
            yield row

    headings = ["Load", "Usual", "ms", "Peak MB"] + ([] if bench.quick else ["Large", "ms", "Peak MB", "Time grows"])
    table("Loads: wall milliseconds a frame, at 1920x1080 unless the load is the size", headings, rows())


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
            times = [flipbook("render", "arcs", "--size", "640x360", "--frames", frames, "--out", f"video.{extension}") for frames in (30, 300)]
            yield [f"arcs at 640x360 to .{extension}: 30 and 300 frames", *(f"{time:.2f}" for time in times)]
        yield ["sheet across time: 12 and 120", *(f"{flipbook('sheet', 'arcs', '--frames', n):.2f}" for n in (12, 120))]
        yield ["sheet across seeds: 12 and 120", *(f"{flipbook('sheet', 'arcs', '--seeds', f'1..{n}'):.2f}" for n in (12, 120))]
        yield ["test: 20 and 200 cases at 640x360", *(f"{suite(cases):.2f}" for cases in (20, 200))]
        yield ["compare --report, all differing at 720p: 20 and 200", *(f"{differing(frames):.2f}" for frames in (20, 200))]

    table("Other commands, in seconds", ["Command", "Usual", "Ten times"], rows())

    job: list[Word] = ["render", "arcs", "--frames", 1000, "--size", "1080p", "--out", bench.fresh("ours")]
    rendering, resuming = flipbook(*job), flipbook(*job, "--resume", runs=3)
    copy = shutil.copy(HERE.parents[1] / "scenes/torus.c", bench.scratch)
    built_in, cached = (flipbook("render", scene, "--out", "still.png", runs=31) for scene in ("torus", copy))
    table("Starting and resuming", ["What", "Time"], [
        ["Rendering 1,000 frames of arcs at 1080p", f"{rendering:.2f} s"],
        ["Resuming them, all finished", f"{resuming:.3f} s (1/{rendering / resuming:.0f})"],
        ["A still of the built-in torus", f"{1000 * built_in:.1f} ms"],
        ["The same from a cached C file", f"{1000 * cached:.1f} ms"],
    ])
