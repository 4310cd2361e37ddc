// A generated DayZ server without mistakes.
#ifndef BENCH_SERVER_TREE_H
#define BENCH_SERVER_TREE_H

#include <stddef.h>

typedef struct {
    const char *folder;
    const char **paths;
    size_t count;
    const char *loadout; // one of the paths
} ServerTree;

// Writes that many JSON files under `folder`, the same ones each time.
ServerTree server_tree_write(const char *folder, size_t count);

#endif
