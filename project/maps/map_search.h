// Finds Quake 3 files among the inputs.
#ifndef PROJECT_MAPS_MAP_SEARCH_H
#define PROJECT_MAPS_MAP_SEARCH_H

#include "project/project.h"

// Takes a file that was met in a folder, if its content bears out its name.
void search_quake_entry(Project *project, const char *path, const Settings *settings);

// False if the operand is no such file.
bool search_quake_operand(Project *project, const char *path, const Settings *settings);

// For a path that leads into a .pk3, the archive's own path. Otherwise NULL.
const char *pak_around(Arena *arena, const char *path);

void search_pak_member(Project *project, const char *pak_path, const char *path,
                       const Settings *settings);

#endif
