#include "compile/dayz/locations.h"

#include "compile/dayz/patrol_values.h"
#include "compile/schema/key_table.h"

enum { IN_LOCATION = 1, IN_AREA = 2, IN_ANY_PLACE = IN_LOCATION | IN_AREA };

static const SchemaKey place_keys[PLACE_KEY_COUNT] = {
    [PLACE_NAME] = {KEY("Name", TYPE_STRING, "A label. Players do not see it."),
                    .level = IN_ANY_PLACE},
    [PLACE_POSITION] = {KEY("Position", TYPE_POSITION, "Its centre, as [x, height, z] in metres."),
                        .level = IN_ANY_PLACE, .if_absent = "it is at the corner of the map"},
    [PLACE_RADIUS] = {KEY("Radius", TYPE_FLOAT, "Metres from its centre to its edge."),
                      .level = IN_LOCATION, NOT_NEGATIVE},
    [PLACE_TYPE] = {KEY("Type", TYPE_STRING,
                        "The kind of place, as the map names it: City, Village or Hill, say."),
                    .level = IN_LOCATION},
    [PLACE_ENABLED] = {KEY("Enabled", TYPE_BOOL, "Whether roaming patrols choose it."),
                       .level = IN_LOCATION, .built_in = 1, .if_absent = "no patrol goes there"},
    [PLACE_AREA_RADIUS] = {KEY("Radius", TYPE_FLOAT, "The radius of the cylinder, in metres."),
                           .level = IN_AREA, NOT_NEGATIVE, .if_absent = "it covers nothing"},
    [PLACE_AREA_HEIGHT] = {KEY("Height", TYPE_FLOAT, "The height of the cylinder, in metres."),
                           .level = IN_AREA},
};

const SchemaObject location_object = {.noun = "a location",
                                      .definition = "location",
                                      .keys = place_keys,
                                      .key_count = PLACE_KEY_COUNT,
                                      .level = IN_LOCATION};

const SchemaObject no_go_area_object = {.noun = "a no-go area",
                                        .definition = "noGoArea",
                                        .keys = place_keys,
                                        .key_count = PLACE_KEY_COUNT,
                                        .level = IN_AREA};

static const SchemaKey location = {ITEM("a location", "locations", TYPE_OBJECT),
                                   .object = &location_object};
static const SchemaKey area = {ITEM("a no-go area", "areas", TYPE_OBJECT),
                               .object = &no_go_area_object};
static const SchemaKey building = {ITEM("a class name", "names", TYPE_STRING)};

enum { TOP_VERSION, TOP_LOCATIONS, TOP_BUILDINGS, TOP_AREAS, TOP_KEY_COUNT };

static const SchemaKey file_keys[TOP_KEY_COUNT] = {
    [TOP_VERSION] = {KEY("m_Version", TYPE_INT,
                         "The layout of this file. The mod upgrades an older one and rewrites it."),
                     .built_in = LOCATIONS_VERSION, NOT_NEGATIVE},
    [TOP_LOCATIONS] = {KEY("RoamingLocations", TYPE_ARRAY,
                           "The places between which roaming patrols walk."),
                       .item = &location, .if_absent = "roaming patrols have nowhere to go"},
    [TOP_BUILDINGS] = {KEY("ExcludedRoamingBuildings", TYPE_ARRAY,
                           "Roaming AI does not walk to a building whose class starts with one of "
                           "these."),
                       .item = &building},
    [TOP_AREAS] = {KEY("NoGoAreas", TYPE_ARRAY, "The areas that AI keeps out of."), .item = &area},
};

const SchemaObject location_file_object = {
    .noun = "the file", .keys = file_keys, .key_count = TOP_KEY_COUNT};

static bool read_location(Arena *arena, const JsonValue *json, LocationTable *table)
{
    const JsonValue *members[PLACE_KEY_COUNT] = {0};
    schema_read_members(&location_object, json, members);
    if (schema_value(members[PLACE_ENABLED]).number == 0 || !members[PLACE_POSITION]) return false;
    table->name = patrol_table_name(arena, schema_value(members[PLACE_NAME]).text);
    table->radius = patrol_amount(schema_value(members[PLACE_RADIUS]).number);
    return patrol_read_position(members[PLACE_POSITION], &table->at);
}

void patrol_locations_add(Arena *arena, PatrolSet *set, const JsonValue *root)
{
    const JsonValue *members[TOP_KEY_COUNT] = {0};
    schema_read_members(&location_file_object, root, members);
    const JsonValue *list = members[TOP_LOCATIONS];
    if (!list || json_value_kind(list) != JSON_ARRAY) return;
    LocationTable *tables = ARENA_ARRAY(arena, LocationTable, json_value_count(list));
    for (size_t i = 0; tables && i < json_value_count(list); i++) {
        set->location_count +=
            read_location(arena, json_value_child(list, i), &tables[set->location_count]);
    }
    set->locations = tables;
}
