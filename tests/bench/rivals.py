"""flipbook beside what people use instead: p5.js and WebGL in Chromium, and odiff."""

import shlex
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import HERE, Bench, folder_bytes, seconds, table
from PIL import Image
from support import node

SCENES = ["arcs", "ball", "torus", "sphere", "forks"]
FRAMES = 120
SEQUENCE = ["--frames", FRAMES, "--size", "1920x1080"]


def warm_up(bench: Bench, scene: str) -> None:
    """Fills both sides' shader caches, and installs the peer."""
    bench.peer(scene, "--frames", 2, "--out", bench.fresh("peer"))
    bench.render(scene, "--frames", 2, "--size", "1080p", "--out", bench.fresh("ours"))


def sequences(bench: Bench) -> None:
    seeds = [0] if bench.quick else [0, 7, 42]

    def rows() -> Iterator[list[object]]:
        ratios = []
        for scene in SCENES:
            warm_up(bench, scene)
            theirs, ours, their_bytes, our_bytes = [], [], 0, 0
            for seed in seeds:
                peer, mine = bench.fresh("peer"), bench.fresh("ours")
                theirs.append(seconds(lambda: bench.peer(scene, *SEQUENCE, "--seed", seed, "--out", peer)))
                ours.append(seconds(lambda: bench.render(scene, *SEQUENCE, "--seed", seed, "--out", mine)))
                their_bytes += folder_bytes(peer)
                our_bytes += folder_bytes(mine)
            ratios.append(sum(theirs) / sum(ours))
            each = ", ".join(f"{a / b:.1f}" for a, b in zip(theirs, ours))
            yield [scene, f"{statistics.mean(theirs):.2f}", f"{statistics.mean(ours):.2f}", f"**{ratios[-1]:.1f}x**", each,
                   f"{our_bytes / their_bytes:.2f}"]
        yield ["geometric mean", "", "", f"**{statistics.geometric_mean(ratios):.1f}x**", "", ""]

    table(f"120 frames at 1920x1080, seeds {', '.join(map(str, seeds))}",
          ["Scene", "p5.js, s", "flipbook, s", "Faster by", "By seed", "Our bytes / theirs"], rows())


def stills(bench: Bench) -> None:
    def rows() -> Iterator[list[object]]:
        for scene in SCENES:
            warm_up(bench, scene)
            theirs = seconds(lambda: bench.peer(scene, "--out", "peer"), 3)
            ours = seconds(lambda: bench.render(scene, "--size", "1080p", "--seed", 1, "--out", "still.png"), 9)
            yield [scene, f"{theirs * 1000:.0f}", f"{ours * 1000:.0f}", f"**{theirs / ours:.0f}x**"]

    table("One still at 1920x1080, shader cache warm", ["Scene", "p5.js, ms", "flipbook, ms", "Faster by"], rows())


def video(bench: Bench) -> None:
    warm_up(bench, "arcs")
    job = ["arcs", *SEQUENCE, "--seed", 7]
    # The command that flipbook suggests has the encoder settings that it uses itself.
    encode = [*shlex.split(bench.render(*job, "--out", bench.fresh("frames"))["ffmpeg"]), "-y"]
    runs = 3
    direct = seconds(lambda: bench.render(*job, "--out", "direct.mp4"), runs)
    via_pngs = seconds(lambda: (bench.render(*job, "--out", bench.fresh("frames")), bench.run(*encode)), runs)
    via_peer = seconds(lambda: (bench.peer(*job, "--out", bench.fresh("frames")), bench.run(*encode)), runs)
    table("120 frames of arcs at 1920x1080 to .mp4 (x264, CRF 18)", ["Route", "Seconds", "Times the first"],
          ([name, f"{time:.2f}", f"{time / direct:.2f}"] for name, time in
           [("flipbook --out arcs.mp4", direct), ("flipbook's PNGs, then ffmpeg", via_pngs), ("p5.js's PNGs, then ffmpeg", via_peer)]))


def compare(bench: Bench) -> None:
    odiff = node.odiff()
    expected, again, recoded = bench.fresh("expected"), bench.fresh("again"), bench.fresh("recoded")
    for folder in (expected, again):
        bench.render("arcs", *SEQUENCE, "--out", folder)
    recoded.mkdir()
    names = sorted(path.name for path in expected.iterdir())
    for name in names:
        Image.open(expected / name).convert("RGBA").save(recoded / name)

    def rows() -> Iterator[list[object]]:
        for label, actual in [("encoded differently", recoded), ("the same compressed pixels", again)]:
            with ThreadPoolExecutor(2) as pool:
                theirs = seconds(lambda: list(pool.map(lambda name: bench.run(odiff, expected / name, actual / name), names)), 3)
            ours = seconds(lambda: bench.run(bench.flipbook, "compare", expected, actual), 3)
            yield [label, f"{theirs:.3f}", f"{ours:.3f}", f"**{theirs / ours:.1f}x**"]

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
            yield [name, size, frames, f"{theirs:.2f}", f"{ours:.2f}", f"**{theirs / ours:.1f}x**"]

    table("Shaders, beside WebGL 2 in Chromium on the same Mesa", ["Shader", "Size", "Frames", "Chromium, s", "flipbook, s", "Faster by"], rows())
