#include "tests/runtime/games.h"

#include <math.h>
#include <stdlib.h>

#include "runtime/wildlife/spawner.h"

#define SECOND INT64_C(1000000)

static uint32_t draw(Game *game, size_t count)
{
    return (uint32_t)random_below(&game->random, count);
}

static bool one_in(Game *game, size_t count)
{
    return draw(game, count) == 0;
}

static muster_point anywhere(Game *game)
{
    const muster_point low = game->venue.low;
    const muster_point high = game->venue.high;
    const double x = low.x + (high.x - low.x) * random_unit(&game->random);
    return (muster_point){x, low.y + (high.y - low.y) * random_unit(&game->random), high.z};
}

static void see(Game *game, uint64_t value)
{
    game->seen = random_mix(game->seen + RANDOM_GAMMA + value);
}

static void see_text(Game *game, const char *text)
{
    for (; text && *text; text++) see(game, (unsigned char)*text);
}

static void see_numbers(Game *game, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) cr_assert_fail("number %zu of %zu is not finite", i, count);
        const double number = numbers[i] + 0.0;
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        see(game, bits);
    }
}

#define SEE(game, ...) \
    see_numbers(game, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define XYZ(point) (point).x, (point).y, (point).z

// Saving and restoring

static void sample(void *user, double x, double y, float *variables)
{
    (void)user;
    variables[MUSTER_RAIN] = x < y ? 1 : 0.25F;
}

static bool allows_animal(void *user, const char *species, double x, double y)
{
    (void)user;
    (void)species;
    return fmod(x + y, 10) < 9;
}

static bool allows_patrol(void *user, const muster_patrol *patrol)
{
    (void)user;
    return patrol->leader.x > 100;
}

// All that a host has to give again.
static muster_world_options callbacks(muster_balancer_options *balancer)
{
    *balancer = muster_balancer_options_default();
    balancer->may_spawn = allows_patrol;
    muster_world_options options = muster_world_options_default();
    options.sample = sample;
    options.may_spawn = allows_animal;
    options.balancer = balancer;
    return options;
}

static muster_crowd_options with_new_navigator(const muster_bundle *bundle)
{
    muster_navigator_options finding = muster_navigator_options_default();
    finding.cache_bytes = 0;
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = bundle;
    if (bundle)
        cr_assert(muster_navigator_create(bundle, &finding, &options.navigator) == MUSTER_OK);
    return options;
}

static size_t save(const Game *game, void *bytes, size_t capacity)
{
    return game->world ? muster_world_save(game->world, bytes, capacity)
                       : muster_crowd_save(game->crowd, bytes, capacity);
}

Str game_save(const Game *game)
{
    const size_t size = save(game, NULL, 0);
    char *bytes = malloc(size);
    if (!bytes || save(game, bytes, size) != size) cr_assert_fail("its size has changed");
    return (Str){bytes, size};
}

muster_status game_restore(Game *game, Str bytes, const char **reason)
{
    Game other = *game;
    muster_status status = MUSTER_OK;
    if (game->world) {
        muster_balancer_options balancer;
        const muster_world_options options = callbacks(&balancer);
        status = muster_world_restore(game->venue.bundle, &options, bytes.start, bytes.length,
                                      &other.world, reason);
    } else {
        const muster_crowd_options options = with_new_navigator(game->venue.bundle);
        other.navigator = options.navigator;
        status = muster_crowd_restore(&options, bytes.start, bytes.length, &other.crowd, reason);
    }
    game_end(status == MUSTER_OK ? game : &other);
    if (status == MUSTER_OK) *game = other;
    return status;
}

void game_end(Game *game)
{
    muster_world_free(game->world);
    muster_crowd_free(game->crowd);
    muster_navigator_free(game->navigator);
}

// Takes the outcome of a call, and may then break the run.
static void did(Game *game, muster_status status)
{
    see(game, status);
    if (game->break_odds == 0 || random_below(&game->breaks, game->break_odds) != 0) return;
    const Str bytes = game_save(game);
    const char *reason = NULL;
    if (game_restore(game, bytes, &reason) != MUSTER_OK) cr_assert_fail("%s", reason);
    free((void *)bytes.start);
    game->break_count++;
}

// Worlds

Game game_of_world(Venue venue, uint64_t seed)
{
    Game game = {.venue = venue, .random = {seed}, .breaks = {~seed}, .online = 3};
    for (size_t i = 0; i < GAME_PLAYERS; i++) game.players[i] = anywhere(&game);
    game.camera = (muster_camera){.x = game.players[0].x, .y = game.players[0].y, .facing_x = 1};

    muster_spawner_options spawner = muster_spawner_options_default();
    for (size_t i = 0; i < SPAWNER_SWITCH_COUNT; i++)
        *spawner_switch(&spawner, i) = one_in(&game, 3);
    spawner.front_bias = random_unit(&game.random);
    spawner.circles_per_interval = 1 + draw(&game, 3);
    spawner.rounding = (muster_rounding)draw(&game, MUSTER_ROUND_UP + 1);
    muster_balancer_options balancer;
    muster_world_options options = callbacks(&balancer);
    balancer.players_everywhere = seed % 4 == 3;
    options.seed = seed;
    options.spawner = &spawner;
    cr_assert(muster_world_create(venue.bundle, &options, &game.world) == MUSTER_OK);
    return game;
}

static void move_players(Game *game)
{
    if (one_in(game, 10)) game->online = draw(game, one_in(game, 3) ? GAME_PLAYERS : 12);
    if (one_in(game, 20)) {
        muster_point *jumper = &game->players[draw(game, 6)];
        *jumper = anywhere(game);
        if (one_in(game, 3)) jumper->z = MUSTER_ON_GROUND;
    }
    for (size_t i = 0; i < GAME_PLAYERS; i++) game->players[i].x += draw(game, 9) - 4.0;
    did(game, muster_world_set_players(game->world, game->online, game->players, game->online));
    game->camera.x = game->players[0].x;
    game->camera.y = game->players[0].y;
    game->camera.altitude = 1 + draw(game, 30);
    did(game, muster_world_set_camera(game->world, &game->camera));
}

static void reload(Game *game)
{
    Venue *venue = &game->venue;
    const muster_bundle *next = venue->spare;
    if (!next) return;
    const muster_status status = muster_world_reload(game->world, next);
    see(game, status);
    if (status != MUSTER_OK) return; // the spare lacks its wildlife
    venue->spare = venue->bundle;
    venue->bundle = next;
    did(game, MUSTER_OK);
}

static void meddle_in_world(Game *game)
{
    const muster_point at = anywhere(game);
    const uint64_t id = game->ids[draw(game, GAME_IDS)];
    uint64_t *object = &game->objects[draw(game, GAME_IDS)];
    const muster_patrol *patrol = muster_world_live_patrol(game->world, draw(game, 3));
    const uint64_t patrol_id = patrol ? patrol->id : 0;
    switch (draw(game, 40)) {
    case 0: did(game, muster_world_remove(game->world, id)); break;
    case 1: did(game, muster_world_move(game->world, id, at.x, at.y)); break;
    case 2: did(game, muster_world_remove(game->world, patrol_id)); break;
    case 3: did(game, muster_world_move(game->world, patrol_id, at.x, at.y)); break;
    case 4: did(game, muster_world_remove(game->world, *object)); break;
    case 5: did(game, muster_world_set_quest_patrols(game->world, draw(game, 10))); break;
    case 6: // twins, which only their order tells apart
        for (size_t i = 0; i < 2; i++) {
            const muster_point place = {at.x, at.y, id % 2 ? at.z : MUSTER_ON_GROUND};
            did(game, muster_world_add_object(game->world, "WRECK", place, at.x, object));
            see(game, *object);
        }
        break;
    case 7: reload(game); break;
    default: break;
    }
}

static void see_events(Game *game)
{
    const muster_event *event = NULL;
    for (size_t i = 0; (event = muster_world_event(game->world, i)); i++) {
        see(game, (uint64_t)event->time + event->id + event->index);
        SEE(game, event->kind, event->x, event->y);
        see_text(game, event->name);
        see_text(game, event->cap);
        game->events[event->kind]++;
        game->ids[event->id % GAME_IDS] = event->id;
    }
}

static void see_the_living(Game *game)
{
    const muster_animal *animal = NULL;
    for (size_t i = 0; (animal = muster_world_live_animal(game->world, i)); i++) {
        SEE(game, (double)animal->id, animal->x, animal->y);
        see_text(game, animal->species);
    }
    const muster_patrol *patrol = NULL;
    for (size_t i = 0; (patrol = muster_world_live_patrol(game->world, i)); i++) {
        SEE(game, (double)patrol->id, XYZ(patrol->leader), patrol->facing_x, patrol->facing_y,
            patrol->speed, patrol->soldiers, patrol->is_leaving);
        see_text(game, patrol->formation);
        muster_point at;
        for (size_t j = 0; muster_patrol_waypoint(patrol, j, &at); j++) SEE(game, XYZ(at));
    }
}

static void see_summaries(Game *game)
{
    const muster_species_summary *kind = NULL;
    for (size_t i = 0; (kind = muster_world_species(game->world, i)); i++) {
        SEE(game, kind->mean, kind->mean_cost);
        const uint64_t counts[] = {kind->alive,
                                   kind->peak,
                                   kind->spawns,
                                   kind->removals,
                                   kind->misplaced,
                                   kind->refused,
                                   kind->turns_drawn,
                                   kind->turns_outdrawn,
                                   kind->turns_unwanted,
                                   kind->turns_outside_altitude,
                                   kind->turns_over_budget,
                                   kind->turns_at_world_limit,
                                   kind->turns_circle_full};
        for (size_t j = 0; j < COUNT_OF(counts); j++) see(game, counts[j]);
    }
    const muster_category *category = NULL;
    for (size_t i = 0; (category = muster_world_category(game->world, i)); i++) {
        SEE(game, category->cap, category->up, category->leaving, category->peak, category->mean,
            (double)category->soldiers, (double)category->peak_soldiers, category->mean_soldiers);
    }
    const muster_patrol_summary *entry = NULL;
    for (size_t i = 0; (entry = muster_world_patrol_summary(game->world, i)); i++) {
        SEE(game, (double)entry->spawns, (double)entry->leaves, (double)entry->wipe_outs);
        see_numbers(game, entry->shares, MUSTER_PATROL_IN_DANGER + 1);
    }
}

static void turn_of_world(Game *game)
{
    static const int64_t steps[] = {0, 16667, SECOND / 3, SECOND, SECOND, 3 * SECOND, 20 * SECOND};
    if (!one_in(game, 4)) move_players(game);
    meddle_in_world(game);
    const muster_status status = muster_world_step(game->world, steps[draw(game, COUNT_OF(steps))]);
    see_events(game);
    did(game, status);
    if (one_in(game, 5)) see_the_living(game); // which makes every leader catch up
    if (one_in(game, 10)) see_summaries(game);
}

// Crowds

static const char *some_role(Game *game)
{
    static const char *const roles[] = {NULL, "LEADER", "medic", "Medic", "scout", "Sniper"};
    return roles[draw(game, COUNT_OF(roles))];
}

static muster_pattern some_pattern(Game *game)
{
    size_t count = 4; // the plain ones
    while (muster_pattern_name(game->venue.bundle, count)) count++;
    muster_pattern pattern = muster_pattern_default();
    pattern.name = muster_pattern_name(game->venue.bundle, draw(game, one_in(game, 2) ? 4 : count));
    pattern.spacing = draw(game, 4) * game->venue.metre;
    pattern.scale = 0.5 + draw(game, 2);
    if (one_in(game, 3)) pattern.looseness = 0.3 * game->venue.metre;
    if (one_in(game, 4)) pattern.reference_count = 4;
    return pattern;
}

static void add_group(Game *game, uint64_t *group)
{
    const muster_pattern pattern = some_pattern(game);
    const char *roles[7];
    for (size_t i = 0; i < COUNT_OF(roles); i++) roles[i] = some_role(game);
    muster_group_options options = muster_group_options_default();
    options.pattern = &pattern;
    options.roles = roles;
    options.count = draw(game, COUNT_OF(roles) + 1);
    options.anchor = anywhere(game);
    options.speed = draw(game, 8) * game->venue.metre;
    options.assignment = (muster_assignment)draw(game, 2);
    if (one_in(game, 5)) options.travel = 0;
    did(game, muster_crowd_add_group(game->crowd, &options, group));
    see(game, *group);
    if (!one_in(game, 4)) did(game, muster_crowd_set_goal(game->crowd, *group, anywhere(game)));
}

Game game_of_crowd(Venue venue, uint64_t seed)
{
    Game game = {.venue = venue, .random = {seed}, .breaks = {~seed}};
    muster_crowd_options options = with_new_navigator(venue.bundle);
    options.seed = seed;
    options.personal_space = (double)(seed % 2) * venue.metre;
    game.navigator = options.navigator;
    cr_assert(muster_crowd_create(&options, &game.crowd) == MUSTER_OK);
    for (size_t i = 0; i < GAME_GROUPS; i++) add_group(&game, &game.groups[i]);
    return game;
}

static muster_point anchor_of(Game *game, uint64_t group)
{
    const muster_group *found = muster_crowd_group(game->crowd, group);
    return found ? found->anchor : anywhere(game);
}

static muster_status switch_something(Game *game)
{
    const bool is_open = one_in(game, 2);
    if (one_in(game, 4)) return muster_navigator_set_area(game->navigator, draw(game, 90), is_open);
    return muster_navigator_set_door(game->navigator, 1 + draw(game, 2), is_open);
}

static muster_status give_order(Game *game, uint64_t group)
{
    muster_crowd *crowd = game->crowd;
    const muster_pattern pattern = some_pattern(game);
    const muster_point far = anywhere(game);
    const char *role = some_role(game);
    const uint32_t few = 1 + draw(game, 5);
    switch (draw(game, 15)) {
    case 0:
    case 1: return muster_crowd_set_goal(crowd, group, far);
    case 2: return muster_crowd_set_goal(crowd, group, anchor_of(game, game->groups[few - 1]));
    case 3: return muster_crowd_set_pattern(crowd, group, &pattern);
    case 4: return muster_crowd_add_member(crowd, group, far, role, NULL);
    case 5: return muster_crowd_remove_member(crowd, group, few);
    case 6: return muster_crowd_move_member(crowd, group, few, far);
    case 7: return muster_crowd_reserve_slot(crowd, group, few, role);
    case 8: return muster_crowd_set_speed(crowd, group, few * game->venue.metre);
    case 9: return muster_crowd_lead(crowd, group, far, few % 2, 0);
    case 10: return muster_crowd_remove_group(crowd, group);
    case 11: // which may cut them all off from their anchor
        for (uint64_t member = 1; member < 10; member++)
            muster_crowd_move_member(crowd, group, member, far);
        return muster_crowd_set_goal(crowd, group, anywhere(game));
    default: return switch_something(game);
    }
}

static void see_groups(Game *game)
{
    for (size_t i = 0; muster_crowd_live_group(game->crowd, i); i++) {
        const muster_group group = *muster_crowd_live_group(game->crowd, i);
        see(game, group.id + group.slot_changes);
        SEE(game, group.state, XYZ(group.anchor), group.facing_x, group.facing_y, group.travelled,
            group.lag, group.is_at_rest);
        see_text(game, group.pattern);
        game->states[group.state]++;
        const muster_member *member = NULL;
        for (size_t j = 0; (member = muster_crowd_member(game->crowd, group.id, j)); j++) {
            SEE(game, (double)member->id, member->slot, XYZ(member->position),
                XYZ(member->velocity), XYZ(member->target), member->facing_x, member->is_cut_off);
            see_text(game, member->role);
            game->cut_off += member->is_cut_off;
        }
    }
}

static void turn_of_crowd(Game *game)
{
    static const int64_t steps[] = {0, 16667, 50000, SECOND / 5, SECOND / 2, 2500000};
    while (one_in(game, 5)) {
        uint64_t *group = &game->groups[draw(game, GAME_GROUPS)];
        const muster_status status = give_order(game, *group);
        did(game, status);
        if (status == MUSTER_NOT_FOUND && !muster_crowd_group(game->crowd, *group))
            add_group(game, group);
    }
    did(game, muster_crowd_step(game->crowd, steps[draw(game, COUNT_OF(steps))]));
    see_groups(game);
}

void game_turn(Game *game)
{
    if (game->world) {
        turn_of_world(game);
    } else {
        turn_of_crowd(game);
    }
}
