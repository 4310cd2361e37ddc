#include "tests/support/configs.h"

SUITE(mods);

static void write_addon(const char *name, const char *required, const char *text)
{
    write_file(
        text_of("mod/%s/config.cpp", name),
        text_of("class CfgPatches { class %s { units[] = {}; requiredAddons[] = {%s}; }; };\n%s",
                name, required, text));
}

Test(mods, only_entry_points_are_checked)
{
    write_addon("boats", "", "#include \"\\x\\lib\\macros.hpp\"\nx = N;");
    write_file("mod/include/x/lib/macros.hpp", "#define N 3");
    write_file("mod/include/x/lib/config.cpp", "broken {");
    write_file("mod/boats/unused.hpp", "broken {");
    write_file("mod/tool/config.cpp", "#include <string>\nnamespace tool { int main() {} }");
    write_file("mod/tool/model.cfg", "[window]\nwidth=3\n");
    write_bytes("mod/areaflags.map", STR("\0\1\2"));
    shell("ln -s .. mod/boats/loop");
    expect_text(value_in("mod", "x"), "3");
    expect_text(reported("mod"), "");
    write_file("mod/boats/hull.RVMAT", "ambient[] = 1;");
    expect_text(reported("mod"), "config/expected-array@mod/boats/hull.RVMAT:1");
}

Test(mods, addons_merge_in_the_order_of_their_requirements)
{
    write_addon("a", "\"B\"", "class C { x = 1; };");
    write_addon("b", "\"c\"", "class C { x = 2; y = 2; };");
    write_addon("c", "", "class C { x = 3; y = 3; z = 3; };");
    write_file("mod/night.Altis/description.ext", "class C { x = 9; };");
    expect_text(reported("mod"), "");
    expect_text(value_in("mod", "C"), "{\"x\":1,\"y\":2,\"z\":3}");
    expect_text(shell("muster get mod C/x --trace | grep -o 'mod/./' | tr -d '\\n'").out,
                "mod/c/mod/b/mod/a/");
}

Test(mods, the_example_has_a_load_order_fault_that_one_requirement_mends)
{
    shell("cp -r '" SOURCE_FOLDER "/examples/two-addons' mod");
    expect_text(reported("mod"), "addon/load-order@mod/addons/fast_ferry/config.cpp:13");
    shell("sed -i s/A3_Boat_F/harbour_boats/ mod/addons/fast_ferry/config.cpp");
    expect_text(reported("mod"), "");
}

Test(mods, a_delete_must_be_ordered_against_those_who_use_the_class)
{
    write_addon("a", "", "class A { x = 1; };");
    write_addon("m", "\"a\"", "delete A;");
    expect_text(reported("mod"), "");
    write_addon("z", "\"a\"", "class A { y = 2; };");
    expect_text(reported("mod"), "addon/load-order@mod/m/config.cpp:2");
    shell("mv mod/z mod/b");
    expect_text(reported("mod"), "addon/load-order@mod/m/config.cpp:2");
    write_addon("m", "\"z\"", "delete A;");
    expect_text(reported("mod"), "");
}

Test(mods, a_base_may_be_in_any_form)
{
    write_file("game.cpp",
               "class CfgPatches { class game {}; }; class Boat {}; class Ferry: Boat {};");
    write_addon("tweak", "\"game\"", "class Ferry {};");
    shell("muster convert game.cpp --to bin -o game.bin; muster convert game.cpp --to json -o "
          "game.json");
    const char *const bases[] = {"game.cpp", "game.bin", "game.json"};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        expect_text(checked(as_rules_at_lines, .paths = STRINGS("mod"), .bases = STRINGS(bases[i])),
                    "addon/base-changed@mod/tweak/config.cpp:2");
    }
}

Test(mods, a_changed_base_names_both_addons)
{
    write_addon("boats", "", "class Boat {}; class Ferry: Boat {};");
    write_addon("tweak", "\"boats\"", "class Ferry {};");
    const char *out = shell("muster check --format gcc mod").out;
    expect_contains(out, "boats");
    expect_contains(out, "tweak");
    expect_contains(out, "[addon/base-changed]");
}

Test(mods, an_addon_that_lacks_a_header_is_merged_but_not_compiled)
{
    write_addon("a", "", "x = 1;");
    write_addon("b", "\"a\"",
                "#include \"\\a3\\ui_f\\keys.inc\"\nx = 2; KEYS(a) class B: FROM_GAME {};");
    expect_text(reported("mod"), "preprocessor/include-unavailable@mod/b/config.cpp:2");
    expect_contains(shell("muster check mod").err, "Checked 2 files, 1 only partly: 0 errors");
    expect_text(shell("muster get mod x").out, "2\n");
    expect_contains(shell("muster compile mod -o a.mcb").err, "1 addon is left out");
    write_addon("c", "\"a\"", "x = 3;");
    expect_contains(reported("mod"), "addon/load-order");
    write_addon("b", "\"a\"", "#include \"\\a3\\keys.inc\"\nclass CfgWorlds { WORLDS };");
    expect_contains(shell("muster compile mod -o a.mcb").err, "an include is missing");
}

Test(mods, a_patch_is_judged_and_run_with_its_base)
{
    write_file("dump.cpp",
               text_of("%s class CfgVehicles { class Rabbit_F {}; }; x[] += {1};", in_species("")));
    write_addon(
        "more", "",
        "class SoundRing; class SoundSpecies; class CfgWorlds { class Isle { class AmbientA3 { "
        "class Near: SoundRing { "
        "class Species { class Rabbit_F: SoundSpecies { maxWorldCount = 2; }; }; }; }; }; };");
    expect_text(checked(as_rules, .paths = STRINGS("mod"), .bases = STRINGS("dump.cpp")), "");
    expect_text(
        shell("muster get mod --base dump.cpp CfgWorlds/Isle/AmbientA3/Near/Species/Rabbit_F/cost")
            .out,
        "1\n");
    expect_contains(shell("muster run mod --base dump.cpp --format json | tr -d ' \\t\\n'").out,
                    "\"peak\":2");
    cr_expect(shell("muster compile mod --base dump.cpp -o a.mcb && muster run a.mcb").status == 0);
}

Test(mods, the_order_of_findings_does_not_depend_on_threads)
{
    write_file("mod/shared.hpp", "#define ONE(n) n = 1;");
    for (int i = 0; i < 40; i++)
        write_addon(text_of("a%d", i), "",
                    text_of("#include \"..\\shared.hpp\"\n%sONE(x%d) y[] = 1;",
                            repeated("// \n", (size_t)i * 50), i));
    const char *first = reported("mod");
    expect_contains(first, "config/expected-array@mod/a39/");
    for (int i = 0; i < 5; i++) expect_text(reported("mod"), first);
}

Test(mods, expressions_are_checked_and_compiled_in_every_context)
{
    expect_cases(
        rules_broken,
        {"class CfgSoundShaders { class S { volume = \"forest * (1 - rain\"; }; };",
         "expr/unbalanced-bracket"},
        {"class CfgSoundShaders { class S { volume = \"florest\"; }; };",
         "expr/undocumented-variable"},
        {"class CfgEnvSounds { class S { volume = \"rpm\"; }; };", "expr/unknown-variable"},
        {"class CfgVehicles { class V { class Sounds { class E { frequency = \"rpm rpm\"; }; }; }; "
         "};",
         "expr/syntax"},
        {"class CfgCloudlets { class P { size[] = {1, \"2 * * intensity\"}; }; };", "expr/syntax"},
        {"class CfgWorlds { class W { class Ambient { class L { cost = \"rain rain\"; }; }; }; };",
         "expr/syntax"},
        {"class Other { class S { volume = \"rain rain\"; }; };", ""});
    write_bytes(
        "a.mcb",
        compiled("class CfgSoundShaders { class A { volume = \"rain * 2\"; }; class B: A {}; };"));
    expect_contains(shell("muster inspect a.mcb").out, "CfgSoundShaders >> B >> volume");
}

Test(mods, settings_extend_a_context_or_declare_one)
{
    write_files(
        "class CfgEnvSounds { class S { volume = \"tide\"; }; };\n"
        "class CfgBells { class B { pitch = \"swing\"; }; class C { pitch = \"swing 2\"; }; };\n"
        "//// muster.conf\ncontexts = ({ name = \"environment\"; variables = [\"tide\"]; },\n"
        "{ name = \"bell\"; variables = [\"swing\"]; places = [\"CfgBells >> * >> pitch\"]; });");
    expect_text(reported("config.cpp"), "expr/syntax@config.cpp:2");
}

#define STAMPS(value)                                               \
    "class BIS_AddonInfo { author = " value "; timepacked = " value \
    "; };\nclass cfgMods { author = " value "; timepacked = " value "; };"

Test(mods, a_packer_s_stamp_is_no_conflict)
{
    write_addon("a", "", STAMPS("1"));
    write_addon("b", "", STAMPS("2"));
    expect_text(reported("mod"), "");
    write_addon("a", "", "class CfgMods { class Mine { author = 1; }; };");
    write_addon("b", "", "class CfgMods { class Mine { author = 2; }; };");
    expect_text(reported("mod"), "addon/load-order@mod/b/config.cpp:2");
}

Test(mods, a_file_is_there_in_any_letter_case_and_with_any_extension)
{
    write_file("mod/a/$PBOPREFIX$", "x\\żuk");
    write_file("mod/a/Łąka/łódź.png", "");
    write_file("mod/a/Łąka/łódź.old.paa", "");
    write_file("mod/a/Łąka/żagiel.old.paa", "");
    write_addon("a", "", "a = \"x\\ŻUK\\łąka\\ŁÓDŹ.paa\";\nb = \"x\\ŻUK\\łąka\\żagiel.paa\";");
    expect_text(reported("mod"), "addon/missing-file@mod/a/config.cpp:3");
}

static const char *terrain_requiring(const char *required)
{
    write_addon("a", required,
                "class CfgWorlds { class CAWorld; class Fen: CAWorld { worldName = \"fen.wrp\"; "
                "class AmbientA3 { maxCost = 9; class R { spawnInterval = 1; }; }; }; };");
    return reported("mod");
}

Test(mods, a_world_may_be_a_patch_if_a_required_mod_is_not_loaded)
{
    write_addon("data", "", "");
    expect_cases(terrain_requiring, {"\"fen\"", "ambient/incomplete-patch@mod/a/config.cpp:2"},
                 {"\"A3_Map_Stratis\"", "ambient/missing-entry@mod/a/config.cpp:2"},
                 {"\"data\"", "ambient/missing-entry@mod/a/config.cpp:2"});
}
