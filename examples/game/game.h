// The game's state, and all that it asks of muster. Nothing here draws or reads input.
//
// A function that can fail returns NULL, or else a constant string that says why. The game is then
// as it was.
#ifndef EXAMPLES_GAME_GAME_H
#define EXAMPLES_GAME_GAME_H

#include <muster/groups.h>
#include <muster/terrain.h>

enum { TICKS_PER_SECOND = 50 };

// From SDL_malloc.
typedef struct {
    void *start;
    size_t size;
} Bytes;

// A patrol of the world has only a leader. Its soldiers are a group of the crowd.
typedef struct {
    uint64_t patrol, group;
} Troop;

// What the game itself has to save. muster's ids stay the same in a restored world or crowd.
typedef struct {
    uint64_t ticks;
    muster_point player, squad_goal;
    muster_vector facing;
    uint64_t squad, wreck;
    uint32_t formation;
    uint32_t squad_follows;
} Progress;

typedef struct {
    Bytes file; // of the bundle
    muster_bundle *bundle;
    muster_world *world;
    muster_navigator *navigator;
    muster_crowd *crowd;
    Progress progress;
    Troop *troops;
    size_t troop_count;
} Game;

// `file` is a bundle with a terrain. The game keeps a copy.
const char *game_start(Game *game, Bytes file);
const char *game_reload(Game *game, Bytes file);

void game_end(Game *game);

// The player moves at `velocity`, in metres a second. After a failure the game can still go on.
const char *game_tick(Game *game, muster_vector velocity);

// Orders for the squad.
void game_send_squad(Game *game, muster_point goal);
void game_call_squad(Game *game);
void game_change_formation(Game *game);

const char *game_save(const Game *game, const char *path);

// A game that was saved with another bundle goes on with the one that is in use now.
const char *game_load(Game *game, const char *path);

// `start` is NULL if the file cannot be read.
Bytes read_bytes(const char *path);

// False if either could not be read.
bool are_same_bytes(Bytes a, Bytes b);

#endif
