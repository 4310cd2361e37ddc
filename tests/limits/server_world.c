// The limit on a mission's world.
#include "tests/limits/page.h"
#include "tests/support/patrols.h"

SUITE(limits_server_world);

static const char *with_areas(size_t count)
{
    write_file("s/expansion/settings/AIPatrolSettings.json", patrol_settings("", NULL, ""));
    const char *area = "{\"Type\": \"GeyserArea\", \"Data\": {\"Pos\": [1, 0, 1], \"Radius\": 1}}";
    write_file("s/cfgeffectarea.json",
               text_of("{\"Areas\": [%s%s]}", repeated(text_of("%s,", area), count - 1), area));
    return complaints("input/limit", "s");
}

Test(limits_server_world, areas_have_a_limit)
{
    expect_both_sides(stated("areas and safe zones of a mission", LIMIT_WORLD_AREAS), with_areas);
}
