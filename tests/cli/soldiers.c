// Soldiers as a measure of a run.
#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(soldiers);

static void write_settings(void)
{
    write_file("a.json", patrol_settings("", NULL,
                                         "'Name': 'a', 'NumberOfAI': 5;;'NumberOfAI': 2, "
                                         "'LoadBalancingCategory': 'Global'"));
}

static const char *scenario(const char *keys)
{
    write_settings();
    return write_file("a.scenario",
                      text_of("load = \"a.json\"; players = ({ count = 1; }); %s", keys));
}

Test(soldiers, the_summary_has_their_mean_and_peak_in_each_category)
{
    write_settings();
    expect_contains(
        shell("muster run a.json --duration 100 | tr -s ' '").out,
        "mean soldiers peak soldiers\nGlobal 2 1.8 2 2 12 6.3 7\nPatrol 1 0.9 1 1 4 4.5 5\n");
    expect_contains(shell("muster run a.json --format json").out, "\"peak_soldiers\":7}");
    expect_contains(shell("muster run a.json --runs 3 --duration 20 | tr -s ' '").out,
                    "category Global soldiers 7 7 7 7 7 7\n");
    shell("muster run a.json --duration 20 --step 10 --report a.html");
    expect_contains(read_file("a.html").start, "\"soldiers\":[[0,7]]");
}

Test(soldiers, an_expectation_is_about_the_peak_and_the_dead_do_not_count)
{
    scenario("duration = 1000; events = ({ at = 110; wipe_out = \"a\"; }); expect = ["
             "\"category Global soldiers = 7\", \"category Patrol mean_soldiers > 0.49\","
             "\"category Patrol mean_soldiers <= 0.5\", \"category Global soldiers <= 6\"];");
    const Outcome outcome = shell("muster run a.scenario");
    cr_expect(outcome.status == 1);
    expect_contains(outcome.out, "Expectations met: 3 of 4.");
    expect_contains(outcome.out, "FAILED  category Global soldiers <= 6");
}

Test(soldiers, a_patrol_that_comes_and_goes_within_one_step_is_counted)
{
    write_file("a.json",
               patrol_settings("", NULL, "'NumberOfAI': -9, 'DespawnRadius': 1;;'NumberOfAI': 2"));
    const char *line = "muster run a.json --players 0:1,50:0 --duration 900 --format json --step";
    const char *coarse = shell(text_of("%s 900", line)).out;
    expect_text(coarse, shell(text_of("%s 1", line)).out);
    expect_lacks(coarse, "\"peak_soldiers\":0");
}

Test(soldiers, those_of_quest_patrols_are_said_to_be_missing)
{
    scenario("quest_patrols = 2;");
    expect_contains(shell("muster run a.scenario").out,
                    "The soldiers of quest patrols are not counted.");
}
