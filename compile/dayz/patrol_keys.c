#include "compile/dayz/patrol_keys.h"

#include "base/limits.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const NameList behaviours = {
    NAMES("HALT", "ONCE", "LOOP", "ALTERNATE", "HALT_OR_LOOP", "HALT_OR_ALTERNATE",
          "LOOP_OR_ALTERNATE", "ROAMING", "ROAMING_LOCAL", "MIXED"),
    NAMES_EXACT, .if_wrong = "the game says nothing, and the patrol walks its route only once"};

static const NameList speeds = {
    NAMES("STATIC", "WALK", "JOG", "SPRINT", "RANDOM", "RANDOM_NONSTATIC"), NAMES_EXACT,
    .if_wrong = "the game says nothing, and the speed is not set"};

static const NameList stances = {NAMES("STANDING", "CROUCHED", "PRONE"), NAMES_EXACT,
                                 .may_be_empty = true,
                                 "the game says nothing, and the stance is not set"};

static const NameList interpolations = {NAMES("CatmullRom", "NaturalCubic", "UniformCubic"),
                                        NAMES_EXACT, .may_be_empty = true,
                                        "the game logs an error"};

static const NameList looting_flags = {
    NAMES("NONE", "DEFAULT", "ALL", "WEAPONS", "WEAPONS_FIREARMS", "WEAPONS_LAUNCHERS",
          "WEAPONS_MELEE", "BANDAGES", "FOOD", "UPGRADE", "CLOTHING", "CLOTHING_ARMBAND",
          "CLOTHING_BACK", "CLOTHING_BACK_LARGE", "CLOTHING_BACK_MEDIUM", "CLOTHING_BACK_SMALL",
          "CLOTHING_BODY", "CLOTHING_EYEWEAR", "CLOTHING_FEET", "CLOTHING_GLOVES",
          "CLOTHING_HEADGEAR", "CLOTHING_HIPS", "CLOTHING_LEGS", "CLOTHING_MASK", "CLOTHING_MELEE",
          "CLOTHING_SHOULDER", "CLOTHING_VEST", "CLOTHING_SIMILAR", "CLOTHING_IDENTICAL"),
    NAMES_FLAGS, .may_be_empty = true, "the game logs it and skips it"};

static const NameList formations = {
    NAMES("", "Vee", "InvVee", "Wall", "Column", "InvColumn", "File", "InvFile", "Circle", "Star",
          "CircleDot", "StarDot", "RANDOM"),
    NAMES_CLASSES, .may_be_empty = true, "the game logs it and uses Vee"};

static const NameList factions = {
    NAMES("West", "East", "Raiders", "Mercenaries", "Civilian", "Passive", "Guards",
          "InvincibleGuards", "Observers", "InvincibleObservers", "Shamans", "YeetBrigade",
          "InvincibleYeetBrigade", "Brawlers", "RANDOM", "Infected", "Lunatics", "FreeTraders",
          "NAC", "Nekrologists", "PallasResearch", "InvinciblePallasResearch", "Survivors",
          "InvincibleSurvivors"),
    NAMES_OPEN, .if_wrong = "unless another mod adds it, the patrol becomes Civilian"};

// A setting of the soldiers that a patrol takes from the file, and the file from AISettings.json.
#define DEFERRED(version, when)                                                       \
    .built_in = -1, .inherits = INHERITS_UP_TO_0, .defers = true, .since = (version), \
    .reset = (when)

#define NOT_NEGATIVE .low = 0, .high = LIMIT_MAGNITUDE
#define SHARE .low = 0, .high = 1

const PatrolKey patrol_keys[PATROL_KEY_COUNT] = {
    [KEY_MIN_PLAYERS] = {"MinPlayers", TYPE_INT, IN_RANGE,
                         "The fewest players online for which this range holds.", NOT_NEGATIVE},
    [KEY_MAX_PLAYERS] = {"MaxPlayers", TYPE_INT, IN_RANGE,
                         "The most players online for which it holds; 0 for no end.",
                         .built_in = 255},
    [KEY_MAX_PATROLS] = {"MaxPatrols", TYPE_INT, IN_RANGE,
                         "How many patrols may be up at once; -1 for no limit.", .built_in = -1,
                         .if_absent = "no patrol may spawn"},

    [KEY_VERSION] = {"m_Version", TYPE_INT, IN_FILE,
                     "The layout of this file. The mod upgrades an older one and rewrites it.",
                     .built_in = PATROL_VERSION, NOT_NEGATIVE},
    [KEY_ENABLED] = {"Enabled", TYPE_BOOL, IN_FILE, "0 switches all patrols off.", .built_in = 1,
                     .if_absent = "no patrol spawns"},
    [KEY_NAME] = {"Name", TYPE_STRING, IN_PATROL,
                  "A label for the log. A persistent patrol is saved under it.", .since = 13},
    [KEY_PERSIST] = {"Persist", TYPE_BOOL, IN_PATROL,
                     "Whether it survives a restart. Not for object patrols.", .since = 20},
    [KEY_FACTION] = {"Faction", TYPE_STRING, IN_PATROL, "Whose side it is on.",
                     .built_in_text = "West", .names = &factions, .if_absent = "it is on no side"},
    [KEY_FORMATION] = {"Formation", TYPE_STRING, IN_PATROL, "The shape that it walks in.",
                       .built_in_text = "RANDOM", .names = &formations, .since = 7,
                       .reset = RESET_ALWAYS},
    [KEY_FORMATION_SCALE] = {"FormationScale", TYPE_FLOAT, IN_BOTH,
                             "A factor on the spacing of the formation.",
                             DEFERRED(24, RESET_ALWAYS)},
    [KEY_FORMATION_LOOSENESS] = {"FormationLooseness", TYPE_FLOAT, IN_PATROL,
                                 "Metres by which a soldier may stray from his place.",
                                 NOT_NEGATIVE, .since = 12},
    [KEY_LOADOUT] = {"Loadout", TYPE_STRING, IN_PATROL,
                     "A file in the Loadouts folder; empty for the faction's own.", .since = 20},
    [KEY_UNITS] = {"Units", TYPE_STRINGS, IN_PATROL,
                   "AI classes to draw the soldiers from; empty for all.", .since = 18},
    [KEY_SIZE] = {"NumberOfAI", TYPE_INT, IN_PATROL,
                  "How many soldiers; -4 means from 1 to 4 at random.", .built_in = 1,
                  .if_absent = "it has no soldiers and is refused"},
    [KEY_SIZE_MAX] = {"NumberOfAIMax", TYPE_INT, IN_PATROL,
                      "Above 0, the size is drawn from NumberOfAI up to this.", NOT_NEGATIVE,
                      .since = 30},
    [KEY_BEHAVIOUR] = {"Behaviour", TYPE_STRING, IN_PATROL, "How it goes through its waypoints.",
                       .built_in_text = "ALTERNATE", .names = &behaviours,
                       .if_absent = "it walks its route only once"},
    [KEY_LOOTING] = {"LootingBehaviour", TYPE_STRING, IN_PATROL,
                     "What it picks up: flags joined by |.", .built_in_text = "DEFAULT",
                     .names = &looting_flags, .since = 22},
    [KEY_SPEED] = {"Speed", TYPE_STRING, IN_PATROL, "Its pace in peace.", .built_in_text = "JOG",
                   .names = &speeds, .if_absent = "its speed is not set"},
    [KEY_THREAT_SPEED] = {"UnderThreatSpeed", TYPE_STRING, IN_PATROL, "Its pace under threat.",
                          .built_in_text = "SPRINT", .names = &speeds},
    [KEY_STANCE] = {"DefaultStance", TYPE_STRING, IN_PATROL, "Its stance in peace.",
                    .built_in_text = "STANDING", .names = &stances, .since = 28},
    [KEY_LOOK_ANGLE] = {"DefaultLookAngle", TYPE_FLOAT, IN_PATROL,
                        "Degrees that it looks towards while it halts.", .low = -180, .high = 180,
                        .since = 28},
    [KEY_CAN_BE_LOOTED] = {"CanBeLooted", TYPE_BOOL, IN_PATROL,
                           "Whether players can loot its dead.", .built_in = 1,
                           .if_absent = "its dead cannot be looted"},
    [KEY_LOOT_DROP] = {"LootDropOnDeath", TYPE_STRING, IN_PATROL,
                       "A file in the LootDrops folder, or empty.", .since = 26},
    [KEY_UNLIMITED_RELOAD] = {"UnlimitedReload", TYPE_INT, IN_PATROL,
                              "0 off, 1 against all, or a sum of 2 animals, 4 infected, 8 players "
                              "and 16 vehicles.",
                              .low = 0, .high = 31},
    [KEY_PRONE_DISTANCE] = {"SniperProneDistanceThreshold", TYPE_FLOAT, IN_PATROL,
                            "Metres to a target beyond which a sniper lies down; 0 for never.",
                            .since = 15},
    [KEY_ACCURACY_MIN] = {"AccuracyMin", TYPE_FLOAT, IN_BOTH, "The worst aim, from 0 to 1.",
                          DEFERRED(8, RESET_ALWAYS), SHARE},
    [KEY_ACCURACY_MAX] = {"AccuracyMax", TYPE_FLOAT, IN_BOTH, "The best aim, from 0 to 1.",
                          DEFERRED(8, RESET_ALWAYS), SHARE},
    [KEY_THREAT_DISTANCE] = {"ThreatDistanceLimit", TYPE_FLOAT, IN_BOTH,
                             "Metres beyond which nothing is a threat.",
                             DEFERRED(11, RESET_IN_PATROLS)},
    [KEY_NOISE_DISTANCE] = {"NoiseInvestigationDistanceLimit", TYPE_FLOAT, IN_BOTH,
                            "Metres beyond which a noise is not followed up.",
                            DEFERRED(16, RESET_ALWAYS)},
    [KEY_FLANKING_DISTANCE] = {"MaxFlankingDistance", TYPE_FLOAT, IN_BOTH,
                               "Metres that a soldier goes to flank a target.",
                               DEFERRED(28, RESET_IF_0_OR_UNREAD)},
    [KEY_FLANKING] = {"EnableFlankingOutsideCombat", TYPE_INT, IN_BOTH,
                      "1 to flank before the first shot.", DEFERRED(28, RESET_IF_0_OR_UNREAD),
                      .low = -1, .high = 1},
    [KEY_DAMAGE] = {"DamageMultiplier", TYPE_FLOAT, IN_BOTH, "A factor on the damage that it does.",
                    DEFERRED(11, RESET_IN_PATROLS)},
    [KEY_DAMAGE_RECEIVED] = {"DamageReceivedMultiplier", TYPE_FLOAT, IN_BOTH,
                             "A factor on the damage that it takes.", DEFERRED(17, RESET_IF_0)},
    [KEY_HEADSHOT_RESISTANCE] = {"HeadshotResistance", TYPE_FLOAT, IN_PATROL,
                                 "The share of a headshot's extra damage that it is spared.", SHARE,
                                 .since = 30},
    [KEY_SHORYUKEN_CHANCE] = {"ShoryukenChance", TYPE_FLOAT, IN_BOTH,
                              "The chance of an uppercut in a fist fight.", .built_in = 0.01,
                              .inherits = INHERITS_BELOW_0, SHARE, .since = 32,
                              .reset = RESET_IF_0_OR_UNREAD},
    [KEY_SHORYUKEN_DAMAGE] = {"ShoryukenDamageMultiplier", TYPE_FLOAT, IN_BOTH,
                              "A factor on that uppercut's damage.", .built_in = 3,
                              .inherits = INHERITS_UP_TO_0, .since = 32,
                              .reset = RESET_IF_0_OR_UNREAD},
    [KEY_IN_CONTAMINATION] = {"CanSpawnInContaminatedArea", TYPE_BOOL, IN_PATROL,
                              "Whether it spawns while its start is contaminated.", .since = 32},
    [KEY_TRIGGERED_BY_AI] = {"CanBeTriggeredByAI", TYPE_BOOL, IN_PATROL,
                             "Whether other AI count as players for its spawn and despawn.",
                             .since = 21},
    [KEY_MIN_DISTANCE] = {"MinDistRadius", TYPE_FLOAT, IN_BOTH,
                          "It does not spawn while a player is nearer to its start, in metres.",
                          .built_in = 400, .inherits = INHERITS_BELOW_0, NOT_NEGATIVE,
                          .if_absent = "it can spawn on top of a player"},
    [KEY_MAX_DISTANCE] = {"MaxDistRadius", TYPE_FLOAT, IN_BOTH,
                          "It spawns when a player is this near to its start, in metres.",
                          .built_in = 1000, .inherits = INHERITS_UP_TO_0, NOT_NEGATIVE,
                          .if_absent = "no player is ever near enough"},
    [KEY_DESPAWN_RADIUS] = {"DespawnRadius", TYPE_FLOAT, IN_BOTH,
                            "DespawnTime runs while no player is this near to its leader, in "
                            "metres.",
                            .built_in = 1100, .inherits = INHERITS_UP_TO_0, NOT_NEGATIVE,
                            .if_absent = "no player keeps it up", .since = 6,
                            .reset = RESET_ALWAYS},
    [KEY_MIN_SPREAD] = {"MinSpreadRadius", TYPE_FLOAT, IN_PATROL,
                        "The least that each waypoint is moved at random, in metres.", NOT_NEGATIVE,
                        .since = 2},
    [KEY_MAX_SPREAD] = {"MaxSpreadRadius", TYPE_FLOAT, IN_PATROL,
                        "The most that each waypoint is moved; 0 leaves them in place.",
                        NOT_NEGATIVE, .since = 2},
    [KEY_CHANCE] = {"Chance", TYPE_FLOAT, IN_PATROL,
                    "The chance, from 0 to 1, that it exists at all; drawn once for each server "
                    "start.",
                    .built_in = 1, SHARE, .if_absent = "it never spawns"},
    [KEY_DESPAWN_TIME] = {"DespawnTime", TYPE_FLOAT, IN_BOTH,
                          "Seconds in all with no player near, after which it despawns.",
                          .built_in = 600, .inherits = INHERITS_BELOW_0, NOT_NEGATIVE,
                          .if_absent = "it despawns as soon as no player is near", .since = 8,
                          .reset = RESET_ALWAYS},
    [KEY_RESPAWN_TIME] = {"RespawnTime", TYPE_FLOAT, IN_BOTH,
                          "Seconds until it may spawn again, after a wipe-out or a despawn; -1 for "
                          "never.",
                          .built_in = 600, .inherits = INHERITS_AT_MINUS_2, .low = -2,
                          .high = LIMIT_MAGNITUDE, .if_absent = "it respawns at once"},
    [KEY_CATEGORY] = {"LoadBalancingCategory", TYPE_STRING, IN_PATROL,
                      "The category that caps it; empty for Patrol or ObjectPatrol.", .since = 23},
    [KEY_OBJECT_CLASS] = {"ObjectClassName", TYPE_STRING, IN_PATROL,
                          "Makes one patrol for each building or wreck of this class.",
                          .since = 25},
    [KEY_INTERPOLATION] = {"WaypointInterpolation", TYPE_STRING, IN_PATROL,
                           "The curve through its waypoints; empty for straight lines.",
                           .names = &interpolations, .since = 7},
    [KEY_RANDOM_START] = {"UseRandomWaypointAsStartPoint", TYPE_BOOL, IN_PATROL,
                          "Whether it starts at any waypoint, and not at the first.", .since = 10},
    [KEY_WAYPOINTS] = {"Waypoints", TYPE_WAYPOINTS, IN_PATROL,
                       "Positions as [x, height, z] in metres; for an object patrol, relative to "
                       "the object."},
    [KEY_CATEGORIES] = {"LoadBalancingCategories", TYPE_CATEGORIES, IN_FILE,
                        "Caps on patrols by the players online. Global holds for all patrols, on "
                        "top of their own category.",
                        .since = 23},
    [KEY_PATROLS] = {"Patrols", TYPE_PATROLS, IN_FILE, "The patrols.", .since = 5},

    [KEY_OLD_LOADOUT] = {"LoadoutFile", TYPE_STRING, IN_PATROL, "A file in the Loadouts folder.",
                         .until = 20, .successor = KEY_LOADOUT},
    [KEY_OLD_CLASS] = {"ClassName", TYPE_STRING, IN_PATROL, "The class of an object patrol.",
                       .until = 25, .successor = KEY_OBJECT_CLASS},
    [KEY_OLD_EVENT] = {"EventName", TYPE_STRING, IN_PATROL, "The class of an object patrol.",
                       .until = 5, .successor = KEY_OBJECT_CLASS},
    [KEY_OLD_OBJECT_PATROLS] = {"ObjectPatrols", TYPE_PATROLS, IN_FILE, "The object patrols.",
                                .since = 5, .until = 25, .successor = KEY_PATROLS},
    [KEY_OLD_CRASH_PATROLS] = {"EventCrashPatrol", TYPE_PATROLS, IN_FILE, "The object patrols.",
                               .until = 5, .successor = KEY_PATROLS},
    [KEY_OLD_PATROLS] = {"Patrol", TYPE_PATROLS, IN_FILE, "The patrols.", .until = 5,
                         .successor = KEY_PATROLS},
};

PatrolKeyId patrol_key_named(Str name, KeyLevel level)
{
    for (PatrolKeyId id = 0; name.length > 0 && id < PATROL_KEY_COUNT; id++) {
        const PatrolKey *key = &patrol_keys[id];
        if ((key->level & level) && key->name[0] == name.start[0] &&
            str_equal(name, str_from(key->name)))
            return id;
    }
    return PATROL_KEY_COUNT;
}

size_t name_list_find(const NameList *list, Str name, size_t fallback)
{
    for (size_t i = 0; list->names[i]; i++) {
        if (list->matching >= NAMES_CLASSES ? str_is(name, list->names[i])
                                            : str_equal(name, str_from(list->names[i])))
            return i;
    }
    return fallback;
}
