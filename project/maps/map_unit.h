// The part of the pipeline for Quake 3: a map's files are read, modelled and checked together.
#ifndef PROJECT_MAPS_MAP_UNIT_H
#define PROJECT_MAPS_MAP_UNIT_H

#include "parser/map/contents.h"
#include "project/project.h"

typedef struct MapParts {
    Str name;
    const QuakeFile *files[QUAKE_MAP + 1]; // by kind; any may be NULL, but not all
    ShaderSources shaders;                 // the .bsp's are added when it is read
} MapParts;

static inline size_t map_parts_count(const MapParts *parts)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(parts->files); i++) count += parts->files[i] != NULL;
    return count;
}

// For a unit of ROLE_MAP, ROLE_SHADERS or ROLE_PAK. Of a map only the findings and the text of its
// source remain, unless it is the project's only one.
void quake_unit_process(Unit *unit, const Project *project);

#endif
