#include "image/radiance.h"

#include "base/error.h"

#include <math.h>

typedef struct {
    const unsigned char *at, *end;
} Source;

// A pixel is red, green, blue and their shared exponent.
enum { CHANNELS = 4, EXPONENT_BIAS = 128 + 8 };

static bool read_header(Source *source, Size *size, bool *is_bottom_up)
{
    const char *text = (const char *)source->at;
    if (!g_str_has_prefix(text, "#?"))
        return fail("it is not a Radiance .hdr picture");
    g_autoptr(GRegex) pattern = g_regex_new(
        "\\n\\r?\\n([-+])Y +(\\d{1,5}) +\\+X +(\\d{1,5}) *\\r?\\n", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(pattern, text, 0, &match))
        return fail("it is cut short within its header, or its rows do not run left to right");
    int sign, height, width, end;
    g_match_info_fetch_pos(match, 1, &sign, nullptr);
    g_match_info_fetch_pos(match, 2, &height, nullptr);
    g_match_info_fetch_pos(match, 3, &width, nullptr);
    g_match_info_fetch_pos(match, 0, nullptr, &end);
    if (g_strstr_len(text, end, "rle_xyze"))
        return fail("its colours are XYZ, and only RGB can be read");
    *size =
        (Size){ (int)strtol(text + width, nullptr, 10), (int)strtol(text + height, nullptr, 10) };
    *is_bottom_up = text[sign] == '+';
    source->at += end;
    return (MIN(size->width, size->height) > 0 &&
            MAX(size->width, size->height) <= IMAGE_MAX_SIDE) ||
           fail("it is %dx%d; a side must be in 1..%d", size->width, size->height, IMAGE_MAX_SIDE);
}

static bool read_runs(Source *source, int width, unsigned char *channel)
{
    enum { RUN = 128 };
    for (int x = 0; x < width;) {
        if (source->end - source->at < 2)
            return false;
        bool repeats = *source->at > RUN;
        int count = *source->at++ - (repeats ? RUN : 0), stored = repeats ? 1 : count;
        if (count == 0 || count > width - x || stored > source->end - source->at)
            return false;
        for (int i = 0; i < count; i++)
            channel[CHANNELS * x++] = source->at[repeats ? 0 : i];
        source->at += stored;
    }
    return true;
}

static bool read_row(Source *source, int width, unsigned char *row)
{
    const unsigned char *at = source->at;
    size_t left = (size_t)(source->end - at), size = CHANNELS * (size_t)width;
    if (left >= CHANNELS && at[0] == 2 && at[1] == 2 && (at[2] << 8 | at[3]) == width) {
        source->at += CHANNELS;
        for (int channel = 0; channel < CHANNELS; channel++) {
            if (!read_runs(source, width, row + channel))
                return false;
        }
        return true;
    }
    if (left < size)
        return false;
    memcpy(row, at, size);
    source->at += size;
    return true;
}

bool radiance_decode(const unsigned char *bytes, size_t size, int max_width, LightImage *image)
{
    const float brightest = 1e9f; // far above the sun, and far enough below what floats can add up
    Source source = { bytes, bytes + size };
    Size full = {};
    bool is_bottom_up = false;
    if (!read_header(&source, &full, &is_bottom_up))
        return false;
    int step = (MAX(full.width, full.height) + max_width - 1) / max_width;
    *image =
        (LightImage){ (full.width + step - 1) / step, (full.height + step - 1) / step, nullptr };
    image->pixels = g_new0(Light, (size_t)image->width * image->height);
    float scales[256] = {};
    for (int exponent = 1; exponent < 256; exponent++)
        scales[exponent] = MIN(ldexpf(1, exponent - EXPONENT_BIAS), brightest / 256);
    g_autofree unsigned char *row = g_malloc0_n(full.width, CHANNELS);
    for (int y = 0; y < full.height; y++) {
        if (!read_row(&source, full.width, row))
            return fail("it is cut short or damaged, at row %d of %d", y, full.height);
        Light *sums =
            image->pixels + (is_bottom_up ? full.height - 1 - y : y) / step * image->width;
        for (int x = 0; x < full.width; x++) {
            const unsigned char *pixel = row + CHANNELS * x;
            float scale = scales[pixel[3]];
            sums[x / step] += (Light){ pixel[0] * scale, pixel[1] * scale, pixel[2] * scale, 1 };
        }
    }
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] /= image->pixels[i][3];
    return true;
}
