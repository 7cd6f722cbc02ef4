#include "raster/programs.h"

#include "raster/triangles.h"

void programs_begin(Programs *programs, const View *view)
{
    programs->view = view;
    programs->pass_serial++;
    programs->bound_surface = programs->bound_lighting = 0;
}

// How far a sample may lie from its pixel's centre.
static float spread_of(TileView tile)
{
    return MAX(fabsf(tile.shift_x) + (float)(tile.across - 1) / 4,
               fabsf(tile.shift_y) + (float)(tile.down - 1) / 4);
}

void programs_set_tile(Programs *programs, TileView tile)
{
    programs->tile = tile;
    programs->tile_serial++;
    gl.Viewport(-GUARD_BAND * tile.across, -GUARD_BAND * tile.down, 2 * GUARD_BAND * tile.across,
                2 * GUARD_BAND * tile.down);
    // GL measures a line's width along an axis, so a diagonal needs the most.
    float reach = (float)G_SQRT2 * programs->view->widest_segment + 1 + 2 * spread_of(tile);
    if (programs->view->widest_segment > 0)
        gl.LineWidth(ceilf(2 * reach * (float)MAX(tile.across, tile.down)));
}

static bool is_lit(ProgramKey key)
{
    return key.switches & STATE_LIT || key.modes & MODE_PHYSICAL;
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
    if (output == RASTER_COLOR && surface && surface->flags & SURFACE_PHYSICAL &&
        view_style(view, state->style)->lighting)
        key.modes |= MODE_PHYSICAL;
    if (is_lit(key))
        lights_extend_key(&key, view, view_style(view, state->style));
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

// These two are in the layout of shaders/interface.glsl.
static void set_pass(const Program *program, const View *view)
{
    const Projection *projection = &view->projection;
    const Fog *fog = &view->pass.list->fog;
    const vec4s camera[] = { { { projection->center_x, projection->center_y, 1 / projection->focal,
                                 view->pass.ends_in_8_bits ? 1.0f / 255 : 0 } },
                             { { projection->nearest, projection->farthest, 0, 0 } } };
    program_set(program, UNIFORM_CAMERA, camera);
    program_set(
        program, UNIFORM_FOG,
        (vec4s[]){ packed(fog->color, 0), { { fog->start, 1 / (fog->end - fog->start), 0, 0 } } });
}

static void set_tile(const Program *program, TileView tile)
{
    const vec4s values[] = {
        { { (float)tile.left, (float)tile.top, 1 / (float)tile.across, 1 / (float)tile.down } },
        { { tile.shift_x, tile.shift_y, spread_of(tile), (float)MAX(tile.across, tile.down) } }
    };
    program_set(program, UNIFORM_TILE, values);
}

vec4s tile_view_plane(TileView tile, const Plane *plane)
{
    double at_corner = plane->per_x * (tile.left + (double)tile.shift_x) +
                       plane->per_y * (tile.top + (double)tile.shift_y) + plane->constant;
    return (vec4s){ { (float)(plane->per_x / tile.across), (float)(plane->per_y / tile.down),
                      (float)at_corner, 0 } };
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
        vec2s texels = view_texels(view, view_style(view, state->style));
        program_set(program, UNIFORM_IMAGE_SIZE, &(vec4s){ { texels.x, texels.y, 0, 0 } });
    }
    // Each lighting has two sets of textures: with the environment, and without.
    uint32_t lighting = program->key.shadows || program->key.modes & MODE_ENVIRONMENT
                            ? 2 * view_style(view, state->style)->lighting +
                                  !!(program->key.modes & MODE_ENVIRONMENT)
                            : 0;
    if (lighting && lighting != programs->bound_lighting) {
        programs->bound_lighting = lighting;
        lights_bind_textures(program, view, view_style(view, state->style), &programs->textures,
                             &programs->atlases);
    }
    if (!program->key.surface || programs->bound_surface == state->surface)
        return;
    programs->bound_surface = state->surface;
    IndexRange samplers = list_surface(view->pass.list, state->surface)->samplers;
    for (uint32_t i = 0; i < samplers.count; i++)
        textures_bind(&programs->textures, view, UNIT_SURFACE + i,
                      view->pass.list->tables->samplers.items[samplers.first + i]);
}

static const Program *use(Programs *programs, ProgramKey key, const PipelineState *state,
                          int32_t clip)
{
    const View *view = programs->view;
    Program *program = find_program(programs, key);
    gl.UseProgram(program->id);
    bind_textures(programs, program, state);
    bool is_new_pass = program->pass != programs->pass_serial;
    if (is_new_pass)
        set_pass(program, view);
    if (program->tile != programs->tile_serial)
        set_tile(program, programs->tile);
    if (is_lit(key) && (is_new_pass || program->style != state->style))
        lights_set_uniforms(program, view, view_style(view, state->style));
    if (program->key.uniform_count && (is_new_pass || program->surface != state->surface))
        program_set(program, UNIFORM_SURFACE,
                    view->pass.list->tables->uniforms.items +
                        list_surface(view->pass.list, state->surface)->uniforms.first);
    if (state->plane)
        program_set(program, UNIFORM_PLANE,
                    (vec4s[]){ tile_view_plane(
                        programs->tile, &view->planes.planes.items[state->plane - 1].plane) });
    if (clip >= 0)
        gl.Uniform1i(program->clip_location, clip);
    if (program->key.switches & SWITCH_OUTPUT_ID) {
        uint32_t id = view_style(view, state->style)->id;
        program_set(
            program, UNIFORM_ID,
            &(vec4s){ { (float)(id & 0xffff) / 0xffff, (float)(id >> 16) / 0xffff, 0, 1 } });
    }
    program->pass = programs->pass_serial;
    program->tile = programs->tile_serial;
    program->style = state->style;
    program->surface = state->surface;
    return program;
}

void programs_use(Programs *programs, const PipelineState *state, int32_t clip)
{
    use(programs, key_for(programs->view, state, clip), state, clip);
}

void programs_use_for_fragments(Programs *programs, const PipelineState *state, int first, int end,
                                uint32_t first_slot)
{
    ProgramKey key = key_for(programs->view, state, -1);
    key.modes |= MODE_DEFERRED;
    key.switches &= ~(uint32_t)(STATE_TEXTURED | STATE_PIXEL_TEXTURE | SWITCH_PLANE_DEPTH);
    const Program *program = use(programs, key, state, -1);
    program_set(program, UNIFORM_FRAGMENTS,
                &(vec4s){ { (float)first, (float)end - 1, (float)first_slot, 0 } });
}
