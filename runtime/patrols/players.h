// Where the players are, and for how long that cannot matter to a patrol.
//
// Each player has a *pace*: a speed that it has not exceeded lately. If all keep to theirs, the
// time that any needs to cross a patrol's circle has a lower bound, and the patrol can sleep that
// long. Players seldom come straight at it, so it mostly wakes in vain. Two things make that cheap:
//
// - A *watch* lists the few players who can get near it in the next minutes, as a Verlet list does.
// - A sighting names the *suspect*: the one of them who could matter first. Until the second could,
//   it is enough to look at that one again.
//
// A player who goes faster, jumps, joins or leaves is a *surprise*, and is held against every
// watch. So all this decides how much work is done, but never a result.
#ifndef RUNTIME_PATROLS_PLAYERS_H
#define RUNTIME_PATROLS_PLAYERS_H

#include <math.h>

#include "base/vec.h"
#include "runtime/tables.h"

enum { PLAYER_LANES = 32, WATCH_WORDS = 2, MOST_SURPRISES = 16 };

// Laid out for vector instructions. Lanes that hold nobody are far beyond any place.
typedef struct {
    // State.
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
    float has_height[PLAYER_LANES]; // 1 or 0, as a factor on the difference in height

    // Derived, in metres a second.
    float pace[PLAYER_LANES];
    float peak[PLAYER_LANES];   // the square of the highest speed since its pace was reviewed
    uint8_t held[PLAYER_LANES]; // reviews that it still skips
} PlayerBlock;

// There is always a first block, and one that is no longer used stays as it was.
typedef struct {
    VEC(PlayerBlock) blocks;
    size_t count;
    int64_t placed_at, reviewed_at; // derived, as the paces are
} Players;

// A surprise, as a watch needs to know it.
typedef struct {
    float x, y, pace;
    size_t word; // of a watch's list
    uint64_t bit;
} Surprise;

// Past MOST_SURPRISES they are only counted, and no watch or sighting can be trusted any more.
typedef struct {
    Surprise items[MOST_SURPRISES];
    size_t count;
} Surprises;

// Without players. False if memory ran out.
bool players_start(Players *players, Memory *memory);

// False if memory ran out, with nothing changed.
bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count,
                   int64_t now, Surprises *surprises);
void players_free(Players *players, Memory *memory);

// No player but those that it lists can enter its circle before `until`. All zero, it has run out.
typedef struct {
    uint64_t listed[WATCH_WORDS]; // a bit stands for all whose indices are that many bits apart
    float x, y, radius;
    int64_t until;
} Watch;

// Lists the player if that has to be. True if it may have spoilt a sighting made with this watch.
bool watch_notice(Watch *watch, const Surprise *surprise, int64_t now);

// Two circles round a leader.
typedef struct {
    muster_point centre; // distances are horizontal where the z of either end is MUSTER_ON_GROUND
    float speed;         // that the centre does not exceed
    float inner, outer;
} Trigger;

// One end of a distance.
typedef struct {
    float x, y, z, has_height;
} End;

typedef struct {
    End centre; // as it was at `seen_at`
    int64_t seen_at;
    uint32_t player;
    float radius;   // with a margin for rounding
    float slowness; // the least seconds that a metre of the gap takes; negative from inside
    float drift;    // the seconds that a microsecond of the centre's own walk can take off
} Suspect;

// From now on it never crosses. Its player stays, as a hint for the next sighting.
static inline void suspect_clear(Suspect *suspect)
{
    *suspect = (Suspect){.player = suspect->player, .radius = -1e15F, .slowness = 1};
}

// Short of a surprise, `nearest` crosses neither circle before `ends`, unless the suspect does.
typedef struct {
    double nearest; // or another distance that is on the same side of both circles
    int64_t ends;
} Sighting;

// Renews the watch if that does not cover the trigger.
Sighting players_sight(const Players *players, const Trigger *trigger, int64_t now, Watch *watch,
                       Suspect *suspect);

// The time from which their next moves count.
int64_t players_moving_since(const Players *players, int64_t now);

static inline float seconds_of(int64_t microseconds)
{
    return (float)microseconds * (1.0F / MICROSECONDS_PER_SECOND);
}

static inline float squared_distance(const PlayerBlock *block, size_t lane, End end)
{
    const float east = block->x[lane] - end.x;
    const float north = block->y[lane] - end.y;
    const float up = (block->z[lane] - end.z) * block->has_height[lane] * end.has_height;
    return east * east + north * north + up * up;
}

// That of a player who has left is of no meaning, but finite.
static inline float players_distance(const Players *players, size_t player, End from)
{
    const PlayerBlock *block = &players->blocks.items[player / PLAYER_LANES];
    return sqrtf(squared_distance(block, player % PLAYER_LANES, from));
}

// For how many seconds after `time` the suspect stays on its side; 0 or less if it may have crossed
// by then. `head_start` is the seconds from players_moving_since to `time`. No player moves before
// `time`, so one who has not crossed gets a part of a second at least.
static inline float suspect_seconds(const Suspect *suspect, const Players *players, int64_t time,
                                    float head_start)
{
    const float distance = players_distance(players, suspect->player, suspect->centre);
    const float from_rest = (distance - suspect->radius) * suspect->slowness -
                            suspect->drift * (float)(time - suspect->seen_at);
    const float to_next_move = from_rest < 0.5F ? from_rest : 0.5F;
    return from_rest - head_start > to_next_move ? from_rest - head_start : to_next_move;
}

#endif
