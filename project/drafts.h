// The fix loop that every front end shares.
#ifndef PROJECT_DRAFTS_H
#define PROJECT_DRAFTS_H

#include "project/project.h"

// A file as it was read, and as all rounds of fixes leave it.
typedef struct {
    const char *path;
    Str before, after;
    size_t fix_count;
} Draft;

typedef struct {
    const Draft *items;
    size_t count;
} Drafts;

typedef struct {
    Severity lowest;
    bool (*may_change)(void *context, const char *path);
    void *context;
} FixOptions;

// One fix can uncover another, so the project is opened again on the drafts until none is left.
// Nothing is written. What its request pointed to must still be there.
Drafts fixes_draft(Arena *arena, const Project *project, const FixOptions *options);

#endif
