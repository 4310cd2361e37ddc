#include "runtime/patrols/watches.h"

#include <assert.h>
#include <float.h>

#include "base/bits.h"

// In metres. These only tune the speed.
#define LONGEST_LEASH 260.0F // also the longest leeway
#define TIGHT_ROOM 20.0F

// For rounding: in metres on a radius, and as a factor on a leader's speed.
#define LEAST_MARGIN 0.01F
#define CAUTION 1.001F

// A leader who walks takes this share of the room that the ring leaves its suspect, and sleeps
// until he can have used it up.
#define LEADERS_SHARE 0.45F
#define SHORTEST_WALK 5.0F  // seconds; less than a tick is not worth a watch
#define LONGEST_WALK 100.0F // if the ring has a hole, which grows by the walk
#define LONGEST_SLEEP 1e6F  // if it has none

// Within this share of the inner circle, the last suspect is kept without a look for a nearer one.
#define NEAR_ENOUGH 0.97F

#define NOBODY UINT32_MAX

typedef struct {
    uint32_t player;
    float distance;
} Neighbour;

// Unlike fminf and fmaxf, each of these is one instruction.
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

// Ties it to a stake where it is. Neither it nor its leash then gets further than that from there.
static void give_longest_leash(Players *players, uint32_t player)
{
    const End at = players_end(players, player);
    Slabs *stakes = &players->stakes.items[player / SLAB_ITEMS];
    players_block(players, player)->leash[player % PLAYER_LANES] = LONGEST_LEASH;
    if (player < players->count) {
        slabs_put_point(stakes, player % SLAB_ITEMS, slab_square(at.x, at.y, 0));
    } else {
        slabs_remove(stakes, player % SLAB_ITEMS);
    }
}

bool watches_clear(Watches *watches, Players *players, Memory *memory, size_t count)
{
    const size_t sets = count / SLAB_ITEMS + 1;
    watches->broken.count = watches->tight.count = watches->holes.count = 0;
    if (!VEC_RESERVE(memory, &watches->list, count + 1) ||
        !VEC_RESERVE(memory, &watches->holes, sets) ||
        !VEC_RESERVE(memory, &watches->tight, count) ||
        !VEC_RESERVE(memory, &watches->found, count + 1) ||
        !VEC_RESERVE(memory, &watches->broken, count)) {
        return false;
    }
    memset(watches->list.items, 0, (count + 1) * sizeof *watches->list.items);
    memset(watches->holes.items, 0, sets * sizeof *watches->holes.items);
    watches->holes.count = sets;
    for (uint32_t player = 0; player < players->blocks.count * PLAYER_LANES; player++) {
        players_block(players, player)->first_watch[player % PLAYER_LANES] = 0;
        players_block(players, player)->leeway[player % PLAYER_LANES] = LONGEST_LEASH;
        give_longest_leash(players, player);
    }
    return true;
}

void watches_free(Watches *watches, Memory *memory)
{
    VEC_FREE(memory, &watches->list);
    VEC_FREE(memory, &watches->holes);
    VEC_FREE(memory, &watches->tight);
    VEC_FREE(memory, &watches->found);
    VEC_FREE(memory, &watches->broken);
}

// Suspects

// How far a player at that distance is within the ring. At 0 or less it may be outside.
static float room_in(const Watch *watch, float distance)
{
    return lesser(distance - watch->inner, watch->outer - distance);
}

static inline void take_suspect(Watches *watches, Players *players, uint32_t number,
                                uint32_t player, float room)
{
    Watch *watch = &watches->list.items[number];
    watch->suspect = player;
    if (room < TIGHT_ROOM) {
        watch->state = WATCH_TIGHT;
        watch->tight = (uint32_t)watches->tight.count++;
        watches->tight.items[watch->tight] = number;
        return;
    }
    PlayerBlock *block = players_block(players, player);
    const size_t lane = player % PLAYER_LANES;
    watch->state = WATCH_ROOMY;
    watch->previous = 0;
    watch->next = block->first_watch[lane];
    watches->list.items[watch->next].previous = number;
    block->first_watch[lane] = number;
    block->leeway[lane] = lesser(block->leeway[lane], room);
}

static inline void drop_suspect(Watches *watches, Players *players, Watch *watch)
{
    Watch *list = watches->list.items;
    if (watch->state == WATCH_ROOMY) {
        uint32_t *first =
            &players_block(players, watch->suspect)->first_watch[watch->suspect % PLAYER_LANES];
        *(watch->previous != 0 ? &list[watch->previous].next : first) = watch->next;
        list[watch->next].previous = watch->previous;
    } else if (watch->state == WATCH_TIGHT) {
        const uint32_t last = watches->tight.items[--watches->tight.count];
        watches->tight.items[watch->tight] = last;
        list[last].tight = watch->tight;
    }
    watch->state = WATCH_WITHOUT_SUSPECT;
}

// Holes

static Slabs *holes_of(const Watches *watches, uint32_t number)
{
    return &watches->holes.items[number / SLAB_ITEMS];
}

static void keep_out(Players *players, const Watch *watch, uint32_t player, float distance)
{
    float *leash = &players_block(players, player)->leash[player % PLAYER_LANES];
    *leash = lesser(*leash, greater(distance - watch->inner, 0));
}

void watches_end(Watches *watches, Players *players, uint32_t number)
{
    Watch *watch = &watches->list.items[number];
    drop_suspect(watches, players, watch);
    slabs_remove(holes_of(watches, number), number % SLAB_ITEMS);
}

// Sightings

static inline Neighbour neighbour_of(const Players *players, uint32_t player, End centre)
{
    return (Neighbour){.player = player,
                       .distance = end_distance(players_end(players, player), centre)};
}

// Lists at least the players whose leashes reach into the circle, and returns how many they are.
// Heights only make a distance longer, so they are left out.
static size_t list_neighbours(Players *players, End centre, float radius)
{
    const SlabSquare square = slab_square(centre.x, centre.y, radius + LONGEST_LEASH);
    size_t count = 0;
    for (uint32_t first = 0; first < players->count; first += SLAB_ITEMS) {
        const uint64_t near = slabs_points_in(&players->stakes.items[first / SLAB_ITEMS], square);
        count = list_bits(players->listed.items, count, near, first, 4);
    }
    return count;
}

static Neighbour measure_neighbours(Players *players, size_t count, End centre)
{
    Neighbour nearest = {.player = NOBODY, .distance = FAR_AWAY};
    for (size_t i = 0; i < count; i++) {
        const Neighbour other = neighbour_of(players, players->listed.items[i], centre);
        players->distances.items[i] = other.distance;
        const uint32_t if_nearer = 0U - (other.distance < nearest.distance);
        nearest.player ^= (nearest.player ^ other.player) & if_nearer;
        nearest.distance = lesser(nearest.distance, other.distance);
    }
    return nearest;
}

// Sets the radii of the ring that holds that distance, and returns how far its centre may walk.
static float fit_ring(Watch *watch, const Trigger *trigger, float distance, float margin)
{
    const float inners[] = {-INFINITY, trigger->inner > 0 ? trigger->inner : -INFINITY,
                            trigger->outer};
    const float outers[] = {trigger->inner, trigger->outer, INFINITY};
    const size_t ring = (size_t)(distance >= trigger->inner) + (distance > trigger->outer);
    watch->inner = inners[ring];
    watch->outer = outers[ring];
    const float share = greater(room_in(watch, distance) - margin, 0) * LEADERS_SHARE;
    const float walk =
        lesser(share, trigger->speed * (watch->inner < 0 ? LONGEST_SLEEP : LONGEST_WALK));
    watch->inner += walk + margin;
    watch->outer -= walk + margin;
    return walk;
}

Sighting watches_begin(Watches *watches, Players *players, uint32_t number, const Trigger *trigger,
                       int64_t now)
{
    Watch *watch = &watches->list.items[number];
    assert(watch->state == WATCH_WITHOUT_SUSPECT);
    const muster_point at = trigger->centre;
    const End centre = watch->centre = end_at((float)at.x, (float)at.y, (float)at.z);
    const float radius = trigger->outer + trigger->speed * LONGEST_WALK;
    const float size = fabsf(centre.x) + fabsf(centre.y) + fabsf(centre.z) + radius + LONGEST_LEASH;
    const float margin = size * 8 * FLT_EPSILON + LEAST_MARGIN;

    Neighbour nearest = neighbour_of(players, watch->suspect, centre);
    size_t count = 0;
    if (nearest.distance >= trigger->inner * NEAR_ENOUGH) {
        count = list_neighbours(players, centre, radius + 2 * margin);
        nearest = measure_neighbours(players, count, centre);
    }
    const float walk = fit_ring(watch, trigger, nearest.distance, margin);
    if (walk < trigger->speed * SHORTEST_WALK)
        return (Sighting){.nearest = (double)nearest.distance, .ends = now};

    if (nearest.player != NOBODY)
        take_suspect(watches, players, number, nearest.player, room_in(watch, nearest.distance));
    if (watch->inner > 0) {
        slabs_put_square(holes_of(watches, number), number % SLAB_ITEMS,
                         slab_square(centre.x, centre.y, watch->inner + LONGEST_LEASH));
        for (size_t i = 0; i < count; i++) {
            const uint32_t other = players->listed.items[i];
            const float unless_suspect = only_if(other == nearest.player, FAR_AWAY);
            keep_out(players, watch, other, players->distances.items[i] + unless_suspect);
        }
    }
    Sighting sighting = {.nearest = (double)nearest.distance, .ends = NEVER};
    if (trigger->speed > 0)
        sighting.ends =
            now + (int64_t)(walk / (trigger->speed * CAUTION) * MICROSECONDS_PER_SECOND);
    return sighting;
}

// Following the players

static void break_watch(Watches *watches, Players *players, uint32_t number)
{
    watches_end(watches, players, number);
    watches->broken.items[watches->broken.count++] = number;
}

// For one whose suspect has gone from roomy to tight or back, or out of the ring.
static void refile(Watches *watches, Players *players, uint32_t number)
{
    Watch *watch = &watches->list.items[number];
    const float room =
        room_in(watch, neighbour_of(players, watch->suspect, watch->centre).distance);
    if (room > 0) {
        drop_suspect(watches, players, watch);
        take_suspect(watches, players, number, watch->suspect, room);
    } else {
        break_watch(watches, players, number);
    }
}

// The next two add those that must be refiled to the `count` that are found, and return the new
// count. Neither branches on a distance, so a processor works on several watches at once.

static size_t check_tight(Watches *watches, const Players *players, size_t count)
{
    uint32_t *found = watches->found.items;
    for (size_t i = 0; i < watches->tight.count; i++) {
        const uint32_t number = watches->tight.items[i];
        const Watch *watch = &watches->list.items[number];
        const float room =
            room_in(watch, neighbour_of(players, watch->suspect, watch->centre).distance);
        found[count] = number;
        count += (size_t)((room <= 0) | (room >= TIGHT_ROOM));
    }
    return count;
}

static size_t renew_leeway(Watches *watches, Players *players, uint32_t player, size_t count)
{
    PlayerBlock *block = players_block(players, player);
    const End at = players_end(players, player);
    const Watch *list = watches->list.items;
    uint32_t *found = watches->found.items;
    float leeway = LONGEST_LEASH;
    for (uint32_t number = block->first_watch[player % PLAYER_LANES]; number != 0;
         number = list[number].next) {
        const float room = room_in(&list[number], end_distance(at, list[number].centre));
        found[count] = number;
        count += room < TIGHT_ROOM;
        leeway = lesser(leeway, room + only_if(room < TIGHT_ROOM, FAR_AWAY));
    }
    block->leeway[player % PLAYER_LANES] = leeway;
    return count;
}

// Of the player and the suspect, the nearer is the suspect from now on, and the other is kept out.
static void meet_hole(Watches *watches, Players *players, uint32_t number, uint32_t player)
{
    Watch *watch = &watches->list.items[number];
    const bool has_suspect = watch->state != WATCH_WITHOUT_SUSPECT;
    if (has_suspect && watch->suspect == player) return;
    const Neighbour comer = neighbour_of(players, player, watch->centre);
    if (comer.distance <= watch->inner) {
        break_watch(watches, players, number);
        return;
    }
    if (has_suspect) {
        const Neighbour suspect = neighbour_of(players, watch->suspect, watch->centre);
        if (suspect.distance <= comer.distance) {
            keep_out(players, watch, player, comer.distance);
            return;
        }
        keep_out(players, watch, suspect.player, suspect.distance);
        drop_suspect(watches, players, watch);
    }
    take_suspect(watches, players, number, player, room_in(watch, comer.distance));
}

static void renew_leash(Watches *watches, Players *players, uint32_t player)
{
    give_longest_leash(players, player);
    const End at = players_end(players, player);
    const SlabSquare point = slab_square(at.x, at.y, 0);
    uint32_t *found = watches->found.items;
    size_t count = 0;
    for (uint32_t i = 0; i < watches->holes.count; i++)
        count = list_bits(found, count, slabs_squares_at(&watches->holes.items[i], point),
                          i * SLAB_ITEMS, 2);
    for (size_t i = 0; i < count; i++) meet_hole(watches, players, found[i], player);
}

// The suspects come first, so that each suspect is in its ring when another player meets it.
void watches_follow(Watches *watches, Players *players)
{
    watches->broken.count = 0;
    if (watches->holes.count == 0) return; // the players' lists may be those of other watches
    const PlayerBlock *blocks = players->blocks.items;
    uint32_t *listed = players->listed.items;
    size_t count = 0;
    for (uint32_t i = 0; i < players->moved_blocks; i++)
        count = list_bits(listed, count, blocks[i].out_of_leeway, i * PLAYER_LANES, 3);
    size_t changed = check_tight(watches, players, 0);
    for (size_t i = 0; i < count; i++) changed = renew_leeway(watches, players, listed[i], changed);
    for (size_t i = 0; i < changed; i++) refile(watches, players, watches->found.items[i]);
    count = 0;
    for (uint32_t i = 0; i < players->moved_blocks; i++)
        count = list_bits(listed, count, blocks[i].off_leash, i * PLAYER_LANES, 2);
    for (size_t i = 0; i < count; i++) renew_leash(watches, players, listed[i]);
}
