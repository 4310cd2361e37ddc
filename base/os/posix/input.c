// Standard input as it arrives, on POSIX.
#include "base/os/command.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

enum { PIPE_BYTES = 64 << 10, FOREVER = -1 };

static bool poll_input(int milliseconds)
{
    struct pollfd input = {STDIN_FILENO, .events = POLLIN};
    int ready = poll(&input, 1, milliseconds);
    while (ready < 0 && errno == EINTR) ready = poll(&input, 1, milliseconds);
    return ready != 0;
}

bool os_await_input(double seconds)
{
    const double milliseconds = seconds * 1000;
    return poll_input(milliseconds < INT_MAX ? (int)milliseconds : FOREVER);
}

OsError os_take_input(Buffer *bytes)
{
    if (!buffer_reserve(bytes, PIPE_BYTES)) return strerror(ENOMEM);
    for (;;) {
        const ssize_t got = read(STDIN_FILENO, bytes->items + bytes->count, PIPE_BYTES);
        if (got >= 0) {
            bytes->count += (size_t)got;
            return NULL;
        }
        // Some editors leave the pipe non-blocking.
        if (errno != EINTR && errno != EAGAIN) return os_last_error();
        poll_input(FOREVER);
    }
}
