// The floors are surveyed first. Then batches of entities and areas are searched on all cores, each
// into a list of its own. A counting sort puts the results in order of the area that they leave,
// and keeps the order of the batches, so the number of threads does not matter.
#include "compile/maps/reachabilities/reachabilities.h"

#include "compile/maps/geometry/flight.h"
#include "compile/maps/reachabilities/builder.h"
#include "compile/maps/reachabilities/prune.h"

enum { BATCH_SIZE = 64 };

// The game warns of an area with more reachabilities than this, and ignores the rest.
enum { MOST_ROUTED = 127 };

// In 1/100 s. The game adds up a route's time in 16 bits, so a ride of minutes would wrap round and
// look like a short cut. Bots give one up long before this.
enum { LONGEST_TIME = 6000 };

// What the searches share

bool reach_is_wanted(const ReachBuilder *builder, uint32_t from, uint32_t to)
{
    if (to == 0 || to == from) return false;
    for (size_t i = builder->reachabilities.count;
         i-- > 0 && builder->reachabilities.items[i].from == from;) {
        if (builder->reachabilities.items[i].reach.to == to) return false;
    }
    return !(builder_area(builder, from)->contents & AREA_TELEPORTER) ||
           builder_area(builder, to)->contents & AREA_TRIGGER;
}

// A bot looks ahead along his route until he has covered some distance. If that leads back and
// forth over reachabilities without any length, the server hangs.
void reach_add(ReachBuilder *builder, uint32_t from, AasReachability reach)
{
    if (is_for_bots(builder) && vec3_distance(reach.start, reach.end) < 1)
        reach.end.z = reach.start.z + 1;
    if (is_for_bots(builder) && reach.time > LONGEST_TIME) reach.time = LONGEST_TIME;
    VEC_PUSH(builder->memory, &builder->reachabilities, (NewReach){from, reach});
}

uint16_t travel_time(double time)
{
    return (uint16_t)fmin(fmax(time, 0), UINT16_MAX);
}

Vec3 on_floor(const ReachBuilder *builder, uint32_t area, Vec3 point)
{
    const Vec3 inwards = vec3_unit(vec3_subtract(builder->floors->of[area].centre, point));
    return area_step_inside(builder->aas, area, raised(point, CLEARANCE), inwards, 0.5);
}

Vec3 floor_inset(const ReachBuilder *builder, uint32_t area, Vec3 point, double distance)
{
    const Vec3 centre = builder->floors->of[area].centre;
    const double share = distance / fmax(vec3_distance(point, centre), distance);
    return area_step_inside(builder->aas, area, vec3_between(point, centre, share), (Vec3){0}, 0);
}

Vec3 floor_nearest(const ReachBuilder *builder, uint32_t area, Vec3 point)
{
    const Floor *floor = &builder->floors->of[area];
    const Vec3 above = raised(flattened(point), floor->bounds.high.z + CLEARANCE);
    const Trace fall = area_drop(builder->aas, CROUCHING, above, ANY_DEPTH);
    if (fall.area == area) return fall.at;
    Vec3 nearest = floor->centre;
    for (uint32_t i = 0; i < floor->edge_count; i++) {
        const Vec3 other = edge_nearest(&floor->edges[i], point);
        if (vec3_distance(other, point) < vec3_distance(nearest, point)) nearest = other;
    }
    return nearest;
}

// Making them

static void search_entity(ReachBuilder *builder, uint32_t index)
{
    const Entity *entity = &builder->space->level->entities[index];
    if (box_is_empty(builder->space->entity_bounds[index])) return;
    add_teleporter(builder, entity);
    (is_for_bots(builder) ? add_rehearsed_jump_pad : add_jump_pad)(builder, entity);
    add_elevator(builder, entity);
    add_bobbing(builder, entity);
}

static void search_area(ReachBuilder *builder, uint32_t area)
{
    if (area == 0 || builder_area(builder, area)->contents & AREA_JUMPPAD) return;
    add_swims(builder, area);
    add_steps(builder, area);
    add_water_jumps(builder, area);
    add_ladders(builder, area);
    add_jumps(builder, area);
    add_falls(builder, area);
    if (builder->style == AREAS_FOR_GRAPPLING_BOTS) add_grapples(builder, area);
}

static void search_item(ReachBuilder *builder, uint32_t index)
{
    add_rocket_jumps_to_item(builder, &builder->space->level->entities[index]);
}

static void search_spawn_point(ReachBuilder *builder, uint32_t index)
{
    add_walk_on_the_spot(builder, &builder->space->level->entities[index]);
}

// An item lies lower than a player's origin can be. So the game looks for open space around it,
// ever higher and further out, and goes down from the first that it finds.
static Trace find_goal_floor(const ReachBuilder *builder, const Entity *item)
{
    enum { STRIDE = 4, STRIDES = 5, HEADINGS = 9 };
    Vec3 rest;
    space_drop(builder->space, ITEM_BOX, entity_origin(item), MATTER_OBSTACLE, &rest);
    for (int i = 0; i < STRIDES * STRIDES * HEADINGS; i++) {
        const int up = i / HEADINGS / STRIDES;
        const int out = i / HEADINGS % STRIDES;
        const int east = i % HEADINGS / 3 - 1;
        const int north = i % 3 - 1;
        const Vec3 at =
            vec3_along(raised(rest, CLEARANCE), (Vec3){out * east, out * north, up}, STRIDE);
        if (area_at(builder->aas, at))
            return area_drop(builder->aas, CROUCHING, at, BARRIER_HEIGHT);
    }
    return (Trace){0};
}

// The goal is a little above that floor. On a slope, that can be above the floor's own area, and in
// one of mid-air. That one then gets a way in, and the floor's ways out.
static void search_goal(ReachBuilder *builder, uint32_t index)
{
    const Entity *item = &builder->space->level->entities[index];
    if (!is_for_bots(builder) || !entity_is_item(item) || entity_has_flag(item, ITEM_IS_SUSPENDED))
        return;
    const Trace floor = find_goal_floor(builder, item);
    if (!trace_has_landed(builder->aas, &floor)) return;
    const uint32_t goal = area_at(builder->aas, raised(floor.at, 3 * CLEARANCE));
    if (goal == 0 || builder_area(builder, goal)->flags || builder_area(builder, goal)->contents)
        return;
    const size_t first = builder->reachabilities.count;
    add_steps(builder, floor.area);
    for (size_t i = first; i < builder->reachabilities.count; i++)
        builder->reachabilities.items[i].from = goal;
    reach_add(builder, floor.area,
              (AasReachability){
                  .start = floor.at, .end = floor.at, .to = goal, .type = TRAVEL_WALK, .time = 1});
}

// One step of the work: a run of entities or areas, and the reachabilities made for them.
typedef struct {
    void (*search)(ReachBuilder *builder, uint32_t index);
    uint32_t first, end;
    const NewReach *reachabilities;
    size_t reachability_count;
} Batch;

typedef struct {
    ReachBuilder blank;
    VEC(Batch) batches;
} Job;

static void plan_batches(Memory *memory, Job *job, void (*search)(ReachBuilder *, uint32_t),
                         uint32_t count)
{
    for (uint32_t first = 0; first < count; first += BATCH_SIZE) {
        const uint32_t end = count - first > BATCH_SIZE ? first + BATCH_SIZE : count;
        VEC_PUSH(memory, &job->batches, (Batch){.search = search, .first = first, .end = end});
    }
}

static void search_batch(void *context, size_t index, Arena *arena)
{
    const Job *job = context;
    Batch *batch = &job->batches.items[index];
    ReachBuilder builder = job->blank;
    builder.memory = arena->memory;
    for (uint32_t i = batch->first; i < batch->end; i++) batch->search(&builder, i);
    batch->reachabilities = arena_adopt(arena, builder.reachabilities.items);
    batch->reachability_count = batch->reachabilities ? builder.reachabilities.count : 0;
    VEC_FREE(arena->memory, &builder.near);
    VEC_FREE(arena->memory, &builder.edges);
}

// Storing them

// Gives each area room for its reachabilities, and leaves it with none. Returns the room that all
// need.
static uint32_t allot_reachabilities(const Job *job, Aas *aas)
{
    for (uint32_t i = 0; i < aas->area_count; i++) aas->areas[i].reachability_count = 0;
    for (size_t i = 0; i < job->batches.count; i++) {
        const Batch *batch = &job->batches.items[i];
        for (size_t j = 0; j < batch->reachability_count; j++)
            aas->areas[batch->reachabilities[j].from].reachability_count++;
    }
    uint32_t count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        area->first_reachability = count;
        count += area->reachability_count;
        area->reachability_count = 0;
    }
    return count;
}

static void store_reachability(Aas *aas, const NewReach *candidate)
{
    AasArea *area = &aas->areas[candidate->from];
    AasReachability *reachabilities = &aas->reachabilities[area->first_reachability];
    const bool is_on_the_spot = candidate->reach.to == candidate->from;
    if (area->reachability_count >= (is_on_the_spot ? 1 : MOST_ROUTED)) return;
    for (size_t i = 0; candidate->reach.type == TRAVEL_ROCKET_JUMP && i < area->reachability_count;
         i++) {
        if (reachabilities[i].to == candidate->reach.to) return;
    }
    reachabilities[area->reachability_count++] = candidate->reach;
}

static void close_gaps(Aas *aas)
{
    aas->reachability_count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        memmove(&aas->reachabilities[aas->reachability_count],
                &aas->reachabilities[area->first_reachability],
                area->reachability_count * sizeof *aas->reachabilities);
        area->first_reachability = area->reachability_count > 0 ? aas->reachability_count : 0;
        aas->reachability_count += area->reachability_count;
    }
}

// Sorts the reachabilities by the area that they leave, and otherwise keeps their order.
static bool store_reachabilities(Arena *arena, const Job *job, Aas *aas)
{
    aas->reachabilities = ARENA_ARRAY(arena, AasReachability, allot_reachabilities(job, aas));
    if (!aas->reachabilities) return false;
    for (size_t i = 0; i < job->batches.count; i++) {
        const Batch *batch = &job->batches.items[i];
        for (size_t j = 0; j < batch->reachability_count; j++)
            store_reachability(aas, &batch->reachabilities[j]);
    }
    close_gaps(aas);
    return true;
}

// NULL if memory ran out.
static const bool *find_item_floors(Arena *arena, const Level *level, const Aas *aas)
{
    bool *has_item = ARENA_ARRAY(arena, bool, aas->area_count);
    for (uint32_t i = 0; has_item && i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        if (entity_is_item(entity)) has_item[drop_to_floor(aas, entity_origin(entity)).area] = true;
    }
    return has_item;
}

bool reachabilities_build(Arena *arena, const MapSpace *space, AreaStyle style, Aas *aas,
                          const Workers *workers)
{
    Arena scratch = {.memory = arena->memory};
    Floors floors;
    Lifts lifts = {0};
    if (style != AREAS_LIKE_BSPC) lifts_list(arena->memory, space, &lifts);
    Job job = {
        .blank = {.space = space,
                  .style = style,
                  .gravity = style == AREAS_LIKE_BSPC ? MAP_GRAVITY : level_gravity(space->level),
                  .aas = aas,
                  .floors = &floors,
                  .lifts = &lifts,
                  .has_item = find_item_floors(&scratch, space->level, aas)}};
    // An area may have too many, so those that are hardest to do without come first.
    plan_batches(arena->memory, &job, search_entity, space->level->entity_count);
    plan_batches(arena->memory, &job, search_area, aas->area_count);
    plan_batches(arena->memory, &job, search_goal, space->level->entity_count);
    plan_batches(arena->memory, &job, search_item, space->level->entity_count);
    plan_batches(arena->memory, &job, add_rocket_jumps_to_pad, aas->area_count);
    plan_batches(arena->memory, &job, search_spawn_point, space->level->entity_count);
    flag_rocket_targets(space->level, aas);
    const bool is_done =
        job.blank.has_item && floors_survey(&scratch, aas, workers, &floors) &&
        workers_run(workers, &scratch, job.batches.count, search_batch, &job) &&
        store_reachabilities(arena, &job, aas) &&
        (style == AREAS_LIKE_BSPC || reachabilities_prune(&scratch, space->level, aas));
    VEC_FREE(arena->memory, &job.batches);
    VEC_FREE(arena->memory, &lifts);
    arena_free(&scratch);
    return is_done;
}
