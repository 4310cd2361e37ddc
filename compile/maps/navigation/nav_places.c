// The entities of a level, as places to route between.
#include "compile/maps/navigation/nav_map.h"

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

void nav_map_add_places(NavMap *map, Arena *arena, const Level *level)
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
                           .point = vec3_for_host(nav_vec3(nav_storable(point))),
                           .door = has_areas[door] ? door : 0};
    }
}
