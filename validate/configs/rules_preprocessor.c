// Rules about comments, directives and macros. The preprocessor reports them.
#include "validate/families.h"

const Rule preprocessor_rules[] = {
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

    {0},
};
