// What WebAssembly imports from its host. web/engine/imports.ts is the other side.
//
// A function that returns a `char *` gives a block from malloc, for the caller to free. Where that
// is an error, NULL means success.
#ifndef BASE_OS_WEB_HOST_H
#define BASE_OS_WEB_HOST_H

#include "base/os/os.h"

#define HOST(name) __attribute__((import_module("host"), import_name(#name))) host_##name

// Sets the size and the two numbers of the identity, unless the result is OS_MISSING.
OsKind HOST(status)(const char *path, uint64_t numbers[3]);

// Reads at most `*size` bytes from `offset` on, and sets that to their count. The offset is a
// double because that reaches JavaScript as a plain number, and is exact far beyond 4 GiB.
char *HOST(read)(const char *path, char *bytes, size_t *size, double offset);

// Each entry is an OsKind as a digit, its name and a NUL. An empty one ends them.
char *HOST(list)(const char *path, char **entries);

// NULL if there is no such file.
char *HOST(real_path)(const char *path);

char *HOST(make_folder)(const char *path);

// The host replaces a file whole, when its output is closed with `is_kept`. The number of an output
// is a file descriptor, for the C library to write to.
char *HOST(open_output)(const char *path, bool keeps_links, int *number);
char *HOST(close_output)(int number, bool is_kept);

bool HOST(leads_to_stream)(const char *path, int number);
bool HOST(is_terminal)(int number);
bool HOST(has_windows_paths)(void);

// NULL if it is unset.
char *HOST(environment)(const char *name);

double HOST(seconds)(void);

#endif
