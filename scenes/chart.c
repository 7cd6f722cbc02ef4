// A bar-chart race from a CSV file. Each row is a moment, named in the first column, whose heading
// is the chart's title. Each other column is a bar.
#include <flipbook.h>

enum { WIDTH = 1280, HEIGHT = 720, MOST_BARS = 500, GLANCES = 8, LABEL_SIZE = 19 };

// These figures are made up.
static const char SAMPLE[] =
    "Scoops sold at an imaginary ice-cream van,Vanilla,Chocolate,Strawberry,Pistachio,Lemon,Mango,"
    "Salted caramel,Mint,Coffee,Matcha,Blueberry,Crème brûlée\n"
    "2018,4261,3910,3416,947,2674,1470,188,2888,2106,0,1781,572\n"
    "2019,5579,5817,4724,1967,3436,3381,1314,3622,3663,335,2692,1052\n"
    "2020,7098,7832,5735,3133,4536,5408,2644,4178,4971,738,3516,1634\n"
    "2021,7716,10897,6648,6758,6440,8392,7915,4127,6463,2985,4783,3391\n"
    "2022,8463,12766,6765,9576,7890,11573,13299,4589,8606,5302,6659,4807\n"
    "2023,10042,14127,7113,16086,7231,15237,14892,5011,10894,9740,7864,8651\n"
    "2024,11041,16216,8046,20928,7121,18782,17511,6178,13256,14812,8877,11904\n";

static const FbColor PAPER = FB_RGB(0x12141f), INK = FB_RGB(0xf4f1ea), FAINT = FB_RGB(0x8b90a8);
static const FbColor SHADE = FB_RGB(0x5a2a78);
static const uint32_t PALETTE[] = { 0xf6e6bd, 0xd98a66, 0xff6b9a, 0xa6e070, 0xffe14d, 0xffa040,
                                    0xff6a55, 0x55e6c8, 0xbf9cf5, 0x3ec284, 0x6c8cff, 0x5ccbf5 };
constexpr double RACE_LENGTH = 10.5; // seconds
constexpr double OVERTAKING = 0.4;   // seconds that two bars take to swap

static const char *data;
static int bars = 10, decimals;

static FbTable table;
static int count, first_color;
static FbBox plot = { 230, 150, 0, 480 };

static void setup(FbRandom *random)
{
    first_color = (int)fabsf(fb_random_variation(random, 1000));
    table = data ? fb_load_table(data) : fb_table_from_text(SAMPLE);
    count = table.columns - 1;
    if (table.rows < 2 || count < 1 || count > MOST_BARS)
        fb_fail("the data needs two rows or more, and 1 to %d columns after the first", MOST_BARS);
    bars = bars < count ? bars : count;
    double largest = 0;
    for (int row = 0; row < table.rows; row++) {
        for (int bar = 0; bar < count; bar++) {
            largest = fmax(largest, fb_table_number(table, row, bar + 1));
            if (fb_table_number(table, row, bar + 1) < 0)
                fb_fail("%s is below 0 in %s, and a bar cannot be",
                        fb_table_heading(table, bar + 1), fb_table_text(table, row, 0));
        }
    }
    // Room for the longest figure.
    FbPath figure =
        fb_path_from_text(FB_SANS_BOLD, LABEL_SIZE, fb_format_number(largest, decimals));
    plot.width = fmaxf(WIDTH - 74 - plot.x - fb_path_bounds(figure).width, 100);
}

// Which row the race has reached, with a fraction.
static double row_at(double seconds)
{
    return (table.rows - 1) * (double)fb_tween(seconds, 0, RACE_LENGTH, FB_EASE_LINEAR);
}

static double value_at(int bar, double seconds)
{
    double row = row_at(seconds), before = fmin(floor(row), table.rows - 2);
    // fmax takes an empty cell, which is NAN, for 0.
    double from = fmax(fb_table_number(table, (int)before, bar + 1), 0);
    double to = fmax(fb_table_number(table, (int)before + 1, bar + 1), 0);
    return from + (to - from) * (row - before);
}

// A bar's place is the number of bars ahead of it, each counted by how much of the last moments it
// has been ahead. So places glide, and no frame needs to remember the one before.
static void find_places(double seconds, float *places)
{
    double values[MOST_BARS][GLANCES + 1];
    for (int bar = 0; bar < count; bar++) {
        for (int i = 0; i <= GLANCES; i++)
            values[bar][i] = value_at(bar, seconds + OVERTAKING * ((double)i / GLANCES - 0.5));
        for (int other = 0; other < bar; other++) {
            float ahead = 0;
            for (int i = 0; i < GLANCES; i++) {
                double was = values[bar][i] - values[other][i];
                double is = values[bar][i + 1] - values[other][i + 1];
                ahead +=
                    was > 0 || is > 0 ? (fmax(was, 0) + fmax(is, 0)) / (fabs(was) + fabs(is)) : 0;
            }
            ahead = fb_ease(FB_EASE_IN_OUT_CUBIC, ahead / GLANCES);
            places[other] += ahead;
            places[bar] += 1 - ahead;
        }
    }
}

// Lines at round numbers. The ones between fade out as they crowd together.
static void draw_scale(FbCanvas *c, double most)
{
    double decade = pow(10, floor(log10(most / 3))), ratio = most / 3 / decade;
    double step = ratio < 2 ? decade : ratio < 5 ? 2 * decade : 5 * decade;
    double next = ratio < 2 ? 2 * decade : ratio < 5 ? 5 * decade : 10 * decade;
    float crowded = fb_smoothstep(0.92f, 1, (float)(most / 3 / next));
    fb_font(c, FB_SANS, 14);
    fb_text_align(c, FB_ALIGN_CENTER, FB_BASELINE);
    for (int pass = 0; pass < 2; pass++) {
        double apart = pass ? next : step;
        for (int i = 0; i * apart < 1.1 * most; i++) {
            float x = plot.x + plot.width * (float)(i * apart / most);
            bool stays = fabs(remainder(i * apart, next)) < step / 4;
            bool is_new = fabs(remainder(i * apart, step)) > step / 4;
            float shown = (pass ? (is_new ? crowded : 1) : (stays ? 0 : 1 - crowded)) *
                          (1 - fb_smoothstep(1.02f, 1.1f, (float)(i * apart / most)));
            fb_fill(c, fb_alpha(FAINT, 0.16f * shown));
            fb_rect(c, x - 0.5f, plot.y - 8, 1, plot.height + 8);
            fb_fill(c, fb_alpha(FAINT, shown));
            fb_text(c, x, plot.y - 18,
                    fb_format_number(i * apart, (int)fmax(0, -log10(decade) + 0.5)));
        }
    }
}

static void draw_bar(FbCanvas *c, int bar, float place, double value, double most)
{
    float pitch = plot.height / (float)bars, thickness = 0.74f * pitch;
    float y = plot.y + (place + 0.5f) * pitch, length = plot.width * (float)(value / most);
    float shown = fb_clamp((float)bars - place, 0, 1);
    FbColor color =
        fb_alpha(fb_rgb(PALETTE[(first_color + bar) % (sizeof PALETTE / sizeof *PALETTE)]), shown);
    FbColor root = fb_mix_oklab(color, fb_alpha(SHADE, shown), 0.28f);
    fb_fill_gradient(c, fb_linear_gradient(plot.x, 0, plot.x + length, 0, root, color));
    fb_rounded_rect(c, plot.x, y - thickness / 2, length, thickness, 7);

    const char *name = fb_table_heading(table, bar + 1);
    float size = fminf(LABEL_SIZE, 0.6f * pitch);
    fb_font(c, FB_SANS, size);
    fb_text_size(c, size * fminf(1, (plot.x - 40) / fb_text_width(c, name)));
    fb_text_align(c, FB_ALIGN_RIGHT, FB_MIDDLE);
    fb_fill(c, fb_alpha(INK, shown));
    fb_text(c, plot.x - 16, y, name);
    fb_font(c, FB_SANS_BOLD, size);
    fb_text_align(c, FB_ALIGN_LEFT, FB_MIDDLE);
    fb_fill(c, color);
    fb_text(c, plot.x + length + 12, y, fb_format_number(value, decimals));
}

// The name of the moment rolls over like a counter, above a line that shows how far the race is.
static void draw_time(FbCanvas *c, double seconds)
{
    const float right = WIDTH - 60, y = 676;
    double row = row_at(seconds);
    fb_fill(c, fb_alpha(FAINT, 0.22f));
    fb_rounded_rect(c, plot.x, y - 2, right - plot.x, 4, 2);
    for (int i = 0; table.rows <= 60 && i < table.rows; i++) {
        fb_fill(c, i <= row ? INK : fb_mix(PAPER, FAINT, 0.4f));
        fb_circle(c, fb_map((float)i, 0, (float)table.rows - 1, plot.x, right), y, 4);
    }
    float reached = (right - plot.x) * (float)row / (float)(table.rows - 1);
    fb_fill(c, INK);
    fb_rounded_rect(c, plot.x, y - 2, reached, 4, 2);
    fb_circle(c, plot.x + reached, y, 7);

    fb_push(c);
    fb_clip_rect(c, plot.x, y - 136, WIDTH, 112);
    fb_text_align(c, FB_ALIGN_RIGHT, FB_BASELINE);
    fb_fill(c, fb_alpha(INK, 0.85f));
    float rolled = fb_tween(row - floor(row), 0.4, 0.6, FB_EASE_IN_OUT_CUBIC);
    for (int i = 0; i < 2 && (int)row + i < table.rows; i++) {
        const char *name = fb_table_text(table, (int)row + i, 0);
        fb_font(c, FB_SANS_BOLD, 104);
        fb_text_size(c, 104 * fminf(1, 360 / fb_text_width(c, name)));
        fb_text(c, right + 6, y - 42 + 112 * ((float)i - rolled), name);
    }
    fb_pop(c);
}

static void draw(FbCanvas *c, FbTime t)
{
    double seconds = 12 * t.phase, most = 0;
    fb_background(c, PAPER);
    fb_camera_top_left(c);
    fb_translate(c, (fb_width(c) - WIDTH) / 2, 0, 0);

    const char *title = fb_table_heading(table, 0);
    fb_fill(c, INK);
    fb_font(c, FB_SANS_BOLD, 34);
    fb_text_size(c, 34 * fminf(1, (WIDTH - 120) / fb_text_width(c, title)));
    fb_text(c, 60, 78, title);

    float places[MOST_BARS] = {};
    find_places(seconds, places);
    for (int bar = 0; bar < count; bar++)
        most = fmax(most, value_at(bar, seconds));
    most = most > 0 ? most : 1;
    draw_scale(c, most);
    for (int bar = 0; bar < count; bar++) {
        if (places[bar] < (float)bars)
            draw_bar(c, bar, places[bar], value_at(bar, seconds), most);
    }
    draw_time(c, seconds);
}

// clang-format off
FB_SCENE(chart,
    .description = "A bar-chart race from a CSV file",
    .width = WIDTH, .height = HEIGHT, .duration = 12,
    .params = {
        FB_PARAM(data, "a CSV file: a row for each moment, and a column for each bar"),
        FB_PARAM(bars, "how many are shown", .min = 1, .max = 40),
        FB_PARAM(decimals, "of the figures", .min = 0, .max = 6),
    },
    .setup = setup, .draw = draw);
