// A .bsp: with an .aas that is made to fit it, or alone, and then on to our own areas and file.
// Words: parser/map compile/maps validate/maps/check_*.c
#include "fuzz/compiled_maps.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("a.bsp", input);
    const Str aas = disk_get("a.aas");
    if (aas.start) disk_put("a.aas", aas_fitted_to(aas, disk_get("a.bsp")));
    check_path("a.bsp", STAGE_COMPILE);
}

static void add_seeds(void)
{
    seed_add(example_bsp());
    seed_add(with_part(example_bsp(), "a.aas", example_aas()));
}

const FuzzTarget bsp_target = {run, add_seeds};
