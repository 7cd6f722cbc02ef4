#include "image/tolerance.h"

#include <math.h>

enum {
    DEFAULT_LEVELS = 2,
    DEFAULT_CLUSTER = 8,
    // A blur spreads a moved sample thinly, but adds nothing to it.
    PATCH_WORST_BELOW = 8, // levels
    PATCH_TOTAL = 400,
    // The tip of a thin triangle breaks up into dots of one sample, a few pixels apart.
    DOT_LEVELS = 96,
    DOT_REACH = 4,
    MAX_PEAKS = 16,
    MIN_NET = 512, // levels; a faint patch and its fringe are all of one sign
    NET_DEVIATIONS = 6,
};

constexpr double MAX_BIAS = 0.5; // levels

Tolerance tolerance_or(Tolerance tolerance, Tolerance fallback)
{
    return (Tolerance){ tolerance.levels < 0 ? fallback.levels : tolerance.levels,
                        tolerance.strays < 0 ? fallback.strays : tolerance.strays,
                        tolerance.cluster < 0 ? fallback.cluster : tolerance.cluster };
}

// Edges, and so the drift along them, grow with a picture's side rather than with its area.
static double mean_side(Size size)
{
    return sqrt((double)size_area(size));
}

Tolerance tolerance_limits(Tolerance tolerance, Size size)
{
    return tolerance_or(tolerance,
                        (Tolerance){ DEFAULT_LEVELS, (int)(mean_side(size) / 8), DEFAULT_CLUSTER });
}

static ExcessKind check_counts(Tolerance tolerance, Tolerance limits, const Clusters *strays)
{
    bool allows_patches = tolerance.levels < 0 && tolerance.cluster < 0;
    int64_t count = 0, largest = 0;
    array_each (run, &strays->runs) {
        if (!clusters_is_root(strays, run))
            continue;
        // A faint patch stands for the few strays that the blur has spread.
        bool is_patch =
            allows_patches && run->worst < PATCH_WORST_BELOW && run->total <= PATCH_TOTAL;
        int64_t size = is_patch ? MIN(run->size, DEFAULT_CLUSTER) : run->size;
        count += tolerance.strays < 0 ? size : run->size;
        largest = MAX(largest, size);
    }
    return count > limits.strays      ? EXCESS_STRAYS
           : largest > limits.cluster ? EXCESS_CLUSTER
                                      : EXCESS_NONE;
}

static Levels weighted_at(Pair pair, const void *rgba, int x, int y)
{
    Levels levels = levels_at(rgba, pair.is_deep, (size_t)y * (size_t)pair.size.width + (size_t)x);
    return levels * diff_weights(levels[3]);
}

// In rising order of doubt.
typedef enum { STRAY_ON_EDGE, STRAY_PEAK, STRAY_OFF_EDGE } StrayKind;

// When an edge moves, a pixel takes a value between those on its two sides, which the other
// picture has nearby. Only a dot or a hairline goes beyond them, by gaining a sample.
static StrayKind classify(Pair pair, const void *own, const void *other, int x, int y, float slack)
{
    Levels low = weighted_at(pair, other, x, y), high = low, value = weighted_at(pair, own, x, y);
    int reach = levels_largest(value - low) > DOT_LEVELS ? 1 : DOT_REACH;
    for (int v = MAX(y - reach, 0); v <= MIN(y + reach, pair.size.height - 1); v++) {
        for (int u = MAX(x - reach, 0); u <= MIN(x + reach, pair.size.width - 1); u++) {
            Levels near = weighted_at(pair, other, u, v);
            for (int channel = 0; channel < 4; channel++) {
                low[channel] = MIN(low[channel], near[channel]);
                high[channel] = MAX(high[channel], near[channel]);
            }
        }
    }
    float beyond = 0, contrast = 0;
    for (int channel = 0; channel < 4; channel++) {
        beyond = MAX(beyond, MAX(low[channel] - value[channel], value[channel] - high[channel]));
        contrast = MAX(contrast, high[channel] - low[channel]);
    }
    return beyond <= slack              ? STRAY_ON_EDGE
           : beyond <= contrast + slack ? STRAY_PEAK
                                        : STRAY_OFF_EDGE;
}

static Excess check_places(Pair pair, const Clusters *strays, float slack)
{
    Excess found[] = { [STRAY_ON_EDGE] = { .kind = EXCESS_NONE },
                       [STRAY_PEAK] = { .kind = EXCESS_PEAKS },
                       [STRAY_OFF_EDGE] = { .kind = EXCESS_OFF_EDGE } };
    array_each (run, &strays->runs) {
        for (int x = run->left; x <= run->right; x++) {
            StrayKind lost = classify(pair, pair.expected, pair.actual, x, run->y, slack);
            StrayKind gained = classify(pair, pair.actual, pair.expected, x, run->y, slack);
            Excess *excess = &found[MAX(lost, gained)];
            if (excess->count++ == 0) {
                excess->x = x;
                excess->y = run->y;
            }
        }
    }
    return found[STRAY_OFF_EDGE].count > 0       ? found[STRAY_OFF_EDGE]
           : found[STRAY_PEAK].count > MAX_PEAKS ? found[STRAY_PEAK]
                                                 : (Excess){ .kind = EXCESS_NONE };
}

static ExcessKind check_bias(const Difference *difference, Size size)
{
    double net_limit = MAX(mean_side(size), MIN_NET) + NET_DEVIATIONS * difference->spread;
    return difference->bias > MAX_BIAS   ? EXCESS_BIAS
           : difference->net > net_limit ? EXCESS_NET
                                         : EXCESS_NONE;
}

Excess tolerance_check(Tolerance tolerance, Pair pair, Difference *difference)
{
    Tolerance limits = tolerance_limits(tolerance, pair.size);
    g_auto(Clusters) strays = {};
    *difference = diff_measure(pair, limits.levels, &strays);
    Excess excess = { .kind = check_counts(tolerance, limits, &strays) };
    if (excess.kind == EXCESS_NONE && tolerance.strays < 0)
        excess = check_places(pair, &strays, (float)limits.levels);
    if (excess.kind == EXCESS_NONE && tolerance.levels < 0)
        excess.kind = check_bias(difference, pair.size);
    return excess;
}
