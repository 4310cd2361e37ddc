// What `muster inspect` shows for a terrain.
#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "runtime/terrain/trek_ground.h"

// Of the whole area.
typedef struct {
    double land, walkable, trees, houses;
} Shares;

static Shares shares_of(const Terrain *terrain)
{
    Arena arena = {.memory = console_memory()};
    Ground ground;
    size_t land = 0;
    size_t walkable = 0;
    const bool has_ground = ground_start(&ground, &arena, terrain);
    for (uint32_t y = 0; has_ground && y < terrain->rows; y++) {
        for (uint32_t x = 0; x < terrain->columns; x++) {
            land += terrain_steps(terrain, x, y) >= 0;
            walkable += *ground_byte(&ground, (Cell){x, y}) != 0;
        }
    }
    arena_free(&arena);

    const size_t covers = terrain_cover_count(terrain);
    size_t trees = 0;
    size_t houses = 0;
    for (size_t i = 0; i < covers; i++) {
        trees += cover_level(terrain->covers[i], COVER_TREES) > 0;
        houses += cover_level(terrain->covers[i], COVER_HOUSES) > 0;
    }
    const double cells = (double)terrain->columns * terrain->rows;
    return (Shares){(double)land / cells, (double)walkable / cells, (double)trees / (double)covers,
                    (double)houses / (double)covers};
}

static NumberText metres(double length)
{
    return number_format_decimals(length, 2);
}

void print_terrain(const Terrain *terrain)
{
    const muster_extent *extent = &terrain->extent;
    const Shares shares = shares_of(terrain);
    printf("A terrain of %s x %s m: %u x %u heights, %s m apart, from %s to %s m.\n",
           metres(extent->east).text, metres(extent->north).text, (unsigned)terrain->columns,
           (unsigned)terrain->rows, number_format(terrain->cell).text, metres(extent->lowest).text,
           metres(extent->highest).text);
    printf("With the sea at %s m, %.1f%% is land and %.1f%% can be walked.\n",
           metres(extent->sea_level).text, 100 * shares.land, 100 * shares.walkable);
    if (shares.trees > 0 || shares.houses > 0)
        printf("%.1f%% has trees and %.1f%% houses.\n", 100 * shares.trees, 100 * shares.houses);
    for (size_t i = 0; i < terrain->zone_count; i++) {
        const TerrainZone *zone = &terrain->zones[i];
        print_line(stdout, "  zone %zu%s%s: starts %s", i + 1, zone->name.length > 0 ? ", " : "",
                   zone->name.start, zone->starts_open ? "open" : "closed");
    }
}

static cJSON *describe_zone(const TerrainZone *zone)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(zone->name));
    json_set(json, "open", cJSON_CreateBool(zone->starts_open));
    return json;
}

cJSON *describe_terrain(const Terrain *terrain)
{
    const Shares shares = shares_of(terrain);
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("terrain"));
    json_set(json, "columns", json_count(terrain->columns));
    json_set(json, "rows", json_count(terrain->rows));
    json_set(json, "cell_size", json_number(number_format(terrain->cell)));
    json_set(json, "lowest", json_number(metres(terrain->extent.lowest)));
    json_set(json, "highest", json_number(metres(terrain->extent.highest)));
    json_set(json, "sea_level", json_number(number_format(terrain->sea_level)));
    json_set(json, "land", json_number(number_format_decimals(shares.land, 4)));
    json_set(json, "walkable", json_number(number_format_decimals(shares.walkable, 4)));
    json_set(json, "trees", json_number(number_format_decimals(shares.trees, 4)));
    json_set(json, "houses", json_number(number_format_decimals(shares.houses, 4)));
    cJSON *zones = json_set(json, "zones", cJSON_CreateArray());
    for (size_t i = 0; i < terrain->zone_count; i++)
        json_append(zones, describe_zone(&terrain->zones[i]));
    return json;
}

void inspect_terrain(const Terrain *terrain, bool as_json)
{
    if (as_json) {
        json_print_line(stdout, describe_terrain(terrain));
    } else {
        print_terrain(terrain);
    }
}
