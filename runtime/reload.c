// Hands a running world another bundle.
//
// The world is set aside, and a new one is started in its place, since a world points into itself.
// The new one takes over what it can, and only reads the old one. So a failure is undone by putting
// the old one back.
#include "runtime/world.h"

// Names

// The world's own copies of the names in events, which must outlive the bundle that they came from.
typedef struct {
    Arena *arena;
    Map copies;
} Names;

// NULL for NULL. It allocates nothing for a name that it has had before.
static const char *copy_of(Names *names, const char *name)
{
    if (!name) return NULL;
    char *copy = map_get(&names->copies, str_from(name));
    if (copy) return copy;
    copy = arena_string(names->arena, str_from(name));
    if (copy) map_put(&names->copies, str_from(copy), copy);
    return copy;
}

static muster_event with_copies(Names *names, muster_event event)
{
    event.name = copy_of(names, event.name);
    event.category = copy_of(names, event.category);
    event.cap = copy_of(names, event.cap);
    return event;
}

// Holds what has been announced for the next step, and gives the host back the events of the last,
// which it may not have read yet. False if memory ran out, with the old stage as it was.
static bool take_events(Stage *stage, Stage *old)
{
    Names names = {.arena = &stage->arena, .copies.memory = &stage->memory};
    stage_swap_events(stage);
    for (size_t i = 0; i < stage->held.count; i++)
        stage->held.items[i] = with_copies(&names, stage->held.items[i]);
    for (size_t i = 0; i < old->events.count; i++) with_copies(&names, old->events.items[i]);
    if (!stage->memory.exhausted) {
        stage->events = old->events;
        old->events = (EventList){0};
        for (size_t i = 0; i < stage->events.count; i++)
            stage->events.items[i] = with_copies(&names, stage->events.items[i]);
    }
    map_free(&names.copies);
    return !stage->memory.exhausted;
}

// The world

// The options that would make the same world again.
static muster_world_options options_of(const muster_world *world)
{
    muster_world_options options = world->stage.host;
    options.name = world->spawner.population.table->name.start;
    options.systems = world->picks_systems ? options.systems : 0;
    options.spawner = world->picks_assumptions ? &world->spawner.options : NULL;
    options.balancer = &world->balancer.options;
    return options;
}

// False if memory ran out, with `old` as it was. Otherwise `old` may only be passed to world_end.
static bool take_over(muster_world *world, muster_world *old)
{
    Stage *stage = &world->stage;
    for (size_t i = 0; i < old->stage.held.count; i++)
        VEC_PUSH(&stage->memory, &stage->events, old->stage.held.items[i]);
    Arena scratch = {.memory = &stage->memory};
    const bool is_taken = balancer_take_over(&world->balancer, &old->balancer, &scratch) &&
                          spawner_take_over(&world->spawner, &old->spawner, &scratch) &&
                          take_events(stage, &old->stage);
    arena_free(&scratch);
    if (!is_taken) return false;

    const Players nobody = world->balancer.players;
    world->balancer.players = old->balancer.players;
    old->balancer.players = nobody;
    return true;
}

muster_status muster_world_reload(muster_world *world, const muster_bundle *bundle)
{
    if (!bundle) return MUSTER_INVALID_ARGUMENT;
    // Leaders catch up while the land that their routes point to is still the old one.
    for (size_t i = 0; i < world->balancer.roster.count; i++) {
        Patrol *patrol = world->balancer.roster.items[i];
        if (patrol->id != 0) patrol_leader(patrol, world->stage.now);
    }

    muster_world old = *world;
    const muster_world_options options = options_of(&old);
    muster_status status = world_start(world, bundle, &options, &old.stage);
    if (status == MUSTER_OK && !take_over(world, &old)) status = MUSTER_OUT_OF_MEMORY;
    if (status == MUSTER_OK) {
        world_end(&old);
    } else {
        world_end(world);
        *world = old;
    }
    return status;
}
