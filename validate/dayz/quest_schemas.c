// The schemas of quests, their NPCs and their AI objectives.
#include "compile/dayz/quests.h"
#include "validate/dayz/patrols.h"

static void check_position(const SchemaCheck *check, const SchemaBlock *block)
{
    const JsonValue *position = schema_member(block->json, STR("Position"));
    Waypoint at;
    if (position && patrol_read_position(position, &at))
        check_height(check->diagnostics, position, at, "position");
}

#define QUEST_FILE(object_, oldest, latest)                                          \
    .root = {.name = "the file", .type = TYPE_OBJECT, .object = (object_)},          \
    .version_key = "ConfigVersion", .oldest_version = (oldest), .version = (latest), \
    .gains_keys = true, .rules = &common_schema_rules

const JsonSchema patrol_objective_schema = {
    .name = "AIPatrolObjective",
    .title = "An AIPatrol quest objective of DayZ Expansion",
    .file_patterns = PATROL_OBJECTIVE_PATHS,
    QUEST_FILE(&patrol_objective_object, OBJECTIVE_VERSION, OBJECTIVE_VERSION),
    .objects = (const SchemaObject *const[]){&patrol_object, &patrol_objective_object, NULL},
    .guest = &spawn_schema,
    .if_unloadable = OBJECTIVE_IS_LOST,
};

const JsonSchema camp_objective_schema = {
    .name = "AICampObjective",
    .title = "An AICamp quest objective of DayZ Expansion",
    .file_patterns = CAMP_OBJECTIVE_PATHS,
    QUEST_FILE(&camp_objective_object, OBJECTIVE_VERSION, OBJECTIVE_VERSION),
    .objects = (const SchemaObject *const[]){&patrol_object, &camp_objective_object, NULL},
    .guest = &spawn_schema,
    .if_unloadable = OBJECTIVE_IS_LOST,
};

const JsonSchema escort_objective_schema = {
    .name = "AIVIPObjective",
    .title = "An AIVIP quest objective of DayZ Expansion",
    .file_patterns = ESCORT_OBJECTIVE_PATHS,
    QUEST_FILE(&escort_objective_object, OBJECTIVE_VERSION, OBJECTIVE_VERSION),
    .objects = (const SchemaObject *const[]){&escort_objective_object, NULL},
    .if_unloadable = OBJECTIVE_IS_LOST,
    .hooks = {.check_block = check_position},
};

const JsonSchema quest_schema = {
    .name = "Quest",
    .title = "A quest of DayZ Expansion",
    .file_patterns = QUEST_PATHS,
    QUEST_FILE(&quest_object, QUEST_VERSION, QUEST_VERSION),
    .objects = (const SchemaObject *const[]){&quest_objective_object, &reward_object,
                                             &quest_item_object, &quest_object, NULL},
    .if_unloadable = "the quest fails to load",
};

const JsonSchema quest_npc_schema = {
    .name = "QuestNPC",
    .title = "A quest NPC of DayZ Expansion",
    .file_patterns = QUEST_NPC_PATHS,
    QUEST_FILE(&quest_npc_object, OLDEST_NPC_VERSION, NPC_VERSION),
    .objects = (const SchemaObject *const[]){&quest_npc_object, NULL},
    .if_unloadable = "the file fails to load, and the NPC does not appear",
    .hooks = {.check_block = check_position},
};
