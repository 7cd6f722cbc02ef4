#include "model/prefilter.h"

#include "base/simd.h"
#include "mesh/vector.h"

enum { LEVELS = 6, FIRST_SIDE = 128, LEAST_SIDE = 32 };

FbVec3 panorama_direction(float u, float v)
{
    float around = FB_TAU * (u - 0.5f), down = FB_PI * v;
    return fb_vec3(sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around));
}

typedef struct {
    float u, v;
} Place;

static Place panorama_place(FbVec3 direction)
{
    return (Place){ atan2f(direction.z, direction.x) / FB_TAU + 0.5f,
                    acosf(CLAMP(direction.y, -1, 1)) / FB_PI };
}

// The border repeats the texels that meet it across the fold.
static FbVec3 texel_direction(int column, int row, int side)
{
    float x = (float)(2 * column + 1 - side) / (float)(side - 2);
    float z = (float)(2 * row + 1 - side) / (float)(side - 2);
    if (fabsf(x) > 1)
        x = copysignf(2, x) - x, z = -z;
    if (fabsf(z) > 1)
        z = copysignf(2, z) - z, x = -x;
    float y = 1 - fabsf(x) - fabsf(z), fold = MAX(-y, 0);
    return fb_normalize(fb_vec3(x - copysignf(fold, x), y, z - copysignf(fold, z)));
}

static Light sample(const LightImage *panorama, Place place)
{
    int width = panorama->width, height = panorama->height;
    float x = place.u * (float)width - 0.5f + (float)width;
    float y = CLAMP(place.v * (float)height - 0.5f, 0, (float)height - 1);
    int left = (int)x % width, right = (left + 1) % width, top = (int)y;
    const Light *upper = panorama->pixels + top * width;
    const Light *lower = panorama->pixels + MIN(top + 1, height - 1) * width;
    float across = x - floorf(x), down = y - (float)top;
    return (upper[left] * (1 - across) + upper[right] * across) * (1 - down) +
           (lower[left] * (1 - across) + lower[right] * across) * down;
}

// Each pixel is the mean over its own solid angle, so a small sun keeps its energy.
static LightImage resample(const LightImage *from, int height)
{
    int width = 2 * height;
    LightImage to = { width, height, g_new0(Light, (size_t)width * height) };
    int columns = from->width * ((4 * width - 1) / from->width + 1);
    int rows = from->height * ((4 * height - 1) / from->height + 1);
    if (from->width % width == 0 && from->height % height == 0)
        columns = from->width, rows = from->height;
    for (int y = 0; y < rows; y++) {
        float weight = sinf(FB_PI * ((float)y + 0.5f) / (float)rows);
        const Light *source = from->pixels + y * from->height / rows * from->width;
        Light *sums = to.pixels + y * height / rows * width;
        for (int x = 0; x < columns; x++) {
            Light light = source[x * from->width / columns];
            light[3] = 1;
            sums[x * width / columns] += light * weight;
        }
    }
    for (int i = 0; i < width * height; i++)
        to.pixels[i] /= to.pixels[i][3];
    return to;
}

// GGX's lobe about a direction, as a function of the cosine from it. It is lowered to reach zero at
// its rim, or a sun would show the cut.
typedef struct {
    float alpha_squared, radius, at_rim;
} Lobe;

enum { LANES = 8 };
typedef float Lanes __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t LaneMask __attribute__((vector_size(4 * LANES)));

// A row of the panorama twice over, so that a span may cross its seam.
typedef struct {
    float direction[3][4 * FIRST_SIDE];
    float light[4][4 * FIRST_SIDE]; // times each pixel's solid angle, which is the fourth
} Row;

typedef struct {
    const Row *rows;
    int width, height;
    Lobe lobe;
} Convolution;

#define LOBE_WEIGHT(lobe, cosine, spread)                                                          \
    ((spread) = (1 + (cosine)) * (((lobe).alpha_squared - 1) / 2) + 1,                             \
     (cosine) / ((spread) * (spread)) - (lobe).at_rim)

// `count` may be overshot by a few, where the lobe is zero.
VECTORIZED static void convolve_window(const Convolution *convolution, FbVec3 toward,
                                       const int rows[2], int first, int count, Light *result)
{
    Lanes sums[4] = {}, spread;
    for (const Row *row = convolution->rows + rows[0]; row <= convolution->rows + rows[1]; row++) {
        for (int x = first; x < first + count; x += LANES) {
            Lanes cosine = toward.x * *(const Lanes *)&row->direction[0][x] +
                           toward.y * *(const Lanes *)&row->direction[1][x] +
                           toward.z * *(const Lanes *)&row->direction[2][x];
            Lanes weight = LOBE_WEIGHT(convolution->lobe, cosine, spread);
            weight = (Lanes)((LaneMask)weight & ~((LaneMask)weight >> 31));
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += weight * *(const Lanes *)&row->light[channel][x];
        }
    }
    *result = (Light){};
    for (int lane = 0; lane < LANES; lane++)
        *result += (Light){ sums[0][lane], sums[1][lane], sums[2][lane], sums[3][lane] };
}

static Light convolve(const Convolution *convolution, FbVec3 direction)
{
    int width = convolution->width, height = convolution->height;
    Place place = panorama_place(direction);
    float radius = convolution->lobe.radius, sine = sinf(radius) / sinf(FB_PI * place.v);
    int reach = sine > 0 && sine < 1 ? (int)(asinf(sine) / FB_TAU * (float)width) + 1 : width;
    int count = MIN(2 * reach + 1, width);
    int first = ((int)(place.u * (float)width) - reach + width) % width;
    int top = MAX((int)((place.v - radius / FB_PI) * (float)height), 0);
    int bottom = MIN((int)((place.v + radius / FB_PI) * (float)height), height - 1);
    Light sum;
    convolve_window(convolution, direction, (int[]){ top, bottom }, first, count, &sum);
    return sum / sum[3];
}

// `panorama` has about as many rows as the map has.
static void fill_level(Light *corner, int stride, int side, const LightImage *panorama,
                       float roughness)
{
    float alpha = roughness * roughness;
    Lobe lobe = { alpha * alpha, MIN(6 * alpha, FB_PI / 2), 0 };
    float spread;
    lobe.at_rim = LOBE_WEIGHT(lobe, cosf(lobe.radius), spread);
    int width = panorama->width, height = panorama->height;
    g_autofree Row *rows = g_new(Row, height);
    for (int y = 0; y < height; y++) {
        float v = ((float)y + 0.5f) / (float)height;
        for (int x = 0; x < width; x++) {
            vec3s direction = to_cglm(panorama_direction(((float)x + 0.5f) / (float)width, v));
            Light light = panorama->pixels[y * width + x] * sinf(FB_PI * v);
            for (int i = 0; i < 3; i++)
                rows[y].direction[i][x] = rows[y].direction[i][x + width] = direction.raw[i];
            for (int i = 0; i < 4; i++)
                rows[y].light[i][x] = rows[y].light[i][x + width] = light[i];
        }
    }
    Convolution convolution = { rows, width, height, lobe };
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++)
            corner[row * stride + column] =
                convolve(&convolution, texel_direction(column, row, side));
    }
}

LightImage environment_prefilter(const LightImage *panorama, int mirror_side)
{
    int stacked = 0;
    for (int level = 0; level < LEVELS - 1; level++)
        stacked += MAX(FIRST_SIDE >> level, LEAST_SIDE);
    LightImage atlas = { mirror_side + FIRST_SIDE, MAX(mirror_side, stacked), nullptr };
    atlas.pixels = g_new0(Light, (size_t)atlas.width * atlas.height);
    for (int row = 0; row < mirror_side; row++) {
        for (int column = 0; column < mirror_side; column++)
            atlas.pixels[row * atlas.width + column] =
                sample(panorama, panorama_place(texel_direction(column, row, mirror_side)));
    }
    g_auto(LightImage) reduced = resample(panorama, FIRST_SIDE);
    for (int level = 1, top = 0; level < LEVELS; level++) {
        int side = MAX(FIRST_SIDE >> (level - 1), LEAST_SIDE);
        g_auto(LightImage) source = resample(&reduced, side);
        fill_level(atlas.pixels + top * atlas.width + mirror_side, atlas.width, side, &source,
                   (float)level / (LEVELS - 1));
        top += side;
    }
    return atlas;
}
