// Heavy use of text, paths, images, layers, shadows, models and motion blur.
#include <flipbook.h>

typedef enum { TEXT, STROKE, FILL, SPRITES, LAYERS, SHADOWS, CROWD, MOVER } Feature;
enum { IMAGES = 16, IMAGE_SIDE = 32, LINE_LETTERS = 400 };

static Feature feature;
static int count = 1000;
static const char *model;
static FbTexture images[IMAGES];
static FbModel walker;
static FbEnvironment room;

static FbTexture make_image(int number)
{
    FbColor colors[IMAGE_SIDE * IMAGE_SIDE];
    for (int i = 0; i < IMAGE_SIDE * IMAGE_SIDE; i++) {
        int row = i / IMAGE_SIDE, column = i % IMAGE_SIDE;
        float out = hypotf((float)column - 15.5f, (float)row - 15.5f) / 16;
        colors[i] = fb_alpha(fb_hsb((float)number / IMAGES + out / 4, 0.5f, 1),
                             fb_smoothstep(1, 0.7f, out));
    }
    return fb_image_from_colors(IMAGE_SIDE, IMAGE_SIDE, colors);
}

static void setup(FbRandom *)
{
    for (int i = 0; feature == SPRITES && i < IMAGES; i++)
        images[i] = make_image(i);
    if (feature == CROWD) {
        walker = fb_load_model(model);
        room = fb_load_environment(nullptr);
    }
}

static FbPoint scattered(const FbCanvas *c, int64_t index)
{
    return (FbPoint){ (fb_hash(2 * index) - 0.5f) * fb_width(c),
                      (fb_hash(2 * index + 1) - 0.5f) * fb_height(c) };
}

// It scrolls, and is as small as it must be to fit.
static void draw_text(FbCanvas *c, FbTime t)
{
    int lines = (count + LINE_LETTERS - 1) / LINE_LETTERS;
    float pitch = fminf(fb_height(c) / (float)lines, 11);
    fb_text_size(c, 0.8f * pitch);
    for (int64_t line = 0; line < lines; line++) {
        char text[LINE_LETTERS + 1] = {};
        for (int i = 0; i < LINE_LETTERS; i++) {
            int letter = (int)(32 * fb_hash(line * LINE_LETTERS + i));
            text[i] = (char)(letter < 26 ? 'a' + letter : ' ');
        }
        fb_text(c, -950, 530 - pitch * (float)line + 0.3f * (float)t.frame, text);
    }
}

// A spiral that wavers.
static void draw_path(FbCanvas *c, FbTime t)
{
    FbPath path = fb_path_new();
    for (int i = 0; i <= count; i++) {
        float along = (float)i / (float)count, angle = 40 * FB_TAU * along;
        float radius = 500 * along + 5 * sinf(0.7f * (float)i + FB_TAU * t.phase);
        fb_line_to(path, 1.7f * radius * cosf(angle), radius * sinf(angle));
    }
    if (feature == STROKE) {
        fb_no_fill(c);
        fb_stroke(c, fb_alpha(fb_gray(1), 0.8f));
        fb_stroke_width(c, 3);
    }
    fb_fill_rule(c, FB_EVEN_ODD);
    fb_path(c, path);
}

static void draw_sprites(FbCanvas *c, FbTime t)
{
    for (int i = 0; i < count; i++) {
        FbPoint at = scattered(c, i);
        fb_push(c);
        fb_translate(c, at.x, at.y, 0);
        fb_rotate_z(c, (float)i + FB_TAU * t.phase);
        fb_tint(c, fb_hsb(fb_hash(-i), 0.4f, 1));
        fb_image(c, images[i % IMAGES], -12, -12, 24, 24);
        fb_pop(c);
    }
}

static void draw_layers(FbCanvas *c, FbTime t)
{
    for (int i = 0; i < count; i++) {
        fb_layer_begin(c);
        fb_layer_opacity(c, 0.6f);
        fb_layer_blend(c, i % 2 ? FB_LAYER_SCREEN : FB_LAYER_NORMAL);
        for (int j = 0; j < 5; j++) {
            FbPoint at = scattered(c, 5 * i + j);
            fb_fill(c, fb_hsb(fb_hash(-i), 0.7f, 0.8f));
            fb_circle(c, at.x + 50 * fb_swing(t.phase), at.y, 120);
        }
        fb_layer_end(c);
    }
}

// They stand in a square on a floor. Of the mover's, only the first moves.
static void draw_field(FbCanvas *c, FbTime t)
{
    int side = (int)ceilf(sqrtf((float)count));
    float width = 3 * (float)side;
    fb_camera(c, (FbCamera){ .eye = fb_orbit(0.4f, 0.6f, 0.8f * width) });
    fb_ambient_light(c, fb_gray(0.3f));
    fb_directional_light(c, fb_gray(0.7f), fb_vec3(-1, -2, -1));
    if (feature == SHADOWS)
        fb_shadows(c, 0.2f);
    if (feature == CROWD)
        fb_environment_light(c, room, 0.5f);
    else
        fb_box(c, width + 3, 0.1f, width + 3);
    for (int i = 0; i < count; i++) {
        int row = i / side, column = i % side;
        bool moves = feature != MOVER || i == count / 2 + side / 2;
        fb_push(c);
        fb_translate(c, 3 * (float)column - width / 2, 1.2f, 3 * (float)row - width / 2);
        fb_fill(c, fb_hsb(fb_hash(i), 0.6f, 1));
        if (feature == CROWD) {
            fb_model(c, walker, (FbPose){ "walk", t.seconds + fb_hash(i) });
        } else {
            fb_rotate_x(c, (float)i + (moves ? 60 * FB_TAU * t.phase : 0));
            fb_box(c, 1.4f, 1.4f, 1.4f);
        }
        fb_pop(c);
    }
}

static void draw(FbCanvas *c, FbTime t)
{
    static void (*const FLAT[])(FbCanvas *, FbTime) = {
        [TEXT] = draw_text,       [STROKE] = draw_path,   [FILL] = draw_path,
        [SPRITES] = draw_sprites, [LAYERS] = draw_layers,
    };
    fb_background(c, fb_gray(0.1f));
    if (feature > LAYERS) {
        draw_field(c, t);
        return;
    }
    fb_camera_2d(c);
    FLAT[feature](c, t);
}

// clang-format off
FB_SCENE(features,
    .width = 1920, .height = 1080, .duration = 10,
    .params = {
        FB_PARAM(feature, "what to draw", .choices = FB_CHOICES(
            "text", "stroke", "fill", "sprites", "layers", "shadows", "crowd", "mover")),
        FB_PARAM(count, "how many", .min = 1),
        FB_PARAM(model, "for feature=crowd: one with an animation named walk"),
    },
    .setup = setup, .draw = draw);
