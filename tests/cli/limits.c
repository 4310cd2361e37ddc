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
    expect_contains(shell("muster limits a.json --players 1 --format json").out,
                    json_of("'total':{'competing':1,'patrols':1,'soldiers':3}"));
    expect_contains(shell("muster run a.json").out, "no player near");
}
