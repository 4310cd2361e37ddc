// Paths as they are typed on Windows. Elsewhere the shell has done the work, and they stay as they
// are.
#ifndef CLI_TYPED_PATHS_H
#define CLI_TYPED_PATHS_H

#include "project/settings/settings.h"

// With '/', so that every output names a file as it does on Linux. NULL stays NULL.
const char *typed_path(Arena *arena, const char *path);

// The same, and with * and ? expanded in every component. A pattern without a match is kept, to be
// reported as missing.
StringList typed_paths(Arena *arena, StringList paths);

// The same, but * and ? are expanded on every system.
StringList expanded_paths(Arena *arena, StringList paths);

#endif
