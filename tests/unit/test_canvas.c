// The draw list, the camera, chance, and misuse of the API.
#include "support.h"

TEST(one_stack_saves_the_matrix_and_the_style)
{
    FbCanvas *c = fresh_canvas();
    fb_fill(c, fb_rgb(0x102030));
    fb_push(c);
    fb_translate(c, 1, 2, 3);
    fb_material(c, FB_GOLD);
    fb_box(c, 1, 1, 1);
    fb_pop(c);
    fb_box(c, 1, 1, 1);
    const DrawList *list = canvas_end_frame(c);
    const Item *inner = &list->items.items[0], *outer = &list->items.items[1];
    assert_near(list->tables->matrices.items[inner->matrix].m31, 2, 0);
    assert_near(list->tables->styles.items[inner->style].material.shininess, 51.2, 1e-5);
    assert_near(list->tables->matrices.items[outer->matrix].m31, 0, 0);
    assert_true(color_equal(outer->fill, fb_rgb(0x102030)));
    assert_true(is_zero(list->tables->styles.items[outer->style].material.specular));
}

TEST(a_change_of_colour_alone_adds_no_style)
{
    FbCanvas *c = fresh_canvas();
    fb_lights(c);
    for (int i = 0; i < 100; i++) {
        fb_fill(c, fb_hsb((float)i / 100, 1, 1));
        fb_box(c, 1, 1, 1);
    }
    assert_int_equal(c->tables.styles.count, 1);
    assert_int_equal(c->tables.lightings.count, 1);
}

TEST(orbit_and_zoom_move_the_eye_about_the_target)
{
    FbCanvas *c = fresh_canvas();
    FbVec3 target = { 5, 6, 7 };
    canvas_begin_frame(c, (Viewpoint){ 200, 100, 1, .yaw = 0.5f, .pitch = 0.3f, .zoom = 2 });
    fb_camera(c, (FbCamera){ fb_add(target, fb_orbit(1, 0.2f, 10)), .target = target });
    assert_near(fb_view_depth(c, target), 5, 1e-4);
    FbVec3 eye = transform_point(&c->list->camera.view, fb_add(target, fb_orbit(1.5f, 0.5f, 5)));
    assert_near(fb_length(eye), 0, 1e-4);
}

TEST(misuse_is_refused_by_name)
{
    FbCanvas *c = nullptr;
    assert_dies(fb_pop(fresh_canvas()), "fb_pop has no matching fb_push");
    assert_dies((fb_push(c = fresh_canvas()), canvas_end_frame(c)),
                "fb_push has no matching fb_pop");
    assert_dies((fb_begin(c = fresh_canvas(), FB_LINES), canvas_end_frame(c)),
                "fb_begin has no matching fb_end");
    assert_dies((fb_begin(c = fresh_canvas(), FB_LINES), fb_rotate_x(c, 1)),
                "fb_rotate_x came between");
    assert_dies((fb_begin(c = fresh_canvas(), FB_QUADS), fb_vertex(c, fb_vec3(0, 0, 0)), fb_end(c)),
                "FB_QUADS takes vertices 4 at a time");
    assert_dies(fb_end(fresh_canvas()), "fb_end must come after fb_begin");
    assert_dies(fb_point(fresh_canvas(), fb_vec3(NAN, 0, 0)),
                "fb_point was given a number that is infinite or not a number");
    assert_dies(fb_translate(fresh_canvas(), 0, INFINITY, 0), "fb_translate");
    assert_dies(fb_fill(fresh_canvas(), fb_hsb(NAN, 1, 1)), "fb_fill");
    assert_dies(fb_mesh(fresh_canvas(), (FbMesh){}), "never made");
    assert_dies(fb_material(fresh_canvas(), 24), "none of its choices");
    assert_dies(fb_mesh_torus((FbTorus){ .sides = 2 }), "sides = 2 is outside");
    assert_dies(fb_mesh_sphere((FbSphere){ 1, 30000, 30000 }), "limit of 33554432 vertices");
    assert_dies(fb_load_texture("a.png"), "belongs in setup");
}

TEST(a_degenerate_camera_is_refused)
{
    assert_dies(fb_camera(fresh_canvas(), (FbCamera){ .eye = { 1, 1, 1 }, .target = { 1, 1, 1 } }),
                "the eye is at the target");
    assert_dies(fb_camera(fresh_canvas(), (FbCamera){ .eye = { 0, 9, 0 } }), "along its up vector");
    assert_dies(fb_camera(fresh_canvas(), (FbCamera){ .eye = { 0, 0, 9 }, .fov = 60 }), "radians");
    assert_dies(fb_camera(fresh_canvas(), (FbCamera){ .eye = { 0, 0, NAN } }), "not a number");
}

TEST(a_mesh_made_in_draw_lasts_for_that_frame)
{
    FbCanvas *c = fresh_canvas();
    FbMesh mesh = fb_mesh_solid(FB_CUBE, 1);
    fb_mesh(c, mesh);
    assert_dies(fb_mesh(fresh_canvas(), mesh), "from an earlier draw");
}

// Users' reference images depend on these.
TEST(the_streams_of_chance_are_frozen)
{
    FbRandom random = random_start(0);
    // The first output of SplitMix64 from a state of 0 is 0xe220a8397b1dcdaf.
    assert_near(fb_random(&random, 0, 1), 0xe220a8 * 0x1p-24, 0);
    random = random_start(7);
    assert_int_equal(fb_random_int(&random, 0, 1000000), 524345);
    assert_near(fb_random_gaussian(&random), 0.790590465, 1e-7);
    assert_near(fb_hash(12345), 0.857970357, 1e-7);
    assert_near(fb_noise(1.5f, -2.25f, 3), 0.527465522, 1e-7);
}

TEST(chance_is_even_and_noise_is_smooth)
{
    enum { TRIALS = 60000 };
    FbRandom random = random_start(9);
    int counts[6] = {};
    double squares = 0, noise_sum = 0;
    for (int i = 0; i < TRIALS; i++) {
        counts[fb_random_int(&random, -3, 3) + 3]++;
        squares += pow(fb_random_gaussian(&random), 2);
        float x = (float)i * 0.01f - 300, noise = fb_noise(x, 0.7f * x, 0);
        assert_near(fb_noise(x + 0.001f, 0.7f * x, 0), noise, 0.003);
        noise_sum += noise;
    }
    for (int face = 0; face < 6; face++)
        assert_in_range(counts[face], 9700, 10300);
    assert_near(squares / TRIALS, 1, 0.02);
    assert_near(noise_sum / TRIALS, 0.5, 0.02);
}

RUN_TESTS(T(one_stack_saves_the_matrix_and_the_style), T(a_change_of_colour_alone_adds_no_style),
          T(orbit_and_zoom_move_the_eye_about_the_target), T(misuse_is_refused_by_name),
          T(a_degenerate_camera_is_refused), T(a_mesh_made_in_draw_lasts_for_that_frame),
          T(the_streams_of_chance_are_frozen), T(chance_is_even_and_noise_is_smooth))
