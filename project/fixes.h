// Applies the fixes that findings offer. Every other byte of a file stays as it was, unless its
// encoding is what is fixed.
#ifndef PROJECT_FIXES_H
#define PROJECT_FIXES_H

#include "base/diagnostic.h"

typedef struct {
    const Source *source;
    Str bytes; // as it should be saved
    size_t fix_count;
    bool is_resaved; // as UTF-8 without a byte order mark
} FixedFile;

typedef struct {
    const FixedFile *files;
    size_t count;
} FixedFiles;

// For arranged findings. Members of archives are left alone, and of two fixes that overlap the
// second waits for the next run.
FixedFiles fixes_apply(Arena *arena, const Diagnostics *diagnostics);

#endif
