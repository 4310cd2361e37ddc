// The limits on files, archives, settings, JSON and patterns.
#define PCRE2_CODE_UNIT_WIDTH 8
#include <math.h>
#include <pcre2.h>
#include <unistd.h>

#include "base/os/os.h"
#include "parser/archive/pbo.h"
#include "parser/archive/pk3.h"
#include "tests/limits/page.h"
#include "tests/support/budget.h"
#include "tests/support/json_reading.h"
#include "tests/support/pbo_files.h"
#include "validate/pattern.h"

SUITE(limits_files);

// A gigabyte is too much to read in a test. It counts as taken once the room for it is asked for.

static const char *sparse_file(size_t size)
{
    cr_assert(truncate(write_file("a.cpp", ""), (off_t)size) == 0);
    return refusal_before_work("check a.cpp");
}

static const char *pbo_member(size_t size)
{
    Memory memory = {.reallocate = refuse_large};
    const PboEntry entry = {.stored = {"", size}, .size = size};
    const char *fault = pbo_unpack(&(Arena){.memory = &memory}, &entry, &(Str){0});
    return memory.exhausted ? "" : fault;
}

static const char *pk3_member(size_t size)
{
    Memory memory = {.reallocate = refuse_large};
    const Pk3Member member = {.size = size, .packed_size = size};
    const char *fault =
        pk3_unpack(&(Arena){.memory = &memory}, &(Pk3){.bytes = {"", size}}, &member, &(Str){0});
    return memory.exhausted ? "" : fault;
}

Test(limits_files, sizes)
{
    expect_both_sides(stated("a file", LIMIT_FILE_BYTES), sparse_file);
    const Limit member = stated("a member of an archive", LIMIT_FILE_BYTES);
    expect_both_sides(member, pbo_member);
    expect_both_sides(member, pk3_member);
}

static const char *deep_member(size_t parts)
{
    const char *name = text_of("%sconfig.cpp", repeated("a\\", parts - 1));
    return complaints(
        "input", write_pbo("a.pbo", name, STR("class CfgPatches { class a { units[] = {}; }; };")));
}

Test(limits_files, paths_in_a_pbo)
{
    expect_both_sides(stated("parts of a path in a PBO", LIMIT_MEMBER_DEPTH), deep_member);
}

static const char *long_settings(size_t size)
{
    write_file("muster.conf", repeated("\n", size));
    return complaints("input", write_file("config.cpp", ""));
}

static const char *long_scenario(size_t size)
{
    const char *group = "groups = { name = \"a\"; size = 1; at = [0, 0]; };";
    write_file("a.scenario", text_of("%s%s", group, repeated("\n", size - strlen(group))));
    return complaints("*", "a.scenario");
}

// What is nested so is never a sound setting, so only the word on nesting counts.
static const char *nested_settings(size_t depth)
{
    write_file("muster.conf",
               text_of("defines = %s%s;", repeated("(", depth), repeated(")", depth)));
    const char *said = complaints("input", write_file("config.cpp", ""));
    return strstr(said, "nested") ? said : "";
}

Test(limits_files, settings)
{
    const Limit size = stated("`muster.conf`, or a scenario", LIMIT_SETTINGS_BYTES);
    expect_both_sides(size, long_scenario);
    expect_both_sides(size, long_settings);
    expect_both_sides(stated("nesting", LIMIT_NESTING), nested_settings);
}

static const char *json_limit(const char *text)
{
    const JsonReading reading = read_json(text);
    return strstr(reading.findings, "input/limit") ? strstr(reading.messages, "than the limit")
                                                   : "";
}

static const char *nested_json(size_t depth)
{
    return json_limit(text_of("%s%s", repeated("[", depth), repeated("]", depth)));
}

static const char *wrong_brackets(size_t count)
{
    return json_limit(text_of("[\n%s  0\n]", repeated("  {\"a\": [1, 2}, \"b\": 3},\n", count)));
}

static const char *missing_commas(size_t count)
{
    return json_limit(text_of("[%s1]", repeated("1\n", count)));
}

Test(limits_files, json)
{
    expect_both_sides(stated("nesting in JSON", LIMIT_JSON_NESTING), nested_json);
    expect_both_sides(stated("wrong brackets in JSON", LIMIT_WRONG_BRACKETS), wrong_brackets);
    expect_both_sides(stated("syntax errors in a file", LIMIT_SYNTAX_ERRORS), missing_commas);
}

static const char *with_own_rule(const char *pattern, const char *value)
{
    write_file(
        "muster.conf",
        text_of("custom = { name = \"own\"; value = \"%s\"; message = \"found\"; };", pattern));
    return write_file("config.cpp", text_of("a = \"%s\";", value));
}

// It takes steps in the square of the length of "aaa…".
#define SLOW_PATTERN "^(a*)(a*)\\1[bc]"

// Only PCRE2 knows what a step is, so it is asked how long a subject the limit allows.
static size_t longest_subject(size_t steps)
{
    enum { LONGEST_TRIED = 8192 };
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text_of("(*LIMIT_MATCH=%zu)%s", steps, SLOW_PATTERN),
                      PCRE2_ZERO_TERMINATED, PCRE2_CASELESS, &error, &offset, NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    const PCRE2_SPTR subject = (PCRE2_SPTR)repeated("a", LONGEST_TRIED);
    size_t length = 0;
    for (size_t stride = LONGEST_TRIED / 2; stride > 0; stride /= 2) {
        if (pcre2_match(code, subject, length + stride, 0, 0, match, NULL) == PCRE2_ERROR_NOMATCH)
            length += stride;
    }
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return length;
}

Test(limits_files, patterns)
{
    const Limit steps = stated("steps in one match of a pattern", LIMIT_PATTERN_STEPS);
    const size_t length = longest_subject(steps.value);
    expect_text(complaints("input", with_own_rule(SLOW_PATTERN, repeated("a", length))), "");
    expect_named(steps,
                 complaints("input", with_own_rule(SLOW_PATTERN, repeated("a", length + 1))));

    // From each of n places, this pattern reads to the end: n * n / 2 characters in all.
    const Limit reads =
        stated("characters that one search for a pattern reads", LIMIT_PATTERN_READS);
    const size_t side = (size_t)sqrt(2.0 * (double)reads.value);
    expect_text(complaints("input", with_own_rule("[a-z]*[0-9]", repeated("a", side * 9 / 10))),
                "");
    expect_named(reads, complaints("input", with_own_rule("[a-z]*[0-9]", repeated("a", side * 2))));
}
