// Writes the terrain section of a bundle.
#include <math.h>

#include "base/limits.h"
#include "compile/bundle/sections.h"

static float altitude_or(ClassTree *tree, const Class *world, Str name, float fallback)
{
    const Found found = class_find(world, name);
    float altitude = 0;
    const bool is_set = found.entry && !found.class && found.entry->value.kind != CFG_ARRAY &&
                        !class_tree_cannot_know(tree, &found.entry->value) &&
                        class_tree_number(tree, &found.entry->value, &altitude);
    return is_set && fabsf(altitude) <= (float)LIMIT_MAGNITUDE ? altitude : fallback;
}

static void put_hills(Buffer *out, const BundleContents *contents)
{
    const size_t count_offset = bytes_put_placeholder(out);
    uint32_t count = 0;
    ClassTree *tree = contents->classes;
    for (size_t i = 0; contents->ambient && i < contents->ambient->world_count; i++) {
        if (!contents->ambient->worlds[i].is_usable) continue;
        const Class *worlds = class_find(&tree->root, STR("CfgWorlds")).class;
        const Class *world = class_find(worlds, contents->ambient->worlds[i].name).class;
        if (!world) world = &tree->root; // of a header that a world includes
        bytes_put_f32(out, altitude_or(tree, world, STR("minHillsAltitude"), DEFAULT_HILLS.low));
        bytes_put_f32(out, altitude_or(tree, world, STR("maxHillsAltitude"), DEFAULT_HILLS.high));
        count++;
    }
    bytes_patch_u32(out, count_offset, count);
}

static void put_zone(Buffer *out, const TerrainZone *zone)
{
    bytes_put_string(out, zone->name);
    bytes_put_f32(out, zone->west);
    bytes_put_f32(out, zone->south);
    bytes_put_f32(out, zone->east);
    bytes_put_f32(out, zone->north);
    bytes_put_f32(out, zone->radius);
    bytes_put_u8(out, zone->starts_open);
}

void put_terrain(Buffer *out, const BundleContents *contents)
{
    const Terrain *terrain = contents->terrain;
    bytes_put_u32(out, terrain->columns);
    bytes_put_u32(out, terrain->rows);
    bytes_put_f32(out, terrain->cell);
    bytes_put_f32(out, terrain->sea_level);
    bytes_put_u16(out, terrain->step_centimetres);
    bytes_put_u32(out, (uint32_t)terrain->sea_steps);
    bytes_put_u8(out, terrain->cover_shift);
    bytes_put_f32(out, terrain->steepest);
    bytes_put_f32(out, terrain->wading_depth);
    bytes_put_u32(out, terrain->zone_count);
    for (size_t i = 0; i < terrain->zone_count; i++) put_zone(out, &terrain->zones[i]);
    put_hills(out, contents);
    buffer_append(out, (Str){(const char *)terrain->heights, terrain_height_bytes(terrain)});
    buffer_append(out, (Str){(const char *)terrain->covers, terrain_cover_count(terrain)});
}
