// The writer of a section appends its content alone, and is called only if its part of `contents`
// is there.
#include "compile/bundle/bundle_writer.h"

#include <math.h>
#include <stdlib.h>

#include "base/class_path.h"
#include "compile/configs/stock.h"
#include "compile/maps/navigation/nav_map.h"
#include "eval/codegen.h"
#include "runtime/bundle_format.h"
#include "runtime/wildlife/spawner.h"

// Expressions

static void put_expression(Buffer *out, const Expr *expr)
{
    bytes_put_u32(out, expr->variable_count);
    for (size_t i = 0; i < expr->variable_count; i++) bytes_put_string(out, expr->variables[i]);

    Arena scratch = {.memory = out->memory};
    const Str code = expr_generate(&scratch, expr);
    bytes_put_u32(out, (uint32_t)code.length);
    buffer_append(out, code);
    arena_free(&scratch);
}

static int compare_paths(const void *a, const void *b)
{
    return class_path_compare(((const ConfigExpressionPath *)a)->path,
                              ((const ConfigExpressionPath *)b)->path);
}

static void put_paths(Buffer *out, const ConfigExpressions *expressions)
{
    Arena scratch = {.memory = out->memory};
    const size_t count = expressions->paths.count;
    ConfigExpressionPath *paths =
        arena_copy(&scratch, expressions->paths.items, count, sizeof *paths);
    if (paths) qsort(paths, count, sizeof *paths, compare_paths);

    bytes_put_u32(out, (uint32_t)count);
    for (size_t i = 0; paths && i < count; i++) {
        bytes_put_string(out, paths[i].path);
        bytes_put_u32(out, paths[i].expression->index);
    }
    arena_free(&scratch);
}

static void put_expressions(Buffer *out, const BundleContents *contents)
{
    const ConfigExpressions *expressions = contents->expressions;
    bytes_put_u32(out, expressions->usable_count);
    for (size_t i = 0; i < expressions->all.count; i++) {
        if (expressions->all.items[i]->is_usable)
            put_expression(out, expressions->all.items[i]->expr);
    }
    put_paths(out, expressions);
}

// Wildlife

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

static void put_ambients(Buffer *out, const BundleContents *contents)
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

static void put_spawner(Buffer *out, const BundleContents *contents)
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

// Formations

static void put_formation(Buffer *out, const FormationTable *table)
{
    bytes_put_string(out, table->name);
    bytes_put_u32(out, table->fixed_count);
    bytes_put_u32(out, table->entry_count);
    for (size_t i = 0; i < table->entry_count; i++) {
        const FormationEntry *entry = &table->entries[i];
        bytes_put_u32(out, (uint32_t)entry->reference);
        bytes_put_f32(out, entry->right);
        bytes_put_f32(out, entry->ahead);
        bytes_put_f32(out, entry->watch);
    }
}

static void put_formations(Buffer *out, const BundleContents *contents)
{
    const FormationModel *model = contents->formations;
    bytes_put_u32(out, (uint32_t)model->usable_count);
    for (size_t i = 0; i < model->count; i++) {
        if (model->shapes[i].is_usable) put_formation(out, &model->shapes[i].table);
    }
}

// Patrols

// JSON can spell a NUL, at which a stored name ends.
static void put_name(Buffer *out, Str name)
{
    bytes_put_string(out, name.length > 0 ? str_cut(&name, '\0') : STR(""));
}

static void put_waypoint(Buffer *out, Waypoint waypoint)
{
    bytes_put_f32(out, waypoint.x);
    bytes_put_f32(out, waypoint.y);
    bytes_put_f32(out, waypoint.z);
}

static void put_category(Buffer *out, const CategoryTable *category)
{
    put_name(out, category->name);
    bytes_put_u32(out, category->range_count);
    for (size_t i = 0; i < category->range_count; i++) {
        bytes_put_u32(out, (uint32_t)category->ranges[i].min_players);
        bytes_put_u32(out, (uint32_t)category->ranges[i].max_players);
        bytes_put_u32(out, (uint32_t)category->ranges[i].max_patrols);
    }
}

static uint8_t flags_of(const PatrolTable *patrol)
{
    return (uint8_t)((patrol->is_refused ? PATROL_IS_REFUSED : 0) |
                     (patrol->persists ? PATROL_PERSISTS : 0) |
                     (patrol->starts_anywhere ? PATROL_STARTS_ANYWHERE : 0) |
                     (patrol->is_triggered_by_ai ? PATROL_IS_TRIGGERED_BY_AI : 0) |
                     (patrol->spawns_in_contamination ? PATROL_SPAWNS_IN_CONTAMINATION : 0));
}

static void put_patrol(Buffer *out, const PatrolTable *patrol)
{
    put_name(out, patrol->name);
    put_name(out, patrol->object_class);
    bytes_put_u32(out, patrol->index);
    bytes_put_u32(out, patrol->category);
    bytes_put_u8(out, flags_of(patrol));
    bytes_put_u8(out, (uint8_t)patrol->behaviour);
    bytes_put_u8(out, (uint8_t)patrol->pace);
    bytes_put_u8(out, (uint8_t)patrol->shape);
    bytes_put_u32(out, patrol->fewest_soldiers);
    bytes_put_u32(out, patrol->most_soldiers);
    bytes_put_u32(out, (uint32_t)patrol->despawn_time);
    bytes_put_u32(out, (uint32_t)patrol->respawn_time);
    bytes_put_f32(out, patrol->formation_scale);
    bytes_put_f32(out, patrol->formation_looseness);
    bytes_put_f32(out, patrol->chance);
    bytes_put_f32(out, patrol->min_distance);
    bytes_put_f32(out, patrol->max_distance);
    bytes_put_f32(out, patrol->despawn_radius);
    bytes_put_f32(out, patrol->min_spread);
    bytes_put_f32(out, patrol->max_spread);
    bytes_put_u32(out, patrol->waypoint_count);
    for (size_t i = 0; i < patrol->waypoint_count; i++) put_waypoint(out, patrol->waypoints[i]);
}

static void put_location(Buffer *out, const LocationTable *location)
{
    put_name(out, location->name);
    put_waypoint(out, location->at);
    bytes_put_f32(out, location->radius);
}

static void put_patrols(Buffer *out, const BundleContents *contents)
{
    const PatrolSet *set = contents->patrols;
    bytes_put_u8(out, set->is_enabled);
    bytes_put_u32(out, set->category_count);
    for (size_t i = 0; i < set->category_count; i++) put_category(out, &set->categories[i]);
    bytes_put_u32(out, set->global);
    bytes_put_u32(out, set->quest);
    bytes_put_u32(out, set->patrol_count);
    for (size_t i = 0; i < set->patrol_count; i++) put_patrol(out, &set->patrols[i]);
    bytes_put_u32(out, set->location_count);
    for (size_t i = 0; i < set->location_count; i++) put_location(out, &set->locations[i]);
}

static uint32_t count_passive(const PatrolSet *set)
{
    uint32_t count = 0;
    for (size_t i = 0; i < set->patrol_count; i++) count += set->patrols[i].is_passive;
    return count;
}

static void put_passive(Buffer *out, const BundleContents *contents)
{
    const PatrolSet *set = contents->patrols;
    bytes_put_u32(out, count_passive(set));
    for (uint32_t i = 0; i < set->patrol_count; i++) {
        if (set->patrols[i].is_passive) bytes_put_u32(out, i);
    }
}

static void put_soldiers(Buffer *out, const BundleContents *contents)
{
    const PatrolSet *set = contents->patrols;
    bytes_put_u32(out, set->patrol_count);
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        put_name(out, patrol->faction);
        put_name(out, patrol->loadout);
        bytes_put_u32(out, patrol->unit_count);
        for (size_t j = 0; j < patrol->unit_count; j++) put_name(out, str_from(patrol->units[j]));
    }
}

static void put_world_area(Buffer *out, const WorldArea *area)
{
    put_name(out, area->name);
    bytes_put_u8(out, (uint8_t)area->kind);
    bytes_put_f32(out, area->radius);
    bytes_put_u32(out, area->point_count);
    for (size_t i = 0; i < area->point_count; i++) put_waypoint(out, area->points[i]);
}

static void put_supply(Buffer *out, const ObjectSupply *supply)
{
    bytes_put_u32(out, supply->patrol);
    bytes_put_u8(out, (uint8_t)supply->source);
    bytes_put_u32(out, supply->count);
    bytes_put_u32(out, supply->first_site);
    bytes_put_u32(out, supply->site_count);
}

static bool has_server_world(const PatrolSet *set)
{
    return set && (set->world.area_count > 0 || set->world.supply_count > 0);
}

static void put_server_world(Buffer *out, const BundleContents *contents)
{
    const ServerWorld *world = &contents->patrols->world;
    bytes_put_u32(out, world->area_count);
    for (size_t i = 0; i < world->area_count; i++) put_world_area(out, &world->areas[i]);
    bytes_put_u32(out, world->site_count);
    for (size_t i = 0; i < world->site_count; i++) {
        put_waypoint(out, world->sites[i].at);
        bytes_put_f32(out, world->sites[i].heading);
    }
    bytes_put_u32(out, world->supply_count);
    for (size_t i = 0; i < world->supply_count; i++) put_supply(out, &world->supplies[i]);
}

// The map and its landmarks

static void put_point(Buffer *out, NavPoint point)
{
    bytes_put_f32(out, point.x);
    bytes_put_f32(out, point.y);
    bytes_put_f32(out, point.z);
}

static void put_area(Buffer *out, const NavArea *area, const NavShape *shape)
{

    put_point(out, shape->centre);
    bytes_put_f32(out, area->pace);
    bytes_put_u32(out, shape->needs);
    bytes_put_u8(out, shape->flags);
    bytes_put_u8(out, shape->door);
    bytes_put_u8(out, (uint8_t)area->exit_count);
    if (!(shape->flags & NAV_CAN_STAY)) return;
    put_point(out, shape->low);
    put_point(out, shape->high);
}

static void put_link(Buffer *out, const NavLink *link)
{
    put_point(out, link->start);
    put_point(out, link->end);
    bytes_put_u32(out, link->to);

    bytes_put_u16(out, link->time);
    bytes_put_u8(out, link->kind);
    bytes_put_u8(out, (uint8_t)(link->needs >> LINK_TEAMS_SHIFT));
}

static void put_plane(Buffer *out, const NavPlane *plane)
{
    put_point(out, plane->normal);
    bytes_put_f32(out, plane->distance);
}

static void put_node(Buffer *out, const NavNode *node)
{
    bytes_put_u32(out, node->plane);
    bytes_put_u32(out, (uint32_t)node->children[0]);
    bytes_put_u32(out, (uint32_t)node->children[1]);
}

static void put_place(Buffer *out, const muster_place *place)
{
    bytes_put_string(out, str_from(place->name));
    bytes_put_string(out, str_from(place->kind));
    put_point(out, nav_point(vec3_from_host(place->point)));
    bytes_put_u8(out, (uint8_t)place->door);
}

static void put_map(Buffer *out, const NavMap *map)
{
    const NavGraph *graph = &map->graph;
    bytes_put_string(out, map->name);
    bytes_put_f32(out, map->metres_per_unit);
    bytes_put_f32(out, map->step_height);
    bytes_put_u32(out, graph->area_count);
    for (size_t i = 0; i < graph->area_count; i++) put_area(out, &graph->areas[i], &map->shapes[i]);
    bytes_put_u32(out, graph->link_count);
    for (size_t i = 0; i < graph->link_count; i++) put_link(out, &graph->links[i]);
    bytes_put_u32(out, map->plane_count);
    for (size_t i = 0; i < map->plane_count; i++) put_plane(out, &map->planes[i]);
    bytes_put_u32(out, map->node_count);
    for (size_t i = 0; i < map->node_count; i++) put_node(out, &map->nodes[i]);
    bytes_put_u32(out, map->place_count);
    for (size_t i = 0; i < map->place_count; i++) put_place(out, &map->places[i]);
}

static void put_height(Buffer *out, int16_t height, int16_t before)
{
    const int code = HEIGHT_UNCHANGED + height - before;
    const bool fits = code > 0 && code <= UINT8_MAX;
    bytes_put_u8(out, fits ? (uint8_t)code : 0);
    if (!fits) bytes_put_u16(out, (uint16_t)height);
}

static void put_landmarks(Buffer *out, const NavGraph *graph, const NavGuide *guide)
{
    bytes_put_u32(out, guide->mark_travel);
    for (size_t i = 0; i < graph->area_count; i++) bytes_put_u64(out, guide->marks[i]);
    for (size_t i = 0; i < NAV_LANDMARKS; i++) bytes_put_u32(out, guide->landmark_travel[i]);
    NavHeights before = {{0}};
    for (size_t i = 0; i < graph->link_count; i++) {
        const NavHeights *heights = &guide->heights[graph->links[i].arrival];
        for (size_t j = 0; j < NAV_LANDMARKS; j++) put_height(out, heights->by[j], before.by[j]);
        before = *heights;
    }
}

// Terrain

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

static void put_terrain(Buffer *out, const BundleContents *contents)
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

// The frame of a bundle: the header, the checksum and the list of sections.

typedef struct {
    Buffer *out;
    uint32_t count;
    size_t size_offset; // of the section that is open, or 0
} Sections;

static void end_section(Sections *sections)
{
    if (sections->size_offset == 0) return;
    const size_t start = sections->size_offset + sizeof(uint32_t);
    bytes_patch_u32(sections->out, sections->size_offset, (uint32_t)(sections->out->count - start));
}

// Returns where to put its content.
static Buffer *next_section(Sections *sections, const char *tag, uint32_t flags)
{
    end_section(sections);
    buffer_append(sections->out, str_from(tag));
    bytes_put_u32(sections->out, flags);
    sections->size_offset = bytes_put_placeholder(sections->out);
    sections->count++;
    return sections->out;
}

static void put_navigation(Sections *sections, const BundleContents *contents)
{
    Arena arena = {.memory = sections->out->memory};
    const NavMap *map = nav_map_build(&arena, contents->map);
    if (map) put_map(next_section(sections, SECTION_MAP, SECTION_REQUIRED), map);
    const NavGuide *guide =
        map && !contents->omits_landmarks ? nav_guide_build(&arena, &map->graph) : NULL;
    if (guide) put_landmarks(next_section(sections, SECTION_LANDMARKS, 0), &map->graph, guide);
    arena_free(&arena);
}

// In the order that the loader requires.
static void put_sections(Buffer *out, const BundleContents *contents)
{
    const size_t count_offset = bytes_put_placeholder(out);
    Sections sections = {.out = out};
    bytes_put_f32(next_section(&sections, SECTION_UNITS, SECTION_REQUIRED), 1);
    if (contents->expressions)
        put_expressions(next_section(&sections, SECTION_EXPRESSIONS, SECTION_REQUIRED), contents);
    if (contents->ambient)
        put_ambients(next_section(&sections, SECTION_AMBIENT, SECTION_REQUIRED), contents);
    if (contents->ambient && contents->spawner)
        put_spawner(next_section(&sections, SECTION_SPAWNER, SECTION_REQUIRED), contents);
    if (contents->formations && contents->formations->usable_count > 0)
        put_formations(next_section(&sections, SECTION_FORMATIONS, SECTION_REQUIRED), contents);
    if (contents->patrols)
        put_patrols(next_section(&sections, SECTION_PATROLS, SECTION_REQUIRED), contents);
    if (contents->patrols && count_passive(contents->patrols) > 0)
        put_passive(next_section(&sections, SECTION_PASSIVE, SECTION_REQUIRED), contents);
    if (contents->patrols) put_soldiers(next_section(&sections, SECTION_SOLDIERS, 0), contents);
    if (has_server_world(contents->patrols))
        put_server_world(next_section(&sections, SECTION_WORLD, SECTION_REQUIRED), contents);
    if (contents->map && contents->map->areas) put_navigation(&sections, contents);
    if (contents->terrain)
        put_terrain(next_section(&sections, SECTION_TERRAIN, SECTION_REQUIRED), contents);
    end_section(&sections);
    bytes_patch_u32(out, count_offset, sections.count);
}

void bundle_write(Buffer *out, const BundleContents *contents)
{
    buffer_append(out, BUNDLE_MAGIC);
    bytes_put_u32(out, BUNDLE_VERSION);
    bytes_put_placeholder(out); // the checksum
    const size_t size_offset = bytes_put_placeholder(out);
    put_sections(out, contents);

    bytes_patch_u32(out, size_offset, (uint32_t)out->count);
    bytes_patch_u32(out, BUNDLE_CHECKSUM_OFFSET,
                    bytes_crc32(str_skip(buffer_text(out), size_offset)));
}
