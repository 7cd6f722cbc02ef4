// flipbook's scene API. This header is all that a scene includes, and it is the reference manual.
//
// A scene is a `draw` function that paints one moment, an optional `setup` that runs once before
// it, and the FB_SCENE declaration at the end of this file:
//
//     #include <flipbook.h>
//
//     static void draw(FbCanvas *c, FbTime t)
//     {
//         fb_background(c, fb_rgb(0x102030));
//         fb_lights(c);
//         fb_rotate_y(c, FB_TAU * t.phase);
//         fb_box(c, 200, 200, 200);
//     }
//
//     FB_SCENE(cube, .duration = 4, .draw = draw);
//
// The one rule: `draw` paints from the time it is given and remembers nothing. Frames are drawn
// out of order, in several processes, and sometimes more than once. What must carry over from
// frame to frame belongs in `step`.
//
// Space is right-handed with y up. Angles are radians and times are seconds. In an option struct,
// a field left at zero takes its default. A scene frees nothing. A call that makes no sense ends
// the render with a message that names it.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What `draw` paints on. It starts every frame afresh: matrix, style, camera and lights.
typedef struct FbCanvas FbCanvas;

// ---- Numbers and vectors ------------------------------------------------------------------------

#define FB_PI 3.14159265358979323846f
#define FB_TAU (2 * FB_PI)

static inline float fb_radians(double degrees)
{
    return (float)(fmod(degrees, 360) * (3.14159265358979323846 / 180));
}

static inline float fb_lerp(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static inline float fb_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

// Eases from 0 to 1 as `value` goes from `low` to `high`.
static inline float fb_smoothstep(float low, float high, float value)
{
    float x = fb_clamp((value - low) / (high - low), 0, 1);
    return x * x * (3 - 2 * x);
}

// Eases from 0 up to 1 and back as `phase` goes from 0 to 1.
static inline float fb_swing(float phase)
{
    return 0.5f - 0.5f * cosf(FB_TAU * phase);
}

typedef struct {
    float x, y, z;
} FbVec3;

static inline FbVec3 fb_vec3(float x, float y, float z)
{
    return (FbVec3){ x, y, z };
}

static inline FbVec3 fb_add(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline FbVec3 fb_sub(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline FbVec3 fb_times(FbVec3 v, float factor)
{
    return fb_vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline FbVec3 fb_between(FbVec3 from, FbVec3 to, float amount)
{
    return fb_add(from, fb_times(fb_sub(to, from), amount));
}

static inline float fb_dot(FbVec3 a, FbVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline FbVec3 fb_cross(FbVec3 a, FbVec3 b)
{
    return fb_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float fb_length(FbVec3 v)
{
    return sqrtf(fb_dot(v, v));
}

// The zero vector stays zero.
static inline FbVec3 fb_normalize(FbVec3 v)
{
    float length = fb_length(v);
    return length > 0 ? fb_times(v, 1 / length) : v;
}

// The point at `distance` from the origin: `yaw` turns it from +z toward +x, `pitch` raises it.
static inline FbVec3 fb_orbit(float yaw, float pitch, float distance)
{
    return fb_times(fb_vec3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)),
                    distance);
}

// ---- Colour -------------------------------------------------------------------------------------
// Channels are sRGB values from 0 to 1, and are lit and blended as they stand, as in Processing.
// Paint saturates outside that range; lights may be brighter than 1. Alpha 1 is opaque.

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
    {                                                                                              \
        (float)((hex) >> 16 & 255) / 255, (float)((hex) >> 8 & 255) / 255,                         \
            (float)((hex)&255) / 255, 1                                                            \
    }

static inline FbColor fb_rgb(uint32_t rrggbb)
{
    return (FbColor)FB_RGB(rrggbb);
}

static inline FbColor fb_alpha(FbColor color, float alpha)
{
    return (FbColor){ color.r, color.g, color.b, alpha };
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

// ---- Chance -------------------------------------------------------------------------------------
// All of it follows --seed, and gives the same numbers on every machine and in every release.
// `setup` and `step` get the generator. Call it once per statement: compilers differ in the order
// in which they evaluate arguments.

typedef struct FbRandom FbRandom;

float fb_random(FbRandom *random, float low, float high); // never `high` itself
int fb_random_int(FbRandom *random, int low, int high);   // never `high` itself
bool fb_random_chance(FbRandom *random, float probability);
float fb_random_gaussian(FbRandom *random); // mean 0, standard deviation 1
FbVec3 fb_random_direction(FbRandom *random);
// Up to `reach` either way, but 0 under seed 0: for variations on a composition made by hand.
float fb_random_variation(FbRandom *random, float reach);

// These keep no state, so `draw` may call them too.
float fb_hash(int64_t index);              // from 0 to 1, unrelated from one index to the next
float fb_noise(float x, float y, float z); // smooth, from 0 to 1, with features about 1 apart
float fb_fractal_noise(FbVec3 point, int octaves); // each octave half the size and strength

// ---- The frame ----------------------------------------------------------------------------------

// Black unless set. A scene whose first frame has no opaque background leaves trails: each frame is
// laid over the one before. Alpha is then how fast they fade, and 0 keeps them for ever.
void fb_background(FbCanvas *c, FbColor color);

// Everything in the frame fades to this colour, between two view depths.
void fb_fog(FbCanvas *c, FbColor color, float start, float end);

// The frame in scene pixels. The height is always the scene's own, whatever --size says; the width
// follows the shape of the output. So a larger render is the same picture, sharper.
float fb_width(const FbCanvas *c);
float fb_height(const FbCanvas *c);

typedef enum {
    FB_ORDER_DEPTH,   // the default: opaque things, then translucent ones from far to near
    FB_ORDER_CALLS,   // as called, with the depth test: a translucent thing hides later ones behind
    FB_ORDER_PAINTER, // as called, each over the last
} FbOrder;

void fb_order(FbCanvas *c, FbOrder order); // for the whole frame

// ---- Camera -------------------------------------------------------------------------------------
// A frame has one camera; set it before drawing. --orbit and --zoom move it about its target.
// The default looks at the origin from +z, from where a unit at z = 0 is one scene pixel.

typedef struct {
    FbVec3 eye, target;
    FbVec3 up;     // +y
    float fov;     // vertical; 60 degrees
    float height;  // if set, the camera is orthographic and sees this many units from bottom to top
    float nearest; // what is closer is cut away; 1/1000 of the way to the target. There is no far
    float aperture; // the diameter of the lens, in scene units. Above 0 it gives depth of field
    float focus;    // the view depth that is sharp; the target's
} FbCamera;

void fb_camera(FbCanvas *c, FbCamera camera);
// For flat sketches: orthographic, in scene pixels, the origin in the middle, in painter's order.
void fb_camera_2d(FbCanvas *c);
// How far in front of the camera a point lies, under the current matrix.
float fb_view_depth(const FbCanvas *c, FbVec3 point);

// ---- Transforms ---------------------------------------------------------------------------------
// Each call moves the axes for what follows. One stack saves the matrix and the style together.

void fb_push(FbCanvas *c);
void fb_pop(FbCanvas *c);
void fb_translate(FbCanvas *c, float x, float y, float z);
void fb_scale(FbCanvas *c, float x, float y, float z);
void fb_rotate_x(FbCanvas *c, float angle);
void fb_rotate_y(FbCanvas *c, float angle);
void fb_rotate_z(FbCanvas *c, float angle);
void fb_rotate(FbCanvas *c, float angle, FbVec3 axis);
// Moves the origin to `position`, and turns +y to point along `direction`: for a cylinder between
// two points, or a cone that faces the way it flies.
void fb_aim(FbCanvas *c, FbVec3 position, FbVec3 direction);
// Replaces the matrix with the camera's own axes: the eye at the origin, looking along -z.
void fb_camera_space(FbCanvas *c);

// ---- Style --------------------------------------------------------------------------------------
// Surfaces take the fill, at first white. Lines and points take the stroke, at first white too.
// After fb_stroke, surfaces also get outlines.

void fb_fill(FbCanvas *c, FbColor color);
void fb_no_fill(FbCanvas *c);
void fb_stroke(FbCanvas *c, FbColor color);
void fb_no_stroke(FbCanvas *c);
// In scene pixels, at any distance and under any matrix; at first 1. Strokes are never lit.
void fb_stroke_width(FbCanvas *c, float width);

// The first of each is the default. Edges of solids are always round.
typedef enum { FB_JOIN_MITER, FB_JOIN_ROUND, FB_JOIN_BEVEL } FbJoin; // a long miter is bevelled
typedef enum { FB_CAP_ROUND, FB_CAP_SQUARE, FB_CAP_BUTT } FbCap;     // also the shape of a point
typedef enum { FB_BLEND_OVER, FB_BLEND_ADD } FbBlend;

void fb_stroke_join(FbCanvas *c, FbJoin join);
void fb_stroke_cap(FbCanvas *c, FbCap cap);
void fb_blend(FbCanvas *c, FbBlend blend);

// ---- Light --------------------------------------------------------------------------------------
// Without lights, a surface shows its plain colour. A light is placed by the current matrix and
// shines on what is drawn after it, on both sides. There may be eight besides the ambient ones.

typedef struct {
    FbColor color;
    FbVec3 position, direction;
    float angle;         // from the axis to the rim; 45 degrees
    float concentration; // the light falls off as cos(angle from the axis) to this power
} FbSpot;

void fb_ambient_light(FbCanvas *c, FbColor color);
void fb_directional_light(FbCanvas *c, FbColor color, FbVec3 direction); // the way it travels
void fb_point_light(FbCanvas *c, FbColor color, FbVec3 position);
void fb_spot_light(FbCanvas *c, FbSpot spot);
// Later point and spot lights are divided by 1 + linear * distance + quadratic * distance^2.
void fb_light_falloff(FbCanvas *c, float linear, float quadratic);
// Half ambient, and half shining the way the camera looks.
void fb_lights(FbCanvas *c);
void fb_no_lights(FbCanvas *c);

typedef enum {
    FB_PER_PIXEL,  // the default: right for any mesh
    FB_PER_VERTEX, // faster, and the look of Processing and classic OpenGL
} FbShading;

typedef enum {
    FB_NORMALS_GIVEN,  // the default: a shape's own normals, and flat faces where it has none
    FB_NORMALS_FLAT,   // flat faces always
    FB_NORMALS_SMOOTH, // shapes begun from now on average their faces where their vertices meet
} FbNormals;

void fb_shading(FbCanvas *c, FbShading shading);
void fb_normals(FbCanvas *c, FbNormals normals);

// ---- Materials and textures ---------------------------------------------------------------------
// A fill is a matt material. These give a surface Blinn-Phong highlights.

// Adds highlights to the fill; black takes them away. 10 is dull and 100 is glossy.
void fb_shine(FbCanvas *c, FbColor color, float shininess);

typedef struct {
    FbColor ambient, diffuse, specular, emissive; // the diffuse alpha is the surface's
    float shininess;
} FbPhong;

// The presets of the OpenGL Programming Guide's teapots.
typedef enum {
    FB_EMERALD,
    FB_JADE,
    FB_OBSIDIAN,
    FB_PEARL,
    FB_RUBY,
    FB_TURQUOISE,
    FB_BRASS,
    FB_BRONZE,
    FB_CHROME,
    FB_COPPER,
    FB_GOLD,
    FB_SILVER,
    FB_BLACK_PLASTIC,
    FB_CYAN_PLASTIC,
    FB_GREEN_PLASTIC,
    FB_RED_PLASTIC,
    FB_WHITE_PLASTIC,
    FB_YELLOW_PLASTIC,
    FB_BLACK_RUBBER,
    FB_CYAN_RUBBER,
    FB_GREEN_RUBBER,
    FB_RED_RUBBER,
    FB_WHITE_RUBBER,
    FB_YELLOW_RUBBER,
} FbMaterial;

extern const char *const fb_material_names[]; // for a parameter's .choices

// Both replace the fill, until the next fb_fill.
void fb_material(FbCanvas *c, FbMaterial material);
void fb_phong(FbCanvas *c, FbPhong phong);

typedef struct {
    uint32_t id;
} FbTexture;

// Files are loaded in `setup`, from beside the scene's source. Their content is part of the recipe.
FbTexture fb_load_texture(const char *png_path);
const char *fb_load_text(const char *path);

// Multiplies the fill. (0, 0) is the image's top left and (1, 1) its bottom right; then it repeats.
// A handle that is zero means no texture.
void fb_texture(FbCanvas *c, FbTexture texture);
void fb_no_texture(FbCanvas *c);

// ---- Shapes, vertex by vertex -------------------------------------------------------------------
// Each vertex takes the fill (or, in points and lines, the stroke), the normal and the texture
// coordinates that are current when it is given. Winding does not matter.

typedef enum {
    FB_POINTS,
    FB_LINES,
    FB_LINE_STRIP,
    FB_LINE_LOOP,
    FB_TRIANGLES,
    FB_TRIANGLE_STRIP,
    FB_TRIANGLE_FAN,
    FB_QUADS,
    FB_QUAD_STRIP,
    FB_POLYGON, // flat, convex or not, and not crossing itself
} FbShape;

void fb_begin(FbCanvas *c, FbShape shape);
void fb_normal(FbCanvas *c, FbVec3 normal);
void fb_uv(FbCanvas *c, float u, float v);
void fb_vertex(FbCanvas *c, FbVec3 position);
void fb_end(FbCanvas *c);

void fb_point(FbCanvas *c, FbVec3 position);
void fb_line(FbCanvas *c, FbVec3 from, FbVec3 to);
void fb_triangle(FbCanvas *c, FbVec3 first, FbVec3 second, FbVec3 third);

// ---- Flat shapes, at z = 0 ----------------------------------------------------------------------

void fb_rect(FbCanvas *c, float left, float bottom, float width, float height);
void fb_circle(FbCanvas *c, float x, float y, float radius);
void fb_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y);
// Anticlockwise from +x. The fill is a slice of pie; the stroke follows the curve alone.
void fb_arc(FbCanvas *c, float x, float y, float radius, float from_angle, float to_angle);

// ---- Solids, centred on the origin --------------------------------------------------------------

void fb_box(FbCanvas *c, float width, float height, float depth);
void fb_sphere(FbCanvas *c, float radius);
void fb_cylinder(FbCanvas *c, float radius, float height); // along y
void fb_cone(FbCanvas *c, float radius, float height);     // its tip toward +y
void fb_torus(FbCanvas *c, float radius, float tube);      // around z
void fb_plane(FbCanvas *c, float width, float height);     // facing +z

// ---- Meshes -------------------------------------------------------------------------------------
// Geometry that is built once and drawn often. A mesh made in `setup` lasts for the run, and one
// made in `draw` for that frame. Its own colours multiply the fill and the stroke it is drawn with.

typedef struct {
    uint32_t id, frame;
} FbMesh;

void fb_mesh(FbCanvas *c, FbMesh mesh);

// Records whatever shapes are drawn on the returned canvas, with their transforms, colours and
// normals. The rest of the style, and whether there are outlines, is chosen when the mesh is drawn.
FbCanvas *fb_mesh_begin(void);
FbMesh fb_mesh_end(FbCanvas *recording);

typedef struct {
    float radius;        // 1
    int segments, rings; // around and from pole to pole; 48 and 24
} FbSphere;

typedef struct {
    float radius, tube;  // to the middle of the body, and of the body; 1 and a third of the radius
    int segments, sides; // around the ring and around the body; 48 and 24
} FbTorus;

typedef struct {
    float radius, height; // 1 and 1
    int segments;         // 48
} FbCylinder;

typedef enum { FB_TETRAHEDRON, FB_CUBE, FB_OCTAHEDRON, FB_DODECAHEDRON, FB_ICOSAHEDRON } FbSolid;

extern const char *const fb_solid_names[]; // for a parameter's .choices

FbMesh fb_mesh_sphere(FbSphere sphere);
FbMesh fb_mesh_torus(FbTorus torus);
FbMesh fb_mesh_cylinder(FbCylinder cylinder);
FbMesh fb_mesh_cone(FbCylinder cone);
// The corners lie at `radius`. A square or pentagonal face is a fan of triangles about its centre.
FbMesh fb_mesh_solid(FbSolid solid, float radius);

// A grid bent into shape by a function of u and v, which both run from 0 to 1 and are also its
// texture coordinates. Edges that meet are sealed, at seams and poles. Normals are automatic.
typedef struct {
    FbVec3 (*position)(float u, float v, const void *context);
    FbColor (*color)(float u, float v, const void *context); // white
    const void *context;
    int columns, rows; // cells along u and along v; 48 and 24
    bool solid;        // promises a closed skin that never turns inside out: twice as fast to draw
} FbSurface;

FbMesh fb_mesh_surface(FbSurface surface);

// For scenes that build on a mesh's geometry.
typedef struct {
    FbVec3 a, b, c;
} FbTriangle;

int fb_mesh_triangle_count(FbMesh mesh);
FbTriangle fb_mesh_triangle(FbMesh mesh, int index);

// ---- Parameters ---------------------------------------------------------------------------------
// A parameter is a static variable that --set NAME=VALUE may change before `setup`. Its name, type
// and default are the variable's own:
//
//     float, double, int   FB_PARAM(speed, "turns a second", .min = 0, .max = 10)
//     bool                 FB_PARAM(wire, "draw edges only")
//     FbColor, FbVec3      FB_PARAM(ink, "colour of the lines")             #ff8800   1,2,3
//     an enum              FB_PARAM(look, "style", .choices = FB_CHOICES("dots", "lines"))
//     const char *         FB_PARAM(image, "a PNG to wrap around it")       the path of a file
//
// A number that starts as NAN, or a file that starts as NULL, stays so unless it is set.

typedef enum {
    FB_PARAM_FLOAT,
    FB_PARAM_DOUBLE,
    FB_PARAM_INT,
    FB_PARAM_BOOL,
    FB_PARAM_COLOR,
    FB_PARAM_VEC2,
    FB_PARAM_VEC3,
    FB_PARAM_VEC4,
    FB_PARAM_FILE,
} FbParamType;

typedef struct {
    const char *name;
    void *variable;
    FbParamType type;
    const char *help;
    double min, max; // .min alone leaves the top open, .max alone starts at 0
    const char *const *choices;
} FbParam;

// clang-format off
#define FB_PARAM(name_, ...) {                                                                     \
    .name = #name_, .variable = &(name_),                                                          \
    .type = _Generic((name_),                                                                      \
        float: FB_PARAM_FLOAT, double: FB_PARAM_DOUBLE, int: FB_PARAM_INT, unsigned: FB_PARAM_INT, \
        bool: FB_PARAM_BOOL, FbColor: FB_PARAM_COLOR, FbVec3: FB_PARAM_VEC3,                       \
        const char *: FB_PARAM_FILE),                                                              \
    .help = __VA_ARGS__ }
// clang-format on

#define FB_CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })

// Ends the render with a message, as printf formats it: for values that a range cannot rule out.
_Noreturn void fb_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// ---- The scene ----------------------------------------------------------------------------------

typedef struct {
    double seconds;   // frame / fps; with --shutter, also the moments between frames
    float phase;      // from 0 up to 1, once per loop; 0 if the scene has no duration
    int frame;        // from 0
    float since_step; // seconds since the last `step`: move by this much to get motion blur
} FbTime;

enum { FB_MAX_PARAMS = 64 };

typedef struct {
    const char *name;
    const char *description;
    const char *credit;
    int width, height; // 1280 by 720
    int fps;           // 60
    double duration;   // of one loop; none
    FbParam params[FB_MAX_PARAMS];

    void (*setup)(FbRandom *random);
    // Moves a simulation on by one frame. Frame i is drawn after exactly i steps.
    void (*step)(FbRandom *random, float dt);
    void (*draw)(FbCanvas *c, FbTime t);

    // A fragment shader that has the last word on each pixel, as FB_GLSL(...) or in a file. It is
    // written like a shader scene: iChannel0 holds the frame's colour, the red of iChannel1 its
    // view depth (1e30 where nothing was drawn), and a uniform named like a parameter its value.
    const char *post, *post_file;
} FbScene;

#define FB_GLSL(...) #__VA_ARGS__

void fb_register_scene(const FbScene *scene); // FB_SCENE calls this

// Once in each scene's file: FB_SCENE(name, .draw = draw, ...);
#define FB_SCENE(name_, ...)                                                                       \
    static const FbScene fb_scene;                                                                 \
    __attribute__((constructor)) static void fb_announce_scene(void)                               \
    {                                                                                              \
        fb_register_scene(&fb_scene);                                                              \
    }                                                                                              \
    static const FbScene fb_scene = { .name = #name_, __VA_ARGS__ }
