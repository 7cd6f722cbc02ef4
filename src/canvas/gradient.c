#include "canvas/gradient.h"

#include "base/embedded.h"
#include "canvas/draw.h"
#include "canvas/oklab.h"
#include "mesh/curve.h"

static FbGradient with_ends(FbGradient gradient, FbColor first, FbColor last)
{
    gradient.stop_count = 2;
    gradient.stops[0] = (FbStop){ 0, first };
    gradient.stops[1] = (FbStop){ 1, last };
    return gradient;
}

FbGradient fb_linear_gradient(float x1, float y1, float x2, float y2, FbColor first, FbColor last)
{
    return with_ends((FbGradient){ FB_GRADIENT_LINEAR, { x1, y1 }, .to = { x2, y2 } }, first, last);
}

FbGradient fb_radial_gradient(float x, float y, float radius, FbColor center, FbColor rim)
{
    return with_ends((FbGradient){ FB_GRADIENT_RADIAL, { x, y }, { x, y }, .to_radius = radius },
                     center, rim);
}

FbGradient fb_conic_gradient(float x, float y, float angle, FbColor first, FbColor last)
{
    return with_ends((FbGradient){ FB_GRADIENT_CONIC, { x, y }, .angle = angle }, first, last);
}

static void require_sound(const FbGradient *gradient, const char *caller)
{
    require_choice(gradient->shape, FB_GRADIENT_CONIC, caller);
    require_choice(gradient->spread, FB_SPREAD_REFLECT, caller);
    require_finite(gradient->from.x + gradient->from.y + gradient->to.x + gradient->to.y +
                       gradient->angle,
                   caller);
    require_size(gradient->from_radius, caller);
    require_size(gradient->to_radius, caller);
    if (gradient->stop_count < 2 || gradient->stop_count > FB_MAX_STOPS)
        die("%s takes a gradient of 2 to %d stops, not %d", caller, FB_MAX_STOPS,
            gradient->stop_count);
    for (int i = 0; i < gradient->stop_count; i++) {
        const FbStop *stop = &gradient->stops[i];
        require_finite_color(stop->color, caller);
        if (!(stop->at >= (i > 0 ? stop[-1].at : 0) && stop->at <= 1))
            die("%s: a stop is at %g; they must lie in order, from 0 to 1", caller, stop->at);
    }
}

void fb_add_stop(FbGradient *gradient, float at, FbColor color)
{
    require_sound(gradient, __func__);
    if (gradient->stop_count == FB_MAX_STOPS)
        die("%s would pass the limit of %d stops", __func__, FB_MAX_STOPS);
    int i = gradient->stop_count++;
    for (; i > 0 && (gradient->stops[i - 1].at > at || gradient->stops[i - 1].at == 1); i--) {
        if (at == 1 && i < gradient->stop_count - 1)
            break;
        gradient->stops[i] = gradient->stops[i - 1];
    }
    gradient->stops[i] = (FbStop){ at, color };
    require_sound(gradient, __func__);
}

// As gradients mix it: in their colour space, and times its alpha.
static vec4s mixable(const FbGradient *gradient, int stop)
{
    FbColor color = color_saturate(gradient->stops[stop].color);
    FbVec3 channels = gradient->oklab ? oklab_from_color(color) : color_vector(color);
    return glms_vec4(to_cglm(fb_times(channels, color.a)), color.a);
}

FbColor fb_gradient_color(FbGradient gradient, float at)
{
    require_sound(&gradient, __func__);
    require_finite(at, __func__);
    if (gradient.spread != FB_SPREAD_PAD)
        at = gradient.spread == FB_SPREAD_REPEAT ? fb_wrap(at, 0, 1) : fabsf(fb_wrap(at, -1, 1));
    const FbStop *from = gradient.stops, *last = from + gradient.stop_count - 1;
    while (from < last && from[1].at <= at)
        from++;
    if (from == last || at <= from->at)
        return from->color;
    float share = (at - from->at) / (from[1].at - from->at);
    if (gradient.oklab)
        return fb_mix_oklab(from->color, from[1].color, share);
    float alpha = fb_lerp(from->color.a, from[1].color.a, share);
    return fb_alpha(
        fb_mix(from->color, from[1].color, alpha > 0 ? from[1].color.a * share / alpha : share),
        alpha);
}

// ---- The shader ----

// The row that takes a point in view space to its way from `origin` along `direction`, both of
// which are in the matrix's plane z = 0.
static vec4s measuring_row(const mat4s *matrix, FbPoint origin, FbPoint direction)
{
    FbVec3 x = matrix_axis(matrix, 0), y = matrix_axis(matrix, 1), normal = fb_cross(x, y);
    float area = fb_length(normal);
    normal = fb_normalize(normal);
    FbVec3 row = fb_add(fb_times(fb_cross(y, normal), direction.x),
                        fb_times(fb_cross(normal, x), direction.y));
    row = fb_times(row, area > 1e-30f ? 1 / area : 0);
    return glms_vec4(to_cglm(row),
                     -fb_dot(row, transform_point(matrix, fb_vec3(origin.x, origin.y, 0))));
}

// False for a gradient of no size.
static bool place(const FbGradient *gradient, const mat4s *matrix, vec4s *uniforms,
                  const char *caller)
{
    FbPoint way = point_sub(gradient->to, gradient->from);
    FbPoint across = { cosf(gradient->angle), sinf(gradient->angle) };
    float length = point_length(way), growth = gradient->to_radius - gradient->from_radius;
    if (gradient->shape == FB_GRADIENT_LINEAR) {
        if (length < 1e-18f)
            return false;
        across = point_times(way, 1 / length / length);
    } else if (gradient->shape == FB_GRADIENT_RADIAL) {
        if (length == 0 && fabsf(growth) < 1e-18f)
            return false;
        if (length >= growth)
            die("%s: a radial gradient's first circle must lie within its second", caller);
        across = (FbPoint){ 1 / growth, 0 };
        uniforms[GRADIENT_CIRCLES] =
            (vec4s){ { way.x / growth, way.y / growth, gradient->from_radius / growth,
                       length * length / (growth * growth) - 1 } };
    }
    uniforms[GRADIENT_ACROSS] = measuring_row(matrix, gradient->from, across);
    uniforms[GRADIENT_UP] = measuring_row(matrix, gradient->from, (FbPoint){ -across.y, across.x });
    return true;
}

// Each count of stretches is a program of its own, so they are rounded up to keep them few.
static int rounded_stretch_count(const FbGradient *gradient)
{
    int count = gradient->stop_count - 1;
    return count <= 2 ? count : (count + 3) / 4 * 4;
}

// A surface is known by the address of its source, which lasts for the run.
typedef struct {
    GradientKind kind;
    char source[];
} GradientProgram;

static const char *source_for(const FbGradient *gradient, bool fades)
{
    static GradientProgram *programs[FB_GRADIENT_CONIC + 1][FB_SPREAD_REFLECT + 1][2][2];
    GradientProgram **program =
        &programs[gradient->shape][gradient->spread][gradient->oklab][fades];
    if (*program)
        return (*program)->source;
    g_autofree char *source = g_strdup_printf(
        "#define RADIAL %d\n#define CONIC %d\n#define REPEATS %d\n#define REFLECTS %d\n"
        "#define OKLAB %d\n#define FADES %d\n%s",
        gradient->shape == FB_GRADIENT_RADIAL, gradient->shape == FB_GRADIENT_CONIC,
        gradient->spread == FB_SPREAD_REPEAT, gradient->spread == FB_SPREAD_REFLECT,
        gradient->oklab, fades, embedded_text("shaders/gradient.glsl"));
    size_t size = strlen(source) + 1;
    *program = g_malloc(sizeof **program + size);
    (*program)->kind = (GradientKind){ gradient->shape, gradient->spread, gradient->oklab, fades };
    return memcpy((*program)->source, source, size);
}

const GradientKind *surface_gradient(const Surface *surface)
{
    if (!surface || !(surface->flags & SURFACE_GRADIENT))
        return nullptr;
    return (const void *)(surface->source - offsetof(GradientProgram, source));
}

// Gives the paint that the surface multiplies.
static FbColor use_gradient(FbCanvas *c, const FbGradient *gradient, uint32_t *surface,
                            const char *caller)
{
    require_sound(gradient, caller);
    vec4s uniforms[GRADIENT_MOST_UNIFORMS] = {};
    canvas_require_frame(c, caller);
    mat4s matrix = glms_mat4_mul(c->list->camera.view, c->pen.matrix);
    if (!place(gradient, &matrix, uniforms, caller))
        return color_saturate(gradient->stops[gradient->stop_count - 1].color);
    bool is_smooth = gradient->shape != FB_GRADIENT_CONIC && gradient->spread != FB_SPREAD_REPEAT;
    bool is_translucent = gradient->stops[0].color.a < 1;
    uniforms[GRADIENT_FIRST_COLOR] = mixable(gradient, 0);
    for (int i = gradient->stop_count - 1; i < rounded_stretch_count(gradient); i++)
        uniforms[GRADIENT_STRETCHES + 2 * i].x = 1e30f; // a spare one, which is never reached
    for (int i = 0; i + 1 < gradient->stop_count; i++) {
        const FbStop *from = &gradient->stops[i];
        float length = from[1].at - from->at;
        uniforms[GRADIENT_STRETCHES + 2 * i] = (vec4s){ { from->at, 1 / MAX(length, 1e-7f) } };
        uniforms[GRADIENT_STRETCHES + 2 * i + 1] = mixable(gradient, i + 1);
        is_smooth &= length > 0.01f || color_equal(from->color, from[1].color);
        is_translucent |= from[1].color.a < 1;
    }
    SurfaceShader shader = { source_for(gradient, is_translucent),
                             SURFACE_GRADIENT | (is_smooth ? SURFACE_SMOOTH : 0) |
                                 (is_translucent ? SURFACE_TRANSLUCENT : 0),
                             uniforms,
                             .uniform_count =
                                 GRADIENT_STRETCHES + 2 * rounded_stretch_count(gradient) };
    *surface = canvas_add_surface(c, &shader, caller);
    return COLOR_WHITE;
}

void fb_fill_gradient(FbCanvas *c, FbGradient gradient)
{
    fb_fill(c, COLOR_WHITE);
    c->pen.fill = use_gradient(c, &gradient, &c->pen.style.fill_surface, __func__);
}

void fb_stroke_gradient(FbCanvas *c, FbGradient gradient)
{
    fb_stroke(c, COLOR_WHITE);
    c->pen.stroke = use_gradient(c, &gradient, &c->pen.style.stroke_surface, __func__);
}

void canvas_keep_gradients(FbCanvas *c, const mat4s *old_view)
{
    uint32_t *numbers[] = { &c->pen.style.fill_surface, &c->pen.style.stroke_surface };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        const Surface *surface = list_surface(c->list, *numbers[i]);
        if (!surface_gradient(surface))
            continue;
        vec4s uniforms[GRADIENT_MOST_UNIFORMS];
        memcpy(uniforms, c->tables.uniforms.items + surface->uniforms.first,
               surface->uniforms.count * sizeof *uniforms);
        mat4s back = glms_mat4_mul(*old_view, glms_mat4_inv(c->list->camera.view));
        for (int row = GRADIENT_ACROSS; row <= GRADIENT_UP; row++)
            uniforms[row] = glms_mat4_mulv(glms_mat4_transpose(back), uniforms[row]);
        *numbers[i] =
            canvas_add_surface(c,
                               &(SurfaceShader){ surface->source, surface->flags, uniforms,
                                                 .uniform_count = surface->uniforms.count },
                               "fb_camera");
    }
}
