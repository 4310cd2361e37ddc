// The part of the pipeline that follows what configs name outside themselves: files and strings.
// steps.h declares its entry points.
#ifndef PROJECT_CONFIGS_REFERENCES_H
#define PROJECT_CONFIGS_REFERENCES_H

#include "project/files/game_paths.h"
#include "project/project.h"

// Whether the rules on references apply to it. They need the folder around it.
bool unit_is_followed(const Unit *unit);

// Replaces the list with the unit's references. The unit must be a config with a tree.
void unit_references(Arena *arena, const Unit *unit, References *references);

// The folder that the unit's relative paths start at, if it is a part of a mission. Or NULL.
const Folder *unit_mission_folder(Project *project, const Unit *unit);

// The searched folder that it was found in, or NULL.
SearchedFolder *unit_searched_folder(const Project *project, const Unit *unit);

// Adds the mounts that the unit's own paths show, unless a prefix file has given it one.
void infer_prefixes(Project *project, const Unit *unit, const References *references);

// Missing files are gathered from all units first, since only the whole shows whether they are
// mistakes or were left out of the tree.
typedef struct FileCheck FileCheck;

// NULL if memory ran out. What it keeps lives in `arena`.
FileCheck *file_check_new(Project *project, Arena *arena);
void file_check_add(FileCheck *check, Unit *unit, const References *references);

// Reports, and frees the check.
void file_check_finish(FileCheck *check);

// Reports calls of the mod's own functions that nothing defines. The project's strings must have
// been indexed, since that finds the absent addons.
void check_function_calls(Project *project, Arena *arena);

// Looks in the project's own tables, and then in those of its bases and excluded paths, which are
// read when first needed. NULL if none has the key.
const StringKey *project_string(Project *project, Str name);

#endif
