// JSON, and the patrol settings in it: every version, their rules, their fixes and the balancer.
// Words: parser/json compile/patrols project/dayz/servers.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

#define SETTINGS "mpmissions/heath/expansion/settings/AIPatrolSettings.json"
#define LOADOUT "profiles/ExpansionMod/Loadouts/GarrisonLoadout.json"

static void run(Str input)
{
    disk_put_parts(SETTINGS, input);
    check_path(disk_get("serverDZ.cfg").start ? "." : SETTINGS, STAGE_COMPILE);
}

static void add_seeds(void)
{
    const Str settings = example(EXAMPLE_PATROLS);
    seed_add(with_part(with_part(settings, "serverDZ.cfg", example("server/serverDZ.cfg")), LOADOUT,
                       example("server/" LOADOUT)));
    seed_add(example("broken-patrols.json"));
    for (ExamplePlace place = EXAMPLE_JSON; place <= EXAMPLE_CATEGORIES; place++)
        seed_add_rule_examples(place);
}

const FuzzTarget patrols_target = {run, add_seeds};
