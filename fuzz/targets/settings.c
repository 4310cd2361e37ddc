// muster.conf, and a check of the island's config under it.
// Words: project/settings compile/configs/contexts.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("config.cpp", example_config());
    disk_put_parts("muster.conf", input);
    check_path(".", STAGE_CHECK);
}

static void add_seeds(void)
{
    seed_add(example("settings/muster.conf"));
    seed_add_examples_of("input/settings");
}

const FuzzTarget settings_target = {run, add_seeds};
