// How much of a project was checked, and what was not.
#ifndef PROJECT_FINDINGS_COVERAGE_H
#define PROJECT_FINDINGS_COVERAGE_H

#include "project/project.h"

enum { MOST_OMISSIONS = 16 };

typedef struct {
    size_t files;
    size_t partial_files;      // of those: configs without a header, and maps without their shaders
    size_t skipped_statements; // in those configs
    // What was not checked and how to supply it, each fit to follow "Not checked: ".
    const char *omissions[MOST_OMISSIONS];
    size_t omission_count;
} Coverage;

Coverage project_coverage(Arena *arena, const Project *project);

#endif
