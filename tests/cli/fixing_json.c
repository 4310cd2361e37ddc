#include "tests/support/configs.h"
#include "tests/support/json_reading.h"

SUITE(fixing_json);

static const char *fixed(const char *text)
{
    write_file("a.json", text);
    shell("muster check a.json --fix");
    return read_file("a.json").start;
}

static void expect_untouched(const char *text)
{
    expect_text(fixed(text), text);
    cr_expect(shell("muster check a.json").status == 1, "%s", text);
}

// With a byte order mark.
static Str in_utf16(const char *text, bool is_big_endian)
{
    Buffer out = {.memory = test_arena()->memory};
    source_append_encoded(&out,
                          &(Source){.encoding = ENCODING_UTF16, .is_big_endian = is_big_endian},
                          str_from(text_of("\uFEFF%s", text)));
    return buffer_finish(&out, test_arena());
}

Test(fixing_json, only_the_mistakes_change)
{
    expect_cases(fixed, {"[1\r\n 2,, 3,\r\n]\r\n", "[1,\r\n 2, 3\r\n]\r\n"},
                 {"[1,\n,\n,2]", "[1,\n\n2]"}, {"[1 // a, b\n2]", "[1, // a, b\n2]"},
                 {"{a = 0,5; 'b':\u00a0True;}", "{\"a\" : 0.5, \"b\": true}"},
                 {"[“a “b” é” “c”, \"“d”\u00a0\"]", "[\"a “b” é\", \"c\", \"“d”\u00a0\"]"},
                 {"[\"M\xFChle\",]", "[\"M\xFChle\"]"});
}

Test(fixing_json, what_could_mean_two_things_stays)
{
    const char *const texts[] = {
        "{\"a\": 1,500}", "[12 500]",     "[010]",         "[12. 5]",
        "[12 .5]",        "[\"a\"\"b\"]", "['say \"a\"']", "[\"C:\\new\\DayZ\"]",
        "\"a\": 1,",      "[None]",       "[[1 2,]",       "[\"a “b”,\n1]"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) expect_untouched(texts[i]);
}

Test(fixing_json, more_mistakes_than_are_listed_are_all_fixed)
{
    expect_text(fixed(text_of("[%s1]", repeated("\u00a01,\n", 2500))),
                text_of("[%s1]", repeated(" 1,\n", 2500)));
}

Test(fixing_json, a_diff_shows_the_lines_that_change)
{
    write_file("a.json", "[\n\u00a0“é”\n 2,\n]\n");
    expect_text(
        shell("muster check a.json --diff").out,
        "--- a.json\n+++ a.json\n@@ -1,4 +1,4 @@\n [\n-\u00a0“é”\n+ \"é\",\n- 2,\n+ 2\n ]\n");
}

Test(fixing_json, a_file_is_resaved_together_with_its_other_fixes)
{
    cr_expect(str_equal(in_utf16("😀", true), STR("\xFE\xFF\xD8\x3D\xDE\x00")));
    const char *faulty = "[\"Mill 😀\"\r\n“é😀”,\r\n]";
    const Str files[] = {in_utf16(faulty, false), in_utf16(faulty, true),
                         str_from(text_of("\uFEFF%s", faulty))};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const JsonReading reading = read_json_bytes(files[i]);
        expect_contains(reading.findings, "encoding@1:1");
        expect_text(reading.fixed.start, "[\"Mill 😀\",\r\n\"é😀\"\r\n]");
    }
    expect_text(read_json("\uFEFF[\"\xFC\"]").fixed.start, "[\"\xFC\"]");
}

Test(fixing_json, bytes_that_are_not_utf8_outside_strings_get_one_finding_and_no_fix)
{
    const char *text = "[\"\xFC\", \x93M\xFChle\x94,\xA0]";
    expect_text(read_json(text).findings, "encoding@1:7");
    expect_text(read_json(text).fixed.start, text);
}

Test(fixing_json, damaged_utf16_is_not_converted)
{
    const Str half_pair = STR("\xFF\xFE[\0\x1C\x20\x3D\xD8\x1D\x20]\0");
    const Str odd_byte = STR("\xFF\xFE[\0,\0]\0x");
    expect_contains(read_json_bytes(half_pair).findings, "not-text");
    cr_expect(str_equal(read_json_bytes(half_pair).fixed, half_pair));
    cr_expect(str_equal(read_json_bytes(odd_byte).fixed, odd_byte));
}

Test(fixing_json, the_command_shows_and_makes_a_change_of_encoding)
{
    write_bytes("a.json", in_utf16("[1]\n", false));
    write_bytes("b.json", in_utf16("[1,]\n", true));
    write_file("c.json", "\uFEFF[1]\n");
    expect_text(shell("muster check a.json b.json c.json --diff").out,
                "a.json: converted from UTF-16 to UTF-8\n"
                "b.json: converted from UTF-16 to UTF-8\n"
                "--- b.json\n+++ b.json\n@@ -1,1 +1,1 @@\n-[1,]\n+[1]\n"
                "c.json: byte order mark removed\n"
                "--- c.json\n+++ c.json\n@@ -1,1 +1,1 @@\n-\uFEFF[1]\n+[1]\n");
    cr_expect(shell("muster check a.json b.json c.json --fix").status == 0);
    expect_text(shell("cat a.json b.json c.json").out, "[1]\n[1]\n[1]\n");
}
