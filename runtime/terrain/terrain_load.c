// Reads the terrain section of a bundle. Any heights and covers make a terrain, so only what
// describes them needs checking.
#include <math.h>

#include "runtime/sections.h"
#include "runtime/terrain/pathfinder.h"

enum { SMALLEST_ZONE = 22, HILLS_BYTES = 8 };

static const char out_of_range[] = "a value of its terrain is out of range";

static bool is_coordinate(float value)
{
    return is_amount(fabsf(value));
}

static bool is_side(uint32_t cells)
{
    return cells >= 1 && cells <= LIMIT_TERRAIN_SIDE;
}

static bool load_header(ByteReader *reader, Terrain *terrain)
{
    enum { MOST_SEA_STEPS = 1 << 24 };
    terrain->columns = bytes_u32(reader);
    terrain->rows = bytes_u32(reader);
    terrain->cell = bytes_f32(reader);
    terrain->sea_level = bytes_f32(reader);
    terrain->step_centimetres = bytes_u16(reader);
    terrain->sea_steps = (int32_t)bytes_u32(reader);
    terrain->cover_shift = bytes_u8(reader);
    terrain->steepest = bytes_f32(reader);
    terrain->wading_depth = bytes_f32(reader);
    return is_side(terrain->columns) && is_side(terrain->rows) &&
           terrain->cell >= (float)LIMIT_SMALLEST_CELL && terrain->cell <= LIMIT_TERRAIN_CELL &&
           is_coordinate(terrain->sea_level) && terrain->step_centimetres > 0 &&
           terrain->sea_steps >= -MOST_SEA_STEPS && terrain->sea_steps <= MOST_SEA_STEPS &&
           terrain->cover_shift <= TERRAIN_LARGEST_SHIFT && is_amount(terrain->steepest) &&
           is_amount(terrain->wading_depth);
}

static bool load_zone(ByteReader *reader, TerrainZone *zone)
{
    zone->name = bytes_string(reader);
    zone->west = bytes_f32(reader);
    zone->south = bytes_f32(reader);
    zone->east = bytes_f32(reader);
    zone->north = bytes_f32(reader);
    zone->radius = bytes_f32(reader);
    const uint8_t starts_open = bytes_u8(reader);
    zone->starts_open = starts_open != 0;
    return is_coordinate(zone->west) && is_coordinate(zone->south) && is_coordinate(zone->east) &&
           is_coordinate(zone->north) && zone->west <= zone->east && zone->south <= zone->north &&
           is_amount(zone->radius) && starts_open <= 1;
}

static bool load_zones(muster_bundle *bundle, ByteReader *reader, Terrain *terrain)
{
    TerrainZone *zones =
        LOAD_ARRAY(bundle, reader, TerrainZone, SMALLEST_ZONE, &terrain->zone_count);
    terrain->zones = zones;
    bool is_valid = terrain->zone_count <= LIMIT_TERRAIN_ZONES;
    for (size_t i = 0; i < terrain->zone_count && is_valid; i++)
        is_valid = load_zone(reader, &zones[i]);
    return is_valid;
}

static bool load_hills(muster_bundle *bundle, ByteReader *reader, Terrain *terrain)
{
    uint32_t count = 0;
    Hills *hills = LOAD_ARRAY(bundle, reader, Hills, HILLS_BYTES, &count);
    terrain->hills = hills;
    bool is_valid = count == bundle->ambient_count;
    for (size_t i = 0; i < count && is_valid; i++) {
        hills[i].low = bytes_f32(reader);
        hills[i].high = bytes_f32(reader);
        is_valid = is_coordinate(hills[i].low) && is_coordinate(hills[i].high);
    }
    return is_valid;
}

static bool has_walkers(const PatrolSet *set)
{
    for (size_t i = 0; set && i < set->patrol_count; i++) {
        if (patrol_walks(&set->patrols[i])) return true;
    }
    return false;
}

const char *load_terrain(muster_bundle *bundle, ByteReader *reader)
{
    Terrain *terrain = ARENA_NEW(&bundle->arena, Terrain);
    if (!terrain || !load_header(reader, terrain) || !load_zones(bundle, reader, terrain) ||
        !load_hills(bundle, reader, terrain)) {
        return out_of_range;
    }
    terrain->heights = (const uint8_t *)bytes_take(reader, terrain_height_bytes(terrain)).start;
    terrain->covers = (const uint8_t *)bytes_take(reader, terrain_cover_count(terrain)).start;
    bundle->terrain = terrain;
    if (reader->failed) return NULL;
    terrain->extent = terrain_measure(terrain);
    // Every world of the bundle will need them, and they take longer to build than all the rest.
    if (has_walkers(bundle->patrols))
        terrain->path_tables = path_tables_build(&bundle->arena, terrain);
    return NULL;
}
