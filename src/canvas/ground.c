// fb_ground_shadow: a sheet whose texture a GROUND pass makes, from two views up through the floor.
#include "canvas/draw.h"
#include "canvas/shadow.h"
#include "image/soft_shadow.h"

// One float a texel, filtered by hand, is the quickest that has enough bits.
static const char SOURCE[] = FB_GLSL(vec4 fb_surface(inout FbFragment f) {
    vec2 side = vec2(textureSize(fb_textures[0], 0)), at = f.uv * side - 0.5;
    vec4 near = textureGather(fb_textures[0], (floor(at) + 1.0) / side);
    vec2 rows = mix(near.wx, near.zy, fract(at.x));
    return vec4(0.0, 0.0, 0.0, mix(rows.x, rows.y, fract(at.y)));
});

// The camera lies one radius below the floor, and its unit is the radius. The view is sheared, so
// that what lies on one line toward the light shares a texel. `box` grows to hold what it sees.
static const DrawList *view_from_below(FbCanvas *c, FbGround ground, FbVec3 toward, vec3s box[2])
{
    DrawList *casters = list_casters(c->list, nullptr);
    mat4s shear = { .raw = { { 1, 0, 0, 0 },
                             { -toward.x / toward.y, -toward.z / toward.y, -1, 0 },
                             { 0, 1, 0, 0 },
                             { 0, 0, -1, 1 } } };
    mat4s view = glms_scale_uni(shear, 1 / ground.radius);
    view = glms_translate(view, to_cglm(fb_times(ground.center, -1)));
    casters->camera =
        (Camera){ .view = view, .height = 2, .nearest = 0.5f, .farthest = 5, .shows_backs = true };
    array_each (item, &casters->items)
        item_extend_box(casters, item, &view, box);
    return casters;
}

// Only as much of the floor as may be darkened.
static FbMesh make_sheet(FbCanvas *c, const vec3s box[2])
{
    const float margin = 2.0f * SOFT_SHADOW_REACH / SOFT_SHADOW_SIDE;
    Mesh sheet = { .flags = MESH_ONE_SIDED };
    for (int corner = 0; corner < 4; corner++) {
        float x = fb_clamp(corner < 2 ? box[0].x - margin : box[1].x + margin, -1, 1);
        float z = fb_clamp(corner % 3 == 0 ? box[0].y - margin : box[1].y + margin, -1, 1);
        array_push(&sheet.vertices,
                   (Vertex){ { x, 0, z }, { 0, 1, 0 }, (1 + x) / 2, (1 - z) / 2, COLOR_WHITE });
    }
    mesh_fill_convex(&sheet, 0, 4);
    return store_take(c->meshes, &sheet);
}

static const LightSource *sun_of(const Lighting *lighting)
{
    const float lowest = 0.05f; // the sine of its height
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const LightSource *light = &lighting->lights[i];
        if (light->casts_shadows && light->is_local == 0)
            return light->position.y > lowest ? light : nullptr;
    }
    return nullptr;
}

void fb_ground_shadow(FbCanvas *c, FbGround ground)
{
    canvas_require_frame(c, __func__);
    canvas_require_no_shape(c, __func__);
    require_finite_vector(ground.center, __func__);
    if (!(ground.radius > 0 && isfinite(ground.radius) && ground.darkness >= 0 &&
          ground.darkness <= 1))
        die("%s needs a radius above 0 and a darkness in 0..1", __func__);
    const LightSource *sun = sun_of(&c->lights.lighting);
    vec3s box[2] = { glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX) };
    Ground passes = { c->list, view_from_below(c, ground, fb_vec3(0, 1, 0), box),
                      sun ? view_from_below(c, ground, sun->position, box) : nullptr,
                      ground.darkness > 0 ? ground.darkness : 0.5f,
                      (uint32_t)c->tables.samplers.count };
    if (passes.above->items.count == 0)
        return;
    array_push(&c->tables.grounds, passes);

    Pen pen = c->pen;
    LightState lights = c->lights;
    canvas_reset_pen(c);
    fb_no_lights(c);
    c->pen.fill.a = 0.99f; // says that no part is opaque, which saves drawing it twice
    c->pen.style.clip = pen.style.clip;
    SurfaceShader shader = { SOURCE,
                             SURFACE_READS_UV | SURFACE_TRANSLUCENT | SURFACE_SMOOTH |
                                 SURFACE_FINAL | SURFACE_NO_BODY | SURFACE_COSTLY |
                                 SURFACE_READS_NORMAL,
                             .samplers = &(Sampler){ .filter = FB_FILTER_NEAREST,
                                                     .wrap_u = FB_WRAP_CLAMP,
                                                     .wrap_v = FB_WRAP_CLAMP },
                             .sampler_count = 1 };
    c->pen.style.fill_surface = canvas_add_surface(c, &shader, __func__);
    mat4s matrix = glms_scale_uni(glms_translate_make(to_cglm(ground.center)), ground.radius);
    canvas_draw_mesh(c, make_sheet(c, box), &matrix);
    c->pen = pen;
    c->lights = lights;
}
