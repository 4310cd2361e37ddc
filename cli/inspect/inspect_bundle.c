// A bundle's tables, and its expressions disassembled.
#include <math.h>

#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "eval/codegen.h"
#include "output/json.h"
#include "output/table.h"
#include "output/units.h"

static Str category_name(const PatrolSet *set, const PatrolTable *patrol)
{
    return patrol->category == NO_CATEGORY ? STR("Global") : set->categories[patrol->category].name;
}

// Text

static void altitude_cell(Table *table, float altitude)
{
    table_cell(table, "%s", isinf(altitude) ? "-" : number_format(altitude).text);
}

static void print_ring(Arena *arena, const AmbientTable *world, const RingTable *ring)
{
    print_line(stdout, "  ring %s: every %s s, circles of %s m at %s m, removal beyond %s m",
               ring->name.start, seconds_text(ring->interval).text,
               number_format(ring->circle_radius).text, number_format(ring->spawn_radius).text,
               number_format(ring->max_radius).text);
    Table table = {arena, .alignment = "<>>>>>>"};
    table_cells(&table, "species|maxWorldCount|cost|spawnCount|groupSpawnRadius|minAlt|maxAlt");
    for (size_t i = 0; i < ring->species_count; i++) {
        const SpeciesTable *species = &ring->species[i];
        table_cell(&table, "%s", world->kinds[species->kind].name.start);
        table_cell(&table, "%u", (unsigned)species->max_world_count);
        table_cell(&table, "%s", number_format(species->cost).text);
        table_cell(&table, "%u", (unsigned)species->spawn_count);
        table_cell(&table, "%s", number_format(species->group_radius).text);
        altitude_cell(&table, species->min_altitude);
        altitude_cell(&table, species->max_altitude);
    }
    table_print(&table, stdout, 4);
}

static void print_patrols(Arena *arena, const PatrolSet *set)
{
    printf("\npatrols%s: %u, with %u location%s to roam\n", set->is_enabled ? "" : " (disabled)",
           (unsigned)set->patrol_count, (unsigned)set->location_count, plural(set->location_count));
    Table table = {arena, .alignment = "<>>>"};
    table_cells(&table, "category|MinPlayers|MaxPlayers|MaxPatrols");
    for (size_t i = 0; i < set->category_count; i++) {
        const CategoryTable *category = &set->categories[i];
        for (size_t j = 0; j < category->range_count; j++) {
            table_cell(&table, "%s", j == 0 ? category->name.start : "");
            table_cell(&table, "%d", (int)category->ranges[j].min_players);
            table_cell(&table, "%d", (int)category->ranges[j].max_players);
            table_cell(&table, "%d", (int)category->ranges[j].max_patrols);
        }
    }
    table_print(&table, stdout, 4);

    putchar('\n');
    table = (Table){arena, .alignment = "><<<>>"};
    table_cells(&table, "index|patrol|category|object|Chance|waypoints");
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        table_cell(&table, "%u", (unsigned)patrol->index);
        table_cell(&table, "%s", patrol->name.start);
        table_cell(&table, "%s", category_name(set, patrol).start);
        table_cell(&table, "%s", patrol->object_class.start);
        table_cell(&table, "%s", number_format(patrol->chance).text);
        table_cell(&table, "%u", (unsigned)patrol->waypoint_count);
    }
    table_print(&table, stdout, 4);
}

static void print_map(const NavMap *map)
{
    putchar('\n');
    print_line(stdout, "map %s: %u areas, %u links and %u places, %s landmarks; a unit is %s m",
               map->name.start, (unsigned)map->graph.area_count - 1,
               (unsigned)map->graph.link_count, (unsigned)map->place_count,
               map->guide ? "with" : "without", number_format(map->metres_per_unit).text);
}

static void print_formations(Arena *arena, FormationSet formations)
{
    putchar('\n');
    Table table = {arena, .alignment = "<>>"};
    table_cells(&table, "Formation|Fixed slots|Repeated slots");
    for (size_t i = 0; i < formations.count; i++) {
        const FormationTable *formation = &formations.items[i];
        table_cell(&table, "%s", formation->name.start);
        table_cell(&table, "%u", formation->fixed_count);
        table_cell(&table, "%u", formation->entry_count - formation->fixed_count);
    }
    table_print(&table, stdout, 0);
}

static void print_text_form(Arena *arena, const muster_bundle *bundle)
{
    printf("A bundle of format %u with %u world%s and %u expression%s.\n",
           (unsigned)bundle->version, (unsigned)bundle->ambient_count,
           plural(bundle->ambient_count), (unsigned)bundle->expression_count,
           plural(bundle->expression_count));
    for (size_t i = 0; i < bundle->ambient_count; i++) {
        const AmbientTable *world = &bundle->ambients[i];
        putchar('\n');
        print_line(stdout, "world %s: maxCost %s", world->name.start,
                   number_format(world->max_cost).text);
        for (size_t j = 0; j < world->ring_count; j++) print_ring(arena, world, &world->rings[j]);
    }
    if (bundle->formations.count > 0) print_formations(arena, bundle->formations);
    if (bundle->patrols) print_patrols(arena, bundle->patrols);
    if (bundle->map) print_map(bundle->map);
    if (bundle->terrain) {
        putchar('\n');
        print_terrain(bundle->terrain);
    }
    Buffer listing = {.memory = console_memory()};
    for (size_t i = 0; i < bundle->path_count; i++) {
        const muster_expression *expression = bundle->paths[i].expression;
        putchar('\n');
        print_line(stdout, "%s (%zu bytes)", bundle->paths[i].path.start, expression->stored_bytes);
        listing.count = 0;
        program_disassemble(&listing, &expression->program, expression->variables);
        print_indented(stdout, buffer_terminated(&listing), 4);
    }
    buffer_free(&listing);
}

// JSON

static cJSON *describe_species(const AmbientTable *world, const SpeciesTable *species)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(world->kinds[species->kind].name));
    json_set(json, "maxWorldCount", json_count(species->max_world_count));
    json_set(json, "cost", json_number(number_format(species->cost)));
    json_set(json, "spawnCount", json_count(species->spawn_count));
    json_set(json, "groupSpawnRadius", json_number(number_format(species->group_radius)));
    json_set(json, "minAlt", json_number(number_format(species->min_altitude)));
    json_set(json, "maxAlt", json_number(number_format(species->max_altitude)));
    return json;
}

static cJSON *describe_ring(const AmbientTable *world, const RingTable *ring)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(ring->name));
    json_set(json, "areaSpawnRadius", json_number(number_format(ring->spawn_radius)));
    json_set(json, "areaMaxRadius", json_number(number_format(ring->max_radius)));
    json_set(json, "spawnCircleRadius", json_number(number_format(ring->circle_radius)));
    json_set(json, "spawnInterval", json_number(seconds_text(ring->interval)));
    cJSON *species = json_set(json, "species", cJSON_CreateArray());
    for (size_t i = 0; i < ring->species_count; i++)
        json_append(species, describe_species(world, &ring->species[i]));
    return json;
}

static cJSON *describe_world(const AmbientTable *world)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "name", json_text(world->name));
    json_set(json, "maxCost", json_number(number_format(world->max_cost)));
    cJSON *rings = json_set(json, "rings", cJSON_CreateArray());
    for (size_t i = 0; i < world->ring_count; i++)
        json_append(rings, describe_ring(world, &world->rings[i]));
    return json;
}

static cJSON *describe_expression(const ExpressionPath *path)
{
    const muster_expression *expression = path->expression;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "path", json_text(path->path));
    cJSON *variables = json_set(json, "variables", cJSON_CreateArray());
    for (size_t i = 0; i < expression->program.variable_count; i++)
        json_append(variables, json_text(expression->variables[i]));

    Buffer listing = {.memory = console_memory()};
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

static void print_json(const muster_bundle *bundle)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("bundle"));
    json_set(json, "version", json_count(bundle->version));
    cJSON *worlds = json_set(json, "worlds", cJSON_CreateArray());
    for (size_t i = 0; i < bundle->ambient_count; i++)
        json_append(worlds, describe_world(&bundle->ambients[i]));
    cJSON *formations = json_set(json, "formations", cJSON_CreateArray());
    for (size_t i = 0; i < bundle->formations.count; i++)
        json_append(formations, json_text(bundle->formations.items[i].name));
    cJSON *patrols = json_set(json, "patrols", cJSON_CreateArray());
    for (size_t i = 0; bundle->patrols && i < bundle->patrols->patrol_count; i++)
        json_append(patrols, describe_patrol(bundle->patrols, &bundle->patrols->patrols[i]));
    json_set(json, "map", bundle->map ? describe_map(bundle->map) : cJSON_CreateNull());
    json_set(json, "terrain",
             bundle->terrain ? describe_terrain(bundle->terrain) : cJSON_CreateNull());
    cJSON *expressions = json_set(json, "expressions", cJSON_CreateArray());
    for (size_t i = 0; i < bundle->path_count; i++)
        json_append(expressions, describe_expression(&bundle->paths[i]));
    json_print_line(stdout, json);
}

void inspect_bundle(Arena *arena, const muster_bundle *bundle, bool as_json)
{
    if (as_json) {
        print_json(bundle);
    } else {
        print_text_form(arena, bundle);
    }
}
