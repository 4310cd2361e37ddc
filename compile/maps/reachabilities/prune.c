// Many reachabilities are on roofs, in lava and in other places where no bot means to go. One who
// is thrown there needs only a way out. So two floods find the areas that are in play: those that
// lie on some way from a spawn point or an item to another. A breadth-first search then runs
// backwards from those, and leaves each other area just the reachability by which it was found.
//
// That also keeps a roof from joining the clusters on either side of it.
//
// A bot without a route stands still for the rest of the match. So where the only way out is to
// die, the step or fall that kills him is made to lead to where he will be next: a spawn point.
// Most servers give bots no grapple, so that is a way out only where there is not even this one.
#include "compile/maps/reachabilities/prune.h"

#include "compile/maps/entities.h"
#include "compile/maps/reachabilities/trace.h"

enum { PLAIN_TIME = 400, DEATH_TIME = 2000 };

typedef struct {
    Aas *aas;
    AreaGraph graph;
    bool *is_found, *leads_back; // by area
    bool *is_kept;               // by reachability
    uint32_t *queue;
    size_t count;
    uint32_t spawn_area; // of the first spawn point; 0 if there is none
} Pruner;

static bool is_grapple(const Pruner *p, uint32_t reach)
{
    return p->aas->reachabilities[reach].type == TRAVEL_GRAPPLE;
}

static void find(Pruner *p, uint32_t area)
{
    if (area == 0 || p->is_found[area]) return;
    p->is_found[area] = true;
    p->queue[p->count++] = area;
}

// An item may be where no player fits, and be taken from beside it.
static void find_starts(Memory *memory, Pruner *p, const Level *level)
{
    AreaList near = {0};
    for (const Entity *entity = level->entities; entity < level->entities + level->entity_count;
         entity++) {
        if (!entity_is_bot_goal(entity) && !entity_is_spawn_point(entity)) continue;
        const Vec3 origin = clear_of_floor(p->aas, entity_origin(entity));
        near.count = 0;
        areas_meeting(memory, p->aas,
                      box_touching_origins(box_moved(ITEM_BOX, origin), CROUCHED_BOX), &near);
        const uint32_t floor = drop_to_floor(p->aas, entity_origin(entity)).area;
        if (p->spawn_area == 0 && entity_is_spawn_point(entity)) p->spawn_area = floor;
        find(p, floor);
        for (size_t i = 0; i < near.count; i++) find(p, near.items[i]);
    }
    VEC_FREE(memory, &near);
}

// Notes the areas from which a start can be reached, and leaves just the starts found again.
static void find_ways_back(Pruner *p)
{
    const size_t start_count = p->count;
    for (size_t i = 0; i < p->count; i++) {
        const uint32_t area = p->queue[i];
        p->leads_back[area] = true;
        if (p->aas->areas[area].contents & AREA_DEADLY) continue;
        for (uint32_t j = p->graph.first_in[area]; j < p->graph.first_in[area + 1]; j++) {
            const uint32_t reach = p->graph.incoming[j];
            if (!is_grapple(p, reach)) find(p, p->graph.sources[reach]);
        }
    }
    while (p->count > start_count) p->is_found[p->queue[--p->count]] = false;
}

// Bots keep out of a do-not-enter area, unless their goal is in one.
static void flood_forwards(Pruner *p)
{
    uint32_t barred = AREA_DEADLY | AREA_DONOTENTER;
    for (size_t i = 0; i < p->count; i++)
        barred &= ~(p->aas->areas[p->queue[i]].contents & AREA_DONOTENTER);
    for (size_t i = 0; i < p->count; i++) {
        const AasArea *area = &p->aas->areas[p->queue[i]];
        for (uint32_t j = 0; j < area->reachability_count; j++) {
            const uint32_t reach = area->first_reachability + j;
            const uint32_t to = p->aas->reachabilities[reach].to;
            if (!p->is_found[to] && (!p->leads_back[to] || p->aas->areas[to].contents & barred))
                continue;
            p->is_kept[reach] = true;
            find(p, to);
        }
    }
}

// One that is quick, and leads into nothing that the bot would not enter from where he is.
static bool is_plain(const Pruner *p, uint32_t reach)
{
    const Aas *aas = p->aas;
    const uint32_t enters = aas->areas[aas->reachabilities[reach].to].contents &
                            ~aas->areas[p->graph.sources[reach]].contents;
    return aas->reachabilities[reach].time <= PLAIN_TIME &&
           !(enters & (AREA_DEADLY | AREA_DONOTENTER));
}

typedef enum { WAYS_PLAIN, WAYS_WITHOUT_GRAPPLE, WAYS_ALL } Ways;

static bool is_among(const Pruner *p, uint32_t reach, Ways ways)
{
    return ways == WAYS_ALL ||
           (!is_grapple(p, reach) && (ways != WAYS_PLAIN || is_plain(p, reach)));
}

static void flood_backwards(Pruner *p, Ways ways)
{
    for (size_t i = 0; i < p->count; i++) {
        const uint32_t area = p->queue[i];
        for (uint32_t j = p->graph.first_in[area]; j < p->graph.first_in[area + 1]; j++) {
            const uint32_t reach = p->graph.incoming[j];
            if (p->is_found[p->graph.sources[reach]] || !is_among(p, reach, ways)) continue;
            p->is_kept[reach] = true;
            find(p, p->graph.sources[reach]);
        }
    }
}

static void find_deadly_ways(Pruner *p)
{
    Aas *aas = p->aas;
    for (uint32_t i = 1; i < aas->reachability_count && p->spawn_area != 0; i++) {
        AasReachability *reach = &aas->reachabilities[i];
        const uint32_t from = p->graph.sources[i];
        const bool is_on_foot = reach->type == TRAVEL_LEDGE || reach->type == TRAVEL_WALK;
        if (!is_on_foot || p->is_found[from] || aas->areas[from].contents & AREA_DEADLY ||
            !(aas->areas[reach->to].contents & AREA_DEADLY))
            continue;
        reach->to = p->spawn_area;
        reach->time = DEATH_TIME;
        p->is_kept[i] = true;
        find(p, from);
    }
}

static void drop_the_rest(const Pruner *p)
{
    Aas *aas = p->aas;
    aas->reachability_count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        const uint32_t first = aas->reachability_count;
        for (uint32_t i = area->first_reachability;
             i < area->first_reachability + area->reachability_count; i++) {
            if (p->is_kept[i])
                aas->reachabilities[aas->reachability_count++] = aas->reachabilities[i];
        }
        area->reachability_count = aas->reachability_count - first;
        area->first_reachability = area->reachability_count > 0 ? first : 0;
    }
}

bool reachabilities_prune(Arena *scratch, const Level *level, Aas *aas)
{
    Pruner p = {.aas = aas,
                .is_found = ARENA_ARRAY(scratch, bool, aas->area_count),
                .leads_back = ARENA_ARRAY(scratch, bool, aas->area_count),
                .is_kept = ARENA_ARRAY(scratch, bool, aas->reachability_count),
                .queue = ARENA_ARRAY(scratch, uint32_t, aas->area_count)};
    if (!p.is_found || !p.leads_back || !p.is_kept || !p.queue ||
        !area_graph_build(scratch, aas, &p.graph))
        return false;
    find_starts(scratch->memory, &p, level);
    if (p.count == 0) return !scratch->memory->exhausted;
    find_ways_back(&p);
    flood_forwards(&p);
    flood_backwards(&p, WAYS_PLAIN);
    flood_backwards(&p, WAYS_WITHOUT_GRAPPLE);
    find_deadly_ways(&p);
    flood_backwards(&p, WAYS_WITHOUT_GRAPPLE);
    flood_backwards(&p, WAYS_ALL);
    drop_the_rest(&p);
    return !scratch->memory->exhausted;
}
