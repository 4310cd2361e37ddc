// The public face of navigation. It checks the host's arguments, and hands them to the searches of
// a map or to a terrain's pathfinder.
#include "runtime/navigation/navigator.h"

#include "base/limits.h"
#include "runtime/host.h"
#include "runtime/tables.h"
#include "runtime/terrain/pathfinder.h"

// Keeps whole searches for the goals that were asked for most recently.

// Entries count from 1, so that 0 can be none.
typedef struct {
    NavGoal goal;
    uint64_t last_use;
    uint16_t next; // for the same area
    uint32_t *left;
} NavCached;

typedef struct {
    NavCached *entries;
    size_t count, capacity;
    uint16_t *by_area; // the first entry for each
    uint64_t uses;
} NavCache;

// Keeps the look for the stalest entry cheaper than the search that follows it.
enum { MOST_ENTRIES = 4096 };

// Its entries take at most `bytes`, but there is always one. False if memory ran out.
static bool nav_cache_start(NavCache *cache, Arena *arena, const NavGraph *graph, size_t bytes)
{
    size_t capacity = bytes / (sizeof(NavCached) + graph->link_count * sizeof(uint32_t));
    capacity = capacity < 1 ? 1 : (capacity > MOST_ENTRIES ? MOST_ENTRIES : capacity);
    *cache = (NavCache){ARENA_ARRAY(arena, NavCached, capacity + 1), .capacity = capacity};
    cache->by_area = ARENA_ARRAY(arena, uint16_t, graph->area_count);

    uint32_t *times = NAV_SCRATCH(arena, uint32_t, capacity * graph->link_count);
    if (!cache->entries || !cache->by_area || !times) return false;
    for (size_t i = 0; i < capacity; i++)
        cache->entries[i + 1].left = times + i * graph->link_count;
    return true;
}

static uint16_t evict_stalest(NavCache *cache)
{
    NavCached *entries = cache->entries;
    size_t stalest = 1;
    for (size_t i = 2; i <= cache->count; i++) {
        if (entries[i].last_use < entries[stalest].last_use) stalest = i;
    }
    uint16_t *holder = &cache->by_area[entries[stalest].goal.area];
    while (*holder != stalest) holder = &entries[*holder].next;
    *holder = entries[stalest].next;
    return (uint16_t)stalest;
}

// What nav_search_all gives. Valid until the next call.
static const uint32_t *nav_cache_get(NavCache *cache, NavSearch *search, NavGoal goal)
{
    NavCached *entries = cache->entries;
    uint16_t found = cache->by_area[goal.area];
    while (found != 0 && entries[found].goal.travel != goal.travel) found = entries[found].next;
    if (found == 0) {
        found = cache->count < cache->capacity ? (uint16_t)++cache->count : evict_stalest(cache);
        entries[found].goal = goal;
        entries[found].next = cache->by_area[goal.area];
        cache->by_area[goal.area] = found;
        nav_search_all(search, goal, entries[found].left);
    }
    entries[found].last_use = ++cache->uses;
    return entries[found].left;
}

static void nav_cache_clear(NavCache *cache)
{
    for (; cache->count > 0; cache->count--)
        cache->by_area[cache->entries[cache->count].goal.area] = 0;
}

// The navigator

struct muster_navigator {
    Memory memory;
    Arena arena;
    const muster_bundle *bundle;
    size_t leg_count;
    muster_leg shown;
    uint64_t revision;

    Pathfinder *pathfinder; // for a terrain, instead of the map and what follows it
    const NavMap *map;
    NavSearch search;
    NavCache cache;
    NavBranch *branches;
    NavLeg *legs;
};

static bool start_pathfinder(muster_navigator *navigator, const Terrain *terrain)
{
    navigator->pathfinder = ARENA_NEW(&navigator->arena, Pathfinder);
    return navigator->pathfinder &&
           pathfinder_start(navigator->pathfinder, &navigator->arena, terrain);
}

static bool start_map(muster_navigator *navigator, size_t cache_bytes)
{
    const NavMap *map = navigator->map;
    Arena *arena = &navigator->arena;
    navigator->branches = NAV_SCRATCH(arena, NavBranch, (size_t)map->node_count + 1);
    navigator->legs = NAV_SCRATCH(arena, NavLeg, map->graph.link_count);
    if (!nav_search_start(&navigator->search, arena, &map->graph, map->guide) ||
        !nav_cache_start(&navigator->cache, arena, &map->graph, cache_bytes)) {
        return false;
    }
    for (size_t i = 0; i < map->graph.area_count; i++)
        navigator->search.closures[i] = map->shapes[i].flags & NAV_STARTS_OFF ? SWITCHED_OFF : 0;
    return true;
}

muster_navigator_options muster_navigator_options_default(void)
{
    return (muster_navigator_options){.cache_bytes = (size_t)4 << 20};
}

muster_status muster_navigator_create(const muster_bundle *bundle,
                                      const muster_navigator_options *options,
                                      muster_navigator **navigator)
{
    if (navigator) *navigator = NULL;
    const muster_navigator_options host = options ? *options : muster_navigator_options_default();
    if (!bundle || !navigator) return MUSTER_INVALID_ARGUMENT;
    if (!bundle->map && !bundle->terrain) return MUSTER_NOT_FOUND;

    Memory memory = host_memory(&host.allocator);
    muster_navigator *made = memory_zeroed(&memory, 1, sizeof *made);
    if (!made) return MUSTER_OUT_OF_MEMORY;
    *made = (muster_navigator){memory, .arena.memory = &made->memory, .bundle = bundle,
                               .map = bundle->map};
    if (!(bundle->map ? start_map(made, host.cache_bytes)
                      : start_pathfinder(made, bundle->terrain))) {
        muster_navigator_free(made);
        return MUSTER_OUT_OF_MEMORY;
    }
    *navigator = made;
    return MUSTER_OK;
}

void muster_navigator_free(muster_navigator *navigator)
{
    if (!navigator) return;
    Memory memory = navigator->memory;
    arena_free(&navigator->arena);
    memory_free(&memory, navigator);
}

double muster_navigator_metres_per_unit(const muster_navigator *navigator)
{
    return navigator->pathfinder ? 1 : (double)navigator->map->metres_per_unit;
}

// Where things are

static NavSpace space_for(const muster_navigator *navigator, uint32_t travel)
{
    return (NavSpace){navigator->map, navigator->search.closures, travel, navigator->branches};
}

const muster_place *muster_navigator_place(const muster_navigator *navigator, size_t index)
{
    const Pathfinder *pathfinder = navigator->pathfinder;
    if (pathfinder)
        return index < pathfinder->ground.terrain->zone_count ? &pathfinder->places[index] : NULL;
    return index < navigator->map->place_count ? &navigator->map->places[index] : NULL;
}

uint32_t muster_navigator_area(const muster_navigator *navigator, muster_point point)
{
    if (!is_host_point(point)) return 0;
    return navigator->pathfinder ? pathfinder_area(navigator->pathfinder, point)
                                 : nav_area_at(navigator->map, vec3_from_host(point));
}

muster_status muster_navigator_locate(muster_navigator *navigator, muster_point point, double reach,
                                      uint32_t travel, muster_spot *spot)
{
    if (!navigator || !spot || !is_host_point(point) || !(reach >= 0 && reach <= LIMIT_MAGNITUDE))
        return MUSTER_INVALID_ARGUMENT;
    if (navigator->pathfinder) {
        *spot = pathfinder_locate(navigator->pathfinder, point, reach);
    } else {
        const NavSpace space = space_for(navigator, travel);
        *spot = nav_locate(&space, vec3_from_host(point), reach);
    }
    return spot->area != 0 ? MUSTER_OK : MUSTER_NOT_FOUND;
}

bool muster_navigator_can_walk(muster_navigator *navigator, muster_point from, muster_point to,
                               uint32_t travel)
{
    if (!is_host_point(from) || !is_host_point(to)) return false;
    if (navigator->pathfinder) return pathfinder_can_walk(navigator->pathfinder, from, to);
    const NavSpace space = space_for(navigator, travel);
    return nav_can_walk(&space, vec3_from_host(from), vec3_from_host(to));
}

const Ground *navigator_ground(const muster_navigator *navigator)
{
    return navigator->pathfinder ? &navigator->pathfinder->ground : NULL;
}

bool navigator_walk(muster_navigator *navigator, Vec3 from, Vec3 *to, uint32_t travel)
{
    if (!navigator->pathfinder) {
        const NavSpace space = space_for(navigator, travel);
        return nav_walk(&space, from, to);
    }
    if (!muster_navigator_can_walk(navigator, vec3_for_host(from), vec3_for_host(*to), travel))
        return false;
    to->z = muster_terrain_height(navigator->pathfinder->ground.terrain, to->x, to->y);
    return true;
}

// Routes

static bool has_area(const NavMap *map, uint32_t area)
{
    return area != 0 && area < map->graph.area_count;
}

// Flags that no link asks for are dropped, so that more queries share a cache entry and landmarks.
static NavGoal goal_of(const NavMap *map, uint32_t from, uint32_t to, uint32_t travel)
{
    travel |= (map->shapes[from].needs | map->shapes[to].needs) & MUSTER_TRAVEL_DO_NOT_ENTER;
    return (NavGoal){to, travel & map->graph.needs};
}

static NavRoute find_legs(muster_navigator *navigator, muster_spot from, NavGoal goal, bool is_hop)
{
    if (from.area == goal.area) return (NavRoute){.ticks = 1};
    const NavPoint point = nav_point(vec3_from_host(from.point));
    if (!is_hop)
        return nav_search_route(&navigator->search, goal, from.area, point, navigator->legs);
    const uint32_t *left = nav_cache_get(&navigator->cache, &navigator->search, goal);
    return nav_next_hop(&navigator->map->graph, left, from.area, point, navigator->legs);
}

static muster_status find_pathfinder(muster_navigator *navigator, const muster_spot *from,
                                     const muster_spot *to, int64_t *time, bool is_hop)
{
    if (from->area == 0 || to->area == 0) return MUSTER_INVALID_ARGUMENT;
    int64_t taken = 0;
    const muster_status status =
        pathfinder_route(navigator->pathfinder, from->point, to->point, &taken);
    const size_t legs = navigator->pathfinder->corner_count - 1;
    navigator->leg_count = is_hop && legs > 1 ? 1 : legs;
    if (time) *time = taken;
    return status;
}

static muster_status find_way(muster_navigator *navigator, const muster_spot *from,
                              const muster_spot *to, uint32_t travel, int64_t *time, bool is_hop)
{
    if (!navigator) return MUSTER_INVALID_ARGUMENT;
    navigator->leg_count = 0;
    if (!is_host_point(from->point) || !is_host_point(to->point)) return MUSTER_INVALID_ARGUMENT;
    if (navigator->pathfinder) return find_pathfinder(navigator, from, to, time, is_hop);
    const NavMap *map = navigator->map;
    if (!has_area(map, from->area) || !has_area(map, to->area)) return MUSTER_INVALID_ARGUMENT;
    const NavRoute route =
        find_legs(navigator, *from, goal_of(map, from->area, to->area, travel), is_hop);
    navigator->leg_count = route.leg_count;
    if (time) *time = (int64_t)route.ticks * NAV_MICROSECONDS_PER_TICK;
    return route.ticks > 0 ? MUSTER_OK : MUSTER_NOT_FOUND;
}

muster_status muster_navigator_route(muster_navigator *navigator, muster_spot from, muster_spot to,
                                     uint32_t travel, int64_t *time)
{
    return find_way(navigator, &from, &to, travel, time, false);
}

muster_status muster_navigator_next_hop(muster_navigator *navigator, muster_spot from,
                                        muster_spot to, uint32_t travel, int64_t *time)
{
    return find_way(navigator, &from, &to, travel, time, true);
}

const muster_leg *muster_navigator_leg(muster_navigator *navigator, size_t index)
{
    if (index >= navigator->leg_count) return NULL;
    if (navigator->pathfinder) {
        navigator->shown = pathfinder_leg(navigator->pathfinder, index);
        return &navigator->shown;
    }
    const NavLeg leg = navigator->legs[index];
    const NavLink *link = &navigator->map->graph.links[leg.link];
    navigator->shown = (muster_leg){
        (muster_travel)(1 << link->kind), link->to, vec3_for_host(nav_vec3(link->start)),
        vec3_for_host(nav_vec3(link->end)), (int64_t)leg.ticks * NAV_MICROSECONDS_PER_TICK};
    return &navigator->shown;
}

// Switching

uint64_t navigator_revision(const muster_navigator *navigator)
{
    return navigator->revision;
}

const muster_bundle *navigator_bundle(const muster_navigator *navigator)
{
    return navigator->bundle;
}

size_t navigator_closure_count(const muster_navigator *navigator)
{
    return navigator->pathfinder ? navigator->pathfinder->ground.terrain->zone_count
                                 : navigator->map->graph.area_count;
}

uint8_t navigator_closure(const muster_navigator *navigator, size_t index)
{
    if (!navigator->pathfinder) return navigator->search.closures[index];
    return navigator->pathfinder->is_open[index] ? 0 : DOOR_CLOSED;
}

bool navigator_allows_closure(const muster_navigator *navigator, size_t index, uint8_t closure)
{
    if (navigator->pathfinder) return closure == 0 || closure == DOOR_CLOSED;
    if (index == 0) return closure == navigator->search.closures[0];
    return closure <= (navigator->map->shapes[index].door != 0 ? DOOR_CLOSED : 0) + SWITCHED_OFF;
}

void navigator_set_closure(muster_navigator *navigator, size_t index, uint8_t closure)
{
    const bool is_change = (navigator_closure(navigator, index) == 0) != (closure == 0);
    navigator->revision += is_change;
    if (navigator->pathfinder) {
        pathfinder_set_zone(navigator->pathfinder, index, closure == 0);
        return;
    }
    navigator->search.closures[index] = closure;
    if (is_change) nav_cache_clear(&navigator->cache);
}

static void set_cause(muster_navigator *navigator, size_t index, uint8_t cause, bool applies)
{
    const uint8_t closure = navigator_closure(navigator, index);
    navigator_set_closure(navigator, index,
                          (uint8_t)(applies ? closure | cause : closure & ~cause));
}

muster_status muster_navigator_set_area(muster_navigator *navigator, uint32_t area, bool is_on)
{
    if (!navigator) return MUSTER_INVALID_ARGUMENT;
    if (navigator->pathfinder || !has_area(navigator->map, area)) return MUSTER_NOT_FOUND;
    set_cause(navigator, area, SWITCHED_OFF, !is_on);
    return MUSTER_OK;
}

muster_status muster_navigator_set_door(muster_navigator *navigator, uint32_t door, bool is_open)
{
    if (!navigator) return MUSTER_INVALID_ARGUMENT;
    if (navigator->pathfinder) {
        if (door == 0 || door > navigator->pathfinder->ground.terrain->zone_count)
            return MUSTER_NOT_FOUND;
        set_cause(navigator, door - 1, DOOR_CLOSED, !is_open);
        return MUSTER_OK;
    }
    muster_status status = MUSTER_NOT_FOUND;
    for (size_t i = 1; door != 0 && i < navigator->map->graph.area_count; i++) {
        if (navigator->map->shapes[i].door != door) continue;
        set_cause(navigator, i, DOOR_CLOSED, !is_open);
        status = MUSTER_OK;
    }
    return status;
}
