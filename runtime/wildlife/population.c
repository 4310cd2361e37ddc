#include "runtime/wildlife/population.h"

#include "base/limits.h"

bool population_start(Population *population, Stage *stage, const AmbientTable *table)
{
    *population = (Population){stage, table,
                               .kinds = ARENA_ARRAY(&stage->arena, KindRecord, table->kind_count)};
    for (size_t i = 0; population->kinds && i < table->kind_count; i++) {
        population->kinds[i].summary.name = table->kinds[i].name.start;
    }
    return population->kinds != NULL;
}

void population_end(Population *population)
{
    if (population->stage) VEC_FREE(&population->stage->memory, &population->animals);
}

static KindRecord *record_until_now(Population *population, size_t kind)
{
    KindRecord *record = &population->kinds[kind];
    const double elapsed = (double)(population->stage->now - record->summed_until);
    record->count_over_time += (double)record->summary.alive * elapsed;
    record->cost_over_time += record->cost * elapsed;
    record->summed_until = population->stage->now;
    return record;
}

static bool announce(Population *population, muster_event_kind kind, const Animal *animal)
{
    const Str name = population->table->kinds[animal->species->kind].name;
    return stage_announce(population->stage, kind, animal->id, name, animal->at);
}

muster_status population_add(Population *population, Animal animal)
{
    Stage *stage = population->stage;
    if (population->animals.count == LIMIT_COUNT) return MUSTER_LIMIT_REACHED;
    animal.id = stage->last_id + 1;
    if (!VEC_RESERVE(&stage->memory, &population->animals, 1) ||
        !announce(population, MUSTER_EVENT_SPAWN, &animal)) {
        return MUSTER_OUT_OF_MEMORY;
    }
    stage->last_id = animal.id;
    population->animals.items[population->animals.count++] = animal;
    population->cost += (double)animal.species->cost;
    population->has_moved = true;
    animal.headcount->alive++;

    KindRecord *record = record_until_now(population, animal.species->kind);
    record->cost += (double)animal.species->cost;
    record->summary.spawns++;
    if (++record->summary.alive > record->summary.peak)
        record->summary.peak = record->summary.alive;
    return MUSTER_OK;
}

static void strike_off(Population *population, const Animal *animal)
{
    population->cost -= (double)animal->species->cost;
    animal->headcount->alive--;
    KindRecord *record = record_until_now(population, animal->species->kind);
    record->cost -= (double)animal->species->cost;
    record->summary.removals++;
    record->summary.alive--;
}

void population_remove_strays(Population *population, bool counts_altitude)
{
    if (!population->has_moved) return;
    population->has_moved = false;

    const muster_camera *camera = &population->stage->camera;
    const double height = counts_altitude ? camera->altitude : 0;
    size_t kept = 0;
    for (size_t i = 0; i < population->animals.count; i++) {
        const Animal *animal = &population->animals.items[i];
        const double east = animal->at.x - camera->x;
        const double north = animal->at.y - camera->y;
        const double radius = (double)animal->max_radius;
        const bool is_stray = east * east + north * north + height * height > radius * radius;
        if (is_stray && announce(population, MUSTER_EVENT_REMOVE, animal)) {
            strike_off(population, animal);
        } else {
            population->has_moved |= is_stray; // memory ran out, so try again next step
            population->animals.items[kept++] = *animal;
        }
    }
    population->animals.count = kept;
}

Animal *population_find(const Population *population, uint64_t id)
{
    size_t low = 0;
    size_t high = population->animals.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        Animal *animal = &population->animals.items[middle];
        if (animal->id == id) return animal;
        if (animal->id > id) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}

void population_remove(Population *population, Animal *animal)
{
    strike_off(population, animal);
    const Animal *last = &population->animals.items[--population->animals.count];
    memmove(animal, animal + 1, (size_t)(last - animal) * sizeof *animal);
}

const muster_species_summary *population_summary(Population *population, size_t kind)
{
    KindRecord *record = record_until_now(population, kind);
    const double duration = population->stage->now > 0 ? (double)population->stage->now : 1;
    record->summary.mean = record->count_over_time / duration;
    record->summary.mean_cost = record->cost_over_time / duration;
    return &record->summary;
}
