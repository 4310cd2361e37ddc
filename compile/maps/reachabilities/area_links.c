#include "compile/maps/reachabilities/area_links.h"

#include "compile/maps/reachabilities/families.h"

enum { BATCH_SIZE = 64 };

// What the families share

bool link_is_wanted(const Linker *linker, uint32_t from, uint32_t to)
{
    if (to == 0 || to == from) return false;
    for (size_t i = linker->links.count; i-- > 0 && linker->links.items[i].from == from;) {
        if (linker->links.items[i].link.to == to) return false;
    }
    return !(linker_area(linker, from)->contents & AREA_TELEPORTER) ||
           linker_area(linker, to)->contents & AREA_TRIGGER;
}

void link_add(Linker *linker, uint32_t from, AasLink link)
{
    VEC_PUSH(linker->memory, &linker->links, (NewLink){from, link});
}

uint16_t link_time(double time)
{
    return (uint16_t)fmin(fmax(time, 0), UINT16_MAX);
}

Vec3 on_floor(const Linker *linker, uint32_t area, Vec3 point)
{
    const Vec3 inwards = vec3_unit(vec3_subtract(linker->floors->of[area].centre, point));
    return area_step_inside(linker->aas, area, raised(point, CLEARANCE), inwards, 0.5);
}

// Making them

static void link_entity(Linker *linker, uint32_t index)
{
    const Entity *entity = &linker->space->level->entities[index];
    if (box_is_empty(linker->space->entity_bounds[index])) return;
    link_teleporter(linker, entity);
    link_jump_pad(linker, entity);
    link_lift(linker, entity);
    link_bobbing(linker, entity);
}

static void link_area(Linker *linker, uint32_t area)
{
    if (area == 0 || linker_area(linker, area)->contents & AREA_JUMPPAD) return;
    link_swims(linker, area);
    link_steps(linker, area);
    link_water_jumps(linker, area);
    link_ladders(linker, area);
    link_jumps(linker, area);
    link_falls(linker, area);
}

static void link_item(Linker *linker, uint32_t index)
{
    link_rockets_to_item(linker, &linker->space->level->entities[index]);
}

// One step of the work: a run of entities or areas, and the links made for them.
typedef struct {
    void (*link)(Linker *linker, uint32_t index);
    uint32_t first, end;
    const NewLink *links;
    size_t link_count;
} Batch;

typedef struct {
    Linker blank;
    VEC(Batch) batches;
} Job;

static void plan_batches(Memory *memory, Job *job, void (*link)(Linker *, uint32_t), uint32_t count)
{
    for (uint32_t first = 0; first < count; first += BATCH_SIZE) {
        const uint32_t end = count - first > BATCH_SIZE ? first + BATCH_SIZE : count;
        VEC_PUSH(memory, &job->batches, (Batch){link, first, .end = end});
    }
}

static void link_batch(void *context, size_t index, Arena *arena)
{
    const Job *job = context;
    Batch *batch = &job->batches.items[index];
    Linker linker = job->blank;
    linker.memory = arena->memory;
    for (uint32_t i = batch->first; i < batch->end; i++) batch->link(&linker, i);
    batch->links = arena_adopt(arena, linker.links.items);
    batch->link_count = batch->links ? linker.links.count : 0;
    VEC_FREE(arena->memory, &linker.near);
    VEC_FREE(arena->memory, &linker.rims);
}

// Storing them

// Gives each area room for its links, and leaves it with none. Returns the room that all need.
static uint32_t allot_links(const Job *job, Aas *aas)
{
    for (uint32_t i = 0; i < aas->area_count; i++) aas->areas[i].link_count = 0;
    for (size_t i = 0; i < job->batches.count; i++) {
        const Batch *batch = &job->batches.items[i];
        for (size_t j = 0; j < batch->link_count; j++)
            aas->areas[batch->links[j].from].link_count++;
    }
    uint32_t count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        area->first_link = count;
        count += area->link_count;
        area->link_count = 0;
    }
    return count;
}

static void store_link(Aas *aas, const NewLink *candidate)
{
    AasArea *area = &aas->areas[candidate->from];
    AasLink *links = &aas->links[area->first_link];
    for (size_t i = 0; candidate->link.type == TRAVEL_ROCKET_JUMP && i < area->link_count; i++) {
        if (links[i].to == candidate->link.to) return;
    }
    links[area->link_count++] = candidate->link;
}

static void close_gaps(Aas *aas)
{
    aas->link_count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        memmove(&aas->links[aas->link_count], &aas->links[area->first_link],
                area->link_count * sizeof *aas->links);
        area->first_link = area->link_count > 0 ? aas->link_count : 0;
        aas->link_count += area->link_count;
    }
}

// Sorts the links by the area that they leave, and otherwise keeps their order.
static bool store_links(Arena *arena, const Job *job, Aas *aas)
{
    aas->links = ARENA_ARRAY(arena, AasLink, allot_links(job, aas));
    if (!aas->links) return false;
    for (size_t i = 0; i < job->batches.count; i++) {
        const Batch *batch = &job->batches.items[i];
        for (size_t j = 0; j < batch->link_count; j++) store_link(aas, &batch->links[j]);
    }
    close_gaps(aas);
    return true;
}

bool area_links_build(Arena *arena, const MapSpace *space, Aas *aas, const Workers *workers)
{
    Arena scratch = {.memory = arena->memory};
    Floors floors;
    Job job = {.blank = {.space = space, .aas = aas, .floors = &floors}};
    // Bots see only an area's first 128 links, so those that are hardest to do without come first.
    plan_batches(arena->memory, &job, link_entity, space->level->entity_count);
    plan_batches(arena->memory, &job, link_area, aas->area_count);
    plan_batches(arena->memory, &job, link_item, space->level->entity_count);
    plan_batches(arena->memory, &job, link_rockets_to_pad, aas->area_count);
    flag_rocket_targets(space->level, aas);
    const bool is_done = floors_survey(&scratch, aas, workers, &floors) &&
                         workers_run(workers, &scratch, job.batches.count, link_batch, &job) &&
                         store_links(arena, &job, aas);
    VEC_FREE(arena->memory, &job.batches);
    arena_free(&scratch);
    return is_done;
}
