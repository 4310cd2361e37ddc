#include "tests/support/configs.h"

SUITE(adopting);

Test(adopting, own_rules_forbid_and_require)
{
    write_files(
        "class CfgVehicles {\nclass A { author = \"TODO\"; };\nclass B { author = \"Us\"; };\n};\n"
        "class Other { author = \"TODO\"; };\n//// muster.conf\n"
        "custom = ({ name = \"todo\"; class = \"^CfgVehicles\"; property = \"^author$\"; value = "
        "\"TODO\"; "
        "message = \"name the author\"; level = \"error\"; });");
    expect_text(reported("config.cpp"), "custom/todo@config.cpp:2");
    cr_expect(shell("muster check config.cpp").status == 1);
    expect_text(shell("muster check config.cpp --ignore custom/todo").out, "");
    write_file("muster.conf", "custom = ({ name = \"us\"; property = \"author\"; require = "
                              "\"^Us$\"; message = \"m\"; });");
    expect_text(reported("config.cpp"), "custom/us@config.cpp:2 custom/us@config.cpp:5");
}

Test(adopting, a_runaway_pattern_is_named_once_and_the_rest_is_checked)
{
    const char *value = repeated("a", 60);
    write_files(text_of("x = \"%s!\";\ny = \"%s!\";\nz = {1};\n//// muster.conf\n"
                        "custom = ({ name = \"slow\"; value = \"^(a+)+$\"; message = \"m\"; });",
                        value, value));
    expect_text(shell("muster check config.cpp --format gcc | grep -c slow").out, "1\n");
    expect_contains(reported("config.cpp"), "config/missing-brackets");
}

Test(adopting, excluded_paths_are_passed_over)
{
    write_file("old/a.rvmat", "a[] = 1;");
    write_file("new/a.rvmat", "a[] = 1;");
    expect_contains(shell("muster check --exclude ^old/").out, "new/a.rvmat:1");
    expect_lacks(shell("muster check --exclude ^old/").out, "old/");
    expect_lacks(shell("muster check \"$PWD\" --exclude ^old/").out, "old/");
    write_file("muster.conf", "exclude = [\"^new/\"];");
    expect_text(reported("."), "config/expected-array@old/a.rvmat:1");
}

Test(adopting, comments_suppress_a_line_or_a_file_and_unused_ones_are_reported)
{
    expect_cases(
        findings,
        {"a = {1}; // muster: ignore config/missing-brackets\nb = {1};",
         "config/missing-brackets@2:1"},
        {"// muster: ignore config\na = {1};", ""},
        {"#ifdef D\na = {1}; // muster: ignore config\n#endif\n// muster: ignore expr\nb = 1;",
         "input/unused-suppression@4:19"},
        {"a = {1};\nb = {1};\n// muster: ignore-file config/missing-brackets", ""},
        {"a = 1; // muster: ignore config/syntax", "input/unused-suppression@1:26"},
        {"a = \"// muster: ignore config/syntax\";", ""});
}

Test(adopting, a_baseline_survives_moved_lines_and_hides_nothing_new)
{
    write_files("a = {1};\nb = {2};\n");
    cr_expect(shell("muster check config.cpp --write-baseline known.txt").status == 0);
    write_files("// moved\r\nclass D { c = {3}; };\r\n\tb = {2};\r\na = {1};\r\nclass E {\r\na = "
                "{1};\r\n};");
    expect_text(
        checked(as_rules_at_lines, .paths = STRINGS("config.cpp"), .baseline_path = "known.txt"),
        "config/missing-brackets@config.cpp:2 config/missing-brackets@config.cpp:6");
    write_file("known.txt", "junk");
    cr_expect(shell("muster check config.cpp --baseline known.txt").status == 2);
}

Test(adopting, a_baseline_may_be_saved_in_any_way)
{
    write_file("é/a.rvmat", "a = {1};");
    shell("muster check --write-baseline clean");
    const char *const savers[] = {"sed 's/$/\\r/'", "iconv -f utf-8 -t utf-16",
                                  "iconv -f utf-8 -t cp1252"};
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        const Outcome outcome =
            shell(text_of("%s < clean > saved; muster check --baseline saved", savers[i]));
        expect_contains(outcome.err, "0 warnings; 1 more in the baseline");
    }
}

// As version 1.0.0 wrote it for these files.
Test(adopting, a_released_baseline_holds_for_a_code_page_before_and_after_saving_as_utf8)
{
    write_file("known", "# muster baseline 1\n"
                        "b.rvmat\tconfig/missing-brackets\tb00c8e3c\n"
                        "b.rvmat\tconfig/not-utf-8\t6ffabdef\n"
                        "b.rvmat\tconfig/not-utf-8\tb00c8e3c\n"
                        "c.rvmat\tconfig/missing-brackets\t1d048b39\n"
                        "c.rvmat\tconfig/missing-brackets\t99d647ce\n"
                        "café.rvmat\tconfig/missing-brackets\t99cfb9af\n");
    write_file("caf\xE9.rvmat", "a = {1}; // \xCF\x81\x81\n");
    write_file("b.rvmat", "a = \"\x80\xE9\";\r\nb = {\"\x9C\"};\r\n");
    write_file("c.rvmat", "a = {1};\nb = {2};\n"); // it had CR line endings
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("."), .baseline_path = "known"), "");
    shell("iconv -f cp1252 -t utf-8 b.rvmat > saved && mv saved b.rvmat");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("."), .baseline_path = "known"), "");
}

Test(adopting, a_new_baseline_keeps_the_entries_of_a_file_that_cannot_be_read)
{
    write_file("a.rvmat", "a = {1};\nb = {2};\n");
    shell("muster check --write-baseline known");
    write_file("a.rvmat", "a = {1};\rb = {2};\r");
    shell("muster check --write-baseline known");
    write_file("a.rvmat", "a = {1};\nb = {2};\n");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("."), .baseline_path = "known"), "");
}

static void expect_fixed(Str before, Str after)
{
    write_bytes("config.cpp", before);
    const char *diff = shell("muster check config.cpp --notes --diff").out;
    cr_expect(*diff && str_equal(read_file("config.cpp"), before), "%s", before.start);
    for (int run = 0; run < 2; run++) {
        shell("muster check config.cpp --notes --fix");
        cr_expect(str_equal(read_file("config.cpp"), after), "%s", read_file("config.cpp").start);
    }
    expect_text(shell("muster check config.cpp --diff").out, "");
}

Test(adopting, fixes_keep_every_other_byte_and_are_made_once)
{
    expect_fixed(STR("\xef\xbb\xbf"
                     "class A {}\r\nclass B: a {\r\n\tx = 1 // one\r\n};"),
                 STR("\xef\xbb\xbf"
                     "class A {};\r\nclass B: A {\r\n\tx = 1; // one\r\n};"));
    expect_fixed(STR("// caf\xe9\nx = 1\ny = 2;"), STR("// caf\xe9\nx = 1;\ny = 2;"));
    expect_fixed(STR("\xff\xfex\0=\0"
                     "1\0\n\0y\0=\0"
                     "2\0;\0"),
                 STR("\xff\xfex\0=\0"
                     "1\0;\0\n\0y\0=\0"
                     "2\0;\0"));
}

static const char *diff_of(const char *text)
{
    write_files(text);
    return shell("muster check config.cpp --diff").out;
}

Test(adopting, no_fix_is_offered_where_the_answer_could_be_another)
{
    expect_cases(diff_of, {"#define S(n)\nclass A {\nS(x);\ny = 1;\n};", ""}, {"v = 1 +\n 2;", ""},
                 {"class Foo;\n#include \"h.hpp\"\n//// h.hpp\nclass D: foo {};", ""});
    expect_contains(diff_of("x = 1;;\n"), "+x = 1;\n");
    expect_contains(diff_of("x = 1\ndelete A;"), "+x = 1;\n");
}

Test(adopting, a_diff_shows_the_change)
{
    write_files("x = 1\ny = 2;\n");
    expect_contains(shell("muster check config.cpp --diff").out, "-x = 1\n+x = 1;\n");
    write_file("a b/c.rvmat", "x = 1\ny = 2;\n");
    expect_contains(shell("muster check 'a b' --diff").out, "+++ a b/c.rvmat\t\n");
}

Test(adopting, standard_input_stands_for_a_file)
{
    write_file("addon/n.hpp", "#define N {1}");
    write_file("typed", "#include \"n.hpp\"\nx = N;");
    expect_contains(shell("muster check --format gcc - --stdin-name addon/config.cpp < typed").out,
                    "addon/config.cpp:2:1: warning: ");
}

Test(adopting, github_annotations_escape_what_users_wrote)
{
    write_file("a,b%.cpp", "x[] = 1;");
    expect_contains(shell("muster check a,b%.cpp --format github").out,
                    ",file=a%2Cb%25.cpp,line=1,");
    expect_contains(shell("muster check a,b%.cpp --format sarif").out, "b%25.cpp\"");
}
