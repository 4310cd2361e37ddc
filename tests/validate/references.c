// Names of classes and bones in values, and the small rules about CfgPatches, lists and brackets.
#include "tests/support/configs.h"
#include "validate/configs/own_names.h"
#include "validate/rules.h"

SUITE(class_references);

#define ADDON(name, required) \
    "class CfgPatches { class " name " { units[] = {}; requiredAddons[] = {" required "}; }; };\n"
#define UNKNOWN "config/unknown-class"

// "rule" or "rule=meant" for each warning and error.
static void as_rule_and_guess(Buffer *out, const Diagnostic *finding)
{
    if (finding->severity < SEVERITY_WARNING) return;
    buffer_format(out, "%s%s%s ", diagnostic_rule_name(finding), finding->meant ? "=" : "",
                  finding->meant ? finding->meant : "");
}

static const char *in_folder(const char *files)
{
    shell("rm -rf ./*");
    write_files(files);
    const bool has_base = file_exists("base.cpp");
    return checked(as_rule_and_guess, .paths = STRINGS("."),
                   .bases = has_base ? STRINGS("base.cpp") : (StringList){0});
}

static const char *in_mod(const char *text)
{
    return in_folder(text_of(ADDON("reed_main", "") "%s", text));
}

static const char *in_mission(const char *text)
{
    return in_folder(text_of("//// description.ext\n%s", text));
}

#define AMMO(defined, named)                                                                  \
    "class CfgAmmo { class " defined " {}; }; class CfgMagazines { class M { ammo = \"" named \
    "\"; }; };"

Test(class_references, one_slip_from_a_class_of_the_mod_is_reported)
{
    expect_cases(
        in_mod, {AMMO("reed_ball", "REED_Ball"), ""},
        {AMMO("reed_ball", "reed_bal"), UNKNOWN "=reed_ball"},
        {AMMO("reed_ball", "reed_bell"), UNKNOWN "=reed_ball"},
        {AMMO("reed_ball", "reed_ball "), UNKNOWN "=reed_ball"},
        {AMMO("ReedBall", "ReedBalls"), UNKNOWN "=ReedBall"},
        {AMMO("B_ball_reed", "B_bell_reed"), UNKNOWN "=B_ball_reed"},
        {AMMO("PuntShell", "PuntShlel"), UNKNOWN "=PuntShell"},
        {"class CfgWeapons { class reed_gun {}; }; class CfgVehicles { class V { class "
         "Turrets { class T { weapons[] = {\"reed_gun\", \"reed_gnu\"}; }; }; }; };",
         UNKNOWN "=reed_gun"},
        {"class CfgVehicles { class reed_base {}; class reed_bsae; class V: reed_bsae {}; };",
         UNKNOWN "=reed_base"},
        {"class CfgWorlds { class W { class clutter { class Rush {}; }; }; }; class "
         "CfgSurfaceCharacters { class C { names[] = {\"Rushy\"}; }; };",
         UNKNOWN "=Rush"});
}

Test(class_references, what_the_game_or_another_mod_could_supply_is_not_judged)
{
    expect_cases(
        in_mod, {AMMO("reed_ball", "B_556x45_Ball"), ""}, {AMMO("reed_ball", "reed_shot"), ""},
        {AMMO("reed_ball", "weed_ball"), ""}, {AMMO("reed_10rnd", "reed_20rnd"), ""},
        {AMMO("reed_ball_L", "reed_ball_R"), ""}, {AMMO("arifle_MX_F", "arifle_MXC_F"), ""},
        {"class CfgAmmo { class reed_ball {}; }; class Own { class M { ammo = \"reed_bal\"; }; };",
         ""},
        {"class CfgVehicles { class reed_crate; class reed_crates: reed_crate {}; };", ""});
    expect_text(in_folder(ADDON("reed_guns", "\"reed_core\"") AMMO("reed_ball", "reed_bell")), "");
    expect_text(rules_broken(ADDON("reed", "") AMMO("reed_ball", "reed_bal")), "");
}

#define GAME "\n//// base.cpp\nclass CfgAmmo { class B_Ball {}; class Shell; };"

Test(class_references, with_the_game_every_name_is_judged)
{
    expect_cases(in_mod, {AMMO("reed_ball", "B_Ball") GAME, ""},
                 {AMMO("reed_ball", "B_Bell") GAME, UNKNOWN "=B_Ball"},
                 {AMMO("reed_ball", "Gone") GAME, UNKNOWN},
                 {"class CfgAmmo { class Gone; class reed_ball: Gone {}; };" GAME, UNKNOWN},
                 {"class CfgVehicles { class V { crew = \"B_Soldier_F\"; }; };" GAME, ""},
                 {AMMO("reed_ball", "Gone") GAME ADDON("cba_main", "\"A3_Data_F\""), ""});
    expect_text(in_folder(ADDON("reed", "\"ace_main\"") AMMO("reed_ball", "ace_ball") GAME),
                "addon/missing-requirement");
}

#define TWO(first, required) ADDON(first, "") "//// b/config.cpp\n" ADDON("reed_boats", required)

Test(class_references, a_requirement_is_a_near_miss_only_within_its_tag)
{
    expect_cases(in_folder,
                 {TWO("reed_main", "\"reed_mian\""), "addon/missing-requirement=reed_main"},
                 {TWO("ReedScripts", "\"ReedScript\""), "addon/missing-requirement=ReedScripts"},
                 {TWO("acre_main", "\"ace_main\""), ""}, {TWO("reed_main", "\"reed_boat\""), ""},
                 {TWO("reed_main", "\"reed_maps\""), ""},
                 {TWO("reed_main", "\"reed_boats\""), "addon/circular-requirement"});
}

Test(class_references, a_member_is_judged_if_its_class_is_known_in_full)
{
    expect_cases(in_mission,
                 {"class D { controls[] = {Ok, \"Title\"}; class Ok {}; class Title {}; };", ""},
                 {"class D { controls[] = {Ok, Cancel}; class Ok {}; };", UNKNOWN},
                 {"class B { controls[] = {Ok}; }; class D: B { class Ok {}; };", ""},
                 {"import B; class D: B { controls[] = {Ok}; };", ""});
    expect_cases(
        in_mod, {"class RscDisplayMain { controls[] = {Ok}; };", ""},
        {"class CfgWeapons { class R; class reed_gun: R { modes[] = {\"Single\"}; }; };", ""},
        {"class CfgWeapons { class R; class reed_gun: R { modes[] = {\"Snigle\"}; class Single {}; "
         "}; };",
         UNKNOWN "=Single"});
}

static const char *in_skeletons(const char *text)
{
    return in_folder(text_of("//// model.cfg\nclass CfgSkeletons { %s };", text));
}

Test(class_references, a_parent_is_a_bone_of_the_skeleton_or_of_one_that_it_inherits)
{
    expect_cases(in_skeletons, {"class A { skeletonBones[] = {hook, DRUM, drum, \"\"}; };", ""},
                 {"class A { skeletonBones[] = {drum, \"\", a, drun, b, drun}; };",
                  "config/unknown-bone=drum"},
                 {"class A { skeletonBones[] = {drum, \"\", hook}; };", "config/unequal-lists"},
                 {"class A { skeletonBones[] = {drum, \"\"}; }; class B { skeletonInherit = A; "
                  "skeletonBones[] = {hook, drum, eye, mast}; };",
                  "config/unknown-bone"},
                 {"class A { skeletonInherit = Man; skeletonBones[] = {hat, head}; };", ""},
                 {"class A { skeletonInherit = A; skeletonBones[] = {hat, head}; };", ""},
                 {"class Winch {}; }; class CfgModels { class M { skeletonName = \"Wench\"; };",
                  UNKNOWN "=Winch"});
}

#define BANK(shares) \
    "class CfgSurfaceCharacters { class C { probability[] = {" shares "}; names[] = {a, b}; }; };"

Test(class_references, lists_that_go_together_agree)
{
    expect_cases(in_mod, {BANK("0.9, 0.1"), ""}, {BANK("0.9, 1 / 5"), "config/clutter-shares"},
                 {BANK("0.9"), "config/unequal-lists"});
    expect_text(in_mission("class Params { class P { values[] = {1, 2}; texts[] = {\"a\"}; }; };"),
                "config/unequal-lists");
}

#define PATCH(entries) "class CfgPatches { class reed { " entries " }; };\n"
#define CRATE(name, entries) "class CfgVehicles { class T; class " name ": T { " entries " }; };"

Test(class_references, the_entries_of_a_patch_are_those_that_its_game_reads)
{
    expect_cases(in_folder, {PATCH(""), "addon/no-units"},
                 {PATCH("requiredAddons[] = {\"DZ_Data\"};"), ""},
                 {PATCH("") "class CfgMods { class M { class defs {}; }; };", ""},
                 {"class CfgPatches { class a { units[] = {}; }; class b: a {}; };", ""},
                 {PATCH("unit[] = {};"), "addon/patch-entry=units"},
                 {PATCH("units = \"a\";"), "addon/patch-entry"},
                 {PATCH("units[] = {}; author[] = {\"a\"};"), "addon/patch-entry"});
}

Test(class_references, a_class_that_asks_for_zeus_is_listed)
{
    expect_cases(
        in_folder,
        {PATCH("units[] = {};") CRATE("reed_crate", "scopeCurator = 2;"), "addon/hidden-from-zeus"},
        {PATCH("units[] = {reed_crate};") CRATE("reed_crate", "scopeCurator = 2;"), ""},
        {PATCH("units[] = {reed_crat};") CRATE("reed_crate", "scopeCurator = 2;"),
         UNKNOWN "=reed_crate"},
        {PATCH("units[] = {};") CRATE("reed_crate", "scope = 2;"), ""},
        {PATCH("units[] = {};") CRATE("reed_crate", "scope = 0; scopeCurator = 2;"), ""},
        {PATCH("units[] = {};") CRATE("reed_kitbag", "scopeCurator = 2;"), ""},
        {PATCH("units[] = {};") CRATE("Land_Crate_F", "scopeCurator = 2;"), ""});
}

Test(class_references, a_header_that_nothing_includes_is_reported_unless_that_is_meant)
{
    expect_cases(in_mod, {"//// CfgAmmo.hpp\n// Balls\nclass CfgAmmo {};", "addon/unused-header"},
                 {"// #include \"cfgammo.hpp\"\n//// CfgAmmo.hpp\nclass CfgAmmo {};", ""},
                 {"//// CfgAmmo.hpp\n/* class CfgAmmo {}; */", ""},
                 {"//// CfgAmmo.hpp\nclass CfgAmmo {};\n//// b/description.ext\n#include "
                  "\"..\\CfgAmmo.hpp\"",
                  ""});
}

Test(class_references, brackets_in_unquoted_values_pair_up)
{
    expect_cases(findings, {"a = [[1], [2];", "config/unpaired-bracket@1:5"},
                 {"a = 2 * (1 + 3));", "config/unpaired-bracket@1:16"},
                 {"a[] = {1, [2, 3], [4, 5]};", "config/unpaired-bracket@1:11"},
                 {"a = [\"]\", ')'];", ""}, {"a = 1) Start;", ""}, {"a = \"[\";", ""});
    expect_text(rules_broken(in_species("maxCircleCount = 4 * (1 - sea;")),
                "expr/unbalanced-bracket");
}

#define MACROS "#define QUOTE(x) #x\n#define POS_H(n) n\n"

Test(class_references, the_call_of_a_macro_does_not_stay_in_a_value)
{
    expect_cases(
        in_mission, {MACROS "y = QUOTE(POS_H(1));", ""},
        {MACROS "y = QUOTE(OS_H(1));", "config/unexpanded-macro=POS_H"},
        {MACROS "y = \"POS_H(1)\";", "config/unexpanded-macro"},
        {MACROS "y = CSTRING(name);", "config/unexpanded-macro"},
        {MACROS "y = \"USMC(Desert)\"; z = QUOTE(USMC(Desert)); w = SQRT(2);", ""},
        {"#include \"\\x\\gone.hpp\"\ny = CSTRING(name);", "preprocessor/include-unavailable"});
}

Test(class_references, a_semicolon_among_items_is_fixed)
{
    write_file("a.cpp", "a[] = {1; {\"b\";}};\n");
    expect_text(findings_in("a.cpp"),
                "config/semicolon-in-array@a.cpp:1:9 config/semicolon-in-array@a.cpp:1:15");
    shell("muster check --fix a.cpp");
    expect_text(read_file("a.cpp").start, "a[] = {1, {\"b\"}};\n");
}

static const char *of_species(const char *name)
{
    return in_mod(
        text_of("class CfgVehicles { class reed_heron {}; }; class CfgWorlds { class Altis { "
                "class AmbientA3 { class R { class Species { class %s {}; }; }; }; }; };",
                name));
}

Test(class_references, a_species_is_judged_if_it_is_nearly_a_known_one)
{
    expect_cases(of_species, {"Rabit_F", "ambient/unknown-species=Rabbit_F"},
                 {"Seagul", "ambient/unknown-species=Seagull"},
                 {"reed_herron", "ambient/unknown-species=reed_heron"}, {"kestrel_random_f", ""},
                 {"FxWindLeaf4", ""}, {"Wild_Boar", ""});
}

Test(class_references, the_launchers_file_is_read_and_cpp_of_that_name_is_not)
{
    expect_cases(in_mod, {"//// mod.cpp\nname = \"Reed;", "config/unclosed-string"},
                 {"//// mod.cpp\n#include <string>\nint main() { return 0; }", ""});
}

static bool is_the_name(void *context, Str name)
{
    return str_is(name, context);
}

Test(class_references, every_slip_of_one_letter_is_traced_back)
{
    Random random = {15};
    for (int round = 0; round < 500; round++) {
        char name[12] = {0};
        for (size_t i = 0; i < 10; i++) name[i] = (char)('a' + random_below(&random, 26));
        const int at = (int)random_below(&random, 10);
        const int skipped = (int)random_below(&random, 2);
        const char *added = skipped && round % 2 ? "" : "Q";
        const char *typed = text_of("%.*s%s%s", at, name, added, name + at + skipped);
        if (str_is(str_from(typed), name)) continue;
        NearMiss search = {.exists = is_the_name, .context = name};
        cr_expect(near_miss_find(&search, str_from(typed), 0, SLIP_OF_LETTER), "%s", typed);
        cr_expect(!near_miss_find(&search, str_from(text_of("%s77", typed)), 0, SLIP_OF_LETTER));
    }
}
