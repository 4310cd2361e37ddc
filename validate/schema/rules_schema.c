// Rules about the keys and values of any JSON file that has a schema.
#include "validate/rules.h"
#include "validate/schema/check.h"

// Names and versions mean the same in every file of the mod, so they keep the rules of patrols.
const SchemaRules common_schema_rules = {.newer_version = RULE_SCHEMA_NEWER_VERSION,
                                         .wrong_type = RULE_SCHEMA_WRONG_TYPE,
                                         .odd_type = RULE_SCHEMA_ODD_TYPE,
                                         .bad_position = RULE_SCHEMA_BAD_POSITION,
                                         .out_of_range = RULE_SCHEMA_OUT_OF_RANGE,
                                         .unknown_key = RULE_SCHEMA_UNKNOWN_KEY,
                                         .duplicate_key = RULE_SCHEMA_DUPLICATE_KEY,
                                         .missing_key = RULE_SCHEMA_MISSING_KEY,
                                         .stale_key = RULE_PATROL_STALE_KEY,
                                         .unknown_name = RULE_PATROL_UNKNOWN_NAME,
                                         .unknown_open_name = RULE_PATROL_UNKNOWN_FACTION,
                                         .name_case = RULE_PATROL_NAME_CASE,
                                         .missing_file = RULE_PATROL_MISSING_FILE};

#define AREA(members) "\"NoGoAreas\": [{" members "}]"
#define AT "\"Position\": [5200, 210, 7400]"

const Rule schema_rules[] = {
    {RULE_SCHEMA_NEWER_VERSION, "schema/newer-version", SEVERITY_NOTE,
     "the file is newer than the keys that muster knows",
     "The file is checked as the latest version that muster knows. An unknown key is only a note, "
     "unless it differs from a known one in letter case alone.",
     EXAMPLE_LOCATIONS, "\"m_Version\": 9", "\"m_Version\": 4"},

    {RULE_SCHEMA_WRONG_TYPE, "schema/wrong-type", SEVERITY_ERROR,
     "a value is of a type that the game cannot load",
     "The game refuses the whole file for one such value. The mod then uses its own defaults, or "
     "goes without the loadout or the quest.",
     EXAMPLE_LOCATIONS, AREA(AT ", \"Radius\": \"300\""), AREA(AT ", \"Radius\": 300")},

    {RULE_SCHEMA_ODD_TYPE, "schema/odd-type", SEVERITY_WARNING,
     "a value is of a type that the game may not load",
     "It is not known whether the game takes true for a count, 3.0 for a whole number, or null for "
     "a list. The mod never writes them.",
     EXAMPLE_LOCATIONS, "\"NoGoAreas\": null", "\"NoGoAreas\": []"},

    {RULE_SCHEMA_BAD_POSITION, "schema/bad-position", SEVERITY_WARNING,
     "a position is not three numbers",
     "A position is [x, height, z]. A decimal comma is valid JSON here, and makes two numbers of "
     "one. muster leaves such a place out of a run.",
     EXAMPLE_LOCATIONS, AREA("\"Position\": [5200, 7400], \"Radius\": 300"),
     AREA(AT ", \"Radius\": 300")},

    {RULE_SCHEMA_OUT_OF_RANGE, "schema/out-of-range", SEVERITY_WARNING,
     "a number is outside the range of its key",
     "The game uses it as it is. A distance is 0 or more, and a switch is 0 or 1.",
     EXAMPLE_LOCATIONS, AREA(AT ", \"Radius\": -300"), AREA(AT ", \"Radius\": 300")},

    {RULE_SCHEMA_UNKNOWN_KEY, "schema/unknown-key", SEVERITY_WARNING,
     "a key is not one that the mod reads",
     "The game says nothing, and drops the key when it next rewrites the file. Keys are compared "
     "exactly. `--fix` corrects one that is wrong only in letter case.",
     EXAMPLE_LOCATIONS, "\"NogoAreas\": []", "\"NoGoAreas\": []"},

    {RULE_SCHEMA_NEWER_KEY, "schema/newer-key", SEVERITY_NOTE,
     "a key is not known, and may be newer than muster",
     "The mod adds keys to AISettings.json and to quests without raising their version, and any "
     "file of a newer version may have new ones. Such a key is listed once for each file. One that "
     "looks like a misspelling of an absent key is a warning instead.",
     EXAMPLE_SERVER,
     "//// ExpansionMod/Settings/AISettings.json\n{\"m_Version\": 20, \"Swimming\": 1}",
     "//// ExpansionMod/Settings/AISettings.json\n{\"m_Version\": 20, \"Vaulting\": 1}"},

    {RULE_SCHEMA_DUPLICATE_KEY, "schema/duplicate-key", SEVERITY_WARNING, "a key is given twice",
     "The file loads, and one of the two is lost. Which one is not known; muster goes by the "
     "first.",
     EXAMPLE_LOCATIONS, AREA(AT ", \"Radius\": 300, \"Radius\": 50"), AREA(AT ", \"Radius\": 50")},

    {RULE_SCHEMA_MISSING_KEY, "schema/missing-key", SEVERITY_WARNING,
     "a key is absent, and 0 is a poor value for it",
     "The game leaves an absent key at 0 or empty, and does not give it the value that the mod "
     "would have written. A roaming location without Enabled is switched off.",
     EXAMPLE_LOCATIONS, AREA(AT), AREA(AT ", \"Radius\": 300")},

    {0},
};
