#include "compile/dayz/patrol_locations.h"

#include "base/number.h"
#include "compile/dayz/patrol_values.h"

static const JsonValue *member_named(const JsonValue *json, Str key)
{
    for (size_t i = 0; i < json_value_count(json); i++) {
        const JsonValue *member = json_value_child(json, i);
        if (str_equal(json_value_key(member), key)) return member;
    }
    return NULL;
}

static const JsonValue *member_of_kind(const JsonValue *json, Str key, JsonKind kind)
{
    const JsonValue *member = member_named(json, key);
    return member && json_value_kind(member) == kind ? member : NULL;
}

static bool is_switched_off(const JsonValue *enabled)
{
    return !enabled || str_is(json_value_text(enabled), "0") ||
           str_is(json_value_text(enabled), "false");
}

static bool read_location(Arena *arena, const JsonValue *json, LocationTable *location)
{
    const JsonValue *name = member_of_kind(json, STR("Name"), JSON_STRING);
    const JsonValue *position = member_named(json, STR("Position"));
    const JsonValue *radius = member_of_kind(json, STR("Radius"), JSON_NUMBER);
    double metres = 0;
    if (radius) number_parse_double(json_value_text(radius), &metres);
    location->name = patrol_table_name(arena, name ? json_value_text(name) : STR(""));
    location->radius = patrol_amount(metres);
    return position && patrol_read_position(position, &location->at);
}

const JsonValue *patrol_locations_add(Arena *arena, PatrolSet *set, const JsonValue *root)
{
    const JsonValue *list = member_of_kind(root, STR("RoamingLocations"), JSON_ARRAY);
    if (!list) return root;
    const JsonValue *first_fault = NULL;
    LocationTable *locations = ARENA_ARRAY(arena, LocationTable, json_value_count(list));
    for (size_t i = 0; locations && i < json_value_count(list); i++) {
        const JsonValue *json = json_value_child(list, i);
        const JsonValue *enabled = member_named(json, STR("Enabled"));
        const JsonValue *fault = NULL;
        if (!read_location(arena, json, &locations[set->location_count])) {
            fault = json;
        } else if (enabled && patrol_type_fit(enabled, TYPE_BOOL) != FIT_EXACT) {
            fault = enabled;
        }
        set->location_count += !fault && !is_switched_off(enabled);
        if (!first_fault) first_fault = fault;
    }
    set->locations = locations;
    return first_fault;
}
