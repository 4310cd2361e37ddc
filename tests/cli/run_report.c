// What is in the file. tools/check-report tests what a browser makes of it.
#include <math.h>

#include "output/report/replay.h"
#include "tests/support/configs.h"

static cJSON *data; // of the last report

static void finish(void)
{
    cJSON_Delete(data);
    leave_sandbox();
}

TestSuite(run_report, .init = enter_sandbox, .fini = finish, .timeout = 120);

#define EXAMPLES SOURCE_FOLDER "/examples/"
#define HEATH "'" EXAMPLES "heath/config.cpp' --set meadow=1 --speed 3"
#define SERVER "'" EXAMPLES "server' --players 0:5,600:35 --duration 1200"
#define DATA_TAG "<script type='application/json' id='data'>"

enum { SIZE_LIMIT = 10000000 };

static const char *read_report(void)
{
    const char *html = read_file("out.html").start;
    const char *end = NULL;
    cr_assert(strstr(html, DATA_TAG));
    cJSON_Delete(data);
    data = cJSON_ParseWithOpts(strstr(html, DATA_TAG) + strlen(DATA_TAG), &end, false);
    cr_assert(data);
    expect_text(end, "</script>\n</html>\n");
    return html;
}

static const char *report_of(const char *arguments)
{
    const Outcome outcome = shell(text_of("muster run %s --report out.html", arguments));
    cr_assert(outcome.status == 0, "%s", outcome.err);
    return read_report();
}

// Follows keys and indexes, as in "run/species/0/mean".
static const cJSON *field(const char *path)
{
    const cJSON *json = data;
    for (Str rest = str_from(path); rest.length > 0;) {
        const Str step = str_cut(&rest, '/');
        int64_t index = 0;
        json = number_parse_integer(step, &index)
                   ? cJSON_GetArrayItem(json, (int)index)
                   : cJSON_GetObjectItem(json, text_of("%.*s", STR_ARG(step)));
        cr_assert(json, "there is no %s", path);
    }
    return json;
}

static double number(const char *path)
{
    return cJSON_GetNumberValue(field(path));
}

static const char *text(const char *path)
{
    return cJSON_GetStringValue(field(path));
}

static double mean_of(const char *path)
{
    double sum = 0;
    for (const cJSON *item = field(path)->child; item; item = item->next) sum += item->valuedouble;
    return sum / cJSON_GetArraySize(field(path));
}

static double peak_of(const char *path)
{
    double peak = 0;
    for (const cJSON *item = field(path)->child; item; item = item->next)
        peak = fmax(peak, item->valuedouble);
    return peak;
}

static size_t occurrences(const char *whole, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(whole, part); at; at = strstr(at + 1, part)) count++;
    return count;
}

// Frames

static uint64_t take_unsigned(const char **next)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    cr_assert(**next && strchr(digits, **next));
    const uint64_t digit = (uint64_t)(strchr(digits, *(*next)++) - digits);
    return digit < 32 ? digit : digit - 32 + 32 * take_unsigned(next);
}

static Mark take_change(const char **next, Mark mark)
{
    int64_t *places[] = {&mark.x, &mark.y};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const int64_t value = (int64_t)take_unsigned(next);
        *places[i] += value % 2 ? -(value + 1) / 2 : value / 2;
    }
    mark.pose = (uint8_t)take_unsigned(next);
    return mark;
}

static Frame take_frame(const char **next, Marks before)
{
    enum { KEEP, DROP, CHANGE, ADD };
    Frame frame = {.time = (int64_t)take_unsigned(next)};
    size_t used = 0;
    for (uint64_t run = take_unsigned(next); run > 0; run = take_unsigned(next)) {
        cr_assert(run % 4 == ADD || used + run / 4 <= before.count);
        for (size_t i = 0; i < run / 4; i++) {
            Mark mark = run % 4 == ADD ? (Mark){0} : before.items[used++];
            if (run % 4 == ADD) {
                mark.kind = (uint8_t)take_unsigned(next);
                mark.owner = (uint32_t)take_unsigned(next);
            }
            if (run % 4 >= CHANGE) mark = take_change(next, mark);
            if (run % 4 != DROP) VEC_PUSH(test_arena()->memory, &frame.marks, mark);
        }
    }
    frame.marks.items = arena_adopt(test_arena(), frame.marks.items);
    return frame;
}

// The first that is no earlier.
static Marks frame_at(double seconds)
{
    const char *next = text("replay/frames");
    Frame frame = take_frame(&next, (Marks){0});
    while ((double)frame.time < seconds * 1e6) frame = take_frame(&next, frame.marks);
    return frame.marks;
}

static size_t count_kind(Marks marks, MarkKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < marks.count; i++) count += marks.items[i].kind == kind;
    return count;
}

// The pose of a mark that is within a grain of the place, or -1.
static int pose_at(Marks marks, MarkKind kind, double x, double y)
{
    const double grain = number("replay/grain");
    for (size_t i = 0; i < marks.count; i++) {
        const Mark mark = marks.items[i];
        if (mark.kind == kind && hypot((double)mark.x - x / grain, (double)mark.y - y / grain) < 1)
            return mark.pose;
    }
    return -1;
}

// What is recorded

Test(run_report, the_charts_agree_with_the_summary)
{
    report_of(HEATH);
    cr_expect(number("run/species/0/mean") > 5);
    for (int i = 0; i < cJSON_GetArraySize(field("run/species")); i++)
        cr_expect(fabs(mean_of(text_of("history/species/%d", i)) -
                       number(text_of("run/species/%d/mean", i))) < 0.006);

    report_of(SERVER);
    cr_expect(number("history/players/0/179") == 5 && number("history/players/0/180") == 35);
    cr_expect(number("history/cap/0/0") > number("history/cap/0/359"));
    for (int i = 0; i < cJSON_GetArraySize(field("run/categories")); i++)
        cr_expect(peak_of(text_of("history/up/%d", i)) ==
                  number(text_of("run/categories/%d/peak", i)));
}

Test(run_report, the_last_frame_has_the_animals_that_the_events_leave_alive)
{
    report_of(HEATH " --events events.jsonl");
    const Marks last = frame_at(600);
    const char *events = read_file("events.jsonl").start;
    size_t alive = 0;
    for (const char *line = events; *line; line = strchr(line, '\n') + 1) {
        cJSON *event = cJSON_Parse(line);
        if (occurrences(events,
                        text_of("\"id\":%d,", cJSON_GetObjectItem(event, "id")->valueint)) == 1) {
            cr_expect(pose_at(last, MARK_ANIMAL, cJSON_GetObjectItem(event, "x")->valuedouble,
                              cJSON_GetObjectItem(event, "y")->valuedouble) == 0);
            alive++;
        }
        cJSON_Delete(event);
    }
    cr_expect(alive > 10 && count_kind(last, MARK_ANIMAL) == alive);
    cr_expect(pose_at(last, MARK_CAMERA, 0, 1800) == 0);
    cr_expect(cJSON_IsFalse(field("replay/is_thinned")));
}

Test(run_report, patrols_have_their_soldiers)
{
    report_of(SERVER);
    const Marks last = frame_at(1200);
    cr_expect((double)count_kind(last, MARK_PATROL) == number("run/categories/0/up"));
    cr_expect(count_kind(last, MARK_SOLDIER) > count_kind(last, MARK_PATROL));
    expect_text(text("events/0/verb"), "spawns");
}

Test(run_report, groups_have_members_facings_and_goals)
{
    write_file("a.scenario",
               "duration = 40; players = ({ at = [7, -9]; joins = 5; });\n"
               "groups = ({ name = \"alpha\"; size = 4; at = [0, 0]; goal = [-30, 0]; });\n"
               "events = ({ at = 20; group = \"alpha\"; casualty = 1; },\n"
               "          { at = 20; group = \"alpha\"; goal = [-30, -20]; });\n");
    report_of("a.scenario");
    cr_expect(count_kind(frame_at(0), MARK_MEMBER) == 4 &&
              count_kind(frame_at(20), MARK_MEMBER) == 3);
    cr_expect(pose_at(frame_at(0), MARK_GOAL, -30, 0) == 0);
    cr_expect(pose_at(frame_at(20), MARK_GOAL, -30, -20) == 0);
    cr_expect(pose_at(frame_at(19), MARK_MEMBER, -30, 0) == POSE_FACINGS * 3 / 4, "facing west");
    cr_expect(count_kind(frame_at(4), MARK_PLAYER) == 0 &&
              pose_at(frame_at(5), MARK_PLAYER, 7, -9) == 0);
    expect_text(text("events/0/verb"), "loses a member");
    cr_expect(number("events/0/t") == 20);
    expect_text(text("ground/kind"), "flat");
}

Test(run_report, a_map_has_its_floors_and_a_bundle_their_boxes)
{
    const char *script =
        "duration = 4; groups = ({ name = \"alpha\"; size = 2; at = \"west\"; });\n"
        "events = ({ at = 0; close = \"east\"; }, { at = 2; open = \"east\"; });\n";
    write_file("a.scenario", text_of("load = [\"" EXAMPLES "halls.map\"]; %s", script));
    expect_contains(report_of("a.scenario"), "<pattern id='muster-water'");
    expect_text(text("ground/kind"), "floors");
    expect_text(text("replay/unit"), "units");
    cr_expect(pose_at(frame_at(0), MARK_DOOR, 1440, 96) == POSE_FLAG);
    cr_expect(pose_at(frame_at(2), MARK_DOOR, 1440, 96) == 0);
    const double east = number("ground/box/east");

    cr_assert(shell("muster compile '" EXAMPLES "halls.map' -o halls.mcb").status == 0);
    write_file("a.scenario", text_of("load = [\"halls.mcb\"]; %s", script));
    expect_contains(report_of("a.scenario"), ")'><path ");
    expect_text(text("ground/kind"), "boxes");
    cr_expect(east > 1440 && fabs(number("ground/box/east") - east) < 2);
}

Test(run_report, a_terrain_has_its_relief_and_its_zones)
{
    write_file("a.scenario", "terrain = { heightmap = \"" EXAMPLES "heath/heath.asc\";\n"
                             "  zones = ({ name = \"camp\"; at = [900, 800]; radius = 50; }); };\n"
                             "groups = ({ name = \"a\"; size = 1; at = [500, 500]; });\n"
                             "duration = 2; events = ({ at = 1; open = \"camp\"; });\n");
    expect_contains(report_of("a.scenario"), "href='data:image/png;base64,");
    cr_expect(pose_at(frame_at(0), MARK_DOOR, 900, 800) == POSE_FLAG);
    cr_expect(pose_at(frame_at(1), MARK_DOOR, 900, 800) == 0);
    cr_expect(count_kind(frame_at(1), MARK_DOOR) == 1 && number("ground/zones/0/radius") == 50);
    expect_text(text("ground/kind"), "terrain");
    cr_expect(number("ground/box/east") > 1900 && number("ground/sea") > 0);
}

Test(run_report, a_failed_expectation_is_reported_too)
{
    write_file("a.scenario",
               "duration = 1;\n"
               "groups = ({ name = \"a\"; size = 2; at = [0, 0]; goal = [0, 99]; });\n"
               "expect = [\"group a members >= 2\", \"group a arrival <= 1\"];\n");
    cr_expect(shell("muster run a.scenario --seed 9007199254740993 --report out.html").status == 1);
    read_report();
    cr_expect(number("outcome/failed") == 1 && number("outcome/expected") == 2);
    expect_text(text("outcome/expectations/1/found"), "never");
    expect_text(text("run/seed"), "9007199254740993");
}

Test(run_report, a_near_miss_is_shown_with_the_digits_that_decided_it)
{
    const char *script =
        "load = [\"" EXAMPLES "server\"]; duration = 97; players = ({ count = 1; });";
    for (int runs = 1; runs <= 3; runs += 2) {
        write_file("a.scenario", text_of("%s expect = [\"category Global mean > 0\"];", script));
        report_of(text_of("a.scenario --runs %d", runs));
        const double mean = number("outcome/expectations/0/value");
        cr_assert(fabs(mean * 100 - round(mean * 100)) > 0.05, "it must need a third decimal");
        write_file("a.scenario", text_of("%s expect = [\"category Global mean >= %.4f\", "
                                         "\"category Global mean >= %.3f\"];",
                                         script, mean + 0.0001, mean));
        const Outcome outcome =
            shell(text_of("muster run a.scenario --runs %d --report out.html", runs));
        read_report();
        cr_expect(number("outcome/failed") == 1);
        const char *found = text_of("%.3f", mean);
        expect_text(text("outcome/expectations/0/found"), found);
        expect_text(text("outcome/expectations/1/found"), found);
        cr_expect(occurrences(outcome.out, text_of(runs > 1 ? "worst %s," : "found %s\n", found)) ==
                  2);
    }
}

Test(run_report, a_bound_in_minutes_is_met_by_its_seconds)
{
    write_file("a.scenario", "duration = 300; step = 1;\n"
                             "groups = ({ name = \"a\"; size = 1; at = [0, 0]; });\n"
                             "events = ({ at = 245; group = \"a\"; goal = [0, 0]; });\n"
                             "expect = [\"group a arrival <= 4.1 min\"];\n");
    report_of("a.scenario");
    expect_text(text("outcome/expectations/0/found"), "246 s");
}

// Assumptions

// Its text, and its values after bars; or "" if there is none on the topic.
static const char *assumed(const char *topic)
{
    for (const cJSON *item = field("assumptions")->child; item; item = item->next) {
        if (strcmp(cJSON_GetObjectItem(item, "topic")->valuestring, topic) != 0) continue;
        const char *words = cJSON_GetObjectItem(item, "text")->valuestring;
        for (const cJSON *value = cJSON_GetObjectItem(item, "values")->child; value;
             value = value->next)
            words = text_of("%s|%s", words, value->valuestring);
        return words;
    }
    return "";
}

Test(run_report, it_states_the_options_and_settings_that_wildlife_ran_with)
{
    write_file("config.cpp", in_species(""));
    write_file("muster.conf", "spawner = { start_at_once = true; rounding = \"up\"; };");
    report_of("config.cpp --assume rounding=nearest --set rain=0.5 --speed 3 --camera 5,6 "
              "--altitude 20 --step 0.5 --duration 9 --seed 7 --runs 3");
    expect_contains(assumed("Time"), "9 s, in steps of 0.5 s");
    expect_contains(assumed("Luck"), "3 runs, with the seeds 7 to 9");
    expect_contains(assumed("Ground"), "flat");
    expect_contains(assumed("Camera"), "north from (5, 6) at 3 m/s, at an altitude of 20 m");
    expect_contains(assumed("Environment"), "|rain = 0.5");
    expect_contains(assumed("Spawner"), "|rounding = nearest (changed)|");
    expect_contains(assumed("Spawner"), "|count_per_ring = false|start_at_once = true (changed)|");
    expect_text(assumed("Players"), "");
}

Test(run_report, it_states_what_a_server_ran_with)
{
    report_of(SERVER " --objects 4 --quest-patrols 2");
    expect_contains(assumed("Players"), "every patrol has one in range");
    expect_contains(assumed("Players"), "|5 from 0 s to 600 s|35 from 600 s");
    expect_contains(assumed("Objects"), "all at (0, 0):|4 of Wreck_UH1Y");
    expect_contains(assumed("Quests"), "2 quest patrols");
    expect_contains(assumed("Deaths"), "or is killed");
    expect_text(assumed("Spawner"), "");
}

Test(run_report, it_states_what_a_scenario_ran_with)
{
    report_of("'" EXAMPLES "all.scenario' --duration 700 --step 1 --set rain=1");
    expect_contains(assumed("Ground"), "terrain of 2000 by 2000 m");
    expect_contains(assumed("Camera"), "path from (200, 1100) at 1.2 m/s");
    expect_contains(assumed("Environment"), ":|night varies between 0 and 1|windy = 0.2|rain = 1");
    expect_contains(assumed("Players"), "|13 from 600 s, roaming at 3 m/s");
    expect_lacks(assumed("Players"), "every patrol");
    expect_lacks(assumed("Players"), "|16 ");
    expect_contains(assumed("Objects"), "guard:|1 of Wreck_UH1Y");
    expect_contains(assumed("Deaths"), "1 wipe-out.");
}

// Names

// Unnamed patrols of one category. Both caps are open below 10 players.
static void write_patrols(const char *path, size_t count, int own_cap, int global_cap)
{
    const char *patrol = "{\"LoadBalancingCategory\": \"Guard\", \"NumberOfAI\": 1, \"Chance\": 1, "
                         "\"RespawnTime\": 1, \"Waypoints\": [[9, 1, 9]]}";
    const char *from_ten = "[{\"MinPlayers\": 0, \"MaxPlayers\": 9, \"MaxPatrols\": -1}, "
                           "{\"MinPlayers\": 10, \"MaxPlayers\": 255, \"MaxPatrols\":";
    write_file(path,
               text_of("{\"m_Version\": 32, \"Enabled\": 1, \"MinDistRadius\": 400, "
                       "\"MaxDistRadius\": 1000, \"DespawnRadius\": 1100, \"Patrols\": [%s%s], "
                       "\"LoadBalancingCategories\": {\"Guard\": %s %d}], \"Global\": %s %d}]}}",
                       repeated(text_of("%s,", patrol), count - 1), patrol, from_ten, own_cap,
                       from_ten, global_cap));
}

// "name:cap " for each patrol that is forced out.
static const char *departures(void)
{
    const char *list = "";
    for (const cJSON *event = field("events")->child; event; event = event->next) {
        const cJSON *cap = cJSON_GetObjectItem(event, "cap");
        if (cap)
            list = text_of("%s%s:%s ", list, cJSON_GetObjectItem(event, "name")->valuestring,
                           cap->valuestring);
    }
    return list;
}

Test(run_report, a_departure_names_its_cap_and_an_unnamed_patrol_has_its_index)
{
    write_patrols("AIPatrolSettings.json", 4, 3, 1);
    const char *steps[] = {"0.05", "100"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        report_of(text_of("AIPatrolSettings.json --players 0:1,50:10 --step %s", steps[i]));
        expect_text(departures(), "#0:Guard #1:Global #2:Global ");
    }
}

Test(run_report, thinning_keeps_or_drops_a_moment_as_a_whole)
{
    write_patrols("AIPatrolSettings.json", 7, 0, 0);
    const char *players = "0:1";
    for (int i = 1; i < 120; i++) players = text_of("%s,%d:%d", players, 50 * i, i % 2 ? 10 : 1);
    report_of(text_of("AIPatrolSettings.json --players %s --duration 6000 --step 1", players));
    cr_expect(cJSON_GetArraySize(field("events")) < number("event_count"));
    const char *kept = departures();
    cr_expect(*kept && occurrences(kept, ":") == 7 * occurrences(kept, "#0:Guard #1:Guard #2:"));
}

Test(run_report, a_server_is_titled_by_its_folder)
{
    write_patrols("north/mpmissions/live/expansion/settings/AIPatrolSettings.json", 1, 1, 1);
    write_patrols("south/profiles/ExpansionMod/AI/AIPatrolSettings.json", 1, 1, 1);
    write_patrols("east/AIPatrolSettings.json", 1, 1, 1);
    const Case cases[] = {{"north", "north"},
                          {"north/mpmissions/..", "north"},
                          {"north/mpmissions/live/expansion/settings/*.json", "north"},
                          {"south/", "south"},
                          {"east", "east"},
                          {"east/AIPatrolSettings.json", "AIPatrolSettings.json"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        report_of(text_of("%s --duration 1", cases[i].input));
        expect_text(text("title"), cases[i].expected);
    }
    cr_assert(shell("cd north && muster run . --duration 1 --report ../out.html").status == 0);
    expect_contains(read_report(), "<title>north - muster");
}

// Runs

Test(run_report, many_runs_have_the_first_and_the_spread)
{
    report_of(HEATH " --seed 7");
    const char *frames = text_of("%s", text("replay/frames"));
    report_of(HEATH " --seed 7 --runs 4");
    cr_expect(strcmp(text("replay/frames"), frames) == 0);
    cr_expect(number("outcome/runs") == 4);
    cr_expect(number("outcome/measures/0/min") < number("outcome/measures/0/max"));
}

Test(run_report, a_run_may_have_no_length_or_one_step)
{
    report_of(HEATH " --duration 0");
    cr_expect(number("history/spans") == 1 && number("history/species/0/0") == 0);
    cr_expect(count_kind(frame_at(0), MARK_CAMERA) == 1);
    report_of(HEATH " --duration 10 --step 60");
    cr_expect(number("history/spans") == 1 && pose_at(frame_at(10), MARK_CAMERA, 0, 30) == 0);
}

// The file

Test(run_report, it_changes_no_result_and_is_the_same_each_time)
{
    const char *inputs[] = {HEATH, SERVER, "'" EXAMPLES "all.scenario'"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *run = text_of("muster run %s --format json --events", inputs[i]);
        expect_text(shell(text_of("%s a.jsonl --report a.html", run)).out,
                    shell(text_of("%s b.jsonl", run)).out);
        cr_expect(str_equal(read_file("a.jsonl"), read_file("b.jsonl")));
        const char *html = report_of(inputs[i]);
        cr_expect(strcmp(html, read_file("a.html").start) == 0);
        expect_lacks(html, SOURCE_FOLDER);
    }
}

Test(run_report, names_stay_text)
{
    const char *name = "</script><!-- <b a='\\\"&amp; \xc3\xbf\x01";
    write_file("a.scenario",
               text_of("title = \"%s\"; duration = 9;\n"
                       "groups = ({ name = \"%s\"; size = 1; at = [0, 0]; goal = [0, 1]; },\n"
                       "          { name = \"%s\"; size = 1; at = [9, 0]; });\n",
                       name, name, repeated("\xc3\xa9", 500)));
    const char *html = report_of("a.scenario");
    cr_expect(occurrences(html, "</script") == 2);
    cr_expect(!strstr(html, "<!--") && !strstr(html, "<b a") && !strpbrk(html, "\xff\x01"));
    expect_contains(html, "<title>&lt;/script&gt;");
    const char *paths[] = {"title", "run/groups/0/name", "events/0/name"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(text(paths[i]), "</script><!-- <b a='\"&amp; \xc3\xbf\x01");
    expect_text(text("run/groups/1/name"), text_of("%s\xe2\x80\xa6", repeated("\xc3\xa9", 120)));
}

Test(run_report, a_crowded_day_is_thinned_and_sampled)
{
    write_file("config.cpp", in_species("maxCircleCount = 20000; maxWorldCount = 20000; cost = 0; "
                                        "spawnCount = 20000;"));
    const char *html = report_of("config.cpp --speed 50 --duration 86400 --step 600");
    cr_expect(number("run/species/0/peak") >= 20000 && strlen(html) < SIZE_LIMIT);
    cr_expect(cJSON_IsTrue(field("replay/is_thinned")) && cJSON_IsTrue(field("replay/is_sampled")));
    const Marks last = frame_at(86400);
    cr_expect(count_kind(last, MARK_ANIMAL) > 5000 && count_kind(last, MARK_ANIMAL) < 7000);
    cr_expect(pose_at(last, MARK_CAMERA, 0, 50 * 86400) == 0);
}

Test(run_report, long_lists_are_cut_short)
{
    Buffer script = {.memory = test_arena()->memory};
    buffer_append(&script, STR("duration = 3; step = 1; groups = ("));
    for (int i = 0; i < 2000; i++)
        buffer_format(&script, "%s{ name = \"%s%d\"; size = 1; at = [%d, 0]; goal = [%d, 0]; }\n",
                      i > 0 ? "," : "", repeated("<", 50), i, 9 * i, 9 * i);
    buffer_append(&script, STR(");"));
    write_bytes("a.scenario", buffer_finish(&script, test_arena()));
    cr_expect(strlen(report_of("a.scenario")) < SIZE_LIMIT / 8);
    cr_expect(number("rows_left_out") == 2000 - cJSON_GetArraySize(field("run/groups")));
    cr_expect(number("event_count") == 2000 && cJSON_GetArraySize(field("events")) == 300);
    cr_expect(number("rows_left_out") > 0 && cJSON_IsTrue(field("history/has_left_out")));
}

Test(run_report, it_replaces_no_input_and_no_other_output)
{
    const char *config = in_species("");
    write_file("config.cpp", config);
    const Case cases[] = {{"--report ./config.cpp", "is not overwritten"},
                          {"--report out --events out", "needs a file of its own"},
                          {"--report -", "needs a file of its own"},
                          {"--report missing/out", "cannot write 'missing/out'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell(text_of("muster run config.cpp %s", cases[i].input));
        cr_expect(outcome.status == 2, "%s", cases[i].input);
        expect_contains(outcome.err, cases[i].expected);
    }
    expect_text(read_file("config.cpp").start, config);
    expect_text(shell("ls -A").out, "config.cpp\n");
}
