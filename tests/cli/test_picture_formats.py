"""compare on animations, JPEG and WebP, colour spaces, and files that it must refuse."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps
from support.flipbook import pixels, save
from support.pictures import grey, header, judged, write_chunks, write_png

NOISE = np.random.default_rng(1).integers(0, 256, (37, 53, 3), dtype=np.uint8)
RED, BLUE, CLEAR, HAZE = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0], [255, 255, 255, 51]


def animate(path, pictures, duration=40, loop=0, **options):
    first, *rest = (Image.fromarray(picture.astype(np.uint8)) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=duration, loop=loop, lossless=True, **options)


def moving_square():
    pictures = [grey() for _ in range(4)]
    for number, picture in enumerate(pictures):
        picture[5:10, 5 * number:5 * number + 5] = RED
    return pictures


def write_apng(path, frames, depth=8):
    """Each frame is a row of pixels, its x, its disposal and its blending."""
    chunks, sequence = [header(3, 1, depth), (b"acTL", struct.pack(">II", len(frames), 0))], iter(range(99))
    for number, (row, x, disposal, blending) in enumerate(frames):
        data = zlib.compress(b"\0" + np.repeat(np.uint8(row), depth // 8).tobytes())
        chunks.append((b"fcTL", struct.pack(">IIIIIHHBB", next(sequence), len(row), 1, x, 0, 4, 0, disposal, blending)))
        chunks.append((b"fdAT", struct.pack(">I", next(sequence)) + data) if number else (b"IDAT", data))
    write_chunks(path, *chunks)
    return chunks


@pytest.mark.parametrize("kind", ["png", "apng", "webp"])
def test_every_frame_of_an_animation_is_compared(fb, kind):
    pictures, changed = moving_square(), moving_square()
    changed[2][20:24, 20:24] = BLUE
    for name, frames in (("a/same", pictures), ("b/same", pictures), ("a/late", pictures), ("b/late", changed)):
        Path(name).parent.mkdir(exist_ok=True)
        animate(f"{name}.{kind}", frames)
    late, same = fb.json("compare", "a", "b", "--report", "report", status=1)["results"]
    assert (same["verdict"], late["verdict"], late["frame"], late["differing_pixels"]) == ("same", "different", 2, 16)
    assert late["message"].startswith("1 of 4 frames failed; in frame 2, ")
    assert (pixels("report/flipbook-pictures/0-actual.png") == changed[2][..., :3]).all()
    animate("other.png", pictures, disposal=1)
    assert judged(fb, "other.png", f"a/same.{kind}", "--exact")["verdict"] == "same"


def test_the_number_and_timing_of_frames_count(fb):
    pictures = moving_square()
    animate("a.png", pictures)
    for frames, options, words in ((pictures[:3], {}, "expected 4, actual 3"), (pictures[:1], {}, "expected 4, actual 1"), (pictures, {"loop": 1}, "plays"),
                                   (pictures, {"duration": [40, 40, 40, 50]}, "frame 3 differ: expected 40 ms, actual 50 ms")):
        animate("b.png", frames, **options)
        found = judged(fb, "a.png", "b.png")
        assert found["verdict"] == "wrong-frames" and words in found["message"]
    for name, still in (("a.png", grey()), ("b.png", grey() - 9)):
        animate(name, [still, *pictures], default_image=True)
    assert judged(fb, "a.png", "b.png")["failing_frames"] == 1


@pytest.mark.parametrize("depth", [8, 16])
def test_frames_are_blended_and_disposed_of_as_the_format_says(fb, depth):
    write_apng("parts.png", [([RED, RED, CLEAR], 0, 0, 1), ([HAZE, HAZE], 1, 2, 1), ([BLUE], 0, 1, 0), ([CLEAR], 1, 0, 1), ([HAZE], 1, 0, 0)], depth)
    shown = [[RED, RED, CLEAR], [RED, [255, 51, 51, 255], HAZE], [BLUE, RED, CLEAR], [CLEAR, RED, CLEAR], [CLEAR, HAZE, CLEAR]]
    write_apng("whole.png", [(row, 0, 0, 0) for row in shown])
    assert judged(fb, "whole.png", "parts.png", "--exact")["verdict"] == "same"


def test_a_damaged_animation_is_trouble(fb):
    chunks = write_apng("good.png", [([RED] * 3, 0, 0, 0), ([BLUE], 1, 0, 0)])
    for spoilt in (chunks[:-1], chunks[:-2], [*chunks[:-2], chunks[-1], chunks[-2]], [*chunks[:-1], (b"fdAT", chunks[-1][1][:-6])]):
        write_chunks("bad.png", *spoilt)
        fb.refuses("compare", "good.png", "bad.png", saying=["bad.png", "damaged"])
    for frame in (([BLUE], 3, 0, 0), ([BLUE], 0, 3, 0), ([], 0, 0, 0)):
        write_apng("bad.png", [([RED] * 3, 0, 0, 0), frame])
        fb.refuses("compare", "good.png", "bad.png", saying="bad.png")


def test_jpeg_and_webp_give_the_pixels_that_pillow_reads(fb):
    picture, folder = Image.fromarray(NOISE), Path("a")
    folder.mkdir()
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        picture.save(folder / f"{orientation}.JPG", exif=exif)
    picture.convert("CMYK").save(folder / "inks.jpeg")
    picture.convert("L").save(folder / "grey.jpg", progressive=True)
    picture.putalpha(picture.convert("L"))
    picture.save(folder / "lossy.webp")
    picture.save(folder / "no-extension", "WEBP", lossless=True)
    Path("b").mkdir()
    for path in folder.iterdir():
        ImageOps.exif_transpose(Image.open(path)).convert("RGBA").save(f"b/{path.name}", "PNG")
    assert fb.run("compare", "a", "b", "--exact").stdout == "12 passed, 0 failed\n"
    Image.fromarray(255 - NOISE).save("b/1.JPG")
    assert fb.json("compare", "a", "b", status=1)["failed"] == 1
    for name in ("1.JPG", "lossy.webp"):
        Path("cut").write_bytes((folder / name).read_bytes()[:-30])
        fb.refuses("compare", folder / name, "cut", saying=["cut: ", "cut short"])


def test_any_other_picture_is_trouble_by_name(fb):
    for folder in "ab":
        save(f"{folder}/fine.png", grey())
        for name in ("x.gif", "x.bmp", "x.tga", "x.TIFF", "x.ppm"):
            save(f"{folder}/{name}", NOISE)
        Path(folder, "x.svg").write_text("<svg/>")
        Path(folder, "notes.txt").write_text("BMW")
    Path("b/.draft").write_bytes(Path("b/fine.png").read_bytes())
    Path("b/disguised.dat").write_bytes(Path("b/x.gif").read_bytes())
    results = {found["name"]: found for found in fb.json("compare", "a", "b", status=2)["results"]}
    assert results.pop("fine.png")["passed"] and len(results) == 7
    assert all(found["verdict"] == "error" and name in found["message"] for name, found in results.items())
    assert "its format is GIF" in results["x.gif"]["message"]


def test_colour_spaces_that_are_both_declared_must_agree(fb):
    def points(*values):
        return b"cHRM", struct.pack(">8I", *values)

    def gamma(value):
        return b"gAMA", struct.pack(">I", value)

    def profile(data):
        return b"iCCP", b"name\0\0" + zlib.compress(data)

    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    spaces = {
        "srgb": [[(b"sRGB", b"\0")], [(b"sRGB", b"\1"), gamma(100000)], [gamma(45455), points(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)],
                 [profile(srgb)], [(b"cICP", bytes([1, 13, 0, 1])), profile(swapped)]],
        "linear": [[gamma(100000)]],
        "p3": [[gamma(45455), points(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)]],
        "swapped": [[profile(swapped)]],
        "pq": [[(b"cICP", bytes([9, 16, 0, 1]))]],
        "nonsense": [[profile(b"x" * 200)]],
        None: [[]],
    }
    spellings = [(space, chunks) for space, each in spaces.items() for chunks in each]
    expected = []
    for folder in "ab":
        Path(folder).mkdir()
    for one, one_chunks in spellings:
        for other, other_chunks in spellings:
            write_png(f"a/{len(expected):03}.png", 1, 1, 8, 2, b"\0abc", *one_chunks)
            write_png(f"b/{len(expected):03}.png", 1, 1, 8, 2, b"\0abc", *other_chunks)
            expected.append("same" if one == other or not one or not other else "wrong-color-space")
    results = fb.json("compare", "a", "b", status=1)["results"]
    assert [found["verdict"] for found in results] == expected
    assert results[5]["message"] == "the colour spaces differ: expected sRGB, actual gamma 1"
    for kind in ("jpg", "webp"):
        for name, data in (("a", srgb), ("b", swapped)):
            Image.fromarray(NOISE).save(f"{name}.{kind}", icc_profile=data)
        assert judged(fb, f"a.{kind}", f"b.{kind}")["verdict"] == "wrong-color-space"


DATA = zlib.compress(b"\0abcd")


@pytest.mark.parametrize("chunks", [
    [header(1, 1), (b"ABCD", b""), (b"IDAT", DATA)],
    [header(1, 1), (b"IDAT", DATA), (b"ABCD", b"")],
    [header(1, 1), (b"ab1d", b""), (b"IDAT", DATA)],
    [header(1, 1), header(1, 1), (b"IDAT", DATA)],
    [header(1, 1), (b"IDAT", DATA), (b"tEXt", b"a\0b"), (b"IDAT", b"")],
    [header(1, 1, methods=(1, 0, 0)), (b"IDAT", DATA)],
    [header(1, 1, methods=(0, 64, 0)), (b"IDAT", DATA)],
    [header(1, 1, methods=(0, 0, 2)), (b"IDAT", DATA)],
    [header(1, 1, depth=3), (b"IDAT", DATA)],
    [header(1, 1), (b"IDAT", b"\x88\x1c" + DATA[2:])],
    [header(1, 1), (b"IDAT", b"\x78\x00" + DATA[2:])],
], ids=["critical", "late-critical", "type", "two-headers", "split-data", "compression", "filter", "interlace", "depth", "window", "zlib-header"])
def test_a_png_that_breaks_the_rules_is_refused_by_the_quick_ways_too(fb, chunks):
    write_chunks("good.png", header(1, 1), (b"abCd", b"harmless"), (b"IDAT", DATA))
    write_chunks("bad.png", *chunks)
    fb.refuses("compare", "good.png", "bad.png", saying=["bad.png", "damaged"])
    if (b"IDAT", DATA) in chunks:  # two copies are not decoded, so only their chunks are checked
        fb.refuses("compare", "bad.png", "bad.png", saying=["bad.png", "damaged"])
