// A bundle's tables with its expressions disassembled, and a terrain, alone or as one of them.
#include "output/inspect/inspect.h"

#include <math.h>

#include "eval/codegen.h"
#include "output/json.h"
#include "output/prose.h"
#include "output/table.h"
#include "runtime/terrain/path_ground.h"

// Terrain

// Fractions of the whole area.
typedef struct {
    double land, walkable, trees, houses;
} Shares;

static Shares shares_of(Memory *memory, const Terrain *terrain)
{
    Arena arena = {.memory = memory};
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
    return (Shares){.land = (double)land / cells,
                    .walkable = (double)walkable / cells,
                    .trees = (double)trees / (double)covers,
                    .houses = (double)houses / (double)covers};
}

static NumberText metres(double length)
{
    return number_format_decimals(length, 2);
}

static void append_terrain(Buffer *out, const Terrain *terrain)
{
    const muster_extent *extent = &terrain->extent;
    const Shares shares = shares_of(out->memory, terrain);
    buffer_format(out, "A terrain of %s x %s m: %u x %u heights, %s m apart, from %s to %s m.\n",
                  metres(extent->east).text, metres(extent->north).text, (unsigned)terrain->columns,
                  (unsigned)terrain->rows, number_format(terrain->cell).text,
                  metres(extent->lowest).text, metres(extent->highest).text);
    buffer_format(out, "With the sea at %s m, %.1f%% is land and %.1f%% can be walked.\n",
                  metres(extent->sea_level).text, 100 * shares.land, 100 * shares.walkable);
    if (shares.trees > 0 || shares.houses > 0)
        buffer_format(out, "%.1f%% has trees and %.1f%% houses.\n", 100 * shares.trees,
                      100 * shares.houses);
    for (size_t i = 0; i < terrain->zone_count; i++) {
        const TerrainZone *zone = &terrain->zones[i];
        prose_line(out, "  zone %zu%s%s: starts %s", i + 1, zone->name.length > 0 ? ", " : "",
                   zone->name.start, zone->starts_open ? "open" : "closed");
    }
}

static cJSON *describe_terrain(Memory *memory, const Terrain *terrain)
{
    const Shares shares = shares_of(memory, terrain);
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
    cJSON *zones = json_set_array(json, "zones");
    for (size_t i = 0; i < terrain->zone_count; i++) {
        const TerrainZone *zone = &terrain->zones[i];
        cJSON *item = json_append_object(zones);
        json_set(item, "name", json_text(zone->name));
        json_set(item, "open", cJSON_CreateBool(zone->starts_open));
    }
    return json;
}

void inspect_terrain(Inspection to, const Terrain *terrain)
{
    if (to.as_json) {
        json_append_line(to.out, describe_terrain(to.out->memory, terrain));
    } else {
        append_terrain(to.out, terrain);
    }
}

// Bundles as text

static Str category_name(const PatrolSet *set, const PatrolTable *patrol)
{
    return patrol->category == NO_CATEGORY ? STR("Global") : set->categories[patrol->category].name;
}

static void append_ring(Buffer *out, Arena *arena, const AmbientTable *world, const RingTable *ring)
{
    prose_line(out, "  ring %s: every %s s, circles of %s m at %s m, removal beyond %s m",
               ring->name.start, seconds_text(ring->interval).text,
               number_format(ring->circle_radius).text, number_format(ring->spawn_radius).text,
               number_format(ring->max_radius).text);
    Table table = {.arena = arena, .alignment = "<>>>>>>"};
    table_cells(&table, "species|maxWorldCount|cost|spawnCount|groupSpawnRadius|minAlt|maxAlt");
    for (size_t i = 0; i < ring->species_count; i++) {
        const SpeciesTable *species = &ring->species[i];
        table_cells(&table, "%s|%u|%s|%u|%s|%s|%s", world->kinds[species->kind].name.start,
                    (unsigned)species->max_world_count, number_format(species->cost).text,
                    (unsigned)species->spawn_count, number_format(species->group_radius).text,
                    isinf(species->min_altitude) ? "-" : number_format(species->min_altitude).text,
                    isinf(species->max_altitude) ? "-" : number_format(species->max_altitude).text);
    }
    table_append(out, &table, 4);
}

static void append_patrols(Buffer *out, Arena *arena, const PatrolSet *set)
{
    buffer_format(out, "\npatrols%s: %u, with %u location%s to roam\n",
                  set->is_enabled ? "" : " (disabled)", (unsigned)set->patrol_count,
                  (unsigned)set->location_count, plural(set->location_count));
    if (set->world.area_count > 0 || set->world.site_count > 0) {
        buffer_format(out, "their world: %u area%s, and %u place%s for objects\n",
                      (unsigned)set->world.area_count, plural(set->world.area_count),
                      (unsigned)set->world.site_count, plural(set->world.site_count));
    }
    Table table = {.arena = arena, .alignment = "<>>>"};
    table_cells(&table, "category|MinPlayers|MaxPlayers|MaxPatrols");
    for (size_t i = 0; i < set->category_count; i++) {
        const CategoryTable *category = &set->categories[i];
        for (size_t j = 0; j < category->range_count; j++) {
            table_cells(&table, "%s|%d|%d|%d", j == 0 ? category->name.start : "",
                        (int)category->ranges[j].min_players, (int)category->ranges[j].max_players,
                        (int)category->ranges[j].max_patrols);
        }
    }
    table_append(out, &table, 4);

    buffer_push(out, '\n');
    table = (Table){.arena = arena, .alignment = "><<<>>"};
    table_cells(&table, "index|patrol|category|object|Chance|waypoints");
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        table_cells(&table, "%u|%s|%s|%s|%s|%u", (unsigned)patrol->index, patrol->name.start,
                    category_name(set, patrol).start, patrol->object_class.start,
                    number_format(patrol->chance).text, (unsigned)patrol->waypoint_count);
    }
    table_append(out, &table, 4);
}

static void append_map(Buffer *out, const NavMap *map)
{
    buffer_push(out, '\n');
    prose_line(out, "map %s: %u areas, %u links and %u places, %s landmarks; a unit is %s m",
               map->name.start, (unsigned)map->graph.area_count - 1,
               (unsigned)map->graph.link_count, (unsigned)map->place_count,
               map->guide ? "with" : "without", number_format(map->metres_per_unit).text);
}

static void append_formations(Buffer *out, Arena *arena, FormationSet formations)
{
    buffer_push(out, '\n');
    Table table = {.arena = arena, .alignment = "<>>"};
    table_cells(&table, "Formation|Fixed slots|Repeated slots");
    for (size_t i = 0; i < formations.count; i++) {
        const FormationTable *formation = &formations.items[i];
        table_cells(&table, "%s|%u|%u", formation->name.start, formation->fixed_count,
                    formation->entry_count - formation->fixed_count);
    }
    table_append(out, &table, 0);
}

static void append_bundle(Buffer *out, Arena *arena, const muster_bundle *bundle)
{
    buffer_format(out, "A bundle of format %u with %u world%s and %u expression%s.\n",
                  (unsigned)bundle->version, (unsigned)bundle->ambient_count,
                  plural(bundle->ambient_count), (unsigned)bundle->expression_count,
                  plural(bundle->expression_count));
    for (size_t i = 0; i < bundle->ambient_count; i++) {
        const AmbientTable *world = &bundle->ambients[i];
        buffer_push(out, '\n');
        prose_line(out, "world %s: maxCost %s", world->name.start,
                   number_format(world->max_cost).text);
        for (size_t j = 0; j < world->ring_count; j++)
            append_ring(out, arena, world, &world->rings[j]);
    }
    if (bundle->formations.count > 0) append_formations(out, arena, bundle->formations);
    if (bundle->patrols) append_patrols(out, arena, bundle->patrols);
    if (bundle->map) append_map(out, bundle->map);
    if (bundle->terrain) {
        buffer_push(out, '\n');
        append_terrain(out, bundle->terrain);
    }
    Buffer listing = {.memory = out->memory};
    for (size_t i = 0; i < bundle->path_count; i++) {
        const muster_expression *expression = bundle->paths[i].expression;
        buffer_push(out, '\n');
        prose_line(out, "%s (%zu bytes)", bundle->paths[i].path.start, expression->stored_bytes);
        listing.count = 0;
        program_disassemble(&listing, &expression->program, expression->variables);
        prose_indented(out, buffer_text(&listing), 4);
    }
    buffer_free(&listing);
}

// Bundles as JSON

static cJSON *describe_ring(const AmbientTable *world, const RingTable *ring)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(ring->name));
    json_set(json, "areaSpawnRadius", json_number(number_format(ring->spawn_radius)));
    json_set(json, "areaMaxRadius", json_number(number_format(ring->max_radius)));
    json_set(json, "spawnCircleRadius", json_number(number_format(ring->circle_radius)));
    json_set(json, "spawnInterval", json_number(seconds_text(ring->interval)));
    cJSON *list = json_set_array(json, "species");
    for (size_t i = 0; i < ring->species_count; i++) {
        const SpeciesTable *species = &ring->species[i];
        cJSON *item = json_append_object(list);
        json_set(item, "name", json_text(world->kinds[species->kind].name));
        json_set(item, "maxWorldCount", json_count(species->max_world_count));
        json_set(item, "cost", json_number(number_format(species->cost)));
        json_set(item, "spawnCount", json_count(species->spawn_count));
        json_set(item, "groupSpawnRadius", json_number(number_format(species->group_radius)));
        json_set(item, "minAlt", json_number(number_format(species->min_altitude)));
        json_set(item, "maxAlt", json_number(number_format(species->max_altitude)));
    }
    return json;
}

static cJSON *describe_world(const AmbientTable *world)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(world->name));
    json_set(json, "maxCost", json_number(number_format(world->max_cost)));
    cJSON *rings = json_set_array(json, "rings");
    for (size_t i = 0; i < world->ring_count; i++)
        json_append(rings, describe_ring(world, &world->rings[i]));
    return json;
}

static cJSON *describe_expression(Memory *memory, const ExpressionPath *path)
{
    const muster_expression *expression = path->expression;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "path", json_text(path->path));
    cJSON *variables = json_set_array(json, "variables");
    for (size_t i = 0; i < expression->program.variable_count; i++)
        json_append(variables, json_text(expression->variables[i]));

    Buffer listing = {.memory = memory};
    program_disassemble(&listing, &expression->program, expression->variables);
    json_set(json, "disassembly", json_text(buffer_text(&listing)));
    buffer_free(&listing);
    return json;
}

static cJSON *describe_patrol(const PatrolSet *set, const PatrolTable *patrol)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "index", json_count(patrol->index));
    json_set(json, "name", json_text(patrol->name));
    json_set(json, "category", json_text(category_name(set, patrol)));
    json_set(json, "object_class", json_text(patrol->object_class));
    json_set(json, "chance", json_number(number_format(patrol->chance)));
    json_set(json, "waypoints", json_count(patrol->waypoint_count));
    return json;
}

static cJSON *describe_map(const NavMap *map)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(map->name));
    json_set(json, "metres_per_unit", json_number(number_format(map->metres_per_unit)));
    json_set(json, "areas", json_count(map->graph.area_count - 1));
    json_set(json, "links", json_count(map->graph.link_count));
    json_set(json, "places", json_count(map->place_count));
    json_set(json, "landmarks", cJSON_CreateBool(map->guide != NULL));
    return json;
}

static cJSON *describe_bundle(Memory *memory, const muster_bundle *bundle)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("bundle"));
    json_set(json, "version", json_count(bundle->version));
    cJSON *worlds = json_set_array(json, "worlds");
    for (size_t i = 0; i < bundle->ambient_count; i++)
        json_append(worlds, describe_world(&bundle->ambients[i]));
    cJSON *formations = json_set_array(json, "formations");
    for (size_t i = 0; i < bundle->formations.count; i++)
        json_append(formations, json_text(bundle->formations.items[i].name));
    cJSON *patrols = json_set_array(json, "patrols");
    for (size_t i = 0; bundle->patrols && i < bundle->patrols->patrol_count; i++)
        json_append(patrols, describe_patrol(bundle->patrols, &bundle->patrols->patrols[i]));
    json_set(json, "map", bundle->map ? describe_map(bundle->map) : cJSON_CreateNull());
    json_set(json, "terrain",
             bundle->terrain ? describe_terrain(memory, bundle->terrain) : cJSON_CreateNull());
    cJSON *expressions = json_set_array(json, "expressions");
    for (size_t i = 0; i < bundle->path_count; i++)
        json_append(expressions, describe_expression(memory, &bundle->paths[i]));
    return json;
}

void inspect_bundle(Inspection to, const muster_bundle *bundle)
{
    if (to.as_json) {
        json_append_line(to.out, describe_bundle(to.out->memory, bundle));
    } else {
        append_bundle(to.out, to.arena, bundle);
    }
}
