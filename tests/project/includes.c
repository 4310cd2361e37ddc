#include "tests/support/configs.h"

SUITE(includes);

static const char *found_by(const char *config, const char *include)
{
    write_file(config, text_of("#include %s\n", include));
    return text_of("%s%s", value_in(config, "x"), *findings_in(config) ? " with a finding" : "");
}

Test(includes, relative_paths_follow_windows)
{
    write_files("//// parts/Deep/a.hpp\n#include \"..\\b.hpp\"\n//// parts/b.hpp\nx = 1;\n//// "
                "café.hpp\nx = 2;");
    expect_text(found_by("config.cpp", "\"parts\\Deep\\a.hpp\""), "1");
    expect_text(found_by("config.cpp", "<./parts//Deep/a.hpp>"), "1");
    expect_text(found_by("config.cpp", "\"PARTS\\b.HPP\""), "1 with a finding");
    expect_text(found_by("config.cpp", "\"..\\work\\parts\\b.hpp \""), "1");
    expect_text(found_by("config.cpp", "\"café.hpp\""), "2");
}

Test(includes, every_form_of_prefix_file_is_read)
{
    const Case forms[] = {{"$PBOPREFIX$", "x\\m\\a\r\n"},
                          {"$pboprefix$.TXT", "\\x\\M\\a\\"},
                          {"PboPrefix.txt", "version=1\r\nprefix = x\\m\\a;\r\n"},
                          {"$PREFIX$", "\xEF\xBB\xBFx/m/a"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        write_file(text_of("%zu/mod/%s", i, forms[i].input), forms[i].expected);
        write_file(text_of("%zu/mod/h.hpp", i), text_of("x = %zu;", i));
        expect_text(found_by(text_of("%zu/mod/sub/config.cpp", i), "\"\\x\\m\\a\\h.hpp\""),
                    text_of("%zu", i));
    }
}

Test(includes, other_addons_and_include_folders_are_found_unasked)
{
    write_files(
        "//// mod/addons/main/$PBOPREFIX$\nz\\m\\addons\\main\n//// mod/addons/main/h.hpp\nx = 1;\n"
        "//// mod/include/a3/ui/h.hpp\nx = 2;\n//// flat/h.hpp\nx = 3;");
    expect_text(found_by("mod/optionals/extra/config.cpp", "\"\\z\\m\\addons\\main\\h.hpp\""), "1");
    expect_text(found_by("mod/addons/ui/config.cpp", "\"\\a3\\ui\\h.hpp\""), "2");
    expect_text(found_by("mod/addons/ui/config.cpp", "\"P:\\flat\\h.hpp\""), "3");
}

Test(includes, the_longest_prefix_under_a_root_wins)
{
    write_files("//// lib/short/$PBOPREFIX$\nx\n//// lib/short/m/h.hpp\nx = 1;\n//// "
                "lib/long/$PBOPREFIX$\nx\\m\n"
                "//// lib/long/h.hpp\nx = 2;\n//// mod/config.cpp\n#include \"\\x\\m\\h.hpp\"");
    cr_assert(shell("ln -s .. lib/long/loop").status == 0);
    expect_text(shell("muster get -I lib mod/config.cpp x").out, "2\n");
}

Test(includes, a_file_is_missing_only_if_its_folder_is_here)
{
    write_file("$PBOPREFIX$", "x\\m");
    expect_cases(rules_broken, {"#include \"\\x\\m\\gone.hpp\"", "preprocessor/include-not-found"},
                 {"#include \"\\x\\m\\addons\\other\\h.hpp\"", "preprocessor/include-unavailable"});
}

Test(includes, only_regular_files_are_read)
{
    cr_assert(shell("mkfifo pipe.hpp && mkdir folder.hpp").status == 0);
    expect_contains(messages("#include \"pipe.hpp\""), "not a regular file");
    expect_contains(messages("#include \"folder.hpp\""), "it is a folder");
}

Test(includes, the_case_of_every_letter_is_ignored)
{
    write_files(
        "//// żuraw/łódź.hpp\nx = 1;\n//// żuraw/Łza.hpp\nx = 2;\n//// żuraw/łza.hpp\nx = 3;\n"
        "//// żuraw/$PBOPREFIX$\nx\\čáp\n");
    expect_text(found_by("config.cpp", "\"ŻURAW\\ŁÓDŹ.hpp\""), "1 with a finding");
    expect_text(found_by("config.cpp", "\"żuraw\\Łza.hpp\""), "2");
    expect_text(found_by("config.cpp", "\"żuraw\\łza.hpp\""), "3");
    write_file("other/$PBOPREFIX$", "x\\other");
    expect_text(found_by("other/config.cpp", "\"\\X\\ČÁP\\łódź.hpp\""), "1");
}

Test(includes, the_longest_prefix_that_has_the_file_wins_among_many)
{
    const char *const prefixes[] = {"x",          "x\\m",  "x\\m-a", "x\\m\\a",
                                    "x\\m\\a\\b", "x\\ma", "y\\m"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        write_file(text_of("addons/%zu/$PBOPREFIX$", i), prefixes[i]);
        write_file(text_of("addons/%zu/h.hpp", i), text_of("x = %zu;", i));
    }
    write_file("addons/0/m/a/h.hpp", "x = 9;");
    write_file("addons/1/a/b/only.hpp", "x = 8;");
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        expect_text(found_by("config.cpp", text_of("\"\\%s\\h.hpp\"", prefixes[i])),
                    text_of("%zu", i));
    }
    expect_text(found_by("config.cpp", "\"\\x\\m\\a\\b\\only.hpp\""), "8");
}

Test(includes, a_header_that_git_lfs_has_not_fetched_is_named)
{
    expect_contains(messages("#include \"a.hpp\"\n//// a.hpp\n"
                             "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
                    "Git LFS");
}
