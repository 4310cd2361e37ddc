#include "bench/harness.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/os/os.h"

extern char **environ;

Arena *bench_arena(void)
{
    static Memory memory;
    static Arena arena = {.memory = &memory};
    return &arena;
}

void bench_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(EXIT_FAILURE);
}

void *bench_allocate(size_t count, size_t item_size)
{
    void *items = arena_zeroed(bench_arena(), count, item_size);
    if (!items) bench_fail("memory ran out");
    return items;
}

FILE *bench_create(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) bench_fail("cannot write %s: %s", path, os_last_error());
    return file;
}

void bench_print_header(void)
{
    puts("measure\tpeer\tours\ttheirs\tspeed-up");
}

void bench_print_row(const char *measure, const char *peer, double ours, double theirs,
                     const char *unit)
{
    printf("%s\t%s\t%.4g %s\t%.4g %s\t%.2f\n", measure, peer, ours, unit, theirs, unit,
           theirs / ours);
    fflush(stdout);
}

ProcessCost bench_run(const char *const *command, const char *output_path)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, output_path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0);

    const double start = os_seconds();
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child) {
        bench_fail("cannot run %s", command[0]);
    }
    const double seconds = os_seconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    return (ProcessCost){seconds, (double)usage.ru_maxrss * 1024,
                         WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}
