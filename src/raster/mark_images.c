#include "raster/marks.h"

#include "raster/mark_steps.h"
#include "resource/texture.h"

static bool is_fading_image(const Builder *builder)
{
    const View *view = builder->view;
    const Style *style = builder->seen.style;
    const Texture *texture = texture_find(view->resources, style->sampler.texture);
    return texture && texture->fades_out && builder->mesh.vertices.count == 4 &&
           builder->mesh.triangles.count == 2 && builder->seen.traits->one_color &&
           !(builder->mesh.flags & MESH_ONE_SIDED) && !style->fill_surface &&
           view->pass.list->order == FB_ORDER_PAINTER && view->pass.output == RASTER_COLOR &&
           builder_antialiases(builder) &&
           builder_fill_flags(builder) == (STATE_UV | STATE_TEXTURED | STATE_PIXEL_TEXTURE);
}

// Where the image's corners lie on the screen, by u + 2 v. False unless they make a parallelogram.
static bool find_image_corners(const Builder *builder, FbVec3 corners[4])
{
    unsigned found = 0;
    for (int i = 0; i < 4; i++) {
        const Vertex *vertex = &builder->mesh.vertices.items[i];
        int corner = (vertex->u == 1) + 2 * (vertex->v == 1);
        found |= (unsigned)(vertex->u == (float)(corner & 1) && vertex->v == (float)(corner >> 1))
                 << corner;
        corners[corner] =
            projection_to_screen(&builder->view->projection, builder->placed->positions.items[i]);
    }
    return found == 0xf && corners[0].z > builder->view->projection.nearest &&
           fb_length(fb_sub(fb_add(corners[0], corners[3]), fb_add(corners[1], corners[2]))) <
               0.01f;
}

bool mark_add_image(Builder *builder)
{
    const float margin = 1.5f; // pixels: for coverage, and for the farthest that a sample may lie
    FbVec3 corners[4] = {};
    if (!is_fading_image(builder) || !find_image_corners(builder, corners))
        return false;
    FbVec3 across = fb_sub(corners[1], corners[0]), down = fb_sub(corners[2], corners[0]);
    float area = fabsf(across.x * down.y - across.y * down.x), width = fb_length(across),
          height = fb_length(down);
    if (!(area > width * height / 4 && MIN(width, height) > 0.01f))
        return false;
    FbColor color =
        color_multiply(builder->mesh.vertices.items->color, builder_fill_color(builder, 0));
    Batch batch = builder_batch(builder, PAINT_FILL,
                                STATE_UV | STATE_TEXTURED | STATE_PIXEL_TEXTURE | STATE_IMAGE |
                                    STATE_FLAT | STATE_BY_PIXELS,
                                color.a);
    uint32_t index[4];
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2 ? 1 + margin * height / area : -margin * height / area,
              v = i >= 2 ? 1 + margin * width / area : -margin * width / area;
        FbVec3 at = fb_add(corners[0], fb_add(fb_times(across, u), fb_times(down, v)));
        vec4s *vertex = stream_add_vertex(&builder->stream, state_slots(batch.flags), &index[i]);
        vertex[0] = (vec4s){ { at.x, at.y, (float)builder->plane->constant, 1 } };
        vertex[1] = color_slot(color);
        vertex[2] = (vec4s){ { u, v, 0, 0 } };
    }
    mark_join_corners(builder, &batch, index, corners[0].z, false);
    return true;
}
