// bench-run FOLDER MUSTER SCENARIO [OTHER]: a day of a scenario, beside another build of muster.
#include <cJSON.h>
#include <math.h>
#include <sys/resource.h>

#include "base/os/os.h"
#include "bench/harness.h"

enum { ROUNDS = 5 };

#define DAY "86400"

// Patrols are left out, since versions differ in the way that they walk.
static const char *const compared_keys[] = {"seed", "duration", "species", "groups"};

typedef struct {
    const char *muster;
    const char *summary_path;
    double least_seconds;
} Contender;

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static Contender contender(const char *muster, const char *folder, const char *name)
{
    return (Contender){.muster = muster,
                       .summary_path = arena_format(bench_arena(), "%s/run-%s.json", folder, name),
                       .least_seconds = HUGE_VAL};
}

static void play(Contender *contender, const char *scenario)
{
    const char *const command[] = {contender->muster, "run",  scenario, "--duration", DAY,
                                   "--format",        "json", NULL};
    const double start = children_cpu_seconds();
    if (bench_run(command, contender->summary_path).status != 0)
        bench_fail("%s fails on %s", contender->muster, scenario);
    contender->least_seconds = fmin(contender->least_seconds, children_cpu_seconds() - start);
}

static cJSON *read_summary(const Contender *contender)
{
    Str text;
    if (os_read_file(bench_arena(), contender->summary_path, &text))
        bench_fail("cannot read %s", contender->summary_path);
    cJSON *summary = cJSON_ParseWithLength(text.start, text.length);
    if (!summary) bench_fail("%s is not JSON", contender->summary_path);
    return summary;
}

static void compare(const Contender *ours, const Contender *theirs)
{
    cJSON *our_summary = read_summary(ours);
    cJSON *their_summary = read_summary(theirs);
    for (size_t i = 0; i < COUNT_OF(compared_keys); i++) {
        const char *key = compared_keys[i];
        if (!cJSON_Compare(cJSON_GetObjectItem(our_summary, key),
                           cJSON_GetObjectItem(their_summary, key), true))
            bench_fail("%s and %s differ in \"%s\"", ours->summary_path, theirs->summary_path, key);
    }
    cJSON_Delete(our_summary);
    cJSON_Delete(their_summary);
}

int main(int argc, char **argv)
{
    if (argc < 4) bench_fail("usage: bench-run FOLDER MUSTER SCENARIO [OTHER]");
    const char *scenario = argv[3];
    Contender ours = contender(argv[2], argv[1], "ours");
    Contender theirs = contender(argv[4], argv[1], "other");

    // The two take turns, so that whatever else the machine does falls on both.
    for (int round = 0; round < ROUNDS; round++) {
        play(&ours, scenario);
        if (theirs.muster) play(&theirs, scenario);
    }
    if (theirs.muster) compare(&ours, &theirs);

    bench_print_header();
    if (theirs.muster) {
        bench_print_row("day", "other muster", ours.least_seconds, theirs.least_seconds, "s");
    } else {
        printf("day\t-\t%.4g s\t-\t-\n", ours.least_seconds);
    }
    return 0;
}
