// Rules about whole addons and mods. They run when a folder or a PBO is named.
#include "validate/families.h"

#define ADDON(name, requirements) \
    "class CfgPatches { class " name " { requiredAddons[] = {" requirements "}; }; };\n"
#define IN(folder, requirements) "//// " folder "/config.cpp\n" ADDON(folder, requirements)

const Rule addon_rules[] = {
    {RULE_ADDON_NO_PATCHES, "addon/no-patches", SEVERITY_WARNING,
     "a config has no class in CfgPatches",
     "That is what makes a config an addon. Without it the game ignores the file.", EXAMPLE_MOD,
     "class CfgVehicles {};", ADDON("boats", "") "class CfgVehicles {};"},

    {RULE_ADDON_CONFIG_NAME_CASE, "addon/config-name-case", SEVERITY_NOTE,
     "config.cpp is named in another letter case",
     "The game does not mind, but build tools on Linux do not find it.", EXAMPLE_MOD,
     "//// boats/Config.cpp\n" ADDON("boats", ""), IN("boats", "")},

    {RULE_ADDON_DUPLICATE_NAME, "addon/duplicate-name", SEVERITY_NOTE,
     "two addons have the same name",
     "Usually they are the source and the build of one addon, or alternatives. The first is merged "
     "with the rest of the mod, and the second is checked on its own.",
     EXAMPLE_MOD, IN("boats", "") "//// copy/config.cpp\n" ADDON("boats", ""),
     IN("boats", "") IN("copy", "")},

    {RULE_ADDON_MISSING_REQUIREMENT, "addon/missing-requirement", SEVERITY_WARNING,
     "requiredAddons names an addon that is not loaded",
     "The game shows a warning when it starts. Since the game or another mod could have the addon, "
     "this is checked only with --base.",
     EXAMPLE_MOD, IN("boats", "\"A3_Boats\"") "//// base.cpp\n" ADDON("A3_Boat_F", ""),
     IN("boats", "\"A3_Boat_F\"") "//// base.cpp\n" ADDON("A3_Boat_F", "")},

    {RULE_ADDON_CIRCULAR_REQUIREMENT, "addon/circular-requirement", SEVERITY_WARNING,
     "addons require each other",
     "No order can satisfy them all, and what the game then does is not specified.", EXAMPLE_MOD,
     IN("boats", "\"docks\"") IN("docks", "\"boats\""), IN("boats", "\"docks\"") IN("docks", "")},

    {RULE_ADDON_BASE_CHANGED, "addon/base-changed", SEVERITY_WARNING,
     "an addon gives a class another base than it had",
     "The later header replaces the base, and one without a base removes it. The game logs "
     "\"Updating base class\", and the class and all its heirs lose what they inherited. It is the "
     "classic way in which one mod breaks another.",
     EXAMPLE_MOD,
     IN("boats", "") "class Boat {};\nclass Ferry: Boat {};\n" IN(
         "tweak", "\"boats\"") "class Ferry { seats = 90; };",
     IN("boats", "") "class Boat {};\nclass Ferry: Boat {};\n" IN(
         "tweak", "\"boats\"") "class Boat;\nclass Ferry: Boat { seats = 90; };"},

    {RULE_ADDON_LOAD_ORDER, "addon/load-order", SEVERITY_WARNING,
     "a value depends on which of two addons loads last",
     "Only requiredAddons fixes the order. Without it the outcome can change with the name of a "
     "file or the order of mods. The same goes for a class that one of them deletes. All values of "
     "a pair of addons make one finding.",
     EXAMPLE_MOD,
     IN("boats", "") "class Ferry { seats = 40; };\n" IN("tweak",
                                                         "") "class Ferry { seats = 90; };",
     IN("boats", "") "class Ferry { seats = 40; };\n" IN(
         "tweak", "\"boats\"") "class Ferry { seats = 90; };"},

    {RULE_ADDON_MISSING_FILE, "addon/missing-file", SEVERITY_WARNING,
     "a model, texture, sound or animation is not in the addon that its path names",
     "The game reports it when it is first needed. Only paths that lead into a loaded addon are "
     "checked. A file of the same name with another extension counts, since building may convert "
     "it.",
     EXAMPLE_MOD,
     ADDON("boats", "") "picture = \"\\boats\\fery.paa\";\n//// $PBOPREFIX$\nboats\n//// ferry.paa",
     ADDON("boats",
           "") "picture = \"\\boats\\ferry.paa\";\n//// $PBOPREFIX$\nboats\n//// ferry.paa"},

    {RULE_ADDON_MISSING_MAGAZINE, "addon/missing-magazine", SEVERITY_WARNING,
     "a magazine well lists one of the mod's own magazines that does not exist",
     "The game skips it, so the magazine does not fit. A name counts as the mod's own if it "
     "starts with the addon's tag.",
     EXAMPLE_MOD,
     ADDON("sea_flares", "") "class CfgMagazines { class sea_red {}; };\nclass CfgMagazineWells { "
                             "class Flare { sea[] = {\"sea_rde\"}; }; };",
     ADDON("sea_flares", "") "class CfgMagazines { class sea_red {}; };\nclass CfgMagazineWells { "
                             "class Flare { sea[] = {\"sea_red\"}; }; };"},

    {RULE_ADDON_UNLISTED_CLASS, "addon/unlisted-class", SEVERITY_NOTE,
     "a public class is not in units[] or weapons[]",
     "Zeus only offers what an addon lists. Classes that start with the addon's tag are checked.",
     EXAMPLE_MOD,
     "class CfgPatches { class sea_boats { units[] = {}; }; };\nclass CfgVehicles { class "
     "sea_ferry { scope = 2; }; };",
     "class CfgPatches { class sea_boats { units[] = {\"sea_ferry\"}; }; };\nclass CfgVehicles { "
     "class sea_ferry { scope = 2; }; };"},

    {RULE_ADDON_LISTED_CLASS_MISSING, "addon/listed-class-missing", SEVERITY_NOTE,
     "units[] or weapons[] names a class that no loaded config has",
     "It is probably left over from a class that was renamed or removed.", EXAMPLE_MOD,
     "class CfgPatches { class boats { units[] = {\"Ferry\"}; }; };",
     "class CfgPatches { class boats { units[] = {\"Ferry\"}; }; };\nclass CfgVehicles { class "
     "Ferry {}; };"},

    {0},
};
