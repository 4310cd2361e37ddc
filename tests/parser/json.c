#include <stdlib.h>

#include "base/number.h"
#include "parser/json/lexer.h"
#include "tests/support/configs.h"
#include "tests/support/expressions.h"
#include "tests/support/json_reading.h"

SUITE(json);

// The tree, the findings, and "!" if it is malformed.
static const char *outcome(const char *text)
{
    const JsonReading reading = read_json(text);
    cr_expect(reading.document.has_faults == (reading.finding_count > 0), "%s", text);
    return text_of("%s%s%s%s", reading.tree, *reading.tree && *reading.findings ? " " : "",
                   reading.findings, reading.document.is_malformed ? " !" : "");
}

static const char *message(const char *text)
{
    return read_json(text).messages;
}

Test(json, sound_text_has_no_findings)
{
    expect_cases(outcome, {"0", "0"}, {" \t\r\n[ ] ", "[]"}, {"{\"\":{}}", "{={}}"},
                 {"[-0,1.5E+3,0e0,true,false,null]", "[-0 1.5E+3 0e0 true false null]"},
                 {"{\"a\":1,\"a\":2}", "{a=1 a=2}"}, {"[0,5]", "[0 5]"},
                 {"[\"// “a”, 'b'\u00a0#\", \"a: \", \"[\"]", "[<// “a”, 'b'\u00a0#> <a: > <[>]"},
                 {"{\"\\u0041\\/\":\"\\\"\\\\\\n\\ud83d\\ude00\\ud800\"}", "{A/=<\"\\\n😀\uFFFD>}"},
                 {"{\n\"a\"\n:\n[1\n        ]\n  ,\"b\":2}", "{a=[1] b=2}"});
}

Test(json, values_and_keys_point_into_the_source)
{
    const char *far = repeated(" ", 70000);
    const JsonValue *root =
        read_json(text_of("{\"a\": [1], \"\\n\": \"\\t\", \"c\":%s[2]}", far)).document.root;
    const char *const expected[] = {"\"a\"[1]", "\"\\n\"\"\\t\"", "\"c\"[2]"};
    cr_assert(json_value_count(root) == COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const Str key = json_value_key_spelling(json_value_child(root, i));
        const Str value = json_value_spelling(json_value_child(root, i));
        expect_text(text_of("%.*s%.*s", STR_ARG(key), STR_ARG(value)), expected[i]);
        cr_expect(str_encloses(json_value_spelling(root), key));
    }
    cr_expect(str_is(json_value_text(json_value_child(json_value_child(root, 2), 0)), "2"));
}

Test(json, a_comma_fault_leaves_the_tree_whole)
{
    expect_cases(outcome, {"[1 2]", "[1 2] comma@1:3"}, {"[1,,,2]", "[1 2] comma@1:4"},
                 {"[1,\n]", "[1] comma@1:3"}, {"[1,\n\n]", "[1] comma@3:1"},
                 {"[,1]", "[1] comma@1:2"}, {"{\"a\":1\n\"b\":2}", "{a=1 b=2} comma@1:7"},
                 {"{\"a\":1;\"b\":2}", "{a=1 b=2} comma@1:7"},
                 {"[\"a\" \"b\"]", "[<a> <b>] comma@1:5"}, {"{},", "{} comma@1:3"},
                 {"{\"a\"::1}", "{a=1} comma@1:6"},
                 {"{\"a\":-0,75,\"b\":1}", "{a=-0.75 b=1} decimal-comma@1:6"});
}

Test(json, comments_and_odd_spaces_are_passed_over)
{
    expect_cases(outcome, {"[1, // a\n // b\n 2]", "[1 2] comment@1:5"},
                 {"{\"a\"/* : */:1# b\n}", "{a=1} comment@1:5 comment@1:14"},
                 {"[1, /* 2]", "[1] comment@1:5 !"}, {"[\u00a0 \u00a01]", "[1] odd-space@1:2"},
                 {"[1\xA0]", "encoding@1:3 !"},
                 {"[\"a\"\u200B,true\f]", "[<a> true] odd-space@1:5 odd-space@1:11"});
}

Test(json, wrong_quotes_still_give_the_text)
{
    expect_cases(outcome, {"{“a”: „b“}", "{a=<b>} quotes@1:2 quotes@1:7"},
                 {"[\"a”, \"b\"]", "[<a> <b>] quotes@1:2"}, {"[“a\", 1]", "[<a> 1] quotes@1:2"},
                 {"[“the “big”, old one”]", "[<the “big”, old one>] quotes@1:2"},
                 {"[“a” “b”]", "[<a> <b>] quotes@1:2 comma@1:5 quotes@1:6"},
                 {"['it's', '']", "[<it's> <>] quotes@1:2 quotes@1:10"},
                 {"[\x93x\x94]", "encoding@1:2 !"}, {"{a: 1}", "{a=1} quotes@1:2"});
}

Test(json, a_broken_string_does_not_swallow_what_follows)
{
    expect_cases(outcome, {"{\"a\": \"x,\r\n\"b\": 1}", "{a=? b=1} syntax@1:7"},
                 {"{\"a: \"x\", \"b: 1, \"c\": 2}", "{a=<x> b=1 c=2} syntax@1:2 syntax@1:11"},
                 {"{a\": x y\", \"b\": 1}", "{a=? b=1} syntax@1:2 syntax@1:6"},
                 {"[\"the \"big\" one\", 1]", "[? 1] syntax@1:7"},
                 {"[\"a\"\", 1]", "[? 1] syntax@1:4"}, {"[\"a\n b\", 1]", "[? 1] syntax@1:4"},
                 {"[\"a\tb\"]", "[<a\tb>] syntax@1:4"},
                 {"[\"C:\\new\\DayZ\"]", "[<C:\\new\\DayZ>] syntax@1:9"},
                 {"[\"C:\\a\\\", \"b\"]", "[<C:\\a\\> <b>] syntax@1:7"});
}

Test(json, words_of_other_languages_are_read_as_meant)
{
    expect_cases(outcome, {"[True]", "[true] syntax@1:2"}, {"[None, 1]", "[? 1] syntax@1:2"},
                 {"[007]", "[7] syntax@1:2"}, {"[-.5]", "[-0.5] syntax@1:2"},
                 {"[5.]", "[5.0] syntax@1:2"}, {"[1.0f]", "[1.0] syntax@1:2"},
                 {"[+1]", "[1] syntax@1:2"}, {"[–1]", "[-1] syntax@1:2"},
                 {"[1.2.3]", "[?] syntax@1:2"}, {"[1e]", "[?] syntax@1:2"},
                 {"[-]", "[?] syntax@1:2"}, {"[Mill road, 1]", "[? 1] syntax@1:2"},
                 {"[http://a/b]", "[?] syntax@1:2"}, {"{\"a\" = 1}", "{a=1} syntax@1:6"});
}

Test(json, a_member_may_lack_a_part)
{
    expect_cases(outcome, {"{\"a\" 1, \"b\": 2}", "{a=1 b=2} syntax@1:5"},
                 {"{\"a\": , \"b\": 2}", "{a=? b=2} syntax@1:2"}, {"{\"a\":}", "{a=?} syntax@1:2"},
                 {"{\"a\": 1,2,3, \"b\": 2}", "{a=1 b=2} syntax@1:9 !"},
                 {"{\"a\": 3 seconds, \"b\": 2}", "{a=3 b=2} syntax@1:9 !"},
                 {"{\"a\": 1, [2], \"b\": 3}", "{a=1 b=3} syntax@1:10 !"});
}

Test(json, indentation_says_where_a_bracket_belongs)
{
    expect_cases(outcome, {"{\n \"a\": {\n  \"b\": 1,\n \"c\": 2\n}", "{a={b=1} c=2} syntax@3:9 !"},
                 {"{\n \"a\": {\n  \"b\": 1,\n  \"c\": 2\n}", "{a={b=1 c=2}} syntax@4:9 !"},
                 {"[\n [1, 2,\n [3, 4]\n]", "[[1 2] [3 4]] syntax@2:7 !"},
                 {"{\n \"a\": 1\n },\n \"b\": 2\n}", "{a=1 b=2} syntax@3:2 !"},
                 {"[\n {\"a\": [1,\n {\"a\": [2]}\n]", "[{a=[1]} {a=[2]}] syntax@2:10 !"},
                 {"{\"a\": [\n {}\n]},\n {}\n]}", "{a=[{} {}]} syntax@3:1 !"},
                 {" \"a\": 1\n}", "{a=1} syntax@1:2 !"});
    expect_cases(message, {"{\"a\": [1}", "']' is missing here"}, {"[1}", "expected ']', not '}'"},
                 {"[1]]", "this ']' is one too many"},
                 {"{\"a\": 1, 2]}", "'[' is missing before this"},
                 {"{}{}", "expected the end of the file, not '{'"});
}

Test(json, several_wrong_brackets_are_each_found)
{
    expect_cases(outcome,
                 {"[\n [1,\n [2],\n [3,\n [4]\n]", "[[1] [2] [3] [4]] syntax@2:4 syntax@4:4 !"},
                 {"[\n {\"a\": 1,\n {\"a\": 2,\n {\"a\": 3}\n]",
                  "[{a=1} {a=2} {a=3}] syntax@2:9 syntax@3:9 !"});
    const JsonReading many = read_json(text_of("[%s]", repeated("{\"a\": [1, 2],\n", 100)));
    cr_expect(many.finding_count == 21);
    expect_contains(many.findings, "input/limit");
}

Test(json, a_file_cut_short_anywhere_has_one_finding)
{
    const Str whole =
        STR("{\n \"a\": [\n  {\"b\": -1.5e3, \"c\": true},\n  {\"d\": \"x\\ny\"}\n ]\n}");
    for (size_t length = 0; length < whole.length; length++) {
        const JsonReading reading = read_json_bytes((Str){whole.start, length});
        cr_expect(reading.finding_count == 1 && reading.document.is_malformed, "%.*s\n%s",
                  (int)length, whole.start, reading.messages);
        cr_expect((reading.document.root != NULL) == (length > 0));
    }
    expect_text(outcome(""), "syntax@1:1 !");
}

Test(json, members_without_braces_are_a_fragment)
{
    expect_cases(outcome, {"\n \"a\": {\"b\": 1},", "{a={b=1}} fragment@2:2"},
                 {"\"a\": 1, \"b\": [2,]", "{a=1 b=[2]} fragment@1:1 comma@1:16"});
    cr_expect(read_json("\"a\": 1").document.is_fragment);
    cr_expect(!read_json("\"a\"").document.is_fragment);
}

Test(json, nesting_has_a_limit)
{
    const char *deepest =
        text_of("%s%s", repeated("[", LIMIT_JSON_NESTING), repeated("]", LIMIT_JSON_NESTING));
    expect_text(read_json(deepest).findings, "");
    expect_text(read_json(text_of("[%s]", deepest)).findings, "input/limit@1:515");
    expect_text(read_json(repeated("{\"a\":[\n", 100000)).findings, "input/limit@258:1");
}

Test(json, past_the_limit_of_errors_the_tree_is_still_read)
{
    const JsonReading reading = read_json(text_of("[%s]", repeated("1\n", 3000)));
    cr_expect(reading.finding_count == LIMIT_SYNTAX_ERRORS + 1);
    expect_contains(reading.findings, "input/limit@1001:2");
    cr_expect(json_value_count(reading.document.root) == 3000);
}

Test(json, a_nul_byte_is_refused)
{
    const JsonReading reading = read_json_bytes(STR("[1]\0"));
    cr_expect(reading.finding_count == 1 && !reading.document.root);
}

static void *fail_when_told(void *user, void *block, size_t size)
{
    size_t *allowed = user;
    if (size == 0) free(block);
    return size == 0 || (*allowed)-- == 0 ? NULL : realloc(block, size);
}

Test(json, any_allocation_may_fail)
{
    const char *items = repeated("{“a”: 0,5, b: \"\\u00e9\",\u00a0\"c\": [.5 1]},\n", 40);
    const Source *source =
        source_new(test_arena(), "a.json", str_from(text_of("[{\"a\": [1},%s]", items)));
    for (size_t failing = 0, has_failed = true; has_failed; failing++) {
        size_t allowed = failing;
        Memory memory = {fail_when_told, .user = &allowed};
        Arena arena = {.memory = &memory};
        Diagnostics diagnostics = {.arena = &arena};
        diagnostics_track_source(&diagnostics, source);
        cr_assert((json_parse(&arena, source, &diagnostics).root == NULL) == memory.exhausted);
        has_failed = memory.exhausted;
        diagnostics_free(&diagnostics);
        arena_free(&arena);
    }
}

Test(json, numbers_round_as_in_the_c_library)
{
    Random random = {3};
    for (int round = 0; round < 100000; round++) {
        char text[24] = "-";
        const size_t length = 3 + random_below(&random, 17);
        for (size_t i = random_below(&random, 2); i < length; i++)
            text[i] = (char)('0' + random_below(&random, 10));
        if (round % 4 > 0) text[1 + random_below(&random, length - 1)] = '.';
        float narrow = 0;
        double wide = 0;
        if (!number_parse_float(str_from(text), &narrow) ||
            !number_parse_double(str_from(text), &wide) || !same_bits(narrow, strtof(text, NULL)) ||
            wide != strtod(text, NULL))
            cr_assert_fail("%s", text);
    }
}
