#include "tests/support/patrols.h"
#include "compile/dayz/patrol_keys.h"
#include "runtime/patrols/patrol_limits.h"
#include "tests/support/configs.h"

SUITE(patrol_tables);

static const char *inspected(const char *text)
{
    write_file("AIPatrolSettings.json", json_of(text));
    return shell("muster inspect --format json AIPatrolSettings.json | tr '\"' \"'\"").out;
}

static void expect_values(const char *text, const char *values)
{
    const char *json = inspected(text);
    for (Str rest = str_from(values); rest.length > 0;) {
        const Str value = str_cut(&rest, ' ');
        expect_contains(json, text_of("%.*s", STR_ARG(value)));
    }
}

Test(patrol_tables, each_key_inherits_at_its_own_values)
{
    expect_values(patrol_settings("'AccuracyMin': 0.5", NULL,
                                  "'MinDistRadius': 0, 'MaxDistRadius': 0, 'DespawnTime': 0, "
                                  "'RespawnTime': -1, 'AccuracyMin': 0"),
                  "'MinDistRadius':0, 'MaxDistRadius':800, 'DespawnTime':0, 'RespawnTime':-1, "
                  "'AccuracyMin':0.5,");
    expect_values(patrol_settings("", NULL, "'Chance': ~"),
                  "'MinDistRadius':250, 'DespawnTime':300, 'RespawnTime':900, 'Chance':0,");
}

Test(patrol_tables, old_versions_are_upgraded_as_the_mod_does)
{
    expect_values(
        "{'m_Version': 1, 'MaxDistRadius': 500, 'RespawnTime': 50, 'Patrol': [{'Faction': "
        "'INSURGENT', 'Behaviour': 'HOLD OR PATROL', 'Speed': 'RANDOM', 'LoadoutFile': "
        "'Old', 'MaxDistRadius': -2}]}",
        "'Raiders' 'HALT_OR_ALTERNATE' 'RANDOM_NONSTATIC' 'Loadout':'Old' "
        "'DespawnRadius':550, 'Formation':'RANDOM' 'MaxSpreadRadius':100, "
        "'DespawnTime':600, 'categories':10");
    expect_values("{'m_Version': 8, 'RespawnTime': 50, 'Patrols': [{}, {}], 'ObjectPatrols': "
                  "[{'ClassName': 'Wreck_UH1Y'}]}",
                  "'patrols':3 'entries':[{'index':2, 'RespawnTime':50, 'HelicopterWreck'");
    expect_values("{'m_Version': 25, 'ObjectPatrols': [{}], 'Patrols': [null, {'LoadoutFile': "
                  "'Old', 'DefaultLookAngle': -1}]}",
                  "'patrols':1 'categories':0 'index':1 'Loadout':'' 'DefaultLookAngle':0,");
}

Test(patrol_tables, an_upgrade_keeps_the_values_that_the_mod_keeps)
{
    expect_values(
        "{'m_Version': 26, 'ShoryukenDamageMultiplier': 5, 'Patrols': [{'MaxFlankingDistance': 80, "
        "'EnableFlankingOutsideCombat': 1, 'ShoryukenChance': 0, 'NumberOfAI': -4}]}",
        "'MaxFlankingDistance':80, 'EnableFlankingOutsideCombat':1, 'ShoryukenChance':0.01, "
        "'ShoryukenDamageMultiplier':5, 'NumberOfAI':1, 'NumberOfAIMax':4,");
    expect_values(
        "{'m_Version': 10, 'MaxFlankingDistance': 80, 'ThreatDistanceLimit': 300, "
        "'DamageMultiplier': 2, 'Patrols': [{'DamageMultiplier': 7, 'ShoryukenChance': 0.5}]}",
        "'MaxFlankingDistance':-1, 'ThreatDistanceLimit':300, 'DamageMultiplier':2, "
        "'ShoryukenChance':0.5,");
}

Test(patrol_tables, old_classes_of_object_are_renamed_and_sorted_by_their_exact_names)
{
    expect_values("{'m_Version': 1, 'EventCrashPatrol': [{'EventName': 'Wreck_Mi8', 'Faction': "
                  "'GUARDS', 'Behaviour': 'HOLD'}]}",
                  "'Wreck_Mi8_Crashed' 'HelicopterWreck' 'Guards' 'MinSpreadRadius':5, "
                  "'MaxSpreadRadius':10,");
    expect_values("{'m_Version': 1, 'EventCrashPatrol': [{'EventName': 'Wreck_PoliceCar'}]}",
                  "'patrols':4 'Land_Wreck_sed01_aban1_police' 'index':3 "
                  "'Land_Wreck_hb01_aban2_police' 'MaxSpreadRadius':20,");
    expect_values("{'m_Version': 22, 'ObjectPatrols': [{'ClassName': 'Wreck_Mi8'}]}",
                  "'ObjectClassName':'Wreck_Mi8', 'LoadBalancingCategory':'',");
}

Test(patrol_tables, factions_that_do_not_fight_are_passive)
{
    write_file("a.json", patrol_settings("", NULL,
                                         "'Faction': 'Passive';;'Faction': 'Observers';;'Faction': "
                                         "'InvincibleGuards';;'Faction': 'Guards'"));
    Project *project = open_project("a.json", STAGE_COMPILE);
    for (size_t i = 0; i < 4; i++) cr_expect(project->patrols->patrols[i].is_passive == (i < 3));
    project_free(project);
}

Test(patrol_tables, tables_hold_what_the_game_would_run)
{
    write_file("a.json", patrol_settings(
                             "", NULL,
                             "'NumberOfAI': -4, 'MaxDistRadius': 60, 'Behaviour': 'x', 'Speed': "
                             "'SPRINT', 'Formation': 'StarDot', 'RespawnTime': -7;;"
                             "'NumberOfAI': 0, 'LoadBalancingCategory': 'x', 'DespawnTime': 9.9"));
    write_file(
        "AILocationSettings.json",
        json_of("{'RoamingLocations': [{'Position': [1, 2, 3], 'Enabled': 0}, {'Name': 'Mill', "
                "'Position': [4, 5, 6], 'Radius': 7, 'Enabled': 1}]}"));
    Project *project = open_project("a.json", STAGE_COMPILE);
    const PatrolSet *set = project->patrols;
    const PatrolTable *first = &set->patrols[0];
    cr_expect(first->fewest_soldiers == 1 && first->most_soldiers == 4);
    cr_expect(first->min_distance == 60 && first->max_distance == 250);
    cr_expect(first->behaviour == BEHAVIOUR_ONCE && first->pace == PACE_SPRINT);
    cr_expect(first->shape == SHAPE_STAR_DOT && first->respawn_time == NEVER_RETURNS);
    cr_expect(first->waypoints[0].y == 7400 && first->waypoints[0].z == 210);
    expect_text(set->categories[first->category].name.start, "Patrol");
    cr_expect(first[1].is_refused && first[1].category == NO_CATEGORY &&
              first[1].despawn_time == 9);
    cr_expect(set->location_count == 1 && set->locations[0].at.y == 6 &&
              set->locations[0].radius == 7);
    project_free(project);
}

Test(patrol_tables, the_names_pair_up_with_the_runtimes_enums)
{
    cr_expect(!patrol_keys[KEY_BEHAVIOUR].names->names[BEHAVIOUR_COUNT]);
    expect_text(patrol_keys[KEY_BEHAVIOUR].names->names[BEHAVIOUR_ROAMING], "ROAMING");
    expect_text(patrol_keys[KEY_SPEED].names->names[PACE_COUNT - 1], "RANDOM_NONSTATIC");
    expect_text(patrol_keys[KEY_FORMATION].names->names[SHAPE_RANDOM], "RANDOM");
}

Test(patrol_tables, steps_agree_with_a_search_for_the_first_range)
{
    Random random = {4};
    for (int round = 0; round < 500; round++) {
        PlayerRange ranges[8];
        const CategoryTable category = {.ranges = ranges, (uint32_t)random_below(&random, 9)};
        for (size_t i = 0; i < category.range_count; i++) {
            ranges[i] = (PlayerRange){(int32_t)random_below(&random, 30) - 3,
                                      (int32_t)random_below(&random, 30) - 2, (int32_t)i};
        }
        const LimitSteps steps = limit_steps(test_arena(), &category);
        for (int32_t players = 0; players < 32; players++) {
            int32_t expected = NO_LIMIT;
            for (size_t i = category.range_count; i-- > 0;) {
                if (players >= ranges[i].min_players &&
                    (ranges[i].max_players <= 0 || players <= ranges[i].max_players))
                    expected = ranges[i].max_patrols;
            }
            cr_assert(limit_at(&steps, players) == expected, "round %d", round);
        }
    }
}
