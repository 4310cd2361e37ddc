#include "base/os/reader.h"
#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(logs);

#define LOG "profiles/ExpansionMod/Logs/ExpLog_2025-12-31_23-00-00.log"
#define SETTINGS "mpmissions/a/expansion/settings/AIPatrolSettings.json"
#define HERE "<5200.000000, 210.000000, 7400.000000>"

// Writes a log as the mod does, and keeps its counts.
typedef struct {
    Buffer text;
    const char *time;
    int up, up_of_kind[2];
    const char *categories[2]; // of waypoint patrols and of object patrols
} Log;

enum { FIRST_OBJECT = 1000 }; // ids from here on are of object patrols

static Log new_log(void)
{
    return (Log){.text.memory = test_arena()->memory,
                 .time = "23:10:00",
                 .categories = {"Patrol", "ObjectPatrol"}};
}

static void event(Log *log, int id, int change, const char *text)
{
    const bool is_of_object = id >= FIRST_OBJECT;
    const char *start =
        text_of("%s.000 [AI %sPatrol %05d]", log->time, is_of_object ? "Object " : "", id);
    buffer_format(&log->text, "%s %s\r\n", start, text);
    if (change == 0) return;
    log->up += change;
    log->up_of_kind[is_of_object] += change;
    buffer_format(&log->text, "%s Global patrol count: %d\r\n%s %s category patrol count: %d\r\n",
                  start, log->up, start, log->categories[is_of_object],
                  log->up_of_kind[is_of_object]);
}

static void spawn(Log *log, int id, int soldiers, const char *who, const char *place)
{
    event(log, id, 1, text_of("Spawning %d %s bots at %s", soldiers, who, place));
}

static void wipe_out(Log *log, int id)
{
    event(log, id, -1, "East bots were wiped out (spawn position " HERE ", 3/3 deceased)");
}

static void despawn(Log *log, int id)
{
    event(log, id, -1, "Despawning 3 East bots (spawn position " HERE ", 0/3 deceased)");
}

static const char *finished(Log *log)
{
    return buffer_finish(&log->text, test_arena()).start;
}

// With one space between cells.
static const char *table(void)
{
    return shell("muster logs . | tr -s ' '").out;
}

static const char *json(void)
{
    return shell("muster logs . --format json | tr '\"' \"'\"").out;
}

Test(logs, peaks_stand_beside_what_the_settings_allow_across_midnight)
{
    write_file(SETTINGS, patrol_settings("", NULL, "'Name': 'A';;'Name': 'B', 'NumberOfAI': -5"));
    Log log = new_log();
    spawn(&log, 1, 3, "A (East)", HERE);
    wipe_out(&log, 1);
    event(&log, 1, 0, "Despawning 0 A (East) bots (spawn position " HERE ", 3/3 deceased)");
    spawn(&log, 2, 5, "B (East)", HERE);
    despawn(&log, 2);
    spawn(&log, 2, 1, "B (East)", HERE);
    log.time = "00:30:00";
    spawn(&log, 1, 3, "A (East)", "<1, 2, 3>");
    write_file(LOG, finished(&log));
    expect_contains(table(),
                    "1 run of the server, from 2025-12-31 23:00:00 to 2026-01-01 00:30:00.\n"
                    "4 spawns, 1 wipe-out and 1 despawn in 1.5 hours.\n");
    expect_contains(table(), "Global 2 12 0% 5 8 2026-01-01 00:30:00\nPatrol 2 4 0% 5 8 2026");
    expect_contains(table(), " 0 A Patrol 1 2 1 3 3 1\n 1 B Patrol 1 2 0 1-5 1-5 1\n");
    expect_contains(json(), "'categories':[{'name':'Global','peak':2,'peak_soldiers':5,");
    expect_contains(shell("muster logs profiles | tr -s ' '").out, "A Patrol 1 2 1 3\n");
    expect_text(shell("muster logs . " LOG).out, shell("muster logs " SETTINGS " profiles").out);
    expect_contains(shell("muster logs - <" LOG " | tr -s ' '").out, "Global 2 5 00:30:00\n");
}

Test(logs, a_clock_that_is_put_back_is_not_a_new_day)
{
    write_file("ExpLog_2025-10-26_02-00-00.log",
               "02:50:00.000 [a]\n02:05:00.000 [a]\n03:30:00.000 [a]\n");
    expect_contains(json(), "'to':'2025-10-26 03:30:00'");
}

Test(logs, each_file_is_a_run_that_starts_without_patrols)
{
    for (int day = 1; day <= 3; day++) {
        Log log = new_log();
        spawn(&log, day, day, "East", HERE);
        write_file(text_of("a/explog_2025-01-0%d_23-00-00.LOG", day), finished(&log));
    }
    write_file("a/script_2025-01-01_23-00-00.log", "not ours");
    expect_contains(json(), "{'sessions':3,");
    expect_contains(table(), "Global 1 3 2025-01-01 23:10:00\n");
    expect_contains(table(), "East Patrol 3 3 0 1-3\n");

    const Outcome joined = shell("cat a/explog* | muster logs - --format json");
    expect_contains(joined.out, "\"peak\":1,\"peak_soldiers\":3");
    expect_contains(joined.err, "<stdin>: the mod counts fewer patrols at line 5");
}

Test(logs, unnamed_patrols_are_told_apart_by_place_faction_and_category)
{
    write_file(SETTINGS, patrol_settings(
                             "", "'Patrol': [], 'ObjectPatrol': [], 'Gas': []",
                             "'Faction': 'West';;;;;;'Waypoints': [[100, 0, 100], [900, 0, 100]], "
                             "'MaxSpreadRadius': 50, 'UseRandomWaypointAsStartPoint': 1;;"
                             "'ObjectClassName': 'A';;'ObjectClassName': 'B';;"
                             "'ObjectClassName': 'C', 'LoadBalancingCategory': 'Gas'"));
    Log log = new_log();
    spawn(&log, 1, 3, "East", HERE);
    spawn(&log, 2, 3, "East", HERE);
    spawn(&log, 3, 4, "East", "<930, 7, 130>");
    spawn(&log, 4, 3, "East", "<500, 7, 100>");
    spawn(&log, FIRST_OBJECT, 3, "East", HERE);
    despawn(&log, FIRST_OBJECT);
    log.categories[1] = "Gas";
    spawn(&log, FIRST_OBJECT + 1, 3, "East", HERE);
    write_file(LOG, finished(&log));
    expect_contains(table(), " 1 East at 5200, 7400 Patrol 1 1 0 3 3 1\n"
                             " 2 East at 5200, 7400 Patrol 1 1 0 3 3 1\n"
                             " 3 East at 100, 100 Patrol 1 1 0 4 3 1 more than allowed\n"
                             " 4-5 A or 1 more ObjectPatrol 1 1 0 3 3 1\n"
                             " 6 C Gas 1 1 0 3 3 1\n"
                             " - East Patrol 1 1 0 3 - -\n\n"
                             "Index Never seen Reason\n 0 West at 5200, 7400 probably no player");
}

Test(logs, a_patrol_that_was_never_seen_gets_a_reason)
{
#define CAP(name, cap) "'" name "': [{'MinPlayers': 0, 'MaxPlayers': 0, 'MaxPatrols': " #cap "}]"
    const char *settings = patrol_settings(
        "", CAP("Patrol", 1) ", " CAP("Shut", 0) ", " CAP("Open", 9),
        "'Name': 'Up';;'Name': 'a';;'Name': 'b', 'Chance': 0;;'Name': 'c', 'Chance': 0.1;;"
        "'Name': 'd', 'LoadBalancingCategory': 'Shut';;'Name': 'e', 'LoadBalancingCategory': "
        "'Open';;'Name': 'f', 'NumberOfAI': 0;;'ObjectClassName': 'g';;'ObjectClassName': 'G';;"
        "'Name': 'Up';;'Name': 'h', 'LoadBalancingCategory': 'Open', 'MaxDistRadius': 20000");
    write_file(SETTINGS, settings);
    Log log = new_log();
    spawn(&log, 1, 3, "Up (East)", HERE);
    const char *text = text_of("%s23:50:00.000 [Market] a\n", finished(&log));
    write_file(LOG, text);
    expect_contains(table(),
                    " 1 a probably the Patrol cap, which was full 100% of the time\n"
                    " 2 b its Chance is 0\n"
                    " 3 c probably its Chance of 0.1, which is rolled once in each run\n"
                    " 4 d the Shut cap is always 0\n"
                    " 5 e probably no player was 250 to 800 m from its start\n"
                    " 6 f the mod refuses it; 'muster check' says why\n"
                    " 7 g probably there is no such object, or no player came near one\n"
                    " 8 G entry 7 gets every object of its class\n"
                    " 9 Up probably counted as entry 0, which starts at the same place\n"
                    " 10 h probably newer than the logs, since its trigger reaches 20000 m\n");
    expect_contains(json(), "'name':'b','category':'Patrol','reason':'chance','certain':true");
    expect_contains(json(), "'name':'c','category':'Patrol','reason':'chance','certain':false");

    write_file(LOG, text_of("%s23:51:00.000 [AI Patrol 00001] Global patrol count: 2\n", text));
    expect_contains(table(), " 7 g probably not logged; see AIObjectPatrol");
    expect_contains(table(), "In 1 run the mod counted patrols that have no lines");

    write_file(SETTINGS, text_of("\xEF\xBB\xBF%s", settings));
    expect_contains(table(), "The game cannot load the settings");
    expect_lacks(json(), "not_loaded");
    write_file(LOG, text_of("23:01:00.000 [AI Patrol] Generating default patrols\n%s", text));
    expect_contains(json(), "not_loaded");

    write_file(SETTINGS, patrol_settings("'Enabled': 0", NULL, "'Name': 'a'"));
    expect_contains(table(), " 0 a Enabled is 0\n");
}

Test(logs, old_logs_give_peaks_only_if_they_have_ends)
{
    write_file(SETTINGS, patrol_settings("", NULL, "'Name': 'Camp (old)';;"));
    const char *spawns = "23:10:00.000 [AI Patrol] Spawning 3 Camp (old) bots at <1, 2, 3>\n"
                         "23:11:00.000 [AI Patrol] Spawning 2 East bots at " HERE "\n";
    write_file(LOG, spawns);
    expect_contains(json(), "{'name':'Global','peak':null,'peak_soldiers':null,");
    expect_contains(table(), " 0 Camp (old) - 1 1 - 3 3 1\n 1 East at 5200, 7400 - 1 1 - 2 3 1\n");
    expect_lacks(table(), "Most patrols");

    write_file(LOG,
               text_of("%s23:12:00.000 [AI Patrol] East bots were wiped out (spawn position " HERE
                       ", 2/2 deceased)\n"
                       "23:13:00.000 [AI Patrol] Spawning 3 East bots at " HERE "\n",
                       spawns));
    expect_contains(table(), "Global 2 12 0% 6 6 2025-12-31 23:11:00\n");
    expect_contains(table(), " 1 East at 5200, 7400 - 1 2 1 2-3 3 1\n");
}

Test(logs, a_damaged_log_gets_one_message_and_players_stay_out_of_every_output)
{
    Log log = new_log();
    spawn(&log, 1, 3, "A\x1b[2J (East)", HERE);
    write_file(LOG, text_of("23:01:00.000 [Party] Player \"Bob\" (id=76561198000000001)\n"
                            "Bob 76561198000000001\n%s"
                            "23:20:00.000 [AI Patrol 00002] Spawning 3 Ea23:20:01.000 [Chat] Bob\n"
                            "23:21:00.000 [Party] Player \"Bob\" (id=76561198",
                            finished(&log)));
    const Outcome outcome = shell("muster logs .");
    cr_expect(outcome.status == 0);
    expect_contains(outcome.out, "1 spawn,");
    expect_contains(outcome.out, "A\\x1b[2J");
    expect_text(outcome.err,
                "muster: " LOG ": 2 lines cannot be read, and are skipped (first: line "
                "2); it is cut short in line 7, which is skipped\n");
    expect_contains(json(), "'problems':[{'file':'" LOG "'");
    const char *all = text_of("%s%s", outcome.out, json());
    expect_lacks(all, "Bob");
    expect_lacks(all, "7656");
}

static void expect_outcome(const char *line, int status, const char *out, const char *err)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == status && strstr(outcome.out, out) && (*out || !*outcome.out) &&
                  strstr(outcome.err, err),
              "%s\nstatus %d: %s%s", line, outcome.status, outcome.out, outcome.err);
}

Test(logs, what_cannot_be_used_is_named_and_the_rest_is_still_read)
{
    expect_outcome("muster logs .", 2, "", "there is no ExpLog_*.log here");
    write_file("notes.txt", "hello\n");
    write_bytes("wide.log", STR("\xFF\xFE"
                                "1\0002\0:\0"));
    expect_outcome("muster logs notes.txt", 2, "", "'notes.txt' is skipped: it is not a log");
    write_file(LOG, "23:01:00.000 [Market] a\n");
    expect_outcome("muster logs . wide.log", 0, "No patrol spawned", "it is in UTF-16");
    expect_outcome("muster logs . gone.log", 2, "1 run", "cannot read 'gone.log'");
    write_file("other.json", "{}");
    expect_outcome("muster logs . other.json", 2, "1 run", "holds no patrol settings");
    write_file(SETTINGS, json_of("{'m_Version': 32, 'Patrols': [{"));
    expect_outcome("muster logs .", 1, "1 run", "has errors, so the logs are not compared");
    write_file("b/AIPatrolSettings.json", patrol_settings("", NULL, ""));
    expect_outcome("muster logs .", 0, "1 run", "2 files of patrol settings");
    expect_outcome("muster logs . b/AIPatrolSettings.json", 0, "Settings: b/", "");
}

// Enough are up at once for their table to grow, and to have collisions.
Test(logs, peaks_are_those_of_the_events_that_were_written)
{
    enum { PATROLS = 300 };
    Random random = {14};
    Log log = new_log();
    int soldiers[PATROLS] = {0};
    int total = 0;
    int peak = 0;
    int peak_soldiers = 0;
    for (int i = 0; i < 6000; i++) {
        const int id = (int)random_below(&random, PATROLS);
        const int before = soldiers[id];
        soldiers[id] = before > 0 ? 0 : 1 + (int)random_below(&random, 9);
        if (before == 0) spawn(&log, id, soldiers[id], "East", HERE);
        if (before > 0) (i % 2 ? despawn : wipe_out)(&log, id);
        total += soldiers[id] - before;
        if (log.up > peak) peak = log.up;
        if (total > peak_soldiers) peak_soldiers = total;
    }
    write_file(LOG, finished(&log));
    expect_contains(json(), text_of("'Global','peak':%d,'peak_soldiers':%d,", peak, peak_soldiers));
    expect_contains(json(), text_of("'Patrol','peak':%d,'peak_soldiers':%d,", peak, peak_soldiers));
    expect_contains(json(), "'problems':[]");
}

Test(logs, a_reader_sees_what_is_written_meanwhile)
{
    OsReader reader;
    cr_expect(os_reader_open(&reader, ".") != NULL);
    cr_assert(!os_reader_open(&reader, write_file("a.log", "abc")));
    char bytes[8];
    size_t size = 2;
    cr_expect(!os_reader_take(&reader, bytes, &size) && size == 2);
    cr_assert(shell("printf de >>a.log").status == 0);
    size = sizeof bytes;
    cr_expect(!os_reader_take(&reader, bytes, &size) && str_equal((Str){bytes, size}, STR("cde")));
    cr_expect(!os_reader_take(&reader, bytes, &size) && size == 0);
    os_reader_close(&reader);
}
