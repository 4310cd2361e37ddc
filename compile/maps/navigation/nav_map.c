#include "compile/maps/navigation/nav_map.h"

#include <assert.h>

#include "base/limits.h"

static float storable(double value)
{
    return (float)fmax(-LIMIT_MAGNITUDE, fmin(value, LIMIT_MAGNITUDE));
}

// The nearest point that a bundle can hold.
static NavPoint storable_point(Vec3 point)
{
    return (NavPoint){storable(point.x), storable(point.y), storable(point.z)};
}

// The entities of a level, as places to route between.

// From its sides that face along an axis, of which a compiled brush has all six. Otherwise empty.
static Box upright_bounds(const Brush *brush)
{
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < brush->side_count; i++) {
        const Plane plane = brush->sides[i].plane;
        if (plane.normal.x == 1) box.high.x = plane.distance;
        if (plane.normal.y == 1) box.high.y = plane.distance;
        if (plane.normal.z == 1) box.high.z = plane.distance;
        if (plane.normal.x == -1) box.low.x = -plane.distance;
        if (plane.normal.y == -1) box.low.y = -plane.distance;
        if (plane.normal.z == -1) box.low.z = -plane.distance;
    }
    return box_is_empty(box) ? EMPTY_BOX : box;
}

// The middle of its brushes, or else its origin. False if it has neither.
static bool find_point(const Level *level, const Entity *entity, Vec3 *point)
{
    *point = entity_origin(entity);
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < entity->brush_count; i++)
        bounds = box_join(bounds, upright_bounds(&level->brushes[entity->first_brush + i]));
    if (box_is_empty(bounds)) return entity_value(entity, "origin").start != NULL;
    *point = box_centre(level->is_compiled ? box_moved(bounds, *point) : bounds);
    return true;
}

static const char *name_of(Arena *arena, Str value)
{
    const char *name = value.length > 0 ? arena_string(arena, value) : NULL;
    return name ? name : "";
}

// Adds a place for each entity that is somewhere. The map must have its areas.
static void add_places(NavMap *map, Arena *arena, const Level *level)
{
    const uint32_t *models = level_model_numbers(arena, level);
    bool has_areas[AREA_LAST_MODEL + 1] = {0};
    for (size_t i = 0; i < map->graph.area_count; i++) has_areas[map->shapes[i].door] = true;

    map->places = ARENA_ARRAY(arena, muster_place, level->entity_count);
    for (size_t i = 1; models && map->places && i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Str kind = entity_value(entity, "classname");
        Vec3 point;
        if (str_is(kind, "func_group") || !find_point(level, entity, &point)) continue;
        const uint32_t door = models[i] <= AREA_LAST_MODEL ? models[i] : 0;
        map->places[map->place_count++] =
            (muster_place){.name = name_of(arena, entity_value(entity, "targetname")),
                           .kind = name_of(arena, kind),
                           .point = vec3_for_host(nav_vec3(storable_point(point))),
                           .door = has_areas[door] ? door : 0};
    }
}

// The map

// The game names no scale. This one makes a player 1.75 m tall.
#define METRES_PER_UNIT (1.0F / 32)

// Ticks for a unit of length.
#define RUNNING_PACE 0.33F
#define SWIMMING_PACE 1.0F
#define CROUCHING_PACE 1.3F

// 0 for a reachability that nobody can take.
static const uint32_t kinds[TRAVEL_TYPE_COUNT] = {
    [TRAVEL_WALK] = MUSTER_TRAVEL_WALK,
    [TRAVEL_CROUCH] = MUSTER_TRAVEL_CROUCH,
    [TRAVEL_BARRIER_JUMP] = MUSTER_TRAVEL_BARRIER_JUMP,
    [TRAVEL_JUMP] = MUSTER_TRAVEL_JUMP,
    [TRAVEL_LADDER] = MUSTER_TRAVEL_LADDER,
    [TRAVEL_LEDGE] = MUSTER_TRAVEL_LEDGE,
    [TRAVEL_SWIM] = MUSTER_TRAVEL_SWIM,
    [TRAVEL_WATER_JUMP] = MUSTER_TRAVEL_WATER_JUMP,
    [TRAVEL_TELEPORT] = MUSTER_TRAVEL_TELEPORT,
    [TRAVEL_ELEVATOR] = MUSTER_TRAVEL_ELEVATOR,
    [TRAVEL_ROCKET_JUMP] = MUSTER_TRAVEL_ROCKET_JUMP,
    [TRAVEL_BFG_JUMP] = MUSTER_TRAVEL_BFG_JUMP,
    [TRAVEL_GRAPPLE] = MUSTER_TRAVEL_GRAPPLE,
    [TRAVEL_DOUBLE_JUMP] = MUSTER_TRAVEL_TRICK_JUMP,
    [TRAVEL_RAMP_JUMP] = MUSTER_TRAVEL_TRICK_JUMP,
    [TRAVEL_STRAFE_JUMP] = MUSTER_TRAVEL_TRICK_JUMP,
    [TRAVEL_JUMP_PAD] = MUSTER_TRAVEL_JUMP_PAD,
    [TRAVEL_BOBBING] = MUSTER_TRAVEL_PLATFORM,
};

static uint32_t team_needs(bool bars_first, bool bars_second)
{
    return (bars_first ? (uint32_t)MUSTER_TRAVEL_NOT_TEAM_1 : 0) |
           (bars_second ? (uint32_t)MUSTER_TRAVEL_NOT_TEAM_2 : 0);
}

static uint32_t needs_of(const AasArea *area)
{
    uint32_t needs = team_needs(area->contents & AREA_NOT_TEAM_1, area->contents & AREA_NOT_TEAM_2);
    if (area->contents & AREA_WATER) {
        needs |= MUSTER_TRAVEL_WATER;
    } else if (area->contents & AREA_SLIME) {
        needs |= MUSTER_TRAVEL_SLIME;
    } else if (area->contents & AREA_LAVA) {
        needs |= MUSTER_TRAVEL_LAVA;
    }
    if (area->contents & AREA_DONOTENTER) needs |= MUSTER_TRAVEL_DO_NOT_ENTER;
    if (area->flags & AREA_IS_BRIDGE) needs |= MUSTER_TRAVEL_BRIDGE;
    return needs;
}

static float pace_of(const AasArea *area)
{
    if (!(area->presence & PRESENCE_STANDING)) return CROUCHING_PACE;
    return area->flags & AREA_IS_LIQUID ? SWIMMING_PACE : RUNNING_PACE;
}

static NavShape shape_of(const AasArea *area)
{
    const bool can_stay = (area->flags & (AREA_IS_GROUNDED | AREA_IS_LADDER | AREA_IS_LIQUID)) &&
                          !(area->contents & (AREA_TELEPORTER | AREA_JUMPPAD));
    return (NavShape){
        .low = storable_point(area->bounds.low),
        .high = storable_point(area->bounds.high),
        .centre = storable_point(area->centre),
        .needs = needs_of(area),
        .flags = (uint8_t)((can_stay ? NAV_CAN_STAY : 0) |
                           (area->flags & AREA_IS_DISABLED ? NAV_STARTS_OFF : 0)),
        .door = (uint8_t)(area->contents & AREA_MOVER ? area->contents >> AREA_MODEL_SHIFT : 0),
    };
}

// The game, too, looks no further than an area's first NAV_MOST_EXITS reachabilities.
static void add_exits(NavGraph *graph, const Aas *aas, uint32_t from, bool are_usual)
{
    const AasArea *area = &aas->areas[from];
    for (size_t i = 0; i < area->reachability_count && i < NAV_MOST_EXITS; i++) {
        const AasReachability *reach = &aas->reachabilities[area->first_reachability + i];
        const uint32_t kind = kinds[reach->type];
        const uint32_t needs = kind | needs_of(&aas->areas[reach->to]) |
                               team_needs(reach->not_teams & 1, reach->not_teams & 2);
        if (kind == 0 || reach->to == 0 || nav_allows(MUSTER_TRAVEL_DEFAULT, needs) != are_usual)
            continue;
        uint8_t bit = 0;
        while (kind >> bit != 1) bit++;
        graph->links[graph->link_count++] = (NavLink){
            .start = storable_point(reach->start),
            .end = storable_point(reach->end),
            .to = reach->to,
            .needs = needs,
            .time = reach->time < NAV_LONGEST_MOVE ? reach->time : NAV_LONGEST_MOVE,
            .kind = bit,
        };
        graph->areas[from].exit_count++;
    }
}

static bool add_areas(NavMap *map, Arena *arena, const Aas *aas)
{
    NavGraph *graph = &map->graph;
    graph->area_count = aas->area_count > 0 ? aas->area_count : 1;
    graph->areas = ARENA_ARRAY(arena, NavArea, graph->area_count);
    graph->links = ARENA_ARRAY(arena, NavLink, aas->reachability_count);
    map->shapes = ARENA_ARRAY(arena, NavShape, graph->area_count);
    if (!graph->areas || !graph->links || !map->shapes) return false;
    for (uint32_t i = 1; i < aas->area_count; i++) {
        graph->areas[i].pace = pace_of(&aas->areas[i]);
        map->shapes[i] = shape_of(&aas->areas[i]);
        add_exits(graph, aas, i, true); // first, so that a route is soon read off
        add_exits(graph, aas, i, false);
    }
    if (!nav_graph_index(graph, arena)) return false;

    // A ledge or a sealed pocket that no reachability touches is no place to send anybody.
    for (size_t i = 1; i < graph->area_count; i++) {
        if (graph->areas[i].exit_count + graph->areas[i].arrival_count == 0)
            map->shapes[i].flags &= (uint8_t)~NAV_CAN_STAY;
    }
    return true;
}

// Keeps only the planes that nodes use.
static bool add_nodes(NavMap *map, Arena *arena, const Aas *aas)
{
    map->node_count = aas->node_count;
    map->nodes = ARENA_ARRAY(arena, NavNode, aas->node_count);
    map->planes = ARENA_ARRAY(arena, NavPlane, aas->plane_count);
    uint32_t *kept_as = ARENA_ARRAY(arena, uint32_t, aas->plane_count); // counts from 1
    if (!map->nodes || !map->planes || !kept_as) return false;
    for (size_t i = NAV_ROOT; i < aas->node_count; i++) {
        const AasNode *node = &aas->nodes[i];
        if (kept_as[node->plane] == 0) {
            const Plane *plane = &aas->planes[node->plane];
            map->planes[map->plane_count++] =
                (NavPlane){storable_point(plane->normal), storable(plane->distance)};
            kept_as[node->plane] = map->plane_count;
        }
        map->nodes[i] = (NavNode){kept_as[node->plane] - 1, {node->children[0], node->children[1]}};
    }
    return true;
}

NavMap *nav_map_build(Arena *arena, const MapModel *model)
{
    assert(model->areas);
    NavMap *map = ARENA_NEW(arena, NavMap);
    if (!map) return NULL;
    *map = (NavMap){.name = model->files.name,
                    .metres_per_unit = METRES_PER_UNIT,
                    .step_height = (float)STEP_HEIGHT};
    if (!add_areas(map, arena, model->areas) || !add_nodes(map, arena, model->areas)) return NULL;
    if (model->judged) add_places(map, arena, model->judged->level);
    return arena->memory->exhausted ? NULL : map;
}
