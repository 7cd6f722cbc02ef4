#include "image/color_space.h"

#include "base/error.h"
#include "base/library.h"

#include <lcms2.h>
#include <png.h>
#include <zlib.h>

// clang-format off
#define LCMS_FUNCTIONS(X)                                                                          \
    X(cmsOpenProfileFromMem) X(cmsCreateRGBProfile) X(cmsCreateLab4Profile) X(cmsCloseProfile)     \
    X(cmsBuildGamma) X(cmsBuildParametricToneCurve) X(cmsFreeToneCurve) X(cmsGetColorSpace)        \
    X(cmsCreateTransform) X(cmsDoTransform) X(cmsDeleteTransform) X(cmsDeltaE)                     \
    X(cmsGetProfileInfoASCII)
// clang-format on
LAZY_LIBRARY(lcms2, LCMS_FUNCTIONS);

enum { MAX_PROFILE_BYTES = 16 << 20 };

// ---- A PNG's chunks, in their order of precedence ----

static bool read_profile(const PngChunk *chunk, Bytes *profile)
{
    size_t start = strnlen((const char *)chunk->data, chunk->size) + 2; // a name, then the method
    int status = start < chunk->size ? Z_BUF_ERROR : Z_DATA_ERROR;
    for (uLongf room = 1 << 16; status == Z_BUF_ERROR && room <= MAX_PROFILE_BYTES; room *= 16) {
        uLongf size = room;
        array_reserve(profile, size);
        status = uncompress(profile->items, &size, chunk->data + start, chunk->size - start);
        profile->count = size;
    }
    return status == Z_OK ||
           fail("the PNG's colour profile is damaged, or over the limit of %d MiB",
                MAX_PROFILE_BYTES >> 20);
}

static const uint8_t *chunk_data(const PngFile *file, const char *type, size_t size)
{
    const PngChunk *chunk = png_file_chunk(file, type);
    return chunk && chunk->size == size ? chunk->data : nullptr;
}

bool color_space_read_png(ColorSpace *space, const PngFile *file)
{
    static const uint8_t SRGB_CODES[] = { 1, 13, 0, 1 };
    const uint8_t *codes = chunk_data(file, "cICP", sizeof SRGB_CODES);
    const uint8_t *gamma = chunk_data(file, "gAMA", 4), *points = chunk_data(file, "cHRM", 32);
    const PngChunk *profile = png_file_chunk(file, "iCCP");
    bool is_srgb = codes ? memcmp(codes, SRGB_CODES, sizeof SRGB_CODES) == 0
                         : !profile && png_file_chunk(file, "sRGB");
    space->is_declared = is_srgb || codes || profile || gamma || points;
    if (is_srgb)
        return true;
    space->has_codes = codes;
    if (codes)
        memcpy(space->codes, codes, sizeof space->codes);
    if (profile)
        return read_profile(profile, &space->profile) || fail_within("%s", file->path);
    space->gamma = gamma ? png_get_uint_32(gamma) / 1e5 : 0;
    for (size_t i = 0; points && i < G_N_ELEMENTS(space->chromaticities); i++)
        space->chromaticities[i] = png_get_uint_32(points + 4 * i) / 1e5;
    return true;
}

void color_space_free(ColorSpace *space)
{
    array_free(&space->profile);
    *space = (ColorSpace){};
}

// ---- Comparing. One space has many spellings, so it goes by what some colours come out as ----

// Greys first, for a grey profile. No dark one, as a gamma of 2.2 commonly stands for sRGB.
static const uint8_t PROBES[][3] = { { 128, 128, 128 }, { 192, 192, 192 }, { 255, 255, 255 },
                                     { 255, 0, 0 },     { 0, 255, 0 },     { 0, 0, 255 } };
enum { GREY_PROBES = 3, PROBE_COUNT = G_N_ELEMENTS(PROBES) };
constexpr double MAX_DELTA_E = 1.5;

static cmsHPROFILE open_profile(const ColorSpace *space)
{
    static const double SRGB_POINTS[] = { 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06 };
    static const double SRGB_CURVE[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 };
    enum { SRGB_CURVE_TYPE = 4 };
    if (space->profile.count > 0)
        return lcms2.cmsOpenProfileFromMem(space->profile.items, (uint32_t)space->profile.count);
    const double *at = space->chromaticities[1] > 0 ? space->chromaticities : SRGB_POINTS;
    cmsToneCurve *curve =
        space->gamma > 0 ? lcms2.cmsBuildGamma(nullptr, 1 / space->gamma)
                         : lcms2.cmsBuildParametricToneCurve(nullptr, SRGB_CURVE_TYPE, SRGB_CURVE);
    cmsCIExyYTRIPLE primaries = { { at[2], at[3], 1 }, { at[4], at[5], 1 }, { at[6], at[7], 1 } };
    cmsHPROFILE profile = lcms2.cmsCreateRGBProfile(&(cmsCIExyY){ at[0], at[1], 1 }, &primaries,
                                                    (cmsToneCurve *[]){ curve, curve, curve });
    lcms2.cmsFreeToneCurve(curve);
    return profile;
}

// Returns how many of the probes the space has; none if it makes no sense, or is for inks.
static int look_up_probes(const ColorSpace *space, cmsCIELab colors[PROBE_COUNT])
{
    cmsHPROFILE profile = open_profile(space);
    if (!profile)
        return 0;
    bool is_grey = lcms2.cmsGetColorSpace(profile) == cmsSigGrayData;
    cmsHPROFILE lab = lcms2.cmsCreateLab4Profile(nullptr);
    cmsHTRANSFORM transform =
        lcms2.cmsCreateTransform(profile, is_grey ? TYPE_GRAY_8 : TYPE_RGB_8, lab, TYPE_Lab_DBL,
                                 INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
    int count = !transform ? 0 : is_grey ? GREY_PROBES : PROBE_COUNT;
    for (int i = 0; i < count; i++)
        lcms2.cmsDoTransform(transform, PROBES[i], &colors[i], 1);
    if (transform)
        lcms2.cmsDeleteTransform(transform);
    lcms2.cmsCloseProfile(lab);
    lcms2.cmsCloseProfile(profile);
    return count;
}

static bool spelt_alike(const ColorSpace *a, const ColorSpace *b)
{
    for (size_t i = 0; i < G_N_ELEMENTS(a->chromaticities); i++) {
        if (a->chromaticities[i] != b->chromaticities[i])
            return false;
    }
    size_t size = a->profile.count;
    return a->gamma == b->gamma && size == b->profile.count &&
           (size == 0 || memcmp(a->profile.items, b->profile.items, size) == 0);
}

static bool has_only_codes(const ColorSpace *space)
{
    return space->has_codes && space->profile.count == 0;
}

bool color_spaces_compare(const ColorSpace *a, const ColorSpace *b, bool *agree)
{
    *agree = true;
    if (!a->is_declared || !b->is_declared)
        return true;
    if (has_only_codes(a) || has_only_codes(b) || (a->has_codes && b->has_codes)) {
        *agree = a->has_codes == b->has_codes && memcmp(a->codes, b->codes, sizeof a->codes) == 0;
        return true;
    }
    if (spelt_alike(a, b))
        return true;
    if (!lcms2_load())
        return false;
    cmsCIELab of_a[PROBE_COUNT], of_b[PROBE_COUNT];
    int in_a = look_up_probes(a, of_a), in_b = look_up_probes(b, of_b);
    *agree = in_a > 0 && in_b > 0;
    for (int i = 0; i < MIN(in_a, in_b); i++)
        *agree &= lcms2.cmsDeltaE(&of_a[i], &of_b[i]) <= MAX_DELTA_E;
    return true;
}

static char *profile_name(const ColorSpace *space)
{
    char title[COLOR_SPACE_NAME_SIZE / 2] = "";
    cmsHPROFILE profile = lcms2_load() ? open_profile(space) : nullptr;
    if (profile) {
        lcms2.cmsGetProfileInfoASCII(profile, cmsInfoDescription, "en", "US", title, sizeof title);
        lcms2.cmsCloseProfile(profile);
    }
    return *title ? g_strdup_printf("the profile '%s'", title) : g_strdup("a profile with no name");
}

void color_space_name(const ColorSpace *space, char name[COLOR_SPACE_NAME_SIZE])
{
    const uint8_t *codes = space->codes;
    const double *at = space->chromaticities;
    g_autofree char *text = space->has_codes ? g_strdup_printf("cICP %d/%d/%d/%d", codes[0],
                                                               codes[1], codes[2], codes[3])
                            : space->profile.count > 0 ? profile_name(space)
                            : space->gamma > 0 ? g_strdup_printf("gamma %.3g", 1 / space->gamma)
                                               : g_strdup("sRGB");
    g_strlcpy(name, text, COLOR_SPACE_NAME_SIZE);
    if (at[1] > 0 && !space->has_codes)
        g_snprintf(name, COLOR_SPACE_NAME_SIZE,
                   "%s with red, green and blue at %.3g,%.3g %.3g,%.3g %.3g,%.3g", text, at[2],
                   at[3], at[4], at[5], at[6], at[7]);
}
