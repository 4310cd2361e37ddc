// Seeded hosts that make every kind of call on a world or a crowd, and can save and restore it
// between any two.
#ifndef TESTS_RUNTIME_GAMES_H
#define TESTS_RUNTIME_GAMES_H

#include <muster/groups.h>

#include "tests/support/support.h"

enum { GAME_PLAYERS = 40, GAME_GROUPS = 5, GAME_IDS = 8 };

typedef struct {
    const muster_bundle *bundle; // NULL for a crowd in open space
    muster_point low, high;      // the corners of where things happen
    double metre;
    const muster_bundle *spare; // or NULL; a world now and then reloads, and they change places
} Venue;

typedef struct {
    Venue venue;
    Random random; // the host's choices
    uint64_t seen; // a digest of all that the library has told it

    // One call in so many is preceded by a restore. 0 for none.
    uint32_t break_odds;
    Random breaks;
    size_t break_count;

    muster_world *world;
    muster_point players[GAME_PLAYERS];
    uint32_t online;
    muster_camera camera;
    uint64_t ids[GAME_IDS], objects[GAME_IDS];
    size_t events[MUSTER_EVENT_PATROL_DESPAWN + 1];

    muster_crowd *crowd;
    muster_navigator *navigator;
    uint64_t groups[GAME_GROUPS];
    size_t states[MUSTER_GROUP_LED + 1], cut_off;
} Game;

Game game_of_world(Venue venue, uint64_t seed);
Game game_of_crowd(Venue venue, uint64_t seed);

// Some orders, a step, and a look at everything.
void game_turn(Game *game);

// The caller frees the bytes.
Str game_save(const Game *game);

// On success the game goes on with what was restored, and with a new navigator.
muster_status game_restore(Game *game, Str bytes, const char **reason);

void game_end(Game *game);

#endif
