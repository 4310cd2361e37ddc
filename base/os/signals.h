// How the command ends when something outside it says so. The libraries leave signals to their
// host.
#ifndef BASE_OS_SIGNALS_H
#define BASE_OS_SIGNALS_H

#include <stdio.h>

// From now on, a write past the limit on a file's size fails as one to a full disk does, a write to
// a closed pipe ends the process quietly, and neither that nor an interrupt leaves a temporary.
void os_handle_signals(void);

// Creates a file that must not exist yet, as open() does, and which such an end removes. There is
// one at a time, and `path` must last until os_forget_temporary.
int os_create_temporary(const char *path);
void os_forget_temporary(void);

// Ends the process as a write would, if `stream` is a pipe that nobody reads any more.
void os_end_if_unread(FILE *stream);

#endif
