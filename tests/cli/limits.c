#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(limits);

static const char categories[] =
    "'Global': [{'MinPlayers': 0, 'MaxPlayers': 10, 'MaxPatrols': 3}, {'MinPlayers': 11, "
    "'MaxPlayers': 40, 'MaxPatrols': 1}], 'Patrol': [{'MinPlayers': 0, 'MaxPlayers': 0, "
    "'MaxPatrols': 2}], 'Idle': []";

static const char patrols[] = "'NumberOfAI': 2;;'NumberOfAI': -5;;'NumberOfAI': 4;;'Chance': 0;;"
                              "'LoadBalancingCategory': 'Global', 'NumberOfAI': 1";

Test(limits, the_table_has_a_row_for_each_change_of_a_cap)
{
    write_file("a.json", patrol_settings("", categories, patrols));
    expect_contains(shell("muster limits a.json").out,
                    "Players       Global  Patrol  Most patrols  Most soldiers\n"
                    "0-10          3 (10)   2 (9)             3             10\n"
                    "11-40          1 (5)   2 (5)             1              5\n"
                    "41+        none (10)   2 (9)             3             10\n"
                    "Competing          4       3             4\n");
    write_file("muster.conf", "slots = 30;");
    expect_contains(shell("muster limits a.json").out, "11-30");
    expect_lacks(shell("muster limits a.json").out, "41+");
}

Test(limits, one_player_count_names_the_cap_that_holds_patrols_back)
{
    write_file("a.json", patrol_settings("", categories, patrols));
    expect_contains(
        shell("muster limits a.json --players 5 | tr -s ' '").out,
        "Patrol 2 3 2 9 its own cap\n(no category) none 1 1 1\nGlobal 3 4 3 10 Global\n");
    expect_contains(shell("muster limits a.json --players 11 | tr -s ' '").out,
                    "Patrol 2 3 1 5 Global");
    expect_contains(shell("muster limits a.json --players 41 --format json").out,
                    json_of("{'limits':{'Global':-1,'Patrol':2,'Idle':-1}"));
    expect_contains(shell("muster limits a.json --format json").out,
                    json_of("'from':41,'to':null"));
    cr_expect(shell("muster limits a.json --players 1.5").status == 2);
}

Test(limits, a_bundle_gives_what_its_source_does)
{
    write_file("a.json", patrol_settings("", categories, patrols));
    expect_contains(shell("muster compile a.json -o a.mcb").err, "5 patrols");
    expect_text(shell("muster limits a.mcb").out, shell("muster limits a.json").out);
}

Test(limits, it_reads_past_what_can_be_mended_and_says_so)
{
    write_file("wiki.json", json_of(text_of("'LoadBalancingCategories': {%s}", categories)));
    const Outcome fragment = shell("muster limits wiki.json");
    cr_expect(fragment.status == 0);
    expect_contains(fragment.out, "11-40         1       2  none");
    expect_contains(fragment.err, "the game cannot load this file");

    write_file("AIPatrolSettings.json", json_of("{'m_Version': 32, 'Patrols': [{"));
    const Outcome cut = shell("muster limits AIPatrolSettings.json");
    cr_expect(cut.status == 1 && !*cut.out);
    cr_expect(shell("echo '{}' > b.json; muster limits b.json").status == 2);
}

Test(limits, a_folder_gives_the_file_that_the_game_reads)
{
    write_file("s/one/AIPatrolSettings.json", patrol_settings("", NULL, ""));
    write_file("s/one/old.json", patrol_settings("", categories, ""));
    write_file("s/mod/config.cpp", "class Broken {");
    expect_contains(shell("muster limits s").out, "12 (3)");
    write_file("s/two/AIPatrolSettings.json", patrol_settings("", NULL, ""));
    const Outcome several = shell("muster limits s");
    cr_expect(several.status == 2);
    expect_contains(several.err, "s/two/AIPatrolSettings.json");
}

Test(limits, patrols_that_can_never_spawn_do_not_compete)
{
    write_file("a.json",
               patrol_settings("'MaxDistRadius': -1, 'MinDistRadius': -1", NULL,
                               "'Waypoints': ~, 'ObjectClassName': 'Barn', 'MaxDistRadius': 9;;"
                               "'Waypoints': ~, 'ObjectClassName': 'Barn', 'MaxDistRadius': 9;;"));
    expect_contains(shell("muster limits a.json --players 1 --objects 1 --format json").out,
                    json_of("'total':{'competing':1,'patrols':1,'soldiers':3}"));
    expect_contains(shell("muster run a.json").out, "no player near");
}

#define WRECK "'Waypoints': ~, 'ObjectClassName': 'Wreck', "

static const char *total_with(const char *options)
{
    return shell(text_of("muster limits a.json --players 1 --format json %s | tr -d '\"\\n' | sed "
                         "'s/.*total://'",
                         options))
        .out;
}

Test(limits, there_are_enough_objects_to_fill_the_caps_unless_they_are_counted)
{
    write_file("a.json", patrol_settings(
                             "", categories,
                             WRECK "'NumberOfAI': 4, 'LoadBalancingCategory': "
                                   "'Patrol';;'NumberOfAI': 1, 'LoadBalancingCategory': 'Global'"));
    expect_text(total_with(""), "{competing:2,patrols:3,soldiers:9}}");
    expect_text(total_with("--objects 1"), "{competing:2,patrols:2,soldiers:5}}");
    expect_text(total_with("--objects 7 --objects wreck=0"), "{competing:1,patrols:1,soldiers:1}}");
    expect_contains(shell("muster limits a.json").out, "assumes enough to fill the caps");
    expect_lacks(shell("muster limits a.json --objects 2").out, "assumes");
    expect_contains(shell("muster limits a.json --objects Wrek=1").err, "did you mean 'Wreck'");
}

Test(limits, entries_share_the_objects_of_their_class_and_nothing_bounds_them_without_a_cap)
{
    write_file("a.json",
               patrol_settings(
                   "", "'Patrol': [{'MinPlayers': 0, 'MaxPlayers': 0, 'MaxPatrols': 2}]",
                   WRECK "'NumberOfAI': 4, 'Chance': 0.5, 'LoadBalancingCategory': 'Patrol';;" WRECK
                         "'NumberOfAI': 1"));
    expect_text(total_with("--objects 1"), "{competing:2,patrols:1,soldiers:4}}");
    expect_text(total_with(""), "{competing:2,patrols:-1,soldiers:-1}}");
    expect_contains(shell("muster limits a.json --players 1 | tr -s ' '").out,
                    "Patrol 2 1 2 8 its own cap\n(no category) none 1 any any\n");
}

#define SETTINGS_OF(mission) "s/mpmissions/" mission "/expansion/settings/AIPatrolSettings.json"

static void name_the_mission(const char *path, const char *mission)
{
    write_file(path, text_of("class Missions { class DayZ { template = \"%s\"; }; };", mission));
}

Test(limits, the_servers_config_names_the_live_mission)
{
    write_file(SETTINGS_OF("fjord"), patrol_settings("", NULL, "'NumberOfAI': 7"));
    write_file(SETTINGS_OF("isle"), patrol_settings("", NULL, "'NumberOfAI': 5"));
    cr_expect(shell("muster limits s").status == 2);
    name_the_mission("s/config/serverDZ.cfg", "fjord");
    expect_contains(shell("muster limits s").out, "12 (7)");
    name_the_mission("s/serverDZ.cfg", "mpmissions\\Isle");
    expect_contains(shell("muster limits s").out, "12 (5)");
    expect_contains(shell("cd s/mpmissions && muster limits .").out, "12 (5)");
    expect_contains(shell("muster compile s -o s.mcb && muster limits s.mcb").out, "12 (5)");

    const Outcome dormant = shell("muster limits s/mpmissions/fjord");
    expect_contains(dormant.out, "12 (7)");
    expect_contains(dormant.err, "serverDZ.cfg names the mission 'Isle'");
    write_file("s/serverDZ.cfg", "class Missions { class Only { template = \"fjord\"; }; };");
    expect_contains(shell("muster limits s").out, "12 (7)");
    cr_expect(shell("cp -r s t && muster limits .").status == 2);
    name_the_mission("s/serverDZ.cfg", "gone");
    cr_expect(shell("muster limits s").status == 2);
}
