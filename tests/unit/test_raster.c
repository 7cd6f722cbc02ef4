// From the draw list to tiles, and where their samples lie.
#include "raster/bins.h"
#include "raster/items.h"
#include "raster/raster.h"
#include "support.h"

static View view;
static Builder builder;
static Bins bins;

// At 512x256, so 8x4 tiles.
static void build(FbCanvas *c)
{
    const DrawList *list = canvas_end_frame(c);
    view_begin(
        &view,
        &(RasterPass){ list, &list->camera, { 512, 256 }, 2.56f, 4, .offset = { .grid = 2 } },
        scene_resources());
    assert_true(items_build(&builder, &view, 0, 256, &(float){}));
    bins_fill(&bins, &builder.stream);
    for (int i = 0; i < bins.columns * bins.rows; i++)
        bins_choose_pattern(&bins, &builder.stream, i);
}

static size_t visible_triangles(float alpha, float size)
{
    FbCanvas *c = fresh_canvas();
    fb_rotate(c, 0.8f, fb_vec3(1, 1, 0));
    fb_fill(c, fb_alpha(fb_gray(1), alpha));
    fb_box(c, size, size, size);
    build(c);
    return builder.stream.ordered.count;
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
    build(c);
    const Primitives *sorted = &builder.stream.ordered;
    assert_int_equal(sorted->count, 500);
    for (const Primitive *at = sorted->items; at < array_last(sorted); at++)
        assert_true(at[0].distance > at[1].distance ||
                    (at[0].distance == at[1].distance && at[0].corner[0] < at[1].corner[0]));
}

TEST(a_long_diagonal_skips_the_tiles_beside_it)
{
    FbCanvas *c = fresh_canvas();
    fb_line(c, fb_vec3(-99, -49, 0), fb_vec3(99, 49, 0));
    build(c);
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
    build(c);
    assert_true(pattern_at(3, 1).has_one_sample);
    assert_false(pattern_at(2, 1).has_one_sample); // the silhouette

    fb_rotate_z(c = fresh_canvas(), 0.02f);
    fb_plane(c, 120, 80);
    build(c);
    assert_true(pattern_at(1, 1).slide_x == 0.125f && pattern_at(1, 1).slide_y == 0);
    assert_true(pattern_at(3, 0).slide_x == 0 && pattern_at(3, 0).slide_y == 0.125f);

    // Two sheets may cut through each other, and that makes an edge.
    fb_plane(c = fresh_canvas(), 900, 900);
    fb_rotate_y(c, 0.1f);
    fb_plane(c, 900, 900);
    build(c);
    array_each (tile, &bins.tiles)
        assert_false(tile->pattern.has_one_sample);
}

TEST(samples_slide_gradually_as_a_shape_turns_and_moves)
{
    Pattern last[8 * 4] = {};
    for (int step = 0; step < 1500; step++) {
        FbCanvas *c = fresh_canvas();
        fb_translate(c, 0.004f * (float)step, 0, 0);
        fb_rotate_z(c, 0.0002f * (float)step);
        fb_plane(c, 120, 80);
        build(c);
        for (int i = 0; i < 8 * 4; i++) {
            Pattern now = bins.tiles.items[i].pattern;
            // A tile that an edge has only just entered has nothing to pop from.
            if (step > 0 && last[i].slide_x + last[i].slide_y > 0 && now.slide_x + now.slide_y > 0)
                assert_near(hypotf(now.slide_x - last[i].slide_x, now.slide_y - last[i].slide_y), 0,
                            0.04);
            last[i] = now;
        }
    }
}

TEST(a_row_of_tiles_sees_a_floor_no_nearer_than_at_its_own_lower_edge)
{
    // A right angle of view over 512 rows, from 10 above: row y shows the floor at 2560 / (y -
    // 256).
    FbCanvas *c = fresh_canvas();
    fb_camera(c, (FbCamera){ { 0, 10, 0 }, { 0, 10, -100 }, .fov = FB_TAU / 4 });
    fb_rotate_x(c, -FB_TAU / 4);
    fb_plane(c, 2000, 2000);
    const DrawList *list = canvas_end_frame(c);
    static Rasterizer *rasterizer;
    rasterizer = rasterizer_new(scene_resources());
    raster_begin(rasterizer,
                 &(RasterPass){ list, &list->camera, { 512, 512 }, 1, 4, .offset = { .grid = 2 } });
    float nearest[8];
    raster_nearest_distances(rasterizer, nearest);
    assert_true(isinf(nearest[3]));
    for (int row = 4; row < 8; row++) {
        float exact = 2560.0f / (float)((row + 1) * TILE_SIDE - 256);
        assert_true(nearest[row] <= exact && nearest[row] > 0.97f * exact);
    }
}

RUN_TESTS(T(a_row_of_tiles_sees_a_floor_no_nearer_than_at_its_own_lower_edge),
          T(samples_slide_gradually_as_a_shape_turns_and_moves),
          T(backs_are_dropped_only_where_they_cannot_be_seen),
          T(translucent_triangles_go_far_to_near_and_ties_keep_their_order),
          T(a_long_diagonal_skips_the_tiles_beside_it),
          T(each_tile_gets_the_pattern_that_its_edges_call_for))
