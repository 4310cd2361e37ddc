// Turns the files of a DayZ mission into the world that its patrols live in.
// docs/server-world.md says how each is read.
#ifndef COMPILE_DAYZ_WORLD_H
#define COMPILE_DAYZ_WORLD_H

#include "parser/json/json.h"
#include "parser/xml/xml.h"
#include "runtime/patrols/patrol_tables.h"

// The roots of the files. Each is NULL if its file is absent or cannot be read.
typedef struct {
    const JsonValue *effect_areas; // cfgeffectarea.json
    const JsonValue *locations;    // AILocationSettings.json
    const JsonValue *safe_zones;   // SafeZoneSettings.json
    const XmlElement *buildings;   // mapgrouppos.xml
    const XmlElement *event_spawns;
    VEC(const XmlElement *) events; // db/events.xml, and then those that cfgeconomycore.xml adds
    bool has_all_events;            // none of those is absent or unreadable
} WorldFiles;

// Sets `set->world`, which does not point into the files. False, with no areas, if there are more
// of them than the limit.
bool server_world_compile(Arena *arena, PatrolSet *set, const WorldFiles *files);

// The side in metres of the map that a mission such as "dayzOffline.enoch" is for; 0 if unknown.
double mission_map_size(Str mission);

#endif
