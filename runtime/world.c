// The public face of a running world. It checks the host's arguments and drives the systems.
#include "runtime/world.h"

#include <math.h>

#include "base/limits.h"
#include "runtime/host.h"

#define EYE_HEIGHT 1.8

// What a world is made from. A system that does not run has empty tables.
typedef struct {
    const AmbientTable *ambient;
    const PatrolSet *patrols;
    muster_spawner_options spawner;
    muster_balancer_options balancer;
} Recipe;

// False if the bundle lacks what the host asks for.
static bool find_tables(const muster_bundle *bundle, const muster_world_options *host,
                        Recipe *recipe)
{
    static const AmbientTable no_wildlife = {.max_cost = 0};
    static const PatrolSet no_patrols = {.global = NO_CATEGORY, .quest = NO_CATEGORY};
    uint32_t systems = host->systems;
    if (systems == 0) {
        if (host->name || bundle->ambient_count > 0) systems |= MUSTER_WILDLIFE;
        if (bundle->patrols) systems |= MUSTER_PATROLS;
    }
    recipe->ambient =
        systems & MUSTER_WILDLIFE ? bundle_find_ambient(bundle, host->name) : &no_wildlife;
    recipe->patrols = systems & MUSTER_PATROLS ? bundle->patrols : &no_patrols;
    return systems != 0 && recipe->ambient && recipe->patrols;
}

// A host may have kept the places of the variables, so a reload moves none.
static void name_variables(Stage *stage, const Stage *before)
{
    for (size_t i = 0; i < STANDARD_VARIABLE_COUNT; i++) {
        stage_variable_index(stage, str_from(standard_variable_names[i]));
    }
    for (size_t i = STANDARD_VARIABLE_COUNT; i < before->variables.count; i++) {
        const Str name = before->variables.items[i];
        const char *copy = arena_string(&stage->arena, name);
        if (copy) stage_variable_index(stage, (Str){copy, name.length});
    }
}

muster_status world_start(muster_world *world, const muster_bundle *bundle,
                          const muster_world_options *host, const Stage *before)
{
    *world = (muster_world){
        .bundle = bundle,
        .picks_systems = host->systems != 0,
        .picks_assumptions = host->spawner != NULL,
        .stage = {.memory = host_memory(&host->allocator),
                  .arena.memory = &world->stage.memory,
                  .host = *host,
                  .terrain = bundle->terrain,
                  .now = before->now,
                  .camera = before->camera,
                  .last_id = before->last_id,
                  .variables_by_name = {.memory = &world->stage.memory, .ignores_case = true}}};
    Recipe recipe = {.spawner = host->spawner ? *host->spawner : bundle->spawner,
                     .balancer =
                         host->balancer ? *host->balancer : muster_balancer_options_default()};
    if (!spawner_options_are_valid(&recipe.spawner) ||
        host->systems > (MUSTER_WILDLIFE | MUSTER_PATROLS))
        return MUSTER_INVALID_ARGUMENT;
    if (!find_tables(bundle, host, &recipe)) return MUSTER_NOT_FOUND;

    Stage *stage = &world->stage;
    stage->hills = bundle_hills(bundle, recipe.ambient);
    name_variables(stage, before);
    if (!spawner_start(&world->spawner, stage, recipe.ambient, &recipe.spawner) ||
        !balancer_start(&world->balancer, stage, recipe.patrols, &recipe.balancer)) {
        return MUSTER_OUT_OF_MEMORY;
    }
    stage->environment = ARENA_ARRAY(&stage->arena, float, stage->variables.count);
    return stage->memory.exhausted ? MUSTER_OUT_OF_MEMORY : MUSTER_OK;
}

void world_end(muster_world *world)
{
    Stage *stage = &world->stage;
    spawner_end(&world->spawner);
    balancer_end(&world->balancer);
    VEC_FREE(&stage->memory, &stage->events);
    VEC_FREE(&stage->memory, &stage->held);
    VEC_FREE(&stage->memory, &stage->variables);
    map_free(&stage->variables_by_name);
    arena_free(&stage->arena);
}

muster_balancer_options muster_balancer_options_default(void)
{
    return (muster_balancer_options){.players_everywhere = false};
}

muster_world_options muster_world_options_default(void)
{
    return (muster_world_options){.seed = 1};
}

muster_status muster_world_create(const muster_bundle *bundle, const muster_world_options *options,
                                  muster_world **world)
{
    if (world) *world = NULL;
    if (!bundle || !world) return MUSTER_INVALID_ARGUMENT;
    const muster_world_options host = options ? *options : muster_world_options_default();
    Memory memory = host_memory(&host.allocator);
    muster_world *created = memory_zeroed(&memory, 1, sizeof *created);
    if (!created) return MUSTER_OUT_OF_MEMORY;
    const Stage empty = {.camera = {.altitude = EYE_HEIGHT, .facing_y = 1}};
    const muster_status status = world_start(created, bundle, &host, &empty);
    if (status == MUSTER_OK) {
        *world = created;
    } else {
        muster_world_free(created);
    }
    return status;
}

void muster_world_free(muster_world *world)
{
    if (!world) return;
    Memory memory = world->stage.memory;
    world_end(world);
    memory_free(&memory, world);
}

const char *muster_world_variable(const muster_world *world, size_t index)
{
    return index < world->stage.variables.count ? world->stage.variables.items[index].start : NULL;
}

muster_status muster_world_set_camera(muster_world *world, const muster_camera *camera)
{
    if (!camera || !isfinite(camera->x) || !isfinite(camera->y) || !isfinite(camera->altitude) ||
        !isfinite(camera->facing_x) || !isfinite(camera->facing_y) ||
        (camera->facing_x == 0 && camera->facing_y == 0)) {
        return MUSTER_INVALID_ARGUMENT;
    }
    const muster_camera *old = &world->stage.camera;
    world->spawner.population.has_moved |=
        camera->x != old->x || camera->y != old->y || camera->altitude != old->altitude;
    world->stage.camera = *camera;
    return MUSTER_OK;
}

muster_status muster_world_step(muster_world *world, int64_t microseconds)
{
    Stage *stage = &world->stage;
    if (microseconds < 0 || microseconds > END_OF_TIME - stage->now) return MUSTER_INVALID_ARGUMENT;
    stage->now += microseconds;
    stage->events.count = 0;
    if (stage->held.count > 0) stage_swap_events(stage);
    stage->memory.exhausted = false;
    balancer_step(&world->balancer); // first, so that the events are in order of time
    const muster_status status = spawner_step(&world->spawner);
    return stage->memory.exhausted ? MUSTER_OUT_OF_MEMORY : status;
}

const muster_event *muster_world_event(const muster_world *world, size_t index)
{
    return index < world->stage.events.count ? &world->stage.events.items[index] : NULL;
}

const muster_animal *muster_world_live_animal(muster_world *world, size_t index)
{
    const Population *population = &world->spawner.population;
    if (index >= population->animals.count) return NULL;
    const Animal *animal = &population->animals.items[index];
    world->animal =
        (muster_animal){.id = animal->id,
                        .species = population->table->kinds[animal->species->kind].name.start,
                        .x = animal->at.x,
                        .y = animal->at.y};
    return &world->animal;
}

muster_status muster_world_move(muster_world *world, uint64_t id, double x, double y)
{
    if (!isfinite(x) || !isfinite(y)) return MUSTER_INVALID_ARGUMENT;
    Animal *animal = population_find(&world->spawner.population, id);
    if (!animal) return balancer_move(&world->balancer, id, (Point){x, y});
    animal->at = (Point){x, y};
    world->spawner.population.has_moved = true;
    return MUSTER_OK;
}

muster_status muster_world_remove(muster_world *world, uint64_t id)
{
    Animal *animal = population_find(&world->spawner.population, id);
    if (!animal) return balancer_remove(&world->balancer, id);
    population_remove(&world->spawner.population, animal);
    return MUSTER_OK;
}

const muster_species_summary *muster_world_species(muster_world *world, size_t index)
{
    Population *population = &world->spawner.population;
    return index < population->table->kind_count ? population_summary(population, index) : NULL;
}

// Patrols

static bool is_host_place(muster_point at)
{
    return is_host_number(at.x) && is_host_number(at.y) &&
           (is_host_number(at.z) || at.z == MUSTER_ON_GROUND);
}

// As a rule one sum shows it. Its three parts do not wait for each other.
static bool are_host_places(const muster_point *places, size_t count)
{
    muster_point sum = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        sum.x += fabs(places[i].x);
        sum.y += fabs(places[i].y);
        sum.z += fabs(places[i].z);
    }
    if (is_host_number(sum.x + sum.y + sum.z)) return true;
    for (size_t i = 0; i < count; i++) {
        if (!is_host_place(places[i])) return false;
    }
    return true;
}

muster_status muster_world_set_players(muster_world *world, uint32_t online,
                                       const muster_point *places, size_t place_count)
{
    if (online > MOST_PLAYERS || place_count > LIMIT_COUNT || (place_count > 0 && !places))
        return MUSTER_INVALID_ARGUMENT;
    if (!are_host_places(places, place_count)) return MUSTER_INVALID_ARGUMENT;
    const bool is_stored = balancer_set_players(&world->balancer, online, places, place_count);
    return is_stored ? MUSTER_OK : MUSTER_OUT_OF_MEMORY;
}

muster_status muster_world_set_quest_patrols(muster_world *world, uint32_t count)
{
    if (count > LIMIT_COUNT) return MUSTER_INVALID_ARGUMENT;
    Balancer *balancer = &world->balancer;
    quests_want(&balancer->quests, &balancer->caps, count, balancer->clock);
    return MUSTER_OK;
}

muster_status muster_world_add_object(muster_world *world, const char *class_name, muster_point at,
                                      double heading, uint64_t *id)
{
    uint64_t unwanted = 0;
    if (!id) id = &unwanted;
    *id = 0;
    if (!class_name || !is_host_place(at) || !is_host_number(heading))
        return MUSTER_INVALID_ARGUMENT;
    return roster_add_object(&world->balancer, str_from(class_name), at, heading, id);
}

// NULL for NULL.
static const muster_patrol *show_patrol(muster_world *world, Patrol *patrol)
{
    if (!patrol) return NULL;
    world->patrol = patrol_describe(&world->balancer, patrol);
    return &world->patrol;
}

const muster_patrol *muster_world_patrol(muster_world *world, uint64_t id)
{
    return show_patrol(world, roster_find_living(&world->balancer, id));
}

const muster_patrol *muster_world_live_patrol(muster_world *world, size_t index)
{
    const Balancer *balancer = &world->balancer;
    return show_patrol(world,
                       index < balancer->living.count ? balancer->living.items[index] : NULL);
}

bool muster_patrol_waypoint(const muster_patrol *patrol, size_t index, muster_point *at)
{
    if (index >= patrol->waypoints->count) return false;
    *at = route_waypoint(patrol->waypoints, (uint32_t)index);
    return true;
}

const muster_category *muster_world_category(muster_world *world, size_t index)
{
    const Caps *caps = &world->balancer.caps;
    return index < caps->count ? category_summary(&caps->categories[index], world->stage.now)
                               : NULL;
}

const muster_patrol_summary *muster_world_patrol_summary(muster_world *world, size_t index)
{
    Balancer *balancer = &world->balancer;
    if (index >= balancer->set->patrol_count) return NULL;
    return record_summary(&balancer->records[index], world->stage.now, world->shares);
}
