#include "parser/strings/stringtable.h"

#include "tests/support/configs.h"

SUITE(stringtables);

typedef StringTable Reader(Arena *arena, const Source *source, Diagnostics *diagnostics);

// "name=text" for each key, and then "!line:column" for each mistake.
static const char *read_with(Reader *reader, const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    const StringTable table =
        reader(test_arena(), source_new(test_arena(), "t", str_from(text)), &diagnostics);
    const char *out = "";
    for (size_t i = 0; i < table.count; i++)
        out =
            text_of("%s%.*s=%.*s ", out, STR_ARG(table.keys[i].name), STR_ARG(table.keys[i].text));
    diagnostics_arrange(&diagnostics);
    for (size_t i = 0; i < diagnostics.found.count; i++) {
        const Position at = diagnostics.found.items[i]->span.start;
        out = text_of("%s!%u:%u ", out, at.line, at.column);
    }
    diagnostics_free(&diagnostics);
    return arena_string(test_arena(), str_trim(str_from(out)));
}

static const char *csv(const char *text)
{
    return read_with(stringtable_read_csv, text);
}

static const char *csv_rows(const char *rows)
{
    return csv(text_of("\"Language\",\"original\",\"english\",\r\n%s", rows));
}

static const char *xml(const char *text)
{
    return read_with(stringtable_read_xml, text);
}

Test(stringtables, csv_gives_the_english_text_or_else_the_first)
{
    expect_cases(csv_rows, {"\"a\",\"x\",\"y\",\r\n\"b\",\"x\",\"\",", "a=y b=x"},
                 {" a , \"1, \"\"2\"\"\" \n\n// b,c\nCOMMENT,d\nTitle\n,,,\n", "a=1, \"2\""},
                 {"a,\"two\nlines\"\nSTR_b", "a=two\nlines STR_b="});
    expect_cases(csv, {"\xEF\xBB\xBFLANGUAGE,English\na,x", "a=x"}, {"", ""});
}

Test(stringtables, a_mistake_in_csv_is_one_finding_and_costs_no_key)
{
    expect_cases(csv_rows, {"\"a\",\"x\n\"b\",\"y\"", "a=x b=y !2:5"},
                 {"\"a\",\"the \"x\" boat\",\"z\"\n\"b\",\"y\"", "a=the b=y !2:10"},
                 {"\"STR_a,\"x\"\nb,y", "STR_a= b=y !2:8"}, {"a,x,y,z,more", "a=y !2:9"},
                 {"a,\"x", "a=x !2:3"}, {"a,\xE9", "a=\xE9 !2:3"});
    expect_cases(csv, {"a,x\nb,y", "a=x b=y !1:1"},
                 {"\"Language\";\"english\"\n\"a\";\"x\"\nb;y", "a=x b=y !1:11"});
}

Test(stringtables, xml_has_keys_at_any_depth)
{
    expect_cases(xml,
                 {"<P><Key ID='a'><Czech>x</Czech><English>y &amp; z</English></Key>"
                  "<C><!-- <Key ID='c'/> --><key id='b'><Original>x</Original></key></C></P>",
                  "a=y & z b=x"},
                 {"<P><Key name='a'/></P>", "!1:5"});
}

Test(stringtables, the_keys_after_a_mistake_in_xml_are_kept)
{
    expect_cases(xml,
                 {"<P>\n<Key ID='a'><Czech>x</English></Key><!-- <Key ID='c'/> -->"
                  "<Key n='1' ID = \"b\"><English>y</English></Key></P>",
                  "a=x b=y !2:23"},
                 {"<P>\n<!-- <Key ID='a'><English>x</English></Key></P>", "a=x !2:1"});
}

Test(stringtables, written_csv_reads_back)
{
    Random random = {0};
    for (size_t round = 0; round < 200; round++) {
        const char *plain = "x";
        const char *quoted = "x";
        for (size_t i = random_below(&random, 8); i > 0; i--) {
            const char c = "\",;\n /a"[random_below(&random, 7)];
            plain = text_of("%s%c", plain, c);
            quoted = text_of("%s%c%s", quoted, c, c == '"' ? "\"" : "");
        }
        expect_text(csv_rows(text_of("\"a\",\"%s\",\nb,y", quoted)), text_of("a=%s b=y", plain));
    }
}
