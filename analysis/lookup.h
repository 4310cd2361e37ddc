// Finds a value or a class by its path, such as 'A >> B >> name', in a project's merged configs.
#ifndef ANALYSIS_LOOKUP_H
#define ANALYSIS_LOOKUP_H

#include "project/project.h"

typedef struct {
    Assembly *assembly;  // that it was looked for in
    const Class *holder; // that its last name was looked up in; NULL for the root
    Found member;
    const char *failure; // NULL if it was found; otherwise it says which name is not there
} Lookup;

// The project must have a main assembly.
Lookup lookup_member(Arena *arena, const Project *project, Str path);

#endif
