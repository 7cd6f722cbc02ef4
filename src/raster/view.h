// A draw list as one pass sees it: where each item lies, and what holds for them all. All of this
// is worked out from the whole list, so it is the same for whichever rows are drawn.
#pragma once

#include "raster/plane.h"

// In depth order these are drawn one after another, and the two sorted ones from far to near.
typedef enum {
    LAYER_FILLS,
    LAYER_STROKES, // apart only so that each makes long batches
    // A partly covered pixel must not hide what lies behind it, so opaque marks take three steps.
    LAYER_MARK_CORES,  // the depth of what they cover wholly
    LAYER_MARKS,       // sorted
    LAYER_MARK_DEPTHS, // the depth of the rest, for what is translucent
    LAYER_TRANSLUCENT, // sorted
    LAYER_COUNT,
} Layer;

typedef struct {
    TileRows rows;
    uint32_t plane; // from 1, in the view's set
    uint8_t level;  // of a solid's depth bias
    uint8_t layer;  // of a shape in a shared plane, where the order of the calls must hold
    bool is_faint;  // under a quarter opaque all over
} ItemPlace;

// A line this thin is one GL line, in place of two triangles that both run all its length.
constexpr float SEGMENT_MAX_HALF_WIDTH = 1.0f;

// Starts as all zeros.
typedef struct {
    uint64_t serial; // another for each pass
    RasterPass pass;
    const Resources *resources;
    Projection projection;
    ARRAY(ItemPlace) places;
    PlaneSet planes;

    bool has_faint, has_translucent, has_added;
    bool has_slanted_marks; // so sorting alone cannot tell which hides which
    float widest_segment;   // a half width, up to SEGMENT_MAX_HALF_WIDTH
    bool blends_deep;       // rounding each layer to 8 bits would show
} View;

void view_begin(View *view, const RasterPass *pass, const Resources *resources);

static inline const Style *view_style(const View *view, uint32_t index)
{
    return &view->pass.list->tables->styles.items[index];
}

// An item, ready to be turned into primitives.
typedef struct {
    const Item *item;
    const Style *style;
    const mat4s *model; // nullptr before the first item
    mat4s model_view;
    float stretch;
    Sphere bounds;            // in view space
    const MeshTraits *traits; // nullptr unless it is a mesh
    bool is_flat;
    Plane plane; // if it is flat
} ItemView;

// Keeps what the last item shares with this one.
void view_item(const View *view, const Item *item, ItemView *seen);

static inline bool item_is_filled(const ItemView *seen)
{
    return seen->item->fill.a > 0 && seen->item->kind != ITEM_LINE &&
           (!seen->traits || seen->traits->has_faces);
}

static inline bool item_is_stroked(const ItemView *seen)
{
    const Item *item = seen->item;
    bool has_lines = seen->traits ? seen->traits->has_lines : item->kind == ITEM_LINE;
    bool has_outline = item->has_outline && (!seen->traits || seen->traits->has_outlines);
    return item->stroke.a > 0 && item->stroke_width > 0 && (has_lines || has_outline);
}

// Whether the texture has clear parts.
bool view_texture_is_translucent(const View *view, const Style *style);
// The size of its texture. That is vast where texels are sharp squares, or the size is not known.
vec2s view_texels(const View *view, const Style *style);
