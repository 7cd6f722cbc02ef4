// From the draw list to tiles, and the plan of samples.
#include "raster/bins.h"
#include "support.h"

static Soup soup;
static Bins bins;

// At 512x256, so 8x4 tiles.
static void boil(FbCanvas *c)
{
    const DrawList *list = canvas_end_frame(c);
    Projection projection =
        projection_make(list, (Size){ 512, 256 }, 2.56f, 4, (SampleOffset){ .grid = 2 });
    soup_build(&soup, list, &projection);
    bins_fill(&bins, &soup, 0, 256);
}

static size_t visible_triangles(float alpha, float size)
{
    FbCanvas *c = fresh_canvas();
    fb_rotate(c, 0.8f, fb_vec3(1, 1, 0));
    fb_fill(c, fb_alpha(fb_gray(1), alpha));
    fb_box(c, size, size, size);
    boil(c);
    return soup.layers[LAYER_FIRST].count + soup.layers[LAYER_TRANSLUCENT].count;
}

TEST(backs_are_dropped_only_where_they_cannot_be_seen)
{
    assert_int_equal(visible_triangles(1, 30), 6);
    assert_int_equal(visible_triangles(1, -30), 6);
    assert_int_equal(visible_triangles(0.5f, 30), 12);
    assert_true(visible_triangles(1, 1000) > 0); // from inside
}

TEST(translucent_triangles_go_far_to_near_and_ties_keep_their_order)
{
    FbRandom random = random_start(10);
    FbCanvas *c = fresh_canvas();
    fb_fill(c, fb_alpha(fb_gray(1), 0.5f));
    for (int i = 0; i < 500; i++) {
        float z = (float)fb_random_int(&random, -60, 20);
        fb_triangle(c, fb_vec3(0, 0, z), fb_vec3(9, 0, z), fb_vec3(0, 9, z));
    }
    boil(c);
    const SoupTriangles *sorted = &soup.layers[LAYER_TRANSLUCENT];
    assert_int_equal(sorted->count, 500);
    for (const SoupTriangle *at = sorted->items; at < array_last(sorted); at++)
        assert_true(at[0].distance > at[1].distance ||
                    (at[0].distance == at[1].distance && at[0].corner[0] < at[1].corner[0]));
}

TEST(a_long_diagonal_skips_the_tiles_beside_it)
{
    FbCanvas *c = fresh_canvas();
    fb_line(c, fb_vec3(-99, -49, 0), fb_vec3(99, 49, 0));
    boil(c);
    int touched = 0;
    array_each (tile, &bins.tiles)
        touched += tile->run_count > 0;
    assert_in_range(touched, 8, 14);
}

static Pattern pattern_at(int column, int row)
{
    return bins.tiles.items[row * bins.columns + column].pattern;
}

TEST(each_tile_gets_the_pattern_that_its_edges_call_for)
{
    FbCanvas *c = fresh_canvas();
    fb_sphere(c, 42);
    boil(c);
    assert_int_equal(pattern_at(3, 1), PATTERN_CENTERS);
    assert_int_not_equal(pattern_at(2, 1), PATTERN_CENTERS); // the silhouette

    fb_rotate_z(c = fresh_canvas(), 0.02f);
    fb_plane(c, 120, 80);
    boil(c);
    assert_int_equal(pattern_at(1, 1), PATTERN_SLID_ROWS);
    assert_int_equal(pattern_at(3, 0), PATTERN_SLID_COLUMNS);

    // Two sheets may cut through each other, and that makes an edge.
    fb_plane(c = fresh_canvas(), 900, 900);
    fb_rotate_y(c, 0.1f);
    fb_plane(c, 900, 900);
    boil(c);
    array_each (tile, &bins.tiles)
        assert_int_not_equal(tile->pattern, PATTERN_CENTERS);
}

RUN_TESTS(T(backs_are_dropped_only_where_they_cannot_be_seen),
          T(translucent_triangles_go_far_to_near_and_ties_keep_their_order),
          T(a_long_diagonal_skips_the_tiles_beside_it),
          T(each_tile_gets_the_pattern_that_its_edges_call_for))
