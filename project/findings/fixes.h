// Applies the fixes that findings offer. Every other byte of a file stays as it was, unless its
// encoding is what is fixed.
#ifndef PROJECT_FINDINGS_FIXES_H
#define PROJECT_FINDINGS_FIXES_H

#include "project/project.h"

typedef struct {
    const Source *source;
    Str bytes; // as it should be saved
    size_t fix_count;
} FixedFile;

typedef struct {
    const FixedFile *files;
    size_t count;
} FixedFiles;

// A header is read by each config that includes it, with that config's macros. This takes away each
// fix that not all of those readings offer. The findings must not have been arranged yet.
void withdraw_contested_fixes(Project *project);

// Makes the fixes of the findings of at least that severity, in memory. Members of archives are
// left alone, and of two fixes that overlap the second waits for the next round.
FixedFiles fixes_apply(Arena *arena, const Diagnostics *diagnostics, Severity lowest);

#endif
