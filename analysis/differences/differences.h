// What an edit changes in effect: between two versions of a server, a mod or a file.
#ifndef ANALYSIS_DIFFERENCES_DIFFERENCES_H
#define ANALYSIS_DIFFERENCES_DIFFERENCES_H

#include "analysis/differences/changes.h"
#include "project/project.h"

// One side of the comparison.
typedef struct {
    const Project *project; // opened on that path alone, to STAGE_MERGE or STAGE_CHECK
    const char *path;
} Version;

// Whether its findings say why it cannot be compared: the shape of a file is in doubt.
bool version_is_unclear(Version version);

// Neither may be unclear, or have several files of patrol settings. False if it is refused.
bool differences_find(Changes *changes, Version old, Version new);

#endif
