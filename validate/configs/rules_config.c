// The rules for class configs, family by family.
#include "validate/rules.h"

#define ADDON(name, requirements)                                                         \
    "class CfgPatches { class " name " { units[] = {}; requiredAddons[] = {" requirements \
    "}; }; };\n"
#define IN(folder, requirements) "//// " folder "/config.cpp\n" ADDON(folder, requirements)

#define WINCH(bones) "class CfgSkeletons {\n    class Winch { skeletonBones[] = {" bones "}; };\n};"
#define BANK(shares)                                                          \
    "class CfgSurfaceCharacters {\n    class Bank { probability[] = {" shares \
    "}; names[] = {\"Reed\", \"Rush\"}; };\n};"

#define RING_EVERY(seconds)                                                                        \
    "maxCost = 100;\nclass Near {\n    areaSpawnRadius = 60; areaMaxRadius = 90; "                 \
    "spawnCircleRadius = 15;\n    spawnInterval = " seconds                                        \
    ";\n    class Species {\n        class Seagull { maxCircleCount = 2; maxWorldCount = 8; cost " \
    "= 3; spawnCount = 1; groupSpawnRadius = 9; };\n    };\n};"

#define COUNT(expression) "maxCircleCount = \"" expression "\";"

#define SHAPE(parts)                                                         \
    "class cfgFormations {\n    class West {\n        class Queue {\n" parts \
    "        };\n    };\n};"
#define FIXED "            class Fixed { Leader[] = {-1, 0, 0, 0}; };\n"
#define PATTERN(items) "            class Pattern { Next[] = {" items "}; };\n"
#define SOUND SHAPE(FIXED PATTERN("-1, 0, -1, 0"))

const Rule config_rules[] = {
    // Rules about comments, directives and macros. The preprocessor reports them.
    {RULE_PP_UNCLOSED_COMMENT, "preprocessor/unclosed-comment", SEVERITY_ERROR,
     "a /* comment has no end", "Everything from the /* to the end of the file is dropped.",
     EXAMPLE_FILE, "/* the harbour\nclass Dock {};", "/* the harbour */\nclass Dock {};"},

    {RULE_PP_UNKNOWN_DIRECTIVE, "preprocessor/unknown-directive", SEVERITY_ERROR,
     "a line starts with # and is no directive",
     "The game knows #include, #define, #undef, #ifdef, #ifndef, #if, #else and #endif, in lower "
     "case only. muster also lets #pragma and #line pass, which build tools use.",
     EXAMPLE_FILE, "#Define SEATS 4", "#define SEATS 4"},

    {RULE_PP_MALFORMED_DIRECTIVE, "preprocessor/malformed-directive", SEVERITY_ERROR,
     "a directive lacks its name, path or condition",
     "A macro's name and its parameters are words that do not start with a digit, with commas "
     "between the parameters. A path stands in double quotes or angle brackets.",
     EXAMPLE_FILE, "#define AREA(w h) w*h", "#define AREA(w,h) w*h"},

    {RULE_PP_NAMELESS_DEFINE, "preprocessor/nameless-define", SEVERITY_WARNING,
     "a #define has no macro name",
     "Released mods have carried such a line, so the game seems to accept it. It defines nothing "
     "of use, and the game may take the next line for its body.",
     EXAMPLE_FILE, "#define\n\nseats = 4;", "seats = 4;"},

    {RULE_PP_TRAILING_TEXT, "preprocessor/trailing-text", SEVERITY_WARNING,
     "text follows a complete directive",
     "It is read as config text, as if it stood on the next line. Other tools refuse it.",
     EXAMPLE_FILE, "#ifndef LIGHT seats = 4;\n#endif", "#ifndef LIGHT\nseats = 4;\n#endif"},

    {RULE_PP_BROKEN_CONTINUATION, "preprocessor/broken-continuation", SEVERITY_WARNING,
     "blanks follow the backslash that should continue a macro",
     "A backslash continues a line only as its very last character. With a blank after it the "
     "macro ends there, and its other lines are read as config text.",
     EXAMPLE_FILE, "#define SEATS \\ // in the back\nseats = 4;", "#define SEATS \\\nseats = 4;"},

    {RULE_PP_INCLUDE_NOT_FOUND, "preprocessor/include-not-found", SEVERITY_ERROR,
     "an included file is not where its path says",
     "The game stops with \"Include file not found\". A path without a leading backslash starts at "
     "the including file's folder. Statements that may need the missing macros are not checked.",
     EXAMPLE_FILE, "#include \"whels.hpp\"\n//// wheels.hpp\nwheels = 4;",
     "#include \"wheels.hpp\"\n//// wheels.hpp\nwheels = 4;"},

    {RULE_PP_INCLUDE_UNAVAILABLE, "preprocessor/include-unavailable", SEVERITY_WARNING,
     "a header of the game or of another mod is not on this machine",
     "A path with a leading backslash names a file in some loaded addon. muster looks for it by "
     "prefix files and under the include roots. The game may well find it, but without it the "
     "statements that may use its macros or classes are not checked. Copy the header to the same "
     "path under an include/ folder, or "
     "pass -I.",
     EXAMPLE_FILE, "#include \"\\a3\\ui_f\\hpp\\keys.inc\"",
     "#include \"\\a3\\ui_f\\hpp\\keys.inc\"\n//// include/a3/ui_f/hpp/keys.inc\n#define KEY_A 30"},

    {RULE_PP_INCLUDE_CASE, "preprocessor/include-case", SEVERITY_WARNING,
     "an include's letter case differs from the file's",
     "The game and Windows ignore letter case in paths. Build tools on Linux, and so most CI "
     "machines, do not.",
     EXAMPLE_FILE, "#include \"Wheels.hpp\"\n//// wheels.hpp\nwheels = 4;",
     "#include \"wheels.hpp\"\n//// wheels.hpp\nwheels = 4;"},

    {RULE_PP_INCLUDE_CYCLE, "preprocessor/include-cycle", SEVERITY_ERROR,
     "a file includes itself without end",
     "Remove one of the includes, or guard the header with #ifndef.", EXAMPLE_FILE,
     "#include \"a.hpp\"\n//// a.hpp\n#include \"a.hpp\"",
     "#include \"a.hpp\"\n//// a.hpp\n#ifndef A_HPP\n#define A_HPP\n#include \"a.hpp\"\n#endif"},

    {RULE_PP_UNBALANCED_CONDITIONAL, "preprocessor/unbalanced-conditional", SEVERITY_ERROR,
     "#if, #else and #endif do not pair up",
     "Each #if, #ifdef and #ifndef needs one #endif in the same file, and has at most one #else.",
     EXAMPLE_FILE, "#ifdef DEBUG\nlog = 1;", "#ifdef DEBUG\nlog = 1;\n#endif"},

    {RULE_PP_UNSUPPORTED_CONDITION, "preprocessor/unsupported-condition", SEVERITY_WARNING,
     "a condition uses more than the game is known to have",
     "#if takes one value, two with a comparison, or __has_include(\"path\"). Nothing shows that "
     "the game has C's #elif, defined, &&, || or arithmetic. muster takes such a condition as "
     "false.",
     EXAMPLE_FILE, "#if defined(A) && defined(B)\n#endif", "#ifdef A\n#ifdef B\n#endif\n#endif"},

    {RULE_PP_UNDEFINED_IN_CONDITION, "preprocessor/undefined-in-condition", SEVERITY_WARNING,
     "#if tests a name that has no value",
     "muster takes the name as 0, but compares two words as text. It is often a misspelling, or "
     "was meant for #ifdef.",
     EXAMPLE_FILE, "#if DEBUG\n#endif", "#ifdef DEBUG\n#endif"},

    {RULE_PP_ARGUMENT_COUNT, "preprocessor/argument-count", SEVERITY_ERROR,
     "a macro is given too many or too few arguments",
     "The game says nothing: the call vanishes, or leaves a stray parenthesis. Square brackets, "
     "braces and single quotes do not protect a comma, but one that comes out of another macro is "
     "safe.",
     EXAMPLE_FILE, "#define TEXT(s) #s\naction = TEXT([1,2] call pull);",
     "#define TEXT(s) #s\n#define PAIR(a,b) a,b\naction = TEXT([PAIR(1,2)] call pull);"},

    {RULE_PP_UNCLOSED_CALL, "preprocessor/unclosed-call", SEVERITY_ERROR,
     "a macro call has no closing parenthesis", "The call takes in everything after it.",
     EXAMPLE_FILE, "#define TEXT(s) #s\nname = TEXT(Dock;",
     "#define TEXT(s) #s\nname = TEXT(Dock);"},

    {RULE_PP_DROPPED_COMMA, "preprocessor/dropped-comma", SEVERITY_WARNING,
     "a comma inside a macro's argument is lost",
     "A comma inside double quotes or inner parentheses does not split the argument, but recorded "
     "output of the game's preprocessor shows it being dropped. HEMTT keeps it, so a mod that is "
     "binarised by HEMTT is not affected.",
     EXAMPLE_FILE, "#define LABEL(s) label = s\nLABEL(\"salt, fine\");",
     "#define SALT \"salt, fine\"\n#define LABEL(s) label = s\nLABEL(SALT);"},

    {RULE_PP_MACRO_REDEFINED, "preprocessor/macro-redefined", SEVERITY_NOTE,
     "a macro is defined again with another body",
     "The game accepts it, and the later one wins from there on.", EXAMPLE_FILE,
     "#define SEATS 4\n#define SEATS 6", "#define SEATS 4\n#undef SEATS\n#define SEATS 6"},

    {RULE_PP_BUILTIN_CHANGED, "preprocessor/builtin-changed", SEVERITY_WARNING,
     "a built-in macro is defined or undefined",
     "Whether the game lets a config change its built-in macros is not known, and HEMTT refuses "
     "it.",
     EXAMPLE_FILE, "#define __LINE__ 1", "#define FIRST_LINE 1"},

    {RULE_PP_RUNTIME_BUILTIN, "preprocessor/runtime-builtin", SEVERITY_NOTE,
     "a built-in macro needs the running game",
     "The date, the time, random numbers and the game's minor version and build are left as they "
     "are written, so values that use them are not checked. In a condition, the version is that of "
     "the newest game. -D gives any of them a value.",
     EXAMPLE_FILE, "built = __DATE_STR__;", "built = \"2024/05/01\";"},

    {RULE_PP_UNDEF_UNKNOWN, "preprocessor/undef-unknown", SEVERITY_NOTE, "#undef names no macro",
     "The game does not mind, but it may be a misspelling.", EXAMPLE_FILE,
     "#define SEATS 4\n#undef SEAT", "#define SEATS 4\n#undef SEATS"},

    {RULE_PP_PADDED_ARGUMENT, "preprocessor/padded-argument", SEVERITY_NOTE,
     "a macro's argument starts with a space",
     "Arguments are not trimmed, so the space ends up in any name or string that is made from it.",
     EXAMPLE_FILE, "#define PATH(a,b) #a\\n#b\nlines = PATH(one, two);",
     "#define PATH(a,b) #a\\n#b\nlines = PATH(one,two);"},

    {RULE_PP_CALL_FORM, "preprocessor/call-form", SEVERITY_NOTE,
     "a macro is used without its arguments, or an empty one with some",
     "The game leaves the name, or the parentheses, as they are written. HEMTT refuses both.",
     EXAMPLE_FILE, "#define TWICE(n) n*2\nclass TWICE {};",
     "#define TWICE(n) n*2\nclass Twice {};"},

    {RULE_PP_FROZEN_CONDITION, "preprocessor/frozen-condition", SEVERITY_NOTE,
     "__has_include asks about another addon",
     "The game answers for the addons that are loaded, but a config that is binarised keeps the "
     "answer of the machine that built it. Ship this config as text.",
     EXAMPLE_FILE, "#if __has_include(\"\\z\\radio\\config.bin\")\n#endif",
     "#ifdef WITH_RADIO\n#endif"},

    {RULE_PP_RELATIVE_HAS_INCLUDE, "preprocessor/relative-has-include", SEVERITY_WARNING,
     "__has_include has a path without a leading backslash",
     "Unlike #include, it does not look beside the file. The condition is always false.",
     EXAMPLE_FILE, "#if __has_include(\"extras.hpp\")\n#endif", "#ifdef WITH_EXTRAS\n#endif"},

    {RULE_PP_UNKNOWN_PRAGMA, "preprocessor/unknown-pragma", SEVERITY_NOTE,
     "a #pragma hemtt is not one that HEMTT knows",
     "muster skips pragmas, but HEMTT stops at this one.", EXAMPLE_FILE,
     "#pragma hemtt supress pw3_padded_arg file", "#pragma hemtt suppress pw3_padded_arg file"},

    // Rules about the syntax of class configs, their members and their bases.
    {RULE_CONFIG_SYNTAX, "config/syntax", SEVERITY_ERROR, "the text does not follow the grammar",
     "The game stops at the first such mistake. muster reads on from the next entry, so one run "
     "shows them all.",
     EXAMPLE_FILE, "names[] = {\"gull\" \"tern\"};", "names[] = {\"gull\", \"tern\"};"},

    {RULE_CONFIG_UNCLOSED_CLASS, "config/unclosed-class", SEVERITY_ERROR,
     "a class has no closing brace",
     "The file ends inside a class. Where indentation shows which inner class lost its brace, the "
     "finding points at that one.",
     EXAMPLE_FILE, "class Dock {\n    berths = 2;", "class Dock {\n    berths = 2;\n};"},

    {RULE_CONFIG_UNCLOSED_STRING, "config/unclosed-string", SEVERITY_ERROR,
     "a string does not end on its line",
     "A quote inside a string is written twice; a backslash escapes nothing. For a line break in "
     "the value, join two strings with \\n.",
     EXAMPLE_FILE, "name = \"North Dock;", "name = \"North Dock\";"},

    {RULE_CONFIG_UNTERMINATED_ARRAY, "config/unterminated-array", SEVERITY_ERROR,
     "an array has no semicolon after it",
     "The game forgives this after a class or a plain value, but not after an array.", EXAMPLE_FILE,
     "size[] = {1, 2}\nmass = 3;", "size[] = {1, 2};\nmass = 3;"},

    {RULE_CONFIG_EXPECTED_ARRAY, "config/expected-array", SEVERITY_ERROR,
     "a name with [] is given a plain value", "Even a single item needs its braces.", EXAMPLE_FILE,
     "size[] = 1;", "size[] = {1};"},

    {RULE_CONFIG_BASE_WITHOUT_BODY, "config/base-without-body", SEVERITY_ERROR,
     "a class has a base but no body",
     "A declaration names only the class. One with a base is a definition, and needs braces.",
     EXAMPLE_FILE, "class Boat;\nclass Ferry: Boat;", "class Boat;\nclass Ferry: Boat {};"},

    {RULE_CONFIG_MISSING_SEMICOLON, "config/missing-semicolon", SEVERITY_WARNING,
     "a value or a class has no semicolon after it",
     "The game reads on, and for a value writes a line to its log. Other tools stop.", EXAMPLE_FILE,
     "mass = 3\nsize = 2;", "mass = 3;\nsize = 2;"},

    {RULE_CONFIG_STRAY_SEMICOLON, "config/stray-semicolon", SEVERITY_WARNING,
     "a semicolon ends nothing",
     "It often follows a macro that has its own. The game's first engine refused it, HEMTT does, "
     "and what Arma 3 does is not known.",
     EXAMPLE_FILE, "mass = 3;;", "mass = 3;"},

    {RULE_CONFIG_EXTRA_SEMICOLON, "config/extra-semicolon", SEVERITY_NOTE,
     "a class has more than one semicolon after it", "The game skips them; HEMTT does not.",
     EXAMPLE_FILE, "class Dock {};;", "class Dock {};"},

    {RULE_CONFIG_SEMICOLON_IN_ARRAY, "config/semicolon-in-array", SEVERITY_WARNING,
     "a semicolon stands between the items of an array",
     "The game's first engine takes it for a comma. Arma 3 has been seen to log an error for it, "
     "and build tools refuse it.",
     EXAMPLE_FILE, "size[] = {1; 2};", "size[] = {1, 2};"},

    {RULE_CONFIG_MISSING_BRACKETS, "config/missing-brackets", SEVERITY_WARNING,
     "a list is given to a name without []",
     "The game stores the braces and all between them as a string, and finds no array.",
     EXAMPLE_FILE, "size = {1, 2};", "size[] = {1, 2};"},

    {RULE_CONFIG_UNPAIRED_BRACKET, "config/unpaired-bracket", SEVERITY_WARNING,
     "brackets do not pair up in an unquoted value",
     "The game stores the value as text, which fails when it is evaluated. In an array, brackets "
     "do not protect a comma, so [1, 2] makes the two items [1 and 2].",
     EXAMPLE_FILE, "dive[] = {300, [15, 2]};", "dive[] = {300, {15, 2}};"},

    {RULE_CONFIG_UNEXPANDED_MACRO, "config/unexpanded-macro", SEVERITY_WARNING,
     "the call of a macro stays in a value as text",
     "The macro is misspelt or not defined, or it stands inside double quotes, where nothing "
     "expands. The game says nothing until the value is used.",
     EXAMPLE_FILE, "#define TWICE(n) n##n\nseats = TWISE(2);",
     "#define TWICE(n) n##n\nseats = TWICE(2);"},

    {RULE_CONFIG_ARRAY_SUBTRACTION, "config/array-subtraction", SEVERITY_WARNING,
     "an array is changed with -=",
     "A released DayZ mod has it, but it is not documented for either game. muster takes the items "
     "out of the inherited array.",
     EXAMPLE_FILE, "class Van { doors[] = {1, 2}; };\nclass Cart: Van { doors[] -= {2}; };",
     "class Van { doors[] = {1, 2}; };\nclass Cart: Van { doors[] = {1}; };"},

    {RULE_CONFIG_EMPTY_VALUE, "config/empty-value", SEVERITY_WARNING,
     "a value or an item is left out",
     "The game stores an empty string. In an array that shifts every later item along.",
     EXAMPLE_FILE, "colour[] = {1,, 0, 0};", "colour[] = {1, 0, 0};"},

    {RULE_CONFIG_SWALLOWED_TEXT, "config/swallowed-text", SEVERITY_WARNING,
     "an unquoted value runs on into what follows",
     "Unquoted text ends only at a semicolon, or in an array at a comma. Without it the game joins "
     "two things into one string, and says nothing.",
     EXAMPLE_FILE, "mass = 3 size = 2;", "mass = 3; size = 2;"},

    {RULE_CONFIG_NOT_UTF8, "config/not-utf-8", SEVERITY_WARNING,
     "a value is in a Windows code page",
     "The bytes are kept, but the game shows text as UTF-8, so accented letters come out wrong. "
     "Comments do not matter. Only the first such value in a file is reported.",
     EXAMPLE_PROSE, "an accented name saved as \"ANSI\"", "the same name saved as UTF-8"},

    {RULE_CONFIG_UNEVALUATED, "config/unevaluated", SEVERITY_NOTE,
     "an __EVAL or __EXEC needs the running game",
     "muster works out arithmetic, strings, arrays, variables and common commands. Anything else, "
     "an unset variable included, is kept as text, and no rule judges the value.",
     EXAMPLE_FILE, "width = __EVAL(getResolution select 0);",
     "__EXEC(_gap = 3)\nwidth = __EVAL(_gap * 4);"},

    {RULE_CONFIG_DUPLICATE_MEMBER, "config/duplicate-member", SEVERITY_ERROR,
     "one body has two members of one name",
     "The game stops with \"Member already defined\". Classes, declarations and properties all "
     "count, and letter case does not tell names apart.",
     EXAMPLE_FILE, "class Dock {\n    berths = 2;\n    Berths = 3;\n};",
     "class Dock {\n    berths = 3;\n};"},

    {RULE_CONFIG_UNKNOWN_BASE, "config/unknown-base", SEVERITY_ERROR,
     "a base class has not been declared",
     "The game stops with \"Undefined base class\". A base must stand earlier in the same config: "
     "in the same class, in a class that this one inherits from, or further out.",
     EXAMPLE_FILE, "class Ferry: Boat {};", "class Boat;\nclass Ferry: Boat {};"},

    {RULE_CONFIG_BASE_CASE, "config/base-case", SEVERITY_NOTE,
     "a base is spelt in another letter case",
     "The game does not mind, but a search of the source does.", EXAMPLE_FILE,
     "class Boat;\nclass Ferry: boat {};", "class Boat;\nclass Ferry: Boat {};"},

    {RULE_CONFIG_UNRESOLVED_BASE, "config/unresolved-base", SEVERITY_WARNING,
     "a binarised config names a base that it does not declare",
     "In a binarised config the game logs this and goes on.", EXAMPLE_PROSE,
     "a config.bin with class Ferry: Boat and no Boat", "one that also has class Boat;"},

    {RULE_CONFIG_DELETE_REFUSED, "config/delete-refused", SEVERITY_WARNING,
     "a deleted class is still inherited from",
     "The game logs \"Cannot delete class\" and keeps it. Delete its heirs first, or give them "
     "another base.",
     EXAMPLE_FILE, "class Boat {};\nclass Ferry: Boat {};\ndelete Boat;",
     "class Boat {};\nclass Ferry: Boat {};\ndelete Ferry;\ndelete Boat;"},

    {RULE_CONFIG_APPEND_LOST, "config/append-lost", SEVERITY_WARNING, "+= has nothing to append to",
     "+= only extends an array that the direct base states with =. If the base inherits the array, "
     "or has += itself, the result is just the new items.",
     EXAMPLE_FILE,
     "class Boat { crew[] = {1}; };\nclass Ferry: Boat {};\nclass Liner: Ferry { crew[] += {2}; };",
     "class Boat { crew[] = {1}; };\nclass Ferry: Boat {};\nclass Liner: Ferry { crew[] = {1, 2}; "
     "};"},

    {RULE_CONFIG_UNKNOWN_CLASS, "config/unknown-class", SEVERITY_WARNING,
     "a value or a declaration names a class that does not exist",
     "The game shows \"No entry\" when it first needs the class. Without --base, a name is "
     "reported only if it is one slip away from a class of the mod's own, or should be a member of "
     "a class that is known in full.",
     EXAMPLE_MOD,
     ADDON("sea", "") "class CfgAmmo { class sea_flare {}; };\nclass CfgMagazines { class sea_red "
                      "{ ammo = \"sea_flar\"; }; };",
     ADDON("sea", "") "class CfgAmmo { class sea_flare {}; };\nclass CfgMagazines { class sea_red "
                      "{ ammo = \"sea_flare\"; }; };"},

    {RULE_CONFIG_UNKNOWN_BONE, "config/unknown-bone", SEVERITY_WARNING,
     "a bone's parent is not in its skeleton",
     "The game logs an invalid parent bone, and the bone does not move with it. The bones of "
     "skeletonInherit count too.",
     EXAMPLE_FILE, WINCH("\"drum\", \"\", \"hook\", \"drun\""),
     WINCH("\"drum\", \"\", \"hook\", \"drum\"")},

    {RULE_CONFIG_UNEQUAL_LISTS, "config/unequal-lists", SEVERITY_WARNING,
     "items that go in pairs do not come out even",
     "Each of a surface's names[] needs a probability, each of a mission parameter's values[] a "
     "text, and each bone a parent. After a lost item, all later ones get the wrong partner.",
     EXAMPLE_FILE, BANK("0.5"), BANK("0.5, 0.3")},

    {RULE_CONFIG_CLUTTER_SHARES, "config/clutter-shares", SEVERITY_WARNING,
     "the probabilities of a surface's clutter add up to more than 1",
     "They are shares of one surface, so they cannot all be met.", EXAMPLE_FILE, BANK("0.8, 0.7"),
     BANK("0.5, 0.4")},

    {RULE_CONFIG_ODD_EXTENSION, "config/odd-extension", SEVERITY_WARNING,
     "a model, picture, sound or animation has an extension that the game does not load there",
     "The game reports that it cannot open the file, or shows nothing.", EXAMPLE_FILE,
     "picture = \"boats\\ferry.jgp\";", "picture = \"boats\\ferry.paa\";"},

    // Advice on how configs are written. The game reads all of it; HEMTT refuses or remarks on it.
    {RULE_STYLE_UNQUOTED_TEXT, "style/unquoted-text", SEVERITY_NOTE, "a string has no quotes",
     "The game stores it as a string all the same. It may also be a macro that is not defined, and "
     "HEMTT refuses it.",
     EXAMPLE_FILE, "x = 0.1 * safezoneW;", "x = \"0.1 * safezoneW\";"},

    {RULE_STYLE_QUOTED_ARITHMETIC, "style/quoted-arithmetic", SEVERITY_NOTE,
     "a string is arithmetic on constants",
     "The game evaluates it each time that it reads the number.", EXAMPLE_FILE, "zoom = \"1/4\";",
     "zoom = 0.25;"},

    {RULE_STYLE_NEEDLESS_THIS, "style/needless-this", SEVERITY_OFF,
     "script text starts with _this call",
     "A function that is called without arguments sees the caller's _this. This rule is off unless "
     "it is given a level or selected.",
     EXAMPLE_FILE, "init = \"_this call dock_fnc_init\";", "init = \"call dock_fnc_init\";"},

    {RULE_STYLE_MISSING_EXTENSION, "style/missing-extension", SEVERITY_NOTE,
     "the path of a model or picture has no extension",
     "The game adds the usual one, but tools that gather an addon's files may not.", EXAMPLE_FILE,
     "model = \"boats\\ferry\";", "model = \"boats\\ferry.p3d\";"},

    {RULE_STYLE_UNUSED_DECLARATION, "style/unused-declaration", SEVERITY_NOTE,
     "a class is declared and never inherited from",
     "It can go, unless it is there to keep a place in a list of controls or turrets.",
     EXAMPLE_FILE, "class Car;\nclass Boat;\nclass Ferry: Boat {};",
     "class Boat;\nclass Ferry: Boat {};"},

    // Rules about whole addons and mods. They run when a folder or a PBO is named.
    {RULE_ADDON_NO_PATCHES, "addon/no-patches", SEVERITY_WARNING,
     "a config has no class in CfgPatches",
     "That is what makes a config an addon. Without it the game ignores the file.", EXAMPLE_MOD,
     "class CfgVehicles {};", ADDON("boats", "") "class CfgVehicles {};"},

    {RULE_ADDON_NO_UNITS, "addon/no-units", SEVERITY_WARNING,
     "a class in CfgPatches has no units[]",
     "Zeus reads that array of every addon, and shows \"No entry\" if it is missing. A mod for "
     "DayZ is not reported; it is told by a requirement that starts with DZ_, or by defs in "
     "CfgMods.",
     EXAMPLE_MOD, "class CfgPatches { class boats {}; };",
     "class CfgPatches { class boats { units[] = {}; }; };"},

    {RULE_ADDON_PATCH_ENTRY, "addon/patch-entry", SEVERITY_WARNING,
     "an entry in CfgPatches is misspelt, or of the wrong kind",
     "requiredAddons, units and weapons are arrays, and Arma 3 reads author as text. A misspelt "
     "requiredAddons leaves the load order to chance.",
     EXAMPLE_MOD, "class CfgPatches { class boats { units[] = {}; requiredAddon[] = {}; }; };",
     ADDON("boats", "")},

    {RULE_ADDON_HIDDEN_FROM_ZEUS, "addon/hidden-from-zeus", SEVERITY_WARNING,
     "a class has scopeCurator = 2, but is not in units[]",
     "Zeus only offers what an addon lists. Classes with the mod's tag are checked, and all those "
     "of an addon make one finding.",
     EXAMPLE_MOD,
     ADDON("sea", "") "class CfgVehicles { class sea_ferry { scope = 2; scopeCurator = 2; }; };",
     "class CfgPatches { class sea { units[] = {\"sea_ferry\"}; }; };\nclass CfgVehicles { class "
     "sea_ferry { scope = 2; scopeCurator = 2; }; };"},

    {RULE_ADDON_UNUSED_HEADER, "addon/unused-header", SEVERITY_WARNING,
     "no config includes a header such as CfgVehicles.hpp",
     "The game reads only config.cpp and what that includes. This covers files named Cfg*.hpp "
     "beside it that start with a class. An #include that is commented out is taken as meant.",
     EXAMPLE_MOD, ADDON("boats", "") "//// CfgVehicles.hpp\nclass CfgVehicles {};",
     ADDON("boats",
           "") "#include \"CfgVehicles.hpp\"\n//// CfgVehicles.hpp\nclass CfgVehicles {};"},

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
     "only a near miss of one of the mod's own is reported without --base.",
     EXAMPLE_MOD, IN("boats", "\"A3_Boats\"") "//// base.cpp\n" ADDON("A3_Boat_F", ""),
     IN("boats", "\"A3_Boat_F\"") "//// base.cpp\n" ADDON("A3_Boat_F", "")},

    {RULE_ADDON_CIRCULAR_REQUIREMENT, "addon/circular-requirement", SEVERITY_WARNING,
     "addons require each other, or one requires itself",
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

    // Rules about Simple Expressions, wherever they stand.
    {RULE_EXPR_SYNTAX, "expr/syntax", SEVERITY_ERROR, "an operator or an operand is missing",
     "The game logs a script error, and the whole expression fails.", EXAMPLE_SPECIES,
     COUNT("4 (1 - sea)"), COUNT("4 * (1 - sea)")},

    {RULE_EXPR_UNBALANCED_BRACKET, "expr/unbalanced-bracket", SEVERITY_ERROR,
     "brackets do not pair up",
     "The whole expression fails. If every opening parenthesis of a block is gone, a tool has "
     "stripped them; copy the block again from its source.",
     EXAMPLE_SPECIES, COUNT("4 * 1 - night) * 1 - sea)"), COUNT("4 * (1 - night) * (1 - sea)")},

    {RULE_EXPR_SURPLUS_BRACKET, "expr/surplus-bracket", SEVERITY_WARNING,
     "the expression ends with a ')' too many",
     "The game tolerates one, and its own data has some. But if a '(' was lost, the meaning has "
     "changed.",
     EXAMPLE_SPECIES, COUNT("4 * (1 - sea))"), COUNT("4 * (1 - sea)")},

    {RULE_EXPR_UNSUPPORTED_OPERATOR, "expr/unsupported-operator", SEVERITY_ERROR,
     "an operator of the script language is used",
     "Expressions have no ==, !=, and, or, not or if. Script maths such as ^, %, sin and floor "
     "works on constants only.",
     EXAMPLE_SPECIES, COUNT("4 * (sea == 0)"), COUNT("4 * (sea < 0.1)")},

    {RULE_EXPR_BAD_RANGE, "expr/bad-range", SEVERITY_ERROR,
     "the list after factor, interpolate or envelope is wrong",
     "factor takes two constants, and the other two take four. Arithmetic binds tighter than they "
     "do, so an operator after the list is applied to the list.",
     EXAMPLE_SPECIES, COUNT("meadow factor [0.2, 0.6] * 4"),
     COUNT("(meadow factor [0.2, 0.6]) * 4")},

    {RULE_EXPR_UNKNOWN_VARIABLE, "expr/unknown-variable", SEVERITY_ERROR,
     "a name is not a variable in this place",
     "The name is not read as 0: the whole expression fails. Each place has its own list, and "
     "some differ by one letter, such as meadow and meadows.",
     EXAMPLE_SPECIES, COUNT("4 * meadows"), COUNT("4 * meadow")},

    {RULE_EXPR_UNDOCUMENTED_VARIABLE, "expr/undocumented-variable", SEVERITY_WARNING,
     "a name is not known to be a variable in this place",
     "It may work, but nothing shows that it does. If it does not, the whole expression fails.",
     EXAMPLE_SPECIES, COUNT("4 * meadow * (1 - fog)"), COUNT("4 * meadow * (1 - rain)")},

    {RULE_EXPR_DIVISION_BY_ZERO, "expr/division-by-zero", SEVERITY_ERROR,
     "a constant is divided by 0",
     "The game works out constants as it reads the expression, and logs a script error.",
     EXAMPLE_SPECIES, COUNT("meadow * (8 / 0)"), COUNT("meadow * (8 / 2)")},

    {RULE_EXPR_DIVISOR_CAN_BE_ZERO, "expr/divisor-can-be-zero", SEVERITY_WARNING,
     "a divisor is 0 for some values of the variables",
     "The result is then infinite or not a number, and the game says nothing. The message gives "
     "values for which it happens.",
     EXAMPLE_SPECIES, COUNT("meadow / houses"), COUNT("meadow / (houses + 0.25)")},

    {RULE_EXPR_NEGATIVE_ROOT, "expr/negative-root", SEVERITY_WARNING,
     "sqrt is given a negative number for some values of the variables",
     "The result is then not a number, and the game says nothing.", EXAMPLE_SPECIES,
     COUNT("4 * sqrt (meadow - rain)"), COUNT("4 * sqrt ((meadow - rain) max 0)")},

    {RULE_EXPR_EMPTY_RANGE, "expr/empty-range", SEVERITY_WARNING, "both ends of a range are equal",
     "The range then falls like a step, and at the bound it divides 0 by 0. Values are 32-bit "
     "floats, so 89.9999999 equals 90.",
     EXAMPLE_SPECIES, COUNT("4 * (meadow factor [0.5, 0.5])"),
     COUNT("4 * (meadow factor [0.5, 0.51])")},

    {RULE_EXPR_ENVELOPE_ORDER, "expr/envelope-order", SEVERITY_WARNING,
     "the bounds of an envelope do not rise",
     "x envelope [a, b, c, d] rises from a to b and falls from c to d. For any order but "
     "a < b <= c < d, accounts of the game differ; muster multiplies the two ramps.",
     EXAMPLE_SPECIES, COUNT("9 * (meadow envelope [0, 0.6, 0.4, 1])"),
     COUNT("9 * (meadow envelope [0, 0.4, 0.6, 1])")},

    {RULE_EXPR_CONSTANT_OPERANDS, "expr/constant-operands", SEVERITY_WARNING,
     "pow, a range or a comparison has only constants to work on",
     "The game is reported to have these operators only for operands with a variable in them. "
     "muster works out the value.",
     EXAMPLE_SPECIES, COUNT("meadow * 2 pow 3"), COUNT("meadow * 8")},

    {RULE_EXPR_RANGE_SWALLOWS_PRODUCT, "expr/range-swallows-product", SEVERITY_WARNING,
     "a multiplier in front of a range ends up inside it",
     "Multiplication binds tighter than factor, interpolate and envelope. So 4 * x factor [a, b] "
     "puts 4 * x through the range, and is never above 1.",
     EXAMPLE_SPECIES, COUNT("4 * meadow factor [0.2, 0.6]"),
     COUNT("4 * (meadow factor [0.2, 0.6])")},

    // Rules about CfgWorlds >> world >> AmbientA3.
    {RULE_AMBIENT_MISSING_ENTRY, "ambient/missing-entry", SEVERITY_ERROR,
     "an entry that the spawner reads is missing",
     "Only minAlt and maxAlt are optional. This is reported only if no base class and no patched "
     "world could supply the entry.",
     EXAMPLE_AMBIENT,
     "maxCost = 100;\nclass Near {\n    areaSpawnRadius = 60; areaMaxRadius = 90; "
     "spawnCircleRadius = 15;\n    class Species {};\n};",
     "maxCost = 100;\nclass Near {\n    areaSpawnRadius = 60; areaMaxRadius = 90; "
     "spawnCircleRadius = 15;\n    spawnInterval = 2;\n    class Species {};\n};"},

    {RULE_AMBIENT_INCOMPLETE_PATCH, "ambient/incomplete-patch", SEVERITY_NOTE,
     "a block relies on a config that is not loaded",
     "A patch of a world need only give what it changes. It is checked as far as it goes, but it "
     "cannot be compiled or run without the config that it builds on.",
     EXAMPLE_FILE,
     "class CfgWorlds {\n    class CAWorld;\n    class Altis: CAWorld {\n        class AmbientA3 { "
     "maxCost = 90; class Radius6_10 { spawnInterval = 1; }; };\n    };\n};",
     "class CfgWorlds {\n    class CAWorld;\n    class Altis: CAWorld {\n        class AmbientA3 { "
     "maxCost = 90; delete Radius6_10; };\n    };\n};"},

    {RULE_AMBIENT_UNKNOWN_ENTRY, "ambient/unknown-entry", SEVERITY_WARNING,
     "an entry is not one that the spawner reads", "The game ignores it without a word.",
     EXAMPLE_SPECIES, "maxAltitude = 60;", "maxAlt = 60;"},

    {RULE_AMBIENT_WRONG_TYPE, "ambient/wrong-type", SEVERITY_ERROR,
     "an entry is not the number, expression or class that it must be",
     "Numbers may be written as arithmetic, but only maxCircleCount can use variables.",
     EXAMPLE_RING, "spawnInterval = 1,5;", "spawnInterval = 1.5;"},

    {RULE_AMBIENT_NEGATIVE_ENTRY, "ambient/negative-entry", SEVERITY_ERROR,
     "a radius, interval, count or cost is negative",
     "Only the altitudes can be negative, for a camera under water.", EXAMPLE_SPECIES,
     "maxWorldCount = -1;", "maxWorldCount = 0;"},

    {RULE_AMBIENT_ZERO_INTERVAL, "ambient/zero-interval", SEVERITY_ERROR, "spawnInterval is 0",
     "Zero switches other entries off, but here it means no time between runs.", EXAMPLE_RING,
     "spawnInterval = 0;", "spawnInterval = 0.1;"},

    {RULE_AMBIENT_ENDLESS_INTERVAL, "ambient/endless-interval", SEVERITY_WARNING,
     "a ring with species has a spawnInterval of a day or more",
     "The interval is in seconds of play, so the game ends before the ring runs.", EXAMPLE_AMBIENT,
     RING_EVERY("100000"), RING_EVERY("10")},

    {RULE_AMBIENT_FRACTIONAL_COUNT, "ambient/fractional-count", SEVERITY_WARNING,
     "maxWorldCount or spawnCount is not a whole number",
     "They count animals and are not chances. muster drops the fraction.", EXAMPLE_SPECIES,
     "spawnCount = 0.5;", "spawnCount = 1;"},

    {RULE_AMBIENT_NEVER_SPAWNS, "ambient/never-spawns", SEVERITY_WARNING,
     "maxCircleCount never reaches one animal",
     "Range analysis has proved this for all values of the variables. A plain 0, or a "
     "maxWorldCount or spawnCount of 0, is taken as switching the species off.",
     EXAMPLE_SPECIES, "maxCircleCount = \"0.4 * meadow\";", "maxCircleCount = \"4 * meadow\";"},

    {RULE_AMBIENT_REMOVED_ON_ARRIVAL, "ambient/removed-on-arrival", SEVERITY_WARNING,
     "areaMaxRadius is less than areaSpawnRadius",
     "Animals are created outside the circle that they are kept in, and removed at once.",
     EXAMPLE_RING, "areaSpawnRadius = 60; areaMaxRadius = 40;",
     "areaSpawnRadius = 60; areaMaxRadius = 90;"},

    {RULE_AMBIENT_CIRCLE_CROSSES_REMOVAL, "ambient/circle-crosses-removal", SEVERITY_WARNING,
     "testing circles reach beyond areaMaxRadius",
     "Animals placed in the outer part of a circle are removed at once, so those turns are wasted.",
     EXAMPLE_RING, "areaSpawnRadius = 60; spawnCircleRadius = 15; areaMaxRadius = 65;",
     "areaSpawnRadius = 60; spawnCircleRadius = 15; areaMaxRadius = 80;"},

    {RULE_AMBIENT_COST_OVER_BUDGET, "ambient/cost-over-budget", SEVERITY_WARNING,
     "one animal costs more than maxCost",
     "The budget is tested before a spawn, so the animal still appears. Then every ring of the "
     "world stands still until it is gone.",
     EXAMPLE_SPECIES, "cost = 150; // with maxCost = 100", "cost = 15;"},

    {RULE_AMBIENT_EMPTY_ALTITUDE_WINDOW, "ambient/empty-altitude-window", SEVERITY_WARNING,
     "minAlt is not below maxAlt",
     "The camera must be above minAlt and below maxAlt, so the species never appears.",
     EXAMPLE_SPECIES, "minAlt = 60; maxAlt = -5;", "minAlt = -5; maxAlt = 60;"},

    {RULE_AMBIENT_WRONG_HABITAT, "ambient/wrong-habitat", SEVERITY_WARNING,
     "a land animal is wanted at sea, or a fish on land",
     "The spawner does not look at the ground; the expression has to. This covers the game's own "
     "animals, and the message gives values for which it happens.",
     EXAMPLE_SPECIES, "maxCircleCount = \"4 * (1 - houses)\";",
     "maxCircleCount = \"4 * (1 - houses) * (1 - sea)\";"},

    {RULE_AMBIENT_PRIVATE_SPECIES, "ambient/private-species", SEVERITY_WARNING,
     "a species has scope 0 in CfgVehicles",
     "A private class cannot be created. The spawner tries again at every interval, and logs each "
     "failure.",
     EXAMPLE_FILE,
     "class CfgVehicles { class Rabbit_F { scope = 0; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { class Far { class Species {\n    class Rabbit_F { maxWorldCount = 4; };\n}; }; "
     "}; }; };",
     "class CfgVehicles { class Rabbit_F { scope = 0; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { class Far { class Species {\n    class Rabbit_F { maxWorldCount = 0; };\n}; }; "
     "}; }; };"},

    {RULE_AMBIENT_UNKNOWN_SPECIES, "ambient/unknown-species", SEVERITY_WARNING,
     "a species is no class of CfgVehicles or CfgNonAIVehicles",
     "The spawner cannot create it. Unless the game's classes are loaded with --base, only a near "
     "miss of a stock species or of one of the mod's classes is reported.",
     EXAMPLE_MOD,
     "class CfgPatches { class isle { units[] = {}; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { "
     "class Far { class Species {\n    class Rabit_F { maxWorldCount = 4; };\n}; }; }; }; };\n//// "
     "base.cpp\nclass CfgVehicles { class Rabbit_F {}; };",
     "class CfgPatches { class isle { units[] = {}; }; };\nclass CfgWorlds { class Altis { class "
     "AmbientA3 { "
     "class Far { class Species {\n    class Rabbit_F { maxWorldCount = 4; };\n}; }; }; }; "
     "};\n//// base.cpp\nclass CfgVehicles { class Rabbit_F {}; };"},

    {RULE_AMBIENT_GROUP_OVER_LIMIT, "ambient/group-over-limit", SEVERITY_NOTE,
     "spawnCount is above maxWorldCount",
     "muster assumes that the group is cut short. Livonia has seven such species.", EXAMPLE_SPECIES,
     "spawnCount = 8; maxWorldCount = 6;", "spawnCount = 3; maxWorldCount = 6;"},

    // Rules about cfgFormations >> side >> shape.
    {RULE_FORMATION_MALFORMED_ENTRY, "formation/malformed-entry", SEVERITY_ERROR,
     "an entry of a formation is not four numbers",
     "An entry is {reference, x, z, angle}: the slot that it is placed from, how far to the right "
     "and ahead of that it is, and the way that its unit watches. A fifth item is allowed.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("-1, 0, -1")), SOUND},

    {RULE_FORMATION_MISSING_PART, "formation/missing-part", SEVERITY_WARNING,
     "a formation lacks its class Fixed or Pattern",
     "Fixed places the first units, and the entries of Pattern repeat for all the others. The "
     "shape is left out of a bundle. One that may be a patch of the game's own is not reported.",
     EXAMPLE_FILE, SHAPE(FIXED), SOUND},

    {RULE_FORMATION_BAD_REFERENCE, "formation/bad-reference", SEVERITY_WARNING,
     "a slot is placed from one that does not come before it",
     "In Fixed a reference is a slot's number from 0, or -1 for the origin. In Pattern it counts "
     "from the first slot of each round, so -1 is the last of the round before. The shape is left "
     "out of a bundle.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("0, 0, -1, 0")), SOUND},

    {RULE_FORMATION_SHARED_PLACE, "formation/shared-place", SEVERITY_WARNING,
     "two slots of a formation are in the same place",
     "Their units will jostle for it. The first 32 slots are compared.", EXAMPLE_FILE,
     SHAPE(FIXED PATTERN("-1, 0, 0, 0")), SOUND},

    {RULE_FORMATION_ANGLE_IN_DEGREES, "formation/angle-in-degrees", SEVERITY_WARNING,
     "a unit's angle is more than a full turn",
     "Unlike most angles in configs, this one is in radians, clockwise from the formation's "
     "direction.",
     EXAMPLE_FILE, SHAPE(FIXED PATTERN("-1, 0, -1, 45")),
     SHAPE(FIXED PATTERN("-1, 0, -1, 0.7854"))},

    {0},
};
