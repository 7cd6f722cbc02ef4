// A ten-second title sequence that loops: paths, gradients, clipping and lettering that moves.
#include <flipbook.h>

enum { WIDTH = 1280, HEIGHT = 720, RIDGES = 5, RIDGE_POINTS = 140, STARS = 220 };

constexpr float SUN_RADIUS = 190;
constexpr float BASELINE = 356;
static const char TITLE[] = "FLIPBOOK", MOTTO[] = "EVERY FRAME, THE SAME EVERY TIME";
static const FbColor CREAM = FB_RGB(0xfff4e0), INK = FB_RGB(0x140c2e);

static FbPath flight;

static void setup(FbRandom *)
{
    flight = fb_path_from_svg("M-40 330C90 290 150 230 215 170S250 50 190 70 170 190 330 150"
                              "S560 60 760 75 1010 190 1120 160 1260 60 1340 30");
}

// From 0 to 1 over `length` seconds, and back to 0 from second `leave` on.
static float stay(FbTime t, double enter, double leave, double length)
{
    return fb_tween(t.seconds, enter, enter + length, FB_EASE_OUT_CUBIC) *
           (1 - fb_tween(t.seconds, leave, leave + length, FB_EASE_IN_OUT_SINE));
}

static FbColor by_light(uint32_t night, uint32_t dawn, float light)
{
    return fb_mix_oklab(fb_rgb(night), fb_rgb(dawn), light);
}

static void draw_sky(FbCanvas *c, FbTime t, float light)
{
    float left = (WIDTH - fb_width(c)) / 2;
    FbGradient sky = fb_linear_gradient(0, 0, 0, 560, by_light(0x060820, 0x1b1450, light),
                                        by_light(0x5a3080, 0xffa860, light));
    fb_add_stop(&sky, 0.45f, by_light(0x151545, 0x6a2878, light));
    fb_add_stop(&sky, 0.75f, by_light(0x2c2062, 0xe0506e, light));
    fb_fill_gradient(c, sky);
    fb_rect(c, left, 0, fb_width(c), HEIGHT);
    for (int i = 0; i < STARS; i++) {
        float height = fb_hash(3 * i + 1), twinkle = fb_loop_noise((float)i, 0, t.phase, 9);
        fb_fill(c, fb_alpha(CREAM, 1.5f * twinkle * (1 - height) * (1 - 0.55f * light)));
        fb_circle(c, left + fb_width(c) * fb_hash(3 * i), 470 * height,
                  0.5f + 1.2f * powf(fb_hash(3 * i + 2), 4));
    }
}

static void draw_sun(FbCanvas *c, FbTime t, float light)
{
    fb_push(c);
    fb_translate(c, WIDTH / 2.0f, fb_lerp(800, 322, light), 0);
    FbColor glow = fb_rgb(0xff8a5c);
    FbGradient halo = fb_radial_gradient(0, 0, 460, fb_alpha(glow, 0.8f), fb_alpha(glow, 0));
    fb_add_stop(&halo, 0.45f, fb_alpha(glow, 0.26f));
    fb_add_stop(&halo, 0.7f, fb_alpha(glow, 0.07f));
    fb_fill_gradient(c, halo);
    fb_circle(c, 0, 0, 460);
    fb_fill_gradient(
        c, fb_linear_gradient(0, -SUN_RADIUS, 0, SUN_RADIUS, fb_rgb(0xffc24d), fb_rgb(0xff2d5e)));
    fb_circle(c, 0, 0, SUN_RADIUS);

    // A ring that draws itself from the top, both ways at once, inside a ring of dots.
    float ring = stay(t, 1.6, 7.9, 1.6);
    FbPath circle = fb_path_new();
    fb_add_ellipse(circle, 0, 0, SUN_RADIUS + 20, SUN_RADIUS + 20);
    fb_no_fill(c);
    fb_stroke(c, fb_alpha(CREAM, 0.7f));
    fb_stroke_width(c, 1.5f);
    fb_path(c, fb_path_trim(circle, 0.75f - ring / 2, 0.75f + ring / 2));
    fb_stroke(c, fb_alpha(CREAM, 0.6f * ring));
    fb_stroke_width(c, 3);
    fb_dash(c, 0, FB_TAU * (SUN_RADIUS + 38) / 90, 160 * t.phase);
    fb_circle(c, 0, 0, SUN_RADIUS + 38);
    fb_pop(c);
}

static void draw_paper_plane(FbCanvas *c, FbTime t)
{
    float flown = fb_tween(t.seconds, 2.6, 8.4, FB_EASE_IN_OUT_SINE);
    if (flown == 0)
        return;
    fb_push(c);
    fb_no_fill(c);
    fb_stroke(c, fb_alpha(CREAM, 0.55f * stay(t, 2.6, 8, 1)));
    fb_stroke_width(c, 1.5f);
    fb_dash(c, 6, 8, 0);
    fb_path(c, fb_path_trim(flight, 0, flown));

    FbPathPoint at = fb_path_at(flight, flown);
    float shown = stay(t, 2.6, 8.2, 0.5);
    fb_translate(c, at.x, at.y, 0);
    fb_rotate_z(c, at.angle);
    fb_no_stroke(c);
    fb_fill(c, fb_alpha(fb_rgb(0xe0a8b0), shown));
    fb_svg_path(c, "M34 0-6-4-3 8z");
    fb_fill(c, fb_alpha(CREAM, shown));
    fb_svg_path(c, "M34 0-12-17-6-4zM34 0-5 3-9 16z");
    fb_pop(c);
}

// Each letter's outline draws itself; then it fills, hops, and in the end drops behind the hills.
static void draw_title(FbCanvas *c, FbTime t)
{
    fb_push(c);
    fb_font(c, FB_SANS_BOLD, 132);
    fb_letter_spacing(c, fb_lerp(0.04f, 0.12f, fb_tween(t.seconds, 0.8, 9, FB_EASE_OUT_SINE)));
    fb_text_align(c, FB_ALIGN_CENTER, FB_BASELINE);
    fb_stroke_width(c, 2);
    fb_stroke_join(c, FB_JOIN_ROUND);
    FbGlyphs letters = fb_text_glyphs(c, WIDTH / 2.0f, BASELINE, TITLE);
    for (int i = 0; i < letters.count; i++) {
        FbGlyph letter = letters.items[i];
        double own = t.seconds - 0.09 * i;
        float drawn = fb_tween(own, 0.9, 2.4, FB_EASE_IN_OUT_CUBIC);
        float filled = fb_tween(own, 2.3, 2.9, FB_EASE_OUT_QUAD);
        float landed = fb_spring(own - 2.3, (FbSpring){ .period = 0.6f, .bounce = 0.55f });
        float fallen = fb_tween(own, 7.9, 8.7, FB_EASE_IN_BACK);
        fb_push(c);
        fb_translate(c, letter.x + letter.width / 2, letter.y - 22 * (1 - landed) + 420 * fallen,
                     0);
        fb_rotate_z(c, fallen * (fb_hash(1000 + i) - 0.5f));
        fb_translate(c, -letter.width / 2, 6, 0);
        fb_fill(c, fb_alpha(INK, 0.3f * filled));
        fb_path(c, letter.path);
        fb_translate(c, 0, -6, 0);
        fb_fill_gradient(c, fb_linear_gradient(0, -96, 0, 0, fb_alpha(fb_gray(1), filled),
                                               fb_alpha(fb_rgb(0xffe2c0), filled)));
        fb_path(c, letter.path);
        fb_no_fill(c);
        fb_stroke(c, fb_alpha(CREAM, 1 - filled));
        fb_path(c, fb_path_trim(letter.path, 0, drawn));
        fb_pop(c);
    }
    fb_pop(c);
}

// Ridge 0 is the farthest. They part around the sun, and the nearer ones sway more.
static void draw_ridge(FbCanvas *c, FbTime t, float light, int ridge)
{
    float near = (float)ridge / (RIDGES - 1), level = fb_lerp(488, 604, near);
    float sway = fb_lerp(6, 46, near) * sinf(FB_TAU * t.phase), reach = fb_width(c) / 2 + 60;
    FbPoint points[RIDGE_POINTS];
    for (int i = 0; i < RIDGE_POINTS; i++) {
        float x = fb_map((float)i, 0, RIDGE_POINTS - 1, -reach, reach);
        float along = x / fb_lerp(170, 420, near);
        float peaks = 0.62f - fabsf(fb_noise(along, 7.0f * ridge, 0) - 0.5f) * 1.5f;
        float rough = peaks + 0.35f * (fb_fractal_noise(fb_vec3(3 * along, ridge, 9), 3) - 0.5f);
        float flank = fb_smoothstep(80, 700, fabsf(x));
        points[i] = (FbPoint){ WIDTH / 2.0f + x + sway,
                               level - fb_lerp(85, 30, near) * flank -
                                   (rough - 0.5f) * fb_lerp(50, 170, flank) * (1 - 0.55f * near) };
    }
    FbPath hills = fb_path_new();
    fb_add_spline(hills, points, RIDGE_POINTS, false);
    fb_line_to(hills, points[RIDGE_POINTS - 1].x, HEIGHT);
    fb_line_to(hills, points[0].x, HEIGHT);
    FbColor haze = by_light(0x35246a, 0xe8588a, light);
    FbColor crest = fb_mix_oklab(by_light(0x20184e, 0x8a2c80, light), INK, near);
    fb_fill_gradient(c, fb_linear_gradient(0, level - 70, 0, level + 60, crest,
                                           fb_mix_oklab(crest, haze, 0.75f * (1 - near))));
    fb_path(c, hills);
}

// The words rise out of a slot, which is a clip.
static void draw_motto(FbCanvas *c, FbTime t)
{
    const float y = 664;
    fb_push(c);
    fb_font(c, FB_SANS, 17);
    fb_letter_spacing(c, 0.32f);
    fb_text_align(c, FB_ALIGN_CENTER, FB_MIDDLE);
    float gap = fb_text_width(c, MOTTO) / 2 + 28, rule = 110 * stay(t, 4.2, 7.7, 1);
    fb_fill(c, fb_rgb(0xff9a6a));
    fb_rect(c, WIDTH / 2.0f + gap, y - 0.5f, rule, 1);
    fb_rect(c, WIDTH / 2.0f - gap - rule, y - 0.5f, rule, 1);
    fb_clip_rect(c, 0, y - 14, WIDTH, 28);
    fb_fill(c, CREAM);
    FbGlyphs letters = fb_text_glyphs(c, WIDTH / 2.0f, y, MOTTO);
    for (int i = 0; i < letters.count; i++) {
        FbGlyph letter = letters.items[i];
        float shown = stay(t, 3.5 + 0.12 * letter.word, 7.8 + 0.06 * letter.word, 0.7);
        fb_push(c);
        fb_translate(c, letter.x, letter.y + 26 * (1 - shown), 0);
        fb_path(c, letter.path);
        fb_pop(c);
    }
    fb_pop(c);
}

static void draw(FbCanvas *c, FbTime t)
{
    t.seconds = 10 * t.phase;
    float light = fb_tween(t.seconds, 0, 2.8, FB_EASE_IN_OUT_SINE) -
                  fb_tween(t.seconds, 8, 10, FB_EASE_IN_OUT_SINE);
    fb_background(c, INK);
    fb_camera_top_left(c);
    fb_translate(c, (fb_width(c) - WIDTH) / 2, 0, 0);
    draw_sky(c, t, light);
    draw_sun(c, t, light);
    draw_paper_plane(c, t);
    draw_title(c, t);
    for (int ridge = 0; ridge < RIDGES; ridge++)
        draw_ridge(c, t, light, ridge);
    draw_motto(c, t);
}

// clang-format off
FB_SCENE(title,
    .description = "A title sequence: paths, gradients and lettering that moves",
    .width = WIDTH, .height = HEIGHT, .duration = 10,
    .setup = setup, .draw = draw);
