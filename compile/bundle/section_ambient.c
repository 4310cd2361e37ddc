// Writes the ambient section of a bundle.
#include <math.h>

#include "compile/bundle/sections.h"
#include "compile/configs/stock.h"
#include "runtime/wildlife/spawner_options.h"

// Numbers the distinct species names of a world as it writes them.
static void put_kinds(Buffer *out, const AmbientWorld *world, Arena *scratch, Map *indexes)
{
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    for (size_t i = 0; i < world->ring_count; i++) {
        for (size_t j = 0; j < world->rings[i].species_count; j++) {
            const Str name = class_name(world->rings[i].species[j].block.class);
            if (map_get(indexes, name)) continue;
            map_put(indexes, name, arena_copy(scratch, &count, 1, sizeof count));
            bytes_put_string(out, name);
            bytes_put_u8(out, (uint8_t)stock_habitat(name));
            count++;
        }
    }
    bytes_patch_u32(out, count_offset, count);
}

static float value_or(const AmbientBlock *block, size_t key, float fallback)
{
    return field_is_set(block, key) ? field_value(block, key) : fallback;
}

static void put_species(Buffer *out, const AmbientSpecies *species, const Map *kinds)
{
    const AmbientBlock *block = &species->block;
    const uint32_t *kind = map_get(kinds, class_name(block->class));
    bytes_put_u32(out, kind ? *kind : 0);
    bytes_put_u32(out, species->max_circle_count->index);
    bytes_put_u32(out, (uint32_t)field_value(block, SPECIES_MAX_WORLD_COUNT));
    bytes_put_u32(out, (uint32_t)field_value(block, SPECIES_SPAWN_COUNT));
    bytes_put_f32(out, field_value(block, SPECIES_COST));
    bytes_put_f32(out, field_value(block, SPECIES_GROUP_RADIUS));
    bytes_put_f32(out, value_or(block, SPECIES_MIN_ALTITUDE, -INFINITY));
    bytes_put_f32(out, value_or(block, SPECIES_MAX_ALTITUDE, INFINITY));
}

static void put_ring(Buffer *out, const AmbientRing *ring, const Map *kinds)
{
    const AmbientBlock *block = &ring->block;
    const double interval =
        round((double)field_value(block, RING_INTERVAL) * MICROSECONDS_PER_SECOND);
    bytes_put_string(out, class_name(block->class));
    bytes_put_f32(out, field_value(block, RING_SPAWN_RADIUS));
    bytes_put_f32(out, field_value(block, RING_MAX_RADIUS));
    bytes_put_f32(out, field_value(block, RING_CIRCLE_RADIUS));
    bytes_put_u64(out, (uint64_t)fmax(interval, SHORTEST_INTERVAL));
    bytes_put_u32(out, (uint32_t)ring->species_count);
    for (size_t i = 0; i < ring->species_count; i++) put_species(out, &ring->species[i], kinds);
}

static void put_world(Buffer *out, const AmbientWorld *world)
{
    Arena scratch = {.memory = out->memory};
    Map kinds = {out->memory, .ignores_case = true};
    bytes_put_string(out, world->name);
    bytes_put_f32(out, value_or(&world->block, WORLD_MAX_COST, 0));
    put_kinds(out, world, &scratch, &kinds);
    bytes_put_u32(out, (uint32_t)world->ring_count);
    for (size_t i = 0; i < world->ring_count; i++) put_ring(out, &world->rings[i], &kinds);
    map_free(&kinds);
    arena_free(&scratch);
}

void put_ambients(Buffer *out, const BundleContents *contents)
{
    const AmbientModel *ambient = contents->ambient;
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    for (size_t i = 0; i < ambient->world_count; i++) {
        if (!ambient->worlds[i].is_usable) continue;
        put_world(out, &ambient->worlds[i]);
        count++;
    }
    bytes_patch_u32(out, count_offset, count);
}

void put_spawner(Buffer *out, const BundleContents *contents)
{
    muster_spawner_options options = *contents->spawner;
    uint64_t bias = 0;
    memcpy(&bias, &options.front_bias, sizeof bias);
    unsigned switches = 0;
    for (size_t i = 0; i < SPAWNER_SWITCH_COUNT; i++)
        switches |= (unsigned)*spawner_switch(&options, i) << i;
    bytes_put_u64(out, bias);
    bytes_put_u8(out, (uint8_t)options.circles_per_interval);
    bytes_put_u8(out, (uint8_t)options.rounding);
    bytes_put_u16(out, (uint16_t)switches);
}
