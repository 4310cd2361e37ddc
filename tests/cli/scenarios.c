#include "tests/support/configs.h"
#include "tests/support/patrols.h"

SUITE(scenarios);

#define ALPHA "groups = { name = 'alpha'; size = 5; at = [0, 0]; goal = [0, 100]; speed = 2; };"

static const char *write_scenario(const char *text)
{
    return write_file("a.scenario", json_of(text));
}

static Outcome played(const char *text, const char *options)
{
    return shell(text_of("muster run %s %s", write_scenario(text), options));
}

static const char *events_of(const char *text)
{
    return shell(text_of("muster run %s --events - | tr -d '\"'", write_scenario(text))).out;
}

// "rule@line", without the family's name.
static void as_scenario_rules(Buffer *out, const Diagnostic *diagnostic)
{
    const Str name = str_from(diagnostic_rule_name(diagnostic));
    const size_t family = str_starts_with(name, STR("scenario/")) ? strlen("scenario/") : 0;
    buffer_format(out, "%s@%u ", name.start + family, diagnostic->span.start.line);
}

static const char *findings_of(const char *text)
{
    return checked(as_scenario_rules, .paths = STRINGS(write_scenario(text)),
                   .overrides = {.ignored = STRINGS("ambient"), .lowest = SEVERITY_WARNING});
}

static void write_world(void)
{
    write_file("world/config.cpp",
               text_of("class CfgPatches { class a { units[] = {}; }; };\n%s",
                       in_species("maxCircleCount = \"4 * (1 - night)\"; maxWorldCount = 7;")));
}

static void write_server(const char *patrols)
{
    write_file("AIPatrolSettings.json",
               patrol_settings("'RespawnTime': 60, 'DespawnTime': 20", NULL, patrols));
}

Test(scenarios, expectations_set_the_status_and_show_what_was_found)
{
    const Outcome met =
        played(ALPHA "expect = ['group alpha arrival <= 1 min', 'group alpha members = 5'];", "");
    cr_expect(met.status == 0, "%s", met.err);
    expect_contains(met.out, "Expectations met: 2 of 2.");

    const char *hasty = ALPHA "expect = 'group alpha arrival < 40 s';";
    const Outcome missed = played(hasty, "");
    cr_expect(missed.status == 1);
    expect_contains(missed.out, "FAILED  group alpha arrival < 40 s  found 5");
    expect_contains(played(hasty, "--duration 10").out, "found never");
    expect_contains(played(hasty, "--format json").out, "\"holds\":false,\"value\":5");

    const Outcome streamed = played(hasty, "--events -");
    cr_expect(streamed.status == 1);
    expect_lacks(streamed.out, "FAILED");
    expect_contains(streamed.err, "FAILED");
}

Test(scenarios, events_happen_at_their_times_and_in_their_order)
{
    const char *text =
        "groups = { name = 'a b'; size = 4; roles = ['leader', 'medic']; at = [0, 0]; };"
        "events = ({ at = 9.01; group = 'a b'; casualty = 'medic'; },"
        "{ at = 0; group = 'a b'; goal = [30, 0.5]; },"
        "{ at = 9.01; group = 'a b'; formation = { pattern = 'line'; spacing = 3; }; },"
        "{ at = 60; group = 'a b'; casualty = 9; });"
        "expect = ['group a b members = 0', 'group a b distance > 29'];";
    const char *events = events_of(text);
    const char *casualty = strstr(events, "t:9.01,event:group-casualty,group:a b");
    cr_expect(casualty && strstr(casualty, "t:9.01,event:group-formation"), "%s", events);
    expect_contains(events, "event:group-arrive,group:a b,x:30,y:0.5");
    cr_expect(played(text, "").status == 0);
}

Test(scenarios, a_group_walks_its_path_to_and_fro)
{
    write_scenario("duration = 200; groups = { name = 'a'; size = 1; at = [0, 0]; speed = 5;"
                   "path = ([0, 50], [50, 50], [50, 0]); repeat = 'alternate'; };");
    expect_contains(
        shell("muster run a.scenario --events - | sed 's/.*\"x\"://; s/[^0-9,]//g' | paste -sd ' '")
            .out,
        "0,50 50,50 50,0 50,50 0,50 50,50");
}

Test(scenarios, the_weather_changes_over_time)
{
    write_world();
    const char *text =
        "load = 'world'; duration = 200; camera = { speed = 20; };"
        "weather = ({ night = 1; }, { at = 100; night = 1; }, { at = 140; night = 0; });";
    const double first = strtod(events_of(text) + strlen("{t:"), NULL);
    cr_expect(first >= 110 && first < 125, "4 * (1 - night) reaches 1 at 110 s, and not %g", first);
    expect_text(played(text, "--set night=1 --events -").out, "");
}

Test(scenarios, the_camera_follows_its_path)
{
    write_world();
    write_scenario(
        "load = 'world'; duration = 400; camera = { path = ([0, 0], [5000, 0]); speed = 25; "
        "repeat = 'loop'; };");
    const char *places =
        shell("muster run a.scenario --events - | grep spawn | sed 's/.*\"x\"://'").out;
    double furthest = 0;
    double last = 0;
    for (Str lines = str_from(places); lines.length > 0;) {
        last = strtod(str_cut(&lines, '\n').start, NULL);
        if (last > furthest) furthest = last;
    }
    cr_expect(furthest > 4700 && last < 500, "%g %g", furthest, last);
}

Test(scenarios, players_trigger_the_patrols_that_they_come_near)
{
    write_server("'Name': 'near';;'Name': 'far', 'Waypoints': [[100, 0, 100]]");
    const char *text =
        "load = 'AIPatrolSettings.json'; duration = 400;"
        "players = ({ path = ([5200, 5400, 210], [5200, 7000, 210]); speed = 10; leaves = 200; },"
        "{ count = 30; joins = 300; });"
        "events = { at = 150; wipe_out = 'near'; };"
        "expect = ['patrol near wipe_outs = 1', 'patrol #1 up = 0%', 'category Global peak = 1'];";
    const char *events = events_of(text);
    const double first = strtod(events + strlen("{t:"), NULL);
    cr_expect(first >= 120 && first < 123, "%s", events);
    expect_contains(events, "t:150,event:patrol-wipe-out,patrol:near");
    const Outcome outcome = played(text, "");
    cr_expect(outcome.status == 0, "%s", outcome.out);
    expect_contains(outcome.out, "wiped out");
}

Test(scenarios, players_who_are_nowhere_are_near_everything)
{
    write_server("'Name': 'a'");
    cr_expect(
        played("load = '.'; players = { count = 3; }; expect = 'patrol a up = 100%';", "").status ==
        0);
    cr_expect(
        played(
            "load = '.'; players = { count = 9; roam = ([4400, 6600, 210], [4900, 7100, 210]); };"
            "expect = 'patrol a spawns >= 1';",
            "")
            .status == 0);
}

Test(scenarios, without_a_terrain_a_place_with_no_height_is_level_with_the_patrol)
{
    write_server("'Name': 'a', 'Waypoints': [[0, 900, 500]];;'Waypoints': ~, 'Name': 'b', "
                 "'ObjectClassName': 'Hut'");
    static const char *const sound[] = {
        "players = { at = [0, 0]; }; expect = 'patrol a spawns = 1';",
        "players = { path = ([0, 0, 0], [9, 0]); }; expect = 'patrol a spawns = 1';",
        "players = { roam = ([0, 0], [9, 9]); }; expect = 'patrol a spawns = 1';",
        "players = ({ at = [0, 0, 0]; }, { at = [9000, 0]; }); expect = 'patrol a spawns = 0';",
        "players = { at = [0, 0, 900]; }; objects = { class = 'Hut'; at = [500, 0]; }; expect = "
        "'patrol b spawns = 1';"};
    for (size_t i = 0; i < COUNT_OF(sound); i++)
        cr_expect(played(text_of("load = '.'; %s", sound[i]), "").status == 0, "%s", sound[i]);
}

Test(scenarios, an_expectation_does_not_pass_in_silence_for_want_of_players_or_objects)
{
    write_server("'Name': 'a';;'Waypoints': ~, 'Name': 'b', 'ObjectClassName': 'Hut'");
    const Outcome unsaid = played("load = '.'; expect = 'category Global peak = 0';", "");
    cr_expect(unsaid.status == 1);
    expect_contains(unsaid.err, "the scenario has no 'players'");
    const Outcome nobody = played("load = '.'; players = (); expect = 'patrol a up = 0%';", "");
    cr_expect(nobody.status == 0);
    expect_contains(nobody.err, "nobody is online");
    expect_contains(
        played("load = '.'; players = { count = 2; leaves = 5; }; expect = 'patrol a up = 0%';", "")
            .err,
        "nobody is online");
    const char *one = "load = '.'; players = { count = 1; };";
    expect_contains(played(text_of("%s expect = 'patrol b up = 0%%';", one), "").err,
                    "no 'objects'");
    expect_contains(played(text_of("%s duration = 9; expect = 'patrol a up = 0%%';", one), "").err,
                    "before patrols are set up");
    expect_text(findings_of(text_of("%s expect = 'category Global peak = 1';", one)), "");
}

Test(scenarios, roaming_players_keep_their_walks_when_others_are_added)
{
    write_server("");
    const char *roamers = "{ count = 2; speed = 30; roam = ([4000, 6000], [7000, 9000]); });";
    const char *alone = events_of(text_of("load = '.'; players = (%s", roamers));
    expect_contains(alone, "patrol-despawn");
    expect_text(events_of(text_of("load = '.'; players = ({ count = 1; }, %s", roamers)), alone);
}

Test(scenarios, objects_keep_their_luck_when_another_is_added)
{
    write_server("'Waypoints': ~, 'ObjectClassName': 'Hut', 'MaxSpreadRadius': 50");
    const char *start = "load = '.'; duration = 20; players = { at = [0, 0]; }; objects = (";
    const char *hut = "{ class = 'Hut'; at = [500, 0]; });";
    const char *alone = events_of(text_of("%s%s", start, hut));
    const char *second = events_of(text_of("%s{ class = 'Hut'; at = [9000, 0]; }, %s", start, hut));
    cr_assert(strstr(alone, ",x:") && strstr(second, ",x:"));
    expect_text(strstr(second, ",x:"), strstr(alone, ",x:"));
}

Test(scenarios, a_terrain_alone_can_be_compiled_but_not_run)
{
    write_file("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n5 5\n5 5\n");
    const Outcome run = played("terrain = { heightmap = 'a.asc'; };", "");
    cr_expect(run.status == 1);
    expect_contains(run.err, "nothing to run");
    expect_contains(shell("muster compile a.scenario -o a.mcb").err, "a terrain of 2 x 2");
}

Test(scenarios, a_bundle_and_a_scenario_keep_the_assumptions_of_their_mod)
{
    write_world();
    const char *run = "muster run --duration 60 --speed 9 --events -";
    const char *usual = shell(text_of("%s world", run)).out;
    write_file("world/muster.conf", "spawner = { front_bias = 0.1; start_at_once = true; };");
    const char *changed = shell(text_of("%s world", run)).out;
    cr_assert(strcmp(usual, changed) != 0);
    cr_assert(shell("muster compile world -o a.mcb").status == 0);
    expect_text(shell(text_of("%s a.mcb", run)).out, changed);
    expect_text(played("load = 'world'; duration = 60; camera = { speed = 9; };", "--events -").out,
                changed);

    const char *undone = shell(text_of("%s world --assume start_at_once=false", run)).out;
    cr_assert(strcmp(undone, changed) != 0);
    write_file("muster.conf", "spawner = { start_at_once = false; };");
    expect_text(shell(text_of("%s a.mcb", run)).out, undone);
}

Test(scenarios, many_runs_give_the_spread_of_what_single_runs_give)
{
    write_server("'Name': 'a', 'Chance': 0.5");
    const char *text = "load = '.'; seed = 5; duration = 30; players = { count = 1; };"
                       "expect = ['patrol a up > 0% in 20% of runs'];";
    size_t held = 0;
    for (int seed = 5; seed < 25; seed++)
        held += played(text, text_of("--seed %d", seed)).status == 0;
    cr_assert(held > 4 && held < 20);
    const Outcome series = played(text, "--runs 20 --events many.jsonl");
    cr_expect(series.status == 0);
    expect_contains(series.out, text_of("held in %zu of 20", held));
    expect_contains(played(text, "--runs 20 --format json").out,
                    text_of("\"measure\":\"up\",\"mean\":%zu,\"min\":0,\"p5\":0,", 5 * held));
    expect_text(shell("taskset -c 0 muster run a.scenario --runs 20").out, series.out);
    expect_text(read_file("many.jsonl").start, played(text, "--events -").out);
    cr_expect(
        played("load = '.'; players = { count = 1; }; expect = 'patrol a up > 0%';", "--runs 20")
            .status == 1);
}

Test(scenarios, a_bundle_plays_as_its_sources_do)
{
    write_world();
    write_server("");
    const char *rest = "duration = 90; players = { count = 2; }; camera = { speed = 9; };" ALPHA;
    const char *from_source = events_of(text_of("load = ['.'];%s", rest));
    expect_contains(from_source, "patrol-spawn");
    cr_assert(shell("muster compile a.scenario -o all.mcb").status == 0);
    expect_text(events_of(text_of("load = 'all.mcb';%s", rest)), from_source);
}

Test(scenarios, a_closed_door_makes_a_goal_unreachable_until_it_opens)
{
    const char *events = events_of(
        "load = '" SOURCE_FOLDER "/tests/data/maps/compiled/good_areaportal.bsp'; duration = 90;"
        "groups = { name = 'a'; size = 3; at = 'info_player_deathmatch:1'; };"
        "events = ({ at = 0; close = 'func_door'; }, { at = 1; group = 'a'; goal = "
        "'item_armor_combat'; },"
        "{ at = 30; open = 'func_door'; });");
    const char *stuck = strstr(events, "group-unreachable");
    const char *opened = stuck ? strstr(stuck, "t:30,event:door-open") : NULL;
    cr_expect(opened && strstr(opened, "group-arrive"), "%s", events);
}

Test(scenarios, mistakes_are_refused_with_their_line)
{
    write_world();
    write_server("'Name': 'twin';;'Name': 'twin'");
    expect_cases(
        findings_of, {ALPHA, ""}, {"\xEF\xBB\xBF" ALPHA "\r\n# no line break", ""},
        {"load = ['WORLD\\Config.cpp', '.\\world\\..\\AIPatrolSettings.json'];", ""},
        {ALPHA "\nduration = 4294967297;", "syntax@2"},
        {ALPHA "\n/* never closed\nseed = 2;", "syntax@2"},
        {ALPHA "\nexpect = ['group alpha lag < 1'\n'group alpha lag < 2'];", "syntax@3"},
        {ALPHA "\nseed = 1.5;", "bad-value@2"}, {ALPHA "\nstep = 0;", "input/limit@2"},
        {ALPHA "\nplayers = { count = '3'; };", "bad-value@2"},
        {ALPHA "\nplayers = { roam = true; };", "bad-value@2"},
        {ALPHA "\ncamera = { path = [1, 2]; };", "bad-value@2"},
        {"groups = { name = 'a'; sise = 2; at = [0, 0]; };", "unknown-key@1"},
        {"groups = { name = 'a'; size = 0; at = [0, 0]; };", "bad-value@1"},
        {"groups = { name = 'a'; size = 2; at = 'gate'; };", "unknown-name@1"},
        {ALPHA "\nevents = { at = 1; formation = 'line'; };", "bad-value@2"},
        {ALPHA "\nevents = { at = 1; group = 'alpha'; casualty = 'medic'; };", "unknown-name@2"},
        {ALPHA "\nevents = { at = '2 h'; group = 'alpha'; speed = 1; };", "odd-value@2"},
        {ALPHA "\nweather = { rein = 1; };", "unknown-name@2"},
        {ALPHA "\nexpect = 'group alpha lag => 1';", "bad-expectation@2"},
        {ALPHA "\nexpect = 'group alpha lag < 1,5';", "bad-expectation@2"},
        {ALPHA "\nexpect = 'wildlife cost < 5';", "unknown-name@2"},
        {ALPHA "\nexpect = 5;", "bad-expectation@2"},
        {"load = '.';\nexpect = 'patrol twin up > 5%';", "unknown-name@2"},
        {"load = '.';\nexpect = 'patrol #0 up > 0.5';", "bad-expectation@2"},
        {ALPHA "\nevents = { at = 1; group = 'alpha'; speed = 0; };", "bad-value@2"},
        {"load = '" SOURCE_FOLDER "/tests/data/maps/compiled/good_portal.bsp';\n"
         "groups = { name = 'a'; size = 2; at = 'weapon_shotgun'; goal = [700, 0, 24]; };",
         "odd-value@2"},
        {"load = 'a.scenario';", "missing-file@1"}, {"", "bad-value@1"});
    write_scenario("load = 'world'; expect = 'species Rabit_F peak < 5';");
    expect_contains(shell("muster check a.scenario").out, "did you mean 'Rabbit_F'?");
    cr_expect(shell("muster run a.scenario").status == 1);
}

Test(scenarios, in_a_folder_each_is_checked_and_no_finding_is_repeated)
{
    write_server("'Chance': 50");
    write_file("s/one.scenario", json_of("load = '../AIPatrolSettings.json';"));
    write_file("s/two.scenario",
               json_of("load = '../AIPatrolSettings.json';\nexpect = 'category Globe peak < 3';"));
    expect_text(
        shell("muster check --format gcc . | sed 's/:.*\\[/ /'").out,
        "AIPatrolSettings.json patrol/out-of-range]\ns/two.scenario scenario/unknown-name]\n");
    cr_expect(shell("muster run s/one.scenario s/two.scenario").status == 2);
    cr_expect(shell("muster run s/one.scenario --players 3").status == 2);
}

Test(scenarios, the_examples_are_clean_and_meet_their_expectations)
{
    const char *paths = shell("ls '" SOURCE_FOLDER "'/examples/*.scenario").out;
    for (Str rest = str_from(paths); rest.length > 0;) {
        const char *path = arena_string(test_arena(), str_cut(&rest, '\n'));
        const Outcome outcome = shell(text_of("muster run '%s'", path));
        cr_expect(outcome.status == 0, "%s\n%s%s", path, outcome.out, outcome.err);
        expect_contains(outcome.out, "Expectations met");
        expect_text(shell(text_of("muster check --select scenario '%s'", path)).out, "");
    }
    expect_contains(paths, "all.scenario");
}

Test(scenarios, a_group_that_is_wiped_out_stops)
{
    const Outcome outcome =
        played(ALPHA "events = ({ at = 5; group = 'alpha'; casualty = 5; },"
                     "{ at = 9; group = 'alpha'; goal = [9, 9]; });"
                     "expect = ['group alpha distance <= 10', 'group alpha lag = 0'];",
               "");
    cr_expect(outcome.status == 0, "%s", outcome.out);
    expect_contains(outcome.out, "wiped out");
}

Test(scenarios, a_group_leaves_a_zone_that_closes_round_it)
{
    const Outcome outcome = played(
        "terrain = { heightmap = '" SOURCE_FOLDER "/examples/heath/heath.asc';"
        "zones = ({ name = 'z'; at = [940, 900]; radius = 100; open = true; }); };"
        "groups = { name = 'a'; size = 4; at = [940, 900]; goal = [1350, 350]; };"
        "events = { at = 1; close = 'z'; };"
        "expect = ['group a arrival < 5 min', 'group a unreachable = 0', 'group a lag < 1'];",
        "");
    cr_expect(outcome.status == 0, "%s%s", outcome.out, outcome.err);
}
