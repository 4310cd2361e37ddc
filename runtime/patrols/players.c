#include "runtime/patrols/players.h"

#include <float.h>

#include "runtime/navigation/nav_search.h"

#define SECOND ((int64_t)MICROSECONDS_PER_SECOND)

// Paces, in metres a second. A move that is faster than the fastest is taken for a jump.
#define SLOWEST 0.5F
#define FASTEST 128.0F
#define HEADROOM 1.03F
#define LEAST_RISE 1.5F // so that one who speeds up gradually is not a surprise each time
#define REVIEW_INTERVAL (64 * SECOND)

// A player who has not been placed for longer has saved up no more of a move than for this.
#define LONGEST_PAUSE (10 * SECOND)

#define WATCH_TIME (160 * SECOND)
#define FAR_AWAY 1e15F // for a lane that holds nobody

// Every bound errs on the safe side by more than rounding can make up: by this factor, and by a
// margin in metres.
#define CAUTION 1.001F
#define LEAST_MARGIN 0.01F

// After a pace is raised, it is not lowered for so many reviews. Otherwise a player who stops and
// starts would be a surprise every minute.
enum { HELD_REVIEWS = 24 };

enum { WORD_BITS = 64, WATCH_BITS = WATCH_WORDS * WORD_BITS };

// Unlike fminf and fmaxf, each of these is one instruction.
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

// A shift by the lane would keep compilers from making vector code.
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
static const uint32_t lane_bits[PLAYER_LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                                 FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                                 FOUR_BITS(24), FOUR_BITS(28)};

// Otherwise 0. A branch would keep compilers from making vector code.
static float only_if(bool condition, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits &= 0U - condition;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static End end_at(float x, float y, float z)
{
    const bool has_height = z > (float)MUSTER_ON_GROUND;
    return (End){.x = x, .y = y, .z = only_if(has_height, z), .has_height = only_if(has_height, 1)};
}

int64_t players_moving_since(const Players *players, int64_t now)
{
    return players->placed_at > now - LONGEST_PAUSE ? players->placed_at : now - LONGEST_PAUSE;
}

// A player's place in a watch's list.
static size_t word_of(size_t player)
{
    return player % WATCH_BITS / WORD_BITS;
}

static uint64_t bit_of(size_t player)
{
    return (uint64_t)1 << player % WORD_BITS;
}

// Placing

static void add_surprise(Surprises *surprises, size_t player, float x, float y, float pace)
{
    if (surprises->count++ >= MOST_SURPRISES) return;
    surprises->items[surprises->count - 1] =
        (Surprise){.x = x, .y = y, .pace = pace, .word = word_of(player), .bit = bit_of(player)};
}

// One who joins starts far away, so its first move is a jump.
static bool resize(Players *players, Memory *memory, size_t count, Surprises *surprises)
{
    const size_t blocks = count > 0 ? (count + PLAYER_LANES - 1) / PLAYER_LANES : 1;
    const size_t added = blocks > players->blocks.count ? blocks - players->blocks.count : 0;
    if (!VEC_RESERVE(memory, &players->blocks, added)) return false;
    for (size_t i = count; i < players->count; i++)
        add_surprise(surprises, i, FAR_AWAY, FAR_AWAY, 0);
    for (size_t i = count < players->count ? count : players->count; i < blocks * PLAYER_LANES;
         i++) {
        PlayerBlock *block = &players->blocks.items[i / PLAYER_LANES];
        const size_t lane = i % PLAYER_LANES;
        block->x[lane] = block->y[lane] = FAR_AWAY;
        block->z[lane] = block->has_height[lane] = block->peak[lane] = 0;
        block->pace[lane] = SLOWEST;
        block->held[lane] = 0;
    }
    players->blocks.count = blocks;
    players->count = count;
    return true;
}

bool players_start(Players *players, Memory *memory)
{
    *players = (Players){0};
    return resize(players, memory, 0, &(Surprises){0});
}

// A lower pace surprises nobody.
static void review_paces(Players *players, int64_t now)
{
    for (size_t i = 0; i < players->blocks.count; i++) {
        PlayerBlock *block = &players->blocks.items[i];
        for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
            if (block->held[lane] > 0) {
                block->held[lane]--;
                continue;
            }
            const float needed = greater(sqrtf(block->peak[lane]) * HEADROOM, SLOWEST);
            block->pace[lane] = lesser(block->pace[lane], needed);
            block->peak[lane] = 0;
        }
    }
    players->reviewed_at = now;
}

// The new places for one block.
typedef struct {
    float x[PLAYER_LANES], y[PLAYER_LANES], z[PLAYER_LANES];
} Moves;

static void read_moves(Moves *moves, const muster_point *places, size_t count)
{
#pragma GCC unroll 4
    for (size_t lane = 0; lane < count; lane++) {
        moves->x[lane] = (float)places[lane].x;
        moves->y[lane] = (float)places[lane].y;
        moves->z[lane] = (float)places[lane].z;
    }
}

static void clear_moves(Moves *moves)
{
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
        moves->x[lane] = moves->y[lane] = FAR_AWAY;
        moves->z[lane] = (float)MUSTER_ON_GROUND;
    }
}

// `rate` is 1 over the seconds that the moves took. Returns a bit for each lane that is a surprise.
static uint32_t move_block(PlayerBlock *block, const Moves *moves, float rate)
{
    uint32_t surprising = 0;
#pragma GCC unroll 8
    for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
        const End to = end_at(moves->x[lane], moves->y[lane], moves->z[lane]);
        const float squared_speed = squared_distance(block, lane, to) * rate * rate;
        const bool is_surprise = (squared_speed > block->pace[lane] * block->pace[lane]) |
                                 (to.has_height != block->has_height[lane]);
        surprising |= lane_bits[lane] & (0U - is_surprise);
        block->peak[lane] =
            greater(block->peak[lane], only_if(squared_speed <= FASTEST * FASTEST, squared_speed));
        block->x[lane] = to.x;
        block->y[lane] = to.y;
        block->z[lane] = to.z;
        block->has_height[lane] = to.has_height;
    }
    return surprising;
}

static void raise_pace(PlayerBlock *block, size_t lane)
{
    const float speed = sqrtf(block->peak[lane]);
    if (speed * CAUTION < block->pace[lane]) return; // it has jumped
    block->pace[lane] = lesser(greater(speed * HEADROOM, LEAST_RISE * block->pace[lane]), FASTEST);
    block->held[lane] = HELD_REVIEWS;
}

bool players_place(Players *players, Memory *memory, const muster_point *places, size_t count,
                   int64_t now, Surprises *surprises)
{
    surprises->count = 0;
    if (count != players->count && !resize(players, memory, count, surprises)) return false;
    const int64_t elapsed = now - players_moving_since(players, now);
    const float rate = elapsed > 0 ? 1 / seconds_of(elapsed) : FLT_MAX;
    for (size_t first = 0; first < count; first += PLAYER_LANES) {
        PlayerBlock *block = &players->blocks.items[first / PLAYER_LANES];
        Moves moves;
        if (count - first < PLAYER_LANES) clear_moves(&moves);
        read_moves(&moves, &places[first],
                   count - first < PLAYER_LANES ? count - first : PLAYER_LANES);
        for (uint32_t lanes = move_block(block, &moves, rate); lanes != 0; lanes &= lanes - 1) {
            const size_t lane = lowest_bit(lanes);
            raise_pace(block, lane);
            add_surprise(surprises, first + lane, block->x[lane], block->y[lane],
                         block->pace[lane]);
        }
    }
    players->placed_at = now;
    if (now - players->reviewed_at >= REVIEW_INTERVAL) review_paces(players, now);
    return true;
}

void players_free(Players *players, Memory *memory)
{
    VEC_FREE(memory, &players->blocks);
}

// Watches

// Heights only make a distance longer, so they are left out.
static bool can_enter(const Watch *watch, float x, float y, float travel)
{
    const float east = x - watch->x;
    const float north = y - watch->y;
    const float reach = watch->radius * CAUTION + travel;
    return east * east + north * north <= reach * reach;
}

bool watch_notice(Watch *watch, const Surprise *surprise, int64_t now)
{
    const float seconds = seconds_of(watch->until - now) * CAUTION;
    const bool is_near = can_enter(watch, surprise->x, surprise->y, surprise->pace * seconds);
    if (is_near && now < watch->until) watch->listed[surprise->word] |= surprise->bit;
    return watch->listed[surprise->word] & surprise->bit;
}

static void list_players(Watch *watch, const Players *players)
{
    memset(watch->listed, 0, sizeof watch->listed);
    for (size_t i = 0; i < players->blocks.count; i++) {
        const PlayerBlock *block = &players->blocks.items[i];
        uint32_t lanes = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < PLAYER_LANES; lane++) {
            const bool is_near = can_enter(watch, block->x[lane], block->y[lane],
                                           block->pace[lane] * (seconds_of(WATCH_TIME) * CAUTION));
            lanes |= lane_bits[lane] & (0U - is_near);
        }
        watch->listed[word_of(i * PLAYER_LANES)] |= lanes * bit_of(i * PLAYER_LANES);
    }
}

// Sightings

// The two least times, in seconds, that players need to get to a circle. From inside they are
// negative, so there the least is that of the last to get out.
typedef struct {
    float first, second;
    uint32_t player; // of the first
} Race;

static void enter_race(Race *race, size_t player, float seconds)
{
    const uint32_t if_first = 0U - (seconds <= race->first);
    race->player ^= (race->player ^ (uint32_t)player) & if_first;
    race->second = lesser(race->second, greater(race->first, seconds));
    race->first = lesser(race->first, seconds);
}

typedef struct {
    float nearest;
    Race inner, outer;
} Races;

static Races run_races(const Players *players, const Watch *watch, const Trigger *trigger,
                       End centre)
{
    const Race empty = {.first = INFINITY, .second = INFINITY};
    Races races = {.nearest = INFINITY, .inner = empty, .outer = empty};
    for (size_t first = 0; first < players->count; first += WORD_BITS) {
        uint64_t listed = watch->listed[word_of(first)];
        if (players->count - first < WORD_BITS) listed &= bit_of(players->count) - 1;
        for (; listed != 0; listed &= listed - 1) {
            const size_t player = first + lowest_bit(listed);
            const PlayerBlock *block = &players->blocks.items[player / PLAYER_LANES];
            const float distance = sqrtf(squared_distance(block, player % PLAYER_LANES, centre));
            const float slowness = 1 / (block->pace[player % PLAYER_LANES] + trigger->speed);
            races.nearest = lesser(races.nearest, distance);
            enter_race(&races.inner, player, (distance - trigger->inner) * slowness);
            enter_race(&races.outer, player, (distance - trigger->outer) * slowness);
        }
    }
    return races;
}

// How far a circle can move before it is no longer within the watch's.
static float leeway_in(const Watch *watch, End centre, float radius)
{
    const float east = centre.x - watch->x;
    const float north = centre.y - watch->y;
    return watch->radius - radius - sqrtf(east * east + north * north);
}

// Returns the trigger's leeway in it.
static float renew_watch(Watch *watch, const Players *players, End centre, float radius,
                         float speed, int64_t since)
{
    const float leeway = leeway_in(watch, centre, radius);
    if (watch->until - since > WATCH_TIME / 8 && leeway > speed * seconds_of(WATCH_TIME / 8))
        return leeway;
    const float room = speed * seconds_of(WATCH_TIME / 2) + radius * (CAUTION - 1);
    *watch =
        (Watch){.x = centre.x, .y = centre.y, .radius = radius + room, .until = since + WATCH_TIME};
    list_players(watch, players);
    return room;
}

// A trigger as the players are held against it.
typedef struct {
    End centre;
    float speed;
    float margin; // metres
    int64_t now;
} Viewpoint;

// `side` is negative if the player is inside the circle.
static Suspect suspect_of(const Players *players, const Viewpoint *from, uint32_t player,
                          float radius, float side)
{
    const PlayerBlock *block = &players->blocks.items[player / PLAYER_LANES];
    const float slowness = 1 / (block->pace[player % PLAYER_LANES] + from->speed);
    return (Suspect){.centre = from->centre,
                     .seen_at = from->now,
                     .player = player,
                     .radius = radius + copysignf(from->margin, side),
                     .slowness = copysignf(slowness * (1 / CAUTION), side),
                     .drift = from->speed * slowness * (1.0F / MICROSECONDS_PER_SECOND)};
}

// The suspect is the winner of the race that ends sooner. The others matter only if they enter a
// circle that is empty now, or if the other race ends.
static Sighting sight_listed(const Players *players, const Trigger *trigger, const Viewpoint *from,
                             Watch *watch, Suspect *suspect)
{
    const int64_t since = players_moving_since(players, from->now);
    const float leeway = renew_watch(watch, players, from->centre, trigger->outer + from->margin,
                                     trigger->speed, since);
    const Races races = run_races(players, watch, trigger, from->centre);
    const Race inner = races.inner;
    const Race outer = races.outer;
    if (races.nearest == INFINITY) {
        suspect_clear(suspect);
    } else if (fabsf(inner.first) <= fabsf(outer.first)) {
        *suspect = suspect_of(players, from, inner.player, trigger->inner, inner.first);
    } else {
        *suspect = suspect_of(players, from, outer.player, trigger->outer, outer.first);
    }
    if (races.nearest < trigger->inner)
        return (Sighting){.nearest = (double)races.nearest, .ends = NEVER};

    const float other = greater(fabsf(inner.first), fabsf(outer.first));
    const float listed =
        races.nearest > trigger->outer ? outer.second : lesser(inner.second, other);
    const float unlisted =
        lesser(seconds_of(watch->until - since), leeway / greater(trigger->speed, FLT_MIN));
    const float seconds = lesser(listed, unlisted) * (1 / CAUTION) - from->margin * (1 / SLOWEST);
    return (Sighting){.nearest = (double)races.nearest,
                      .ends = since + (int64_t)(seconds * MICROSECONDS_PER_SECOND)};
}

Sighting players_sight(const Players *players, const Trigger *trigger, int64_t now, Watch *watch,
                       Suspect *suspect)
{
    const muster_point at = trigger->centre;
    const End centre = end_at((float)at.x, (float)at.y, (float)at.z);
    const float size = fabsf(centre.x) + fabsf(centre.y) + fabsf(centre.z) + trigger->outer;
    const Viewpoint from = {.centre = centre,
                            .speed = trigger->speed,
                            .margin = size * 8 * FLT_EPSILON + LEAST_MARGIN,
                            .now = now};

    // Anyone inside the inner circle settles it, and that is most likely the last suspect.
    const uint32_t last = suspect->player;
    if (last < players->count && watch->listed[word_of(last)] & bit_of(last)) {
        const float distance = players_distance(players, last, centre);
        if (distance < trigger->inner) {
            *suspect = suspect_of(players, &from, last, trigger->inner, -1);
            return (Sighting){.nearest = (double)distance, .ends = NEVER};
        }
    }
    return sight_listed(players, trigger, &from, watch, suspect);
}
