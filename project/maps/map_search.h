// Finds Quake 3 files, and puts them together into maps. docs/map-files.md has the rules.
#ifndef PROJECT_MAPS_MAP_SEARCH_H
#define PROJECT_MAPS_MAP_SEARCH_H

#include "project/project.h"

// A file that was only found is taken if its content bears out its name.
void search_quake_file(Project *project, const char *path, FileKind kind, const Settings *settings,
                       bool is_named);

// For a path that leads into a .pk3, the archive's own path. Otherwise NULL.
const char *pak_around(Arena *arena, const char *path);

// The part of `path` after the archive may have wildcards.
void search_pak_member(Project *project, const char *pak_path, const char *path,
                       const Settings *settings);

// Once all is found: adds a unit for each map and each file of shaders.
void pair_map_files(Project *project);

#endif
