// ---- Motion -------------------------------------------------------------------------------------
// `draw` remembers nothing, so motion is a function of time. This slides x from -200 to 0 between
// seconds 1 and 2.5, and holds it still before and after:
//
//     float x = fb_lerp(-200, 0, fb_tween(t.seconds, 1, 2.5, FB_EASE_OUT_CUBIC));

// Robert Penner's curves. IN starts slowly, OUT ends slowly. BACK and ELASTIC overshoot.
// clang-format off
typedef enum {
    FB_EASE_LINEAR,
    FB_EASE_IN_SINE,    FB_EASE_OUT_SINE,    FB_EASE_IN_OUT_SINE,
    FB_EASE_IN_QUAD,    FB_EASE_OUT_QUAD,    FB_EASE_IN_OUT_QUAD,
    FB_EASE_IN_CUBIC,   FB_EASE_OUT_CUBIC,   FB_EASE_IN_OUT_CUBIC,
    FB_EASE_IN_QUART,   FB_EASE_OUT_QUART,   FB_EASE_IN_OUT_QUART,
    FB_EASE_IN_QUINT,   FB_EASE_OUT_QUINT,   FB_EASE_IN_OUT_QUINT,
    FB_EASE_IN_EXPO,    FB_EASE_OUT_EXPO,    FB_EASE_IN_OUT_EXPO,
    FB_EASE_IN_CIRC,    FB_EASE_OUT_CIRC,    FB_EASE_IN_OUT_CIRC,
    FB_EASE_IN_BACK,    FB_EASE_OUT_BACK,    FB_EASE_IN_OUT_BACK,
    FB_EASE_IN_ELASTIC, FB_EASE_OUT_ELASTIC, FB_EASE_IN_OUT_ELASTIC,
    FB_EASE_IN_BOUNCE,  FB_EASE_OUT_BOUNCE,  FB_EASE_IN_OUT_BOUNCE,
} FbEase;
// clang-format on

// 0 until second `from`, 1 from second `to` on, and the curve between them.
float fb_tween(double seconds, double from, double to, FbEase ease);
// The curve alone: exactly 0 where `progress` is 0 or less, and 1 where it is 1 or more.
float fb_ease(FbEase ease, float progress);
// The same for CSS's cubic-bezier(x1, y1, x2, y2).
float fb_ease_bezier(float x1, float y1, float x2, float y2, float progress);

typedef struct {
    float period;   // seconds for one swing without friction; default 0.5
    float bounce;   // 0 has no overshoot, 1 never stops swinging, and toward -1 it slows down
    float velocity; // at the start; at 1 it would cover the whole distance in a second
} FbSpring;

// A spring that is let go at second 0: it is at 0 until then, and comes to rest at 1.
float fb_spring(double seconds, FbSpring spring);

// Like fb_noise, but the same at `phase` 0 and 1, with no seam in between or in speed. It changes
// as much in one loop as fb_noise does over a distance of `length`.
float fb_loop_noise(float x, float y, float phase, float length);

// From one range to another, as Processing's map(). It goes on past the ends.
static inline float fb_map(float value, float from_low, float from_high, float to_low,
                           float to_high)
{
    return fb_lerp(to_low, to_high, (value - from_low) / (from_high - from_low));
}

// Wraps `value` into the range from `low` up to `high`, as a modulo does.
static inline float fb_wrap(double value, float low, float high)
{
    float wrapped = (float)(value - (high - low) * floor((value - low) / (high - low)));
    return wrapped == high ? low : wrapped;
}
