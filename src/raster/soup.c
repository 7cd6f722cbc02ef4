#include "raster/soup.h"

#include "raster/brush.h"

enum { MAX_TRIANGLES = 1 << 27 };

Brush brush_make(Soup *soup, const Subject *subject, Paint paint, Layer layer)
{
    FbOrder order = soup->list->order;
    if (subject->style->blend == FB_BLEND_ADD) {
        paint.flags |= PAINT_ADDED;
        layer = LAYER_TRANSLUCENT;
    }
    if (layer == LAYER_TRANSLUCENT)
        paint.flags |= PAINT_BLENDED;
    if (order != FB_ORDER_DEPTH)
        layer = LAYER_FIRST;
    if (order != FB_ORDER_PAINTER)
        paint.flags |= PAINT_TESTS_DEPTH;
    if (order != FB_ORDER_PAINTER && layer != LAYER_TRANSLUCENT && !(paint.flags & PAINT_ADDED))
        paint.flags |= PAINT_WRITES_DEPTH;
    if (paint.flags & (PAINT_LIT | PAINT_TEXTURED))
        paint.style = subject->item->style;

    SoupTriangles *triangles = &soup->layers[layer];
    if (triangles->count > MAX_TRIANGLES)
        die("the frame needs more than the limit of %d triangles", MAX_TRIANGLES);
    if (triangles->count && paint_equal(soup->paints.items[array_last(triangles)->paint], paint))
        return (Brush){ soup, triangles, array_last(triangles)->paint };
    array_push(&soup->paints, paint);
    return (Brush){ soup, triangles, (uint32_t)soup->paints.count - 1 };
}

// A radix sort: it keeps equally distant triangles in the order of their calls.
static void sort_far_to_near(SoupTriangles *triangles)
{
    enum { BITS = 11, BUCKETS = 1 << BITS };
    static SoupTriangles spare;
    for (int shift = 0; shift < 32 && triangles->count > 1; shift += BITS) {
        size_t starts[BUCKETS + 1] = { 0 };
        array_resize(&spare, triangles->count);
        for (int placing = 0; placing < 2; placing++) {
            array_each (triangle, triangles) {
                uint32_t bits = 0; // positive floats order as their bits do
                memcpy(&bits, &triangle->distance, sizeof bits);
                uint32_t bucket = ~bits >> shift & (BUCKETS - 1);
                if (placing)
                    spare.items[starts[bucket]++] = *triangle;
                else
                    starts[bucket + 1]++;
            }
            for (int bucket = 0; !placing && bucket < BUCKETS; bucket++)
                starts[bucket + 1] += starts[bucket];
        }
        SoupTriangles sorted = spare;
        spare = *triangles;
        *triangles = sorted;
    }
}

static void add_item(Soup *soup, const Item *item)
{
    enum { LONGEST_MITER = 4 }; // in stroke widths, with room to spare
    static ARRAY(FbVec3) positions;
    const Projection *projection = &soup->projection;
    Subject subject = { .item = item,
                        .style = &soup->list->styles.items[item->style],
                        .traits = store_traits(item_mesh(item)),
                        .mesh = store_mesh(item_mesh(item)),
                        .model_view = glms_mat4_mul(projection->view, item->model) };
    subject.bounds = bounds_of_item(item, &subject.model_view);
    if (!projection_may_see(projection, subject.bounds,
                            LONGEST_MITER * item->stroke_width * projection->pixel_scale))
        return;

    array_resize(&positions, subject.mesh.vertices.count);
    for (size_t i = 0; i < positions.count; i++)
        positions.items[i] =
            transform_point(&subject.model_view, subject.mesh.vertices.items[i].position);
    subject.positions = positions.items;
    if (subject.mesh.triangles.count > 0 && pixel_alpha(item->fill) > 0)
        faces_add(soup, &subject);
    if (subject.mesh.paths.count > 0 && item->stroke_width > 0)
        strokes_add(soup, &subject);
}

void soup_build(Soup *soup, const DrawList *list, const Projection *projection)
{
    soup->list = list;
    soup->projection = *projection;
    soup->vertices.count = soup->surfaces.count = soup->paints.count = soup->coats = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        soup->layers[layer].count = 0;
    array_each (item, &list->items)
        add_item(soup, item);
    sort_far_to_near(&soup->layers[LAYER_TRANSLUCENT]);
}
