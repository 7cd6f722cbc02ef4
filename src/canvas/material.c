// The classic material presets. The figures are those of teapots.c in the OpenGL Programming Guide.
#include "canvas/require.h"

static const struct {
    FbVec3 ambient, diffuse, specular;
    float shininess;
} PRESETS[] = {
    // clang-format off
    [FB_EMERALD] = { { 0.0215, 0.1745, 0.0215 }, { 0.07568, 0.61424, 0.07568 },
                     { 0.633, 0.727811, 0.633 }, 76.8 },
    [FB_JADE] = { { 0.135, 0.2225, 0.1575 }, { 0.54, 0.89, 0.63 },
                  { 0.316228, 0.316228, 0.316228 }, 12.8 },
    [FB_OBSIDIAN] = { { 0.05375, 0.05, 0.06625 }, { 0.18275, 0.17, 0.22525 },
                      { 0.332741, 0.328634, 0.346435 }, 38.4 },
    [FB_PEARL] = { { 0.25, 0.20725, 0.20725 }, { 1, 0.829, 0.829 },
                   { 0.296648, 0.296648, 0.296648 }, 11.264 },
    [FB_RUBY] = { { 0.1745, 0.01175, 0.01175 }, { 0.61424, 0.04136, 0.04136 },
                  { 0.727811, 0.626959, 0.626959 }, 76.8 },
    [FB_TURQUOISE] = { { 0.1, 0.18725, 0.1745 }, { 0.396, 0.74151, 0.69102 },
                       { 0.297254, 0.30829, 0.306678 }, 12.8 },
    [FB_BRASS] = { { 0.329412, 0.223529, 0.027451 }, { 0.780392, 0.568627, 0.113725 },
                   { 0.992157, 0.941176, 0.807843 }, 27.8974 },
    [FB_BRONZE] = { { 0.2125, 0.1275, 0.054 }, { 0.714, 0.4284, 0.18144 },
                    { 0.393548, 0.271906, 0.166721 }, 25.6 },
    [FB_CHROME] = { { 0.25, 0.25, 0.25 }, { 0.4, 0.4, 0.4 },
                    { 0.774597, 0.774597, 0.774597 }, 76.8 },
    [FB_COPPER] = { { 0.19125, 0.0735, 0.0225 }, { 0.7038, 0.27048, 0.0828 },
                    { 0.256777, 0.137622, 0.086014 }, 12.8 },
    [FB_GOLD] = { { 0.24725, 0.1995, 0.0745 }, { 0.75164, 0.60648, 0.22648 },
                  { 0.628281, 0.555802, 0.366065 }, 51.2 },
    [FB_SILVER] = { { 0.19225, 0.19225, 0.19225 }, { 0.50754, 0.50754, 0.50754 },
                    { 0.508273, 0.508273, 0.508273 }, 51.2 },
    [FB_BLACK_PLASTIC] = { { 0, 0, 0 }, { 0.01, 0.01, 0.01 }, { 0.5, 0.5, 0.5 }, 32 },
    [FB_CYAN_PLASTIC] = { { 0, 0.1, 0.06 }, { 0, 0.50980392, 0.50980392 },
                          { 0.50196078, 0.50196078, 0.50196078 }, 32 },
    [FB_GREEN_PLASTIC] = { { 0, 0, 0 }, { 0.1, 0.35, 0.1 }, { 0.45, 0.55, 0.45 }, 32 },
    [FB_RED_PLASTIC] = { { 0, 0, 0 }, { 0.5, 0, 0 }, { 0.7, 0.6, 0.6 }, 32 },
    [FB_WHITE_PLASTIC] = { { 0, 0, 0 }, { 0.55, 0.55, 0.55 }, { 0.7, 0.7, 0.7 }, 32 },
    [FB_YELLOW_PLASTIC] = { { 0, 0, 0 }, { 0.5, 0.5, 0 }, { 0.6, 0.6, 0.5 }, 32 },
    [FB_BLACK_RUBBER] = { { 0.02, 0.02, 0.02 }, { 0.01, 0.01, 0.01 }, { 0.4, 0.4, 0.4 }, 10 },
    [FB_CYAN_RUBBER] = { { 0, 0.05, 0.05 }, { 0.4, 0.5, 0.5 }, { 0.04, 0.7, 0.7 }, 10 },
    [FB_GREEN_RUBBER] = { { 0, 0.05, 0 }, { 0.4, 0.5, 0.4 }, { 0.04, 0.7, 0.04 }, 10 },
    [FB_RED_RUBBER] = { { 0.05, 0, 0 }, { 0.5, 0.4, 0.4 }, { 0.7, 0.04, 0.04 }, 10 },
    [FB_WHITE_RUBBER] = { { 0.05, 0.05, 0.05 }, { 0.5, 0.5, 0.5 }, { 0.7, 0.7, 0.7 }, 10 },
    [FB_YELLOW_RUBBER] = { { 0.05, 0.05, 0 }, { 0.5, 0.5, 0.4 }, { 0.7, 0.7, 0.04 }, 10 },
    // clang-format on
};

const char *const fb_material_names[] = {
    "emerald",      "jade",          "obsidian",       "pearl",         "ruby",
    "turquoise",    "brass",         "bronze",         "chrome",        "copper",
    "gold",         "silver",        "black-plastic",  "cyan-plastic",  "green-plastic",
    "red-plastic",  "white-plastic", "yellow-plastic", "black-rubber",  "cyan-rubber",
    "green-rubber", "red-rubber",    "white-rubber",   "yellow-rubber", nullptr
};

static FbColor color_of(FbVec3 v)
{
    return fb_color(v.x, v.y, v.z);
}

void fb_material(FbCanvas *c, FbMaterial material)
{
    require_choice(material, G_N_ELEMENTS(PRESETS) - 1, __func__);
    fb_phong(c, (FbPhong){ .ambient = color_of(PRESETS[material].ambient),
                           .diffuse = color_of(PRESETS[material].diffuse),
                           .specular = color_of(PRESETS[material].specular),
                           .shininess = PRESETS[material].shininess });
}
