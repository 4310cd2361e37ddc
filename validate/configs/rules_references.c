// The rules for what configs name outside themselves: files, strings and functions.
#include "validate/rules.h"

#define ADDON "class CfgPatches { class boats { units[] = {}; requiredAddons[] = {}; }; };\n"
#define PICTURE(name) \
    ADDON "picture = \"\\boats\\" name "\";\n//// $PBOPREFIX$\nboats\n//// ferry.paa"

#define KEY(name, text) "<Key ID=\"STR_boats_" name "\"><English>" text "</English></Key>\n"
#define TABLE(keys) "//// stringtable.xml\n<Project><Package>\n" keys "</Package></Project>"

#define CALL(name)                                                                   \
    ADDON "class CfgFunctions { class boats { class all { class moor {}; }; }; };\n" \
          "action = \"[] call boats_fnc_" name "\";"

const Rule reference_rules[] = {
    {RULE_ADDON_MISSING_FILE, "addon/missing-file", SEVERITY_WARNING,
     "a file is not in the addon or mission that its path names",
     "The game reports it when it is first needed. This covers paths in configs, materials and "
     "missions, the files that CfgFunctions implies, and DayZ's script modules. Only paths that "
     "lead "
     "into what is loaded are checked. A source that the packer converts counts, such as a .png "
     "for "
     "a .paa.",
     EXAMPLE_MOD, PICTURE("fery.paa"), PICTURE("ferry.paa")},

    {RULE_ADDON_MISSING_STRING, "addon/missing-string", SEVERITY_WARNING,
     "no string table has one of the mod's own keys",
     "The game shows no text, or the key itself. A key counts as the mod's own by the word after "
     "STR_, or if it is one slip away from a key in its tables.",
     EXAMPLE_MOD, ADDON "displayName = \"$STR_boats_fery\";\n" TABLE(KEY("ferry", "Ferry")),
     ADDON "displayName = \"$STR_boats_ferry\";\n" TABLE(KEY("ferry", "Ferry"))},

    {RULE_ADDON_MISSING_FUNCTION, "addon/missing-function", SEVERITY_WARNING,
     "code in a config calls a function that the mod does not have",
     "The button or event does nothing. Only a tag in the mod's own CfgFunctions is judged, and "
     "only "
     "if no script seems to define the function.",
     EXAMPLE_MOD, CALL("mor"), CALL("moor")},

    {RULE_STRINGTABLE_SYNTAX, "stringtable/syntax", SEVERITY_WARNING,
     "a stringtable.xml or stringtable.csv is malformed",
     "Released mods have such tables, so the game reads past some mistakes. Others cost a text or "
     "the keys that follow, and translation tools refuse the file. In XML only the first mistake "
     "is reported.",
     EXAMPLE_MOD, ADDON TABLE("<Key ID=\"STR_boats_ferry\"><English>Ferry</Czech></Key>\n"),
     ADDON TABLE(KEY("ferry", "Ferry"))},

    {RULE_STRINGTABLE_DUPLICATE_KEY, "stringtable/duplicate-key", SEVERITY_WARNING,
     "a key is in a string table twice",
     "The game uses only one of the two. Letter case does not tell keys apart. All addons share "
     "their "
     "keys, so one that two addons give different texts is reported too.",
     EXAMPLE_MOD, ADDON TABLE(KEY("ferry", "Ferry") KEY("ferry", "Punt")),
     ADDON TABLE(KEY("ferry", "Ferry") KEY("punt", "Punt"))},

    {0},
};
