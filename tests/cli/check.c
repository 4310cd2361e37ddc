#include "output/json.h"
#include "tests/support/configs.h"

SUITE(check);

Test(check, the_terminal_shows_the_line_with_carets)
{
    write_files(in_species("\tmaxCircleCount = \"4 * meadows * (1 - sea)\";"));
    const Outcome outcome = shell("muster check config.cpp");
    cr_expect(outcome.status == 1);
    expect_text(outcome.out,
                "error[expr/unknown-variable]: 'meadows' is not a variable of maxCircleCount\n"
                " --> config.cpp:6:24\n"
                "  |\n"
                "6 | maxCircleCount = \"4 * meadows * (1 - sea)\";\n"
                "  |                       ^^^^^^^ the whole expression fails\n"
                "  = help: did you mean 'meadow'?\n\n");
    expect_text(outcome.err, "Checked 1 file: 1 error, 0 warnings.\n");
}

Test(check, machine_formats_give_file_line_and_column)
{
    write_file("é a.cpp", "s = \"é\"; s = 2;");
    expect_text(
        shell("muster check --format gcc 'é a.cpp'").out,
        "é a.cpp:1:10: error: 's' is already a member of this class [config/duplicate-member]\n");
    expect_contains(
        shell("muster check 'é a.cpp' --format=json").out,
        "{\"rule\":\"config/duplicate-member\",\"severity\":\"error\",\"message\":\"'s' is already "
        "a member of this class\","
        "\"file\":\"é a.cpp\",\"line\":1,\"column\":10,");
    expect_text(shell("touch empty.cpp; muster check --format json empty.cpp").out,
                "{\"diagnostics\":[],\"summary\":{\"files\":1,\"partly_checked\":0,"
                "\"skipped_statements\":0,\"not_checked\":[]}}\n");
}

Test(check, the_status_tells_warnings_errors_and_failures_apart)
{
    write_file("warning.cpp", "x = 1");
    write_file("error.cpp", "x[] = 1;");
    cr_expect(shell("muster check warning.cpp").status == 0);
    cr_expect(shell("muster check --strict warning.cpp").status == 1);
    const Outcome both = shell("muster check gone.cpp error.cpp");
    cr_expect(both.status == 2);
    expect_contains(both.err, "cannot read 'gone.cpp': No such file");
    expect_contains(both.out, "config/expected-array");
    cr_expect(shell("muster check error.cpp > /dev/full").status == 2);
}

Test(check, repeats_are_counted_and_notes_are_hidden)
{
    write_file("config.cpp", text_of("class A {};;\n%s", repeated("class B {}\ndelete B;\n", 8)));
    const Outcome brief = shell("muster check config.cpp");
    expect_contains(brief.out, "and 3 more of config/missing-semicolon");
    expect_lacks(brief.out, "note[");
    expect_text(shell("muster check --all --notes config.cpp | grep -c '^[a-z]*\\['").out, "9\n");
}

Test(check, users_text_stays_text)
{
    write_file("a\x1b[31m.cpp", "x = \"\x1b[2J\xFF\" \x07;");
    const char *const formats[] = {"text", "gcc", "json"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *out = shell(text_of("muster check --format %s a*.cpp", formats[i])).out;
        expect_contains(out, "config/syntax");
        cr_expect(!strpbrk(out, "\x1b\x07\xFF"), "%s", formats[i]);
    }
    cJSON *json = cJSON_Parse(shell("muster check --format json a*.cpp").out);
    cr_expect(cJSON_GetArraySize(cJSON_GetObjectItem(json, "diagnostics")) == 2);
    cJSON_Delete(json);
}

Test(check, a_very_long_line_is_shown_around_the_place)
{
    write_file("config.cpp",
               text_of("a[] = {%s\"x\" \"y\"%s};", repeated("1,", 5000), repeated(",2", 5000)));
    const char *out = shell("muster check config.cpp").out;
    cr_expect(strlen(out) < 400);
    expect_contains(out, "| ...1,1,");
}
