#include "parser/settings/settings_tree.h"
#include "tests/support/configs.h"

SUITE(settings);

static const char *levels_with(const char *options)
{
    return shell(text_of("muster check --format gcc %s a/b/config.cpp | cut -d' ' -f2 | tr -d '\n'",
                         options))
        .out;
}

Test(settings, levels_come_from_the_nearest_file_above_and_then_the_command_line)
{
    write_file("a/b/config.cpp", "x = 1\ny = {1};\nclass A: B {};");
    expect_text(levels_with(""), "warning:warning:error:");
    write_file("muster.conf", "rules = { off = \"*\"; };");
    expect_text(levels_with(""), "");
    write_file("a/muster.conf",
               "rules = { error = [\"config/missing-semicolon\"]; off = [\"config/*\"]; };");
    expect_cases(levels_with, {"", "error:"}, {"--ignore config", ""},
                 {"--select config/unknown-base,config/missing-brackets", "warning:error:"},
                 {"--config muster.conf", ""});
}

Test(settings, roots_start_at_the_file_and_the_command_line_s_defines_win)
{
    write_files("//// p/muster.conf\ninclude = [\"..\\tools\\new\",];\ndefines = [\"A=1\", \"B\"] "
                "# no final newline\n"
                "//// tools/new/a3/h.hpp\n#define C 3\n//// p/q/config.cpp\n#include "
                "\"\\a3\\h.hpp\"\nx[] = {A, B, C};");
    expect_text(shell("muster get p/q/config.cpp x").out, "[1,1,3]\n");
    expect_text(shell("cd p/q && muster get config.cpp x -D A=7 -DB=dir\\\\").out,
                "[7,\"dir\\\\\",3]\n");
}

static const char *fault_in(const char *settings)
{
    write_file("muster.conf", settings);
    const char *found = findings("");
    return *found ? text_of("%s %.24s", found + strlen("input/settings@muster.conf:"), messages(""))
                  : "";
}

Test(settings, what_libconfig_would_misread_is_read_rightly_or_refused)
{
    expect_cases(
        fault_in,
        {"\xEF\xBB\xBF"
         "defines = [\"A\"];\r\n// end",
         ""},
        {"spawner = { front_bias = 1; };", ""},
        {"defines = [];\n/* open", "2:1 this comment is never cl"},
        {"defines = [];\n\"\n", "2:1 this string is not close"},
        {"include = [\"C:\\dir\\\"];", "1:12 this string is not close"},
        {"@include \"/\"", "1:1 @include is not supporte"},
        {"spawner = { circles_per_interval = 4294967297; };", "1:36 a whole number above 214"},
        {"spawner = { circles_per_interval = 2.9; };", "1:13 'circles_per_interval' t"},
        {"spawner = { front_bias = .; };", "1:26 a number needs a digit"},
        {"\ndefines = 1 2;", "2:1 syntax error\nsettings lo"},
        {"defines = \"A\", \"B\";", "1:16 a string needs a name an"},
        {"defines = [1 \"A\"];", "1:14 a comma is missing befor"},
        {"defines = [“A”];", "1:12 this character can only "},
        {"rule = {};", "1:1 there is no setting 'rul"},
        {"rules = [\"a\"];", "1:1 'rules' must be a group "},
        {"rules = { fatal = []; };", "1:11 'fatal' is not a level; "},
        {"defines = [1];", "1:1 'defines' must be a list"},
        {"include = \"nowhere\";", "1:1 there is no folder 'nowh"});
}

Test(settings, the_rules_follow_the_spawner_s_assumptions)
{
    const char *config = in_species("maxCircleCount = \"0.6 * meadow\";");
    expect_text(rules_broken(config), "ambient/never-spawns");
    write_file("muster.conf", "spawner = { rounding = \"nearest\"; start_at_once = true; };");
    expect_text(rules_broken(config), "");
    expect_contains(shell("muster run config.cpp --assume front_bias=0.5").out,
                    "front_bias = 0.5, rounding = nearest, start_at_once = true");
}

static const char *number_in(const char *value)
{
    const Source *source = source_new(test_arena(), "a", str_from(text_of("a = %s;", value)));
    Diagnostics diagnostics = {.arena = test_arena()};
    const Setting *root =
        settings_tree_parse(test_arena(), source, RULE_INPUT_SETTINGS, &diagnostics);
    const char *result = root ? text_of("%.15g", root->children[0].number)
                              : text_of("%.20s", diagnostics.found.items[0]->message);
    diagnostics_free(&diagnostics);
    return result;
}

Test(settings, every_version_of_libconfig_reads_the_same)
{
    expect_cases(number_in, {"010", "10"}, {"090", "90"}, {"-010", "-10"}, {"+010L", "10"},
                 {"00", "0"}, {"010.5", "10.5"}, {"01e1", "10"}, {"5.", "5"}, {".5", "0.5"},
                 {"0x1F", "31"}, {"0x80000000L", "2147483648"}, {"5000000000LL", "5000000000"},
                 {"0b11", "this is not a number"}, {"0o17", "this is not a number"},
                 {"0q17", "this is not a number"}, {"30s", "this is not a number"},
                 {".e1", "this is not a number"}, {"[1,,2]", "there is nothing bet"},
                 {"[1,,]", "there is nothing bet"}, {"\a1", "a control character "});
}

Test(settings, an_own_rule_sees_the_whole_of_a_long_value)
{
    write_file("muster.conf", "custom = ({ name = \"todo\"; value = \"TODO\"; message = \"m\"; },\n"
                              "{ name = \"end\"; require = \"done$\"; message = \"m\"; });");
    const char *filler = repeated("a word ", 100000);
    write_file("config.cpp", text_of("a = \"%sTODO done\";\nb = \"%s\";", filler, filler));
    expect_text(reported("config.cpp"), "custom/todo@config.cpp:1 custom/end@config.cpp:2");
}
