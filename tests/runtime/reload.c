// What each kind of edit does to a running world. Every old bundle is freed at once.
#include <math.h>

#include "tests/runtime/patrol_sets.h"
#include "tests/support/patrols.h"
#include "tests/support/terrains.h"

static muster_bundle *bundle;
static muster_world *world;
static muster_world_options options;
static muster_balancer_options balancer;

static void set_up(void)
{
    enter_sandbox();
    balancer = muster_balancer_options_default();
    balancer.players_everywhere = true;
    options = muster_world_options_default();
    options.balancer = &balancer;
}

static void tear_down(void)
{
    muster_world_free(world);
    muster_bundle_free(bundle);
    leave_sandbox();
}

TestSuite(reload, .init = set_up, .fini = tear_down, .timeout = 120);

static muster_bundle *loaded(Str bytes)
{
    muster_bundle *made = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &made, NULL) == MUSTER_OK);
    return made;
}

static void step(double seconds)
{
    cr_assert(muster_world_step(world, (int64_t)(seconds * SECOND)) == MUSTER_OK);
}

// With one player online, after 20 s.
static void start(Str bytes)
{
    muster_world_free(world);
    muster_bundle_free(bundle);
    bundle = loaded(bytes);
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
    muster_world_set_players(world, 1, NULL, 0);
    step(20);
}

static muster_status try_reload(Str bytes)
{
    muster_bundle *next = loaded(bytes);
    const muster_status status = muster_world_reload(world, next);
    muster_bundle_free(status == MUSTER_OK ? bundle : next);
    if (status == MUSTER_OK) bundle = next;
    return status;
}

static void reload(Str bytes)
{
    cr_assert(try_reload(bytes) == MUSTER_OK);
}

// Those of the last step, as "kind name" with commas between.
static const char *events(void)
{
    static const char *const kinds[] = {"spawn", "remove", "spawn", "leave", "despawn"};
    Buffer text = {.memory = test_arena()->memory};
    const muster_event *event = NULL;
    for (size_t i = 0; (event = muster_world_event(world, i)); i++) {
        buffer_format(&text, "%s%s %s", i > 0 ? ", " : "", kinds[event->kind], event->name);
        if (event->cap) buffer_format(&text, " for %s", event->cap);
    }
    return buffer_finish(&text, test_arena()).start;
}

static const char *events_within(double seconds)
{
    step(seconds);
    return events();
}

// Wildlife

#define KIND(name, entries) "class " name ": SoundSpecies { " entries " };"
#define RING(name, entries, kinds) \
    "class " name ": SoundRing { " entries " class Species { " kinds " }; };"
#define TWO(name) KIND(name, "maxWorldCount = 2;")

static Str wildlife(const char *rings)
{
    return compiled(in_ambient(text_of("maxCost = 100; %s", rings)));
}

static const char *animals(void)
{
    Buffer text = {.memory = test_arena()->memory};
    const muster_animal *animal = NULL;
    for (size_t i = 0; (animal = muster_world_live_animal(world, i)); i++)
        buffer_format(&text, "%d at %a %a\n", (int)animal->id, animal->x, animal->y);
    return buffer_finish(&text, test_arena()).start;
}

Test(reload, a_species_that_is_gone_goes_and_a_new_one_comes)
{
    start(wildlife(RING("Near", "", TWO("Hen") TWO("Goat"))));
    reload(wildlife(RING("Near", "", TWO("Sheep") TWO("GOAT"))));
    cr_expect(!muster_world_live_animal(world, 2));
    expect_text(muster_world_live_animal(world, 1)->species, "GOAT");
    cr_expect(muster_world_species(world, 1)->spawns == 2);
    expect_text(events_within(10), "remove Hen, remove Hen, spawn Sheep, spawn Sheep");
}

Test(reload, animals_stay_when_rings_are_reordered_renamed_or_trade_species)
{
    start(wildlife(RING("Near", "", TWO("Hen")) RING("Far", "", TWO("Goat"))));
    const char *before = animals();
    reload(wildlife(RING("Far", "", TWO("Goat")) RING("Near", "", TWO("Hen"))));
    reload(wildlife(RING("Wide", "", TWO("Hen") TWO("Goat"))));
    expect_text(events_within(10), "");
    expect_text(animals(), before);
}

Test(reload, an_animal_keeps_to_the_new_radius_of_its_own_ring)
{
    start(wildlife(RING("Near", "", TWO("Hen"))));
    reload(wildlife(RING("Wide", "", TWO("Hen"))
                        RING("Near", "areaSpawnRadius = 5; areaMaxRadius = 30;", TWO("Hen"))));
    expect_text(events_within(0), "remove Hen, remove Hen");
}

Test(reload, a_lowered_limit_or_budget_removes_the_youngest)
{
    start(wildlife(RING("Near", "", KIND("Hen", ""))));
    reload(wildlife(RING("Near", "", KIND("Hen", "maxWorldCount = 4;"))));
    expect_text(events_within(0), "remove Hen, remove Hen");
    cr_expect(muster_world_event(world, 0)->id == 5);
    reload(wildlife(RING("Near", "", KIND("Hen", "cost = 40;"))));
    expect_text(events_within(10), "remove Hen");
    reload(compiled(in_ambient("maxCost = 40;" RING("Near", "", KIND("Hen", "cost = 40;")))));
    expect_text(events_within(10), "remove Hen, remove Hen");
    const muster_species_summary *hens = muster_world_species(world, 0);
    cr_expect(hens->alive == 1 && hens->peak == 6 && hens->removals == 5);
}

Test(reload, a_new_expression_and_interval_count_at_once)
{
    start(
        wildlife(RING("Near", "spawnInterval = 9999;", KIND("Hen", "maxCircleCount = \"rain\";"))));
    reload(wildlife(RING("Near", "spawnInterval = 2;", KIND("Hen", ""))));
    expect_text(events_within(2), "spawn Hen");
}

Test(reload, variables_keep_their_places)
{
    start(wildlife(RING("Near", "", KIND("Hen", "maxCircleCount = \"coast\";"))));
    reload(wildlife(RING("Near", "", KIND("Hen", ""))));
    expect_text(muster_world_variable(world, MUSTER_CAMERA_DEPTH + 1), "coast");
}

Test(reload, assumptions_are_the_new_bundles_unless_the_host_gave_its_own)
{
    const char *config = in_ambient(
        "maxCost = 100;" RING("Near", "", KIND("Hen", "maxCircleCount = 0.6; maxWorldCount = 1;")));
    const Str usual = compiled(config);
    write_file("muster.conf", "spawner = { rounding = \"up\"; };");
    cr_assert(shell("muster compile config.cpp -o a.mcb").status == 0);
    start(usual);
    reload(read_file("a.mcb"));
    expect_text(events_within(5), "spawn Hen");

    const muster_spawner_options own = muster_spawner_options_default();
    options.spawner = &own;
    start(usual);
    reload(read_file("a.mcb"));
    expect_text(events_within(5), "");
}

Test(reload, no_event_is_lost_to_reloads_between_two_steps)
{
    start(wildlife(RING("Near", "", KIND("Hen", "maxWorldCount = 1;"))
                       RING("Far", "", KIND("Goat", "maxWorldCount = 1;"))));
    const muster_event *first = muster_world_event(world, 0);
    reload(wildlife(RING("Far", "", TWO("Goat"))));
    reload(wildlife(RING("Far", "", TWO("Sheep"))));
    cr_expect(first == muster_world_event(world, 0));
    expect_text(events(), "spawn Hen, spawn Goat");
    cr_expect(muster_world_step(world, -1) == MUSTER_INVALID_ARGUMENT);
    expect_text(events_within(0), "remove Hen, remove Goat");
    expect_text(events_within(0), "");
}

// Patrols

#define ROUTE(...) "'Waypoints': [" #__VA_ARGS__ "]"
#define NAMED(name) "'Name': '" name "', "
#define WEST_ROAD ROUTE([ 100, 0, 100 ], [ 100, 0, 900 ])
#define EAST_ROAD ROUTE([ 5000, 0, 100 ], [ 5000, 0, 900 ])
#define FAR_ROAD ROUTE([ 9000, 0, 100 ], [ 9000, 0, 900 ])
#define CAP(name, most) "'" name "': [{'MinPlayers': 0, 'MaxPlayers': 0, 'MaxPatrols': " #most "}]"

static Str settings(const char *members, const char *categories, const char *patrols)
{
    write_file("a.json", patrol_settings(members, categories, patrols));
    const Outcome outcome = shell("muster compile a.json -o a.mcb");
    cr_assert(outcome.status == 0, "%s%s", outcome.out, outcome.err);
    return read_file("a.mcb");
}

static Str server(const char *patrols)
{
    return settings("", CAP("Global", 50), patrols);
}

// The one that is up for an entry; all zero if none is.
static muster_patrol patrol_of(uint32_t index)
{
    const muster_patrol *patrol = NULL;
    for (size_t i = 0; (patrol = muster_world_live_patrol(world, i)); i++) {
        if (patrol->index == index) return *patrol;
    }
    return (muster_patrol){0};
}

// For each new entry, the old one whose patrol it has, where that stood; or "-".
static const char *origins(const char *edit)
{
    enum { MOST = 4 };
    const char *after = strstr(edit, "=>");
    start(server(text_of("%.*s", (int)(after - edit), edit)));
    muster_patrol old[MOST];
    for (uint32_t i = 0; i < MOST; i++) old[i] = patrol_of(i);
    reload(server(after + 2));
    char *text = arena_string(test_arena(), STR("----"));
    uint32_t count = 0;
    for (; muster_world_patrol_summary(world, count); count++) {
        const muster_patrol patrol = patrol_of(count);
        for (uint32_t i = 0; patrol.id != 0 && i < MOST; i++) {
            if (patrol.id == old[i].id && patrol.leader.x == old[i].leader.x &&
                patrol.leader.y == old[i].leader.y) {
                text[count] = (char)('0' + i);
            }
        }
    }
    text[count] = '\0';
    return text;
}

Test(reload, entries_are_known_again_wherever_they_are_in_the_file)
{
    expect_cases(origins,
                 {WEST_ROAD ";;" EAST_ROAD "=>" FAR_ROAD ";;" WEST_ROAD ";;" EAST_ROAD, "-01"},
                 {WEST_ROAD ";;" EAST_ROAD ";;" FAR_ROAD "=>" FAR_ROAD ";;" EAST_ROAD, "21"},
                 {WEST_ROAD ";;" EAST_ROAD "=>" FAR_ROAD ";;" EAST_ROAD, "-1"},
                 {WEST_ROAD ";;" WEST_ROAD "=>" WEST_ROAD ";;" WEST_ROAD ";;" WEST_ROAD, "01-"},
                 {"'NumberOfAI': 1," WEST_ROAD ";;" WEST_ROAD "=>" WEST_ROAD, "1"},
                 {"'Faction': 'West'," WEST_ROAD ";;" WEST_ROAD "=> 'NumberOfAI': 1," WEST_ROAD
                  ";; 'Faction': 'West', 'NumberOfAI': 1," WEST_ROAD,
                  "10"});
}

Test(reload, entries_are_known_again_after_an_edit)
{
    expect_cases(origins, {WEST_ROAD "=> 'Faction': 'West', 'Speed': 'JOG'," WEST_ROAD, "0"},
                 {NAMED("A") WEST_ROAD "=>" NAMED("B") WEST_ROAD, "0"},
                 {NAMED("A") WEST_ROAD "=>" NAMED("B") "'Faction': 'West'," WEST_ROAD, "-"},
                 {NAMED("A") WEST_ROAD "=>" NAMED("a") "'Faction': 'West'," FAR_ROAD, "0"},
                 {NAMED("A") WEST_ROAD ";;" NAMED("B") EAST_ROAD "=>" NAMED("B") WEST_ROAD
                  ";;" NAMED("A") EAST_ROAD,
                  "10"},
                 {NAMED("A") WEST_ROAD ";;" NAMED("A") EAST_ROAD "=>" NAMED("A") FAR_ROAD
                  ";;" NAMED("A") EAST_ROAD,
                  "-1"},
                 {WEST_ROAD ";;" EAST_ROAD "=>" ROUTE([ 4000, 0, 1 ], [ 5000, 0, 900 ]), "1"},
                 {ROUTE([ 99, 0, 99 ]) ";;" ROUTE([ 400, 0, 99 ]) "=>" ROUTE(
                      [ 430, 0, 50 ]) ";;" ROUTE([ 149, 0, 149 ]),
                  "10"},
                 {ROUTE([ 99, 0, 99 ]) "=>" ROUTE([ 200, 0, 99 ]), "-"});
}

Test(reload, a_patrol_that_is_gone_despawns_and_a_new_one_spawns)
{
    start(server(NAMED("Old") WEST_ROAD));
    const muster_patrol old = patrol_of(0);
    reload(server(NAMED("New") EAST_ROAD));
    cr_expect(muster_world_move(world, old.id, 0, 0) == MUSTER_NOT_FOUND);
    expect_text(events_within(1), "despawn Old, spawn New");
    const muster_event *event = muster_world_event(world, 0);
    cr_expect(event->id == old.id && event->time == 20 * SECOND && event->y == old.leader.y);
    expect_text(event->category, "Global");
    cr_expect(patrol_of(0).id > old.id && muster_world_category(world, 0)->up == 1);

    reload(settings("'Enabled': 0", NULL, NAMED("New") EAST_ROAD));
    expect_text(events_within(60), "despawn New");
}

Test(reload, a_patrol_keeps_its_soldiers_and_takes_the_rest_of_its_entry)
{
    start(server("'NumberOfAI': 40, 'Formation': 'Column'," WEST_ROAD));
    reload(
        server("'NumberOfAI': 1, 'Formation': 'Vee', 'Faction': 'West', 'Speed': 'JOG'," WEST_ROAD
               ";; 'CanBeTriggeredByAI': 1," EAST_ROAD));
    const muster_patrol patrol = patrol_of(0);
    cr_expect(patrol.soldiers == 40 && patrol.speed == 3.64);
    expect_text(patrol.formation, "Expansion/Vee");
    expect_text(patrol.faction, "West");
    cr_expect(muster_world_patrol_summary(world, 0)->spawns == 1);
}

Test(reload, a_leader_walks_to_its_new_waypoints_unless_the_host_moves_it)
{
    start(server(NAMED("A") "'Behaviour': 'ONCE'," WEST_ROAD ";;" NAMED(
        "B") "'Behaviour': 'HALT'," ROUTE([ 500, 0, 500 ]) ";;" NAMED("C") EAST_ROAD));
    muster_world_move(world, patrol_of(2).id, 7, 7);
    reload(
        server(NAMED("A") "'Behaviour': 'ONCE'," ROUTE([ 100, 0, 100 ], [ 300, 0, 200 ]) ";;" NAMED(
            "B") "'Behaviour': 'HALT'," ROUTE([ 560, 0, 500 ], [ 900, 0, 900 ]) ";;" NAMED("C")
                   FAR_ROAD));
    expect_text(events_within(10), "");
    cr_expect(fabs(patrol_of(1).leader.x - 513.6) < 0.01);
    step(600);
    cr_expect(patrol_of(0).leader.x == 300 && patrol_of(0).leader.y == 200);
    cr_expect(patrol_of(1).leader.x == 560 && patrol_of(1).speed == 0);
    cr_expect(patrol_of(2).leader.x == 7);
}

static double plain(const void *has_bay, uint32_t x, uint32_t y)
{
    return has_bay && x >= 20 && x < 30 && y < 40 ? -3 : 2;
}

static Str coast(const void *has_bay)
{
    write_grid("a.asc", 50, 50, plain, has_bay);
    write_file(
        "a.json",
        patrol_settings("", NULL, "'Behaviour': 'ONCE'," ROUTE([ 100, 0, 100 ], [ 400, 0, 100 ])));
    cr_assert(shell("muster compile a.json a.asc -o a.mcb").status == 0);
    return read_file("a.mcb");
}

Test(reload, a_leader_goes_round_water_that_was_not_there)
{
    start(coast(NULL));
    reload(coast("bay"));
    for (int i = 0; i < 100; i++) {
        step(10);
        const muster_point at = patrol_of(0).leader;
        cr_assert(muster_terrain_height(muster_bundle_terrain(bundle), at.x, at.y) > -1);
    }
    cr_expect(patrol_of(0).leader.x == 400);
}

Test(reload, new_radii_decide_who_spawns_and_who_goes)
{
    balancer.players_everywhere = false;
    start(server(NAMED("A") "'Behaviour': 'HALT'," WEST_ROAD));
    muster_world_set_players(world, 1, &(muster_point){1100, 100, MUSTER_ON_GROUND}, 1);
    expect_text(events_within(60), "");
    reload(settings("'MaxDistRadius': 1200, 'DespawnRadius': 1300", NULL,
                    NAMED("A") "'Behaviour': 'HALT'," WEST_ROAD));
    expect_text(events_within(600), "spawn A");
    reload(settings("'DespawnTime': 10", NULL, NAMED("A") "'Behaviour': 'HALT'," WEST_ROAD));
    expect_text(events_within(15), "despawn A");
}

Test(reload, lowered_caps_all_hold_at_once_and_raised_ones_are_filled)
{
    const char *patrols = NAMED("A") WEST_ROAD ";;" NAMED("B") EAST_ROAD
        ";;" NAMED("C") "'LoadBalancingCategory': 'Camp'," FAR_ROAD;
    const Str roomy = settings(
        "", CAP("Global", 9) "," CAP("Patrol", 2) "," CAP("Camp", 1) "," CAP("Quest", 3), patrols);
    start(roomy);
    muster_world_set_quest_patrols(world, 3);
    step(1);
    reload(settings(
        "", CAP("Quest", 1) "," CAP("Camp", 0) "," CAP("Patrol", 1) "," CAP("Global", 9), patrols));
    expect_text(events_within(60), "leave A for Patrol, despawn A, leave C for Camp, despawn C");
    const muster_category *quests = muster_world_category(world, 0);
    cr_expect(quests->up == 1 && quests->peak == 3);
    reload(roomy);
    step(2);
    cr_expect(muster_world_category(world, 0)->up == 6);
}

Test(reload, a_patrol_that_joins_a_full_category_makes_room)
{
    const char *caps = CAP("Global", 9) "," CAP("Patrol", 1) "," CAP("Camp", 1);
    start(settings("", caps,
                   NAMED("A") WEST_ROAD
                   ";;" NAMED("B") "'LoadBalancingCategory': 'Camp'," EAST_ROAD));
    reload(settings("", caps, NAMED("A") WEST_ROAD ";;" NAMED("B") EAST_ROAD));
    expect_text(events_within(60), "leave A for Patrol, despawn A");
}

// Forty entries of one Chance.
static Str gamblers(const char *name, double chance)
{
    Buffer list = {.memory = test_arena()->memory};
    for (int i = 1; i <= 40; i++) {
        buffer_format(&list, "%s'Name': '%s%d', 'Chance': %g, 'Waypoints': [[%d00, 0, 1]]",
                      i > 1 ? ";;" : "", name, i, chance, i);
    }
    return server(buffer_finish(&list, test_arena()).start);
}

static const char *entries_that_are_up(void)
{
    step(1);
    char *text = arena_string(test_arena(), str_from(repeated("-", 40)));
    for (uint32_t i = 0; i < 40; i++) text[i] = patrol_of(i).id != 0 ? '+' : '-';
    return text;
}

Test(reload, a_new_chance_gives_what_a_restart_would_and_a_new_name_costs_no_patrol)
{
    start(gamblers("A", 0.3));
    const char *few = entries_that_are_up();
    start(gamblers("A", 0.7));
    const char *many = entries_that_are_up();
    cr_assert(strcmp(few, many) != 0);
    reload(gamblers("A", 0.3));
    expect_text(entries_that_are_up(), few);
    reload(gamblers("A", 0.7));
    expect_text(entries_that_are_up(), many);
    reload(gamblers("B", 0.7));
    expect_lacks(events_within(1), "despawn");
}

Test(reload, a_new_respawn_time_counts_for_those_who_wait)
{
    const char *patrol = NAMED("A") WEST_ROAD;
    start(settings("'DespawnTime': 1, 'RespawnTime': 9000", NULL, patrol));
    muster_world_set_players(world, 0, NULL, 0);
    expect_text(events_within(10), "despawn A");
    muster_world_set_players(world, 1, NULL, 0);
    reload(settings("'RespawnTime': 30", NULL, patrol));
    expect_text(events_within(29), "");
    expect_text(events_within(2), "spawn A");

    muster_world_remove(world, patrol_of(0).id);
    expect_text(events_within(5), "despawn A");
    reload(settings("'RespawnTime': -1", NULL, patrol));
    expect_text(events_within(9000), "");
    reload(settings("'RespawnTime': 30", NULL, patrol));
    expect_text(events_within(1), "spawn A");
}

// Objects

#define GUARD(name, class) NAMED(name) "'ObjectClassName': '" class "', 'Waypoints': []"

static uint64_t add_object(const char *class_name)
{
    uint64_t id = 0;
    muster_world_add_object(world, class_name, (muster_point){700, 800, 0}, 0, &id);
    return id;
}

Test(reload, an_object_keeps_its_patrol_or_is_offered_to_the_other_entries)
{
    start(server(GUARD("A", "Wreck_UH1Y")));
    add_object("Wreck_UH1Y");
    expect_text(events_within(1), "spawn A");
    const char *other = "'Faction': 'West'," GUARD("B", "Wreck_UH1Y");
    reload(server(text_of("%s;;" GUARD("A", "Wreck_UH1Y"), other)));
    expect_text(events_within(5), "");
    reload(server(other));
    expect_text(events_within(1), "despawn A, spawn B");
}

Test(reload, an_object_outlives_its_class_and_one_of_a_new_class_is_added_again)
{
    start(server(GUARD("A", "Wreck_UH1Y")));
    const uint64_t wreck = add_object("Wreck_UH1Y");
    cr_expect(add_object("Wreck_Mi8_Crashed") == 0);
    step(1);
    reload(server(GUARD("B", "Wreck_Mi8_Crashed")));
    cr_expect(add_object("Wreck_UH1Y") == 0 && add_object("Wreck_Mi8_Crashed") != 0);
    expect_text(events_within(1), "despawn A, spawn B");

    reload(server(GUARD("B", "Wreck_Mi8_Crashed") ";;" GUARD("A", "Wreck_UH1Y")));
    expect_text(events_within(1), "spawn A");
    cr_expect(hypot(patrol_of(1).leader.x - 700, patrol_of(1).leader.y - 800) < 11);
    cr_expect(muster_world_remove(world, wreck) == MUSTER_OK);
    reload(server(GUARD("B", "Wreck_Mi8_Crashed") ";;" GUARD("A", "Wreck_UH1Y")));
    expect_text(events_within(5), "despawn A");
}

// Systems

Test(reload, systems_come_and_go_unless_the_host_chose_them)
{
    const Str hens = wildlife(RING("Near", "", TWO("Hen")));
    server(NAMED("A") WEST_ROAD);
    cr_assert(shell("muster compile a.json config.cpp -o both.mcb").status == 0);
    start(hens);
    reload(read_file("both.mcb"));
    expect_text(events_within(1), "spawn A");
    reload(hens);
    expect_text(events_within(1), "despawn A");

    options.systems = MUSTER_PATROLS;
    start(read_file("a.mcb"));
    reload(read_file("both.mcb"));
    expect_text(events_within(5), "");
    cr_expect(try_reload(hens) == MUSTER_NOT_FOUND);
}

Test(reload, a_bundle_without_the_world_is_refused)
{
    const char *config = in_ambient("maxCost = 100;" RING("Near", "", TWO("Hen")));
    start(compiled(config));
    const char *before = animals();
    char *renamed = arena_string(test_arena(), str_from(config));
    *strstr(renamed, "Isle") = 'A';
    cr_expect(try_reload(compiled(renamed)) == MUSTER_NOT_FOUND);
    cr_expect(try_reload(server(WEST_ROAD)) == MUSTER_NOT_FOUND);
    cr_expect(muster_world_reload(world, NULL) == MUSTER_INVALID_ARGUMENT);
    expect_text(events_within(5), "");
    expect_text(animals(), before);
}
