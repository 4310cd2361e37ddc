// A bundle, with its size and checksum put right, and then a run of every system that it has.
#include "base/bytes.h"
#include "fuzz/seeds.h"
#include "fuzz/systems.h"
#include "runtime/bundle_format.h"

enum { SIZE_OFFSET = BUNDLE_CHECKSUM_OFFSET + 4 };

static void run(Str input)
{
    // Nothing follows this copy, so the sanitizer sees a read past its end.
    char *items = arena_copy(fuzz_arena(), input.start, input.length, 1);
    Buffer bytes = {fuzz_arena()->memory, items, input.length, input.length};
    if (input.length >= SIZE_OFFSET + sizeof(uint32_t)) {
        bytes_patch_u32(&bytes, SIZE_OFFSET, (uint32_t)input.length);
        bytes_patch_u32(&bytes, BUNDLE_CHECKSUM_OFFSET,
                        bytes_crc32(str_skip(buffer_text(&bytes), SIZE_OFFSET)));
    }
    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    const muster_status status = muster_bundle_load(items, input.length, NULL, &bundle, &reason);
    REQUIRE(status == MUSTER_OK ? bundle != NULL : reason != NULL, "it is refused without a word");
    if (bundle) run_systems(bundle);
    muster_bundle_free(bundle);
}

static void add_compiled(const char *path, Str parts)
{
    seed_add(made_from(path, parts, project_write_bundle));
}

static Str island_with_all_on_it(void)
{
    static const char *const files[] = {"heath/config.cpp", "heath/ambient.hpp", "heath/mask.png",
                                        "heath/layers.cfg", "heath/objects.txt"};
    Str parts = with_part(example("all.scenario"), "heath/heath.asc", example_heightmap());
    for (size_t i = 0; i < COUNT_OF(files); i++)
        parts = with_part(parts, files[i], example(files[i]));
    return with_part(parts, "server/AIPatrolSettings.json", example(EXAMPLE_PATROLS));
}

static void add_seeds(void)
{
    add_compiled("config.cpp", example_config());
    add_compiled("config.cpp", example("formations.hpp"));
    add_compiled("a.json", example(EXAMPLE_PATROLS));
    add_compiled("halls.map", example("halls.map"));
    add_compiled("a.asc", example_heightmap());
    add_compiled("all.scenario", island_with_all_on_it());
}

const FuzzTarget bundle_target = {run, add_seeds};
