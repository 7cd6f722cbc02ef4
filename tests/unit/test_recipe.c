// Parameters, and the recipe that a frame carries.
#include "render/metadata.h"
#include "scene/param.h"
#include "support.h"

static float speed = 0.1f;
static int count = 5;
static enum { DOTS, WAVY_LINES } look;
static bool wire;
static FbColor ink = FB_RGB(0x102030);
static FbVec3 sun;

static const FbParam SPECS[] = { FB_PARAM(speed, "", .min = 0.1, .max = 0.7),
                                 FB_PARAM(count, "", .min = 1),
                                 FB_PARAM(look, "", .choices = FB_CHOICES("dots", "wavy-lines")),
                                 FB_PARAM(wire, ""),
                                 FB_PARAM(ink, ""),
                                 FB_PARAM(sun, "") };

TEST(parameters_take_their_type_from_their_variable)
{
    Params params = {};
    for (size_t i = 0; i < G_N_ELEMENTS(SPECS); i++)
        assert_true(params_add(&params, SPECS[i]));
    const char *settings[] = { "speed=0.7", "count=2000000", "look=Wavy_Lines",
                               "wire",      "ink=#F80",      "sun=1, 2,-3" };
    const char *plainest[] = { "0.7", "2000000", "wavy-lines", "on", "#ff8800", "1,2,-3" };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        assert_true(params_set(&params, settings[i], nullptr));
        assert_string_equal(params.items[i].text, plainest[i]);
    }
    assert_true(speed == 0.7f && count == 2000000 && look == WAVY_LINES && wire && ink.r == 1 &&
                sun.z == -3);
    assert_true(params_set(&params, "speed=0.10", nullptr));
    assert_null(params.items[0].text); // the default again

    assert_fails(params_set(&params, "speed=0.8", nullptr), "speed=0.8 is outside 0.1..0.7");
    assert_fails(params_set(&params, "count=0", nullptr), "count=0 is outside");
    assert_fails(params_set(&params, "cuont=1", nullptr), "did you mean 'count'?");
    assert_fails(params_set(&params, "look=dost", nullptr), "did you mean 'dots'?");
    assert_fails(params_set(&params, "ink=red", nullptr), "is not a colour");
    assert_fails(params_set(&params, "count", nullptr), "needs a value");
    assert_fails(params_add(&params, (FbParam)FB_PARAM(count, "")), "listed twice");
    params_free(&params);
}

// Frames in users' hands hold this text, so it must keep parsing.
static const char FORMAT_1[] =
    "format=1\nidentity=00000000000000ab\nsource=00000000000000cd\nframe=12\n"
    "scene=my scenes/%C3%A9%25.c\nseed=18446744073709551615\nsize=640x480\nfps=30000/1001\n"
    "duration=2.5\norbit=-20,10\nzoom=1.5\nset=a=1\nset=ink=#ff8800\ntexture=0=a%0A.png\n"
    "samples=64\nshutter=180\nlens=exact\ntransparent\n";

TEST(format_1_reads_and_writes_the_same)
{
    Metadata metadata = {};
    assert_true(metadata_parse(&metadata, FORMAT_1));
    g_autofree char *again = metadata_write(&metadata),
                    *command = recipe_command(&metadata.recipe, metadata.frame);
    assert_string_equal(again, FORMAT_1);
    assert_int_equal(metadata.revision, 1);
    assert_string_equal(
        command,
        "flipbook render 'my scenes/\xc3\xa9%.c' --seed 18446744073709551615 --size 640x480 "
        "--fps 30000/1001 --duration 2.5 --orbit -20,10 --zoom 1.5 --set a=1 --set 'ink=#ff8800' "
        "--texture $'0=a\\012.png' --samples 64 --shutter 180 --lens exact --transparent "
        "--start 12 --out frame-00012.png");
    recipe_free(&metadata.recipe);
}

TEST(a_foreign_recipe_can_hold_only_a_recipe)
{
    Metadata metadata = {};
    assert_fails(metadata_parse(&metadata, "format=2\n"), "needs a newer flipbook");
    assert_fails(metadata_parse(&metadata, "scene=a\n"), "damaged");
    assert_fails(metadata_parse(&metadata, "format=1\n"), "names no scene");
    assert_fails(metadata_parse(&metadata, "format=1\nscene=a\nout=x\n"), "unknown option '--out'");
    assert_fails(metadata_parse(&metadata, "format=1\nscene=a\nseed=1;x\n"), "not a whole number");
    assert_fails(metadata_parse(&metadata, "format=1\nscene=a%00\n"), "malformed");
}

RUN_TESTS(T(parameters_take_their_type_from_their_variable), T(format_1_reads_and_writes_the_same),
          T(a_foreign_recipe_can_hold_only_a_recipe))
