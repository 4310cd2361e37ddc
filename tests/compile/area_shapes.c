#include "compile/maps/area_shapes.h"

#include "tests/support/support.h"

SUITE(area_shapes);

static Aas areas_of(const char *name)
{
    Aas aas;
    const Str bytes = read_file(text_of(SOURCE_FOLDER "/tests/data/maps/compiled/%s.aas", name));
    cr_assert(aas_read(test_arena(), bytes, &aas) == NULL);
    return aas;
}

// A convex solid's faces cover its shadow twice: once from above and once from below.
static double shadow_of_faces(const Aas *aas, const AasArea *area)
{
    double sum = 0;
    for (size_t i = 0; i < area->face_count; i++) {
        const AasFace *face = &aas->faces[abs(aas->face_index[area->first_face + i])];
        double twice = 0;
        for (size_t j = 0; j < face->edge_count; j++) {
            const int32_t edge = aas->edge_index[face->first_edge + j];
            const uint32_t *ends = aas->edges[abs(edge)].vertices;
            twice += vec3_cross(aas->vertices[ends[edge < 0]], aas->vertices[ends[edge > 0]]).z;
        }
        sum += fabs(twice) / 2;
    }
    return sum / 2;
}

Test(area_shapes, the_tree_gives_what_the_faces_do)
{
    const char *const names[] = {"good_portal", "non_axial", "hatch", "junction", "mismatched"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Aas aas = areas_of(names[i]);
        cr_assert(!aas.is_optimised);
        const Polygon *shapes = area_shapes_build(test_arena(), &aas, AREA_IS_GROUNDED);
        for (size_t area = 1; area < aas.area_count; area++) {
            const bool is_wanted = aas.areas[area].flags & AREA_IS_GROUNDED;
            const double expected = is_wanted ? shadow_of_faces(&aas, &aas.areas[area]) : 0;
            cr_expect(fabs(area_shape_size(shapes[area]) - expected) <= expected / 100,
                      "%s, area %zu", names[i], area);
            cr_expect(area_shape_covers(shapes[area], aas.areas[area].centre) == is_wanted);
            cr_expect(!area_shape_covers(shapes[area], (Vec3){9000, 0, 0}));
        }
    }
}

static double length_of_rims(const char *name, bool is_ledge)
{
    const Aas aas = areas_of(name);
    const Polygon *shapes = area_shapes_build(test_arena(), &aas, AREA_IS_GROUNDED);
    ShapeEdgeList rims = {0};
    for (size_t i = 1; i < aas.area_count; i++)
        area_shape_borders(test_arena()->memory, &aas, shapes[i], &rims);
    double length = 0;
    for (size_t i = 0; i < rims.count; i++) {
        if (rims.items[i].is_ledge == is_ledge)
            length += vec3_distance(rims.items[i].from, rims.items[i].to);
    }
    VEC_FREE(test_arena()->memory, &rims);
    return length;
}

Test(area_shapes, rims_follow_walls_and_drops_and_not_the_seams_between_areas)
{
    // Two rooms of 482 by 482, joined by a doorway that is 98 wide and 46 long.
    cr_expect(fabs(length_of_rims("good_portal", false) - (8 * 482 - 2 * 98 + 2 * 46)) < 8);
    cr_expect(length_of_rims("good_portal", true) == 0);
    cr_expect(length_of_rims("hatch", true) > 100);
}
