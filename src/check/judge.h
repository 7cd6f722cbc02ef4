// Judges one picture against the one that was expected.
#pragma once

#include "image/mask.h"
#include "image/picture.h"
#include "image/tolerance.h"

enum { EXPECTED, ACTUAL };

typedef struct {
    Picture *sides[2]; // nullptr for one that is missing
    Tolerance tolerance;
    const Mask *mask;
} PicturePair;

typedef enum {
    VERDICT_SAME,
    VERDICT_CLOSE, // within the tolerance
    VERDICT_UPDATED,
    VERDICT_DIFFERENT,
    VERDICT_WRONG_SIZE,
    VERDICT_WRONG_FRAMES, // their number or their timing
    VERDICT_WRONG_COLOR_SPACE,
    VERDICT_NO_EXPECTED,
    VERDICT_NO_ACTUAL,
    VERDICT_TROUBLE,
} Verdict;

enum { RENDERER_NAME_SIZE = 128 };

// All zeros for a picture that is missing.
typedef struct {
    Size size;
    int frame_count, plays;
    double delay;                            // seconds, of the frame that the judgement is about
    int revision;                            // 0 unless flipbook drew it
    char renderer[RENDERER_NAME_SIZE];       // or empty
    char color_space[COLOR_SPACE_NAME_SIZE]; // empty unless the two disagree
} PictureFacts;

// Plain data, so that a worker can send it.
typedef struct {
    Verdict verdict;
    PictureFacts sides[2];
    Tolerance tolerance;
    int64_t ignored; // pixels
    int differing_frames, failing_frames;
    // Of an animation, the rest is about the first frame that fails, or else the first that
    // differs.
    int frame;
    Difference difference;
    Excess excess;
} Judgement;

static inline bool verdict_passes(Verdict verdict)
{
    return verdict <= VERDICT_UPDATED;
}

// Fails if a picture cannot be decoded, or the mask does not fit.
bool judge(const PicturePair *pair, Judgement *judgement);
// Has each side's `frame` be the one that the judgement is about.
bool judge_seek(const PicturePair *pair, const Judgement *judgement);
// A PNG of how that frame differs. The sides must both be there, and of one size.
bool judge_heat_map(const PicturePair *pair, const Judgement *judgement, Bytes *png);
