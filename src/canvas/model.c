#include "canvas/model.h"

#include "base/printable.h"
#include "canvas/draw.h"
#include "canvas/pbr.h"
#include "image/linear.h"
#include "model/textures.h"

static FbVec3 vector_at(const float *values, size_t offset)
{
    return values ? fb_vec3(values[offset], values[offset + 1], values[offset + 2]) : (FbVec3){};
}

// A face's colours stay linear, as glTF interpolates them. Points and lines are strokes, which take
// no material, so theirs are final.
static FbColor vertex_color(const Primitive *primitive, const ModelMaterial *material,
                            const float *given)
{
    float color[4] = { 1, 1, 1, 1 };
    if (!given && material->is_made_up && primitive->topology != TOPOLOGY_TRIANGLES)
        return fb_gray(0.35f); // which shows on white and on black
    if (given)
        memcpy(color, given, sizeof color);
    for (int i = 0; i < 4 && primitive->topology != TOPOLOGY_TRIANGLES; i++) {
        color[i] *= material->color[i];
        color[i] = i < 3 ? srgb_from_linear(color[i] + material->emissive[i]) : color[i];
    }
    return color_saturate((FbColor){ color[0], color[1], color[2],
                                     material->alpha_mode == ALPHA_OPAQUE ? 1 : color[3] });
}

static void add_vertices(Mesh *mesh, const Model *model, const Primitive *primitive,
                         Attributes given)
{
    const ModelMaterial *material = &model->materials.items[primitive->material];
    const float *uv = given.of[ATTRIBUTE_UV], *uv2 = given.of[ATTRIBUTE_UV2];
    const float *colors = given.of[ATTRIBUTE_COLOR], *tangents = given.of[ATTRIBUTE_TANGENT];
    FbColor plain = vertex_color(primitive, material, nullptr);
    mesh_require_size(primitive->vertex_count);
    array_resize(&mesh->vertices, primitive->vertex_count);
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        mesh->vertices.items[i] =
            (Vertex){ vector_at(given.of[ATTRIBUTE_POSITION], 3 * i),
                      vector_at(given.of[ATTRIBUTE_NORMAL], 3 * i), uv ? uv[2 * i] : 0,
                      uv ? uv[2 * i + 1] : 0,
                      colors ? vertex_color(primitive, material, colors + 4 * i) : plain };
        if (uv2 || tangents)
            array_push(&mesh->extras, (VertexExtra){ uv2 ? uv2[2 * i] : 0, uv2 ? uv2[2 * i + 1] : 0,
                                                     vector_at(tangents, 4 * i),
                                                     tangents ? tangents[4 * i + 3] : 1 });
    }
}

static Mesh make_mesh(const Model *model, const Primitive *primitive, Attributes vertices,
                      bool has_outlines)
{
    bool is_two_sided = model->materials.items[primitive->material].two_sided;
    Mesh mesh = { .flags =
                      (primitive->solid ? MESH_SOLID : 0) | (is_two_sided ? 0 : MESH_ONE_SIDED) };
    add_vertices(&mesh, model, primitive, vertices);
    size_t count = primitive_element_count(primitive);
    bool has_faces = primitive->topology == TOPOLOGY_TRIANGLES;
    if (has_faces)
        array_append(&mesh.triangles, primitive->indices.items, count);
    if (has_faces && !has_outlines)
        return mesh;
    array_append(&mesh.indices, primitive->indices.items, primitive->indices.count);
    for (uint32_t i = 0; i < count; i++)
        array_push(&mesh.polylines,
                   (Polyline){ i * primitive->topology, primitive->topology,
                               has_faces ? POLYLINE_EDGE : POLYLINE_LINE, has_faces });
    return mesh;
}

bool model_prepare(Resources *resources, FbModel handle, ModelDetail detail)
{
    ModelAsset *asset = resources_find(resources, &MODEL_RESOURCE, handle.id);
    Model *model = &asset->model;
    for (size_t i = 0; i < model->materials.count; i++)
        array_push(&asset->textures, (MaterialTextures){});
    if (detail == MODEL_WHOLE && !asset_load_textures(asset, resources))
        return false;
    array_each (primitive, &model->primitives) {
        if (detail == MODEL_SHAPE && primitive->topology == TOPOLOGY_TRIANGLES)
            g_clear_pointer(&primitive->attributes.of[ATTRIBUTE_COLOR], g_free);
        Mesh mesh = make_mesh(model, primitive, primitive->attributes, false);
        array_push(&asset->meshes, store_take(mesh_store_of(resources), &mesh));
    }
    array_each (note, &model->notes)
        printable_line(stderr, "note: %s: %s", model->path, *note);
    return true;
}

static FbModel load(const char *name, ModelDetail detail, const char *caller)
{
    g_autofree char *path = scene_file_path(name, caller);
    FbModel model = asset_load(scene_resources(), path);
    if (!model.id)
        die("%s: %s", caller, error_last()->message);
    if (!model_prepare(scene_resources(), model, detail))
        die("%s: %s: %s; fb_load_untextured_model does without textures", caller, path,
            error_last()->message);
    return model;
}

FbModel fb_load_model(const char *path)
{
    return load(path, MODEL_WHOLE, __func__);
}

FbModel fb_load_untextured_model(const char *path)
{
    return load(path, MODEL_UNTEXTURED, __func__);
}

void fb_name_model_ids(FbModel model, uint32_t id)
{
    const Model *data = &scene_asset(model, __func__)->model;
    array_each (part, &data->parts) {
        g_autofree char *number = g_strdup_printf("node %u", part->node);
        const char *name = data->nodes.items[part->node].name;
        if (part == data->parts.items || part->node != part[-1].node)
            fb_id_name(id + part->node + 1, *name ? name : number);
    }
}

static mat4s to_matrix(const Transform *transform)
{
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 12; i++)
        matrix.raw[i / 3][i % 3] = (float)transform->rows[i % 3][i / 3];
    return matrix;
}

// True if the part before it has left the pen with its material, so that they can share draw calls.
static bool follows_its_like(const Model *model, const ModelPart *part)
{
    if (part == model->parts.items)
        return false;
    const Primitive *own = &model->primitives.items[part->primitive],
                    *last = &model->primitives.items[part[-1].primitive];
    return own->material == last->material && own->topology == last->topology &&
           !own->attributes.of[ATTRIBUTE_COLOR] == !last->attributes.of[ATTRIBUTE_COLOR];
}

// Changes the pen.
static void draw_part(FbCanvas *c, ModelAsset *asset, const ModelPart *part, bool has_materials,
                      const char *caller)
{
    const Model *model = &asset->model;
    const Primitive *primitive = &model->primitives.items[part->primitive];
    Transform place;
    Attributes vertices = pose_vertices(&asset->pose, model, part, &place);
    bool has_faces = primitive->topology == TOPOLOGY_TRIANGLES;
    bool has_colors = has_faces && vertices.of[ATTRIBUTE_COLOR];
    bool has_outlines = has_faces && c->pen.has_outline;
    FbMesh handle = asset->meshes.items[part->primitive];
    if (pose_deforms(&asset->pose, model, part) || has_outlines || (has_colors && !has_materials)) {
        if (has_colors && !has_materials)
            vertices.of[ATTRIBUTE_COLOR] = nullptr;
        Mesh mesh = make_mesh(model, primitive, vertices, has_outlines);
        handle = store_take(c->meshes, &mesh);
    }
    if (!has_faces)
        c->pen.stroke = COLOR_WHITE;
    else if (has_materials && !follows_its_like(model, part))
        canvas_use_pbr(c, &model->materials.items[primitive->material],
                       &asset->textures.items[primitive->material],
                       has_colors ? COLORS_LINEAR : COLORS_NONE, caller);
    if (has_materials)
        fb_no_texture(c);
    c->pen.style.id += part->node + 1;
    mat4s matrix = glms_mat4_mul(c->pen.matrix, to_matrix(&place));
    canvas_draw_mesh(c, handle, &matrix);
}

static void draw(FbCanvas *c, FbModel model, FbPose pose, bool has_materials, const char *caller)
{
    canvas_require_frame(c, caller);
    canvas_require_no_shape(c, caller);
    ModelAsset *asset = scene_asset(model, caller);
    asset_pose(asset, pose, caller);
    Pen pen = c->pen;
    array_each (part, &asset->model.parts) {
        draw_part(c, asset, part, has_materials, caller);
        c->pen.style.id = pen.style.id;
        c->pen.stroke = pen.stroke;
    }
    c->pen = pen;
}

void fb_model(FbCanvas *c, FbModel model, FbPose pose)
{
    draw(c, model, pose, true, __func__);
}

void fb_model_shape(FbCanvas *c, FbModel model, FbPose pose)
{
    draw(c, model, pose, false, __func__);
}
