// A .shader: as a file that is checked, and as the source of a brush's contents.
// Words: parser/map/shaders.c parser/map/contents.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put("scripts/a.shader", input);
    disk_put("muster.conf", STR("shaders = \"scripts\";"));
    disk_put("maps/a.map", STR("{\n\"classname\" \"worldspawn\"\n{\n"
                               "( 0 0 0 ) ( 9 0 0 ) ( 9 9 0 ) pool/water 0 0 0 1 1\n}\n}\n"));
    check_path("scripts/a.shader", STAGE_CHECK);
    check_path(".", STAGE_CHECK);
}

static void add_seeds(void)
{
    seed_add_examples_of("map/shader-syntax");
}

const FuzzTarget shader_target = {run, add_seeds};
