// ---- Numbers and vectors ------------------------------------------------------------------------

#define FB_PI 3.14159265358979323846f
#define FB_TAU (2 * FB_PI)

static inline double fb_radians(double degrees)
{
    double radians = degrees * (3.14159265358979323846 / 180);
    return fabs(degrees) < 360 ? (float)radians : radians; // many turns need more than a float
}

static inline float fb_lerp(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static inline float fb_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

// Eases from 0 to 1 as `value` goes from `low` to `high`.
static inline float fb_smoothstep(float low, float high, float value)
{
    float x = fb_clamp((value - low) / (high - low), 0, 1);
    return x * x * (3 - 2 * x);
}

// Eases from 0 up to 1 and back as `phase` goes from 0 to 1.
static inline float fb_swing(float phase)
{
    return 0.5f - 0.5f * cosf(FB_TAU * phase);
}

typedef struct {
    float x, y, z;
} FbVec3;

static inline FbVec3 fb_vec3(float x, float y, float z)
{
    return (FbVec3){ x, y, z };
}

static inline FbVec3 fb_add(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline FbVec3 fb_sub(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline FbVec3 fb_times(FbVec3 v, float factor)
{
    return fb_vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline FbVec3 fb_between(FbVec3 from, FbVec3 to, float amount)
{
    return fb_add(from, fb_times(fb_sub(to, from), amount));
}

static inline float fb_dot(FbVec3 a, FbVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline FbVec3 fb_cross(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float fb_length(FbVec3 v)
{
    float squared = fb_dot(v, v); // may overflow or underflow
    if (squared > 1e-30f && squared < 1e30f)
        return sqrtf(squared);
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

// The zero vector stays zero.
static inline FbVec3 fb_normalize(FbVec3 v)
{
    float length = fb_length(v);
    return length > 1e-38f ? fb_times(v, 1 / length) : v;
}

// The point at `distance` from the origin: `yaw` turns it from +z toward +x, `pitch` raises it.
static inline FbVec3 fb_orbit(float yaw, float pitch, float distance)
{
    return fb_times(fb_vec3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)),
                    distance);
}
