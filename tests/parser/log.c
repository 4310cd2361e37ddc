#include "parser/log/log.h"
#include "tests/support/configs.h"

SUITE(log);

static const char *described(const LogLine *line)
{
    static const char *const kinds[] = {[LOG_BLANK] = "blank",
                                        [LOG_DAMAGED] = "damaged",
                                        [LOG_OTHER] = "other",
                                        [LOG_DEFAULTS] = "default",
                                        [LOG_SPAWN] = "spawn",
                                        [LOG_WIPE_OUT] = "wipe",
                                        [LOG_DESPAWN] = "despawn",
                                        [LOG_GLOBAL_COUNT] = "global",
                                        [LOG_CATEGORY_COUNT] = "category",
                                        [LOG_AI_COUNT] = "ai"};
    if (line->kind <= LOG_DEFAULTS) {
        cr_expect(line->name.length == 0, "the text of another line is handed on");
        return kinds[line->kind];
    }
    return text_of("%s%s #%d %u '%.*s' %g %g", line->is_of_object ? "object " : "",
                   kinds[line->kind], line->has_id ? (int)line->id : -1, line->count,
                   (int)line->name.length, line->name.length > 0 ? line->name.start : "",
                   (double)line->x, (double)line->y);
}

static const char *scanned(Str text, size_t piece_length)
{
    Buffer out = {.memory = test_arena()->memory};
    LogScanner scanner = {.number = 0};
    LogLine line;
    while (text.length > 0) {
        const size_t length = text.length < piece_length ? text.length : piece_length;
        log_scanner_feed(&scanner, (Str){text.start, length});
        while (log_scanner_next(&scanner, &line)) buffer_format(&out, "%s\n", described(&line));
        text = str_skip(text, length);
    }
    if (log_scanner_finish(&scanner, &line)) buffer_append(&out, str_from(described(&line)));
    return buffer_finish(&out, test_arena()).start;
}

static const char *event(const char *text)
{
    return scanned(str_from(text_of("12:00:00.000 %s", text)), SIZE_MAX);
}

Test(log, every_event_is_read_in_old_and_new_forms)
{
    expect_cases(
        event,
        {"[AI Patrol 00023] Spawning 3 East bots at <7707.317871, 307.2, -2851.5>",
         "spawn #23 3 'East' 7707.31 -2851.5"},
        {"[AI Object Patrol] Spawning 12 7 bots at sea (x) bots at <1, 2, 3>",
         "object spawn #-1 12 '7 bots at sea (x)' 1 3"},
        {"[AI Patrol 00001] Loaded 1 persistent A (West) bots at <1, 2, 3>",
         "spawn #1 1 'A (West)' 1 3"},
        {"[AI Object Patrol 00002] Spawning 1 <A> (West) bots at <1, 2, 3>",
         "object spawn #2 1 '<A> (West)' 0 0"},
        {"[AI Patrol] Despawning A patrol (spawn position <1, 2, 3>)", "despawn #-1 0 'A' 1 3"},
        {"[AI Patrol] Loaded 2/3 persistent A bots at <1, 2, 3>", "spawn #-1 2 'A' 1 3"},
        {"[AI Patrol 00001] Spawning pool (East) bots were wiped out (spawn position <1, 2, 3>, "
         "3/3 "
         "deceased)",
         "wipe #1 0 'Spawning pool (East)' 0 0"},
        {"[AI Patrol 00001] Despawning 1 East bots (spawn position <1, 2, 3>, 2/3 deceased)",
         "despawn #1 1 'East' 0 0"},
        {"[AI Patrol 00001] Despawning 5 Hills (East) patrol (spawn position <1, 2, 3>)",
         "despawn #1 0 '5 Hills (East)' 0 0"},
        {"[AI Patrol 00001] Global patrol count: 16\r", "global #1 16 '' 0 0"},
        {"[AI Patrol 00001] My camps category patrol count: 2", "category #1 2 'My camps' 0 0"},
        {"[AI Patrol 00001] Global Expansion AI count: 7 alive, 1 deceased", "ai #1 7 '' 0 0"},
        {"[AI Patrol] Generating default patrols for \"enoch\"", "default"});
}

Test(log, other_lines_are_not_taken_for_events)
{
    expect_cases(
        event, {"[AI Patrol 00001] !!! ERROR !!!", "other"},
        {"[Chat] Bob: [AI Patrol 00001] Spawning 3 Bob bots at <1, 2, 3>", "other"},
        {"[AI Patrol 00001] Spawning 3 East bots at <1, 2", "damaged"},
        {"[AI Patrol 00001] Spawning 3 East bots at <nan, 2, 3>", "damaged"},
        {"[AI Patrol 00001] Spawning 12345678901 East bots at <1, 2, 3>", "damaged"},
        {"[AI Patrol 00001] Spawning 3 Ea12:00:01.000 [Chat] Bob bots at <1, 2, 3>", "damaged"},
        {"[AI Patrol 00001] Global patrol count: ", "damaged"}, {"[AI Patrol 0", "damaged"});
    expect_text(scanned(STR("\xEF\xBB\xBF"
                            "12:00:00 [x]\n \r\n24:00:00.000 [x]\nhello\n"),
                        SIZE_MAX),
                "other\nblank\ndamaged\ndamaged\n");
}

Test(log, pieces_may_be_cut_anywhere)
{
    const char *line = "12:00:00.000 [AI Patrol 00001] Spawning 3 %s bots at <1, 2, 3>\n";
    const size_t frame = strlen(line) - strlen("%s\n");
    const char *longest = repeated("a", LOG_LONGEST_LINE - frame);
    const Str text = str_from(
        text_of("12:00:00.000 [AI Patrol 00001] Spawning 3 %s bots at <1, 2, 3>\n"
                "12:00:00.000 [AI Patrol 00001] Spawning 3 %sa bots at <1, 2, 3>\n"
                "12:00:00.000 [Chat] %s\n\n12:00:00.000 [AI Patrol 00001] Global patrol count: 1",
                longest, longest, repeated("b", 5000)));
    const char *expected =
        text_of("spawn #1 3 '%s' 1 3\ndamaged\nother\nblank\nglobal #1 1 '' 0 0", longest);
    for (size_t length = 1; length < 2 * text.length; length += 1 + length / 8)
        expect_text(scanned(text, length), expected);
}

Test(log, a_name_gives_the_date)
{
    int64_t time = 0;
    cr_assert(log_start_in_name(STR("ExpLog_2025-09-14_22-22-10.log"), &time));
    cr_expect(time == INT64_C(1757888530000));
    cr_expect(!log_start_in_name(STR("ExpLog_2025-02-29_22-22-10.log"), &time));
    cr_expect(!log_start_in_name(STR("server.log"), &time));
    for (int64_t day = 0; day < 60000; day += 7) {
        const LogDate date = log_date(day * LOG_DAY + 1);
        char name[48];
        snprintf(name, sizeof name, "%d-%02d-%02d_00-00-00", date.year, date.month, date.day);
        cr_assert(log_start_in_name(str_from(name), &time) && time == day * LOG_DAY, "%s", name);
    }
}
