// The path that every front end shares: find the inputs and their settings, read each on its own,
// finish each subject across its files, and gather the findings.
#ifndef PROJECT_PIPELINE_H
#define PROJECT_PIPELINE_H

#include "project/bundles.h"

// Uses the allocator of `memory`. The request is needed only during the call.
// Returns NULL if memory ran out.
Project *project_open(const Memory *memory, const ProjectRequest *request);
void project_free(Project *project);

#endif
