// ---- Colour -------------------------------------------------------------------------------------
// Channels are sRGB values from 0 to 1, and are lit and blended as sRGB, as in Processing.
// Fills and strokes are clamped to that range; lights may be brighter. Alpha 1 is opaque.
// For channels from 0 to 255, use fb_rgb(0xff8000).

typedef struct {
    float r, g, b, a;
} FbColor;

static inline FbColor fb_color(float r, float g, float b)
{
    return (FbColor){ r, g, b, 1 };
}

static inline FbColor fb_gray(float level)
{
    return fb_color(level, level, level);
}

// 0xRRGGBB as an initialiser, for static variables and parameters.
#define FB_RGB(hex)                                                                                \
    { (float)((hex) >> 16 & 255) / 255, (float)((hex) >> 8 & 255) / 255,                           \
      (float)((hex) & 255) / 255, 1 }

static inline FbColor fb_rgb(uint32_t rrggbb)
{
    return (FbColor)FB_RGB(rrggbb);
}

static inline FbColor fb_alpha(FbColor color, float alpha)
{
    // -0 lets fb_phong tell transparent black from a field that was left at zero.
    return (FbColor){ color.r, color.g, color.b, alpha == 0 ? -0.0f : alpha };
}

static inline FbColor fb_rgba(uint32_t rrggbbaa)
{
    return fb_alpha(fb_rgb(rrggbbaa >> 8), (float)(rrggbbaa & 255) / 255);
}

static inline FbColor fb_mix(FbColor from, FbColor to, float amount)
{
    return (FbColor){ fb_lerp(from.r, to.r, amount), fb_lerp(from.g, to.g, amount),
                      fb_lerp(from.b, to.b, amount), fb_lerp(from.a, to.a, amount) };
}

// Hue is in turns and wraps around: 0 is red, 1/3 green, 2/3 blue.
FbColor fb_hsb(float hue, float saturation, float brightness);

// OKLab is a space in which equal steps look equal. A mix in it keeps its brightness where fb_mix
// goes muddy, as between blue and yellow. A transparent colour affects only the alpha.
FbColor fb_mix_oklab(FbColor from, FbColor to, float amount);
// As CSS's oklch(): lightness from 0 to 1, chroma from 0 to about 0.3, and hue in turns. Colours of
// one lightness and chroma make an even palette. A chroma that sRGB cannot show is reduced.
FbColor fb_oklch(float lightness, float chroma, float hue);
