// How the command starts, and how signals end it, on POSIX.
#include "base/os/command.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/os/posix/temporary.h"

enum { NEW_FILE_MODE = 0666 };

static _Atomic(const char *) temporary;

// The signal's own action is back by now, so the parent sees what the cause was.
static void clean_up_and_end(int number)
{
    const char *path = temporary;
    if (path) unlink(path);
    raise(number);
}

void os_start_command(int *argc, char ***argv) // NOLINT(readability-non-const-parameter)
{
    (void)argc;
    (void)argv;
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    struct sigaction action = {.sa_handler = clean_up_and_end, .sa_flags = (int)SA_RESETHAND};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        // What nohup or a shell's & has switched off stays off.
        struct sigaction inherited;
        sigaction(endings[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN || endings[i] == SIGPIPE)
            sigaction(endings[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN);
}

bool os_has_windows_paths(void)
{
    return false;
}

bool os_owns_console(void)
{
    return false;
}

int os_create_temporary(const char *path)
{
    // No signal may come between the making of the file and the note of it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    if (file >= 0) temporary = path;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return file;
}

void os_forget_temporary(void)
{
    temporary = NULL;
}

void os_end_if_unread(FILE *stream)
{
    struct pollfd end = {.fd = fileno(stream)};
    if (poll(&end, 1, 0) > 0 && end.revents & POLLERR) raise(SIGPIPE);
}

bool os_sleep(double seconds)
{
    poll(NULL, 0, (int)(seconds * 1000));
    return true;
}
