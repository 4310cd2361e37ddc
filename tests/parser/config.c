#include "base/limits.h"
#include "tests/support/configs.h"

SUITE(config);

static const char *x_of(const char *text)
{
    return value_at(text, "x");
}

Test(config, bare_text_is_typed_by_its_form)
{
    expect_cases(x_of, {"x = -12;", "-12"}, {"x = +4;", "4"}, {"x = 010;", "10"},
                 {"x = 0XfF;", "255"}, {"x = 0xFFFFFFFF;", "-1"}, {"x = 5000000000;", "5000000000"},
                 {"x = .5;", "0.5"}, {"x = 3.;", "3"}, {"x = 1e-3;", "0.001"},
                 {"x = db-20;", "0.1"}, {"x = db0;", "1"}, {"x = true;", "\"true\""},
                 {"x = 1.2.3;", "\"1.2.3\""}, {"x = \"7\";", "\"7\""}, {"x = 'a';", "\"'a'\""},
                 {"x = 0.1 * safezoneW, [1] ;", "\"0.1 * safezoneW, [1]\""},
                 {"x = $STR_a;", "\"$STR_a\""}, {"x =\n 4;", "4"}, {"x = {1};", "\"{1}\""});
}

Test(config, strings_double_their_quotes_and_escape_nothing)
{
    expect_cases(x_of, {"x = \"a\"\"b\";", "\"a\\\"b\""}, {"x = \"a\\\";", "\"a\\\\\""},
                 {"x = \"\\n\";", "\"\\\\n\""}, {"x = \"a\" \\n \"b\"\\n\n\"\";", "\"a\\nb\\n\""},
                 {"x = \"a;b}\";", "\"a;b}\""}, {"x = \"\";", "\"\""});
}

Test(config, arrays_have_the_game_s_oddities)
{
    expect_cases(x_of, {"x[] = {};", "[]"}, {"x[] = {1,2,};", "[1,2]"},
                 {"x[] = {1,,2};", "[1,\"\",2]"}, {"x [ ] = {1;2};", "[1,2]"},
                 {"x[] = {{1,{\"2\"}},{}};", "[[1,[\"2\"]],[]]"},
                 {"x[] = {f(a,b)};", "[\"f(a\",\"b)\"]"},
                 {"x[] = {\n#(argb),\n a b \n};", "[\"#(argb)\",\"a b\"]"});
}

Test(config, accepts_what_the_game_does_without_a_word)
{
    expect_cases(findings, {"", ""}, {"class 30Rnd_556 {};", ""},
                 {"class A{};class B:A{x=1;};", ""}, {"enum Kind { a, b = 4, c, };", ""},
                 {"import RscText; import A from B as C; class D: C {};", ""},
                 {"delete A; class A {};", ""}, {"__EXEC(a = 1) __EXEC(b = 2);", ""},
                 {"delete = 1; enum[] = {};", ""});
}

Test(config, each_mistake_gives_one_finding_and_reading_goes_on)
{
    expect_cases(
        findings,
        {"a[] = {1, 2;\nb = 1;\nb = 2;", "config/syntax@1:12 config/duplicate-member@3:1"},
        {"class A {\n a[] = {1, 2\n b = 1;\n};", "config/syntax@2:13"},
        {"a[] = {\"x\" \"y\"};\nb[] = 1;", "config/syntax@1:12 config/expected-array@2:1"},
        {"a[] = {1}\nb = 1;", "config/unterminated-array@1:10"},
        {"a = \"open;\nb = \"x\";\nb = 1;",
         "config/unclosed-string@1:5 config/duplicate-member@3:1"},
        {"a = \"one\ntwo\";\nb = 1;", "config/unclosed-string@1:5"},
        {"a[] = {\"one, \"two\"};\nb = 1;", "config/syntax@1:15"},
        {"class A { a = \"say \"hi\" now\"; };\nclass B: A {};", "config/syntax@1:21"},
        {"a = \"x\",\nb = 1;", "config/syntax@1:8"},
        {"class A { x = 1 };\nclass B: A {};", "config/syntax@1:17"},
        {"a = {\n 1,\n 2\n};\nb = 1;", "config/syntax@1:1"},
        {"Class A {};\nclass B: A {};", "config/syntax@1:1"},
        {"clas A {\n x = 1;\n};\nclass B: A {};", "config/syntax@1:6"},
        {"class A-1 { x = 1; };\nclass B: A {};", "config/syntax@1:8"},
        {"class A\n x = 1;\n};", "config/syntax@1:8"}, {"class A: {};", "config/syntax@1:10"},
        {"class A {};\n};\nclass B {};", "config/syntax@2:1"}, {"a += {1};", "config/syntax@1:3"},
        {"some prose here\nand more of it\nx = 1;", "config/syntax@1:6"},
        {"MACRO(x);", "config/syntax@1:1"}, {"__EXEC(a = (1 + 2))\nx = 1;", "config/syntax@1:18"},
        {"a[] = {1\n 2};", "config/swallowed-text@1:8"},
        {"class A { a = \"x\" };", "config/missing-semicolon@1:18"},
        {"x = 1", "config/missing-semicolon@1:6"}, {"a[] = {1, {2", "config/syntax@1:13"});
}

Test(config, names_characters_pasted_from_the_web)
{
    expect_contains(messages("\xC2\xA0x = 1;"), "no-break space");
    expect_contains(messages("class A { #include \"a.hpp\" };"), "must start its line");
}

Test(config, indentation_shows_which_class_lost_its_brace)
{
    expect_text(findings("class A {\n  class B {\n    class C {\n      x = 1;\n    class D {\n    "
                         "};\n  };\n  class E {};\n};\n"),
                "config/unclosed-class@3:13");
    expect_text(findings("class A {\n  class B {\n  };\n"), "config/unclosed-class@1:9");
}

static const char *evaluated(const char *script)
{
    return value_at(
        text_of("enum { four = 4, five };\n__EXEC(_n = 2; _s = \"ab\")\nx = __EVAL(%s);", script),
        "x");
}

Test(config, eval_works_out_common_script)
{
    expect_cases(evaluated, {"1 + _N * 3", "7"}, {"(1 + 2) / 4", "0.75"}, {"-2 ^ 2 + 7 % 4", "7"},
                 {"five - four", "1"}, {"_s + 'c'", "\"abc\""},
                 {"str 0.5 + ' ' + str 1e6", "\"0.5 1e+006\""},
                 {"format [\"%1-%2\", _s, _n]", "\"ab-2\""}, {"[10, 20] select (_n > 1)", "20"},
                 {"[[1, 2], 3] # 0 # 1", "2"}, {"count ([1] + [2, 3])", "3"},
                 {"toUpper _s", "\"AB\""}, {"[1, \"a\"] joinString \";\"", "\"1;a\""},
                 {"parseNumber \"12m\"", "12"}, {"floor 2.7 + sin 90 max 1", "3"},
                 {"_n == 2 && !false", "\"true\""}, {"0x10", "16"},
                 {"if (_n > 5) then {1} else {2}", "2"}, {"str [_s, 1]", "\"[\\\"ab\\\",1]\""});
    expect_text(x_of("x[] = {__EVAL(1 max 2), __EVAL([3, 4] select 0)};"), "[2,3]");
}

Test(config, what_eval_cannot_know_is_kept_as_text_with_a_note)
{
    expect_cases(evaluated, {"safezoneX + 1", "\"__EVAL(safezoneX + 1)\""},
                 {"_unset", "\"__EVAL(_unset)\""}, {"1 / 0", "\"__EVAL(1 / 0)\""},
                 {"_s * 2", "\"__EVAL(_s * 2)\""});
    expect_text(findings("x = __EVAL(_unset);"), "config/unevaluated@1:5");
    const char *overwritten = "__EXEC(a = 1; a = time; b = 3)\nx = __EVAL(a);\ny = __EVAL(b);";
    expect_text(value_at(overwritten, ""), "{\"x\":\"__EVAL(a)\",\"y\":3}");
    expect_contains(
        messages(text_of("__EXEC(s = \"ab\")\n%s", repeated("__EXEC(s = s + s)\n", 60))),
        "more text than the limit");
}

static const char *nested(const char *before, const char *opener, const char *closer, size_t depth)
{
    return rules_broken(
        text_of("%s%s%s;", before, repeated(opener, depth), repeated(closer, depth)));
}

Test(config, nesting_is_allowed_up_to_the_limit)
{
    expect_text(nested("", "class A {", "};", LIMIT_NESTING), "config/extra-semicolon");
    expect_text(nested("", "class A {", "};", LIMIT_NESTING + 1), "input/limit");
    expect_text(nested("a[] = ", "{", "}", LIMIT_NESTING), "");
    expect_text(nested("a[] = ", "{", "}", 100000), "input/limit");
    expect_text(nested("a = __EVAL", "(", ")", 100000), "config/unevaluated");
    expect_contains(rules_broken(repeated("a[] = 1;\n", LIMIT_SYNTAX_ERRORS + 50)), "input/limit");
}

static Str as_utf16(const char *latin1, bool is_big_endian)
{
    Buffer out = {.memory = test_arena()->memory};
    buffer_append(&out, is_big_endian ? STR("\xFE\xFF") : STR("\xFF\xFE"));
    for (; *latin1; latin1++)
        buffer_append(&out, (Str){is_big_endian ? (char[]){0, *latin1} : (char[]){*latin1, 0}, 2});
    return buffer_finish(&out, test_arena());
}

Test(config, a_file_reads_the_same_however_it_was_saved)
{
    const char *const windows = "#define N \\\r\n4\r\n// \xE9\r\nx[] = {N, \"\xE9\"};\r\n";
    const Str forms[] = {STR("#define N \\\n4\n// \xE9\nx[] = {N, \"é\"};"),
                         STR("\xEF\xBB\xBF#define N \\\r\r\n4\r\r\nx[] = {N, \"é\"};"),
                         as_utf16(windows, false), as_utf16(windows, true)};
    const char *const remarks[] = {"", "", "input/utf-16@1:1", "input/utf-16@1:1"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_text(value_in(write_bytes("config.cpp", forms[i]), "x"), "[4,\"é\"]");
        expect_text(findings_in("config.cpp"), remarks[i]);
    }
    expect_text(findings_in(write_bytes("config.cpp", STR("x = 1;\0\0\0\0\0"))),
                "input/not-text@0:0");
}

Test(config, each_file_that_is_not_utf8_gets_one_finding)
{
    write_file("a.hpp", "a = \"\xE9\"; b = \"\xE9\";\n");
    write_file("config.cpp", "// \xE9\nx = \"\xE9\";\n#include \"a.hpp\"\ny = \"\xE9\";\n");
    expect_text(findings_in("config.cpp"), "config/not-utf-8@a.hpp:1:6 config/not-utf-8@2:6");
}

Test(config, no_mutation_of_a_sound_config_upsets_the_pipeline)
{
    const Str original = str_from(
        text_of("#define Q(a,b) #a b##x /* c */\n#if 1\nv = Q(1,);\n#endif\nenum {e = 1};\n"
                "__EXEC(i = [1] + [e])\nw[] += {__EVAL(i # 0), {\"a\" \\n \"b\"}};\n%s",
                in_species("maxCircleCount = \"(sea factor [0, 1]) / -rain\";")));
    static const char symbols[] = "{}()[];,=\"'#\\/*\n :_0a";
    Random random = {3};
    for (int i = 0; i < 3000; i++) {
        char *text = arena_string(test_arena(), original);
        for (int edits = 0; edits < 1 + i % 4; edits++) {
            text[random_below(&random, original.length)] =
                symbols[random_below(&random, sizeof symbols - 1)];
        }
        const size_t length = i % 5 == 0 ? random_below(&random, original.length) : original.length;
        Project *project =
            open_project(write_bytes("config.cpp", (Str){text, length}), STAGE_CHECK);
        for (size_t j = 0; j < project->diagnostics.found.count; j++) {
            if (project->diagnostics.found.items[j]->span.start.line == 0)
                cr_assert_fail("a finding has no place in:\n%s", text);
        }
        project_free(project);
    }
}

Test(config, a_value_that_takes_in_the_next_entry_is_found)
{
    expect_cases(findings, {"model =\nscope = 2;", "config/swallowed-text@2:1"},
                 {"model = scope = 2;", "config/swallowed-text@1:9"},
                 {"model =\nlist[] = {1};", "config/swallowed-text@2:1"},
                 {"model =\nclass B;", "config/swallowed-text@2:1"},
                 {"model =\ndelete B;", "config/swallowed-text@2:1"},
                 {"shown = true scope = 2;", "config/swallowed-text@1:9"},
                 {"scope = 2,;", "config/swallowed-text@1:10"},
                 {"model =\n  house;\nx = a == b;", ""});
}
