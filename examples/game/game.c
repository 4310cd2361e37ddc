#include "game.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

#define TICK (1000000 / TICKS_PER_SECOND) // microseconds
#define TRAVEL MUSTER_TRAVEL_DEFAULT
#define GROUP_SPEED 7.0 // metres a second; no patrol is faster
#define SQUAD_GAP 12.0  // metres behind the player

static const char *failure(muster_status status)
{
    return status == MUSTER_OK ? NULL : muster_status_text(status);
}

Bytes read_bytes(const char *path)
{
    Bytes bytes = {0};
    bytes.start = SDL_LoadFile(path, &bytes.size);
    return bytes;
}

bool are_same_bytes(Bytes a, Bytes b)
{
    return a.start && b.start && a.size == b.size && SDL_memcmp(a.start, b.start, a.size) == 0;
}

// NULL if memory ran out.
static void *copy_of(Bytes bytes)
{
    void *copy = SDL_malloc(bytes.size);
    if (copy) SDL_memcpy(copy, bytes.start, bytes.size);
    return copy;
}

// The nearest place that can be walked on.
static muster_point ashore(const Game *game, muster_point at)
{
    muster_spot spot;
    return muster_navigator_locate(game->navigator, at, 1000, TRAVEL, &spot) == MUSTER_OK
               ? spot.point
               : at;
}

// Groups

// With `old`, its members stand where those of that group of the `before` crowd do.
static muster_status add_group(Game *game, muster_group_options options, muster_crowd *before,
                               uint64_t old, uint64_t *group)
{
    options.anchor = ashore(game, options.anchor);
    options.speed = GROUP_SPEED;
    if (before) options.count = 0;
    muster_status status = muster_crowd_add_group(game->crowd, &options, group);
    for (size_t i = 0; before && status == MUSTER_OK && muster_crowd_member(before, old, i); i++) {
        const muster_point at = ashore(game, muster_crowd_member(before, old, i)->position);
        status = muster_crowd_add_member(game->crowd, *group, at, NULL, NULL);
    }
    return status;
}

static muster_pattern squad_pattern(const Game *game)
{
    static const char *const names[] = {"wedge", "line", "circle", "Expansion/Column"};
    muster_pattern pattern = muster_pattern_default();
    pattern.name = names[game->progress.formation % SDL_arraysize(names)];
    pattern.spacing = 4;
    return pattern;
}

// `before` is NULL for a new squad.
static muster_status add_squad(Game *game, muster_crowd *before)
{
    Progress *progress = &game->progress;
    const muster_pattern pattern = squad_pattern(game);
    muster_group_options options = muster_group_options_default();
    options.pattern = &pattern;
    options.count = 5;
    options.anchor = progress->squad_goal;
    const muster_group *old = before ? muster_crowd_group(before, progress->squad) : NULL;
    if (old) {
        options.anchor = old->anchor;
        options.facing_x = old->facing_x;
        options.facing_y = old->facing_y;
    }
    const muster_status status =
        add_group(game, options, before, progress->squad, &progress->squad);
    if (status != MUSTER_OK) return status;
    return muster_crowd_set_goal(game->crowd, progress->squad, progress->squad_goal);
}

static void aim_squad(Game *game, muster_point goal)
{
    game->progress.squad_goal = ashore(game, goal);
    muster_crowd_set_goal(game->crowd, game->progress.squad, game->progress.squad_goal);
}

void game_send_squad(Game *game, muster_point goal)
{
    game->progress.squad_follows = false;
    aim_squad(game, goal);
}

void game_call_squad(Game *game)
{
    game->progress.squad_follows = true;
}

void game_change_formation(Game *game)
{
    game->progress.formation++;
    const muster_pattern pattern = squad_pattern(game);
    muster_crowd_set_pattern(game->crowd, game->progress.squad, &pattern);
}

// A new goal costs a search, so the squad gets one only when the player has gone some way.
static void follow_player(Game *game)
{
    const Progress *progress = &game->progress;
    const double east = progress->squad_goal.x - progress->player.x;
    const double north = progress->squad_goal.y - progress->player.y;
    const double gap = sqrt(east * east + north * north);
    if (!progress->squad_follows || gap < 1.5 * SQUAD_GAP) return;
    aim_squad(game, (muster_point){progress->player.x + east / gap * SQUAD_GAP / 2,
                                   progress->player.y + north / gap * SQUAD_GAP / 2, 0});
}

// Gives a patrol soldiers, in the place of any that the troop has in the crowd `before`.
static muster_status add_soldiers(Game *game, Troop *troop, muster_crowd *before)
{
    const uint64_t old = troop->group;
    troop->group = 0;
    const muster_patrol *patrol = muster_world_patrol(game->world, troop->patrol);
    if (!patrol) return MUSTER_OK; // the event of its despawn is still to come

    muster_pattern pattern = muster_pattern_default();
    muster_bundle_patrol_pattern(game->bundle, patrol->index, &pattern);
    pattern.name = patrol->formation;
    muster_group_options options = muster_group_options_default();
    options.pattern = &pattern;
    options.count = patrol->soldiers;
    options.anchor = patrol->leader;
    options.facing_x = patrol->facing_x;
    options.facing_y = patrol->facing_y;
    return add_group(game, options, before, old, &troop->group);
}

static muster_status add_troop(Game *game, uint64_t patrol)
{
    Troop *troops = SDL_realloc(game->troops, (game->troop_count + 1) * sizeof *troops);
    if (!troops) return MUSTER_OUT_OF_MEMORY;
    game->troops = troops;
    troops[game->troop_count] = (Troop){.patrol = patrol};
    return add_soldiers(game, &troops[game->troop_count++], NULL);
}

static void remove_troop(Game *game, uint64_t patrol)
{
    for (size_t i = 0; i < game->troop_count; i++) {
        if (game->troops[i].patrol != patrol) continue;
        muster_crowd_remove_group(game->crowd, game->troops[i].group);
        game->troops[i] = game->troops[--game->troop_count];
        return;
    }
}

// A tick

// A player who walks into the sea or a cliff slides along it.
static void move_player(Game *game, muster_vector velocity)
{
    if (velocity.x == 0 && velocity.y == 0) return;
    Progress *progress = &game->progress;
    progress->facing = velocity;
    const muster_vector ways[] = {velocity, {velocity.x, 0}, {0, velocity.y}};
    for (size_t i = 0; i < SDL_arraysize(ways); i++) {
        muster_point to = {progress->player.x + ways[i].x / TICKS_PER_SECOND,
                           progress->player.y + ways[i].y / TICKS_PER_SECOND, 0};
        if (!muster_navigator_can_walk(game->navigator, progress->player, to, TRAVEL)) continue;
        to.z = muster_terrain_height(muster_bundle_terrain(game->bundle), to.x, to.y);
        progress->player = to;
        return;
    }
}

// Animals need no events here, since they are drawn from the world's own list.
static muster_status step_world(Game *game)
{
    const Progress *progress = &game->progress;
    const muster_camera camera = {.x = progress->player.x,
                                  .y = progress->player.y,
                                  .altitude = 1.8,
                                  .facing_x = progress->facing.x,
                                  .facing_y = progress->facing.y};
    muster_world_set_camera(game->world, &camera);
    muster_world_set_players(game->world, 1, &progress->player, 1);
    muster_status status = muster_world_step(game->world, TICK);

    for (size_t i = 0; muster_world_event(game->world, i); i++) {
        const muster_event *event = muster_world_event(game->world, i);
        if (event->kind == MUSTER_EVENT_PATROL_DESPAWN) remove_troop(game, event->id);
        if (event->kind != MUSTER_EVENT_PATROL_SPAWN) continue;
        const muster_status added = add_troop(game, event->id);
        if (added != MUSTER_OK) status = added;
    }
    return status;
}

const char *game_tick(Game *game, muster_vector velocity)
{
    game->progress.ticks++;
    move_player(game, velocity);
    follow_player(game);
    const muster_status of_world = step_world(game);
    for (size_t i = 0; i < game->troop_count; i++) {
        const muster_patrol *patrol = muster_world_patrol(game->world, game->troops[i].patrol);
        if (!patrol) continue;
        muster_crowd_lead(game->crowd, game->troops[i].group, patrol->leader, patrol->facing_x,
                          patrol->facing_y);
    }
    const muster_status of_crowd = muster_crowd_step(game->crowd, TICK);
    return failure(of_world != MUSTER_OK ? of_world : of_crowd);
}

// Starting and reloading

// The bundle's terrain has filled in the rest.
static void add_weather(void *user, double x, double y, float *variables)
{
    (void)user;
    (void)x;
    (void)y;
    variables[MUSTER_WINDY] = 0.2F;
}

static muster_world_options world_options(void)
{
    muster_world_options options = muster_world_options_default();
    options.sample = add_weather;
    return options;
}

static muster_crowd_options crowd_options(const Game *game)
{
    muster_crowd_options options = muster_crowd_options_default();
    options.bundle = game->bundle;
    options.navigator = game->navigator;
    return options;
}

// Loads a bundle, and makes a navigator for its terrain.
static const char *open_bundle(Game *game, Bytes file)
{
    const char *reason = NULL;
    if (muster_bundle_load(file.start, file.size, NULL, &game->bundle, &reason) != MUSTER_OK)
        return reason;
    game->file.start = copy_of(file);
    game->file.size = file.size;
    if (!game->file.start) return failure(MUSTER_OUT_OF_MEMORY);
    if (!muster_bundle_terrain(game->bundle)) return "it has no terrain";
    return failure(muster_navigator_create(game->bundle, NULL, &game->navigator));
}

// The same, with a crowd that has only the squad.
static const char *open_ground(Game *game, Bytes file, muster_crowd *before)
{
    const char *reason = open_bundle(game, file);
    if (reason) return reason;
    game->progress.player = ashore(game, game->progress.player);
    const muster_crowd_options options = crowd_options(game);
    const muster_status status = muster_crowd_create(&options, &game->crowd);
    return failure(status == MUSTER_OK ? add_squad(game, before) : status);
}

// A world refuses an object of a class that no patrol has, so it is offered again after a reload.
static void offer_wreck(Game *game)
{
    if (game->progress.wreck != 0) return;
    const muster_point at = {1500, 1200, MUSTER_ON_GROUND};
    muster_world_add_object(game->world, "Wreck_UH1Y", at, 30, &game->progress.wreck);
}

const char *game_start(Game *game, Bytes file)
{
    *game = (Game){.progress = {.player = {600, 470, 0},
                                .squad_goal = {600, 470 - SQUAD_GAP, 0},
                                .facing = {0, 1},
                                .squad_follows = true}};
    const muster_world_options options = world_options();
    const char *reason = open_ground(game, file, NULL);
    if (!reason) reason = failure(muster_world_create(game->bundle, &options, &game->world));
    if (reason) {
        game_end(game);
    } else {
        offer_wreck(game);
    }
    return reason;
}

// The world is reloaded, but a navigator and a crowd stay with their bundle. So new ones are made
// first, and the old ones are freed only when nothing can fail any more.
const char *game_reload(Game *game, Bytes file)
{
    Game next = {.progress = game->progress};
    const char *reason = open_ground(&next, file, game->crowd);
    if (!reason) reason = failure(muster_world_reload(game->world, next.bundle));
    if (reason) {
        game_end(&next);
        return reason;
    }
    next.world = game->world;
    next.troops = game->troops;
    next.troop_count = game->troop_count;
    game->world = NULL;
    game->troops = NULL;
    for (size_t i = 0; i < next.troop_count; i++) add_soldiers(&next, &next.troops[i], game->crowd);
    offer_wreck(&next);
    game_end(game);
    *game = next;
    return NULL;
}

void game_end(Game *game)
{
    muster_crowd_free(game->crowd);
    muster_navigator_free(game->navigator);
    muster_world_free(game->world);
    muster_bundle_free(game->bundle);
    SDL_free(game->file.start);
    SDL_free(game->troops);
    *game = (Game){0};
}

// Saved games
//
// A snapshot opens only with the bundle that it was made with, so a saved game holds that too.
// muster's parts are the same on every platform; the game's own two are simply its structs.

typedef enum { PROGRESS, TROOPS, BUNDLE, WORLD, CROWD, PART_COUNT } Part;

// Each part follows its size. The old file is replaced only by a whole new one.
static bool write_parts(const char *path, const Bytes *parts)
{
    char draft[FILENAME_MAX];
    if (SDL_snprintf(draft, sizeof draft, "%s.new", path) >= (int)sizeof draft) return false;
    SDL_RWops *file = SDL_RWFromFile(draft, "wb");
    if (!file) return false;
    bool is_written = true;
    for (size_t i = 0; i < PART_COUNT; i++) {
        is_written &= SDL_WriteLE64(file, parts[i].size) == 1 &&
                      SDL_RWwrite(file, parts[i].start, 1, parts[i].size) == parts[i].size;
    }
    is_written &= SDL_RWclose(file) == 0;
#ifdef _WIN32
    if (is_written) remove(path); // rename replaces nothing there
#endif
    if (is_written && rename(draft, path) == 0) return true;
    remove(draft);
    return false;
}

// The parts point into the file.
static bool split_parts(Bytes file, Bytes *parts)
{
    size_t at = 0;
    for (size_t i = 0; i < PART_COUNT; i++) {
        Uint64 size = 0;
        if (file.size - at < sizeof size) return false;
        SDL_memcpy(&size, (char *)file.start + at, sizeof size);
        size = SDL_SwapLE64(size);
        at += sizeof size;
        if (size > file.size - at) return false;
        parts[i] = (Bytes){(char *)file.start + at, (size_t)size};
        at += parts[i].size;
    }
    return at == file.size && parts[PROGRESS].size == sizeof(Progress) &&
           parts[TROOPS].size % sizeof(Troop) == 0;
}

const char *game_save(const Game *game, const char *path)
{
    Progress progress = game->progress;
    Bytes world = {.size = muster_world_save(game->world, NULL, 0)};
    Bytes crowd = {.size = muster_crowd_save(game->crowd, NULL, 0)};
    world.start = SDL_malloc(world.size);
    crowd.start = SDL_malloc(crowd.size);
    const char *reason = failure(MUSTER_OUT_OF_MEMORY);
    if (world.start && crowd.start) {
        muster_world_save(game->world, world.start, world.size);
        muster_crowd_save(game->crowd, crowd.start, crowd.size);
        const Bytes parts[PART_COUNT] = {
            [PROGRESS] = {&progress, sizeof progress},
            [TROOPS] = {game->troops, game->troop_count * sizeof(Troop)},
            [BUNDLE] = game->file,
            [WORLD] = world,
            [CROWD] = crowd};
        reason = write_parts(path, parts) ? NULL : "the file cannot be written";
    }
    SDL_free(world.start);
    SDL_free(crowd.start);
    return reason;
}

// Call game_end if it fails.
static const char *restore(Game *game, const Bytes *parts)
{
    SDL_memcpy(&game->progress, parts[PROGRESS].start, sizeof game->progress);
    game->troops = copy_of(parts[TROOPS]);
    game->troop_count = parts[TROOPS].size / sizeof(Troop);
    if (!game->troops) return failure(MUSTER_OUT_OF_MEMORY);
    const char *reason = open_bundle(game, parts[BUNDLE]);
    if (reason) return reason;

    const muster_world_options world = world_options();
    const muster_crowd_options crowd = crowd_options(game);
    if (muster_world_restore(game->bundle, &world, parts[WORLD].start, parts[WORLD].size,
                             &game->world, &reason) != MUSTER_OK ||
        muster_crowd_restore(&crowd, parts[CROWD].start, parts[CROWD].size, &game->crowd,
                             &reason) != MUSTER_OK) {
        return reason;
    }
    const bool is_sound = muster_crowd_group(game->crowd, game->progress.squad) &&
                          muster_navigator_area(game->navigator, game->progress.player) != 0;
    return is_sound ? NULL : "it is damaged";
}

const char *game_load(Game *game, const char *path)
{
    const Bytes file = read_bytes(path);
    if (!file.start) return "there is no saved game";
    Bytes parts[PART_COUNT];
    Game loaded = {0};
    const char *reason = split_parts(file, parts) ? restore(&loaded, parts) : "it is damaged";
    SDL_free(file.start);
    if (!reason && !are_same_bytes(loaded.file, game->file))
        reason = game_reload(&loaded, game->file);
    game_end(reason ? &loaded : game);
    if (!reason) *game = loaded;
    return reason;
}
