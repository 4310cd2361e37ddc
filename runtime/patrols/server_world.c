// The world that a server's tree describes: its section of a bundle, and where it is dangerous.
#include <math.h>

#include "runtime/sections.h"

enum { SMALLEST_AREA = 10, POINT_BYTES = 12, SITE_BYTES = 16, SUPPLY_BYTES = 17 };

const WorldArea *dangerous_area_at(const ServerWorld *world, double x, double y)
{
    for (size_t i = 0; i < world->area_count; i++) {
        const WorldArea *area = &world->areas[i];
        if (area->kind == WORLD_SAFE_ZONE) continue;
        const double east = x - (double)area->points->x;
        const double north = y - (double)area->points->y;
        if (east * east + north * north < (double)area->radius * (double)area->radius) return area;
    }
    return NULL;
}

static bool load_area(muster_bundle *bundle, ByteReader *reader, WorldArea *area)
{
    area->name = bytes_string(reader);
    const uint8_t kind = bytes_u8(reader);
    area->kind = (WorldAreaKind)kind;
    area->radius = bytes_f32(reader);
    bool is_valid = kind < WORLD_AREA_KIND_COUNT && is_amount(area->radius);
    Waypoint *points = LOAD_ARRAY(bundle, reader, Waypoint, POINT_BYTES, &area->point_count);
    area->points = points;
    for (size_t i = 0; i < area->point_count; i++) points[i] = load_waypoint(reader, &is_valid);
    return is_valid &&
           (area->point_count == 1 || (area->point_count >= 3 && kind == WORLD_SAFE_ZONE));
}

static bool load_supply(const PatrolSet *set, ByteReader *reader, ObjectSupply *supply)
{
    supply->patrol = bytes_u32(reader);
    const uint8_t source = bytes_u8(reader);
    supply->source = (ObjectSource)source;
    supply->count = bytes_u32(reader);
    supply->first_site = bytes_u32(reader);
    supply->site_count = bytes_u32(reader);
    return supply->patrol < set->patrol_count &&
           set->patrols[supply->patrol].object_class.length > 0 && source < OBJECT_SOURCE_COUNT &&
           supply->count <= (supply->site_count > 0 ? supply->site_count : LIMIT_COUNT) &&
           (uint64_t)supply->first_site + supply->site_count <= set->world.site_count;
}

const char *load_server_world(muster_bundle *bundle, ByteReader *reader)
{
    PatrolSet *set = (PatrolSet *)bundle->patrols; // the bundle's own, and still being loaded
    if (!set) return "it has a server's world, but no patrols";
    ServerWorld *world = &set->world;

    WorldArea *areas = LOAD_ARRAY(bundle, reader, WorldArea, SMALLEST_AREA, &world->area_count);
    world->areas = areas;
    bool is_valid = world->area_count <= LIMIT_WORLD_AREAS;
    for (size_t i = 0; i < world->area_count; i++) is_valid &= load_area(bundle, reader, &areas[i]);

    ObjectSite *sites = LOAD_ARRAY(bundle, reader, ObjectSite, SITE_BYTES, &world->site_count);
    world->sites = sites;
    for (size_t i = 0; i < world->site_count; i++) {
        sites[i].at = load_waypoint(reader, &is_valid);
        sites[i].heading = bytes_f32(reader);
        is_valid &= is_amount(fabsf(sites[i].heading));
    }

    ObjectSupply *supplies =
        LOAD_ARRAY(bundle, reader, ObjectSupply, SUPPLY_BYTES, &world->supply_count);
    world->supplies = supplies;
    for (size_t i = 0; i < world->supply_count; i++) {
        is_valid &= load_supply(set, reader, &supplies[i]) &&
                    (i == 0 || supplies[i - 1].patrol <= supplies[i].patrol);
    }
    return is_valid ? NULL : "an area or an object of its server is out of range";
}
