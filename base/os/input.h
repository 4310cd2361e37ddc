// Standard input as it arrives, for a command that holds a conversation.
#ifndef BASE_OS_INPUT_H
#define BASE_OS_INPUT_H

#include "base/os/os.h"

// Waits at most that long. True if os_take_input would now return at once.
bool os_await_input(double seconds);

// Waits for some bytes, and appends those that are there. At the end of the input it appends none.
OsError os_take_input(Buffer *bytes);

#endif
