// Baselines: the findings that a project has decided to live with. docs/adopting.md has the format.
//
// A finding is known by its rule, its file and the text of its line, so it may move and be indented
// anew, and its message may be reworded.
#ifndef PROJECT_FINDINGS_BASELINE_H
#define PROJECT_FINDINGS_BASELINE_H

#include "project/project.h"

// Whether the bytes, which need no NUL after them, start a baseline of a version that can be read.
bool is_baseline(Memory *memory, Str bytes);

typedef struct {
    size_t found; // entries for the project's errors and warnings
    size_t kept;  // old ones, about files that were not checked or rules that were not applied
} BaselineCounts;

// Appends the baseline that is to replace the one at `path`, if there is one there. `operands` are
// what the project was opened from. Returns NULL, or why the old one cannot be read.
OsError baseline_write(Buffer *out, const char *path, const Project *project, StringList operands,
                       BaselineCounts *counts);

// Drops the findings that the baseline holds, and counts them. Returns NULL, or what is wrong with
// it.
const char *baseline_apply(const Source *baseline, Diagnostics *diagnostics, size_t *dropped);

// A hash of the span's line, without its white space. The span must have a source.
uint32_t baseline_line_hash(Memory *memory, const Span *span);

#endif
