#include "raster/builder.h"

static const Surface *surface_of(const Builder *builder, PaintKind kind, uint32_t *number)
{
    const Style *style = builder->seen.style;
    *number = kind == PAINT_FILL ? style->fill_surface : style->stroke_surface;
    return list_surface(builder->view->pass.list, *number);
}

uint32_t builder_fill_flags(const Builder *builder)
{
    const Style *style = builder->seen.style;
    const Surface *surface = list_surface(builder->view->pass.list, style->fill_surface);
    uint32_t reads = surface ? surface->flags : 0, flags = 0;
    RasterOutput output = builder->view->pass.output;
    if (output != RASTER_COLOR && output != RASTER_NORMAL &&
        !(reads & (SURFACE_TRANSLUCENT | SURFACE_DISCARDS)))
        reads &= SURFACE_FINAL;
    bool by_vertex = style->shading == FB_PER_VERTEX &&
                     !lighting_casts_shadows(style_lighting(builder->view->pass.list, style));
    if (style->lighting && !(reads & SURFACE_FINAL) && output == RASTER_COLOR)
        flags |= STATE_NORMAL | (by_vertex ? STATE_LIT_VERTICES : STATE_LIT_PIXELS);
    if (style->sampler.texture.id) {
        bool is_image = builder->plane && builder->plane->faces_eye &&
                        style->sampler.filter == FB_FILTER_SMOOTH;
        flags |= STATE_UV | STATE_TEXTURED | (is_image ? STATE_PIXEL_TEXTURE : 0);
    }
    flags |= reads & SURFACE_READS_NORMAL || output == RASTER_NORMAL ? STATE_NORMAL : 0;
    flags |= reads & SURFACE_READS_UV ? STATE_UV : 0;
    return flags | (reads & SURFACE_READS_EXTRAS ? STATE_UV | STATE_TANGENT : 0);
}

FbColor builder_fill_color(const Builder *builder, uint32_t flags)
{
    FbVec3 diffuse = builder->seen.style->material.diffuse;
    FbColor fill = builder->seen.item->fill;
    return flags & STATE_LIT
               ? fill
               : color_multiply(fill, color_saturate(fb_color(diffuse.x, diffuse.y, diffuse.z)));
}

INLINE Batch place_batch(Builder *builder, Layer layer, const PipelineState *state)
{
    Stream *stream = &builder->stream;
    if (!builder->is_layered)
        return stream_batch(stream, &stream->ordered, state);
    // Shapes in one plane tie in depth, so they are drawn together in the order of their calls.
    bool keeps_order = builder->shares_plane && !(state->flags & STATE_DEPTH_ONLY);
    Batch batch =
        stream_batch(stream, &stream->layers[keeps_order ? builder->place->layer : layer], state);
    if (keeps_order)
        batch.distance = MAX(plane_far_distance(builder->plane), FLT_MIN);
    return batch;
}

// Its own colours are opaque, but its texture or its surface shader may not be.
static bool is_cutout(const Builder *builder, PaintKind kind, uint32_t flags,
                      const Surface *surface)
{
    return (kind == PAINT_FILL && flags & STATE_TEXTURED &&
            view_texture_is_translucent(builder->view, builder->seen.style)) ||
           (surface && surface->flags & SURFACE_TRANSLUCENT);
}

// Shadows are as costly as any surface. A spot light's rim is an edge, which needs the samples.
static bool is_costly(const Builder *builder, uint32_t flags, uint32_t surface_flags)
{
    const Style *style = builder->seen.style;
    if (flags & (STATE_BY_PIXELS | STATE_OTHER_PART) || style->clip || builder->depth_group ||
        !(flags & STATE_TESTS_DEPTH))
        return false;
    if (!(flags & STATE_LIT_PIXELS))
        return surface_flags & SURFACE_COSTLY;
    const Lighting *lighting = style_lighting(builder->view->pass.list, style);
    return !(flags & STATE_TEXTURED) && !style->fill_surface && lighting_casts_shadows(lighting) &&
           !lighting_has_spot(lighting);
}

Batch builder_batch(Builder *builder, PaintKind kind, uint32_t flags, float alpha)
{
    const View *view = builder->view;
    const Style *style = builder->seen.style;
    PipelineState state = { .clip = style->clip, .depth_group = builder->depth_group };
    const Surface *surface = surface_of(builder, kind, &state.surface);
    bool is_added = style->blend == FB_BLEND_ADD,
         has_holes = is_cutout(builder, kind, flags, surface);
    bool is_translucent = alpha < 1 || is_added || has_holes || style->clip;
    bool is_coverage = flags & (STATE_COVERAGE | STATE_BY_PIXELS);
    flags |= (is_added ? STATE_ADDED : 0) | (is_translucent || is_coverage ? STATE_BLENDED : 0);
    flags |= alpha > 0 && alpha < 1.0f / 128 && !view->has_added ? STATE_VERY_FAINT : 0;
    flags |= view->pass.part == PART_FAINT && !builder->place->is_faint ? STATE_OTHER_PART : 0;

    FbOrder order = view->pass.list->order;
    if (order != FB_ORDER_PAINTER || builder->depth_group)
        flags |= STATE_TESTS_DEPTH;
    if (flags & STATE_TESTS_DEPTH && !is_added && !is_coverage &&
        (!is_translucent || order == FB_ORDER_CALLS))
        flags |= STATE_WRITES_DEPTH | (has_holes || style->clip ? STATE_KEEP_VISIBLE : 0);
    if (builder->is_layered && alpha == 1 && !is_added && (has_holes || style->clip))
        flags |= STATE_KEEP_TRANSLUCENT; // builder_finish() adds the rest
    uint32_t traits = surface && view->pass.output == RASTER_COLOR ? surface->flags : 0;
    if (is_costly(builder, flags, traits))
        flags |= STATE_COSTLY;
    if (flags & (STATE_LIT | STATE_TEXTURED) || traits & SURFACE_PHYSICAL ||
        view->pass.output == RASTER_ID)
        state.style = builder->seen.item->style;
    bool follows_plane = builder->shares_plane && (kind == PAINT_FILL || !builder->plane->is_steep);
    if (follows_plane && !builder->plane->faces_eye && builder->plane->constant != 0)
        state.plane = builder->place->plane;
    state.is_occluder =
        (flags & (STATE_COSTLY | STATE_BLENDED)) == STATE_COSTLY && !(traits & SURFACE_DISCARDS);
    state.shares_plane = builder->shares_plane && flags & STATE_COSTLY;
    state.flags = flags;
    return place_batch(builder,
                       is_translucent       ? LAYER_TRANSLUCENT
                       : is_coverage        ? LAYER_MARKS
                       : kind == PAINT_FILL ? LAYER_FILLS
                                            : LAYER_STROKES,
                       &state);
}

Batch builder_variant(Builder *builder, const Batch *batch, Layer layer, uint32_t added,
                      uint32_t removed)
{
    PipelineState state = builder->stream.states.items[batch->state];
    state.flags = (state.flags & ~removed) | added;
    if (layer != LAYER_COUNT)
        return place_batch(builder, layer, &state);
    Batch variant = stream_batch(&builder->stream, batch->primitives, &state);
    variant.distance = batch->distance;
    return variant;
}

static void repeat(Builder *builder, const Batch *batch, IndexRange range, Layer layer,
                   uint32_t flags)
{
    Batch again = builder_variant(builder, batch, layer, flags | STATE_WRITES_DEPTH, STATE_KEEP);
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        Primitive primitive = batch->primitives->items[i];
        batch_add(&again, primitive.corner, primitive.tiles, primitive.distance);
    }
}

void builder_finish(Builder *builder, const Batch *batch, size_t first, bool has_core)
{
    const View *view = builder->view;
    IndexRange range = { (uint32_t)first, (uint32_t)(batch->primitives->count - first) };
    if (!(batch->flags & STATE_TESTS_DEPTH) || batch->flags & (STATE_WRITES_DEPTH | STATE_ADDED) ||
        range.count == 0)
        return;
    if (batch->flags & STATE_KEEP_TRANSLUCENT) {
        repeat(builder, batch, range, LAYER_FILLS, STATE_KEEP_OPAQUE);
    } else if (!builder->is_layered) {
        repeat(builder, batch, range, LAYER_MARK_DEPTHS, STATE_DEPTH_ONLY | STATE_KEEP_QUARTER);
    } else if (batch->flags & (STATE_COVERAGE | STATE_BY_PIXELS)) {
        bool is_mark = batch->primitives == &builder->stream.layers[LAYER_MARKS];
        if (has_core && (view->has_slanted_marks || !is_mark))
            repeat(builder, batch, range, LAYER_MARK_CORES, STATE_DEPTH_ONLY | STATE_KEEP_OPAQUE);
        if (is_mark && view->has_translucent)
            repeat(builder, batch, range, LAYER_MARK_DEPTHS, STATE_DEPTH_ONLY | STATE_KEEP_QUARTER);
    }
}
