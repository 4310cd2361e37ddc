// Finds the files that a config includes. docs/class-configs.md gives the order of the search.
#ifndef PROJECT_FILES_INCLUDES_H
#define PROJECT_FILES_INCLUDES_H

#include "parser/preprocessor/includer.h"
#include "project/files/mounts.h"

typedef VEC(const char *) PathList;

typedef struct {
    Mounts *mounts;
    const PathList *roots;
    const Source *entry; // the config being read
} IncludeSearch;

// `search` must outlive the result, which takes the files' lock itself.
Includer includer_for(IncludeSearch *search);

#endif
