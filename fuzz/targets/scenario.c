// A scenario among the examples' files: read, bound and played.
// Words: compile/scenarios project/terrain/terrain_spec.c runtime/scenarios
// runtime/groups/formation*.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "fuzz/systems.h"

static void run(Str input)
{
    static const char *const files[] = {"heath/config.cpp", "heath/ambient.hpp", "heath/mask.png",
                                        "heath/layers.cfg", "heath/objects.txt", "formations.hpp",
                                        "halls.map",        EXAMPLE_PATROLS};
    for (size_t i = 0; i < COUNT_OF(files); i++) disk_put(files[i], example(files[i]));
    disk_put("heath/heath.asc", example_heightmap());
    disk_put("a.scenario", input);

    Project *project = open_checked("a.scenario", STAGE_COMPILE);
    if (project->scenario) play_scenario(project->scenario, project->scenario_bundle);
    project_free(project);
}

static void add_seeds(void)
{
    static const char *const names[] = {"all", "formations", "navigation", "patrols", "wildlife"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        seed_add(example(arena_format(fuzz_arena(), "%s.scenario", names[i])));
    seed_add_rule_examples(EXAMPLE_SCENARIO);
}

const FuzzTarget scenario_target = {run, add_seeds};
