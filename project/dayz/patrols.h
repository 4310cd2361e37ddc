// What the steps for patrol settings share with those for a server's other JSON.
#ifndef PROJECT_DAYZ_PATROLS_H
#define PROJECT_DAYZ_PATROLS_H

#include "project/project.h"

// Tracks the source in the unit's diagnostics, and reports its syntax there.
JsonDocument unit_parse_json(Unit *unit, const Source *source);

// Makes the unit one of patrol settings, with this document.
void patrols_adopt(Unit *unit, JsonDocument document);

// Gives the unit's patrols the values of a sound AISettings.json.
void patrols_inherit(Unit *unit, const Unit *ai_settings);

// Marks backups, and the settings of missions that are not live, as spare.
void patrols_set_aside(Project *project);

#endif
