// The limits on terrain.
#include <png.h>

#include "runtime/terrain/pathfinder.h"
#include "tests/limits/page.h"
#include "tests/support/terrains.h"

SUITE(limits_terrain);

#define PLAIN "heightmap = \"a.asc\";"

static const char *two_rows(size_t columns, double cell, const char *row)
{
    return complaints(
        "*", write_file("a.asc", text_of("ncols %zu\nnrows 2\nxllcorner 200000\nyllcorner 0\n"
                                         "cellsize %.10g\n%s\n%s\n",
                                         columns, cell, row, row)));
}

static const char *wide_grid(size_t columns)
{
    return two_rows(columns, 10, repeated("5 ", columns));
}

static const char *wide_points(size_t columns)
{
    write_file("a.xyz",
               text_of("%s%s", numbered("", " 0 5\n", columns), numbered("", " 1 5\n", columns)));
    return complaints("*", "a.xyz");
}

static const char *high_grid(size_t height)
{
    return two_rows(2, 10, text_of("%zu %zu", height, height));
}

static const char *deep_grid(size_t depth)
{
    return two_rows(2, 10, text_of("-%zu 5", depth));
}

static const char *high_points(size_t height)
{
    return complaints("*", write_file("a.xyz", text_of("0 0 %zu\n9 0 5\n0 9 5\n9 9 5\n", height)));
}

static const char *large_cell(size_t metres)
{
    return two_rows(2, (double)metres, "5 5");
}

Test(limits_terrain, heightmaps)
{
    const Limit side = stated("heights along a side", LIMIT_TERRAIN_SIDE);
    expect_both_sides(side, wide_grid);
    expect_both_sides(side, wide_points);
    const Limit height = stated("a height", LIMIT_TERRAIN_HEIGHT);
    expect_both_sides(height, high_grid);
    expect_both_sides(height, deep_grid);
    expect_both_sides(height, high_points);
    expect_both_sides(stated("the largest cell", LIMIT_TERRAIN_CELL), large_cell);

    const Limit smallest = stated("the smallest cell", LIMIT_SMALLEST_CELL);
    expect_text(two_rows(2, LIMIT_SMALLEST_CELL, "5 5"), "");
    expect_contains(two_rows(2, LIMIT_SMALLEST_CELL * 0.999, "5 5"), "degrees");
    write_plain(2, 2);
    expect_named(smallest, terrain_findings(PLAIN "cell_size = 0.0999;"));
}

static const char *masked(uint32_t width, size_t colours)
{
    enum { COLUMNS = 8192, ROWS = 2 };
    write_plain(width > COLUMNS ? COLUMNS : width, ROWS);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       width,
                       width > COLUMNS ? width / COLUMNS * ROWS : ROWS,
                       PNG_FORMAT_GRAY};
    cr_assert(png_image_write_to_file(&image, "a.png", 0,
                                      arena_zeroed(test_arena(), width, image.height), 0, NULL));
    Buffer legend = {.memory = test_arena()->memory};
    for (size_t i = 0; i < colours; i++)
        buffer_format(&legend, "s%zu[] = {{%zu, %zu, 0}};", i, i % 256, i / 256);
    write_file("layers.cfg", text_of("class Legend { class Colors { %s }; };",
                                     buffer_finish(&legend, test_arena()).start));
    return terrain_findings(
        PLAIN "mask = \"a.png\"; layers = \"layers.cfg\"; surfaces = { trees = \"s0\"; };");
}

static const char *wide_mask(size_t pixels)
{
    return masked((uint32_t)pixels, 1);
}

static const char *many_colours(size_t count)
{
    return masked(2, count);
}

static const char *many_zones(size_t count)
{
    write_plain(4, 4);
    return terrain_findings(
        text_of(PLAIN "zones = (%s);", repeated("{ at = [9, 9]; radius = 3; },", count)));
}

Test(limits_terrain, masks_and_zones)
{
    expect_both_sides(stated("pixels along a side of a mask", LIMIT_MASK_SIDE), wide_mask);
    expect_both_sides(stated("colours in its legend", LIMIT_MASK_COLOURS), many_colours);
    expect_both_sides(stated("zones", LIMIT_TERRAIN_ZONES), many_zones);
}

// One path that winds through shallow sea: up and down in bands of four rows, and from each band to
// the next at alternate ends.
static const char *write_maze(size_t columns, size_t bands)
{
    const size_t teeth = (columns - 3) / 4;
    const char *top = text_of("%s2 2 2\n", repeated("2 2 2 -.1 ", teeth));
    const char *middle = text_of("%s2 -.1 2\n", repeated("2 -.1 2 -.1 ", teeth));
    const char *bottom = text_of("2 -.1 %s2\n", repeated("2 2 2 -.1 ", teeth));
    const char *sea = repeated("-.1 ", columns - 1);
    Buffer out = {.memory = test_arena()->memory};
    buffer_format(&out, "ncols %zu\nnrows %zu\nxllcorner 0\nyllcorner 0\ncellsize 10\n", columns,
                  4 * bands);
    for (size_t i = 0; i < bands; i++)
        buffer_format(&out, "%s%s%s%s%s%s\n", top, middle, bottom, i % 2 ? "2 " : "", sea,
                      i % 2 ? "" : "2");
    return write_bytes("a.asc", buffer_finish(&out, test_arena()));
}

// No maze is known to give just so many legs. So a route's own number is made the limit, and then
// one that has far more than the real limit is given to the command.
Test(limits_terrain, legs_of_a_route)
{
    const Limit legs = stated("legs of a route", LIMIT_TERRAIN_LEGS);
    expect_named(legs, refusal(text_of("route %s 5,7995 5,15", write_maze(803, 200))));

    muster_bundle *bundle = loaded_terrain(PLAIN);
    Pathfinder pathfinder;
    cr_assert(pathfinder_start(&pathfinder, test_arena(), muster_bundle_terrain(bundle)));
    cr_expect(pathfinder.most_corners == legs.value + 1);
    const muster_point from = {5, 7995, 0};
    const muster_point to = {405, 7995, 0};
    cr_assert(pathfinder_route(&pathfinder, from, to, &(int64_t){0}) == MUSTER_OK);
    pathfinder.most_corners = pathfinder.corner_count;
    cr_expect(pathfinder_route(&pathfinder, from, to, &(int64_t){0}) == MUSTER_OK);
    pathfinder.most_corners--;
    cr_expect(pathfinder_route(&pathfinder, from, to, &(int64_t){0}) == MUSTER_LIMIT_REACHED);
    muster_bundle_free(bundle);
}
