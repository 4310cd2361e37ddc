#include "compile/dayz/quests.h"

#include "compile/dayz/patrol_keys.h"
#include "compile/schema/key_table.h"

#define KEYS(table) .keys = (table), .key_count = COUNT_OF(table)
#define VERSION_KEY                \
    KEY("ConfigVersion", TYPE_INT, \
        "The layout of this file. The mod upgrades an older one and rewrites it.")

static const SchemaKey name = {ITEM("a name", "names", TYPE_STRING)};
static const SchemaKey id = {ITEM("an ID", "IDs", TYPE_INT)};

// Objectives

const char *const objective_folders[OBJECTIVE_TYPE_END] = {
    [OBJECTIVE_TARGET] = "Target",         [OBJECTIVE_TRAVEL] = "Travel",
    [OBJECTIVE_COLLECTION] = "Collection", [OBJECTIVE_DELIVERY] = "Delivery",
    [OBJECTIVE_TREASURE] = "TreasureHunt", [OBJECTIVE_PATROL] = "AIPatrol",
    [OBJECTIVE_CAMP] = "AICamp",           [OBJECTIVE_ESCORT] = "AIVIP",
    [OBJECTIVE_ACTION] = "Action",         [OBJECTIVE_CRAFTING] = "Crafting"};

enum {
    IN_PATROL_OBJECTIVE = 1,
    IN_CAMP = 2,
    IN_ESCORT = 4,
    IN_QUEST = 8, // its entry for an objective
    IN_FIGHT = IN_PATROL_OBJECTIVE | IN_CAMP,
    IN_OBJECTIVE = IN_FIGHT | IN_ESCORT,
};

static const SchemaKey spawn = {ITEM("a spawn", "spawns", TYPE_OBJECT), .object = &patrol_object};

static const SchemaKey objective_keys[] = {
    {VERSION_KEY, .level = IN_OBJECTIVE, .built_in = OBJECTIVE_VERSION, NOT_NEGATIVE,
     .if_absent = "the mod takes it for its oldest layout, and rewrites it"},
    {KEY("ConfigVersion", TYPE_INT, "The layout of the objective's file."), .level = IN_QUEST,
     .built_in = OBJECTIVE_VERSION},
    {KEY("ID", TYPE_INT, "The objective's number. No other of its type may have the same."),
     .level = IN_OBJECTIVE | IN_QUEST, .is_required = true, .if_absent = "no quest can name it"},
    {KEY("ObjectiveType", TYPE_INT,
         "2 Target, 3 Travel, 4 Collection, 5 Delivery, 6 TreasureHunt, 7 AIPatrol, 8 AICamp, 9 "
         "AIVIP, 10 Action or 11 Crafting, as the objective's folder is named."),
     .level = IN_OBJECTIVE | IN_QUEST, .is_required = true, .if_absent = "it is of no type"},
    {KEY("ObjectiveText", TYPE_STRING, "What the player is told to do."), .level = IN_OBJECTIVE},
    {KEY("TimeLimit", TYPE_INT, "Seconds that the player has for it; -1 for no limit."),
     .level = IN_OBJECTIVE, .built_in = -1},
    {KEY("Active", TYPE_BOOL, "With 0 the mod skips it."), .level = IN_OBJECTIVE, .built_in = 1},
    {KEY("InfectedDeletionRadius", TYPE_FLOAT,
         "Metres round the camp that are cleared of infected."),
     .level = IN_CAMP, .built_in = 500},
    {KEY("MaxDistance", TYPE_FLOAT, "Metres beyond which a kill does not count; -1 for no limit."),
     .level = IN_FIGHT, .built_in = -1},
    {KEY("MinDistance", TYPE_FLOAT, "Metres within which a kill does not count; -1 for no limit."),
     .level = IN_FIGHT, .built_in = -1},
    {KEY("AllowedWeapons", TYPE_ARRAY, "The weapons whose kills count; empty for all."),
     .level = IN_FIGHT, .item = &name},
    {KEY("AllowedDamageZones", TYPE_ARRAY, "Where the killing hit must land; empty for anywhere."),
     .level = IN_FIGHT, .item = &name},
    {KEY("AISpawn", TYPE_OBJECT, "The patrol to defeat. It has the keys of any patrol."),
     .level = IN_PATROL_OBJECTIVE, .object = &patrol_object, .if_absent = "no AI spawns"},
    {KEY("AISpawns", TYPE_ARRAY, "The camp's groups. Each has the keys of any patrol."),
     .level = IN_CAMP, .item = &spawn, .if_absent = "no AI spawns"},
    {KEY("Position", TYPE_POSITION, "Where to bring the VIP, as [x, height, z] in metres."),
     .level = IN_ESCORT, .if_absent = "the goal is the corner of the map"},
    {KEY("MaxDistance", TYPE_FLOAT, "How near to Position the VIP must come, in metres."),
     .level = IN_ESCORT},
    {KEY("MarkerName", TYPE_STRING, "The label of the goal's marker."), .level = IN_ESCORT},
    {KEY("ShowDistance", TYPE_BOOL, "Whether the player sees how far the goal is."),
     .level = IN_ESCORT, .built_in = 1},
    {KEY("CanLootAI", TYPE_BOOL, "Whether players can loot the dead VIP."), .level = IN_ESCORT},
    {KEY("NPCLoadoutFile", TYPE_STRING, "A file in the Loadouts folder."), .level = IN_ESCORT,
     .source = FROM_LOADOUTS},
    {KEY("NPCClassName", TYPE_STRING, "The VIP's AI class; empty for one at random."),
     .level = IN_ESCORT},
    {KEY("NPCName", TYPE_STRING, "The VIP's name."), .level = IN_ESCORT},
};

const SchemaObject patrol_objective_object = {
    .noun = "an AIPatrol objective", KEYS(objective_keys), .level = IN_PATROL_OBJECTIVE};
const SchemaObject camp_objective_object = {
    .noun = "an AICamp objective", KEYS(objective_keys), .level = IN_CAMP};
const SchemaObject escort_objective_object = {
    .noun = "an AIVIP objective", KEYS(objective_keys), .level = IN_ESCORT};
const SchemaObject quest_objective_object = {.noun = "an entry of Objectives",
                                             .definition = "objective",
                                             KEYS(objective_keys),
                                             .level = IN_QUEST};

ObjectiveType objective_type_of_folder(Str folder)
{
    for (ObjectiveType type = OBJECTIVE_TARGET; type < OBJECTIVE_TYPE_END; type++) {
        if (str_is(folder, objective_folders[type])) return type;
    }
    return OBJECTIVE_UNKNOWN;
}

ObjectiveType objective_type_in(const JsonValue *json)
{
    const double number = schema_value(schema_member(json, STR("ObjectiveType"))).number;
    return number >= OBJECTIVE_TARGET && number < OBJECTIVE_TYPE_END ? (ObjectiveType)number
                                                                     : OBJECTIVE_UNKNOWN;
}

const JsonValue *objective_spawns(const SchemaObject *object, const JsonValue *root)
{
    if (object != &patrol_objective_object && object != &camp_objective_object) return NULL;
    const bool is_camp = object == &camp_objective_object;
    const JsonValue *spawns = schema_member(root, is_camp ? STR("AISpawns") : STR("AISpawn"));
    return spawns && json_value_kind(spawns) == (is_camp ? JSON_ARRAY : JSON_OBJECT) ? spawns
                                                                                     : NULL;
}

bool quest_file_is_active(const JsonValue *root)
{
    const JsonValue *active = schema_member(root, STR("Active"));
    return !active || schema_type_fit(active, TYPE_BOOL) > FIT_ODD ||
           schema_value(active).number != 0;
}

// Quests

enum { IN_QUEST_ITEM = 1, IN_REWARD = 2, IN_ANY_ITEM = IN_QUEST_ITEM | IN_REWARD };

static const SchemaKey item_keys[] = {
    {KEY("ClassName", TYPE_STRING, "The item's class."), .level = IN_ANY_ITEM},
    {KEY("Amount", TYPE_INT, "How many."), .level = IN_ANY_ITEM, .built_in = 1},
    {KEY("Attachments", TYPE_ARRAY, "The classes that are attached to it."), .level = IN_REWARD,
     .item = &name},
    {KEY("DamagePercent", TYPE_FLOAT, "How worn it is."), .level = IN_REWARD},
    {KEY("HealthPercent", TYPE_FLOAT, "Its condition."), .level = IN_REWARD},
    {KEY("QuestID", TYPE_INT, "The quest that the item gives; or -1."), .level = IN_REWARD,
     .built_in = -1},
    {KEY("Chance", TYPE_FLOAT, "Its weight when rewards are drawn at random."), .level = IN_REWARD,
     .built_in = 1},
};

const SchemaObject quest_item_object = {
    .noun = "a quest item", .definition = "questItem", KEYS(item_keys), .level = IN_QUEST_ITEM};
const SchemaObject reward_object = {
    .noun = "a reward", .definition = "reward", KEYS(item_keys), .level = IN_REWARD};

static const SchemaKey text = {ITEM("a description", "texts", TYPE_STRING)};
static const SchemaKey points = {ITEM("a reputation", "factions", TYPE_INT)};
static const SchemaKey quest_item = {ITEM("a quest item", "items", TYPE_OBJECT),
                                     .object = &quest_item_object};
static const SchemaKey reward = {ITEM("a reward", "rewards", TYPE_OBJECT),
                                 .object = &reward_object};
static const SchemaKey objective = {ITEM("an entry of Objectives", "objectives", TYPE_OBJECT),
                                    .object = &quest_objective_object};

static const SchemaKey quest_keys[] = {
    {VERSION_KEY, .built_in = QUEST_VERSION, NOT_NEGATIVE},
    {KEY("ID", TYPE_INT, "The quest's number. No other may have the same."), .built_in = -1,
     .is_required = true},
    {KEY("Type", TYPE_INT, "1 for an ordinary quest."), .built_in = 1},
    {KEY("Title", TYPE_STRING, "Its name, as players see it.")},
    {KEY("Descriptions", TYPE_ARRAY, "Three texts: for its start, while it runs, and for its end."),
     .item = &text},
    {KEY("ObjectiveText", TYPE_STRING, "What the player is told to do, in short.")},
    {KEY("FollowUpQuest", TYPE_INT, "The ID of the quest that comes next; or -1."), .built_in = -1},
    {KEY("Repeatable", TYPE_BOOL, "Whether a player can do it again.")},
    {KEY("IsDailyQuest", TYPE_BOOL, "Whether it can be done once a day.")},
    {KEY("IsWeeklyQuest", TYPE_BOOL, "Whether it can be done once a week.")},
    {KEY("CancelQuestOnPlayerDeath", TYPE_BOOL, "Whether the player's death cancels it.")},
    {KEY("Autocomplete", TYPE_BOOL, "Whether it ends as soon as its objectives are met.")},
    {KEY("IsGroupQuest", TYPE_BOOL, "Whether a group of players does it together.")},
    {KEY("GroupQuestMode", TYPE_INT, "How a group shares it.")},
    {KEY("ObjectSetFileName", TYPE_STRING, "A .map file of objects to place for it; or empty.")},
    {KEY("QuestItems", TYPE_ARRAY, "What the player gets at its start."), .item = &quest_item},
    {KEY("Rewards", TYPE_ARRAY, "What the player gets at its end."), .item = &reward},
    {KEY("NeedToSelectReward", TYPE_BOOL, "Whether the player picks one of the rewards.")},
    {KEY("RandomReward", TYPE_BOOL, "Whether rewards are drawn at random.")},
    {KEY("RandomRewardAmount", TYPE_INT, "How many are drawn."), .built_in = -1},
    {KEY("RewardsForGroupOwnerOnly", TYPE_BOOL, "Whether only a group's owner is rewarded."),
     .built_in = 1},
    {KEY("RewardBehavior", TYPE_INT, "0 draws the rewards at its end, and 1 at its start.")},
    {KEY("QuestGiverIDs", TYPE_ARRAY, "The NPCs that offer it."), .item = &id},
    {KEY("QuestTurnInIDs", TYPE_ARRAY, "The NPCs at which it is handed in."), .item = &id},
    {KEY("IsAchievement", TYPE_BOOL, "Whether it is an achievement, which needs no NPC.")},
    {KEY("Objectives", TYPE_ARRAY,
         "What is to be done: files in Quests/Objectives, by type and ID."),
     .item = &objective},
    {KEY("QuestColor", TYPE_INT, "Its colour in the menus, as ARGB in one number.")},
    {KEY("ReputationReward", TYPE_INT, "The reputation that it gives.")},
    {KEY("ReputationRequirement", TYPE_INT, "The reputation that it needs; or -1."),
     .built_in = -1},
    {KEY("PreQuestIDs", TYPE_ARRAY, "The quests that must be done first."), .item = &id},
    {KEY("RequiredFaction", TYPE_STRING, "The faction that the player must be in; or empty.")},
    {KEY("FactionReward", TYPE_STRING, "The faction that the player joins by it; or empty.")},
    {KEY("PlayerNeedQuestItems", TYPE_BOOL, "Whether the player must keep its items."),
     .built_in = 1},
    {KEY("DeleteQuestItems", TYPE_BOOL, "Whether its items are removed at its end."),
     .built_in = 1},
    {KEY("SequentialObjectives", TYPE_BOOL, "Whether its objectives come one after another."),
     .built_in = 1},
    {KEY("FactionReputationRequirements", TYPE_MAP,
         "The reputation that it needs with each faction."),
     .item = &points},
    {KEY("FactionReputationRewards", TYPE_MAP, "The reputation that it gives with each faction."),
     .item = &points},
    {KEY("SuppressQuestLogOnCompetion", TYPE_BOOL, "Whether the quest log stays shut at its end.")},
    {KEY("Active", TYPE_BOOL, "With 0 the mod skips it."), .built_in = 1},
};

const SchemaObject quest_object = {.noun = "a quest", KEYS(quest_keys)};

// NPCs

static const SchemaKey waypoint = {ITEM("a waypoint", "positions", TYPE_POSITION)};
static const SchemaKey angle = {ITEM("an angle", "angles", TYPE_FLOAT)};

static const SchemaKey npc_keys[] = {
    {VERSION_KEY, .built_in = NPC_VERSION, NOT_NEGATIVE},
    {KEY("ID", TYPE_INT, "The number by which quests name it."), .built_in = -1},
    {KEY("ClassName", TYPE_STRING, "Its class.")},
    {KEY("IsAI", TYPE_BOOL, "Whether it is AI. NPCType says the same.")},
    {KEY("Position", TYPE_POSITION, "Where it stands, as [x, height, z] in metres.")},
    {KEY("Orientation", TYPE_ARRAY, "Its yaw, pitch and roll, in degrees."), .item = &angle},
    {KEY("NPCName", TYPE_STRING, "Its name, as players see it.")},
    {KEY("DefaultNPCText", TYPE_STRING, "What it says when it has no quest.")},
    {KEY("Waypoints", TYPE_ARRAY, "Where it walks, if it is AI."), .item = &waypoint},
    {KEY("NPCEmoteID", TYPE_INT, "Its gesture while it waits.")},
    {KEY("NPCEmoteIsStatic", TYPE_BOOL, "Whether it holds that gesture.")},
    {KEY("NPCLoadoutFile", TYPE_STRING, "A file in the Loadouts folder; or empty."),
     .source = FROM_LOADOUTS},
    {KEY("NPCInteractionEmoteID", TYPE_INT, "Its gesture when a player speaks to it.")},
    {KEY("NPCQuestCancelEmoteID", TYPE_INT, "Its gesture when a quest is cancelled.")},
    {KEY("NPCQuestStartEmoteID", TYPE_INT, "Its gesture when a quest starts.")},
    {KEY("NPCQuestCompleteEmoteID", TYPE_INT, "Its gesture when a quest is handed in.")},
    {KEY("NPCFaction", TYPE_STRING, "Whose side it is on, if it is AI."),
     .names = &optional_factions, .source = FROM_FACTIONS},
    {KEY("NPCType", TYPE_INT, "0 for a person who stands still, 1 for an object, 2 for AI.")},
    {KEY("Active", TYPE_BOOL, "With 0 the mod skips it."), .built_in = 1},
};

const SchemaObject quest_npc_object = {.noun = "an NPC", KEYS(npc_keys)};
