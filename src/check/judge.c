#include "check/judge.h"

#include "base/printable.h"
#include "image/png_read.h"
#include "image/png_write.h"
#include "render/metadata.h"

#include <math.h>

static void note_file(const PngFile *file, Size *size, char *renderer)
{
    if (!file)
        return;
    *size = (Size){ file->width, file->height };
    g_autofree char *name = png_file_text(file, RENDERER_KEYWORD);
    g_strlcpy(renderer, name ? name : "", RENDERER_NAME_SIZE);
}

// An Image twice as wide has room for 16-bit samples.
static bool decode(const PngFile *file, bool is_deep, Image *memory)
{
    if (!is_deep)
        return png_decode(file, memory);
    image_resize(memory, 2 * file->width, file->height);
    return png_decode_deep(file, (uint16_t *)memory->pixels);
}

static bool compare_pixels(const PngFile *expected, const PngFile *actual, Tolerance tolerance,
                           Judgement *judgement, Bytes *heat_map)
{
    static Image expected_pixels, actual_pixels;
    bool is_deep = expected->bit_depth == 16 || actual->bit_depth == 16;
    if (!decode(expected, is_deep, &expected_pixels) || !decode(actual, is_deep, &actual_pixels))
        return false;
    Pair pair = { expected_pixels.pixels, actual_pixels.pixels, judgement->expected_size, is_deep };
    judgement->difference = diff_measure(pair, tolerance.levels);
    if (judgement->difference.differing == 0)
        return true;
    judgement->verdict = tolerance_allows(tolerance, &judgement->difference, pair.size)
                             ? VERDICT_CLOSE
                             : VERDICT_DIFFERENT;
    if (heat_map) {
        g_auto(Image) map = { 0 };
        diff_heat_map(pair, tolerance.levels, &map);
        png_encode(&map, heat_map);
    }
    return true;
}

bool judge(const PngFile *expected, const PngFile *actual, Tolerance tolerance,
           Judgement *judgement, Bytes *heat_map)
{
    *judgement = (Judgement){ VERDICT_SAME, .difference.psnr = INFINITY };
    note_file(expected, &judgement->expected_size, judgement->expected_renderer);
    note_file(actual, &judgement->actual_size, judgement->actual_renderer);
    if (!expected || !actual)
        judgement->verdict = expected ? VERDICT_NO_ACTUAL : VERDICT_NO_EXPECTED;
    else if (expected->width != actual->width || expected->height != actual->height)
        judgement->verdict = VERDICT_WRONG_SIZE;
    else if (!png_file_same_pixels(expected, actual))
        return compare_pixels(expected, actual, tolerance, judgement, heat_map);
    return true;
}

const char *verdict_name(Verdict verdict)
{
    static const char *const NAMES[] = { "same",       "close",       "updated",   "different",
                                         "wrong-size", "no-expected", "no-actual", "error" };
    return NAMES[verdict];
}

static void describe_difference(GString *text, const Judgement *judgement, Tolerance tolerance)
{
    const Difference *difference = &judgement->difference;
    long long differing = difference->differing;
    g_string_append_printf(
        text, "%lld pixel%s differ%s; the worst by %.3g level%s at %d,%d; PSNR %.1f dB", differing,
        plural(differing), differing == 1 ? "s" : "", difference->worst,
        difference->worst == 1 ? "" : "s", difference->worst_x, difference->worst_y,
        difference->psnr);
    if (tolerance.levels > 0 || tolerance.strays != 0)
        g_string_append_printf(
            text,
            "; %lld by more than %g levels (%lld allowed), at most %lld of them touching (%d allowed)",
            (long long)difference->strays, tolerance.levels,
            (long long)tolerance_strays(tolerance, judgement->expected_size),
            (long long)difference->largest_cluster, tolerance.cluster);
}

char *judgement_describe(const Judgement *judgement, Tolerance tolerance)
{
    GString *text = g_string_new("");
    Size expected = judgement->expected_size, actual = judgement->actual_size;
    if (!expected.width)
        g_string_append(text, "there is no expected image");
    else if (!actual.width)
        g_string_append(text, "there is no actual image");
    else if (expected.width != actual.width || expected.height != actual.height)
        g_string_append_printf(text, "the sizes differ: expected %dx%d, actual %dx%d",
                               expected.width, expected.height, actual.width, actual.height);
    else if (judgement->difference.differing == 0)
        g_string_append(text, "no pixel differs");
    else
        describe_difference(text, judgement, tolerance);

    const char *then = judgement->expected_renderer, *now = judgement->actual_renderer;
    if (judgement->verdict == VERDICT_DIFFERENT && *then && *now && !g_str_equal(then, now))
        g_string_append_printf(text, "; the renderer differs too: expected from %s, actual from %s",
                               then, now);
    return g_string_free(text, false);
}
