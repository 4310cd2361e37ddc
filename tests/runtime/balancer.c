#include <math.h>

#include "compile/bundle/bundle_writer.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/configs.h"

enum { MOST_PATROLS = 8, GLOBAL = 0, CAMP = 1, QUEST = 2 };

static PlayerRange global_ranges[2], camp_ranges[2];
static const CategoryTable categories[] = {
    {{"Global", 6}, global_ranges, 2}, {{"Camp", 4}, camp_ranges, 2}, {{"Quest", 5}, NULL, 0}};
static PatrolTable patrols[MOST_PATROLS];
static PatrolSet set;
static muster_balancer_options balancer;
static muster_bundle *bundle;
static muster_world *world;

static muster_event events[256]; // all so far
static size_t event_count;
static int64_t now;

// The caps up to ten players, and from eleven.
static void set_caps(PlayerRange *ranges, int32_t quiet, int32_t busy)
{
    ranges[0] = (PlayerRange){0, 10, quiet};
    ranges[1] = (PlayerRange){11, 0, busy};
}

static void set_up(void)
{
    enter_sandbox();
    set_caps(global_ranges, -1, -1);
    set_caps(camp_ranges, -1, -1);
    for (uint32_t i = 0; i < MOST_PATROLS; i++) patrols[i] = plain_patrol(i);
    set = (PatrolSet){.is_enabled = true,
                      .categories = categories,
                      .category_count = 3,
                      .global = GLOBAL,
                      .quest = QUEST,
                      .patrols = patrols,
                      .patrol_count = 1};
    balancer = muster_balancer_options_default();
}

static void close_world(void)
{
    muster_world_free(world);
    muster_bundle_free(bundle);
}

static void tear_down(void)
{
    close_world();
    leave_sandbox();
}

TestSuite(balancer, .init = set_up, .fini = tear_down, .timeout = 120);

// One of them stands this far south of the origin.
static void players(uint32_t online, double distance)
{
    cr_assert(muster_world_set_players(world, online, &(muster_point){0, -distance, 0}, 1) ==
              MUSTER_OK);
}

static void open_world(uint32_t patrol_count)
{
    close_world();
    set.patrol_count = patrol_count;
    bundle = bundle_of(&set);
    muster_world_options options = muster_world_options_default();
    options.balancer = &balancer;
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
    event_count = 0;
    now = 0;
    players(1, 300);
}

static void run_until(double seconds)
{
    const int64_t step = llround(seconds * SECOND) - now;
    cr_assert(muster_world_step(world, step) == MUSTER_OK);
    now += step;
    for (size_t i = 0; muster_world_event(world, i); i++) {
        cr_assert(event_count < COUNT_OF(events));
        events[event_count++] = *muster_world_event(world, i);
    }
}

// The whole second of each event, after + for a spawn, > for leaving and - for a despawn.
static const char *timeline(void)
{
    const char *text = "";
    for (size_t i = 0; i < event_count; i++) {
        text = text_of("%s%s%c%d", text, i > 0 ? " " : "",
                       "+>-"[events[i].kind - MUSTER_EVENT_PATROL_SPAWN],
                       (int)(events[i].time / SECOND));
    }
    return text;
}

static const char *leavers(void)
{
    const char *text = "";
    for (size_t i = 0; i < event_count; i++) {
        if (events[i].kind == MUSTER_EVENT_PATROL_LEAVE)
            text = text_of("%s%s", text, events[i].name);
    }
    return text;
}

static double share(size_t entry, muster_patrol_state state)
{
    return muster_world_patrol_summary(world, entry)->shares[state];
}

static uint32_t up_in(size_t category)
{
    return muster_world_category(world, category)->up;
}

// Where the first patrol's leader is, in whole metres, this long after it spawned.
static const char *leader_after(double seconds)
{
    if (now == 0) run_until(11);
    run_until((double)events[0].time / SECOND + seconds);
    const muster_point at = muster_world_patrol(world, events[0].id)->leader;
    return text_of("%ld,%ld,%ld", lround(at.x), lround(at.y), lround(at.z));
}

Test(balancer, a_patrol_needs_a_player_in_range_and_none_too_near)
{
    open_world(1);
    players(1, 501);
    run_until(30);
    const muster_point both[] = {{0, 300, 0}, {0, 0, 99}};
    muster_world_set_players(world, 2, both, 2);
    run_until(60);
    players(1, 500);
    run_until(100);
    expect_text(timeline(), "+60");
    cr_expect(fabs(share(0, MUSTER_PATROL_NO_PLAYER_NEAR) - 0.2) < 1e-9);
    cr_expect(fabs(share(0, MUSTER_PATROL_PLAYER_TOO_NEAR) - 0.3) < 1e-9);
    cr_expect(muster_world_patrol(world, events[0].id)->soldiers == 2);
    expect_text(events[0].category, "Global");
}

static void leave_it_alone_twice(void)
{
    open_world(1);
    run_until(20);
    players(1, 601);
    run_until(50);
    players(1, 300);
    run_until(200);
    players(1, 601);
    run_until(300);
    players(1, 300);
    run_until(1000);
}

Test(balancer, the_despawn_timer_is_not_reset_and_a_despawn_costs_the_respawn_time)
{
    leave_it_alone_twice();
    expect_text(timeline(), "+10 -225 +525");
    patrols[0].persists = true;
    leave_it_alone_twice();
    expect_text(timeline(), "+10 -225 +300");
    patrols[0].respawn_time = NEVER_RETURNS;
    leave_it_alone_twice();
    expect_text(timeline(), "+10 -225");
    cr_expect(share(0, MUSTER_PATROL_NEVER_RETURNS) > 0.77);
}

static void wipe_it_out_and_stay_until(double seconds)
{
    open_world(1);
    run_until(22);
    cr_expect(muster_world_remove(world, events[0].id) == MUSTER_OK);
    cr_expect(muster_world_remove(world, events[0].id) == MUSTER_NOT_FOUND);
    cr_expect(!muster_world_patrol(world, events[0].id) && up_in(GLOBAL) == 1);
    run_until(seconds);
    players(1, 601);
    run_until(seconds + 50);
    players(1, 300);
    run_until(1000);
}

Test(balancer, a_wiped_out_patrol_returns_after_the_players_have_gone)
{
    wipe_it_out_and_stay_until(100);
    expect_text(timeline(), "+10 -25 +400");
    wipe_it_out_and_stay_until(500);
    expect_text(timeline(), "+10 -25 +550");
    cr_expect(muster_world_patrol_summary(world, 0)->wipe_outs == 1);
}

Test(balancer, a_wiped_out_patrol_that_is_watched_returns_when_its_bodies_have_gone)
{
    open_world(1);
    run_until(22);
    muster_world_remove(world, events[0].id);
    run_until(4000);
    expect_text(timeline(), "+10 -25 +1946");
}

// How many of eight spawns are elsewhere than the first.
static size_t count_moved_starts(bool is_wiped_out)
{
    open_world(1);
    for (int life = 0; life < 8; life++) {
        players(1, 300);
        run_until(1000 * life + 20);
        if (is_wiped_out) muster_world_remove(world, events[event_count - 1].id);
        players(1, 900);
        run_until(1000 * life + 1000);
    }
    cr_assert(event_count == 16);
    size_t moved = 0;
    for (size_t i = 2; i < event_count; i += 2) moved += events[i].x != events[0].x;
    return moved;
}

Test(balancer, a_random_start_is_drawn_again_after_a_wipe_out_but_not_after_a_despawn)
{
    patrols[0].waypoints =
        (const Waypoint[]){{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}};
    patrols[0].waypoint_count = 5;
    patrols[0].starts_anywhere = true;
    cr_expect(count_moved_starts(false) == 0);
    cr_expect(count_moved_starts(true) > 0);
}

Test(balancer, a_height_counts_only_if_both_ends_have_one)
{
    patrols[0].waypoints = &(Waypoint){0, 0, 450};
    patrols[1].object_class = STR("Wreck");
    open_world(2);
    muster_world_add_object(world, "Wreck", (muster_point){0, 0, MUSTER_ON_GROUND}, 0, NULL);
    muster_world_set_players(world, 1, &(muster_point){0, 300, 900}, 1);
    run_until(50);
    cr_expect(event_count == 1 && events[0].index == 1);
    muster_world_set_players(world, 1, &(muster_point){0, 300, MUSTER_ON_GROUND}, 1);
    run_until(100);
    expect_text(timeline(), "+10 +50");
}

Test(balancer, a_patrol_that_ai_can_trigger_is_kept_up_by_a_player_far_above_it)
{
    patrols[0].is_passive = true;
    patrols[1].is_triggered_by_ai = true;
    open_world(2);
    run_until(20);
    muster_world_set_players(world, 1, &(muster_point){0, 300, 2000}, 1);
    run_until(200);
    cr_expect(event_count == 3 && events[2].index == 0);
}

Test(balancer, the_earliest_leave_ten_seconds_after_the_first_change_and_cannot_die)
{
    set_caps(global_ranges, -1, 2);
    open_world(4);
    run_until(100);
    players(2, 300);
    run_until(108);
    players(11, 300);
    run_until(111);
    expect_text(timeline(), "+10 +10 +10 +10 >110 >110");
    expect_text(leavers(), "p0p1");
    cr_expect(muster_world_remove(world, events[4].id) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_patrol(world, events[4].id)->is_leaving);
    run_until(115);
    cr_expect(up_in(GLOBAL) == 4 && muster_world_category(world, GLOBAL)->leaving == 2);
    run_until(121);
    cr_expect(up_in(GLOBAL) == 2);
}

Test(balancer, leavers_of_one_category_hide_the_excess_of_another_until_the_next_update)
{
    set_caps(global_ranges, -1, 4);
    set_caps(camp_ranges, -1, 1);
    patrols[4].category = patrols[5].category = CAMP;
    open_world(6);
    run_until(20);
    players(11, 300);
    run_until(60);
    expect_text(leavers(), "p0p1");
    cr_expect(up_in(GLOBAL) == 4 && up_in(CAMP) == 2);
    players(12, 300);
    run_until(100);
    expect_text(leavers(), "p0p1p4");
}

Test(balancer, leavers_of_one_category_let_another_spawn_over_its_cap)
{
    set_caps(camp_ranges, -1, 0);
    const CategoryTable table[] = {
        categories[GLOBAL], categories[CAMP], {STR("Shut"), &(PlayerRange){0, 0, 0}, 1}};
    set.categories = table;
    set.quest = NO_CATEGORY;
    patrols[0].category = CAMP;
    patrols[1].category = patrols[2].category = 2;
    open_world(3);
    run_until(20);
    players(11, 300);
    run_until(60);
    cr_expect(up_in(CAMP) == 0 && up_in(2) == 1);
}

Test(balancer, quest_patrols_wait_for_room_and_leave_last)
{
    set_caps(global_ranges, 3, 1);
    open_world(1);
    run_until(20);
    muster_world_set_quest_patrols(world, 5);
    run_until(40);
    cr_expect(up_in(QUEST) == 2 && muster_world_category(world, GLOBAL)->peak == 3);
    players(11, 300);
    run_until(55);
    expect_text(leavers(), "p0");
    cr_expect(muster_world_category(world, QUEST)->leaving == 1);
    run_until(70);
    cr_expect(up_in(QUEST) == 1 && up_in(GLOBAL) == 1);
    players(1, 300);
    run_until(90);
    cr_expect(up_in(QUEST) == 3);
    muster_world_set_quest_patrols(world, 0);
    cr_expect(up_in(GLOBAL) == 0);
}

Test(balancer, the_summary_names_the_cap_and_quest_patrols_take_places)
{
    set_caps(global_ranges, 2, 2);
    set_caps(camp_ranges, 0, 0);
    patrols[0].category = CAMP;
    patrols[2].chance = 0;
    patrols[3].is_refused = true;
    open_world(4);
    cr_assert(muster_world_set_quest_patrols(world, 2) == MUSTER_OK);
    run_until(1000);
    cr_expect(event_count == 0 && up_in(QUEST) == 2);
    cr_expect(share(0, MUSTER_PATROL_AT_OWN_CAP) > 0.98 &&
              share(1, MUSTER_PATROL_AT_GLOBAL_CAP) > 0.98);
    cr_expect(share(2, MUSTER_PATROL_LOST_CHANCE) == 1 && share(3, MUSTER_PATROL_INVALID) == 1);
    muster_world_set_quest_patrols(world, 1);
    run_until(1100);
    expect_text(timeline(), "+1000");

    set.is_enabled = false;
    open_world(2);
    run_until(100);
    cr_expect(event_count == 0 && share(1, MUSTER_PATROL_DISABLED) == 1);
}

static void open_walker(Behaviour behaviour)
{
    static const Waypoint corner[] = {{0, 0, 0}, {136, 0, 0}, {136, 136, 0}}; // legs of 100 s
    patrols[0].waypoints = corner;
    patrols[0].waypoint_count = COUNT_OF(corner);
    patrols[0].behaviour = behaviour;
    open_world(1);
}

Test(balancer, a_leader_walks_by_its_behaviour_until_the_host_moves_it)
{
    const char *const after_250_seconds[BEHAVIOUR_COUNT] = {
        [BEHAVIOUR_HALT] = "0,0,0",    [BEHAVIOUR_ONCE] = "136,136,0",
        [BEHAVIOUR_LOOP] = "88,88,0",  [BEHAVIOUR_ALTERNATE] = "136,68,0",
        [BEHAVIOUR_ROAMING] = "0,0,0", [BEHAVIOUR_LOOP_OR_ALTERNATE] = "136,68,0"};
    for (size_t i = 0; i < BEHAVIOUR_COUNT; i++) {
        if (!after_250_seconds[i]) continue;
        open_walker((Behaviour)i);
        expect_text(leader_after(250), after_250_seconds[i]);
    }
    set.locations = &(LocationTable){STR("Town"), {-200, 0, 0}, 50};
    set.location_count = 1;
    open_walker(BEHAVIOUR_ROAMING);
    expect_text(leader_after(100), "-136,0,0");
    cr_expect(muster_world_move(world, events[0].id, 5, 6) == MUSTER_OK);
    expect_text(leader_after(200), "5,6,0");
    muster_world_move(world, events[0].id, 5000, 6);
    run_until(290);
    expect_text(timeline(), "+10 -265");
}

static double high_ground(void *user, double x, double y)
{
    (void)user;
    (void)x;
    (void)y;
    return 40;
}

static bool refuse_at_first(void *user, const muster_patrol *patrol)
{
    (void)user;
    return patrol->leader.z == 40 && now >= 50 * SECOND;
}

Test(balancer, the_host_raises_waypoints_and_refuses_spawns)
{
    balancer.ground = high_ground;
    balancer.may_spawn = refuse_at_first;
    open_world(1);
    run_until(50);
    run_until(100);
    expect_text(timeline(), "+50");
    cr_expect(fabs(share(0, MUSTER_PATROL_REFUSED) - 0.4) < 1e-9);
}

Test(balancer, an_object_gets_the_first_entry_that_passes_and_takes_its_patrol_with_it)
{
    for (size_t i = 0; i < 3; i++) patrols[i].object_class = STR("Wreck");
    patrols[0].chance = 0;
    patrols[1].waypoints = &(Waypoint){0, 10, 1};
    open_world(3);
    uint64_t id = 0;
    const muster_point at = {20, 30, 2};
    cr_expect(muster_world_add_object(world, "Shed", at, 0, &id) == MUSTER_NOT_FOUND);
    run_until(25);
    cr_assert(muster_world_add_object(world, "wreck", at, 90, &id) == MUSTER_OK);
    run_until(26);
    expect_text(leader_after(10), "30,30,3");
    run_until(75);
    cr_expect(muster_world_remove(world, id) == MUSTER_OK);
    cr_expect(muster_world_remove(world, id) == MUSTER_NOT_FOUND);
    run_until(100);
    expect_text(timeline(), "+25 -75");
    cr_expect(events[0].index == 1 && share(1, MUSTER_PATROL_NO_OBJECT) == 0.5);
    cr_expect(share(0, MUSTER_PATROL_LOST_CHANCE) == 0.5 &&
              share(2, MUSTER_PATROL_OBJECT_TAKEN) == 0.5);
}

Test(balancer, other_patrols_trigger_only_those_that_allow_it)
{
    patrols[1].waypoints = patrols[2].waypoints = &(Waypoint){0, 400, 0};
    patrols[1].is_triggered_by_ai = true;
    open_world(3);
    run_until(100);
    cr_expect(event_count == 2 && events[1].index == 1);
    patrols[0].is_passive = true;
    open_world(3);
    run_until(100);
    cr_expect(event_count == 1);
}

Test(balancer, every_soldier_counts_for_a_patrol_that_ai_can_trigger)
{
    // A file of 11 reaches 20 m south of its leader, who faces north.
    patrols[0].shape = SHAPE_FILE;
    patrols[0].formation_scale = 1;
    patrols[0].fewest_soldiers = patrols[0].most_soldiers = 11;
    static const Waypoint starts[] = {{0, -79, 0}, {0, -81, 0}, {0, 61, 0}, {0, -29, 0}};
    for (size_t i = 1; i <= COUNT_OF(starts); i++) {
        patrols[i].waypoints = &starts[i - 1];
        patrols[i].is_triggered_by_ai = patrols[i].is_passive = true;
        patrols[i].min_distance = 10;
        patrols[i].max_distance = 60;
    }
    open_world(5);
    run_until(50);
    cr_expect(event_count == 2 && events[1].index == 1);
    cr_expect(share(4, MUSTER_PATROL_PLAYER_TOO_NEAR) > 0.7);
    muster_world_move(world, events[0].id, 0, 100);
    run_until(52);
    cr_expect(event_count == 3 && events[2].index == 3);
}

static const char *asked; // by may_spawn

static const char *description_of(const muster_patrol *patrol)
{
    const char *text = text_of("%s|%s|", patrol->faction, patrol->loadout);
    for (size_t i = 0; patrol->units[i]; i++) text = text_of("%s%s ", text, patrol->units[i]);
    muster_point at;
    for (size_t i = 0; muster_patrol_waypoint(patrol, i, &at); i++)
        text = text_of("%s(%g %g %g)", text, at.x, at.y, at.z);
    return text;
}

static bool note_and_allow(void *user, const muster_patrol *patrol)
{
    (void)user;
    expect_text(patrol->formation, "Expansion/RANDOM");
    asked = description_of(patrol);
    return true;
}

Test(balancer, a_host_learns_whom_to_spawn_and_where_they_go)
{
    patrols[0].object_class = STR("Wreck");
    patrols[0].faction = STR("East");
    patrols[0].loadout = STR("Kit");
    patrols[0].units = (const char *const[]){"Boris", "Eva"};
    patrols[0].unit_count = 2;
    patrols[0].shape = SHAPE_RANDOM;
    patrols[0].waypoints = (const Waypoint[]){{0, 10, 1}, {5, 0, 50}};
    patrols[0].waypoint_count = 2;
    balancer.ground = high_ground;
    balancer.may_spawn = note_and_allow;
    open_world(1);
    muster_world_add_object(world, "Wreck", (muster_point){20, 30, 2}, 90, NULL);
    run_until(20);
    const muster_patrol *patrol = muster_world_patrol(world, events[0].id);
    expect_text(description_of(patrol), "East|Kit|Boris Eva (30 30 40)(20 25 52)");
    expect_text(asked, description_of(patrol));
    expect_lacks(patrol->formation, "RANDOM");
}

Test(balancer, wrong_arguments_are_a_status)
{
    open_world(1);
    cr_expect(muster_world_set_players(world, 1, NULL, 1) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_set_players(world, 1, &(muster_point){0, 0, (double)NAN}, 1) ==
              MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_set_quest_patrols(world, UINT32_MAX) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_add_object(world, NULL, (muster_point){0}, 0, NULL) ==
              MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_world_move(world, 7, 0, 0) == MUSTER_NOT_FOUND &&
              !muster_world_patrol(world, 0));
}

// What a world of these systems has.
static const char *systems_of(uint32_t systems)
{
    muster_world_options options = muster_world_options_default();
    options.systems = systems;
    muster_world_free(world);
    if (muster_world_create(bundle, &options, &world) != MUSTER_OK) return "refused";
    return text_of("%s%s", muster_world_species(world, 0) ? "W" : "",
                   muster_world_patrol_summary(world, 0) ? "P" : "");
}

Test(balancer, a_world_runs_patrols_or_wildlife_or_both)
{
    open_world(1);
    expect_text(systems_of(0), "P");
    expect_text(systems_of(MUSTER_WILDLIFE), "refused");
    muster_bundle_free(bundle);

    Project *project = open_project(write_file("config.cpp", in_species("")), STAGE_COMPILE);
    Buffer bytes = {.memory = test_arena()->memory};
    bundle_write(&bytes, &(BundleContents){&project->main->expressions, &project->main->ambient,
                                           .patrols = &set});
    project_free(project);
    cr_assert(muster_bundle_load(bytes.items, bytes.count, NULL, &bundle, NULL) == MUSTER_OK);
    buffer_free(&bytes);
    expect_text(systems_of(0), "WP");
    expect_text(systems_of(MUSTER_WILDLIFE), "W");
    expect_text(systems_of(MUSTER_PATROLS), "P");
    expect_text(systems_of(4), "refused");
}
