// What is still judged, and what is not, after an include that is missing.
#include "tests/support/configs.h"

SUITE(missing_headers);

#define GONE "#include \"\\a3\\gone.hpp\"\n"

// The rules that the text breaks after the missing include.
static const char *judged(const char *text)
{
    const char *rules = rules_broken(text_of(GONE "%s", text));
    const char *expected = "preprocessor/include-unavailable";
    while (strncmp(rules, expected, strlen(expected)) == 0)
        rules += strlen(expected) + (rules[strlen(expected)] == ' ');
    return rules;
}

Test(missing_headers, faults_that_no_macro_explains_are_found)
{
    expect_cases(
        judged, {"s = \"open;\nx = 1;", "config/unclosed-string"},
        {"s[] = {LIST, \"open};\nx = 1;", "config/unclosed-string"},
        {"x = 1\ny = KEY;", "config/missing-semicolon"},
        {"x = 1\nENTRIES(a);", "config/missing-semicolon"},
        {"GVAR(x) = 1\ny = 2;", "config/missing-semicolon"},
        {"class GVAR(a): GVAR(b) { x = KEY; }\nclass B {};", "config/missing-semicolon"},
        {"a[] = {true, PATH(a), 0xFF}\nb = 1;", "config/unterminated-array"},
        {"a[] = {\"x\" \"y\"};", "config/syntax"}, {"armor 5;", "config/syntax"},
        {"a[] = {Q(x), \"b\";\nd = 1;", "config/syntax"},
        {"s = Q(a) \"b;\nd = 1;", "config/unclosed-string"},
        {"s = \"say \"HELLO\" now\";", "config/syntax"},
        {"model =\nname = Q(x);", "config/swallowed-text"},
        {"name = Q(a),\nm = 1;", "config/missing-semicolon"},
        {"a = {Q(x), 1};", "config/missing-brackets"},
        {"class GVAR(x): Base;", "config/base-without-body"},
        {"class RPG7 {}; class RPG7 {};", "config/duplicate-member"},
        {"class GVAR(a) {}; class GVAR(a) {};", "config/duplicate-member"},
        {"#ifndef ONCE\n#define ONCE\nclass B {};\n#endif\nclass B {};", "config/duplicate-member"},
        {"a[] = 1;", "config/expected-array"},
        {"x = QUOTE(a;\ny = 1;", "preprocessor/unclosed-call"},
        {"class A {}; class A {};", "config/duplicate-member"},
        {"class GVAR(a) { x = KEY; ENTRIES(1); x = 2; };", "config/duplicate-member"},
        {"class A {\n  VERSION\n};\nclass A {};", "config/duplicate-member"},
        {"class A {\n  VERSION;\n};\nclass B {\n  x = 1;", "config/unclosed-class"},
        {"class A {\n  class B {\n    ITEM(a)\n  };\n", "config/unclosed-class"},
        {"class A {\n  VERSION;\n};\n};", "config/syntax"},
        {"sound[] = {\"\\x\\a.mp3\", LOUD, 1};", "config/odd-extension"});
}

Test(missing_headers, what_a_macro_may_explain_is_not)
{
    expect_cases(judged,
                 {"ENTRIES(a,b) ENTRIES(c,d); entries; MORE\nx = 1;;", "config/stray-semicolon"},
                 {"x = QUOTE(if (a) then {b; c});", ""},
                 {"x = QUOTE(a;\n b);\ny = ENDED\nz = \"a\" REST;", ""},
                 {"class A { x = VALUE }; class B { y[] = COLOUR }; z[] = colourRed;", ""},
                 {"a[] = {ITEMS\n more\n \"x\" LAST(a,}), PAIR {1, 2}};", ""},
                 {"class GVAR(a) {};\n#define PART two\nclass GVAR(a) {};", ""},
                 {"#ifndef HAS_B\nclass B {};\n#endif\nclass B {};", ""},
                 {"#ifdef WITH_A\nclass A {\n#endif\nx = 1;\n#ifndef NO_END\n};\n#endif", ""},
                 {"class A: FromHeader {}; class B: BASE_AND_BODY; class C BODY(1);", ""},
                 {"CLASS(a) { x = 1; }; CLASS(b): A\n{\n x = 1; }; POSITION {1, 2};", ""},
                 {"BEGIN(a)\n  x = 1;\nEND\nBEGIN(b)\n  x = 1;\nEND", ""},
                 {"class A {\n  BEGIN(a);\n    x = 1;\n  };\n};", ""},
                 {"class A {\n  x = 1;\n  END\nclass B {};", ""},
                 {"BEGIN_LIST(a)\n  \"x\",\n  \"y\"\n};", ""},
                 {"a[] = {1,\n" GONE ", 2};\nb[] =\n" GONE "c =\n" GONE ";", ""},
                 {"#define Q(x) #x\ns = Q(PAIR(a,b)); model = Q(\\x\\a.EXT);", ""},
                 {"#if LEVEL > 2\n#endif\n#if AT_LEAST(2)\n#endif\n#undef KEY", ""},
                 {"__EXEC(i = NEXT(i)); enum { a = SHIFT(1,2), b };", ""});
}

Test(missing_headers, paths_are_checked_in_an_addon_that_cannot_be_merged)
{
    write_files(GONE "class CfgPatches { class ADDON { requiredAddons[] = {}; }; };\n"
                     "#define Q(x) #x\n"
                     "a = \"\\x\\lost.paa\"; b = Q(\\x\\PREFIX.paa); c = PATH(\\x\\c.paa);\n"
                     "//// $PBOPREFIX$\nx\n//// there.paa");
    expect_text(reported("."),
                "preprocessor/include-unavailable@config.cpp:1 addon/missing-file@config.cpp:4");
    expect_contains(shell("muster check").err,
                    "Checked 1 file, 1 only partly: 0 errors, 2 warnings.");
    expect_contains(shell("muster check --format json").out,
                    "\"partly_checked\":1,\"skipped_statements\":2");
}
