// Baselines: the findings that a project has decided to live with. docs/adopting.md has the format.
//
// A finding is known by its rule, its file and the text of its line, so it may move and be indented
// anew, and its message may be reworded.
#ifndef PROJECT_BASELINE_H
#define PROJECT_BASELINE_H

#include "base/diagnostic.h"

// Appends the baseline of the errors and warnings, for a file that will be at `path`.
// Returns how many those are.
size_t baseline_write(Buffer *out, const char *path, const Diagnostics *diagnostics);

// Drops the findings that the baseline holds, and counts them. Returns NULL, or what is wrong with
// it.
const char *baseline_apply(const Source *baseline, Diagnostics *diagnostics, size_t *dropped);

#endif
