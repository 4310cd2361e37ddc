// The schema of AILocationSettings.json, and its own check.
#include "compile/dayz/locations.h"
#include "validate/dayz/patrols.h"

static void check_place(const SchemaCheck *check, const SchemaBlock *block)
{
    if (block->object == &location_file_object) return;
    const JsonValue *position = block->members[PLACE_POSITION];
    const bool is_used = block->object == &no_go_area_object ||
                         schema_value(block->members[PLACE_ENABLED]).number != 0;
    Waypoint at;
    if (is_used && position && patrol_read_position(position, &at))
        check_height(check->diagnostics, position, at, "position");
}

const JsonSchema location_schema = {
    .name = "AILocationSettings",
    .title = "AILocationSettings.json of DayZ Expansion",
    .file_patterns = "**/AILocationSettings.json",
    .root = {.name = "the file", .type = TYPE_OBJECT, .object = &location_file_object},
    .objects = (const SchemaObject *const[]){&location_object, &no_go_area_object,
                                             &location_file_object, NULL},
    .version_key = "m_Version",
    .version = LOCATIONS_VERSION,
    .if_unloadable = "the file fails to load, and the mod uses its own locations instead",
    .rules = &common_schema_rules,
    .hooks = {.check_block = check_place},
};
