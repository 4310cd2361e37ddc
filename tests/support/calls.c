#include "tests/support/calls.h"

#include <fcntl.h>
#include <unistd.h>

#include "cli/console.h"
#include "tests/support/support.h"

enum { MOST_WORDS = 16 };

int command_main(int argc, char **argv); // main(), as tests/hardening.mk renames it

// Returns what the descriptor was.
static int redirect(int descriptor, const char *path, int flags)
{
    const int before = dup(descriptor);
    const int file = open(path, flags, 0666);
    dup2(file, descriptor);
    close(file);
    return before;
}

int call_main(const char *line, muster_allocator allocator)
{
    char text[256];
    char *words[MOST_WORDS] = {text};
    int count = 1;
    snprintf(text, sizeof text, "muster %s", line);
    for (char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
        *space = '\0';
        words[count++] = space + 1;
    }
    // A file that is cut short and written again is flushed to the disk by some systems.
    unlink(PRINTED);
    const int flags = O_WRONLY | O_CREAT | O_APPEND;
    const int before[] = {redirect(0, file_exists(TYPED) ? TYPED : "/dev/null", O_RDONLY),
                          redirect(1, PRINTED, flags), redirect(2, PRINTED, flags)};
    clearerr(stdin);
    *console_memory() = (Memory){allocator.reallocate, .user = allocator.user};
    const int status = command_main(count, words);
    *console_memory() = (Memory){0};
    for (int i = 0; i < 3; i++) {
        dup2(before[i], i);
        close(before[i]);
    }
    return status;
}
