// The limit on what logs may hold.
#include "tests/limits/page.h"

SUITE(limits_logs);

static const char *complaint_about(const char *log)
{
    write_file("a.log", log);
    return shell("muster logs a.log >/dev/null").err;
}

static const char *patrols_up(size_t count)
{
    return complaint_about(
        numbered("12:00:00.000 [AI Patrol ", "] Spawning 1 East bots at <1, 2, 3>\n", count));
}

static const char *patrol_names(size_t count)
{
    return complaint_about(
        numbered("12:00:00.000 [AI Patrol 1] Spawning 1 A", " (East) bots at <1, 2, 3>\n", count));
}

Test(limits_logs, patrols)
{
    const Limit limit = stated("patrols in logs", LIMIT_PATROLS);
    expect_both_sides(limit, patrols_up);
    expect_both_sides(limit, patrol_names);
}
