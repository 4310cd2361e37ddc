#include "tests/support/configs.h"

SUITE(ambient);

static const char *species_rules(const char *entries)
{
    return rules_broken(in_species(entries));
}

static const char *ring_rules(const char *entries)
{
    return rules_broken(in_ring(entries));
}

Test(ambient, numbers_may_be_written_in_any_way_that_the_game_reads)
{
    expect_cases(
        species_rules, {"cost = \"2\";", ""}, {"cost = 2 * 3;", ""}, {"cost = __EVAL(1 + 1);", ""},
        {"spawnCount = true;", ""}, {"MAXCIRCLECOUNT = 4 * (1 - Sea);", ""},
        {"cost = \"many\";", "ambient/wrong-type"}, {"cost[] = {1};", "ambient/wrong-type"},
        {"class cost {};", "ambient/wrong-type"}, {"maxCircleCount[] = {4};", "ambient/wrong-type"},
        {"cost = __EVAL(time);", "config/unevaluated"});
    expect_text(rules_broken(text_of("enum { cheap = 2 };\n%s", in_species("cost = cheap;"))), "");
}

Test(ambient, zero_switches_off_everything_but_the_interval)
{
    expect_cases(species_rules, {"maxWorldCount = 0; cost = 500; maxCircleCount = 0.1;", ""},
                 {"spawnCount = 0;", ""},
                 {"cost = 0; groupSpawnRadius = 0; maxCircleCount = 0;", ""});
    expect_cases(ring_rules, {"areaSpawnRadius = 0; areaMaxRadius = 0; spawnCircleRadius = 0;", ""},
                 {"spawnInterval = 0;", "ambient/zero-interval"}, {"spawnInterval = 1e-9;", ""});
    expect_text(
        rules_broken(in_ambient(
            "maxCost = 0; class R: SoundRing { class Species { class S: SoundSpecies {}; }; };")),
        "");
    expect_text(rules_broken(in_ambient("")), "");
}

Test(ambient, boundaries_are_judged_exactly)
{
    expect_cases(ring_rules, {"areaMaxRadius = 75;", ""},
                 {"areaMaxRadius = 74.9;", "ambient/circle-crosses-removal"},
                 {"areaMaxRadius = 59;", "ambient/removed-on-arrival"},
                 {"areaMaxRadius = 1e10;", "input/limit"});
    expect_cases(species_rules, {"cost = 100;", ""}, {"cost = 101;", "ambient/cost-over-budget"},
                 {"minAlt = 5; maxAlt = 5;", "ambient/empty-altitude-window"},
                 {"minAlt = -80; maxAlt = -1;", ""}, {"maxWorldCount = 1000000;", ""},
                 {"maxWorldCount = 1000001;", "input/limit"});
}

#define PARTIAL "class AmbientA3 { maxCost = 9; class R { spawnInterval = 1; }; };"

static const char *world_rules(const char *worlds)
{
    return rules_broken(text_of("class CfgWorlds { class CAWorld; %s };", worlds));
}

Test(ambient, an_entry_is_missing_only_if_nothing_unseen_could_supply_it)
{
    expect_cases(
        world_rules, {"class Isle { " PARTIAL " };", "ambient/missing-entry"},
        {"class Isle: CAWorld { worldName = \"i.wrp\"; " PARTIAL " };", "ambient/missing-entry"},
        {"class Isle: CAWorld { " PARTIAL " };", "ambient/incomplete-patch"},
        {"class Altis { " PARTIAL " };", "ambient/incomplete-patch"},
        {"class Altis: CAWorld { class AmbientA3; }; class Isle: Altis { worldName = \"i.wrp\"; "
         "class AmbientA3: AmbientA3 {}; };",
         "ambient/incomplete-patch"});
}

Test(ambient, a_misspelt_entry_is_one_finding)
{
    const char *text = in_ring("class Species { class Bee { maxCircleCount = 1; maxWorldCount = 1; "
                               "costs = 1; spawnCount = 1; groupSpawnRadius = 1; }; };");
    expect_text(rules_broken(text), "ambient/missing-entry");
    expect_contains(messages(text), "did you mean 'cost'?");
}

Test(ambient, a_syntax_error_does_not_also_make_its_entry_missing)
{
    expect_text(rules_broken(in_ambient("maxCost 100; class R: SoundRing {};")), "config/syntax");
}

Test(ambient, a_fault_that_many_worlds_inherit_is_reported_once)
{
    const char *text = in_species("maxCircleCount = \"meadows\"; cost = -1;");
    expect_text(rules_broken(text_of("%.*s class Other: Isle {}; };", (int)strlen(text) - 3, text)),
                "expr/unknown-variable ambient/negative-entry");
}

Test(ambient, the_wrong_habitat_comes_with_a_witness)
{
    expect_contains(messages(in_species("maxCircleCount = \"4 * (1 - night) * (1 - houses)\";")),
                    "on the open sea, where night = 0 and houses = 0");
    const char *fish = "class Species { class Tuna_F: SoundSpecies { maxCircleCount = \"12 * "
                       "((waterDepth factor [1, 30]) + %s)\"; }; };";
    expect_text(ring_rules(arena_format(test_arena(), fish, "0.07")), "");
    expect_text(ring_rules(arena_format(test_arena(), fish, "0.1")), "ambient/wrong-habitat");
}
