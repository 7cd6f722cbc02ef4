#include "raster/programs.h"

void programs_begin(Programs *programs, const View *view)
{
    programs->view = view;
    programs->pass_serial++;
    programs->bound_surface = 0;
}

void programs_set_tile(Programs *programs, TileView tile)
{
    programs->tile = tile;
    programs->tile_serial++;
}

static ProgramKey key_for(const View *view, const PipelineState *state, int32_t clip)
{
    const DrawList *list = view->pass.list;
    RasterOutput output = state->flags & STATE_DEPTH_ONLY ? RASTER_DEPTH : view->pass.output;
    ProgramKey key = { .switches = state->flags & (STATE_PROGRAM_END - 1) };
    key.switches |= (view->projection.perspective ? 0 : SWITCH_ORTHOGRAPHIC) |
                    (clip >= 0 ? SWITCH_CLIPPED : 0) | (state->plane ? SWITCH_PLANE_DEPTH : 0) |
                    (output == RASTER_NORMAL ? SWITCH_OUTPUT_NORMAL : 0) |
                    (output == RASTER_ID ? SWITCH_OUTPUT_ID : 0);
    const Surface *surface = list_surface(list, state->surface);
    if (surface && (output == RASTER_COLOR || output == RASTER_NORMAL ||
                    surface->flags & (SURFACE_TRANSLUCENT | SURFACE_DISCARDS))) {
        key.surface = surface->source;
        key.uniform_count = (uint16_t)surface->uniforms.count;
        key.texture_count = (uint8_t)surface->samplers.count;
        key.switches |= surface->flags & SURFACE_FINAL ? SWITCH_SURFACE_FINAL : 0;
    }
    if (output != RASTER_COLOR)
        key.switches &= ~(uint32_t)STATE_LIT;
    else if (list->fog.end > list->fog.start)
        key.switches |= SWITCH_FOG;
    if (!(key.switches & STATE_LIT))
        return key;
    const Style *style = view_style(view, state->style);
    const Lighting *lighting = style_lighting(list, style);
    key.light_count = (uint8_t)lighting->light_count;
    for (uint32_t i = 0; i < lighting->light_count; i++)
        key.switches |= lighting->lights[i].is_local != 0 ? SWITCH_LOCAL_LIGHTS : 0;
    key.switches |= is_zero(style->material.specular) ? 0 : SWITCH_SHINY;
    return key;
}

static Program *find_program(Programs *programs, ProgramKey key)
{
    array_each (program, &programs->built) {
        if (memcmp(&program->key, &key, sizeof key) == 0)
            return program;
    }
    array_push(&programs->built, program_make(key));
    return array_last(&programs->built);
}

static vec4s packed(FbVec3 v, float w)
{
    return glms_vec4(to_cglm(v), w);
}

static void set(const Program *program, Uniform uniform, const vec4s *values, size_t count)
{
    if (program->locations[uniform] >= 0)
        gl.Uniform4fv(program->locations[uniform], (GLsizei)count, values->raw);
}

// In the layout of shaders/lighting.glsl.
static void set_lighting(const Program *program, const View *view, const Style *style)
{
    const Lighting *lighting = style_lighting(view->pass.list, style);
    const Material *material = &style->material;
    vec3s ambient = glms_vec3_mul(to_cglm(material->ambient), to_cglm(lighting->ambient));
    vec4s surface[] = { glms_vec4(ambient, 0), packed(material->diffuse, 0),
                        packed(material->specular, material->shininess),
                        packed(material->emissive, 0) };
    set(program, UNIFORM_MATERIAL, surface, G_N_ELEMENTS(surface));

    const mat4s *to_view = &view->pass.camera->view;
    vec4s lights[MAX_LIGHTS][4] = { 0 };
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const LightSource *light = &lighting->lights[i];
        FbVec3 position = (light->is_local != 0 ? transform_point
                                                : transform_direction)(to_view, light->position);
        lights[i][0] = packed(light->color, light->linear_falloff);
        lights[i][1] = packed(position, light->is_local);
        lights[i][2] = packed(transform_direction(to_view, light->axis), light->rim_cosine);
        lights[i][3] = (vec4s){ { light->concentration, light->quadratic_falloff } };
    }
    set(program, UNIFORM_LIGHTS, lights[0], 4 * (size_t)lighting->light_count);
}

// These two are in the layout of shaders/interface.glsl.
static void set_pass(const Program *program, const View *view)
{
    const Projection *projection = &view->projection;
    const Fog *fog = &view->pass.list->fog;
    const vec4s camera[] = { { { projection->center_x, projection->center_y, 1 / projection->focal,
                                 view->pass.format == FORMAT_RGBA8 ? 1.0f / 255 : 0 } },
                             { { projection->nearest, projection->farthest, 0, 0 } } };
    set(program, UNIFORM_CAMERA, camera, G_N_ELEMENTS(camera));
    set(program, UNIFORM_FOG,
        (vec4s[]){ packed(fog->color, 0), { { fog->start, 1 / (fog->end - fog->start), 0, 0 } } },
        2);
}

static void set_tile(const Program *program, TileView tile)
{
    // How far a sample may lie from its pixel's centre.
    float spread = MAX(fabsf(tile.shift_x) + (float)(tile.across - 1) / 4,
                       fabsf(tile.shift_y) + (float)(tile.down - 1) / 4);
    const vec4s values[] = {
        { { (float)tile.left, (float)tile.top, 1 / (float)tile.across, 1 / (float)tile.down } },
        { { tile.shift_x, tile.shift_y, spread, (float)MAX(tile.across, tile.down) } }
    };
    set(program, UNIFORM_TILE, values, G_N_ELEMENTS(values));
}

static void set_plane(const Program *program, const Plane *plane, TileView tile)
{
    double at_corner = plane->per_x * (tile.left + (double)tile.shift_x) +
                       plane->per_y * (tile.top + (double)tile.shift_y) + plane->constant;
    set(program, UNIFORM_PLANE,
        &(vec4s){ { (float)(plane->per_x / tile.across), (float)(plane->per_y / tile.down),
                    (float)at_corner, 0 } },
        1);
}

static void bind_textures(Programs *programs, const Program *program, const PipelineState *state)
{
    const View *view = programs->view;
    if (state->flags & STATE_TEXTURED) {
        Sampler sampler = view_style(view, state->style)->sampler;
        sampler.wrap_u = sampler.wrap_u == FB_WRAP_AUTO && state->flags & STATE_REPEATS_U
                             ? FB_WRAP_REPEAT
                             : sampler.wrap_u;
        sampler.wrap_v = sampler.wrap_v == FB_WRAP_AUTO && state->flags & STATE_REPEATS_V
                             ? FB_WRAP_REPEAT
                             : sampler.wrap_v;
        textures_bind(&programs->textures, view, UNIT_IMAGE, sampler);
    }
    if (!program->key.surface || programs->bound_surface == state->surface)
        return;
    programs->bound_surface = state->surface;
    IndexRange samplers = list_surface(view->pass.list, state->surface)->samplers;
    for (uint32_t i = 0; i < samplers.count; i++)
        textures_bind(&programs->textures, view, UNIT_SURFACE + i,
                      view->pass.list->tables->samplers.items[samplers.first + i]);
}

void programs_use(Programs *programs, const PipelineState *state, int32_t clip)
{
    const View *view = programs->view;
    Program *program = find_program(programs, key_for(view, state, clip));
    bind_textures(programs, program, state);
    gl.UseProgram(program->id);
    bool is_new_pass = program->pass != programs->pass_serial;
    if (is_new_pass)
        set_pass(program, view);
    if (program->tile != programs->tile_serial)
        set_tile(program, programs->tile);
    if (program->key.switches & STATE_LIT && (is_new_pass || program->style != state->style))
        set_lighting(program, view, view_style(view, state->style));
    if (program->key.uniform_count && (is_new_pass || program->surface != state->surface))
        set(program, UNIFORM_SURFACE,
            view->pass.list->tables->uniforms.items +
                list_surface(view->pass.list, state->surface)->uniforms.first,
            program->key.uniform_count);
    if (state->plane)
        set_plane(program, &view->planes.planes.items[state->plane - 1].plane, programs->tile);
    if (clip >= 0)
        gl.Uniform1i(program->locations[UNIFORM_CLIP], clip);
    if (program->key.switches & SWITCH_OUTPUT_ID) {
        uint32_t id = view_style(view, state->style)->id;
        set(program, UNIFORM_ID,
            &(vec4s){ { (float)(id & 0xffff) / 0xffff, (float)(id >> 16) / 0xffff, 0, 1 } }, 1);
    }
    program->pass = programs->pass_serial;
    program->tile = programs->tile_serial;
    program->style = state->style;
    program->surface = state->surface;
}
