// A program written for version 1, which calls every function of that version. It runs in this
// folder, and expects only what the headers promise. It must never be changed.
#include <math.h>
#include <muster/muster.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECOND INT64_C(1000000)
#define SPECIES(name) \
    "CfgWorlds >> Isle >> AmbientA3 >> Near >> Species >> " name " >> maxCircleCount"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == MUSTER_OK)

static void expect(bool holds, const char *condition, int line)
{
    if (holds) return;
    fprintf(stderr, "program.c:%d: %s\n", line, condition);
    exit(1);
}

static bool is(const char *text, const char *expected)
{
    return text && strcmp(text, expected) == 0;
}

static bool near(double value, double expected)
{
    return fabs(value - expected) < 0.01;
}

static void *count_blocks(void *user, void *block, size_t size)
{
    *(long *)user += (block == NULL) - (size == 0);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static long live_blocks;
static const muster_allocator allocator = {count_blocks, &live_blocks};

static muster_bundle *load(const char *path)
{
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    EXPECT(muster_bundle_load(bytes, size - 1, NULL, &bundle, &reason) == MUSTER_DAMAGED_BUNDLE);
    EXPECT(!bundle && reason);
    OK(muster_bundle_load(bytes, size, &allocator, &bundle, NULL));
    return bundle;
}

static float evaluate(const muster_bundle *bundle, const char *path)
{
    static const struct {
        const char *name;
        float value;
    } given[] = {{"rain", 1},     {"windy", 2},    {"night", 3},  {"sea", 1.5F},
                 {"hills", 0.5F}, {"trees", 0.5F}, {"houses", 5}, {"forest", 3}};
    const muster_expression *expression = muster_bundle_expression(bundle, path);
    EXPECT(expression != NULL);
    float variables[16] = {0};
    const float *columns[16];
    for (size_t i = 0; muster_expression_variable(expression, i); i++) {
        columns[i] = &variables[i];
        for (size_t j = 0; j < sizeof given / sizeof *given; j++) {
            if (is(muster_expression_variable(expression, i), given[j].name))
                variables[i] = given[j].value;
        }
    }
    float result = 0;
    muster_expression_evaluate_columns(expression, columns, 1, 9, &result);
    EXPECT(result == muster_expression_evaluate(expression, variables, 9));
    return result;
}

static void read_tables(const muster_bundle *island)
{
    EXPECT(muster_bundle_metres_per_unit(island) == 1);
    EXPECT(is(muster_bundle_world_name(island, 0), "Isle") && !muster_bundle_world_name(island, 1));
    EXPECT(near(evaluate(island, SPECIES("Seagull")), 15.1875));
    EXPECT(near(evaluate(island, SPECIES("Kestrel_Random_F")), 14.0263));

    const muster_terrain *terrain = muster_bundle_terrain(island);
    EXPECT(terrain != NULL);
    const muster_extent *extent = muster_terrain_extent(terrain);
    EXPECT(extent->east == 400 && extent->north == 400 && extent->cell == 25);
    EXPECT(near(extent->lowest, -6) && near(extent->highest, 10) && extent->sea_level == 1);
    EXPECT(near(muster_terrain_height(terrain, 200, 200), 10));
}

// Worlds

typedef struct {
    int samples, animals, heights, patrols;
} Calls;

static void sample(void *user, double x, double y, float *variables)
{
    EXPECT(x > 100 && y > 100 && variables[MUSTER_SEA] == 0);
    ((Calls *)user)->samples++;
}

static bool may_spawn_animal(void *user, const char *species, double x, double y)
{
    EXPECT(species && x > 100 && y > 100);
    return ++((Calls *)user)->animals > 1;
}

static double ground(void *user, double x, double y)
{
    ((Calls *)user)->heights++;
    return (x + y) / 100;
}

static bool may_spawn_patrol(void *user, const muster_patrol *patrol)
{
    ((Calls *)user)->patrols++;
    return is(patrol->name, "Shore");
}

// Returns the id of the first such event of the last step.
static uint64_t id_of(const muster_world *world, muster_event_kind kind, const char *name)
{
    for (size_t i = 0; muster_world_event(world, i); i++) {
        const muster_event *event = muster_world_event(world, i);
        if (event->kind == kind && is(event->name, name)) return event->id;
    }
    return 0;
}

static muster_world *create_world(const muster_bundle *island, Calls *calls)
{
    muster_spawner_options spawner = muster_spawner_options_default();
    spawner.rounding = MUSTER_ROUND_NEAREST;
    muster_balancer_options balancer = muster_balancer_options_default();
    balancer.ground = ground;
    balancer.may_spawn = may_spawn_patrol;

    muster_world_options options = muster_world_options_default();
    options.name = "Isle";
    options.allocator = allocator;
    options.systems = MUSTER_WILDLIFE | MUSTER_PATROLS;
    options.spawner = &spawner;
    options.balancer = &balancer;
    options.user = calls;
    options.sample = sample;
    options.may_spawn = may_spawn_animal;
    muster_world *world = NULL;
    OK(muster_world_create(island, &options, &world));
    return world;
}

static void run_world(const muster_bundle *island)
{
    Calls calls = {0};
    muster_world *world = create_world(island, &calls);
    EXPECT(is(muster_world_variable(world, MUSTER_NIGHT), "night"));
    OK(muster_world_set_camera(world, &(muster_camera){200, 200, 1.8, 0, 1}));
    OK(muster_world_set_players(world, 1, &(muster_point){200, 260, 10}, 1));
    OK(muster_world_set_quest_patrols(world, 1));
    OK(muster_world_add_object(world, "wreck", (muster_point){280, 160, 10}, 45, NULL));

    uint64_t rabbit = 0;
    uint64_t shore = 0;
    for (int i = 0; i < 60; i++) {
        OK(muster_world_step(world, SECOND));
        if (!rabbit) rabbit = id_of(world, MUSTER_EVENT_SPAWN, "Rabbit_F");
        if (!shore) shore = id_of(world, MUSTER_EVENT_PATROL_SPAWN, "Shore");
    }
    EXPECT(calls.samples > 0 && calls.animals > 1 && calls.heights > 0 && calls.patrols > 1);
    EXPECT(is(muster_world_species(world, 0)->name, "Rabbit_F"));
    EXPECT(muster_world_species(world, 0)->alive > 0 && !muster_world_species(world, 3));
    OK(muster_world_remove(world, rabbit));
    EXPECT(muster_world_move(world, rabbit, 0, 0) == MUSTER_NOT_FOUND);

    OK(muster_world_move(world, shore, 150, 130));
    const muster_patrol *patrol = muster_world_patrol(world, shore);
    EXPECT(patrol && patrol->soldiers == 3 && patrol->leader.x == 150 &&
           is(patrol->category, "Patrol"));
    const muster_category *global = muster_world_category(world, 0);
    EXPECT(is(global->name, "Global") && global->cap == 5 && global->up == 2);
    const muster_patrol_summary *guard = muster_world_patrol_summary(world, 1);
    EXPECT(is(guard->object_class, "Wreck") && guard->shares[MUSTER_PATROL_REFUSED] > 0);
    muster_world_free(world);
}

// Formations and steering

static void lay_slots(const muster_bundle *island)
{
    bool has_hook = false;
    for (size_t i = 0; muster_pattern_name(island, i); i++)
        has_hook |= is(muster_pattern_name(island, i), "West/Hook");
    EXPECT(has_hook);

    muster_pattern pattern = muster_pattern_default();
    pattern.name = "West/Hook";
    muster_vector slots[2];
    OK(muster_pattern_slots(island, &pattern, 2, slots));
    EXPECT(near(slots[1].x - slots[0].x, 2) && near(slots[1].y - slots[0].y, 2));
    OK(muster_bundle_patrol_pattern(island, 0, &pattern));
    EXPECT(is(pattern.name, "Expansion/Vee") && pattern.scale == 2);

    const muster_vector members[] = {slots[1], slots[0]};
    uint32_t slot_of[2];
    OK(muster_assign_slots(members, slots, 2, MUSTER_ASSIGN_OPTIMAL, &allocator, slot_of));
    EXPECT(slot_of[0] == 1 && slot_of[1] == 0);
}

static void steer(void)
{
    muster_body bodies[] = {{{0, 0}, {0, 0}, 5, 2}, {{1, 0}, {0, 0}, 5, 2}};
    const muster_vector east = {100, 0};
    const muster_vector pulls[] = {muster_steer_seek(bodies, east),
                                   muster_steer_separate(bodies, 2, 0, 2, 1)};
    EXPECT(near(pulls[0].x, 2) && pulls[1].x < 0);
    EXPECT(near(muster_steer_blend(bodies, pulls, (double[]){0.5, 0}, 2).x, 1));
    EXPECT(near(muster_steer_match_velocity(bodies, (muster_vector){0, 1}, 2).y, 0.5));
    EXPECT(near(muster_steer_arrive(bodies, east, 1, 10, 5).x, 1));
    muster_body_step(bodies, pulls[0], 1);
    EXPECT(bodies->position.x == 0 && near(bodies->velocity.x, 2));
}

// Navigation and groups

static muster_place place_of(const muster_navigator *navigator, const char *name)
{
    for (size_t i = 0;; i++) {
        const muster_place *place = muster_navigator_place(navigator, i);
        EXPECT(place != NULL);
        if (is(place->name, name)) return *place;
    }
}

static void find_routes(muster_navigator *navigator)
{
    const uint32_t travel = MUSTER_TRAVEL_DEFAULT;
    muster_spot west;
    muster_spot east;
    EXPECT(muster_navigator_metres_per_unit(navigator) == 1.0 / 32);
    OK(muster_navigator_locate(navigator, place_of(navigator, "west").point, 64, travel, &west));
    OK(muster_navigator_locate(navigator, place_of(navigator, "east").point, 64, travel, &east));
    EXPECT(muster_navigator_area(navigator, west.point) == west.area && west.area != east.area);
    EXPECT(muster_navigator_can_walk(navigator, west.point, east.point, travel));

    int64_t time = 0;
    int64_t by_hops = 0;
    OK(muster_navigator_route(navigator, west, east, travel, &time));
    EXPECT(time == 1060000 && muster_navigator_leg(navigator, 0)->kind == MUSTER_TRAVEL_WALK);
    OK(muster_navigator_next_hop(navigator, west, east, travel, &by_hops));
    EXPECT(by_hops == time && !muster_navigator_leg(navigator, 1));

    OK(muster_navigator_set_area(navigator, east.area, false));
    EXPECT(muster_navigator_route(navigator, west, east, travel, NULL) == MUSTER_NOT_FOUND);
    OK(muster_navigator_set_area(navigator, east.area, true));
}

static void open_zone(const muster_bundle *island)
{
    const muster_point west = {110, 200, 0};
    const muster_point east = {290, 200, 0};
    muster_navigator *navigator = NULL;
    OK(muster_navigator_create(island, NULL, &navigator));
    EXPECT(!muster_navigator_can_walk(navigator, west, east, MUSTER_TRAVEL_DEFAULT));
    OK(muster_navigator_set_door(navigator, place_of(navigator, "range").door, true));
    EXPECT(muster_navigator_can_walk(navigator, west, east, MUSTER_TRAVEL_DEFAULT));
    muster_navigator_free(navigator);
}

static void change_members(muster_crowd *crowd, uint64_t group, muster_point at)
{
    uint64_t medic = 0;
    OK(muster_crowd_reserve_slot(crowd, group, 1, "medic"));
    OK(muster_crowd_add_member(crowd, group, at, "medic", &medic));
    at.y += 8;
    OK(muster_crowd_move_member(crowd, group, medic, at));
    const muster_member *member = muster_crowd_member(crowd, group, 2);
    EXPECT(member && member->id == medic && is(member->role, "medic") && member->slot == 1);
    EXPECT(near(member->position.y, at.y));
    OK(muster_crowd_remove_member(crowd, group, medic));
    EXPECT(muster_crowd_group(crowd, group)->count == 2);
}

static void march(muster_navigator *navigator)
{
    muster_crowd_options options = muster_crowd_options_default();
    options.allocator = allocator;
    options.navigator = navigator;
    muster_crowd *crowd = NULL;
    OK(muster_crowd_create(&options, &crowd));

    muster_group_options squad = muster_group_options_default();
    squad.count = 2;
    squad.anchor = place_of(navigator, "west").point;
    uint64_t group = 0;
    OK(muster_crowd_add_group(crowd, &squad, &group));
    change_members(crowd, group, squad.anchor);

    muster_pattern line = muster_pattern_default();
    line.name = "line";
    const muster_point goal = place_of(navigator, "east").point;
    OK(muster_crowd_set_pattern(crowd, group, &line));
    OK(muster_crowd_set_speed(crowd, group, 100));
    OK(muster_crowd_set_goal(crowd, group, goal));
    OK(muster_crowd_step(crowd, 60 * SECOND));
    const muster_group *state = muster_crowd_group(crowd, group);
    EXPECT(state->state == MUSTER_GROUP_ARRIVED && is(state->pattern, "line") &&
           state->travelled > 500);

    OK(muster_crowd_lead(crowd, group, goal, 1, 0));
    EXPECT(muster_crowd_group(crowd, group)->state == MUSTER_GROUP_LED);
    OK(muster_crowd_remove_group(crowd, group));
    EXPECT(!muster_crowd_group(crowd, group));
    muster_crowd_free(crowd);
}

static void navigate(const muster_bundle *rooms)
{
    muster_navigator_options options = muster_navigator_options_default();
    options.allocator = allocator;
    muster_navigator *navigator = NULL;
    OK(muster_navigator_create(rooms, &options, &navigator));
    find_routes(navigator);
    march(navigator);
    muster_navigator_free(navigator);
}

// Checking and compiling

static void check_and_compile(void)
{
    muster_project_options options = muster_project_options_default();
    options.allocator = allocator;
    options.settings_path = "mod/muster.conf";
    muster_project *project = NULL;
    EXPECT(muster_project_open((const char *[]){"mod", NULL}, &options, &project) ==
           MUSTER_INPUT_HAS_ERRORS);
    const muster_diagnostic *found = muster_project_diagnostic(project, 0);
    for (size_t i = 1; found && !is(found->rule, "expr/unknown-variable"); i++)
        found = muster_project_diagnostic(project, i);
    EXPECT(found && found->severity == MUSTER_SEVERITY_ERROR && is(found->file, "mod/config.cpp"));
    EXPECT(found->line == 29 && found->column == 19 && found->message && !found->member);
    muster_project_free(project);

    const void *bytes = NULL;
    size_t size = 0;
    muster_bundle *bundle = NULL;
    OK(muster_project_open((const char *[]){"island.scenario", NULL}, NULL, &project));
    OK(muster_project_compile(project, &bytes, &size));
    OK(muster_bundle_load(bytes, size, NULL, &bundle, NULL));
    muster_project_free(project);
    read_tables(bundle);
    muster_bundle_free(bundle);
}

int main(void)
{
    EXPECT(muster_version() == MUSTER_VERSION_NUMBER && MUSTER_VERSION_NUMBER >= 10000);
    EXPECT(*muster_status_text(MUSTER_NOT_FOUND) != '\0');
    muster_bundle *island = load("island.mcb");
    muster_bundle *rooms = load("rooms.mcb");
    read_tables(island);
    run_world(island);
    lay_slots(island);
    steer();
    navigate(rooms);
    open_zone(island);
    check_and_compile();
    EXPECT(live_blocks > 0);
    muster_bundle_free(island);
    muster_bundle_free(rooms);
    EXPECT(live_blocks == 0);
    puts("All holds.");
    return 0;
}
