// Easing curves and springs.
#include "canvas/require.h"
#include "mesh/color.h"

typedef enum { SINE, QUAD, CUBIC, QUART, QUINT, EXPO, CIRC, BACK, ELASTIC, BOUNCE } Family;
enum { EASE_IN, EASE_OUT, EASE_IN_OUT, DIRECTIONS };

// Arcs of a falling body, each half as long as the one before.
static double bounce_out(double x)
{
    double t = 2.75 * x;
    double middle = t < 1 ? 0 : t < 2 ? 1.5 : t < 2.5 ? 2.25 : 2.625;
    double reach = t < 1 ? 1 : t < 2 ? 0.5 : t < 2.5 ? 0.25 : 0.125;
    return 1 - reach * reach + (t - middle) * (t - middle);
}

// Penner gives BACK and ELASTIC other constants where they are `half` of an IN_OUT.
static double ease_in(Family family, double x, bool half)
{
    double overshoot = 1.70158 * (half ? 1.525 : 1), period = half ? 0.45 : 0.3;
    switch (family) {
    case SINE:
        return 1 - cos(x * G_PI / 2);
    case EXPO:
        return exp2(10 * (x - 1));
    case CIRC:
        return 1 - sqrt(1 - x * x);
    case BACK:
        return x * x * ((overshoot + 1) * x - overshoot);
    case ELASTIC:
        return exp2(10 * (x - 1)) * cos(2 * G_PI * (x - 1) / period);
    case BOUNCE:
        return 1 - bounce_out(1 - x);
    default:
        return pow(x, 2 + family - QUAD);
    }
}

static float ease_value(FbEase ease, double x, const char *caller)
{
    require_choice(ease, FB_EASE_IN_OUT_BOUNCE, caller);
    x = CLAMP(x, 0, 1);
    require_finite((float)x, caller);
    if (x == 0 || x == 1 || ease == FB_EASE_LINEAR)
        return (float)x;
    Family family = (ease - FB_EASE_IN_SINE) / DIRECTIONS;
    switch ((ease - FB_EASE_IN_SINE) % DIRECTIONS) {
    case EASE_IN:
        return (float)ease_in(family, x, false);
    case EASE_OUT:
        return (float)(1 - ease_in(family, 1 - x, false));
    default:
        return (float)(x < 0.5 ? ease_in(family, 2 * x, true) / 2
                               : 1 - ease_in(family, 2 - 2 * x, true) / 2);
    }
}

float fb_ease(FbEase ease, float progress)
{
    return ease_value(ease, progress, __func__);
}

float fb_tween(double seconds, double from, double to, FbEase ease)
{
    require_finite((float)(seconds + from + to), __func__);
    if (to < from)
        die("%s was to end at second %g, before it starts at %g", __func__, to, from);
    return ease_value(ease, seconds >= to ? 1 : (seconds - from) / (to - from), __func__);
}

// One coordinate of a cubic from 0 to 1.
static double unit_cubic(double first, double second, double t)
{
    return 3 * t * (1 - t) * ((1 - t) * first + t * second) + t * t * t;
}

float fb_ease_bezier(float x1, float y1, float x2, float y2, float progress)
{
    float x = fb_clamp(progress, 0, 1);
    require_finite(x1 + y1 + x2 + y2 + x, __func__);
    if (MIN(x1, x2) < 0 || MAX(x1, x2) > 1)
        die("%s: x1 = %g and x2 = %g must lie in 0..1", __func__, x1, x2);
    if (x == 0 || x == 1)
        return x;
    double low = 0, high = 1;
    for (int i = 0; i < 32; i++) {
        double middle = (low + high) / 2;
        *(unit_cubic(x1, x2, middle) < x ? &low : &high) = middle;
    }
    return (float)unit_cubic(y1, y2, (low + high) / 2);
}

// The damped harmonic oscillator, solved for the way that is left to go.
float fb_spring(double seconds, FbSpring spring)
{
    require_finite((float)seconds + spring.period + spring.bounce + spring.velocity, __func__);
    if (spring.period < 0 || spring.bounce <= -1 || spring.bounce > 1)
        die("%s: the period cannot be negative, and bounce must be above -1 and at most 1",
            __func__);
    if (seconds <= 0)
        return 0;
    double rate = 2 * G_PI / (spring.period > 0 ? spring.period : 0.5);
    double damping = spring.bounce >= 0 ? 1.0 - spring.bounce : 1 / (1.0 + spring.bounce);
    double decay = damping * rate, slope = decay - spring.velocity;
    double swing = rate * sqrt(fabs(1 - damping * damping)), left = 0;
    if (swing == 0)
        left = exp(-decay * seconds) * (1 + slope * seconds);
    else if (damping < 1)
        left =
            exp(-decay * seconds) * (cos(swing * seconds) + slope / swing * sin(swing * seconds));
    else
        left = (1 + slope / swing) / 2 * exp((swing - decay) * seconds) +
               (1 - slope / swing) / 2 * exp((-swing - decay) * seconds);
    return (float)(1 - left);
}
