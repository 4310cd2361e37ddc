// Random settings under random hosts.
#include <stdlib.h>

#include "runtime/world.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/budget.h"

SUITE(balancing);

enum { MOST_ONLINE = 20, MOST_CATEGORIES = 4, MOST_IDS = 1 << 14, UPDATE_DELAY = 10 };

// Its players walk, jump, join and go. It kills and moves patrols, adds and removes objects and
// quest patrols, and refuses some spawns.
typedef struct {
    muster_world *world;
    Random random;
    muster_point places[MOST_ONLINE];
    uint32_t online, quest_patrols;
    bool lacks_quests; // whose patrols have no events to count
    uint64_t last_spawn, last_object;
} Host;

static double hill(void *user, double x, double y)
{
    (void)user;
    return (x + y) / 100;
}

static bool refuse_the_west(void *user, const muster_patrol *patrol)
{
    (void)user;
    return patrol->leader.x > 100;
}

static muster_point anywhere(Random *random)
{
    const double x = RANDOM_SET_SIDE * random_unit(random);
    const double y = RANDOM_SET_SIDE * random_unit(random);
    return (muster_point){x, y, random_below(random, 3) == 0 ? MUSTER_ON_GROUND : 200};
}

static muster_status open_host(Host *host, const muster_bundle *bundle, uint64_t seed,
                               muster_allocator allocator)
{
    *host = (Host){.random = {seed}};
    for (size_t i = 0; i < MOST_ONLINE; i++) host->places[i] = anywhere(&host->random);
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.ground = hill;
    balancer.may_spawn = refuse_the_west;
    muster_world_options options = muster_world_options_default();
    options.seed = seed;
    options.balancer = &balancer;
    options.allocator = allocator;
    return muster_world_create(bundle, &options, &host->world);
}

static bool one_in(Host *host, size_t count)
{
    return random_below(&host->random, count) == 0;
}

static void meddle(Host *host)
{
    const muster_point at = anywhere(&host->random);
    if (one_in(host, 15)) host->online = (uint32_t)random_below(&host->random, MOST_ONLINE);
    if (one_in(host, 60) && !host->lacks_quests)
        host->quest_patrols = (uint32_t)random_below(&host->random, 3);
    if (one_in(host, 30)) host->places[random_below(&host->random, MOST_ONLINE)] = at;
    if (one_in(host, 20)) muster_world_remove(host->world, host->last_spawn);
    if (one_in(host, 30)) muster_world_move(host->world, host->last_spawn, at.x, at.y);
    if (one_in(host, 80)) muster_world_remove(host->world, host->last_object);
    if (one_in(host, 50)) muster_world_add_object(host->world, "WRECK", at, 30, &host->last_object);
    for (size_t i = 0; i < MOST_ONLINE; i++) {
        host->places[i].x += (double)i * (random_unit(&host->random) - 0.3);
        host->places[i].y += (double)i * (random_unit(&host->random) - 0.6);
    }
    muster_world_set_players(host->world, host->online, host->places, host->online);
    muster_world_set_quest_patrols(host->world, host->quest_patrols);
}

// The caps

// Counts from the events alone, and reads the ranges as the mod does.
typedef struct {
    const PatrolSet *set;
    int64_t second, update_due;
    uint32_t counted_players;
    int up[MOST_CATEGORIES], leaving[MOST_CATEGORIES];
    bool has_left[MOST_IDS];
    size_t spawns_at_cap, leaves;
} Audit;

// The leavers of all categories count in each.
static int room(const Audit *audit, size_t category)
{
    const CategoryTable *table = &audit->set->categories[category];
    const int players = (int)audit->counted_players;
    for (size_t i = 0; i < table->range_count; i++) {
        const PlayerRange *range = &table->ranges[i];
        if (players < range->min_players ||
            (range->max_players > 0 && players > range->max_players))
            continue;
        if (range->max_patrols < 0) break;
        return range->max_patrols - audit->up[category] + audit->leaving[0];
    }
    return INT32_MAX;
}

static void audit_event(Audit *audit, Host *host, const muster_event *event, size_t category)
{
    cr_assert(event->id < MOST_IDS);
    if (event->kind == MUSTER_EVENT_PATROL_SPAWN) {
        cr_assert(room(audit, category) > 0, "a spawn over the cap of %zu", category);
        audit->spawns_at_cap += room(audit, category) == 1;
        audit->up[category]++;
        host->last_spawn = event->id;
    } else if (event->kind == MUSTER_EVENT_PATROL_LEAVE) {
        audit->leaving[category]++;
        audit->has_left[event->id] = true;
        audit->leaves++;
    } else {
        audit->up[category]--;
        audit->leaving[category] -= audit->has_left[event->id];
    }
}

static void audit_second(Audit *audit, Host *host)
{
    cr_assert(muster_world_step(host->world, SECOND) == MUSTER_OK);
    for (size_t i = 0; muster_world_event(host->world, i); i++) {
        const muster_event *event = muster_world_event(host->world, i);
        const uint32_t own = audit->set->patrols[event->index].category;
        audit_event(audit, host, event, 0);
        if (own != 0 && own != NO_CATEGORY) audit_event(audit, host, event, own);
    }
    if (++audit->second == audit->update_due) audit->counted_players = host->online;
}

static void audit_history(Audit *audit, Host *host)
{
    audit_second(audit, host);
    for (int i = 0; i < 600; i++) {
        const Host before = *host;
        meddle(host);
        if (host->online != before.online && audit->update_due <= audit->second)
            audit->update_due = audit->second + UPDATE_DELAY;
        audit_second(audit, host);
    }
    for (int i = 0; i < UPDATE_DELAY + 12; i++) audit_second(audit, host);
}

Test(balancing, each_spawn_passes_the_mods_test_and_global_settles_after_any_history)
{
    size_t spawns_at_cap = 0;
    size_t leaves = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        const PatrolSet set = random_patrol_set(&(Random){seed});
        muster_bundle *bundle = bundle_of(&set);
        Host host;
        cr_assert(open_host(&host, bundle, seed, (muster_allocator){0}) == MUSTER_OK);
        host.lacks_quests = true;
        Audit audit = {.set = &set};
        audit_history(&audit, &host);
        cr_assert(audit.leaving[0] == 0 && room(&audit, 0) >= 0, "seed %d", (int)seed);
        for (size_t i = 0; i < set.category_count; i++)
            cr_assert(muster_world_category(host.world, i)->up == (uint32_t)audit.up[i]);
        spawns_at_cap += audit.spawns_at_cap;
        leaves += audit.leaves;
        muster_world_free(host.world);
        muster_bundle_free(bundle);
    }
    cr_expect(spawns_at_cap > 1000 && leaves > 1000, "%zu and %zu", spawns_at_cap, leaves);
}

// Sleep and steps

static void log_step(Buffer *log, Host *host, int64_t step)
{
    cr_assert(muster_world_step(host->world, step) == MUSTER_OK);
    for (size_t i = 0; muster_world_event(host->world, i); i++) {
        const muster_event *event = muster_world_event(host->world, i);
        if (event->kind == MUSTER_EVENT_PATROL_SPAWN) host->last_spawn = event->id;
        buffer_format(log, "%d %lld %d %u %a %a\n", event->kind, (long long)event->time,
                      (int)event->id, (unsigned)event->index, event->x, event->y);
    }
}

static void log_shares(Buffer *log, const Host *host)
{
    for (size_t i = 0; muster_world_patrol_summary(host->world, i); i++) {
        const double *shares = muster_world_patrol_summary(host->world, i)->shares;
        for (size_t j = 0; j < PATROL_STATE_COUNT; j++) buffer_format(log, "%a ", shares[j]);
    }
}

// Each that is up and alive is listed once.
static void log_list(Buffer *log, const Host *host)
{
    uint64_t soldiers = 0;
    for (size_t i = 0; muster_world_live_patrol(host->world, i); i++) {
        const muster_patrol listed = *muster_world_live_patrol(host->world, i);
        cr_assert(muster_world_patrol(host->world, listed.id));
        soldiers += listed.soldiers;
        buffer_format(log, "%d ", (int)listed.id);
    }
    cr_assert(soldiers == muster_world_category(host->world, 0)->soldiers);
}

// All events and shares. The host meddles every 2.4 s, which is cut into `steps`.
static Str history(const muster_bundle *bundle, uint64_t seed, int steps, bool sleeps)
{
    Host host;
    cr_assert(open_host(&host, bundle, seed, (muster_allocator){0}) == MUSTER_OK);
    host.world->balancer.never_sleeps = !sleeps;
    Buffer log = {.memory = test_arena()->memory};
    for (int i = 0; i < 500; i++) {
        meddle(&host);
        for (int j = 0; j < steps; j++) log_step(&log, &host, 2400000 / steps);
        log_list(&log, &host);
    }
    log_shares(&log, &host);
    muster_world_free(host.world);
    return buffer_finish(&log, test_arena());
}

Test(balancing, neither_sleep_nor_the_length_of_a_step_changes_anything)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        const PatrolSet set = random_patrol_set(&(Random){seed});
        muster_bundle *bundle = bundle_of(&set);
        const Str usual = history(bundle, seed, 1, true);
        cr_assert(str_equal(usual, history(bundle, seed, 1, false)), "seed %d", (int)seed);
        cr_assert(str_equal(usual, history(bundle, seed, 8, true)), "seed %d", (int)seed);
        cr_assert(!str_equal(usual, history(bundle, seed + 1, 1, true)));
        muster_bundle_free(bundle);
    }
}

// Several blocks of players, on a map where few are near any patrol. They speed up, stop, jump and
// are placed at uneven times, or not at all for a while.
static Str crowded_history(const muster_bundle *bundle, uint64_t seed, bool sleeps)
{
    enum { PLAYERS = 150, SIDE = 8 * RANDOM_SET_SIDE };
    Host host;
    cr_assert(open_host(&host, bundle, seed, (muster_allocator){0}) == MUSTER_OK);
    host.world->balancer.never_sleeps = !sleeps;
    Random *random = &host.random;
    muster_point places[PLAYERS] = {0};
    Point ways[PLAYERS] = {0};
    Buffer log = {.memory = test_arena()->memory};
    size_t count = PLAYERS;
    for (int i = 0; i < 600; i++) {
        const double seconds = (one_in(&host, 40) ? 30 : 3) * random_unit(random);
        log_step(&log, &host, (int64_t)(seconds * SECOND));
        for (size_t j = 0; j < PLAYERS; j++) {
            if (i == 0 || one_in(&host, 2000)) {
                places[j] = anywhere(random);
                places[j].x += SIDE * (random_unit(random) - 0.5);
                places[j].y += SIDE * (random_unit(random) - 0.5);
            }
            if (i == 0 || one_in(&host, 300)) {
                const muster_point goal = anywhere(random);
                const double rate = (double)random_below(random, 4) / 2000;
                ways[j] = (Point){(goal.x - places[j].x) * rate, (goal.y - places[j].y) * rate};
            }
            places[j].x += ways[j].x * seconds;
            places[j].y += ways[j].y * seconds;
        }
        if (one_in(&host, 50)) count = PLAYERS - random_below(random, 30);
        muster_world_set_players(host.world, 5, places, count);
    }
    log_shares(&log, &host);
    muster_world_free(host.world);
    return buffer_finish(&log, test_arena());
}

Test(balancing, sleep_changes_nothing_among_many_players)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const PatrolSet set = random_patrol_set(&(Random){seed});
        muster_bundle *bundle = bundle_of(&set);
        cr_assert(
            str_equal(crowded_history(bundle, seed, true), crowded_history(bundle, seed, false)),
            "seed %d", (int)seed);
        muster_bundle_free(bundle);
    }
}

// Enough for several words of alarms, spread over more than one repeat of the slabs and on both
// sides of 0. A few have a trigger that covers it all.
static PatrolSet scattered_set(Random *random, double side, bool are_triggered_by_ai)
{
    enum { PATROLS = 150, WAYPOINTS = 3 };
    PatrolTable *patrols = ARENA_ARRAY(test_arena(), PatrolTable, PATROLS);
    for (uint32_t i = 0; i < PATROLS; i++) {
        Waypoint *waypoints = ARENA_ARRAY(test_arena(), Waypoint, WAYPOINTS);
        const double x = side * (random_unit(random) - 0.5);
        const double y = side * (random_unit(random) - 0.5) / 8;
        for (size_t j = 0; j < WAYPOINTS; j++) {
            waypoints[j].x = (float)(x + 500 * random_unit(random));
            waypoints[j].y = (float)(y + 500 * random_unit(random));
        }
        patrols[i] = plain_patrol(i);
        patrols[i].waypoints = waypoints;
        patrols[i].waypoint_count = WAYPOINTS;
        patrols[i].behaviour = BEHAVIOUR_LOOP;
        patrols[i].pace = PACE_RANDOM;
        patrols[i].is_triggered_by_ai = are_triggered_by_ai;
        patrols[i].min_distance = 150 * (float)(i % 3);
        patrols[i].despawn_radius = 100 * (float)(1 + i % 7);
        patrols[i].despawn_time = (int32_t)random_below(random, 60);
        patrols[i].respawn_time = 5;
        if (i % 50 == 0 && !are_triggered_by_ai) {
            patrols[i].min_distance = 700;
            patrols[i].max_distance = 9000;
        }
    }
    return (PatrolSet){.is_enabled = true,
                       .global = NO_CATEGORY,
                       .quest = NO_CATEGORY,
                       .patrols = patrols,
                       .patrol_count = PATROLS};
}

// Players who change their way every few seconds, and a host that now and then kills or moves a
// patrol.
static Str restless_history(const muster_bundle *bundle, uint64_t seed, double side, bool sleeps)
{
    enum { PLAYERS = 70 };
    Host host = {.random = {seed}};
    cr_assert(muster_world_create(bundle, NULL, &host.world) == MUSTER_OK);
    host.world->balancer.never_sleeps = !sleeps;
    Random *random = &host.random;
    muster_point places[PLAYERS] = {0};
    Point ways[PLAYERS] = {0};
    Buffer log = {.memory = test_arena()->memory};
    size_t count = PLAYERS;
    for (int i = 0; i < 900; i++) {
        for (size_t j = 0; j < PLAYERS; j++) {
            if (i == 0 || one_in(&host, 1000)) {
                places[j].x = side * (random_unit(random) - 0.5);
                places[j].y = side * (random_unit(random) - 0.5) / 8;
            }
            if (one_in(&host, 500)) places[j].z = one_in(&host, 2) ? MUSTER_ON_GROUND : 250;
            if (one_in(&host, 20)) {
                const double speed = 20 * (double)random_below(random, 3);
                ways[j].x = speed * (random_unit(random) - 0.5);
                ways[j].y = speed * (random_unit(random) - 0.5);
            }
            places[j].x += ways[j].x;
            places[j].y += ways[j].y;
        }
        if (one_in(&host, 60)) count = random_below(random, PLAYERS + 1);
        if (one_in(&host, 40)) muster_world_remove(host.world, host.last_spawn);
        if (one_in(&host, 40)) muster_world_move(host.world, host.last_spawn, places[0].x, 0);
        muster_world_set_players(host.world, 5, places, count);
        log_step(&log, &host, 700000);
    }
    log_shares(&log, &host);
    muster_world_free(host.world);
    return buffer_finish(&log, test_arena());
}

Test(balancing, sleep_changes_nothing_on_a_wide_map_or_among_patrols_that_trigger_each_other)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        const bool are_triggered_by_ai = seed % 2 == 0;
        const double side = are_triggered_by_ai ? 12000 : 24000;
        const PatrolSet set = scattered_set(&(Random){seed}, side, are_triggered_by_ai);
        muster_bundle *bundle = bundle_of(&set);
        const Str usual = restless_history(bundle, seed, side, true);
        cr_assert(usual.length > 20000);
        cr_assert(str_equal(usual, restless_history(bundle, seed, side, false)), "seed %d",
                  (int)seed);
        muster_bundle_free(bundle);
    }
}

Test(balancing, a_steady_step_allocates_nothing)
{
    const PatrolSet set = scattered_set(&(Random){1}, 4000, true);
    muster_bundle *bundle = bundle_of(&set);
    Budget budget = {0};
    Host host;
    cr_assert(open_host(&host, bundle, 1, (muster_allocator){fail_once, &budget}) == MUSTER_OK);
    size_t calls = 0;
    size_t events = 0;
    for (int i = 0; i < 1500; i++) {
        for (size_t j = 0; j < MOST_ONLINE; j++) host.places[j].x += i / 100 % 2 == 0 ? 15 : -15;
        muster_world_set_players(host.world, MOST_ONLINE, host.places, MOST_ONLINE);
        muster_world_step(host.world, SECOND);
        if (i < 1000) calls = budget.calls;
        events += i >= 1000 && muster_world_event(host.world, 0);
    }
    cr_expect(budget.calls == calls && events > 10, "%zu events", events);
    muster_world_free(host.world);
    muster_bundle_free(bundle);
}

// Soldiers

static double nearest_by_brute_force(muster_world *world, muster_point from)
{
    double nearest = HUGE_VAL;
    for (size_t i = 0; muster_world_live_patrol(world, i); i++) {
        const muster_patrol patrol = *muster_world_live_patrol(world, i);
        if (world->balancer.set->patrols[patrol.index].is_passive) continue;
        muster_pattern pattern = muster_pattern_default();
        pattern.name = patrol.formation;
        pattern.scale = 3;
        muster_vector slots[9];
        cr_assert(muster_pattern_slots(NULL, &pattern, patrol.soldiers, slots) == MUSTER_OK);
        for (size_t j = 0; j < patrol.soldiers; j++) {
            const Vec2 offset = vec2_turned(slots[j], (Vec2){patrol.facing_x, patrol.facing_y});
            nearest = fmin(nearest, hypot(patrol.leader.x + offset.x - from.x,
                                          patrol.leader.y + offset.y - from.y));
        }
    }
    return nearest;
}

Test(balancing, the_tree_finds_the_soldiers_that_a_look_at_each_finds)
{
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const PatrolSet set = random_patrol_set(&(Random){seed});
        for (size_t i = 0; i < set.patrol_count; i++) {
            PatrolTable *patrol = (PatrolTable *)&set.patrols[i];
            patrol->is_triggered_by_ai = true;
            patrol->shape = (PatrolShape)(i % SHAPE_COUNT);
            patrol->formation_scale = 3;
            patrol->most_soldiers = 9;
        }
        muster_bundle *bundle = bundle_of(&set);
        Host host;
        cr_assert(open_host(&host, bundle, seed, (muster_allocator){0}) == MUSTER_OK);
        Balancer *balancer = &host.world->balancer;
        Buffer log = {.memory = test_arena()->memory};
        for (int i = 0; i < 300; i++) {
            meddle(&host);
            log_step(&log, &host, 700000);
            muster_point from = anywhere(&host.random);
            from.z = MUSTER_ON_GROUND;
            const double nearest = nearest_by_brute_force(host.world, from);
            if (isinf(nearest)) continue;
            const Trigger tight = {
                .centre = from, .inner = (float)(nearest - 0.01), .outer = (float)(nearest + 0.01)};
            const double answer = soldiers_sight(&balancer->soldiers, NULL, &tight, HUGE_VAL,
                                                 balancer->clock, &(uint32_t){(uint32_t)i})
                                      .nearest;
            cr_assert(fabs(answer - nearest) < 0.011, "seed %d", (int)seed);
            found++;
        }
        buffer_free(&log);
        muster_world_free(host.world);
        muster_bundle_free(bundle);
    }
    cr_expect(found > 2000);
}

// Random streams

enum { ENTRIES = 24 };

// When the entry at each `index` first spawned, with how many soldiers and where.
static void note_luck(const PatrolTable *patrols, uint32_t count, const char *luck[ENTRIES])
{
    const PatrolSet set = {.is_enabled = true,
                           .global = NO_CATEGORY,
                           .quest = NO_CATEGORY,
                           .patrols = patrols,
                           .patrol_count = count};
    muster_bundle *bundle = bundle_of(&set);
    muster_world *world = NULL;
    cr_assert(muster_world_create(bundle, NULL, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, &(muster_point){0, 300, 0}, 1);
    muster_world_step(world, 20 * SECOND);
    for (size_t i = 0; i < ENTRIES; i++) luck[i] = "";
    for (size_t i = 0; muster_world_event(world, i); i++) {
        const muster_event event = *muster_world_event(world, i);
        luck[event.index] =
            text_of("%lld %u %a", (long long)event.time,
                    (unsigned)muster_world_patrol(world, event.id)->soldiers, event.x);
    }
    muster_world_free(world);
    muster_bundle_free(bundle);
}

Test(balancing, an_entry_keeps_its_luck_when_others_are_added_or_the_order_changes)
{
    static const Waypoint starts[] = {{0, 0, 0}, {9, 0, 0}};
    PatrolTable patrols[2 * ENTRIES];
    for (uint32_t i = 0; i < ENTRIES; i++) {
        patrols[i] = plain_patrol(i);
        if (i % 3 > 0) patrols[i].name = i % 3 == 1 ? STR("") : STR("Same");
        patrols[i].waypoints = &starts[i % 2];
        patrols[i].most_soldiers = 9 + i;
        patrols[i].max_spread = 20;
        patrols[i].chance = 0.7F;
    }
    const char *before[ENTRIES];
    note_luck(patrols, ENTRIES, before);
    size_t spawned = 0;
    for (size_t i = 0; i < ENTRIES; i++) {
        spawned += *before[i] != '\0';
        for (size_t j = 0; *before[i] && j < i; j++)
            cr_expect(strtoll(before[i], NULL, 10) != strtoll(before[j], NULL, 10));
        patrols[ENTRIES + i] = patrols[i];
        patrols[ENTRIES + i].chance = 0;
    }
    cr_assert(spawned > 8 && spawned < ENTRIES);

    Random random = {1};
    for (size_t i = 1; i < COUNT_OF(patrols); i++) {
        const size_t other = random_below(&random, i + 1);
        const PatrolTable moved = patrols[i];
        patrols[i] = patrols[other];
        patrols[other] = moved;
    }
    const char *after[ENTRIES];
    note_luck(patrols, COUNT_OF(patrols), after);
    for (size_t i = 0; i < ENTRIES; i++) expect_text(after[i], before[i]);
}

// Memory

Test(balancing, any_allocation_may_fail_and_the_events_still_add_up)
{
    const PatrolSet set = random_patrol_set(&(Random){3});
    muster_bundle *bundle = bundle_of(&set);
    Budget budget = {0};
    for (size_t failing = 1; budget.calls >= budget.failing_call; failing++) {
        budget = (Budget){.failing_call = failing};
        Host host;
        if (open_host(&host, bundle, 3, (muster_allocator){fail_once, &budget}) != MUSTER_OK)
            continue;
        host.lacks_quests = true;
        uint32_t up = 0;
        for (int i = 0; i < 400; i++) {
            meddle(&host);
            muster_world_step(host.world, SECOND);
            for (size_t j = 0; muster_world_event(host.world, j); j++) {
                up += muster_world_event(host.world, j)->kind == MUSTER_EVENT_PATROL_SPAWN;
                up -= muster_world_event(host.world, j)->kind == MUSTER_EVENT_PATROL_DESPAWN;
            }
        }
        cr_assert(muster_world_category(host.world, 0)->up == up);
        muster_world_free(host.world);
    }
    muster_bundle_free(bundle);
}
