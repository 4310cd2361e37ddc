// A heightmap, as an ESRI grid or as XYZ, on to a terrain and routes over it.
// Words: parser/terrain
#include <muster/terrain.h>

#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put("a.asc", input);
    check_path("a.asc", STAGE_COMPILE);
}

static void write_points(const Project *project, Buffer *out)
{
    const muster_extent *extent = muster_terrain_extent(project->terrain);
    for (int row = 3; row < 7; row++) {
        for (int column = 0; column < 4; column++) {
            const double x = column * extent->cell;
            const double y = row * extent->cell;
            buffer_format(out, "%g %g %.1f\n", x, y, muster_terrain_height(project->terrain, x, y));
        }
    }
}

static void add_seeds(void)
{
    seed_add(example_heightmap());
    seed_add(made_from("a.asc", example_heightmap(), write_points));
}

const FuzzTarget heightmap_target = {run, add_seeds};
