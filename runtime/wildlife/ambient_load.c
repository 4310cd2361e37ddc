// Reads the ambient section of a bundle.
#include <math.h>

#include "base/limits.h"
#include "runtime/sections.h"

enum { SMALLEST_WORLD = 13, SMALLEST_KIND = 2, SMALLEST_RING = 25, SPECIES_BYTES = 32 };

static const char out_of_range[] = "an ambient entry is out of range";

static const char *load_species(const muster_bundle *bundle, const AmbientTable *world,
                                ByteReader *reader, SpeciesTable *species)
{
    species->kind = bytes_u32(reader);
    const uint32_t expression = bytes_u32(reader);
    species->max_world_count = bytes_u32(reader);
    species->spawn_count = bytes_u32(reader);
    species->cost = bytes_f32(reader);
    species->group_radius = bytes_f32(reader);
    species->min_altitude = bytes_f32(reader);
    species->max_altitude = bytes_f32(reader);
    if (species->kind >= world->kind_count || expression >= bundle->expression_count) {
        return "a species refers to something that is not there";
    }
    species->max_circle_count = &bundle->expressions[expression];
    const bool is_valid = species->max_world_count <= LIMIT_COUNT &&
                          species->spawn_count <= LIMIT_COUNT && is_amount(species->cost) &&
                          is_amount(species->group_radius) && !isnan(species->min_altitude) &&
                          !isnan(species->max_altitude);
    return is_valid ? NULL : out_of_range;
}

static const char *load_ring(muster_bundle *bundle, const AmbientTable *world, ByteReader *reader,
                             RingTable *ring)
{
    ring->name = bytes_string(reader);
    ring->spawn_radius = bytes_f32(reader);
    ring->max_radius = bytes_f32(reader);
    ring->circle_radius = bytes_f32(reader);
    const uint64_t interval = bytes_u64(reader);
    if (!is_amount(ring->spawn_radius) || !is_amount(ring->max_radius) ||
        !is_amount(ring->circle_radius) || interval < SHORTEST_INTERVAL ||
        interval > (uint64_t)LIMIT_MAGNITUDE * MICROSECONDS_PER_SECOND) {
        return out_of_range;
    }
    ring->interval = (int64_t)interval;

    SpeciesTable *species =
        LOAD_ARRAY(bundle, reader, SpeciesTable, SPECIES_BYTES, &ring->species_count);
    ring->species = species;
    const char *fault = NULL;
    for (size_t i = 0; i < ring->species_count && !fault; i++) {
        fault = load_species(bundle, world, reader, &species[i]);
    }
    return fault;
}

static const char *load_kinds(muster_bundle *bundle, ByteReader *reader, AmbientTable *world)
{
    KindTable *kinds = LOAD_ARRAY(bundle, reader, KindTable, SMALLEST_KIND, &world->kind_count);
    world->kinds = kinds;
    for (size_t i = 0; i < world->kind_count; i++) {
        const Str name = bytes_string(reader);
        const uint8_t habitat = bytes_u8(reader);
        if (habitat > HABITAT_WATER) return out_of_range;
        kinds[i] = (KindTable){name, (Habitat)habitat};
    }
    return NULL;
}

static const char *load_world(muster_bundle *bundle, ByteReader *reader, AmbientTable *world)
{
    world->name = bytes_string(reader);
    world->max_cost = bytes_f32(reader);
    if (!is_amount(world->max_cost)) return out_of_range;
    const char *fault = load_kinds(bundle, reader, world);
    if (fault) return fault;

    RingTable *rings = LOAD_ARRAY(bundle, reader, RingTable, SMALLEST_RING, &world->ring_count);
    world->rings = rings;
    if (world->ring_count > LIMIT_RINGS) return "a world has too many rings";
    for (size_t i = 0; i < world->ring_count && !fault; i++) {
        fault = load_ring(bundle, world, reader, &rings[i]);
    }
    return fault;
}

const char *load_ambients(muster_bundle *bundle, ByteReader *reader)
{
    AmbientTable *worlds =
        LOAD_ARRAY(bundle, reader, AmbientTable, SMALLEST_WORLD, &bundle->ambient_count);
    bundle->ambients = worlds;
    const char *fault = NULL;
    for (size_t i = 0; i < bundle->ambient_count && !fault; i++) {
        fault = load_world(bundle, reader, &worlds[i]);
    }
    return fault;
}
