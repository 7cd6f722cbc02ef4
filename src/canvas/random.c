#include "canvas/random.h"

#include "canvas/vector.h"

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

// The slope at a lattice point, applied to the offset from it.
static float slope(uint64_t lattice_key, FbVec3 offset)
{
    uint64_t bits = scramble(lattice_key);
    FbVec3 gradient = fb_vec3((int16_t)bits, (int16_t)(bits >> 16), (int16_t)(bits >> 32));
    return fb_dot(gradient, offset) * 0x1p-15f;
}

static float fade(float x)
{
    return x * x * x * (x * (x * 6 - 15) + 10);
}

// Gradient noise (Perlin, 1985 and 2002), with hashed gradients so that it never repeats.
float fb_noise(float x, float y, float z)
{
    static const uint64_t STEPS[] = { 0x8cb92ba72f3d8dd7, 0xabc98388fb8fac03, 0xd1b54a32d192ed03 };
    // The shift keeps whole numbers, which scenes often pass, off the lattice, where noise is flat.
    const double position[] = { x + 0.31, y + 0.57, z + 0.43 };
    float within[3];
    uint64_t key = hash_key;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(position[axis]) < 1e18))
            die("%s was given %g, which is not a number that it can use", __func__, position[axis]);
        int64_t cell = (int64_t)position[axis];
        cell -= (double)cell > position[axis];
        within[axis] = (float)(position[axis] - (double)cell);
        key += (uint64_t)cell * STEPS[axis];
    }
    float values[8];
    for (unsigned corner = 0; corner < 8; corner++) {
        unsigned dx = corner >> 2, dy = corner >> 1 & 1, dz = corner & 1;
        values[corner] =
            slope(key + dx * STEPS[0] + dy * STEPS[1] + dz * STEPS[2],
                  fb_vec3(within[0] - (float)dx, within[1] - (float)dy, within[2] - (float)dz));
    }
    for (int axis = 0, half = 4; axis < 3; axis++, half /= 2) {
        for (int i = 0; i < half; i++)
            values[i] = fb_lerp(values[i], values[i + half], fade(within[axis]));
    }
    return fb_clamp(0.5f + 0.7f * values[0], 0, 1);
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
