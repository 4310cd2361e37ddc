// An .aas, alone or with its .bsp: its graph, the verdicts on portals, the rules and routes.
#include "fuzz/compiled_maps.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("a.aas", input);
    check_path("a.aas", STAGE_COMPILE);
}

static void add_seeds(void)
{
    seed_add(example_aas());
    seed_add(with_part(example_aas(), "a.bsp", example_bsp()));
}

const FuzzTarget aas_target = {run, add_seeds};
