#include "tests/runtime/patrol_sets.h"

#include "compile/bundle/bundle_writer.h"

PatrolTable plain_patrol(uint32_t index)
{
    static const Waypoint origin = {0};
    return (PatrolTable){.name = str_from(text_of("p%u", (unsigned)index)),
                         .index = index,
                         .category = NO_CATEGORY,
                         .pace = PACE_WALK,
                         .fewest_soldiers = 2,
                         .most_soldiers = 2,
                         .chance = 1,
                         .min_distance = 100,
                         .max_distance = 500,
                         .despawn_radius = 600,
                         .despawn_time = 60,
                         .respawn_time = 300,
                         .waypoints = &origin,
                         .waypoint_count = 1};
}

// From -1 up to, but not including, `end`.
static int32_t random_setting(Random *random, size_t end)
{
    return (int32_t)random_below(random, end + 1) - 1;
}

static Waypoint random_waypoint(Random *random)
{
    Waypoint at;
    at.x = (float)random_below(random, RANDOM_SET_SIDE);
    at.y = (float)random_below(random, RANDOM_SET_SIDE);
    at.z = (float)random_below(random, 50);
    return at;
}

static CategoryTable random_category(Random *random, const char *name, size_t most_patrols)
{
    const uint32_t count = (uint32_t)random_below(random, 7);
    PlayerRange *ranges = ARENA_ARRAY(test_arena(), PlayerRange, count);
    for (size_t i = 0; i < count; i++) {
        ranges[i].min_players = random_setting(random, 14);
        ranges[i].max_players = random_setting(random, 24);
        ranges[i].max_patrols = random_setting(random, most_patrols);
    }
    return (CategoryTable){str_from(name), ranges, count};
}

static PatrolTable random_patrol(Random *random, uint32_t index, uint32_t category_count)
{
    PatrolTable patrol = plain_patrol(index);
    if (random_below(random, 5) == 0) patrol.object_class = STR("Wreck");
    patrol.waypoint_count = (uint32_t)random_below(random, 4) + (patrol.object_class.length == 0);
    Waypoint *waypoints = ARENA_ARRAY(test_arena(), Waypoint, patrol.waypoint_count);
    for (size_t i = 0; i < patrol.waypoint_count; i++) waypoints[i] = random_waypoint(random);
    patrol.waypoints = waypoints;
    patrol.category = (uint32_t)random_setting(random, category_count);
    patrol.persists = random_below(random, 4) == 0;
    patrol.starts_anywhere = random_below(random, 3) == 0;
    patrol.is_triggered_by_ai = random_below(random, 8) == 0;
    patrol.is_passive = random_below(random, 6) == 0;
    patrol.behaviour = (Behaviour)random_below(random, BEHAVIOUR_COUNT);
    patrol.pace = (Pace)random_below(random, PACE_COUNT);
    patrol.chance = random_below(random, 3) == 0 ? 0.5F : 1;
    patrol.min_distance = 100 * (float)random_below(random, 3);
    patrol.despawn_radius = (float)random_below(random, 800);
    patrol.max_spread = 30 * (float)random_below(random, 2);
    patrol.despawn_time = (int32_t)random_below(random, 90);
    patrol.respawn_time = random_setting(random, 40);
    return patrol;
}

// Gas, a safe zone, and one wreck at either of two sites.
static ServerWorld small_world(const PatrolTable *patrols, uint32_t count)
{
    static const Waypoint points[] = {{500, 500, 0}, {900, 0, 0}, {0, 900, 0}};
    static const WorldArea areas[] = {
        {.name = {"Pit", 3}, .kind = WORLD_GAS, .radius = 400, .points = points, .point_count = 1},
        {.name = {"", 0}, .kind = WORLD_SAFE_ZONE, .points = points, .point_count = 3}};
    static const ObjectSite sites[] = {{.at = {10, 20, 0}}, {.at = {30, 40, 5}, .heading = 90}};
    ObjectSupply *supply = ARENA_NEW(test_arena(), ObjectSupply);
    *supply = (ObjectSupply){.count = 1, .site_count = 2};
    while (supply->patrol < count && patrols[supply->patrol].object_class.length == 0)
        supply->patrol++;
    return (ServerWorld){.areas = areas,
                         .area_count = 2,
                         .sites = sites,
                         .site_count = 2,
                         .supplies = supply,
                         .supply_count = supply->patrol < count};
}

PatrolSet random_patrol_set(Random *random)
{
    static const char *const names[] = {"Global", "Quest", "Patrol", "Camp"};
    enum { CATEGORIES = COUNT_OF(names), PATROLS = 24, LOCATIONS = 3 };
    CategoryTable *categories = ARENA_ARRAY(test_arena(), CategoryTable, CATEGORIES);
    for (size_t i = 0; i < CATEGORIES; i++)
        categories[i] = random_category(random, names[i], i == 0 ? 12 : 4);
    PatrolTable *patrols = ARENA_ARRAY(test_arena(), PatrolTable, PATROLS);
    for (uint32_t i = 0; i < PATROLS; i++) patrols[i] = random_patrol(random, i, CATEGORIES);
    LocationTable *locations = ARENA_ARRAY(test_arena(), LocationTable, LOCATIONS);
    for (size_t i = 0; i < LOCATIONS; i++)
        locations[i] = (LocationTable){STR("Town"), random_waypoint(random), 100};
    return (PatrolSet){.is_enabled = true,
                       .categories = categories,
                       .category_count = CATEGORIES,
                       .quest = 1,
                       .patrols = patrols,
                       .patrol_count = PATROLS,
                       .locations = locations,
                       .location_count = LOCATIONS,
                       .world = small_world(patrols, PATROLS)};
}

Str bundle_bytes_of(const PatrolSet *set)
{
    Buffer bytes = {.memory = test_arena()->memory};
    bundle_write(&bytes, &(BundleContents){.patrols = set});
    return buffer_finish(&bytes, test_arena());
}

muster_bundle *bundle_of(const PatrolSet *set)
{
    const Str bytes = bundle_bytes_of(set);
    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    const muster_status status =
        muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, &reason);
    cr_assert(status == MUSTER_OK, "%s", reason);
    return bundle;
}
