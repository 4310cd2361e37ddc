// Rules about DayZ Expansion's patrol settings.
#include "validate/rules.h"

const Rule patrol_rules[] = {
    {RULE_PATROL_NO_VERSION, "patrol/no-version", SEVERITY_ERROR,
     "patrol settings have no m_Version",
     "The mod takes such a file for version 0, whose lists had other names. It reads no patrol, "
     "and then saves the file again without them.",
     EXAMPLE_PROSE, "a file without \"m_Version\"", "the same file with \"m_Version\": 32"},

    {RULE_PATROL_NEWER_VERSION, "patrol/newer-version", SEVERITY_NOTE,
     "the file is newer than the keys that muster knows",
     "The file is checked as the latest version that muster knows. Keys that it does not know are "
     "only notes, unless they differ from a known one only in letter case.",
     EXAMPLE_PATROL_FILE, "\"m_Version\": 40", "\"m_Version\": 32"},

    {RULE_PATROL_WRONG_TYPE, "patrol/wrong-type", SEVERITY_ERROR,
     "a value is of a type that the game cannot load",
     "The game logs an error and runs its built-in patrols instead of any in the file. Some "
     "servers stop at start.",
     EXAMPLE_PATROL, "\"NumberOfAI\": \"3\"", "\"NumberOfAI\": 3"},

    {RULE_PATROL_ODD_TYPE, "patrol/odd-type", SEVERITY_WARNING,
     "a value is of a type that the game may not load",
     "It is not known whether the game takes true for a count, 3.0 for a whole number, or null for "
     "a list. The mod never writes them.",
     EXAMPLE_PATROL, "\"NumberOfAI\": 3.0", "\"NumberOfAI\": 3"},

    {RULE_PATROL_UNKNOWN_KEY, "patrol/unknown-key", SEVERITY_WARNING,
     "a key is not one that the mod reads",
     "The game says nothing, and drops the key when it next rewrites the file. Keys are compared "
     "exactly, letter case included, and each belongs to the file, to a patrol or to both.",
     EXAMPLE_PATROL, "\"NumberOfAiMax\": 5", "\"NumberOfAIMax\": 5"},

    {RULE_PATROL_STALE_KEY, "patrol/stale-key", SEVERITY_WARNING,
     "a key does not fit the file's m_Version",
     "The mod reads a file by its m_Version. It ignores a key that was renamed before that "
     "version, and its upgrade overwrites one that came after it.",
     EXAMPLE_PATROL, "\"LoadoutFile\": \"PoliceLoadout\"", "\"Loadout\": \"PoliceLoadout\""},

    {RULE_PATROL_LIST_NOT_READ, "patrol/list-not-read", SEVERITY_ERROR,
     "a list of patrols does not fit the file's m_Version",
     "From version 25, object patrols stand in Patrols and name their class in ObjectClassName. "
     "Those left in ObjectPatrols never appear, and the game says nothing.",
     EXAMPLE_PATROL_FILE, "\"ObjectPatrols\": [{\"ClassName\": \"Wreck_UH1Y\"}]",
     "\"Patrols\": []"},

    {RULE_PATROL_DUPLICATE_KEY, "patrol/duplicate-key", SEVERITY_WARNING,
     "a key or a category is given twice",
     "The file loads, and one of the two is lost. Which one is not known; muster goes by the "
     "first.",
     EXAMPLE_PATROL, "\"Chance\": 1, \"Chance\": 0.5", "\"Chance\": 0.5"},

    {RULE_PATROL_MISSING_KEY, "patrol/missing-key", SEVERITY_WARNING,
     "a key is absent, and 0 is a poor value for it",
     "The game leaves an absent key at 0 or empty, and does not give it the value that the mod "
     "would have written. A patrol without Chance never spawns.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 30, \"MaxPatrols\": 10},\n"
     "    {\"MinPlayers\": 31, \"MaxPlayers\": 255}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 30, \"MaxPatrols\": 10},\n"
     "    {\"MinPlayers\": 31, \"MaxPlayers\": 255, \"MaxPatrols\": 5}\n"
     "]"},

    {RULE_PATROL_OUT_OF_RANGE, "patrol/out-of-range", SEVERITY_WARNING,
     "a number is outside the range of its key",
     "The game uses it as it is. Chances and accuracies go from 0 to 1. Times and distances at the "
     "file's level have no default that -1 could stand for.",
     EXAMPLE_PATROL, "\"Chance\": 50", "\"Chance\": 0.5"},

    {RULE_PATROL_UNKNOWN_NAME, "patrol/unknown-name", SEVERITY_ERROR,
     "a behaviour, speed, stance, formation or flag does not exist",
     "Behaviours, speeds and stances are compared exactly, spaces and letter case included, and "
     "the game does not log a wrong one.",
     EXAMPLE_PATROL, "\"Behaviour\": \"PATROL\"", "\"Behaviour\": \"ALTERNATE\""},

    {RULE_PATROL_UNKNOWN_FACTION, "patrol/unknown-faction", SEVERITY_WARNING,
     "a faction is not built in",
     "The game logs it and makes the patrol Civilian. If another mod adds the faction, list it "
     "under 'factions' in muster.conf.",
     EXAMPLE_PATROL, "\"Faction\": \"Raider\"", "\"Faction\": \"Raiders\""},

    {RULE_PATROL_NAME_CASE, "patrol/name-case", SEVERITY_WARNING,
     "a faction, formation or file is named in another letter case",
     "Factions and formations are looked up as script classes, and it is not known whether that "
     "ignores letter case. Files on a Linux server may not be found.",
     EXAMPLE_PATROL, "\"Formation\": \"COLUMN\"", "\"Formation\": \"Column\""},

    {RULE_PATROL_MISSING_FILE, "patrol/missing-file", SEVERITY_WARNING,
     "a loadout or a loot drop is not in its folder",
     "This is checked where the server's Loadouts or LootDrops folder is in the checked tree. The "
     "loadouts that the mod writes by itself count as there.",
     EXAMPLE_PROSE, "\"Loadout\": \"PoliseLoadout\"", "\"Loadout\": \"PoliceLoadout\""},

    {RULE_PATROL_NO_SOLDIERS, "patrol/no-soldiers", SEVERITY_ERROR, "NumberOfAI is 0",
     "The game logs an error and refuses the patrol. A Chance of 0 switches one off quietly.",
     EXAMPLE_PATROL, "\"NumberOfAI\": 0", "\"NumberOfAI\": 1, \"NumberOfAIMax\": 4"},

    {RULE_PATROL_NO_START, "patrol/no-start", SEVERITY_ERROR, "a patrol has nowhere to start",
     "Unless it belongs to an object, a patrol needs a first waypoint other than 0 0 0, even if it "
     "roams. The game logs an error and refuses it.",
     EXAMPLE_PATROL, "\"Waypoints\": []", "\"Waypoints\": [[5200, 210, 7400]]"},

    {RULE_PATROL_BAD_WAYPOINT, "patrol/bad-waypoint", SEVERITY_ERROR,
     "a waypoint is not three numbers",
     "Waypoints is a list of lists. A decimal comma is valid JSON here, and makes two numbers of "
     "one.",
     EXAMPLE_PATROL, "\"Waypoints\": [[5200,5, 210, 7400]]",
     "\"Waypoints\": [[5200.5, 210, 7400]]"},

    {RULE_PATROL_ODD_WAYPOINT, "patrol/odd-waypoint", SEVERITY_WARNING,
     "a waypoint is far from where it can be meant",
     "The second number is the height. The waypoints of an object patrol count from the object, "
     "and not from the corner of the map.",
     EXAMPLE_PATROL, "\"Waypoints\": [[5200, 7400, 210]]", "\"Waypoints\": [[5200, 210, 7400]]"},

    {RULE_PATROL_RADIUS_ORDER, "patrol/radius-order", SEVERITY_ERROR,
     "MinDistRadius is above MaxDistRadius",
     "The game logs an error and swaps them, so the patrol spawns only when no player is as near "
     "as was meant to trigger it. Usually a patrol sets a small MaxDistRadius and inherits the "
     "file's MinDistRadius.",
     EXAMPLE_PATROL, "\"MinDistRadius\": -1, \"MaxDistRadius\": 60",
     "\"MinDistRadius\": 10, \"MaxDistRadius\": 60"},

    {RULE_PATROL_EMPTY_RING, "patrol/empty-ring", SEVERITY_WARNING,
     "MinDistRadius equals MaxDistRadius",
     "A patrol spawns when a player is within MaxDistRadius and none is within MinDistRadius. With "
     "the two equal, that hardly ever holds.",
     EXAMPLE_PATROL, "\"MinDistRadius\": 40, \"MaxDistRadius\": 40",
     "\"MinDistRadius\": 10, \"MaxDistRadius\": 40"},

    {RULE_PATROL_DESPAWN_RADIUS, "patrol/despawn-radius", SEVERITY_WARNING,
     "DespawnRadius is below MaxDistRadius",
     "A player between the two spawns the patrol but does not keep it up. It takes a place under "
     "the caps, despawns unseen, and then waits out RespawnTime.",
     EXAMPLE_PATROL, "\"MaxDistRadius\": 800, \"DespawnRadius\": 300",
     "\"MaxDistRadius\": 800, \"DespawnRadius\": 900"},

    {RULE_PATROL_MIN_ABOVE_MAX, "patrol/min-above-max", SEVERITY_WARNING,
     "a minimum is above its maximum",
     "This holds for the accuracy, the spread and the number of soldiers, after inheritance.",
     EXAMPLE_PATROL, "\"AccuracyMin\": 0.8, \"AccuracyMax\": 0.4",
     "\"AccuracyMin\": 0.4, \"AccuracyMax\": 0.8"},

    {RULE_PATROL_NO_EFFECT, "patrol/no-effect", SEVERITY_WARNING,
     "a value does not do what it seems to",
     "A negative NumberOfAI leaves NumberOfAIMax unused, a patrol's 0 cannot switch off the file's "
     "EnableFlankingOutsideCombat, the behaviour MIXED is unfinished, and no object's class has a "
     "space at its end.",
     EXAMPLE_PATROL, "\"NumberOfAI\": -3, \"NumberOfAIMax\": 5",
     "\"NumberOfAI\": 3, \"NumberOfAIMax\": 5"},

    {RULE_PATROL_PERSISTENCE, "patrol/persistence", SEVERITY_ERROR, "a patrol cannot be saved",
     "A persistent patrol is saved under its Name, which must be there and be its own. An object "
     "patrol cannot persist at all.",
     EXAMPLE_PATROL, "\"Name\": \"\", \"Persist\": 1", "\"Name\": \"Mill road\", \"Persist\": 1"},

    {RULE_PATROL_SHADOWED_OBJECT, "patrol/shadowed-object", SEVERITY_WARNING,
     "an object patrol is never used",
     "Each object gets the first entry of its class that passes its Chance. After an entry with "
     "Chance 1, no other is tried.",
     EXAMPLE_PROSE, "two patrols for Wreck_UH1Y, the first with Chance 1",
     "the same with Chance 0.5 in the first"},

    {RULE_PATROL_SWITCHED_OFF, "patrol/switched-off", SEVERITY_NOTE, "patrols are switched off",
     "Enabled 0 switches off the whole file, a cap of 0 throughout a category, and Chance 0 one "
     "patrol.",
     EXAMPLE_PATROL, "\"Chance\": 0", "\"Chance\": 1"},

    {RULE_PATROL_NEVER_RETURNS, "patrol/never-returns", SEVERITY_NOTE,
     "a patrol spawns once for each server start",
     "RespawnTime -1 means never, and not \"as the file says\" as it does for other keys. It holds "
     "after a despawn too, so a patrol that a player only passed in the distance, or that a cap "
     "sent away, is gone until the restart.",
     EXAMPLE_PATROL, "\"RespawnTime\": -1", "\"RespawnTime\": -2"},

    {RULE_PATROL_UNUSED_VALUE, "patrol/unused-value", SEVERITY_NOTE,
     "a category or a value is never used",
     "No patrol is in the category, or a patrol that never halts has a DefaultLookAngle.",
     EXAMPLE_PATROL, "\"Behaviour\": \"LOOP\", \"DefaultLookAngle\": 90",
     "\"Behaviour\": \"HALT\", \"DefaultLookAngle\": 90"},

    {RULE_PATROL_RANGE_GAP, "patrol/range-gap", SEVERITY_WARNING,
     "no range of a category holds at some player count",
     "Where no range holds, the category has no limit at all. It does not keep the cap of the "
     "range before.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 15, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 20, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 15, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 16, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]"},

    {RULE_PATROL_RANGE_END, "patrol/range-end", SEVERITY_WARNING,
     "a category's ranges end before the server is full",
     "Above the last range the category has no limit, just when the server is busiest. A "
     "MaxPlayers of 0 has no end. The slots come from muster.conf or serverDZ.cfg; without either, "
     "255 is assumed.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 30, \"MaxPatrols\": 12}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 0, \"MaxPatrols\": 12}\n"
     "]"},

    {RULE_PATROL_RANGE_OVERLAP, "patrol/range-overlap", SEVERITY_WARNING,
     "two ranges hold at the same player count",
     "A range includes both its ends, and the first in the file wins.", EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 15, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 15, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 15, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 16, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]"},

    {RULE_PATROL_RANGE_SHADOWED, "patrol/range-shadowed", SEVERITY_WARNING, "a range is never used",
     "Earlier ranges hold at all of its player counts, and the first in the file wins. A "
     "MaxPlayers of 0 or less has no end.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 16, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 15, \"MaxPatrols\": 12},\n"
     "    {\"MinPlayers\": 16, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]"},

    {RULE_PATROL_RANGE_INVERTED, "patrol/range-inverted", SEVERITY_WARNING,
     "MinPlayers is above MaxPlayers",
     "The range never holds, so it leaves a gap, in which the category has no limit.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [\n"
     "    {\"MinPlayers\": 255, \"MaxPlayers\": 10, \"MaxPatrols\": 6}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 6}\n"
     "]"},

    {RULE_PATROL_EMPTY_CATEGORY, "patrol/empty-category", SEVERITY_WARNING,
     "a category has no ranges",
     "It limits nothing. To allow no patrols, give it a range with MaxPatrols 0.",
     EXAMPLE_CATEGORIES, "\"Patrol\": []",
     "\"Patrol\": [{\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 5}]"},

    {RULE_PATROL_UNKNOWN_CATEGORY, "patrol/unknown-category", SEVERITY_WARNING,
     "a patrol's category is not in the table",
     "The game says nothing, and only Global limits the patrol. It does not fall back to Patrol. "
     "Names are compared exactly.",
     EXAMPLE_PATROL, "\"LoadBalancingCategory\": \"patrol\"",
     "\"LoadBalancingCategory\": \"Patrol\""},

    {RULE_PATROL_CATEGORY_CASE, "patrol/category-case", SEVERITY_WARNING,
     "a category misses one of the names that the mod looks for",
     "Global, Patrol, ObjectPatrol and Quest apply by themselves only when spelt exactly so.",
     EXAMPLE_CATEGORIES,
     "\"global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 10}\n"
     "]",
     "\"Global\": [\n"
     "    {\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 10}\n"
     "]"},

    {RULE_PATROL_CAP_UNDERCUT, "patrol/cap-undercut", SEVERITY_WARNING,
     "Global is below a category's cap at every player count",
     "Global counts the patrols of all categories together, so raising the category's cap changes "
     "nothing. Raise Global.",
     EXAMPLE_CATEGORIES,
     "\"Global\": [{\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 10}],\n"
     "\"Patrol\": [{\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 30}]",
     "\"Global\": [{\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 40}],\n"
     "\"Patrol\": [{\"MinPlayers\": 0, \"MaxPlayers\": 255, \"MaxPatrols\": 30}]"},

    {RULE_PATROL_BUILT_IN_CAPS, "patrol/built-in-caps", SEVERITY_WARNING,
     "the upgrade of an old file adds caps that hold its patrols back",
     "A file below version 23 without LoadBalancingCategories receives the mod's own table, and "
     "the "
     "game says nothing. That table allows 5 waypoint patrols, and no patrol at all from 51 "
     "players "
     "on. 'muster limits' shows it.",
     EXAMPLE_PROSE, "a file of version 22 with eight waypoint patrols",
     "the file that the server rewrote, with MaxPatrols raised under Patrol"},

    {RULE_PATROL_MAY_STAND_STILL, "patrol/may-stand-still", SEVERITY_NOTE,
     "a random speed can be STATIC",
     "RANDOM draws one of STATIC, WALK, JOG and SPRINT for each soldier, so one in four does not "
     "walk the route. RANDOM_NONSTATIC draws one of the other three.",
     EXAMPLE_PATROL, "\"Speed\": \"RANDOM\"", "\"Speed\": \"RANDOM_NONSTATIC\""},

    {RULE_PATROL_WRONG_FILE, "patrol/wrong-file", SEVERITY_ERROR,
     "patrol settings are saved under another name",
     "The mod reads patrols only from AIPatrolSettings.json. Saved over another of its files, they "
     "never appear, and that file's own settings are gone too. Under a name that the mod does not "
     "read they are taken for a backup, with a warning if the real file is not beside them.",
     EXAMPLE_PROSE, "patrol settings in AILocationSettings.json",
     "the same in AIPatrolSettings.json"},

    {0},
};
