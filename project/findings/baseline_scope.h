// What a check has looked at, so that a new baseline can keep the old entries about all else.
#ifndef PROJECT_FINDINGS_BASELINE_SCOPE_H
#define PROJECT_FINDINGS_BASELINE_SCOPE_H

#include "project/project.h"

typedef struct {
    Arena *arena;
    const Project *project;
    Map read;            // from the real paths of all files that were read to their File
    Map units;           // from the real paths of checked units, and of their folders, to a Unit
    Map folders;         // the real paths of the folders that were named
    bool is_whole_mod;   // no addon seems to be left out
    bool has_chosen_map; // so others may have been skipped
} BaselineScope;

// The result lives as long as `arena`.
BaselineScope baseline_scope_new(Arena *arena, const Project *project, StringList operands);
void baseline_scope_free(BaselineScope *scope);

typedef enum {
    RECHECK_NONE,
    RECHECK_PART, // the file was read, but the finding may depend on something that was not
    RECHECK_FULL, // the check would have made the finding, if it were still there
} Recheck;

// For a finding of this rule in this file. The path is absolute, and may lead into an archive or to
// a file that is gone. With RECHECK_PART, sets `source` to the file's.
Recheck baseline_scope_recheck(const BaselineScope *scope, Str path, const char *rule,
                               const Source **source);

#endif
