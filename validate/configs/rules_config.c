// Rules about the syntax of class configs, their members and their bases.
#include "validate/families.h"

const Rule config_rules[] = {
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

    {RULE_CONFIG_MISSING_BRACKETS, "config/missing-brackets", SEVERITY_WARNING,
     "a list is given to a name without []",
     "The game stores the braces and all between them as a string, and finds no array.",
     EXAMPLE_FILE, "size = {1, 2};", "size[] = {1, 2};"},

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

    {RULE_CONFIG_ODD_EXTENSION, "config/odd-extension", SEVERITY_WARNING,
     "a model, picture, sound or animation has an extension that the game does not load there",
     "The game reports that it cannot open the file, or shows nothing.", EXAMPLE_FILE,
     "picture = \"boats\\ferry.jgp\";", "picture = \"boats\\ferry.paa\";"},

    {0},
};
