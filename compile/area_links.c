#include "compile/area_links.h"

#include "compile/area_links_families.h"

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

double fall_penalty(const Linker *linker, double height, uint32_t into)
{
    const bool is_soft =
        is_liquid(linker, into) || linker_area(linker, into)->contents & AREA_JUMPPAD;
    return height > 250 && !is_soft ? 300 : 0;
}

// The work

static void link_entity(Linker *linker, const Entity *entity)
{
    if (box_is_empty(linker->space->entity_bounds[entity - linker->space->level->entities])) return;
    link_teleporter(linker, entity);
    link_jump_pad(linker, entity);
    link_lift(linker, entity);
    link_bobbing(linker, entity);
}

static void link_area(Linker *linker, uint32_t area)
{
    if (linker_area(linker, area)->contents & AREA_JUMPPAD) return;
    link_swims(linker, area);
    link_steps(linker, area);
    link_water_jumps(linker, area);
    link_ladders(linker, area);
    link_jumps(linker, area);
    link_rocket_jumps(linker, area);
    link_falls(linker, area);
}

typedef struct {
    const NewLink *links;
    size_t count;
} Batch;

// The items are the entities and then the areas.
typedef struct {
    Linker blank;
    size_t item_count;
    Batch *batches;
    size_t batch_count;
} Job;

static void link_batch(void *context, size_t index, Arena *arena)
{
    const Job *job = context;
    Linker linker = job->blank;
    linker.memory = arena->memory;
    const Level *level = linker.space->level;
    for (size_t i = index * BATCH_SIZE; i < (index + 1) * BATCH_SIZE && i < job->item_count; i++) {
        if (i < level->entity_count) link_entity(&linker, &level->entities[i]);
        if (i > level->entity_count) link_area(&linker, (uint32_t)(i - level->entity_count));
    }
    const NewLink *links = arena_adopt(arena, linker.links.items);
    job->batches[index] = (Batch){links, links ? linker.links.count : 0};
    VEC_FREE(arena->memory, &linker.near);
    VEC_FREE(arena->memory, &linker.rims);
}

// Sorts the links by the area that they leave, and otherwise keeps their order.
static bool store_links(Arena *arena, const Job *job, Aas *aas)
{
    for (uint32_t i = 0; i < aas->area_count; i++) aas->areas[i].link_count = 0;
    for (const Batch *batch = job->batches; batch < job->batches + job->batch_count; batch++) {
        for (size_t i = 0; i < batch->count; i++) aas->areas[batch->links[i].from].link_count++;
    }
    uint32_t count = 1;
    for (AasArea *area = aas->areas; area < aas->areas + aas->area_count; area++) {
        area->first_link = area->link_count > 0 ? count : 0;
        count += area->link_count;
        area->link_count = 0;
    }
    aas->links = ARENA_ARRAY(arena, AasLink, count);
    aas->link_count = aas->links ? count : 0;
    if (!aas->links) return false;
    for (const Batch *batch = job->batches; batch < job->batches + job->batch_count; batch++) {
        for (size_t i = 0; i < batch->count; i++) {
            AasArea *area = &aas->areas[batch->links[i].from];
            aas->links[area->first_link + area->link_count++] = batch->links[i].link;
        }
    }
    return true;
}

bool area_links_build(Arena *arena, const MapSpace *space, Aas *aas, const Workers *workers)
{
    Arena scratch = {.memory = arena->memory};
    Floors floors;
    Job job = {{.space = space, .aas = aas, .floors = &floors},
               .item_count = (size_t)space->level->entity_count + aas->area_count};
    job.batch_count = job.item_count / BATCH_SIZE + 1;
    job.batches = ARENA_ARRAY(&scratch, Batch, job.batch_count);
    flag_rocket_targets(space, aas);
    const bool is_done = job.batches && floors_survey(&scratch, aas, &floors) &&
                         workers_run(workers, &scratch, job.batch_count, link_batch, &job) &&
                         store_links(arena, &job, aas);
    arena_free(&scratch);
    return is_done;
}
