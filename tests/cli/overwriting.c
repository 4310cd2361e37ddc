// What an output may replace, and what a new baseline keeps of the old one.
#include "tests/hardening/inputs.h"
#include "tests/support/configs.h"

SUITE(overwriting);

// Two commands that write different content of one kind to the file that follows them.
static const struct {
    const char *first, *second, *file;
} writers[] = {
    {"compile isle/config.cpp -o", "compile isle/isle.asc -o", "out"},
    {"convert a.cpp --to text -o", "convert b.cpp --to preprocessed -o", "out"},
    {"convert a.cpp --to json -o", "convert b.cpp --to json -o", "out"},
    {"convert a.cpp --to bin -o", "convert b.cpp --to bin -o", "out"},
    {"plot maps/hall.map -o", "plot --formation line -o", "out"},
    {"plot isle/isle.asc --pixels 64 -o", "plot isle/isle.asc --pixels 80 -o", "out.png"},
    {"run isle/flat.scenario --events", "run isle/flat.scenario --seed 77 --events", "out"},
    {"run isle/flat.scenario --report", "run isle/flat.scenario --seed 77 --report", "out"},
    {"check a.cpp --write-baseline", "check b.cpp --write-baseline", "out"},
};

static void prepare(void)
{
    lay_out_inputs();
    write_file("b.cpp", "#define N 2\nclass B { x = N\n};");
    write_file("a.cpp", "class A {\n    x[] = {1, {2}};\n    y = 1\n};\n");
}

static Outcome write_with(const char *arguments, const char *file)
{
    return shell(text_of("muster %s %s", arguments, file));
}

static void expect_kept(const char *arguments, const char *file, Str content)
{
    write_bytes(file, content);
    const Outcome outcome = write_with(arguments, file);
    cr_expect(outcome.status == 2 && strstr(outcome.err, "is not overwritten"),
              "%s over %.30s: status %d, %s", arguments, content.start, outcome.status,
              outcome.err);
    cr_expect(str_equal(read_file(file), content), "%s over %.30s", arguments, content.start);
}

Test(overwriting, an_output_replaces_an_empty_file_and_its_own_kind_but_no_other)
{
    prepare();
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        const char *file = write_file(writers[i].file, "");
        cr_assert(write_with(writers[i].first, file).status == 0, "%s", writers[i].first);
        cr_expect(write_with(writers[i].first, file).status == 0, "%s again", writers[i].first);
        const Str written = read_file(file);
        cr_expect(write_with(writers[i].second, file).status == 0, "%s", writers[i].second);
        cr_expect(!str_equal(read_file(file), written), "%s", writers[i].second);
        for (size_t j = 0; j < COUNT_OF(writers); j++) {
            if (j != i) expect_kept(writers[j].first, writers[j].file, written);
        }
    }
}

Test(overwriting, a_user_s_own_file_of_the_same_format_stays)
{
    prepare();
    const char *const sources[] = {
        "class Mine {\n    x = 1;\n};\n",
        "{\n    \"m_Version\": 27,\n    \"Patrols\": []\n}\n",
        "{\n\t\"m_Version\": 27\n}\n",
        "{\"t\":1,\"x\":2}\n",
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'></svg>\n",
        "<!doctype html>\n<html lang='en'>\n<title>Notes - muster</title>\n",
        "# muster baseline 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        for (size_t j = 0; j < COUNT_OF(sources); j++)
            expect_kept(writers[i].first, writers[i].file, str_from(sources[j]));
    }
    // One red pixel, with the filter and compression that a paint program would choose.
    expect_kept("plot isle/isle.asc -o", "mask.png",
                STR("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0\x90\x77\x53\xde"
                    "\0\0\0\x0cIDAT\x78\x9c\x63\xf8\xcf\xc0\0\0\3\1\1\0\xc9\xfe\x92\xef"
                    "\0\0\0\0IEND\xae\x42\x60\x82"));
}

Test(overwriting, converted_text_is_a_source_once_it_is_edited)
{
    prepare();
    cr_assert(shell("muster convert a.cpp --to text > out").status == 0);
    cr_expect(write_with("convert a.cpp --to text -o", "out").status == 0, "nothing is lost");
    expect_text(value_in("out", "A/y"), "1");
    shell("sed -i 's/y = 1/y = 7/' out");
    expect_kept("convert a.cpp --to text -o", "out", read_file("out"));
}

Test(overwriting, the_refusal_comes_before_any_work)
{
    write_file("a.cpp", "class A {}\n");
    expect_kept("check --fix a.cpp --write-baseline", "notes", STR("mine"));
    expect_text(read_file("a.cpp").start, "class A {}\n");
    expect_kept("compile gone.cpp -o", "notes", STR("mine"));
    expect_contains(shell("muster run gone.cpp --report no/a.html").err, "its folder is not there");
    expect_contains(shell("muster run gone.cpp --report .").err, "it is a folder");
}

Test(overwriting, no_point_file_is_written_if_one_would_replace_another_kind)
{
    prepare();
    const char *check = "muster check maps/hall.map --point-files out";
    const int status = shell(check).status;
    cr_expect(status != 2 && shell(check).status == status);
    shell("rm out/hall.lin; for file in out/*.lin; do echo mine > $file; done");
    cr_expect(shell(check).status == 2 && !file_exists("out/hall.lin"));
    expect_text(shell("sort -u out/*").out, "mine\n");
}

Test(overwriting, two_outputs_may_not_be_one_file)
{
    prepare();
    shell("ln -s . here; touch empty; ln empty twin");
    const char *const pairs[] = {"a --report ./a", "a --report here/a", "empty --report twin",
                                 "- --report /dev/stdout"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        expect_contains(write_with("run isle/flat.scenario --events", pairs[i]).err, "of its own");
    cr_expect(!file_exists("a") && read_file("empty").length == 0);
}

Test(overwriting, a_link_to_a_standard_stream_adds_to_what_is_there)
{
    prepare();
    shell("ln -s /dev/stdout link; ln -s /dev/stdout link.png");
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        write_file("log", "before\n");
        const char *link = strchr(writers[i].file, '.') ? "link.png" : "link";
        shell(text_of("(muster %s %s; echo after) >> log", writers[i].first, link));
        const Str log = read_file("log");
        cr_expect(str_starts_with(log, STR("before\n")) && log.length > 30 &&
                      str_ends_with_nocase(log, STR("after\n")),
                  "%s", writers[i].first);
    }
    shell("(echo before >&2; muster convert a.cpp --to text -o /dev/stderr) 2> log");
    expect_contains(shell("head -1 log; grep class log").out, "before\nclass A {");
}

Test(overwriting, hard_links_survive_a_fix)
{
    const Case fixes[] = {{"class A {}\n", "class A {};\n"}, {"class A {};;\n", "class A {};\n"}};
    for (size_t i = 0; i < COUNT_OF(fixes); i++) {
        write_file("mod/a.cpp", fixes[i].input);
        shell("ln -f mod/a.cpp twin; (ulimit -f 0; muster check --fix mod/a.cpp) 2>&1 | cat");
        expect_text(read_file("twin").start, fixes[i].input);
        shell("muster check --notes --fix mod/a.cpp");
        expect_text(read_file("twin").start, fixes[i].expected);
        expect_text(shell("test twin -ef mod/a.cpp && ls mod").out, "a.cpp\n");
    }
}

#define ADDON(name) "class CfgPatches { class " name " { units[] = {}; }; };\n"

static void write_mod(void)
{
    write_file("addons/a/config.cpp", ADDON("a") "#include \"..\\shared.hpp\"\nx = {1};\n");
    write_file("addons/b/config.cpp", ADDON("b") "#define B\n#include \"..\\shared.hpp\"\n"
                                                 "class C { v = 1; };\ny = {1};\n");
    write_file("addons/c/config.cpp", ADDON("c") "class C { v = 2; };\n");
    write_file("addons/shared.hpp", "#ifdef B\nz = {1};\n#endif\n");
    cr_assert(shell("muster check --write-baseline known").status == 0);
}

static const char *entries_after(const char *arguments)
{
    const Outcome outcome = shell(text_of("muster check %s --write-baseline known", arguments));
    cr_expect(outcome.status == 0, "%s: %s", arguments, outcome.err);
    return shell("tail -n +2 known | cut -f1 | sed 's/addons.//; s/.config.cpp//' | xargs").out;
}

Test(overwriting, a_baseline_keeps_what_was_not_checked)
{
    write_mod();
    const Str whole = read_file("known");
    const char *const parts[] = {
        "addons/a",           "addons/c", "addons/b/config.cpp", "--select expr", "--ignore config",
        "--exclude addons/b", "."};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        expect_text(entries_after(parts[i]), "a b c shared.hpp\n");
        expect_text(read_file("known").start, whole.start);
    }
    shell("sed -i '1i class Broken { class Deeper {' addons/b/config.cpp");
    entries_after("");
    expect_contains(read_file("known").start, "b/config.cpp\tconfig/missing-brackets");
    expect_contains(read_file("known").start, "addon/load-order");
}

Test(overwriting, a_baseline_loses_what_was_fixed_or_removed)
{
    write_mod();
    shell("sed -i 's/^x /x[] /' addons/a/config.cpp");
    expect_text(entries_after("addons/b"), "a b c shared.hpp\n");
    expect_text(entries_after("addons/a"), "b c shared.hpp\n");
    shell("rm -r addons/b");
    expect_text(entries_after("addons/a"), "b c shared.hpp\n");
    expect_text(entries_after("addons"), "\n");
}

Test(overwriting, a_baseline_that_was_edited_keeps_its_entries_and_comments)
{
    write_mod();
    shell("(cat known; echo '# agreed'; echo =======) | sed 's/$/\\r/' | iconv -t utf-16 > saved; "
          "mv saved known");
    expect_text(entries_after("addons/a"), "# agreed a b c shared.hpp\n");
}

Test(overwriting, a_header_s_entry_stays_for_its_other_includers_until_its_line_changes)
{
    write_file("addons/a/config.cpp", ADDON("a") "#include \"h.hpp\"\n");
    write_file("addons/b/config.cpp", ADDON("b") "#define B\n#include \"..\\a\\h.hpp\"\n");
    write_file("addons/a/h.hpp", "#ifdef B\nz = {1};\n#endif\n");
    expect_text(entries_after(""), "a/h.hpp\n");
    expect_text(entries_after("addons/a"), "a/h.hpp\n");
    expect_text(entries_after("addons/a/config.cpp"), "a/h.hpp\n");
    write_file("addons/a/h.hpp", "#ifdef B\nz[] = {1};\n#endif\n");
    expect_text(entries_after("addons/a"), "\n");
}
