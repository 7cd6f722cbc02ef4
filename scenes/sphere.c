// A globe of latitude and longitude strips, with six rainbows from pole to pole.
// After Spherical Geometry, Daniel Shiffman's 25th Coding Challenge.
#include <flipbook.h>

enum {
    RADIUS = 200,
    RAINBOWS = 6,
    FEWEST_COLOR_ROWS = 200,
    CRUDE_DETAIL = 40,
    JIGGLES_A_LOOP = 360
};

typedef enum { SOLID, WIREFRAME, POINTS } Look;

static int detail = 200;
static Look look = SOLID;
static bool stripes, morph;
static const char *texture;
static float jiggle, noise;

static FbTexture image;
static FbMesh still_globe;
static float first_hue, first_turn;

// Detail may be fractional: then the last strip and the last column are still growing.
typedef struct {
    float detail;
    int strips; // and as many columns
    int splits; // rows to a strip, so that a crude solid still has room for its rainbows
    float phase;
} Globe;

static FbVec3 corner(const Globe *globe, int strip, int column)
{
    bool is_pole = strip == 0 || strip >= globe->strips;
    column = is_pole ? 0 : column % globe->strips;
    float polar = FB_PI * fminf((float)strip / globe->detail, 1);
    float azimuth = FB_TAU * (float)column / globe->detail;
    FbVec3 out = fb_vec3(sinf(polar) * cosf(azimuth), sinf(polar) * sinf(azimuth), cosf(polar));

    FbVec3 point = fb_times(out, RADIUS);
    if (noise > 0) { // drifting round a circle through the noise closes the loop
        FbVec3 probe = fb_add(fb_times(out, 2), fb_orbit(FB_TAU * globe->phase, 0, 1));
        point = fb_add(point, fb_times(out, noise * (2 * fb_noise(probe.x, probe.y, probe.z) - 1)));
    }
    if (jiggle > 0) {
        int64_t key =
            3 * (((int64_t)(globe->phase * JIGGLES_A_LOOP + 0.5f) * 4096 + strip) * 4096 + column);
        FbVec3 nudge =
            fb_vec3(fb_hash(key) - 0.5f, fb_hash(key + 1) - 0.5f, fb_hash(key + 2) - 0.5f);
        point = fb_add(point, fb_times(fb_normalize(nudge), jiggle));
    }
    return point;
}

// A striped globe has two rows at each border between strips, so that the colour changes at once.
static int rows_a_strip(const Globe *globe)
{
    return globe->splits + stripes;
}

static int row_count(const Globe *globe)
{
    return globe->strips * rows_a_strip(globe) - stripes;
}

// Returns the strip, and how far down it the row lies.
static int locate(const Globe *globe, float v, float *along)
{
    int row = (int)lroundf(v * (float)row_count(globe));
    *along = (float)(row % rows_a_strip(globe)) / (float)globe->splits;
    return row / rows_a_strip(globe);
}

static FbVec3 position_at(float u, float v, const void *context)
{
    const Globe *globe = context;
    float along = 0;
    int strip = locate(globe, v, &along), column = (int)lroundf(u * (float)globe->strips);
    FbVec3 upper = corner(globe, strip, column);
    return along > 0 ? fb_between(upper, corner(globe, strip + 1, column), along) : upper;
}

static FbColor color_at(float, float v, const void *context)
{
    const Globe *globe = context;
    float along = 0;
    int strip = locate(globe, v, &along);
    float latitude =
        fb_lerp((float)strip, fminf((float)strip + 1, globe->detail), along) / globe->detail;
    return fb_hsb(first_hue + RAINBOWS * latitude, texture ? 0 : 1,
                  stripes && strip % 2 ? 0.1f : 1);
}

static void trace(FbCanvas *c, const Globe *globe, int row, int column)
{
    float u = (float)column / (float)globe->strips, v = (float)row / (float)row_count(globe);
    fb_stroke(c, color_at(u, v, globe));
    fb_vertex(c, position_at(u, v, globe));
}

static FbMesh build_lattice(const Globe *globe)
{
    FbCanvas *c = fb_mesh_begin();
    for (int row = 0; row <= row_count(globe) + stripes; row += rows_a_strip(globe)) {
        fb_begin(c, look == POINTS ? FB_POINTS : FB_LINE_LOOP);
        for (int column = 0; column < globe->strips; column++)
            trace(c, globe, row < row_count(globe) ? row : row_count(globe), column);
        fb_end(c);
    }
    for (int column = 0; look == WIREFRAME && column < globe->strips; column++) {
        fb_begin(c, FB_LINE_STRIP);
        for (int row = 0; row <= row_count(globe); row++)
            trace(c, globe, row, column);
        fb_end(c);
    }
    return fb_mesh_end(c);
}

static FbMesh build(float phase)
{
    Globe globe = { morph ? 3 * powf((float)detail / 3, fb_swing(phase)) : (float)detail,
                    .phase = phase };
    globe.strips = (int)ceilf(globe.detail - 1e-3f);
    globe.splits = (FEWEST_COLOR_ROWS + globe.strips - 1) / globe.strips;
    if (look != SOLID)
        return build_lattice(&globe);
    return fb_mesh_surface((FbSurface){ position_at, color_at, &globe, globe.strips,
                                        row_count(&globe), .solid = jiggle == 0 });
}

static bool is_changing()
{
    return morph || jiggle > 0 || noise > 0;
}

static void setup(FbRandom *random)
{
    if (texture && look != SOLID)
        fb_fail("a texture needs look=solid");
    first_hue = fb_random_variation(random, 0.5f);
    first_turn = fb_random_variation(random, FB_PI);
    if (texture)
        image = fb_load_texture(texture);
    if (!is_changing())
        still_globe = build(0);
}

static void draw(FbCanvas *c, FbTime t)
{
    fb_background(c, fb_gray(0));
    fb_camera(c, (FbCamera){ .eye = { 0, 0, 500 } });
    fb_lights(c);
    fb_shading(c, FB_PER_VERTEX);
    if (morph || detail < CRUDE_DETAIL)
        fb_normals(c, FB_NORMALS_FLAT);
    fb_texture(c, image);
    fb_stroke_width(c, fminf((look == POINTS ? 240 : 80) / (float)detail, look == POINTS ? 5 : 2));

    fb_rotate_y(c, first_turn + FB_TAU * t.phase);
    fb_rotate_x(c, fb_radians(-65));
    fb_mesh(c, is_changing() ? build(t.phase) : still_globe);
}

// clang-format off
FB_SCENE(sphere,
    .description = "A globe of strips, with six rainbows from pole to pole",
    .credit = "After Spherical Geometry by Daniel Shiffman, The Coding Train",
    .width = 600, .height = 600, .duration = 6,
    .params = {
        FB_PARAM(detail, "strips, and columns around", .min = 3, .max = 2000),
        FB_PARAM(look, "what is drawn", .choices = FB_CHOICES("solid", "wireframe", "points")),
        FB_PARAM(stripes, "darken every other strip; try it with detail=24"),
        FB_PARAM(texture, "a PNG map to wrap around it"),
        FB_PARAM(jiggle, "how far each corner jumps, anew in every frame", .min = 0, .max = 100),
        FB_PARAM(noise, "height of smooth, drifting hills", .min = 0, .max = 150),
        FB_PARAM(morph, "grow from a crude solid to full detail and back"),
    },
    .setup = setup, .draw = draw);
