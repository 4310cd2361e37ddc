#include "base/class_path.h"
#include "base/source.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "tests/support/configs.h"

SUITE(text);

static const char *printable(const char *text)
{
    Buffer out = {.memory = test_arena()->memory};
    unicode_append_printable(&out, str_from(text));
    return buffer_finish(&out, test_arena()).start;
}

Test(text, controls_and_invalid_bytes_are_escaped)
{
    expect_cases(printable, {"a\x1b[2Jb\n", "a\\x1b[2Jb\\x0a"}, {"caf\xE9 \x80", "caf\\xe9 \\x80"},
                 {"naïve 𝄞", "naïve 𝄞"}, {"\xC2\x9B", "\\x9b"}, {"\xE2\x80\x8Bx", "\\u200bx"},
                 {"\xC0\xAF", "\\xc0\\xaf"}, {"\xED\xA0\x80", "\\xed\\xa0\\x80"},
                 {"\U000E0041", "\\U000e0041"}, {"\xE2\x82", "\\xe2\\x82"});
}

Test(text, width_counts_terminal_cells)
{
    cr_expect(unicode_text_width(STR("aé")) == 2);
    cr_expect(unicode_text_width(STR("森🐇")) == 4);
    cr_expect(unicode_text_width(STR("e\u0301\u05D1\u05BC")) == 2);
}

Test(text, names_are_compared_without_the_case_of_any_letter)
{
    cr_expect(unicode_equal_nocase(STR("FOR\xEAT"), STR("for\xEAt")));
    cr_expect(!unicode_equal_nocase(STR("for\xEAt"), STR("forêt")));
    cr_expect(!unicode_equal_nocase(STR("for\xEAt"), STR("for\xCAt")));
    cr_expect(unicode_equal_nocase(STR("ЁЛКА ΦΩΣ"), STR("ёлка φωσ")));
    cr_expect(!unicode_equal_nocase(STR("foret"), STR("forêt")));
    cr_expect(!unicode_equal_nocase(STR("forêt"), STR("forêts")));
    cr_expect(!unicode_equal_nocase(STR("×"), STR("÷")));
    cr_expect(
        unicode_equal_nocase(STR("ŁÓDŹ ČŘŠ ŐŰ ĞŞ Ґ Ÿ Ế ΟΔΌΣ"), STR("łódź čřš őű ğş ґ ÿ ế οδός")));
    cr_expect(!unicode_equal_nocase(STR("KAPI"), STR("kapı")));
    cr_expect(!unicode_equal_nocase(STR("STRASSE"), STR("straße")));
    cr_expect(unicode_compare_nocase(STR("łA"), STR("Łb")) < 0);
    cr_expect(unicode_starts_with_nocase(STR("łódź.paa"), STR("ŁÓDŹ.")));
    cr_expect(!unicode_starts_with_nocase(STR("łód"), STR("ŁÓDŹ")));
}

Test(text, positions_count_characters_however_long_the_line)
{
    const Str text = str_from(text_of("first\r\n%sx\nlast", repeated("é", 1000)));
    const PositionIndex index = position_index_build(test_arena(), text);
    const Position position = position_index_find(&index, strchr(text.start, 'x'));
    cr_expect(position.line == 2 && position.column == 1001);
    cr_expect(position_index_find(&index, str_end(text)).line == 3);
}

static const char *nearest(const char *typed)
{
    const char *const names[] = {"meadow", "maxAlt", "minAlt", "sea", "spawnCount"};
    Suggestion suggestion = {.typed = str_from(typed)};
    for (size_t i = 0; i < COUNT_OF(names); i++) suggest_consider(&suggestion, str_from(names[i]));
    return arena_string(test_arena(), suggestion.best);
}

Test(text, only_likely_slips_get_a_suggestion)
{
    expect_cases(nearest, {"meadows", "meadow"}, {"maedow", "meadow"}, {"maxAltitude", "maxAlt"},
                 {"SEE", "sea"}, {"forest", ""}, {"x", ""});
}

Test(text, class_paths_ignore_case_spaces_and_quotes)
{
    cr_expect(class_path_compare(STR("A>>b >> \"C\""), STR(" a / 'B' >> c")) == 0);
    cr_expect(class_path_compare(STR("A >> B"), STR("A >> B >> C")) < 0);
    cr_expect(class_path_compare(class_path_without_root(STR("configFile >> A")), STR("A")) == 0);
}
