// What `draw` recorded for one camera: all that is needed to make its picture, as plain data.
// No struct that is kept in an array has padding, so lists can be compared by their bytes.
#pragma once

#include "image/image.h"
#include "mesh/contours.h"
#include "mesh/store.h"

enum { MAX_LIGHTS = 8, MAX_ITEMS = 1 << 24, SURFACE_MAX_TEXTURES = 12, SURFACE_MAX_UNIFORMS = 256 };

// In the id of a texture that stands for the target of an earlier pass, beside the target's index.
constexpr uint32_t TEXTURE_IS_TARGET = 0x80000000;

typedef struct {
    uint32_t first, count;
} IndexRange;

// In world space.
typedef struct {
    FbVec3 color;
    FbVec3 position;  // of a directional light, the direction toward it
    FbVec3 axis;      // of a spot light
    float is_local;   // 0 for a directional light, else 1
    float rim_cosine; // -1 where there is no cone
    float concentration;
    float linear_falloff, quadratic_falloff;
    uint32_t casts_shadows;
    float softness; // the width of their edges, or 0
} LightSource;

typedef struct {
    FbEnvironment handle; // zero for none
    float strength;
    FbVec3 axes[3];
} EnvironmentLight;

typedef struct {
    FbVec3 ambient;
    uint32_t light_count;
    LightSource lights[MAX_LIGHTS];
    // These are for physically based surfaces only.
    EnvironmentLight environment;
    FbTone tone;
    float exposure;
} Lighting;

// The ambient and diffuse colours are multiplied by the fill.
typedef struct {
    FbVec3 ambient, diffuse, specular, emissive;
    float shininess;
} Material;

// Beside the public filters: smooth, but with no mipmaps.
#define FILTER_BILINEAR ((FbFilter)(FB_FILTER_NEAREST + 1))

// A texture, and how it is read.
typedef struct {
    FbTexture texture;
    FbFilter filter;
    FbWrap wrap_u, wrap_v;
} Sampler;

enum {
    SURFACE_READS_NORMAL = 1 << 0,
    SURFACE_READS_UV = 1 << 1,
    SURFACE_READS_EXTRAS = 1 << 2, // the second texture coordinates, and the tangent
    SURFACE_TRANSLUCENT = 1 << 3,  // its alpha may be under 1
    SURFACE_DISCARDS = 1 << 4,     // so it must run even where only depth is wanted
    SURFACE_SMOOTH = 1 << 5,       // it has no edges of its own, so one sample a pixel will do
    // Its result is the colour. Otherwise that multiplies the fill, as a texture does, and is lit.
    SURFACE_FINAL = 1 << 6,
    // The next two are for a final one.
    SURFACE_PHYSICAL = 1 << 7, // it is given the style's lights, in linear light, to apply itself
    SURFACE_COSTLY =
        1 << 8, // it may run once a pixel, so it reads normals and takes no derivatives
    SURFACE_NO_BODY = 1 << 9, // it has no depth, normal or id, and casts no shadow
};

// GLSL that colours a fill or a stroke; shaders/surface.glsl says what it is given.
typedef struct {
    const char *source; // lasts for the run, and is known by its address
    uint32_t flags, unused;
    IndexRange uniforms, samplers;
} Surface;

// What is drawn shows only within these contours, and within those of the parent.
typedef struct {
    uint32_t parent, matrix;
    IndexRange contours;
    FbFillRule rule;
} Clip;

// The part of the style that seldom changes from one item to the next.
typedef struct {
    Material material;
    Sampler sampler;
    // Each is 1 more than an index into its table, and 0 for none.
    uint32_t lighting, fill_surface, stroke_surface, clip;
    uint32_t id;
    float miter_limit;
    FbJoin join;
    FbCap cap;
    FbBlend blend;
    FbShading shading;
    FbNormals normals;
    FbFillRule fill_rule;
} Style;

// The last three lie in the plane z = 0 of the item's matrix.
typedef enum { ITEM_MESH, ITEM_LINE, ITEM_ELLIPSE, ITEM_RECT, ITEM_CONTOURS } ItemKind;

typedef struct {
    uint16_t kind;
    uint16_t has_outline; // else only lines and points take the stroke
    uint32_t style, matrix;
    float stroke_width;
    FbColor fill, stroke; // with alpha 0 for a part that is not drawn
    union {
        struct {
            float x, y, half_width, half_height;
        } box; // of an ellipse or a rectangle
        MeshId mesh;
        IndexRange points; // of a line: one for a point, and more than two where lines were chained
        struct {
            IndexRange contours;
            uint32_t extent; // in the table of them
        };
    };
} Item;

// The lowest and the highest x and y of some contours.
typedef struct {
    vec2s low, high;
} Extent;

typedef struct DrawList DrawList;

// What one light sees of one list.
typedef struct {
    const DrawList *list, *casters;
    LightSource light;
    int side;
    FbTexture depths;
} ShadowMap;

// For fb_ground_shadow: what is seen from under the floor.
typedef struct {
    const DrawList *list, *above, *toward_light; // the last may be nullptr
    float darkness;
    uint32_t sampler; // that is to read the shadow
} Ground;

// What items refer to. All the lists of a frame share these.
typedef struct {
    const MeshStore *meshes;
    ARRAY(mat4s) matrices;
    ARRAY(Style) styles;
    ARRAY(Lighting) lightings;
    ARRAY(FbVec3) points;
    Contours contours;
    ARRAY(Clip) clips;
    ARRAY(Surface) surfaces;
    ARRAY(vec4s) uniforms;
    ARRAY(Sampler) samplers;
    // These follow from the rest, and are left out of the hash.
    ARRAY(Extent) extents;
    ARRAY(ShadowMap) shadow_maps;
    ARRAY(Ground) grounds;
    ARRAY(DrawList *) caster_lists;
    size_t caster_lists_in_use;
    uint64_t hash; // 0 until it is asked for
} DrawTables;

typedef struct {
    mat4s view;
    float tan_half_fov; // 0 if orthographic
    float height;       // seen by an orthographic camera
    float nearest;
    float aperture, focus;
    float farthest;       // if set, of an orthographic camera; else that follows from what it sees
    uint32_t shows_backs; // even of one-sided meshes
    float unused;
} Camera;

typedef struct {
    FbVec3 color;
    float start, end; // both 0 for none
} Fog;

struct DrawList {
    Camera camera;
    Fog fog;
    FbColor background; // clear black unless it was set
    FbOrder order;
    ARRAY(Item) items;
    DrawTables *tables;
};

// nullptr for a style that is not lit.
static inline const Lighting *style_lighting(const DrawList *list, const Style *style)
{
    return style->lighting ? &list->tables->lightings.items[style->lighting - 1] : nullptr;
}

bool light_equal(const LightSource *a, const LightSource *b);
bool lighting_casts_shadows(const Lighting *lighting);
bool lighting_has_spot(const Lighting *lighting);
bool lighting_has_sharp_shadows(const Lighting *lighting);
// nullptr if the light casts none in this list.
const ShadowMap *list_shadow_map(const DrawList *list, const LightSource *light);

// nullptr for number 0.
static inline const Surface *list_surface(const DrawList *list, uint32_t number)
{
    return number ? &list->tables->surfaces.items[number - 1] : nullptr;
}

static inline bool style_has_body(const DrawList *list, const Style *style)
{
    return !style->fill_surface ||
           !(list_surface(list, style->fill_surface)->flags & SURFACE_NO_BODY);
}

Extent contours_extent(const Contours *contours, IndexRange range);

// May visit one more than once.
void draw_list_each_texture(const DrawList *list, void (*visit)(FbTexture texture, void *context),
                            void *context);
uint64_t draw_list_hash(const DrawList *list);

void draw_tables_clear(DrawTables *tables);
void draw_tables_free(DrawTables *tables);
