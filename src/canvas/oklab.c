#include "canvas/oklab.h"

#include "canvas/require.h"
#include "image/linear.h"
#include "mesh/color.h"

// Rows. Cone responses stand between linear sRGB and OKLab.
static const double TO_CONES[3][3] = { { 0.4122214708, 0.5363325363, 0.0514459929 },
                                       { 0.2119034982, 0.6806995451, 0.1073969566 },
                                       { 0.0883024619, 0.2817188376, 0.6299787005 } };
static const double TO_LAB[3][3] = { { 0.2104542553, 0.7936177850, -0.0040720468 },
                                     { 1.9779984951, -2.4285922050, 0.4505937099 },
                                     { 0.0259040371, 0.7827717662, -0.8086757660 } };
static const double FROM_LAB[3][3] = { { 1, 0.3963377774, 0.2158037573 },
                                       { 1, -0.1055613458, -0.0638541728 },
                                       { 1, -0.0894841775, -1.2914855480 } };
static const double FROM_CONES[3][3] = { { 4.0767416621, -3.3077115913, 0.2309699292 },
                                         { -1.2684380046, 2.6097574011, -0.3413193965 },
                                         { -0.0041960863, -0.7034186147, 1.7076147010 } };

static FbVec3 multiply(const double matrix[3][3], double x, double y, double z)
{
    float rows[3];
    for (int i = 0; i < 3; i++)
        rows[i] = (float)(matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z);
    return fb_vec3(rows[0], rows[1], rows[2]);
}

FbVec3 oklab_from_color(FbColor color)
{
    FbVec3 cones = multiply(TO_CONES, srgb_to_linear(color.r), srgb_to_linear(color.g),
                            srgb_to_linear(color.b));
    return multiply(TO_LAB, cbrt((double)cones.x), cbrt((double)cones.y), cbrt((double)cones.z));
}

// Opaque. Channels lie outside 0..1 where sRGB cannot show the colour.
static FbColor oklab_to_color(FbVec3 lab)
{
    FbVec3 roots = multiply(FROM_LAB, lab.x, lab.y, lab.z);
    FbVec3 light = multiply(FROM_CONES, pow(roots.x, 3), pow(roots.y, 3), pow(roots.z, 3));
    return fb_color(srgb_from_linear(light.x), srgb_from_linear(light.y),
                    srgb_from_linear(light.z));
}

FbColor fb_mix_oklab(FbColor from, FbColor to, float amount)
{
    require_finite_color(fb_mix(from, to, amount), __func__);
    float alpha = fb_lerp(from.a, to.a, amount);
    float share = alpha > 0 ? to.a * amount / alpha : amount;
    FbVec3 lab = fb_between(oklab_from_color(from), oklab_from_color(to), share);
    return fb_alpha(color_saturate(oklab_to_color(lab)), alpha);
}

static bool is_in_gamut(FbColor color)
{
    const float margin = 1e-3f;
    return MIN(color.r, MIN(color.g, color.b)) > -margin &&
           MAX(color.r, MAX(color.g, color.b)) < 1 + margin;
}

FbColor fb_oklch(float lightness, float chroma, float hue)
{
    require_finite(lightness + chroma + hue, __func__);
    FbVec3 grey = fb_vec3(lightness, 0, 0);
    FbVec3 vivid = fb_vec3(lightness, (float)(chroma * cos(2 * G_PI * hue)),
                           (float)(chroma * sin(2 * G_PI * hue)));
    FbColor color = oklab_to_color(vivid);
    if (is_in_gamut(color))
        return color_saturate(color);
    for (int i = 0; i < 12; i++) {
        FbVec3 middle = fb_between(grey, vivid, 0.5f);
        *(is_in_gamut(oklab_to_color(middle)) ? &grey : &vivid) = middle;
    }
    return color_saturate(oklab_to_color(grey));
}
