// AILocationSettings.json: the places between which roaming patrols walk, and those that AI avoids.
#ifndef COMPILE_DAYZ_LOCATIONS_H
#define COMPILE_DAYZ_LOCATIONS_H

#include "compile/schema/schema.h"
#include "runtime/patrols/patrol_tables.h"

enum { LOCATIONS_VERSION = 4 }; // the latest m_Version that the tables cover

// The keys of a roaming location and of a no-go area, which share a table.
typedef enum {
    PLACE_NAME,
    PLACE_POSITION,
    PLACE_RADIUS,
    PLACE_TYPE,
    PLACE_ENABLED,
    PLACE_AREA_RADIUS,
    PLACE_AREA_HEIGHT,
    PLACE_KEY_COUNT,
} PlaceKeyId;

extern const SchemaObject location_file_object, location_object, no_go_area_object;

// Gives the set those roaming locations that are enabled and have a position. `root` may be NULL.
void patrol_locations_add(Arena *arena, PatrolSet *set, const JsonValue *root);

#endif
