// A disk in memory. While it is mounted, base/os/ reads it and nothing else, so no include, setting
// or scenario that a fuzzer makes up can reach a real file. Its working folder is /disk.
#ifndef FUZZ_DISK_H
#define FUZZ_DISK_H

#include "base/str.h"

#define PART_MARK "\n//// "

void disk_mount(void);
void disk_unmount(void);

// Makes or replaces a file, and the folders on its way. It is left out if there are many already,
// or if no disk would take its name.
void disk_put(const char *path, Str bytes);

// Puts the input at `path`, up to any line such as "//// other.hpp", which starts another file.
void disk_put_parts(const char *path, Str input);

// Takes off a part's content and the mark after it. After the last part, the start is NULL.
Str take_part(Str *parts);

// The start is NULL if there is no such file.
Str disk_get(const char *path);

// Reads a real file of this repository into fuzz_arena, whether the disk is mounted or not.
Str disk_read_real(const char *path);

#endif
