// Finds Quake 3 files among the inputs.
#ifndef PROJECT_MAPS_MAP_SEARCH_H
#define PROJECT_MAPS_MAP_SEARCH_H

#include "project/project.h"

// A file that was only found is taken if its content bears out its name.
void search_quake_file(Project *project, const char *path, FileKind kind, const Settings *settings,
                       bool is_named);

// For a path that leads into a .pk3, the archive's own path. Otherwise NULL.
const char *pak_around(Arena *arena, const char *path);

void search_pak_member(Project *project, const char *pak_path, const char *path,
                       const Settings *settings);

#endif
