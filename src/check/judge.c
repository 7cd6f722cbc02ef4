#include "check/judge.h"

#include "image/png_write.h"
#include "render/metadata.h"

#include <math.h>

static PictureFacts facts_of(const Picture *picture)
{
    if (!picture)
        return (PictureFacts){};
    PictureFacts facts = { .size = picture->size,
                           .frame_count = picture->frame_count,
                           .plays = picture->frame_count > 1 ? picture->plays : 0 };
    const PngFile *png = picture_png(picture);
    g_autofree char *renderer = png ? png_file_text(png, RENDERER_KEYWORD) : nullptr;
    g_strlcpy(facts.renderer, renderer ? renderer : "", sizeof facts.renderer);
    Metadata metadata = {};
    facts.revision = png && metadata_read(&metadata, png) ? metadata.revision : 0;
    recipe_free(&metadata.recipe);
    return facts;
}

static bool seek(const PicturePair *pair, int frame)
{
    bool is_deep = false;
    for (int side = EXPECTED; side <= ACTUAL; side++)
        is_deep |= pair->sides[side] && pair->sides[side]->is_deep;
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        if (pair->sides[side] && !picture_seek(pair->sides[side], frame, is_deep))
            return false;
    }
    return true;
}

static Pair pixels_of(const PicturePair *pair, const Bytes *ignored)
{
    Samples expected = pair->sides[EXPECTED]->frame, actual = pair->sides[ACTUAL]->frame;
    return (Pair){ expected.rgba, actual.rgba, expected.size, expected.is_deep,
                   ignored->count ? ignored->items : nullptr };
}

static void judge_frame(const PicturePair *pair, const Bytes *ignored, int frame,
                        Judgement *judgement)
{
    Difference difference;
    Excess excess = tolerance_check(pair->tolerance, pixels_of(pair, ignored), &difference);
    Verdict verdict = excess.kind != EXCESS_NONE ? VERDICT_DIFFERENT
                      : difference.differing     ? VERDICT_CLOSE
                                                 : VERDICT_SAME;
    judgement->differing_frames += verdict != VERDICT_SAME;
    judgement->failing_frames += verdict == VERDICT_DIFFERENT;
    if (verdict > judgement->verdict) {
        judgement->verdict = verdict;
        judgement->frame = frame;
        judgement->difference = difference;
        judgement->excess = excess;
    }
}

static bool judge_frames(const PicturePair *pair, Judgement *judgement)
{
    const double TICK = 1.001e-3; // seconds; a WebP rounds its delays to milliseconds
    const Picture *expected = pair->sides[EXPECTED], *actual = pair->sides[ACTUAL];
    g_auto(Bytes) ignored = {};
    if (!mask_apply(pair->mask, expected->size, &ignored, &judgement->ignored))
        return false;
    if (picture_png(expected) && picture_png(actual) &&
        png_file_same_pixels(&expected->png, &actual->png))
        return true;
    for (int frame = 0; frame < expected->frame_count; frame++) {
        if (!seek(pair, frame))
            return false;
        if (expected->frame_count > 1 && fabs(expected->delay - actual->delay) > TICK) {
            judgement->verdict = VERDICT_WRONG_FRAMES;
            judgement->frame = frame;
            judgement->difference = (Difference){};
            judgement->sides[EXPECTED].delay = expected->delay;
            judgement->sides[ACTUAL].delay = actual->delay;
            break;
        }
        judge_frame(pair, &ignored, frame, judgement);
    }
    return true;
}

static bool judge_color_spaces(const PicturePair *pair, Judgement *judgement)
{
    bool agree = false;
    if (!color_spaces_compare(&pair->sides[EXPECTED]->color_space,
                              &pair->sides[ACTUAL]->color_space, &agree))
        return false;
    for (int side = EXPECTED; !agree && side <= ACTUAL; side++) {
        judgement->verdict = VERDICT_WRONG_COLOR_SPACE;
        color_space_name(&pair->sides[side]->color_space, judgement->sides[side].color_space);
    }
    return true;
}

bool judge(const PicturePair *pair, Judgement *judgement)
{
    PictureFacts expected = facts_of(pair->sides[EXPECTED]), actual = facts_of(pair->sides[ACTUAL]);
    *judgement = (Judgement){
        VERDICT_SAME, { expected, actual }, pair->tolerance, .difference.psnr = INFINITY
    };
    if (!pair->sides[EXPECTED] || !pair->sides[ACTUAL])
        judgement->verdict = pair->sides[EXPECTED] ? VERDICT_NO_ACTUAL : VERDICT_NO_EXPECTED;
    else if (!size_equal(expected.size, actual.size))
        judgement->verdict = VERDICT_WRONG_SIZE;
    else if (expected.frame_count != actual.frame_count || expected.plays != actual.plays)
        judgement->verdict = VERDICT_WRONG_FRAMES;
    else if (!judge_color_spaces(pair, judgement))
        return false;
    // A damaged picture is trouble, whatever else is wrong with it.
    return judgement->verdict == VERDICT_SAME ? judge_frames(pair, judgement) : seek(pair, 0);
}

bool judge_seek(const PicturePair *pair, const Judgement *judgement)
{
    return seek(pair, judgement->frame);
}

bool judge_heat_map(const PicturePair *pair, const Judgement *judgement, Bytes *png)
{
    Size size = judgement->sides[EXPECTED].size;
    g_auto(Bytes) ignored = {};
    int64_t count = 0;
    if (!judge_seek(pair, judgement) || !mask_apply(pair->mask, size, &ignored, &count))
        return false;
    g_auto(Image) map = {};
    diff_heat_map(pixels_of(pair, &ignored), tolerance_limits(pair->tolerance, size).levels, &map);
    png_encode(&map, png);
    return true;
}
