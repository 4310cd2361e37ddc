// The process, in WebAssembly. It has one thread, and the host owns its signals and its console.
#include <stdlib.h>
#include <unistd.h>

#include "base/os/command.h"
#include "base/os/web/host.h"

enum { STREAM_BYTES = 64 << 10 };

struct OsLock {
    char unused;
};

void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t index),
                     void *context)
{
    (void)most_threads;
    for (size_t index = 0; index < count; index++) work(context, index);
}

OsLock *os_lock_new(Arena *arena)
{
    return ARENA_NEW(arena, OsLock);
}

void os_lock(OsLock *lock)
{
    (void)lock;
}

void os_unlock(OsLock *lock)
{
    (void)lock;
}

// The C library takes standard output for a terminal, whatever it is.
void os_start_command(int *argc, char ***argv) // NOLINT(readability-non-const-parameter)
{
    (void)argc;
    (void)argv;
    static char pending[STREAM_BYTES];
    setvbuf(stdout, pending, os_is_terminal(stdout) ? _IOLBF : _IOFBF, sizeof pending);
}

bool os_has_windows_paths(void)
{
    return host_has_windows_paths();
}

bool os_owns_console(void)
{
    return false;
}

// The host ends the process itself, at the first write that nobody reads.
void os_end_if_unread(FILE *stream)
{
    (void)stream;
}

bool os_sleep(double seconds)
{
    (void)seconds;
    return false;
}

// A host cannot look ahead without giving up its thread. So it serves an editor through
// web/engine/exports.c, where it does the waiting itself.
bool os_await_input(double seconds)
{
    (void)seconds;
    return false;
}

OsError os_take_input(Buffer *bytes)
{
    if (!buffer_reserve(bytes, STREAM_BYTES)) return "memory ran out";
    const ssize_t got = read(STDIN_FILENO, bytes->items + bytes->count, STREAM_BYTES);
    if (got > 0) bytes->count += (size_t)got;
    return got < 0 ? os_last_error() : NULL;
}

bool os_is_terminal(FILE *stream)
{
    return host_is_terminal(fileno(stream));
}

// A command asks for only a few, so they are never freed.
const char *os_environment(const char *name)
{
    char *value = host_environment(name);
    if (value && *value != '\0') return value;
    free(value);
    return NULL;
}

double os_seconds(void)
{
    return host_seconds();
}

// Nothing here leaves the "C" locale.
void os_keeping_locale(void (*function)(void *context), void *context)
{
    function(context);
}
