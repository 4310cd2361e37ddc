#include "bench/patrols/other_build.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/harness.h"

extern char **environ;

// Returns both its outputs as one.
static FILE *start(const char *program, pid_t *child)
{
    int ends[2];
    if (pipe(ends) != 0) bench_fail("cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    unsetenv("OTHER_BUILD");
    char *const command[] = {(char *)program, NULL};
    if (posix_spawn(child, program, &actions, NULL, command, environ) != 0)
        bench_fail("cannot run %s", program);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (!output) bench_fail("cannot read from %s", program);
    return output;
}

// What follows those words in the line, or else "".
static const char *after(const char *line, const char *words)
{
    const char *found = strstr(line, words);
    return found ? found + strlen(words) : "";
}

Day other_build_day(const char *program)
{
    pid_t child = 0;
    FILE *output = start(program, &child);
    Day day = {0};
    char line[256];
    while (day.seconds == 0 && fgets(line, sizeof line, output)) {
        day.seconds = strtod(after(line, "day\trealtime\t"), NULL);
        if (day.events > 0) continue;
        day.mean_up = strtod(after(line, "caps: "), NULL);
        day.events = strtoull(after(line, "on average, "), NULL, 10);
        day.digest = strtoull(after(line, "digest "), NULL, 16);
    }
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    fclose(output);
    if (day.seconds == 0 || day.events == 0) bench_fail("%s has printed no day", program);
    return day;
}
