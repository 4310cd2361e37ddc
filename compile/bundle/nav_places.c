// The entities of a level, as places to route between.
#include "base/number.h"
#include "base/unicode.h"
#include "compile/bundle/nav_map.h"

enum { DOOR_NUMBERS = UINT8_MAX + 1 };

// As the game reads it: what is missing or is not a number is 0.
static Vec3 origin_of(Str text)
{
    double values[3] = {0};
    for (size_t i = 0; i < COUNT_OF(values) && text.length > 0; i++) {
        text = str_trim(text);
        if (!number_parse_double(str_cut(&text, ' '), &values[i])) values[i] = 0;
    }
    return (Vec3){values[0], values[1], values[2]};
}

// The number of its model, or 0.
static uint32_t door_of(const Entity *entity)
{
    const Str model = entity_value(entity, "model");
    int64_t number = 0;
    const bool is_numbered =
        str_starts_with(model, STR("*")) && number_parse_integer(str_skip(model, 1), &number);
    return is_numbered && number > 0 && number < DOOR_NUMBERS ? (uint32_t)number : 0;
}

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
    const Str origin = entity_value(entity, "origin");
    *point = origin_of(origin);
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < entity->brush_count; i++)
        bounds = box_join(bounds, upright_bounds(&level->brushes[entity->first_brush + i]));
    if (box_is_empty(bounds)) return origin.start != NULL;
    *point = box_centre(level->is_compiled ? box_moved(bounds, *point) : bounds);
    return true;
}

static const char *name_of(Arena *arena, Str value)
{
    const char *name = value.length > 0 ? arena_string(arena, unicode_as_utf8(arena, value)) : NULL;
    return name ? name : "";
}

void nav_map_add_places(NavMap *map, Arena *arena, const Level *level)
{
    bool has_areas[DOOR_NUMBERS] = {0};
    for (size_t i = 0; i < map->graph.area_count; i++) has_areas[map->shapes[i].door] = true;

    map->places = ARENA_ARRAY(arena, muster_place, level->entity_count);
    for (size_t i = 1; map->places && i < level->entity_count; i++) {
        const Entity *entity = &level->entities[i];
        const Str kind = entity_value(entity, "classname");
        Vec3 point;
        if (str_is(kind, "func_group") || !find_point(level, entity, &point)) continue;
        const uint32_t door = door_of(entity);
        map->places[map->place_count++] = (muster_place){
            name_of(arena, entity_value(entity, "targetname")), name_of(arena, kind),
            vec3_for_host(nav_vec3(nav_storable(point))), has_areas[door] ? door : 0};
    }
}
