#include "raster/lights.h"

#include "model/environment.h"

void lights_extend_key(ProgramKey *key, const View *view, const Style *style)
{
    const Lighting *lighting = style_lighting(view->pass.list, style);
    key->light_count = (uint8_t)lighting->light_count;
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const LightSource *light = &lighting->lights[i];
        key->locals |= (light->is_local != 0) << i;
        key->spots |= (light->rim_cosine > -1) << i;
        key->falloffs |= (light->linear_falloff != 0 || light->quadratic_falloff != 0) << i;
        if (!(key->switches & STATE_LIT_VERTICES) && list_shadow_map(view->pass.list, light))
            key->shadows |= 1U << i;
    }
    if (key->modes & MODE_PHYSICAL)
        key->modes |= (lighting->environment.handle.id ? MODE_ENVIRONMENT : 0) |
                      (lighting->tone == FB_TONE_NEUTRAL ? MODE_TONE_MAPPED : 0);
    else
        key->switches |= is_zero(style->material.specular) ? 0 : SWITCH_SHINY;
}

static FbVec3 linear(FbVec3 color)
{
    return fb_vec3(srgb_to_linear(color.x), srgb_to_linear(color.y), srgb_to_linear(color.z));
}

// In the layout of shaders/shadow.glsl.
static void describe_map(const ShadowMap *map, const mat4s *from_view, vec4s rows[5])
{
    const Camera *camera = &map->casters->camera;
    bool is_flat = camera->tan_half_fov == 0;
    float side = (float)map->side,
          texel = (is_flat ? camera->height : 2 * camera->tan_half_fov) / side;
    mat4s to_light = glms_mat4_transpose(glms_mat4_mul(camera->view, *from_view));
    const vec4s one = { { 0, 0, 0, 1 } };
    rows[3] = is_flat ? one : glms_vec4_negate(to_light.col[2]);
    vec4s middle = glms_vec4_scale(rows[3], side / 2);
    rows[0] = glms_vec4_add(middle, glms_vec4_divs(to_light.col[0], texel));
    rows[1] = glms_vec4_sub(middle, glms_vec4_divs(to_light.col[1], texel));
    rows[2] =
        is_flat
            ? glms_vec4_divs(glms_vec4_add(to_light.col[2], glms_vec4_scale(one, camera->farthest)),
                             camera->farthest - camera->nearest)
            : glms_vec4_scale(one, camera->nearest);
    rows[4] = (vec4s){ { texel, side, 0, 0 } };
}

static void set_shadows(const Program *program, const View *view, const Lighting *lighting)
{
    mat4s from_view = glms_mat4_inv(view->projection.view);
    vec4s rows[MAX_LIGHTS][5] = {};
    for (uint32_t i = 0, map = 0; i < lighting->light_count; i++) {
        if (program->key.shadows >> i & 1)
            describe_map(list_shadow_map(view->pass.list, &lighting->lights[i]), &from_view,
                         rows[map++]);
    }
    program_set(program, UNIFORM_SHADOWS, rows[0]);
}

static const LightImage *atlas_of(const View *view, const Lighting *lighting)
{
    return resources_find(view->resources, &ENVIRONMENT_RESOURCE, lighting->environment.handle.id);
}

// In the layout of shaders/environment.glsl.
static void set_environment(const Program *program, const View *view, const Lighting *lighting)
{
    const LightImage *atlas = atlas_of(view, lighting);
    const float numbers[] = { lighting->environment.strength, (float)atlas->width,
                              (float)atlas->height };
    vec4s axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] =
            packed(transform_direction(&view->pass.camera->view, lighting->environment.axes[i]),
                   numbers[i]);
    program_set(program, UNIFORM_ENVIRONMENT, axes);
}

// In the layout of shaders/lighting.glsl.
void lights_set_uniforms(const Program *program, const View *view, const Style *style)
{
    const Lighting *lighting = style_lighting(view->pass.list, style);
    const Material *material = &style->material;
    bool is_physical = program->key.modes & MODE_PHYSICAL;
    vec3s ambient = glms_vec3_mul(to_cglm(material->ambient), to_cglm(lighting->ambient));
    vec4s surface[] = { is_physical ? packed(linear(lighting->ambient), exp2f(lighting->exposure))
                                    : glms_vec4(ambient, 0),
                        packed(material->diffuse, 0),
                        packed(material->specular, material->shininess),
                        packed(material->emissive, 0) };
    program_set(program, UNIFORM_MATERIAL, surface);

    const mat4s *to_view = &view->pass.camera->view;
    vec4s lights[MAX_LIGHTS][4] = {};
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const LightSource *light = &lighting->lights[i];
        FbVec3 position = (light->is_local != 0 ? transform_point
                                                : transform_direction)(to_view, light->position);
        lights[i][0] =
            packed(is_physical ? linear(light->color) : light->color, light->linear_falloff);
        lights[i][1] = packed(position, 0);
        lights[i][2] = packed(transform_direction(to_view, light->axis), light->rim_cosine);
        lights[i][3] = (vec4s){ { light->concentration, light->quadratic_falloff } };
    }
    program_set(program, UNIFORM_LIGHTS, lights[0]);
    if (program->key.shadows)
        set_shadows(program, view, lighting);
    if (program->key.modes & MODE_ENVIRONMENT)
        set_environment(program, view, lighting);
}

void lights_bind_textures(const Program *program, const View *view, const Style *style,
                          Textures *textures, Atlases *atlases)
{
    const Lighting *lighting = style_lighting(view->pass.list, style);
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        if (program->key.shadows >> i & 1)
            textures_bind(textures, view, UNIT_SHADOWS + i,
                          (Sampler){ list_shadow_map(view->pass.list, &lighting->lights[i])->depths,
                                     FB_FILTER_NEAREST, FB_WRAP_CLAMP, FB_WRAP_CLAMP });
    }
    if (!(program->key.modes & MODE_ENVIRONMENT))
        return;
    uint32_t id = lighting->environment.handle.id;
    while (atlases->count <= id)
        array_push(atlases, 0);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_ATLAS);
    if (!atlases->items[id]) {
        const LightImage *atlas = atlas_of(view, lighting);
        atlases->items[id] = texture_bind_new();
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, atlas->width, atlas->height, 0, GL_RGBA,
                      GL_FLOAT, atlas->pixels);
    }
    gl.BindTexture(GL_TEXTURE_2D, atlases->items[id]);
}
