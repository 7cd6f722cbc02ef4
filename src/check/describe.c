#include "check/describe.h"

#include "base/printable.h"

const char *verdict_name(Verdict verdict)
{
    static const char *const NAMES[] = {
        "same",       "close",        "updated",           "different",
        "wrong-size", "wrong-frames", "wrong-color-space", "no-expected",
        "no-actual",  "error"
    };
    return NAMES[verdict];
}

static void describe_excess(GString *text, const Judgement *judgement, Tolerance limits)
{
    const Difference *difference = &judgement->difference;
    Excess excess = judgement->excess;
    if (excess.kind == EXCESS_OFF_EDGE)
        g_string_append_printf(text, "; %lld away from any edge, the first at %d,%d",
                               (long long)excess.count, excess.x, excess.y);
    else if (excess.kind == EXCESS_PEAKS)
        g_string_append_printf(text, "; %lld in dots that changed in strength, the first at %d,%d",
                               (long long)excess.count, excess.x, excess.y);
    else if (excess.kind == EXCESS_BIAS)
        g_string_append_printf(text, "; a tint, of %.2g levels on average around %d,%d",
                               difference->bias, difference->bias_x, difference->bias_y);
    else if (excess.kind == EXCESS_NET)
        g_string_append(text, "; a tint: they mostly differ in one direction");
    else if (difference->strays > 0 && (limits.levels > 0 || limits.strays > 0))
        g_string_append_printf(
            text,
            "; %lld by more than %g levels (%d allowed), at most %lld of them touching (%d allowed%s)",
            (long long)difference->strays, limits.levels, limits.strays,
            (long long)difference->largest_cluster, limits.cluster,
            excess.kind == EXCESS_NONE && difference->largest_cluster > limits.cluster
                ? ", or a faint patch"
                : "");
}

static void describe_difference(GString *text, const Judgement *judgement)
{
    const Difference *difference = &judgement->difference;
    int frames = judgement->sides[EXPECTED].frame_count, failing = judgement->failing_frames;
    if (frames > 1)
        g_string_append_printf(text, "%d of %d frames %s; in frame %d, ",
                               failing ? failing : judgement->differing_frames, frames,
                               failing ? "failed" : "differed", judgement->frame);
    long long differing = difference->differing;
    g_string_append_printf(
        text, "%lld pixel%s differ%s; the worst by %.3g level%s at %d,%d; PSNR %.1f dB", differing,
        plural(differing), differing == 1 ? "s" : "", difference->worst,
        difference->worst == 1 ? "" : "s", difference->worst_x, difference->worst_y,
        difference->psnr);
    describe_excess(text, judgement,
                    tolerance_limits(judgement->tolerance, judgement->sides[EXPECTED].size));
}

static void describe_frames(GString *text, const Judgement *judgement)
{
    const PictureFacts *expected = &judgement->sides[EXPECTED], *actual = &judgement->sides[ACTUAL];
    if (expected->frame_count != actual->frame_count)
        g_string_append_printf(text, "the numbers of frames differ: expected %d, actual %d",
                               expected->frame_count, actual->frame_count);
    else if (expected->plays != actual->plays)
        g_string_append_printf(
            text, "the numbers of plays differ: expected %d, actual %d (0 is for ever)",
            expected->plays, actual->plays);
    else
        g_string_append_printf(text,
                               "the delays of frame %d differ: expected %.5g ms, actual %.5g ms",
                               judgement->frame, expected->delay * 1000, actual->delay * 1000);
}

// What may account for pixels that differ.
static void describe_origins(GString *text, const PictureFacts *expected,
                             const PictureFacts *actual)
{
    if (expected->revision && actual->revision && expected->revision != actual->revision)
        g_string_append_printf(
            text,
            "; the reference is from %s picture revision (%d, against %d), which draws differently",
            expected->revision < actual->revision ? "an older" : "a newer", expected->revision,
            actual->revision);
    const char *then = expected->renderer, *now = actual->renderer;
    if (*then && *now && !g_str_equal(then, now))
        g_string_append_printf(text, "; the renderer differs too: expected from %s, actual from %s",
                               then, now);
}

char *judgement_describe(const Judgement *judgement)
{
    GString *text = g_string_new("");
    const PictureFacts *expected = &judgement->sides[EXPECTED], *actual = &judgement->sides[ACTUAL];
    Verdict verdict = judgement->verdict;
    if (verdict == VERDICT_NO_EXPECTED || verdict == VERDICT_NO_ACTUAL)
        g_string_append_printf(text, "there is no %s image",
                               verdict == VERDICT_NO_ACTUAL ? "actual" : "expected");
    else if (verdict == VERDICT_WRONG_SIZE)
        g_string_append_printf(text, "the sizes differ: expected %dx%d, actual %dx%d",
                               expected->size.width, expected->size.height, actual->size.width,
                               actual->size.height);
    else if (verdict == VERDICT_WRONG_FRAMES)
        describe_frames(text, judgement);
    else if (verdict == VERDICT_WRONG_COLOR_SPACE)
        g_string_append_printf(text, "the colour spaces differ: expected %s, actual %s",
                               expected->color_space, actual->color_space);
    else if (verdict == VERDICT_SAME)
        g_string_append(text, "no pixel differs");
    else
        describe_difference(text, judgement);
    if (judgement->ignored > 0)
        g_string_append_printf(text, "; %lld left out", (long long)judgement->ignored);
    if (verdict == VERDICT_DIFFERENT)
        describe_origins(text, expected, actual);
    return g_string_free(text, false);
}
