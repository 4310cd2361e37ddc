// Quests, their NPCs, and those of their objectives that spawn AI.
#ifndef COMPILE_DAYZ_QUESTS_H
#define COMPILE_DAYZ_QUESTS_H

#include "compile/schema/schema.h"

// The ConfigVersions that the tables cover.
enum { OBJECTIVE_VERSION = 28, QUEST_VERSION = 22, OLDEST_NPC_VERSION = 6, NPC_VERSION = 8 };

// With the mod's numbers.
typedef enum {
    OBJECTIVE_UNKNOWN,
    OBJECTIVE_TARGET = 2,
    OBJECTIVE_TRAVEL,
    OBJECTIVE_COLLECTION,
    OBJECTIVE_DELIVERY,
    OBJECTIVE_TREASURE,
    OBJECTIVE_PATROL,
    OBJECTIVE_CAMP,
    OBJECTIVE_ESCORT,
    OBJECTIVE_ACTION,
    OBJECTIVE_CRAFTING,
    OBJECTIVE_TYPE_END,
} ObjectiveType;

// The folder in Quests/Objectives for each type; NULL for a number that is no type.
extern const char *const objective_folders[OBJECTIVE_TYPE_END];

ObjectiveType objective_type_of_folder(Str folder);

// What an objective, or a quest's entry for one, states. `json` may be NULL.
ObjectiveType objective_type_in(const JsonValue *json);

extern const SchemaObject patrol_objective_object, camp_objective_object, escort_objective_object;
extern const SchemaObject quest_object, quest_objective_object, quest_item_object, reward_object;
extern const SchemaObject quest_npc_object;

// The member of an objective that holds its spawns, if it is of the right type; or NULL.
const JsonValue *objective_spawns(const SchemaObject *object, const JsonValue *root);

// The mod skips a quest or an objective that says Active 0.
bool quest_file_is_active(const JsonValue *root);

#endif
