// What only the command asks of the system. The libraries leave all this to their host.
#ifndef BASE_OS_COMMAND_H
#define BASE_OS_COMMAND_H

#include "base/os/os.h"

// Makes the arguments UTF-8 and the standard streams binary. From now on, a write past the limit on
// a file's size fails as one to a full disk does, a write to a closed pipe ends the process
// quietly, and neither that nor an interrupt leaves a temporary.
void os_start_command(int *argc, char ***argv);

// Whether paths are typed as on Windows: with drives and backslashes, and with wildcards that the
// shell has not expanded.
bool os_has_windows_paths(void);

// Whether the console was opened for this process, and so closes when it ends. That is how Explorer
// starts a program.
bool os_owns_console(void);

// Ends the process as a write would, if `stream` is a pipe that nobody reads any more.
void os_end_if_unread(FILE *stream);

// False at once where a process cannot sleep, which is in WebAssembly.
bool os_sleep(double seconds);

// Standard input as it arrives

// Waits at most that long. True if os_take_input would now return at once.
bool os_await_input(double seconds);

// Waits for some bytes, and appends those that are there. At the end of the input it appends none.
OsError os_take_input(Buffer *bytes);

#endif
