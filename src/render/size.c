#include "render/size.h"

#include "base/error.h"
#include "base/number.h"
#include "base/options.h"

#include <math.h>

constexpr double INCH = 25.4;

static bool find_video_format(const char *text, Size *pixels)
{
    static const char *const NAMES[] = { "720p", "1080p", "1440p", "2160p", "4k", "8k", nullptr };
    static const Size SIZES[] = { { 1280, 720 },  { 1920, 1080 }, { 2560, 1440 },
                                  { 3840, 2160 }, { 3840, 2160 }, { 7680, 4320 } };
    int index = 0;
    if (!choice_parse(text, NAMES, &index))
        return false;
    *pixels = SIZES[index];
    return true;
}

// ISO 216, and the sizes of North America.
static bool find_paper(const char *name, Paper *paper)
{
    static const char *const NAMES[] = { "a0", "a1", "a2",     "a3",    "a4",      "a5",   "a6",
                                         "a7", "a8", "b0",     "b1",    "b2",      "b3",   "b4",
                                         "b5", "b6", "letter", "legal", "tabloid", nullptr };
    static const Paper PAPERS[] = {
        { 841, 1189 },
        { 594, 841 },
        { 420, 594 },
        { 297, 420 },
        { 210, 297 },
        { 148, 210 },
        { 105, 148 },
        { 74, 105 },
        { 52, 74 },
        { 1000, 1414 },
        { 707, 1000 },
        { 500, 707 },
        { 353, 500 },
        { 250, 353 },
        { 176, 250 },
        { 125, 176 },
        { 8.5 * INCH, 11 * INCH },
        { 8.5 * INCH, 14 * INCH },
        { 11 * INCH, 17 * INCH },
    };
    g_auto(GStrv) words = g_strsplit_set(name, "-_ ", 2);
    int index = 0;
    if (!words[0] || !choice_parse(words[0], NAMES, &index))
        return false;
    bool is_landscape = words[1] && g_str_equal(words[1], "landscape");
    *paper = is_landscape ? (Paper){ PAPERS[index].height, PAPERS[index].width } : PAPERS[index];
    return !words[1] || is_landscape || g_str_equal(words[1], "portrait");
}

// Takes a unit off the end of a length, and gives it in millimetres; 0 if there is none.
static double take_unit(char *length)
{
    static const char *const NAMES[] = { "mm", "cm", "in" };
    static const double MILLIMETRES[] = { 1, 10, INCH };
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (g_str_has_suffix(length, NAMES[i])) {
            length[strlen(length) - strlen(NAMES[i])] = '\0';
            return MILLIMETRES[i];
        }
    }
    return 0;
}

bool size_parse(const char *text, Size *pixels, Paper *paper)
{
    *pixels = (Size){};
    *paper = (Paper){};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (find_video_format(lower, pixels) || find_paper(lower, paper))
        return true;
    g_auto(GStrv) sides = g_strsplit(lower, "x", 3);
    if (g_strv_length(sides) != 2)
        return fail("%s is not WIDTHxHEIGHT, 720p, 1080p, 1440p, 4k, 8k, or paper such as a4, "
                    "a3-landscape, letter, 500x700mm or 8x10in",
                    text);
    double unit = take_unit(sides[1]);
    if (unit == 0)
        return (integer_parse(sides[0], 1, IMAGE_MAX_SIDE, &pixels->width) &&
                integer_parse(sides[1], 1, IMAGE_MAX_SIDE, &pixels->height)) ||
               fail_within("%s", text);
    double width_unit = take_unit(sides[0]), width = 0, height = 0;
    if (!number_parse(sides[0], 0.01, 1e6, &width) || !number_parse(sides[1], 0.01, 1e6, &height))
        return fail_within("%s", text);
    *paper = (Paper){ width * (width_unit > 0 ? width_unit : unit), height * unit };
    return true;
}

bool paper_pixels(Paper paper, double dpi, Size *pixels)
{
    double width = round(paper.width / INCH * dpi), height = round(paper.height / INCH * dpi);
    if (MIN(width, height) < 1 || MAX(width, height) > IMAGE_MAX_SIDE)
        return fail(
            "%gx%g mm at --dpi %g is %.0fx%.0f pixels, outside the limits of 1 to %d a side",
            paper.width, paper.height, dpi, width, height, IMAGE_MAX_SIDE);
    *pixels = (Size){ (int)width, (int)height };
    return true;
}
