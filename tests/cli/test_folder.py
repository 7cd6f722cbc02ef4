"""What a run does to the folder that it goes into: resuming, shards, mixing and strangers' files."""

import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin
from support.flipbook import CC, MAP, TINY, frames, names, unsanitized, wait_for, write_scene

JOB = ["render", "arcs", *TINY, "-D", "rings=20", "--frames", 10]


def snapshot(folder):
    return {name: Path(folder, name).read_bytes() for name in names(folder)}


def test_resume_draws_only_what_is_missing_damaged_or_stale(fb):
    fb.run(*JOB, "--out", "f")
    whole = snapshot("f")
    os.remove("f/00001.png")
    Path("f/00002.png").write_bytes(whole["00002.png"][:-30])
    Path("f/00003.png").write_bytes(whole["00003.png"][:60])
    Path("f/00004.png").write_bytes(b"")
    Path("f/00005.png").write_bytes(whole["00005.png"][:-40] + b"?" + whole["00005.png"][-39:])
    Path("f/00006.png").write_bytes(whole["00000.png"])
    fb.run(*JOB, "--seed", 1, "--start", 7, "--frames", 1, "--out", "f/00007.png")
    untouched = os.stat("f/00009.png").st_ino
    result = fb.json(*JOB, "--out", "f", "--resume")
    assert (result["drawn"], result["skipped"]) == (7, 3)
    assert snapshot("f") == whole and os.stat("f/00009.png").st_ino == untouched


def save_again(path, change=lambda image: image, keeps=lambda keyword: True):
    """As an editor would, that copies the text chunks along."""
    image, texts = Image.open(path), PngImagePlugin.PngInfo()
    for keyword, text in image.text.items():
        if keeps(keyword):
            texts.add_text(keyword, text)
    change(image).save(path, pnginfo=texts)


def retouch(image):
    image.putpixel((5, 5), (1, 2, 3))
    return image


def test_resume_redraws_what_a_crash_or_a_bad_disk_leaves(fb):
    fb.run(*JOB, "--out", "f")
    whole = snapshot("f")
    Path("f/00001.png").write_bytes(bytes(5000))
    Path("f/00002.png").write_bytes(whole["00002.png"].replace(b"scene=arcs", b"scene=ARCS"))
    Path("f/00003.png").write_bytes(whole["00003.png"][:20] + b"?" + whole["00003.png"][21:])
    Path("f/00004.png").write_bytes(whole["00004.png"][:900].ljust(len(whole["00004.png"]), b"\0"))
    assert fb.json(*JOB, "--out", "f", "--resume")["drawn"] == 4 and snapshot("f") == whole


def test_resume_refuses_an_edited_frame_by_name_unless_clean(fb):
    fb.run(*JOB, "--out", "f")
    whole = snapshot("f")
    for edit in ({"change": retouch}, {"change": lambda image: image.resize((32, 24))}, {"change": retouch, "keeps": "flipbook:recipe".__eq__}):
        save_again("f/00003.png", **edit)
        edited = snapshot("f")
        for options in (["--out", "f"], ["--out", "f", "--seed", 1], ["--out", "f/00003.png", "--start", 3, "--frames", 1]):
            fb.refuses(*JOB, "--resume", *options, saying=["f/00003.png has been changed", "--clean"])
        assert snapshot("f") == edited
        assert fb.json(*JOB, "--out", "f", "--resume", "--clean")["drawn"] == 1 and snapshot("f") == whole
    save_again("f/00003.png", retouch)
    assert fb.json(*JOB, "--out", "f/00003.png", "--start", 3, "--frames", 1, "--resume", "--clean")["drawn"] == 1


@pytest.mark.parametrize("job", ["arcs --size 1100x500 --jobs 2", "arcs --size 65x33 --transparent", "woodcut --size 65x33", "silk --size 65x33"])
def test_resume_keeps_a_frame_that_was_only_compressed_anew(fb, job):
    job = ["render", *job.split(), "--out", "a.png", "--resume"]
    fb.run(*job)
    save_again("a.png")
    assert fb.json(*job)["drawn"] == 0


def test_a_frame_is_still_ours_when_a_tool_has_moved_its_text_behind_the_pixels(fb):
    fb.run(*JOB, "--out", "f")
    for path in (Path("f/00001.png"), Path("f/00009.png")):
        data = path.read_bytes()
        texts, image, end = (data.index(chunk) - 4 for chunk in (b"tEXt", b"IDAT", b"IEND"))
        path.write_bytes(data[:texts] + data[image:end] + data[texts:image] + data[end:])
    fb.run(*JOB, "--seed", 1, "--frames", 2, "--out", "f", "--clean")
    assert names("f") == ["00000.png", "00001.png"]


def test_an_ending_of_digits_names_a_folder(fb):
    fb.run(*JOB, "--out", "take-1.5")
    assert len(names("take-1.5")) == 10
    fb.refuses(*JOB, "--out", "take-1.m4", saying=".m4 is not a kind of file")


def test_resume_notices_every_change_that_matters_and_no_other(fb):
    shutil.copy(MAP, "map.png")
    Path("shade.h").write_text("#define SHADE 0.5\n")
    write_scene("fb_background(c, fb_gray(SHADE));", fields='.setup = setup, .params = { FB_PARAM(n, "") }',
                top='#include "shade.h"\nstatic int n = 3; static void setup(FbRandom *r) { fb_load_texture("map.png"); }')

    def drawn(*options, scene="scene.c"):
        return fb.json("render", scene, "--frames", 2, "--out", "f", "--resume", *options)["drawn"]

    assert drawn() == 2
    assert drawn("-D", "n=3", "--zoom", 1, "--samples", 4, "--jobs", 1, "--backend", "egl", scene=Path("scene.c").resolve()) == 0
    for options in (["--seed", 1], ["--size", "50x50"], ["-D", "n=4"], ["--fps", 30], []):
        assert drawn(*options) == 2
    for change in (lambda: Path("shade.h").write_text("#define SHADE 0.6\n"), lambda: Image.new("RGB", (2, 2)).save("map.png"),
                   lambda: Path("scene.c").write_text(Path("scene.c").read_text() + "// more\n")):
        change()
        assert (drawn(), drawn()) == (2, 0)


def test_a_run_replaces_the_frames_that_it_names(fb):
    fb.run(*JOB, "--out", "f")
    fb.run(*JOB, "--seed", 1, "--out", "f")
    fb.run(*JOB, "--seed", 1, "--start", 10, "--out", "f")
    fb.run(*JOB, "--seed", 1, "--frames", 20, "--out", "g")
    assert frames("f") == frames("g")


def test_mixing_is_refused_before_frame_0_and_clean_removes_only_frames(fb):
    fb.run(*JOB, "--out", "f")
    Path("f/notes.txt").write_text("mine")
    Image.new("RGB", (2, 2)).save("f/00050.png")
    before = snapshot("f")
    fb.refuses(*JOB, "--seed", 1, "--frames", 4, "--out", "f", saying=["6 frames of another recipe", "--clean"])
    assert snapshot("f") == before
    fb.run(*JOB, "--seed", 1, "--frames", 4, "--out", "f", "--clean")
    assert names("f") == ["00000.png", "00001.png", "00002.png", "00003.png", "00050.png", "notes.txt"]


@pytest.mark.parametrize("plant", [lambda path: Image.new("RGB", (2, 2)).save(path), lambda path: path.write_text("words"), Path.mkdir,
                                   lambda path: path.symlink_to("elsewhere")], ids=["picture", "text", "folder", "link"])
def test_a_strangers_file_is_never_replaced(fb, plant):
    os.mkdir("f")
    plant(Path("f/00003.png"))
    for options in ([], ["--clean"], ["--resume"]):
        fb.refuses(*JOB, "--out", "f", *options, saying="f/00003.png was not written by flipbook")
    assert names("f") == ["00003.png"]


def test_clean_removes_nothing_for_a_shader_that_does_not_compile(fb):
    fb.run(*JOB, "--out", "f")
    Path("bad.frag").write_text("void main() { oops; }")
    fb.refuses("render", "bad.frag", "--frames", 1, "--out", "f", "--clean", saying="does not compile")
    assert len(names("f")) == 10


def test_shards_at_once_give_one_plain_run(fb):
    fb.run(*JOB, "--out", "plain")
    fb.run(*JOB, "--seed", 9, "--frames", 14, "--out", "shared")
    fb.refuses(*JOB, "--shard", "1/3", "--out", "shared", saying="--clean")
    shards = [fb.start(*JOB, "--shard", f"{index}/3", "--clean", "--out", "shared") for index in (1, 2, 3)]
    assert [shard.wait() for shard in shards] == [0, 0, 0]
    assert frames("shared") == frames("plain")
    assert fb.json(*JOB, "--shard", "12/12", "--out", "spare")["drawn"] == 0


# Locks that reach nobody, as across a network. $MEANWHILE runs once, just before a file whose name holds $BEFORE is moved or removed.
WITHOUT_LOCKS = """#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void interfere(const char *path)
{
    if (getenv("BEFORE") && strstr(path, getenv("BEFORE")) && unsetenv("BEFORE") == 0 && system(getenv("MEANWHILE")) != 0)
        abort();
}
int flock(int fd, int operation) { return 0; }
int unlink(const char *path) { interfere(path); return unlinkat(AT_FDCWD, path, 0); }
int rename(const char *from, const char *to) { interfere(from); interfere(to); return renameat(AT_FDCWD, from, AT_FDCWD, to); }
"""


@unsanitized
@pytest.mark.parametrize("before", ["00001.png", "00002.png"], ids=["while-cleaning", "while-writing"])
def test_shards_with_clean_need_no_lock(fb, before):
    Path("locks.c").write_text(WITHOUT_LOCKS)
    fb.shell(f"{CC} -shared -fPIC locks.c -o locks.so")
    fb.run(*JOB, "--out", "plain")
    fb.run(*JOB, "--seed", 9, "--frames", 14, "--out", "shared")
    shard = [*JOB, "--jobs", 1, "--clean", "--out", "shared", "--shard"]
    other = " ".join(map(str, ["flipbook", *shard, "2/2"]))
    fb.run(*shard, "1/2", env={"LD_PRELOAD": os.path.abspath("locks.so"), "BEFORE": before, "MEANWHILE": other})
    assert frames("shared") == frames("plain")


def test_another_machines_draft_is_left_until_it_is_a_day_old(fb):
    os.mkdir("f")
    for name in ("live", "abandoned"):
        Path(f"f/.flipbook-draft-00000000-99999999-{name}").touch()
    os.utime("f/.flipbook-draft-00000000-99999999-abandoned", (1, 1))
    fb.run(*JOB, "--frames", 1, "--out", "f")
    assert names("f") == [".flipbook-draft-00000000-99999999-live", "00000.png"]


def test_two_recipes_cannot_render_into_one_folder_at_once(fb):
    scene = write_scene('while (t.frame == 2 && access("go", F_OK)) usleep(1000); fb_background(c, fb_gray(1));', top="#include <unistd.h>")
    first = fb.start("render", scene, "--frames", 3, "--out", "f")
    wait_for(Path("f/00000.png").exists)
    fb.refuses(*JOB, "--out", "f", "--clean", saying="another flipbook is rendering")
    fb.run(*JOB, "--out", "f/other-###.png")
    Path("go").touch()
    assert first.wait() == 0 and fb.json("info", "f/00000.png")["scene"] == scene


@pytest.mark.parametrize("job", ["arcs", "torus", "forks", "woodcut --transparent"])
def test_small_compression_is_no_larger_than_libpngs_default(fb, job):
    job = [*job.split(), "--size", "640x480"]
    assert (fb.picture(*job) == fb.picture(*job, "--compression", "small")).all()
    fb.shell(f'{CC} -x c - -o recode -lpng <<END\n#include <png.h>\n#include <stdlib.h>\n'
             'int main(void) { png_image i = { .version = PNG_IMAGE_VERSION }; png_image_begin_read_from_file(&i, "picture.png");'
             'void *p = malloc(PNG_IMAGE_SIZE(i)); png_image_finish_read(&i, 0, p, 0, 0);'
             'return !png_image_write_to_file(&i, "libpng.png", 0, p, 0, 0); }\nEND\n./recode')
    assert os.path.getsize("picture.png") <= os.path.getsize("libpng.png")
