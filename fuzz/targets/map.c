// A .map, on to our own areas, links and clusters, the rules, routes and our own file.
// Words: parser/map compile/maps validate/maps/check_*.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("a.map", input);
    check_path("a.map", STAGE_COMPILE);
}

// The example with another text in the place of each `old`.
static Str with_each_replaced(Str text, Str old, const char *other)
{
    Buffer out = {.memory = fuzz_arena()->memory};
    for (const char *found; (found = str_find(text, old));) {
        buffer_format(&out, "%.*s%s", (int)(found - text.start), text.start, other);
        text = str_between(found + old.length, str_end(text));
    }
    buffer_append(&out, text);
    return buffer_finish(&out, fuzz_arena());
}

static Str as_primitives(Str map)
{
    map = with_each_replaced(map, STR("{\n( "), "{\nbrushDef\n{\n( ");
    map = with_each_replaced(map, STR(") common/"), ") ( ( 1 0 0 ) ( 0 1 0 ) ) common/");
    map = with_each_replaced(map, STR(" 0 0 0 0.5 0.5 0 0 0\n}"), "\n}\n}");
    return with_each_replaced(map, STR(" 0 0 0 0.5 0.5"), "");
}

#define PATCH                                                   \
    "{\npatchDef2\n{\ncommon/caulk\n( 3 3 0 0 0 )\n(\n"         \
    "( ( 64 384 0 0 0 ) ( 64 416 0 0 0 ) ( 64 448 0 0 0 ) )\n"  \
    "( ( 96 384 0 0 0 ) ( 96 416 24 0 0 ) ( 96 448 0 0 0 ) )\n" \
    "( ( 128 384 0 0 0 ) ( 128 416 0 0 0 ) ( 128 448 0 0 0 ) )\n)\n}\n}\n"

static void add_seeds(void)
{
    static const char *const fillings[] = {"common/water", "common/lava", "common/ladderclip",
                                           "common/areaportal", "common/donotenter"};
    static const char *const movers[] = {"trigger_push", "func_plat", "func_bobbing", "func_door"};
    const Str map = example("halls.map");
    seed_add(map);
    seed_add(as_primitives(map));
    seed_add(with_each_replaced(map, STR(" 0 0 0 0.5"), " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 0.5"));
    seed_add(with_each_replaced(map, STR("// brush 1\n"), PATCH));
    for (size_t i = 0; i < COUNT_OF(fillings); i++)
        seed_add(with_each_replaced(map, STR("common/clusterportal"), fillings[i]));
    for (size_t i = 0; i < COUNT_OF(movers); i++)
        seed_add(with_each_replaced(map, STR("trigger_teleport"), movers[i]));
    seed_add_examples_of("map/syntax");
}

const FuzzTarget map_target = {run, add_seeds};
