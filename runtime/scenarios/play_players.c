// The players of a scenario: who is online, and where.
#include <math.h>

#include "base/map.h"
#include "runtime/scenarios/play_parts.h"

enum { MOST_DRAWS = 16, MOST_TURNS = 4 };

static muster_point random_point(const Play *play, Walker *walker)
{
    const ScenarioPlace *corners = walker->band->corners.places;
    muster_point point = corners[0].point;
    point.x += random_unit(&walker->random) * (corners[1].point.x - point.x);
    point.y += random_unit(&walker->random) * (corners[1].point.y - point.y);
    point.z += random_unit(&walker->random) * (corners[1].point.z - point.z);
    return play_grounded(play, point);
}

static bool is_walkable(const Play *play, muster_point *point)
{
    muster_spot spot = {*point, 0};
    const bool is_found =
        !play->navigator ||
        muster_navigator_locate(play->navigator, *point, 0, MUSTER_TRAVEL_WALK, &spot) == MUSTER_OK;
    if (is_found) *point = spot.point;
    return is_found;
}

static void put_down(const Play *play, Walker *walker)
{
    int draws = 0;
    do {
        walker->at = random_point(play, walker);
    } while (!is_walkable(play, &walker->at) && ++draws < MOST_DRAWS * MOST_DRAWS);
    walker->target = walker->at;
}

// Each failed draw is brought nearer, so that there is a way on from a cove or a corridor too.
static void choose_target(const Play *play, Walker *walker)
{
    double share = 1;
    for (int draws = 0; draws < MOST_DRAWS; draws++) {
        const muster_point far = random_point(play, walker);
        const muster_point at = walker->at;
        muster_point target = {at.x + share * (far.x - at.x), at.y + share * (far.y - at.y),
                               play->navigator ? at.z : at.z + share * (far.z - at.z)};
        target = play_grounded(play, target);
        share *= 0.75;
        if (play->navigator &&
            !muster_navigator_can_walk(play->navigator, at, target, MUSTER_TRAVEL_WALK))
            continue;
        walker->target = target;
        return;
    }
}

static void roam(const Play *play, Walker *walker, double seconds)
{
    double left = walker->band->path.speed * seconds;
    for (int turns = 0; turns < MOST_TURNS && left > 0; turns++) {
        const muster_point way = {walker->target.x - walker->at.x, walker->target.y - walker->at.y,
                                  walker->target.z - walker->at.z};
        const double distance = sqrt(way.x * way.x + way.y * way.y);
        const double share = distance > left ? left / distance : 1;
        walker->at = (muster_point){walker->at.x + share * way.x, walker->at.y + share * way.y,
                                    walker->at.z + share * way.z};
        left -= distance;
        if (left >= 0) choose_target(play, walker);
    }
}

// Leaves it to the caller to put him on the ground.
static void move(const Play *play, Walker *walker)
{
    const PlayerBand *band = walker->band;
    if (band->roams) {
        const int64_t since =
            band->joins > play->players_moved_at ? band->joins : play->players_moved_at;
        roam(play, walker, play_seconds(play->now - since));
        return;
    }
    muster_point heading = {0};
    walker->at = scenario_path_at(&band->path, play_seconds(play->now - band->joins), &heading);
}

static bool lacks_height(const Play *play, const PlayerBand *band)
{
    const ScenarioPath *path = band->roams ? &band->corners : &band->path;
    for (size_t i = 0; !play->navigator && i < path->count; i++) {
        if (!path->places[i].has_height) return true;
    }
    return false;
}

// Players who roam are told apart by when they join and where, and not by their band's index, so
// that other bands can be added without changing their walks. Each draws the start of its stream
// from the one that it shares with its like; `shared` has those by their first state.
static Random *shared_stream(Play *play, Map *shared, const PlayerBand *band)
{
    uint64_t key = random_stream(play->seed, STR("players")).state + (uint64_t)band->joins;
    for (size_t i = 0; i < band->corners.count; i++) {
        const muster_point corner = band->corners.places[i].point;
        key =
            random_mix(random_mix(key) + (uint64_t)llround(corner.x)) + (uint64_t)llround(corner.y);
    }
    Random *stream = map_get(shared, (Str){(const char *)&key, sizeof key});
    if (stream) return stream;
    const char *kept = arena_copy(&play->arena, &key, 1, sizeof key);
    stream = arena_copy(&play->arena, &(Random){key}, 1, sizeof *stream);
    return kept && stream && map_put(shared, (Str){kept, sizeof key}, stream) ? stream : NULL;
}

void walkers_start(Play *play)
{
    Map shared = {.memory = &play->memory};
    for (size_t i = 0; i < play->scenario->band_count; i++) {
        const PlayerBand *band = &play->scenario->bands[i];
        if (!band_has_places(band)) continue;
        Random *stream = band->roams ? shared_stream(play, &shared, band) : NULL;
        Walker walker = {.band = band, .lacks_height = lacks_height(play, band)};
        for (size_t j = 0; j < band->count; j++) {
            if (stream) {
                walker.random = (Random){random_bits(stream)};
                put_down(play, &walker);
            }
            VEC_PUSH(&play->memory, &play->walkers, walker);
        }
    }
    map_free(&shared);
}

static void count_online(Play *play)
{
    play->players_online = 0;
    play->next_player_change = NEVER;
    for (size_t i = 0; i < play->scenario->band_count; i++) {
        const PlayerBand *band = &play->scenario->bands[i];
        const int64_t next = band->joins > play->now ? band->joins : band->leaves;
        if (band->joins <= play->now && play->now < band->leaves)
            play->players_online += band->count;
        if (next > play->now && next < play->next_player_change) play->next_player_change = next;
    }
}

muster_status walkers_update(Play *play)
{
    if (play->now >= play->next_player_change) count_online(play);

    // Heights are looked up in a loop of their own, where none has to wait for a move.
    for (size_t i = 0; i < play->walkers.count; i++) {
        if (walker_is_online(play, &play->walkers.items[i])) move(play, &play->walkers.items[i]);
    }
    play->places.count = 0;
    for (size_t i = 0; i < play->walkers.count; i++) {
        Walker *walker = &play->walkers.items[i];
        if (!walker_is_online(play, walker)) continue;
        if (walker->band->roams || !walker->band->path.places->has_height)
            walker->at = play_grounded(play, walker->at);
        muster_point place = point_scaled(walker->at, play->metres_per_unit);
        if (walker->lacks_height) place.z = MUSTER_ON_GROUND;
        VEC_PUSH(&play->memory, &play->places, place);
    }
    play->players_moved_at = play->now;
    if (!play->cast.patrols) return MUSTER_OK;
    return muster_world_set_players(play->world, play->players_online, play->places.items,
                                    play->places.count);
}
