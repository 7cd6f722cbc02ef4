// Solids, surfaces, polygons and normals.
#include "scene/player.h"
#include "support.h"

static Mesh mesh_of(FbMesh handle)
{
    return store_mesh(mesh_store_of(scene_resources()), store_id(handle));
}

static Mesh mesh_of_item(const DrawList *list, size_t index)
{
    return store_mesh(list->tables->meshes, list->items.items[index].mesh);
}

static char *edge_name(FbVec3 from, FbVec3 to)
{
    return g_strdup_printf("%a %a %a %a %a %a", from.x + 0.0, from.y + 0.0, from.z + 0.0,
                           to.x + 0.0, to.y + 0.0, to.z + 0.0);
}

// Every edge must be walked as often one way as the other, to the bit. Returns the volume.
static double check_closed(Mesh mesh)
{
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    double volume = 0;
    array_each (triangle, &mesh.triangles) {
        FbVec3 normal = mesh_face_normal(&mesh, triangle);
        for (int i = 0; i < 3; i++) {
            const Vertex *from = &mesh.vertices.items[triangle->corner[i]],
                         *to = &mesh.vertices.items[triangle->corner[(i + 1) % 3]];
            g_autofree char *opposite = edge_name(to->position, from->position);
            if (!g_hash_table_remove(open, opposite))
                assert_true(g_hash_table_add(open, edge_name(from->position, to->position)));
            assert_near(fb_length(from->normal), 1, 1e-5);
        }
        volume += fb_dot(mesh.vertices.items[triangle->corner[0]].position, normal) / 6.0;
    }
    assert_int_equal(g_hash_table_size(open), 0);
    assert_true(mesh.flags & MESH_SOLID);
    return volume;
}

static void check_normals_face_out(FbMesh handle)
{
    Mesh mesh = mesh_of(handle);
    array_each (triangle, &mesh.triangles)
        assert_true(fb_dot(mesh.vertices.items[triangle->corner[0]].normal,
                           mesh_face_normal(&mesh, triangle)) > 0);
}

static void check_solid(FbMesh mesh, double volume)
{
    assert_near(check_closed(mesh_of(mesh)), volume, 0.01 * volume);
    check_normals_face_out(mesh);
}

TEST(round_solids_are_closed_and_of_the_right_size)
{
    fresh_canvas();
    check_solid(fb_mesh_sphere((FbSphere){ .radius = 2 }), 4 * G_PI * 8 / 3);
    check_solid(fb_mesh_torus((FbTorus){ 3, 1, 60, 60 }), 2 * G_PI * G_PI * 3);
    check_solid(fb_mesh_cylinder((FbCylinder){ .radius = 2, .height = 5 }), G_PI * 20);
    check_solid(fb_mesh_cone((FbCylinder){ .radius = 2, .height = 5 }), G_PI * 20 / 3);
    assert_int_equal(fb_mesh_triangle_count(fb_mesh_torus((FbTorus){ 3, 1, 30, 30 })), 1800);
    assert_true(check_closed(mesh_of(fb_mesh_sphere((FbSphere){ 1, 3, 2 }))) > 0);
}

TEST(platonic_solids_have_their_volumes_and_edges)
{
    const double volumes[] = { 0.5132, 1.5396, 1.3333, 2.7852, 2.5362 }; // at a circumradius of 1
    const size_t edges[] = { 6, 12, 12, 30, 30 };
    fresh_canvas();
    for (FbSolid solid = 0; solid <= FB_ICOSAHEDRON; solid++) {
        FbMesh mesh = fb_mesh_solid(solid, 1);
        check_solid(mesh, volumes[solid]);
        assert_int_equal(mesh_of(mesh).polylines.count, edges[solid]);
    }
}

static FbVec3 inside_out_globe(float u, float v, const void *)
{
    return fb_orbit(-FB_TAU * u, FB_PI * (0.5f - v), 1);
}

TEST(a_surface_is_sealed_and_smooth_at_its_seam_and_poles)
{
    fresh_canvas();
    FbMesh globe = fb_mesh_surface((FbSurface){ inside_out_globe, .solid = true });
    check_solid(globe, 4 * G_PI / 3);
    Mesh mesh = mesh_of(globe);
    array_each (vertex, &mesh.vertices)
        assert_true(fb_dot(vertex->normal, vertex->position) > 0.998f);
}

static const DrawList *draw_built_in(const char *name, const char *setting, int frame)
{
    static Scene scene;
    static Player player;
    params_free(&scene.params);
    canvas_free(&player.canvas);
    frame_free(&player.frame);
    assert_true(scene_load(&scene, name) && params_set(&scene.params, setting, nullptr));
    player_start(&player, &scene, 0, (Clock){ 1 / 60.0, 480 },
                 (Viewpoint){ 100, 100, 1, .zoom = 1 });
    return player_draw(&player, frame, 0);
}

TEST(the_ball_has_twenty_times_a_power_of_three_triangles)
{
    for (int depth = 1, expected = 20; depth <= 7; depth++, expected *= 3) {
        g_autofree char *setting = g_strdup_printf("depth=%d", depth);
        const DrawList *list = draw_built_in("ball", setting, 0);
        assert_int_equal(mesh_of_item(list, 0).triangles.count, expected);
        assert_int_equal(mesh_of_item(list, 2).triangles.count, expected);
        array_each (item, &list->items) // only a mesh that is built once hashes to its own id
            assert_int_equal(store_mesh_hash(list->tables->meshes, item->mesh), item->mesh);
    }
}

TEST(the_sphere_and_the_supershape_have_no_seam_and_no_hole)
{
    const char *details[] = { "detail=3", "detail=5", "detail=200", "morph", "noise=50" };
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        assert_true(check_closed(mesh_of_item(draw_built_in("sphere", details[i], 77), 0)) > 0);
    for (int frame = 0; frame < 240; frame += 70)
        assert_true(check_closed(mesh_of_item(draw_built_in("supershape", "detail=60", frame), 0)) >
                    0);
}

TEST(polygons_are_filled_exactly)
{
    FbRandom random = random_start(8);
    for (int trial = 0; trial < 100; trial++) {
        FbCanvas *c = fresh_canvas();
        FbVec3 corners[40];
        int count = 4 + trial % 36;
        double outline = 0, filled = 0;
        fb_begin(c, FB_POLYGON);
        for (int i = 0; i < count; i++) {
            corners[i] = fb_orbit(FB_TAU * (float)(trial % 2 ? i : -i) / (float)count, 0,
                                  fb_random(&random, 1, 9));
            fb_vertex(c, corners[i]);
        }
        fb_end(c);
        for (int i = 0; i < count; i++)
            outline += fb_length(fb_cross(corners[i], corners[(i + 1) % count]));
        Mesh mesh = mesh_of_item(c->list, 0);
        array_each (triangle, &mesh.triangles)
            filled += fb_length(mesh_face_normal(&mesh, triangle));
        assert_near(filled, outline, 1e-4 * outline);
    }
}

TEST(smooth_normals_join_separate_shapes_however_they_are_wound)
{
    fresh_canvas();
    FbCanvas *c = fb_mesh_begin();
    fb_normals(c, FB_NORMALS_SMOOTH);
    fb_triangle(c, fb_vec3(0, 0, 0), fb_vec3(0, 1, 0), fb_vec3(-1, 0, -0.2f));
    fb_triangle(c, fb_vec3(0, 0, 0), fb_vec3(0, 1, 0), fb_vec3(1, 0, -0.2f));
    Mesh roof = mesh_of(fb_mesh_end(c));
    assert_near(roof.vertices.items[0].normal.z, 1, 1e-6);
    assert_near(roof.vertices.items[3].normal.z, -1, 1e-6);
    assert_true(fabsf(roof.vertices.items[2].normal.x) > 0.1f);
}

TEST(a_mirrored_solid_stays_right_side_out_in_a_recording)
{
    fresh_canvas();
    FbCanvas *c = fb_mesh_begin();
    fb_scale(c, -1, 2, 1);
    fb_box(c, 1, 2, 3);
    check_solid(fb_mesh_end(c), 12);
}

RUN_TESTS(T(round_solids_are_closed_and_of_the_right_size),
          T(platonic_solids_have_their_volumes_and_edges),
          T(a_surface_is_sealed_and_smooth_at_its_seam_and_poles),
          T(the_ball_has_twenty_times_a_power_of_three_triangles),
          T(the_sphere_and_the_supershape_have_no_seam_and_no_hole), T(polygons_are_filled_exactly),
          T(smooth_normals_join_separate_shapes_however_they_are_wound),
          T(a_mirrored_solid_stays_right_side_out_in_a_recording))
