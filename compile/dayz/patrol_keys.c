#include "compile/dayz/patrol_keys.h"

#include "compile/schema/key_table.h"

static const NameList behaviours = {
    NAMES("HALT", "ONCE", "LOOP", "ALTERNATE", "HALT_OR_LOOP", "HALT_OR_ALTERNATE",
          "LOOP_OR_ALTERNATE", "ROAMING", "ROAMING_LOCAL", "MIXED"),
    .matching = NAMES_EXACT,
    .if_wrong = "the game says nothing, and the patrol walks its route only once"};

static const NameList speeds = {
    NAMES("STATIC", "WALK", "JOG", "SPRINT", "RANDOM", "RANDOM_NONSTATIC"), .matching = NAMES_EXACT,
    .if_wrong = "the game says nothing, and the speed is not set"};

static const NameList stances = {NAMES("STANDING", "CROUCHED", "PRONE"), .matching = NAMES_EXACT,
                                 .may_be_empty = true,
                                 .if_wrong = "the game says nothing, and the stance is not set"};

static const NameList interpolations = {NAMES("CatmullRom", "NaturalCubic", "UniformCubic"),
                                        .matching = NAMES_EXACT, .may_be_empty = true,
                                        .if_wrong = "the game logs an error"};

static const NameList looting_flags = {
    NAMES("NONE", "DEFAULT", "ALL", "WEAPONS", "WEAPONS_FIREARMS", "WEAPONS_LAUNCHERS",
          "WEAPONS_MELEE", "BANDAGES", "FOOD", "UPGRADE", "CLOTHING", "CLOTHING_ARMBAND",
          "CLOTHING_BACK", "CLOTHING_BACK_LARGE", "CLOTHING_BACK_MEDIUM", "CLOTHING_BACK_SMALL",
          "CLOTHING_BODY", "CLOTHING_EYEWEAR", "CLOTHING_FEET", "CLOTHING_GLOVES",
          "CLOTHING_HEADGEAR", "CLOTHING_HIPS", "CLOTHING_LEGS", "CLOTHING_MASK", "CLOTHING_MELEE",
          "CLOTHING_SHOULDER", "CLOTHING_VEST", "CLOTHING_SIMILAR", "CLOTHING_IDENTICAL"),
    .matching = NAMES_FLAGS, .may_be_empty = true, .if_wrong = "the game logs it and skips it"};

static const NameList formations = {
    NAMES("", "Vee", "InvVee", "Wall", "Column", "InvColumn", "File", "InvFile", "Circle", "Star",
          "CircleDot", "StarDot", "RANDOM"),
    .matching = NAMES_CLASSES, .may_be_empty = true, .if_wrong = "the game logs it and uses Vee"};

static const char *const faction_names[] = {"West",
                                            "East",
                                            "Raiders",
                                            "Mercenaries",
                                            "Civilian",
                                            "Passive",
                                            "Guards",
                                            "InvincibleGuards",
                                            "Observers",
                                            "InvincibleObservers",
                                            "Shamans",
                                            "YeetBrigade",
                                            "InvincibleYeetBrigade",
                                            "Brawlers",
                                            "RANDOM",
                                            "Infected",
                                            "Lunatics",
                                            "FreeTraders",
                                            "NAC",
                                            "Nekrologists",
                                            "PallasResearch",
                                            "InvinciblePallasResearch",
                                            "Survivors",
                                            "InvincibleSurvivors",
                                            NULL};

static const NameList factions = {.names = faction_names,
                                  .matching = NAMES_OPEN,
                                  .may_be_empty = true, // which has a finding of its own
                                  .if_wrong =
                                      "unless another mod adds it, the patrol becomes Civilian"};

const NameList optional_factions = {.names = faction_names,
                                    .matching = NAMES_OPEN,
                                    .may_be_empty = true,
                                    .if_wrong =
                                        "unless another mod adds it, the game cannot find it"};

#define OBJECT(level_, count) .level = (level_), .keys = patrol_keys, .key_count = (count)

const SchemaObject patrol_file_object = {.noun = "the file", OBJECT(IN_FILE, PATROL_KEY_COUNT)};
const SchemaObject patrol_object = {
    .noun = "a patrol", .definition = "patrol", OBJECT(IN_PATROL, PATROL_KEY_COUNT)};
const SchemaObject range_object = {
    .noun = "a range", .definition = "range", OBJECT(IN_RANGE, RANGE_KEY_COUNT)};

static const SchemaKey unit = {ITEM("a class name", "names", TYPE_STRING)};
static const SchemaKey waypoint = {ITEM("a waypoint", "positions", TYPE_POSITION)};
static const SchemaKey patrol = {ITEM("a patrol", "patrols", TYPE_OBJECT),
                                 .object = &patrol_object};
static const SchemaKey range = {ITEM("a range", "ranges", TYPE_OBJECT), .object = &range_object};
static const SchemaKey category = {ITEM("a category", "categories", TYPE_ARRAY), .item = &range};

const SchemaKey patrol_keys[PATROL_KEY_COUNT] = {
    [KEY_MIN_PLAYERS] = {KEY("MinPlayers", TYPE_INT,
                             "The fewest players online for which this range holds."),
                         .level = IN_RANGE, NOT_NEGATIVE},
    [KEY_MAX_PLAYERS] = {KEY("MaxPlayers", TYPE_INT,
                             "The most players online for which it holds; 0 for no end."),
                         .level = IN_RANGE, .built_in = 255},
    [KEY_MAX_PATROLS] = {KEY("MaxPatrols", TYPE_INT,
                             "How many patrols may be up at once; -1 for no limit."),
                         .level = IN_RANGE, .built_in = -1, .if_absent = "no patrol may spawn"},

    [KEY_VERSION] = {KEY("m_Version", TYPE_INT,
                         "The layout of this file. The mod upgrades an older one and rewrites it."),
                     .level = IN_FILE, .built_in = PATROL_VERSION, NOT_NEGATIVE,
                     .is_required = true},
    [KEY_ENABLED] = {KEY("Enabled", TYPE_BOOL, "0 switches all patrols off."), .level = IN_FILE,
                     .built_in = 1, .if_absent = "no patrol spawns"},
    [KEY_NAME] = {KEY("Name", TYPE_STRING,
                      "A label for the log. A persistent patrol is saved under it."),
                  .level = IN_PATROL, .since = 13},
    [KEY_PERSIST] = {KEY("Persist", TYPE_BOOL,
                         "Whether it survives a restart. Not for object patrols."),
                     .level = IN_PATROL, .since = 20},
    [KEY_FACTION] = {KEY("Faction", TYPE_STRING, "Whose side it is on."), .level = IN_PATROL,
                     .built_in_text = "West", .names = &factions, .if_absent = "it is on no side",
                     .source = FROM_FACTIONS},
    [KEY_FORMATION] = {KEY("Formation", TYPE_STRING, "The shape that it walks in."),
                       .level = IN_PATROL, .built_in_text = "RANDOM", .names = &formations,
                       .since = 7},
    [KEY_FORMATION_SCALE] = {KEY("FormationScale", TYPE_FLOAT,
                                 "A factor on the spacing of the formation."),
                             .level = IN_BOTH, .built_in = -1, .since = 24},
    [KEY_FORMATION_LOOSENESS] = {KEY("FormationLooseness", TYPE_FLOAT,
                                     "Metres by which a soldier may stray from his place."),
                                 .level = IN_PATROL, NOT_NEGATIVE, .since = 12},
    [KEY_LOADOUT] = {KEY("Loadout", TYPE_STRING,
                         "A file in the Loadouts folder; empty for the faction's own."),
                     .level = IN_PATROL, .since = 20, .source = FROM_LOADOUTS},
    [KEY_UNITS] = {KEY("Units", TYPE_ARRAY, "AI classes to draw the soldiers from; empty for all."),
                   .level = IN_PATROL, .item = &unit, .since = 18},
    [KEY_SIZE] = {KEY("NumberOfAI", TYPE_INT, "How many soldiers; -4 means from 1 to 4 at random."),
                  .level = IN_PATROL, .built_in = 1,
                  .if_absent = "it has no soldiers and is refused"},
    [KEY_SIZE_MAX] = {KEY("NumberOfAIMax", TYPE_INT,
                          "Above 0, the size is drawn from NumberOfAI up to this."),
                      .level = IN_PATROL, NOT_NEGATIVE, .since = 30},
    [KEY_BEHAVIOUR] = {KEY("Behaviour", TYPE_STRING, "How it goes through its waypoints."),
                       .level = IN_PATROL, .built_in_text = "ALTERNATE", .names = &behaviours,
                       .if_absent = "it walks its route only once"},
    [KEY_LOOTING] = {KEY("LootingBehaviour", TYPE_STRING, "What it picks up: flags joined by |."),
                     .level = IN_PATROL, .built_in_text = "DEFAULT", .names = &looting_flags,
                     .since = 22},
    [KEY_SPEED] = {KEY("Speed", TYPE_STRING, "Its pace in peace."), .level = IN_PATROL,
                   .built_in_text = "JOG", .names = &speeds, .if_absent = "its speed is not set"},
    [KEY_THREAT_SPEED] = {KEY("UnderThreatSpeed", TYPE_STRING, "Its pace under threat."),
                          .level = IN_PATROL, .built_in_text = "SPRINT", .names = &speeds},
    [KEY_STANCE] = {KEY("DefaultStance", TYPE_STRING, "Its stance in peace."), .level = IN_PATROL,
                    .built_in_text = "STANDING", .names = &stances, .since = 28},
    [KEY_LOOK_ANGLE] = {KEY("DefaultLookAngle", TYPE_FLOAT,
                            "Degrees that it looks towards while it halts."),
                        .level = IN_PATROL, .low = -180, .high = 180, .since = 28},
    [KEY_CAN_BE_LOOTED] = {KEY("CanBeLooted", TYPE_BOOL, "Whether players can loot its dead."),
                           .level = IN_PATROL, .built_in = 1,
                           .if_absent = "its dead cannot be looted"},
    [KEY_LOOT_DROP] = {KEY("LootDropOnDeath", TYPE_STRING,
                           "A file in the LootDrops folder, or empty."),
                       .level = IN_PATROL, .since = 26, .source = FROM_LOOT_DROPS},
    [KEY_UNLIMITED_RELOAD] =
        {KEY("UnlimitedReload", TYPE_INT,
             "0 off, 1 against all, or a sum of 2 animals, 4 infected, 8 players "
             "and 16 vehicles."),
         .level = IN_PATROL, .low = 0, .high = 31},
    [KEY_PRONE_DISTANCE] = {KEY("SniperProneDistanceThreshold", TYPE_FLOAT,
                                "Metres to a target beyond which a sniper lies down; 0 for never."),
                            .level = IN_PATROL, .since = 15},
    [KEY_ACCURACY_MIN] = {KEY("AccuracyMin", TYPE_FLOAT, "The worst aim, from 0 to 1."),
                          .level = IN_BOTH, .built_in = -1, .since = 8, SHARE},
    [KEY_ACCURACY_MAX] = {KEY("AccuracyMax", TYPE_FLOAT, "The best aim, from 0 to 1."),
                          .level = IN_BOTH, .built_in = -1, .since = 8, SHARE},
    [KEY_THREAT_DISTANCE] = {KEY("ThreatDistanceLimit", TYPE_FLOAT,
                                 "Metres beyond which nothing is a threat."),
                             .level = IN_BOTH, .built_in = -1, .since = 11},
    [KEY_NOISE_DISTANCE] = {KEY("NoiseInvestigationDistanceLimit", TYPE_FLOAT,
                                "Metres beyond which a noise is not followed up."),
                            .level = IN_BOTH, .built_in = -1, .since = 16},
    [KEY_FLANKING_DISTANCE] = {KEY("MaxFlankingDistance", TYPE_FLOAT,
                                   "Metres that a soldier goes to flank a target."),
                               .level = IN_BOTH, .built_in = -1, .since = 28},
    [KEY_FLANKING] = {KEY("EnableFlankingOutsideCombat", TYPE_INT,
                          "1 to flank before the first shot."),
                      .level = IN_BOTH, .built_in = -1, .since = 28, .low = -1, .high = 1},
    [KEY_DAMAGE] = {KEY("DamageMultiplier", TYPE_FLOAT, "A factor on the damage that it does."),
                    .level = IN_BOTH, .built_in = -1, .since = 11},
    [KEY_DAMAGE_RECEIVED] = {KEY("DamageReceivedMultiplier", TYPE_FLOAT,
                                 "A factor on the damage that it takes."),
                             .level = IN_BOTH, .built_in = -1, .since = 17},
    [KEY_HEADSHOT_RESISTANCE] = {KEY("HeadshotResistance", TYPE_FLOAT,
                                     "The share of a headshot's extra damage that it is spared."),
                                 .level = IN_PATROL, SHARE, .since = 30},
    [KEY_SHORYUKEN_CHANCE] = {KEY("ShoryukenChance", TYPE_FLOAT,
                                  "The chance of an uppercut in a fist fight."),
                              .level = IN_BOTH, .built_in = 0.01, SHARE, .since = 32},
    [KEY_SHORYUKEN_DAMAGE] = {KEY("ShoryukenDamageMultiplier", TYPE_FLOAT,
                                  "A factor on that uppercut's damage."),
                              .level = IN_BOTH, .built_in = 3, .since = 32},
    [KEY_IN_CONTAMINATION] = {KEY("CanSpawnInContaminatedArea", TYPE_BOOL,
                                  "Whether it spawns while its start is contaminated."),
                              .level = IN_PATROL, .since = 32},
    [KEY_TRIGGERED_BY_AI] = {KEY("CanBeTriggeredByAI", TYPE_BOOL,
                                 "Whether other AI count as players for its spawn and despawn."),
                             .level = IN_PATROL, .since = 21},
    [KEY_MIN_DISTANCE] =
        {KEY("MinDistRadius", TYPE_FLOAT,
             "It does not spawn while a player is nearer to its start, in metres."),
         .level = IN_BOTH, .built_in = 400, NOT_NEGATIVE,
         .if_absent = "it can spawn on top of a player"},
    [KEY_MAX_DISTANCE] = {KEY("MaxDistRadius", TYPE_FLOAT,
                              "It spawns when a player is this near to its start, in metres."),
                          .level = IN_BOTH, .built_in = 1000, NOT_NEGATIVE,
                          .if_absent = "no player is ever near enough"},
    [KEY_DESPAWN_RADIUS] = {KEY("DespawnRadius", TYPE_FLOAT,
                                "DespawnTime runs while no player is this near to its leader, in "
                                "metres."),
                            .level = IN_BOTH, .built_in = 1100, NOT_NEGATIVE,
                            .if_absent = "no player keeps it up", .since = 6},
    [KEY_MIN_SPREAD] = {KEY("MinSpreadRadius", TYPE_FLOAT,
                            "The least that each waypoint is moved at random, in metres."),
                        .level = IN_PATROL, NOT_NEGATIVE, .since = 2},
    [KEY_MAX_SPREAD] = {KEY("MaxSpreadRadius", TYPE_FLOAT,
                            "The most that each waypoint is moved; 0 leaves them in place."),
                        .level = IN_PATROL, NOT_NEGATIVE, .since = 2},
    [KEY_CHANCE] =
        {KEY("Chance", TYPE_FLOAT,
             "The chance, from 0 to 1, that it exists at all; drawn once for each server "
             "start."),
         .level = IN_PATROL, .built_in = 1, SHARE, .if_absent = "it never spawns",
         .is_vital = true},
    [KEY_DESPAWN_TIME] = {KEY("DespawnTime", TYPE_FLOAT,
                              "Seconds in all with no player near, after which it despawns."),
                          .level = IN_BOTH, .built_in = 600, NOT_NEGATIVE,
                          .if_absent = "it despawns as soon as no player is near", .since = 8},
    [KEY_RESPAWN_TIME] =
        {KEY("RespawnTime", TYPE_FLOAT,
             "Seconds until it may spawn again, after a wipe-out or a despawn; -1 for "
             "never."),
         .level = IN_BOTH, .built_in = 600, .low = -1, .high = LIMIT_MAGNITUDE,
         .if_absent = "it respawns at once"},
    [KEY_CATEGORY] = {KEY("LoadBalancingCategory", TYPE_STRING,
                          "The category that caps it; empty for Patrol or ObjectPatrol."),
                      .level = IN_PATROL, .since = 23},
    [KEY_OBJECT_CLASS] = {KEY("ObjectClassName", TYPE_STRING,
                              "Makes one patrol for each building or wreck of this class."),
                          .level = IN_PATROL, .since = 25},
    [KEY_INTERPOLATION] = {KEY("WaypointInterpolation", TYPE_STRING,
                               "The curve through its waypoints; empty for straight lines."),
                           .level = IN_PATROL, .names = &interpolations, .since = 7},
    [KEY_RANDOM_START] = {KEY("UseRandomWaypointAsStartPoint", TYPE_BOOL,
                              "Whether it starts at any waypoint, and not at the first."),
                          .level = IN_PATROL, .since = 10},
    [KEY_WAYPOINTS] =
        {KEY("Waypoints", TYPE_ARRAY,
             "Positions as [x, height, z] in metres; for an object patrol, relative to "
             "the object."),
         .level = IN_PATROL, .item = &waypoint},
    [KEY_CATEGORIES] =
        {KEY("LoadBalancingCategories", TYPE_MAP,
             "Caps on patrols by the players online. Global holds for all patrols, on "
             "top of their own category."),
         .level = IN_FILE, .item = &category, .since = 23},
    [KEY_PATROLS] = {KEY("Patrols", TYPE_ARRAY, "The patrols."), .level = IN_FILE, .item = &patrol,
                     .since = 5},

    [KEY_OLD_LOADOUT] = {KEY("LoadoutFile", TYPE_STRING, "A file in the Loadouts folder."),
                         .level = IN_PATROL, .until = 20, .successor = KEY_LOADOUT,
                         .source = FROM_LOADOUTS},
    [KEY_OLD_CLASS] = {KEY("ClassName", TYPE_STRING, "The class of an object patrol."),
                       .level = IN_PATROL, .until = 25, .successor = KEY_OBJECT_CLASS},
    [KEY_OLD_EVENT] = {KEY("EventName", TYPE_STRING, "The class of an object patrol."),
                       .level = IN_PATROL, .until = 5, .successor = KEY_OBJECT_CLASS},
    [KEY_OLD_OBJECT_PATROLS] = {KEY("ObjectPatrols", TYPE_ARRAY, "The object patrols."),
                                .level = IN_FILE, .item = &patrol, .since = 5, .until = 25,
                                .successor = KEY_PATROLS},
    [KEY_OLD_CRASH_PATROLS] = {KEY("EventCrashPatrol", TYPE_ARRAY, "The object patrols."),
                               .level = IN_FILE, .item = &patrol, .until = 5,
                               .successor = KEY_PATROLS},
    [KEY_OLD_PATROLS] = {KEY("Patrol", TYPE_ARRAY, "The patrols."), .level = IN_FILE,
                         .item = &patrol, .until = 5, .successor = KEY_PATROLS},
};

// A setting of the soldiers that a patrol takes from the file, and the file from AISettings.json.
#define DEFERRED .inherits = INHERITS_UP_TO_0, .defers = true

const PatrolTraits patrol_traits[PATROL_KEY_COUNT] = {
    [KEY_FORMATION] = {.reset = RESET_ALWAYS},
    [KEY_FORMATION_SCALE] = {DEFERRED, .reset = RESET_ALWAYS},
    [KEY_ACCURACY_MIN] = {DEFERRED, .reset = RESET_ALWAYS},
    [KEY_ACCURACY_MAX] = {DEFERRED, .reset = RESET_ALWAYS},
    [KEY_THREAT_DISTANCE] = {DEFERRED, .reset = RESET_IN_PATROLS},
    [KEY_NOISE_DISTANCE] = {DEFERRED, .reset = RESET_ALWAYS},
    [KEY_FLANKING_DISTANCE] = {DEFERRED, .reset = RESET_IF_0_OR_UNREAD},
    [KEY_FLANKING] = {DEFERRED, .reset = RESET_IF_0_OR_UNREAD},
    [KEY_DAMAGE] = {DEFERRED, .reset = RESET_IN_PATROLS},
    [KEY_DAMAGE_RECEIVED] = {DEFERRED, .reset = RESET_IF_0},
    [KEY_SHORYUKEN_CHANCE] = {.inherits = INHERITS_BELOW_0, .reset = RESET_IF_0_OR_UNREAD},
    [KEY_SHORYUKEN_DAMAGE] = {.inherits = INHERITS_UP_TO_0, .reset = RESET_IF_0_OR_UNREAD},
    [KEY_MIN_DISTANCE] = {.inherits = INHERITS_BELOW_0},
    [KEY_MAX_DISTANCE] = {.inherits = INHERITS_UP_TO_0},
    [KEY_DESPAWN_RADIUS] = {.inherits = INHERITS_UP_TO_0, .reset = RESET_ALWAYS},
    [KEY_DESPAWN_TIME] = {.inherits = INHERITS_BELOW_0, .reset = RESET_ALWAYS},
    [KEY_RESPAWN_TIME] = {.inherits = INHERITS_AT_MINUS_2},
};

PatrolKeyId patrol_key_named(Str name, KeyLevel level)
{
    const size_t id =
        schema_find_key(level == IN_FILE ? &patrol_file_object : &patrol_object, name, NO_KEY);
    return id == NO_KEY ? PATROL_KEY_COUNT : (PatrolKeyId)id;
}
