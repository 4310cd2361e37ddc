// The JSON files of DayZ Expansion that muster has a schema for.
#ifndef VALIDATE_DAYZ_SCHEMAS_H
#define VALIDATE_DAYZ_SCHEMAS_H

#include "validate/schema/check.h"

// AIPatrolSettings.json. check_patrol_settings runs it together with the checks across patrols.
extern const JsonSchema patrol_schema;

// AILocationSettings.json
extern const JsonSchema location_schema;

extern const JsonSchema ai_settings_schema, loadout_schema, loot_drop_schema;
extern const JsonSchema quest_schema, quest_npc_schema;
extern const JsonSchema patrol_objective_schema, camp_objective_schema, escort_objective_schema;

// A patrol within a quest objective. It is the guest of those, and has no file of its own.
extern const JsonSchema spawn_schema;

#define OBJECTIVE_IS_LOST "the objective fails to load, and so does each quest that has it"

// Where the mod looks for each. Some begin lower, so that a pack of quests is known too.
#define LOADOUT_PATHS "**/ExpansionMod/Loadouts/*.json"
#define LOOT_DROP_PATHS "**/AI/LootDrops/*.json"
#define QUEST_PATHS "**/Quests/Quests/*.json"
#define QUEST_NPC_PATHS "**/Quests/NPCs/*.json"
#define PATROL_OBJECTIVE_PATHS "**/Objectives/AIPatrol/*.json"
#define CAMP_OBJECTIVE_PATHS "**/Objectives/AICamp/*.json"
#define ESCORT_OBJECTIVE_PATHS "**/Objectives/AIVIP/*.json"

#endif
