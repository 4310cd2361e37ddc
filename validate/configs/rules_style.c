// Advice on how configs are written. The game reads all of it; HEMTT refuses or remarks on it.
#include "validate/families.h"

const Rule style_rules[] = {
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

    {0},
};
