// What one call of `draw` recorded: all that is needed to make its picture, as plain data.
// No struct here has padding, so lists can be compared by their bytes.
#pragma once

#include "canvas/mesh.h"

enum { MAX_LIGHTS = 8, MAX_ITEMS = 1 << 24 };

// In world space.
typedef struct {
    FbVec3 color;
    FbVec3 position;  // of a directional light, the direction toward it
    FbVec3 axis;      // of a spot light
    float is_local;   // 0 for a directional light, else 1
    float rim_cosine; // -1 where there is no cone
    float concentration;
    float linear_falloff, quadratic_falloff;
} Lamp;

typedef struct {
    FbVec3 ambient;
    uint32_t lamp_count;
    Lamp lamps[MAX_LIGHTS];
} Lighting;

// The ambient and diffuse colours are multiplied by the fill.
typedef struct {
    FbVec3 ambient, diffuse, specular, emissive;
    float shininess;
} Material;

// The part of the style that seldom changes from one item to the next.
typedef struct {
    Material material;
    uint32_t lighting; // 1 more than an index into the list's lightings; 0 for unlit
    FbTexture texture;
    FbJoin join;
    FbCap cap;
    FbBlend blend;
    FbShading shading;
    FbNormals normals;
} Style;

typedef struct {
    mat4s model;
    uint32_t mesh_id, mesh_is_passing; // see item_mesh()
    uint32_t style;
    Pixel fill, line, outline; // with alpha 0 for a part that is not drawn
    float stroke_width;
    uint32_t unused;
} Item;

typedef struct {
    mat4s view;
    float tan_half_fov; // 0 if orthographic
    float height;       // seen by an orthographic camera
    float nearest;
    float aperture, focus;
    float unused[3];
} Camera;

typedef struct {
    FbVec3 color;
    float start, end; // both 0 for none
} Fog;

typedef struct {
    Camera camera;
    Fog fog;
    FbColor background; // clear black unless it was set
    FbOrder order;
    ARRAY(Item) items;
    ARRAY(Style) styles;
    ARRAY(Lighting) lightings;
} DrawList;

// A handle's frame differs each time that the same moment is drawn, so the list leaves it out.
static inline FbMesh item_mesh(const Item *item)
{
    return (FbMesh){ item->mesh_id, item->mesh_is_passing };
}

// For a style that is lit.
static inline const Lighting *style_lighting(const DrawList *list, const Style *style)
{
    return &list->lightings.items[style->lighting - 1];
}

uint64_t draw_list_hash(const DrawList *list);
