#include "canvas/random.h"

#include "canvas/require.h"
#include "mesh/color.h"

static const uint64_t GOLDEN_STEP = 0x9e3779b97f4a7c15;

static bool seed_is_zero = true;
static uint64_t hash_key;

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static uint64_t next(FbRandom *random)
{
    random->state += GOLDEN_STEP;
    return scramble(random->state);
}

static float unit_float(uint64_t bits)
{
    return (float)(bits >> 40) * 0x1p-24f;
}

FbRandom random_start(uint64_t seed)
{
    seed_is_zero = seed == 0;
    hash_key = scramble(~seed);
    return (FbRandom){ scramble(seed) }; // or seeds one step apart would share a stream
}

float fb_random(FbRandom *random, float low, float high)
{
    require_finite(high - low, __func__);
    float value = fb_lerp(low, high, unit_float(next(random)));
    return value == high ? nextafterf(high, low) : value;
}

int fb_random_int(FbRandom *random, int low, int high)
{
    if (low >= high)
        die("%s has nothing to choose from %d up to %d", __func__, low, high);
    uint64_t span = (uint64_t)((int64_t)high - low);
    return (int)(low + (int64_t)((next(random) >> 32) * span >> 32));
}

bool fb_random_chance(FbRandom *random, float probability)
{
    return unit_float(next(random)) < probability;
}

// Box and Muller's method. In doubles, the last bit of a C library's log or cos does not show.
float fb_random_gaussian(FbRandom *random)
{
    double radius = sqrt(-2 * log(1.0 - unit_float(next(random))));
    return (float)(radius * cos(2 * G_PI * unit_float(next(random))));
}

FbVec3 fb_random_direction(FbRandom *random)
{
    double z = fb_random(random, -1, 1);
    double angle = 2 * G_PI * unit_float(next(random)), radius = sqrt(1 - z * z);
    return fb_vec3((float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)z);
}

float fb_random_variation(FbRandom *random, float reach)
{
    float value = fb_random(random, -reach, reach);
    return seed_is_zero ? 0 : value;
}

float fb_hash(int64_t index)
{
    return unit_float(scramble(hash_key + (uint64_t)index * GOLDEN_STEP));
}

static float fade(float x)
{
    return x * x * x * (x * (x * 6 - 15) + 10);
}

// Gradient noise (Perlin, 1985 and 2002), with hashed gradients so that it never repeats.
// Inlined, its loops unroll for each number of axes.
__attribute__((always_inline)) static inline float gradient_noise(const double *position, int axes,
                                                                  const char *caller)
{
    enum { MOST_AXES = 4 };
    static const uint64_t STEPS[MOST_AXES] = { 0x8cb92ba72f3d8dd7, 0xabc98388fb8fac03,
                                               0xd1b54a32d192ed03, 0xdb4f0b9175ae2165 };
    // The shift keeps whole numbers, which scenes often pass, off the lattice, where noise is flat.
    static const double SHIFTS[MOST_AXES] = { 0.31, 0.57, 0.43, 0.71 };
    float within[MOST_AXES], values[1 << MOST_AXES];
    uint64_t key = hash_key;
    for (int axis = 0; axis < axes; axis++) {
        double place = position[axis] + SHIFTS[axis];
        if (!(fabs(place) < 1e18))
            die("%s was given %g, which is not a number that it can use", caller, place);
        int64_t cell = (int64_t)place;
        cell -= (double)cell > place;
        within[axis] = (float)(place - (double)cell);
        key += (uint64_t)cell * STEPS[axis];
    }
    // The slope at each corner of the cell, applied to the offset from it.
    for (unsigned corner = 0; corner < 1U << axes; corner++) {
        uint64_t corner_key = key;
        for (int axis = 0; axis < axes; axis++)
            corner_key += (corner >> (axes - 1 - axis) & 1) * STEPS[axis];
        uint64_t bits = scramble(corner_key);
        float rise = 0;
        for (int axis = 0; axis < axes; axis++)
            rise += (float)(int16_t)(bits >> 16 * axis) *
                    (within[axis] - (float)(corner >> (axes - 1 - axis) & 1));
        values[corner] = rise * 0x1p-15f;
    }
    for (int axis = 0, half = 1 << (axes - 1); axis < axes; axis++, half /= 2) {
        for (int i = 0; i < half; i++)
            values[i] = fb_lerp(values[i], values[i + half], fade(within[axis]));
    }
    return fb_clamp(0.5f + 0.7f * values[0], 0, 1);
}

float fb_noise(float x, float y, float z)
{
    return gradient_noise((double[]){ x, y, z }, 3, __func__);
}

// Goes round a circle in two further axes.
float fb_loop_noise(float x, float y, float phase, float length)
{
    double angle = 2 * G_PI * (phase - floorf(phase)), radius = length / (2 * G_PI);
    return gradient_noise((double[]){ x, y, radius * cos(angle), radius * sin(angle) }, 4,
                          __func__);
}

float fb_fractal_noise(FbVec3 point, int octaves)
{
    if (octaves < 1 || octaves > 24)
        die("%s: octaves = %d is outside 1..24", __func__, octaves);
    float sum = 0, total = 0, strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * fb_noise(point.x + 17 * (float)octave, point.y, point.z);
        total += strength;
        strength /= 2;
        point = fb_times(point, 2);
    }
    return sum / total;
}
