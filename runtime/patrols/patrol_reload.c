// Carries patrols and objects over to the settings of another bundle.
//
// The new balancer has been started as if the server had just been. Each old patrol whose entry is
// still there then takes the place of the fresh one, and is changed only where its entry was. So
// settings that are the same leave every patrol exactly as it was, random numbers and all.
#include <stdlib.h>

#include "runtime/patrols/balancer.h"
#include "runtime/patrols/entries.h"

typedef struct {
    Balancer *balancer;
    const Balancer *old;
    PatrolRecord **heirs; // for each old record, or NULL
    Patrol **fresh;       // for each new record, its waypoint patrol or NULL
    Map successors;       // from the address of an old patrol to the new one
    bool is_land_changed, are_caps_changed;
} Takeover;

// What has changed

static bool is_same_waypoint(Waypoint a, Waypoint b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_zone(const TerrainZone *a, const TerrainZone *b)
{
    return a->west == b->west && a->south == b->south && a->east == b->east &&
           a->north == b->north && a->radius == b->radius && a->starts_open == b->starts_open;
}

// Whether heights and paths are the same on both. Either may be NULL.
static bool is_same_ground(const Terrain *a, const Terrain *b)
{
    if (!a || !b) return a == b;
    bool is_same = a->columns == b->columns && a->rows == b->rows && a->cell == b->cell &&
                   a->sea_level == b->sea_level && a->step_centimetres == b->step_centimetres &&
                   a->sea_steps == b->sea_steps && a->steepest == b->steepest &&
                   a->wading_depth == b->wading_depth && a->zone_count == b->zone_count;
    for (size_t i = 0; is_same && i < a->zone_count; i++)
        is_same = is_same_zone(&a->zones[i], &b->zones[i]);
    return is_same && memcmp(a->heights, b->heights, terrain_height_bytes(a)) == 0;
}

static bool is_same_land(const Land *a, const Land *b)
{
    bool is_same = !a->paths == !b->paths && a->location_count == b->location_count;
    for (size_t i = 0; is_same && i < a->location_count; i++)
        is_same = is_same_waypoint(a->locations[i].at, b->locations[i].at);
    return is_same && is_same_ground(a->terrain, b->terrain);
}

static bool is_same_course(const PatrolTable *a, const PatrolTable *b)
{
    bool is_same = a->waypoint_count == b->waypoint_count && a->min_spread == b->min_spread &&
                   a->max_spread == b->max_spread;
    for (size_t i = 0; is_same && i < a->waypoint_count; i++)
        is_same = is_same_waypoint(a->waypoints[i], b->waypoints[i]);
    return is_same;
}

static bool has_same_ranges(const CategoryTable *a, const CategoryTable *b)
{
    return a->range_count == b->range_count &&
           memcmp(a->ranges, b->ranges, a->range_count * sizeof *a->ranges) == 0;
}

// Routes

// The new entry's route, with what had been drawn for the old one.
static PatrolRoute route_again(const Balancer *balancer, const Patrol *patrol)
{
    const PatrolRoute *old = &patrol->route;
    const PatrolTable *table = patrol->record->table;
    Random aside = {old->key};
    PatrolRoute route =
        route_lay(&balancer->land, table, patrol->object.at, patrol->object.heading, &aside);
    route.key = old->key;
    if (table->waypoint_count == 0 && old->table->waypoint_count == 0) route.count = old->count;
    route_set_start(&route, route_draws_start(&route) ? old->start % route.count : 0);
    return route;
}

static double squared_gap(Waypoint a, Waypoint b)
{
    const double east = (double)a.x - (double)b.x;
    const double north = (double)a.y - (double)b.y;
    return east * east + north * north;
}

// The waypoint of the new route that is nearest to one of the old.
static uint32_t nearest_waypoint(const PatrolRoute *route, const PatrolRoute *old, uint32_t index)
{
    uint32_t nearest = index % route->count;
    if (route->table->waypoint_count == 0 || old->table->waypoint_count == 0) return nearest;
    const Waypoint *waypoints = route->table->waypoints;
    const Waypoint at = old->table->waypoints[index];
    for (uint32_t i = 0; i < route->count; i++) {
        if (squared_gap(waypoints[i], at) < squared_gap(waypoints[nearest], at)) nearest = i;
    }
    return nearest;
}

static void redirect(const Takeover *takeover, Patrol *patrol, Patrol *old)
{
    const int64_t now = takeover->balancer->clock;
    const PatrolRoute *route = &patrol->route;
    const PatrolTable *before = old->route.table;
    const bool has_moved = takeover->is_land_changed || route->start != old->route.start ||
                           !is_same_course(route->table, before);
    const bool has_new_orders =
        route->table->behaviour != before->behaviour || route->table->pace != before->pace;
    if (!has_moved && !has_new_orders) return;

    Walk *walk = &patrol->walk;
    if (patrol->id == 0 && !patrol->is_dead) {
        if (has_moved) *walk = walk_at_start(route, &patrol->random);
        return;
    }
    walk_stand(walk, patrol_leader(old, now));
    walk->target = nearest_waypoint(route, &old->route, walk->target);
    if (patrol->is_dead || patrol->is_held || patrol->state == MUSTER_PATROL_LEAVING) return;
    if (has_new_orders) {
        walk_begin(walk, route, now);
    } else {
        walk_resume(walk, route, now);
    }
    if (walk_halts(walk)) walk_to_post(walk, route, now);
}

// Patrols

// For one that has no id. It spawns as soon as it is triggered and has room.
static void make_ready(Patrol *patrol)
{
    patrol->state = MUSTER_PATROL_STARTING;
    patrol->is_dead = false;
    patrol->walk = walk_at_start(&patrol->route, &patrol->random);
}

static void apply_respawn_time(Patrol *patrol, int64_t now)
{
    const int32_t seconds = patrol->route.table->respawn_time;
    const bool waits = patrol->state == MUSTER_PATROL_WAITING_TO_RESPAWN;
    if (seconds == NEVER_RETURNS) {
        if (waits || patrol->state == MUSTER_PATROL_WIPED_OUT)
            patrol->state = MUSTER_PATROL_NEVER_RETURNS;
    } else if (patrol->state == MUSTER_PATROL_NEVER_RETURNS) {
        make_ready(patrol);
    } else if (waits && patrol->due > now + (int64_t)seconds * MICROSECONDS_PER_SECOND) {
        patrol->due = now + (int64_t)seconds * MICROSECONDS_PER_SECOND;
    }
}

static void count_under_caps(Takeover *takeover, const Patrol *patrol, const Patrol *old)
{
    Balancer *balancer = takeover->balancer;
    caps_count(&balancer->caps, patrol->category, 1, patrol->state == MUSTER_PATROL_LEAVING,
               balancer->clock);
    if (!patrol->is_dead)
        caps_count_soldiers(&balancer->caps, patrol->category, patrol->soldiers, balancer->clock);
    takeover->are_caps_changed |=
        strcmp(patrol->category->shown.name, old->category->shown.name) != 0;
}

// Makes `patrol` the old one, under its new entry. The caller counts it in that entry's record.
static void continue_as(Takeover *takeover, Patrol *patrol, Patrol *old, PatrolRecord *heir)
{
    const Balancer *balancer = takeover->balancer;
    ObjectClass *object_class = patrol->object_class;
    *patrol = *old;
    patrol->record = heir;
    patrol->category = caps_category(&balancer->caps, heir->table->category);
    patrol->object_class = object_class;
    patrol->route = route_again(balancer, patrol);
    if (heir->table->shape != old->route.table->shape) patrol->shape = patrol_draw_shape(patrol);
    redirect(takeover, patrol, old);
    apply_respawn_time(patrol, balancer->clock);
    if (patrol->id != 0) count_under_caps(takeover, patrol, old);
}

// The entry under which an old patrol goes on; or NULL. It has passed its Chance, and has to do so
// again only if that has been lowered.
static PatrolRecord *heir_of(const Takeover *takeover, const Patrol *old)
{
    const Balancer *balancer = takeover->balancer;
    if (!old->record || old->is_dropped || !balancer->set->is_enabled) return NULL;
    PatrolRecord *heir = takeover->heirs[old->record - takeover->old->records];
    if (!heir || heir->table->is_refused) return NULL;
    const bool is_rarer = heir->table->chance < old->record->table->chance;
    return !is_rarer || roster_passes_chance(balancer, heir, old->object.key) ? heir : NULL;
}

// NULL if it goes, or if memory ran out.
static Patrol *take_waypoint_patrol(Takeover *takeover, Patrol *old)
{
    Balancer *balancer = takeover->balancer;
    PatrolRecord *heir = heir_of(takeover, old);
    if (!heir) return NULL;
    Patrol *fresh = takeover->fresh[heir - balancer->records];
    Patrol *patrol = fresh ? fresh : roster_enrol(balancer);
    if (!patrol) return NULL;
    record_count(heir, fresh ? fresh->state : MUSTER_PATROL_LOST_CHANCE, -1, balancer->clock);
    continue_as(takeover, patrol, old, heir);
    record_count(heir, patrol->state, 1, balancer->clock);
    return patrol;
}

// Objects

// So that the next object gets the key that it would have got.
static void take_classes(const Takeover *takeover)
{
    const Balancer *old = takeover->old;
    for (size_t i = 0; i < old->set->patrol_count; i++) {
        const Str name = old->set->patrols[i].object_class;
        const ObjectClass *before = map_get(&old->classes, name);
        ObjectClass *class = map_get(&takeover->balancer->classes, name);
        if (!before || !class) continue;
        class->last_key = before->last_key;
        class->repeats = before->repeats;
    }
}

// An object stays whatever becomes of its patrol. NULL if the host has removed it, or if memory ran
// out.
static Patrol *take_object(Takeover *takeover, Patrol *old)
{
    Balancer *balancer = takeover->balancer;
    ObjectClass *class =
        old->is_dropped ? NULL : roster_class_of(balancer, old->object_class->name);
    Patrol *patrol = class ? roster_enrol(balancer) : NULL;
    if (!patrol) return NULL;
    patrol->object_class = class;
    patrol->object_id = old->object_id;
    patrol->object = old->object;
    PatrolRecord *heir = heir_of(takeover, old);
    if (heir) {
        continue_as(takeover, patrol, old, heir);
    } else {
        roster_offer_object(balancer, patrol);
    }
    roster_count_object(balancer, patrol, 1);
    return patrol;
}

// The roster

static int compare_entries(const void *a, const void *b)
{
    const PatrolRecord *left = (*(Patrol *const *)a)->record;
    const PatrolRecord *right = (*(Patrol *const *)b)->record;
    return (left > right) - (left < right);
}

// Takes either the waypoint patrols or the objects.
static void take_patrols(Takeover *takeover, bool takes_objects)
{
    for (size_t i = 0; i < takeover->old->roster.count; i++) {
        Patrol *const *old = &takeover->old->roster.items[i];
        if (((*old)->object_class != NULL) != takes_objects) continue;
        Patrol *patrol = (takes_objects ? take_object : take_waypoint_patrol)(takeover, *old);
        if (patrol) map_put(&takeover->successors, map_pointer_key(old), patrol);
        if ((*old)->id != 0 && (!patrol || patrol->id == 0))
            patrol_announce(takeover->balancer, *old, MUSTER_EVENT_PATROL_DESPAWN);
    }
}

// Waypoint patrols come first, in file order, as they do in a new world.
static void take_roster(Takeover *takeover)
{
    Balancer *balancer = takeover->balancer;
    for (size_t i = 0; i < balancer->roster.count; i++) {
        Patrol *patrol = balancer->roster.items[i];
        takeover->fresh[patrol->record - balancer->records] = patrol;
    }
    take_patrols(takeover, false);
    if (balancer->roster.count > 0)
        qsort(balancer->roster.items, balancer->roster.count, sizeof(Patrol *), compare_entries);
    take_classes(takeover);
    take_patrols(takeover, true);
}

static void take_ids(const Takeover *takeover)
{
    Balancer *balancer = takeover->balancer;
    Memory *memory = &balancer->stage->memory;
    const Balancer *old = takeover->old;
    for (size_t i = 0; i < old->handles.count; i++) {
        const Handle *handle = &old->handles.items[i];
        Patrol *patrol = map_get(&takeover->successors, map_pointer_key(&handle->patrol));
        if (patrol && (handle->id == patrol->id || handle->id == patrol->object_id))
            VEC_PUSH(memory, &balancer->handles, (Handle){.id = handle->id, .patrol = patrol});
    }
    for (size_t i = 0; i < old->living.count; i++) {
        Patrol *patrol = map_get(&takeover->successors, map_pointer_key(&old->living.items[i]));
        if (patrol && patrol->id != 0 && VEC_RESERVE(memory, &balancer->living, 1))
            roster_add_living(balancer, patrol);
    }
}

// Caps

static void take_categories(Takeover *takeover)
{
    Balancer *balancer = takeover->balancer;
    const Balancer *old = takeover->old;
    Map by_name = {.memory = &balancer->stage->memory};
    for (size_t i = 0; i < old->caps.count; i++)
        map_put(&by_name, str_from(old->caps.categories[i].shown.name), &old->caps.categories[i]);
    takeover->are_caps_changed = balancer->set->category_count != old->set->category_count;
    for (size_t i = 0; i < balancer->caps.count; i++) {
        Category *category = &balancer->caps.categories[i];
        const Category *before = map_get(&by_name, str_from(category->shown.name));
        if (before) category_take_over(category, before, balancer->clock);
        if (i == balancer->set->category_count) continue; // the Global of a file that has none
        const size_t was = before ? (size_t)(before - old->caps.categories) : SIZE_MAX;
        takeover->are_caps_changed |=
            was >= old->set->category_count ||
            !has_same_ranges(&balancer->set->categories[i], &old->set->categories[was]);
    }
    map_free(&by_name);
}

static void take_quests(Balancer *balancer, const Quests *old)
{
    Category *category = balancer->quests.category;
    balancer->quests = *old;
    balancer->quests.category = category;
    caps_count(&balancer->caps, category, (int32_t)(old->staying + old->leaving),
               (int32_t)old->leaving, balancer->clock);
}

// How many have to go from a category or from Global. Each counts only its own leavers here.
static int64_t excess_in(const Caps *caps, const Category *own)
{
    const int64_t in_own = -own->unused - own->shown.leaving;
    const int64_t in_global = -caps->global->unused - caps->global->shown.leaving;
    return in_own > in_global ? in_own : in_global;
}

// Sends patrols away in the mod's order, but has them gone at once. While they left, their shared
// count would hide the excess of other categories and let more spawn, so the new caps would not
// hold.
static void enforce_caps(Balancer *balancer)
{
    Caps *caps = &balancer->caps;
    caps_set_players(caps, (int32_t)balancer->online, balancer->clock);
    for (size_t i = 0; i < balancer->roster.count; i++) {
        Patrol *patrol = balancer->roster.items[i];
        if (!patrol_is_living(patrol) || patrol->state != MUSTER_PATROL_UP ||
            excess_in(caps, patrol->category) <= 0) {
            continue;
        }
        patrol_leave(balancer, patrol);
        patrol_despawn(balancer, patrol);
        record_count(patrol->record, patrol->state, -1, balancer->clock);
        make_ready(patrol);
        record_count(patrol->record, patrol->state, 1, balancer->clock);
    }
    Quests *quests = &balancer->quests;
    const uint32_t wanted = quests->wanted;
    const int64_t excess = excess_in(caps, quests->category);
    if (excess <= 0) return;
    quests_want(quests, caps, excess < quests->staying ? quests->staying - (uint32_t)excess : 0,
                balancer->clock);
    quests_want(quests, caps, wanted, balancer->clock);
}

bool balancer_take_over(Balancer *balancer, const Balancer *old, Arena *scratch)
{
    Memory *memory = scratch->memory;
    const size_t count = balancer->set->patrol_count;
    Takeover takeover = {.balancer = balancer,
                         .old = old,
                         .heirs = entries_match(scratch, old->records, old->set->patrol_count,
                                                balancer->records, count),
                         .fresh = ARENA_ARRAY(scratch, Patrol *, count),
                         .successors = {.memory = memory},
                         .is_land_changed = !is_same_land(&balancer->land, &old->land)};
    if (!takeover.heirs || !takeover.fresh) return false;

    balancer->never_sleeps = old->never_sleeps;
    balancer->online = old->online;
    balancer->update_due = old->update_due;
    for (size_t i = 0; i < old->set->patrol_count; i++) {
        if (takeover.heirs[i])
            record_take_over(takeover.heirs[i], &old->records[i], balancer->clock);
    }
    take_categories(&takeover);
    take_quests(balancer, &old->quests);
    take_roster(&takeover);
    take_ids(&takeover);
    if (takeover.are_caps_changed && !memory->exhausted) enforce_caps(balancer);
    map_free(&takeover.successors);
    return !memory->exhausted;
}
