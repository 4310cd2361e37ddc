// A world's snapshot: the options that it was made with, its stage and its wildlife, and then its
// patrols. To restore one, a new world is made with those options, and given the rest.
#include "runtime/world.h"

#include <float.h>

#include "runtime/snapshots/patrols.h"

enum { ANIMAL_BYTES = 32, SMALLEST_EVENT = 26 };

// The options of a world that decide what happens in it.
typedef struct {
    uint32_t systems; // that it runs
    const char *name; // "" without wildlife
    uint64_t seed;
    muster_spawner_options spawner;
    bool players_everywhere;
} Settings;

static void transfer_settings(Transfer *transfer, const muster_bundle *bundle, Settings *settings)
{
    transfer_bundle(transfer, bundle, "it was saved with another bundle");
    settings->systems =
        transfer_choice(transfer, settings->systems, (MUSTER_WILDLIFE | MUSTER_PATROLS) + 1);
    settings->name = transfer_text(transfer, settings->name);
    transfer_bits(transfer, &settings->seed);

    muster_spawner_options *spawner = &settings->spawner;
    transfer_f64(transfer, &spawner->front_bias, 0, 1);
    transfer_u32(transfer, &spawner->circles_per_interval, LIMIT_CIRCLES);
    spawner->rounding =
        (muster_rounding)transfer_choice(transfer, spawner->rounding, MUSTER_ROUND_UP + 1);
    for (size_t i = 0; i < SPAWNER_SWITCH_COUNT; i++)
        transfer_flag(transfer, spawner_switch(spawner, i));
    transfer_flag(transfer, &settings->players_everywhere);
}

static void transfer_stage(Transfer *transfer, Stage *stage)
{
    muster_camera *camera = &stage->camera;
    double *const numbers[] = {&camera->x, &camera->y, &camera->altitude, &camera->facing_x,
                               &camera->facing_y};
    transfer_i64(transfer, &stage->now, 0, END_OF_TIME);
    transfer_counter(transfer, &stage->last_id);
    transfer_coordinates(transfer, numbers, COUNT_OF(numbers), DBL_MAX);
    transfer_require(transfer, camera->facing_x != 0 || camera->facing_y != 0,
                     "its camera faces nowhere");
}

// What a reload has left for the next step

static void transfer_name(Transfer *transfer, Stage *stage, const char **name)
{
    const char *text = transfer_text(transfer, *name ? *name : "");
    if (!transfer->is_restoring) return;
    *name = arena_string(&stage->arena, str_from(text));
    transfer_require_memory(transfer, *name != NULL);
}

static void transfer_event(Transfer *transfer, Stage *stage, muster_event *event)
{
    const muster_event_kind kind =
        (muster_event_kind)transfer_choice(transfer, event->kind, MUSTER_EVENT_PATROL_DESPAWN + 1);
    transfer_require(transfer, kind != MUSTER_EVENT_SPAWN && kind != MUSTER_EVENT_PATROL_SPAWN,
                     "a reload has spawned something");
    event->kind = kind;
    event->time = stage->now;
    transfer_counter(transfer, &event->id);
    TRANSFER_XY(transfer, event, DBL_MAX);
    transfer_name(transfer, stage, &event->name);
    if (kind == MUSTER_EVENT_REMOVE) return;
    transfer_name(transfer, stage, &event->category);
    transfer_u32(transfer, &event->index, UINT32_MAX);
    if (kind == MUSTER_EVENT_PATROL_LEAVE) transfer_name(transfer, stage, &event->cap);
}

static void transfer_held_events(Transfer *transfer, Stage *stage)
{
    const size_t count = transfer_count(transfer, stage->held.count, UINT32_MAX, SMALLEST_EVENT);
    for (size_t i = 0; i < count; i++) {
        if (transfer->is_restoring &&
            !transfer_require_memory(transfer,
                                     VEC_PUSH(&stage->memory, &stage->held, (muster_event){0}))) {
            return;
        }
        transfer_event(transfer, stage, &stage->held.items[i]);
    }
}

// Wildlife

// Where a species stands in the bundle.
typedef struct {
    uint32_t ring, species;
} Breed;

// Finds the ring whose array of species holds that address.
static Breed breed_of(const AmbientTable *table, const SpeciesTable *species)
{
    for (uint32_t i = 0;; i++) {
        const RingTable *ring = &table->rings[i];
        const uintptr_t index = ((uintptr_t)species - (uintptr_t)ring->species) / sizeof *species;
        if (index < ring->species_count) return (Breed){.ring = i, .species = (uint32_t)index};
    }
}

// Links an animal to its species, and counts it in.
static void admit(Transfer *transfer, Spawner *spawner, Animal *animal, Breed breed)
{
    Population *population = &spawner->population;
    const AmbientTable *table = population->table;
    const bool is_known =
        breed.ring < table->ring_count && breed.species < table->rings[breed.ring].species_count;
    if (!transfer_require(transfer, is_known, "an animal is of no species of the bundle")) return;
    const Candidate *candidate = &spawner->rings[breed.ring].candidates[breed.species];
    animal->species = candidate->table;
    animal->headcount = candidate->headcount;
    animal->max_radius = table->rings[breed.ring].max_radius;
    animal->headcount->alive++;
    population->kinds[animal->species->kind].summary.alive++;
    population->has_moved = true;
}

static void transfer_animals(Transfer *transfer, Spawner *spawner)
{
    Population *population = &spawner->population;
    const size_t count =
        transfer_count(transfer, population->animals.count, LIMIT_COUNT, ANIMAL_BYTES);
    if (transfer->is_restoring) {
        if (!transfer_require_memory(
                transfer, VEC_RESERVE(&spawner->stage->memory, &population->animals, count))) {
            return;
        }
        while (population->animals.count < count)
            population->animals.items[population->animals.count++] = (Animal){0};
    }
    for (size_t i = 0; i < count; i++) {
        Animal *animal = &population->animals.items[i];
        transfer_counter(transfer, &animal->id);
        transfer_require(transfer,
                         animal->id > (i > 0 ? animal[-1].id : 0) &&
                             animal->id <= spawner->stage->last_id,
                         "its animals' ids are out of order");
        TRANSFER_XY(transfer, &animal->at, DBL_MAX);
        Breed breed = animal->species ? breed_of(population->table, animal->species) : (Breed){0};
        transfer_u32(transfer, &breed.ring, UINT32_MAX);
        transfer_u32(transfer, &breed.species, UINT32_MAX);
        if (transfer->is_restoring) admit(transfer, spawner, animal, breed);
    }
}

static void transfer_kind(Transfer *transfer, KindRecord *record, int64_t now)
{
    muster_species_summary *summary = &record->summary;
    uint64_t *const counters[] = {&summary->peak,
                                  &summary->spawns,
                                  &summary->removals,
                                  &summary->misplaced,
                                  &summary->refused,
                                  &summary->turns_drawn,
                                  &summary->turns_outdrawn,
                                  &summary->turns_over_budget,
                                  &summary->turns_outside_altitude,
                                  &summary->turns_at_world_limit,
                                  &summary->turns_unwanted,
                                  &summary->turns_circle_full};
    for (size_t i = 0; i < COUNT_OF(counters); i++) transfer_counter(transfer, counters[i]);
    transfer_require(transfer, summary->alive <= summary->peak, "a species is above its peak");
    transfer_f64(transfer, &record->cost, -LARGEST_SUM, LARGEST_SUM);
    transfer_f64(transfer, &record->count_over_time, 0, LARGEST_SUM);
    transfer_f64(transfer, &record->cost_over_time, -LARGEST_SUM, LARGEST_SUM);
    transfer_i64(transfer, &record->summed_until, 0, now);
}

// Costs are stored, since how they have been rounded depends on who came and went.
static void transfer_spawner(Transfer *transfer, Spawner *spawner)
{
    Population *population = &spawner->population;
    const int64_t now = spawner->stage->now;
    for (size_t i = 0; i < population->table->ring_count; i++) {
        transfer_bits(transfer, &spawner->rings[i].random.state);
        transfer_i64(transfer, &spawner->rings[i].due, now, now + LONGEST_DELAY);
    }
    transfer_animals(transfer, spawner);
    transfer_f64(transfer, &population->cost, -LARGEST_SUM, LARGEST_SUM);
    for (size_t i = 0; i < population->table->kind_count; i++)
        transfer_kind(transfer, &population->kinds[i], now);
}

// The world

static void transfer_world(Transfer *transfer, muster_world *world)
{
    transfer_flag(transfer, &world->picks_systems);
    transfer_flag(transfer, &world->picks_assumptions);
    transfer_stage(transfer, &world->stage);
    transfer_held_events(transfer, &world->stage);
    transfer_spawner(transfer, &world->spawner);
    transfer_balancer(transfer, &world->balancer);
}

size_t muster_world_save(muster_world *world, void *bytes, size_t capacity)
{
    const char *name = world->spawner.population.table->name.start;
    const bool has_patrols = world->balancer.set == world->bundle->patrols;
    Settings settings = {.systems =
                             (name ? MUSTER_WILDLIFE : 0U) | (has_patrols ? MUSTER_PATROLS : 0U),
                         .name = name ? name : "",
                         .seed = world->stage.host.seed,
                         .spawner = world->spawner.options,
                         .players_everywhere = world->balancer.options.players_everywhere};
    Transfer transfer = transfer_start_saving(SNAPSHOT_OF_WORLD, bytes, capacity);
    transfer_settings(&transfer, world->bundle, &settings);
    transfer_world(&transfer, world);
    return transfer_finish_saving(&transfer);
}

// NULL after a fault.
static muster_world *create_as_saved(Transfer *transfer, const muster_bundle *bundle,
                                     muster_world_options host)
{
    Settings settings = {.name = ""};
    transfer_settings(transfer, bundle, &settings);
    if (!transfer_require(transfer, settings.systems != 0, "it runs no system")) return NULL;

    muster_balancer_options balancer =
        host.balancer ? *host.balancer : muster_balancer_options_default();
    balancer.players_everywhere = settings.players_everywhere;
    host.name = settings.systems & MUSTER_WILDLIFE ? settings.name : NULL;
    host.seed = settings.seed;
    host.systems = settings.systems;
    host.spawner = &settings.spawner;
    host.balancer = &balancer;
    muster_world *world = NULL;
    const muster_status status = muster_world_create(bundle, &host, &world);
    transfer_require_memory(transfer, status != MUSTER_OUT_OF_MEMORY);
    transfer_require(transfer, status == MUSTER_OK, "its options do not suit the bundle");
    return world;
}

static void verify_ids(Transfer *transfer, const muster_world *world)
{
    for (size_t i = 0; i < world->balancer.handles.count && transfer_is_sound(transfer); i++) {
        const uint64_t id = world->balancer.handles.items[i].id;
        transfer_require(transfer, !population_find(&world->spawner.population, id),
                         "an id is used twice");
    }
}

muster_status muster_world_restore(const muster_bundle *bundle, const muster_world_options *options,
                                   const void *bytes, size_t size, muster_world **world,
                                   const char **reason)
{
    if (world) *world = NULL;
    if (!bundle || !world) {
        if (reason) *reason = "an argument is NULL";
        return MUSTER_INVALID_ARGUMENT;
    }
    Transfer transfer = transfer_start_restoring(SNAPSHOT_OF_WORLD, bytes, size);
    muster_world *made =
        create_as_saved(&transfer, bundle, options ? *options : muster_world_options_default());
    if (made) {
        transfer_world(&transfer, made);
        verify_ids(&transfer, made);
    }
    const muster_status status = transfer_finish_restoring(&transfer, reason);
    if (status == MUSTER_OK) {
        *world = made;
    } else {
        muster_world_free(made);
    }
    return status;
}
