#include "fuzz/seeds.h"

#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "parser/terrain/heightmap.h"

enum { SMALL_ISLAND_STEP = 20, SMALL_ISLAND_BYTES = 2048 };

static Memory memory;
static Arena kept = {.memory = &memory};
static VEC(Str) seeds;

Seeds seeds_of(const FuzzTarget *target)
{
    arena_free(&kept);
    seeds.count = 0;
    target->add_seeds();
    arena_free(fuzz_arena());
    return (Seeds){seeds.items, seeds.count};
}

void seed_add(Str bytes)
{
    VEC_PUSH(&memory, &seeds, (Str){arena_string(&kept, bytes), bytes.length});
}

#define IN_AMBIENT "class CfgWorlds { class Isle { class AmbientA3 {\n"
#define IN_RING                                                                              \
    "class SoundSpecies { maxCircleCount = \"4 * (1 - sea)\"; maxWorldCount = 6; cost = 1; " \
    "spawnCount = 1; groupSpawnRadius = 2; };\nclass SoundRing { areaSpawnRadius = 60; "     \
    "areaMaxRadius = 90; spawnCircleRadius = 15; spawnInterval = 1; };\n" IN_AMBIENT
#define IN_PATROL_FILE "{\"m_Version\": 32, \"Enabled\": 1, \"MaxDistRadius\": 800,\n"

// What stands around an example, by ExamplePlace.
static const struct {
    const char *before, *after;
} frames[EXAMPLE_PROSE] = {
    [EXAMPLE_AMBIENT] = {IN_RING, "}; }; };"},
    [EXAMPLE_RING] = {IN_RING "maxCost = 9; class Near: SoundRing {\n", "}; }; }; };"},
    [EXAMPLE_SPECIES] = {IN_RING "maxCost = 9; class Near: SoundRing { class Species { "
                                 "class Rabbit_F: SoundSpecies {\n",
                         "}; }; }; }; }; };"},
    [EXAMPLE_PATROL_FILE] = {IN_PATROL_FILE, "}"},
    [EXAMPLE_PATROL] = {IN_PATROL_FILE "\"Patrols\": [{\"Waypoints\": [[52, 2, 74]],\n", "}]}"},
    [EXAMPLE_CATEGORIES] = {IN_PATROL_FILE "\"LoadBalancingCategories\": {\n", "}}"},
    [EXAMPLE_SCENARIO] = {"groups = { name = \"alpha\"; size = 3; at = [0, 0]; };\n", ""},
};

static void add_framed(ExamplePlace place, const char *text)
{
    const bool has_frame = frames[place].before != NULL;
    seed_add(
        str_from(arena_format(fuzz_arena(), "%s%s\n%s", has_frame ? frames[place].before : "\n",
                              text, has_frame ? frames[place].after : "")));
}

void seed_add_rule_examples(ExamplePlace place)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (rule->place != place) continue;
        add_framed(place, rule->bad);
        add_framed(place, rule->good);
    }
}

void seed_add_examples_of(const char *pattern)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (!rule_matches(rule, str_from(pattern))) continue;
        seed_add(str_from(rule->bad));
        seed_add(str_from(rule->good));
    }
}

Str example(const char *path)
{
    return disk_read_real(arena_format(fuzz_arena(), "examples/%s", path));
}

Str with_part(Str input, const char *path, Str bytes)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    buffer_append(&out, input);
    buffer_format(&out, PART_MARK "%s\n", path);
    buffer_append(&out, bytes);
    return buffer_finish(&out, fuzz_arena());
}

Str made_from(const char *path, Str parts, void (*write)(const Project *project, Buffer *out))
{
    disk_mount();
    disk_put_parts(path, parts);
    Project *project = open_checked(path, STAGE_COMPILE);
    Buffer out = {.memory = fuzz_arena()->memory};
    write(project, &out);
    project_free(project);
    disk_unmount();
    return buffer_finish(&out, fuzz_arena());
}

Str example_config(void)
{
    return with_part(example("heath/config.cpp"), "ambient.hpp", example("heath/ambient.hpp"));
}

Str example_heightmap(void)
{
    static char text[SMALL_ISLAND_BYTES];
    if (*text) return str_from(text);

    Arena *arena = fuzz_arena();
    Diagnostics diagnostics = {.arena = arena};
    Heightmap map;
    const Source *source = source_new(arena, "heath.asc", example("heath/heath.asc"));
    REQUIRE(heightmap_read(arena, source, &diagnostics, &map), "cannot read the island");
    diagnostics_free(&diagnostics);

    const unsigned step = SMALL_ISLAND_STEP;
    Buffer out = {.memory = arena->memory};
    buffer_format(&out, "ncols %u\nnrows %u\nxllcorner %g\nyllcorner %g\ncellsize %g\n",
                  map.columns / step, map.rows / step, map.west, map.south, map.cell * step);
    buffer_append(&out, STR("NODATA_value -9999"));
    for (size_t y = step / 2; y < map.rows; y += step) {
        for (size_t x = step / 2; x < map.columns; x += step)
            buffer_format(&out, "%c%.1f", x < step ? '\n' : ' ',
                          (double)map.heights[y * map.columns + x]);
    }
    snprintf(text, sizeof text, "%s\n", buffer_finish(&out, arena).start);
    return str_from(text);
}
