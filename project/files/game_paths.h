// Follows the paths that configs name, through the mounts or from a mission's folder.
#ifndef PROJECT_FILES_GAME_PATHS_H
#define PROJECT_FILES_GAME_PATHS_H

#include "compile/configs/resources.h"
#include "project/files/mounts.h"

// How far a path leads from one folder.
typedef struct {
    const Folder *root;
    Str inner;            // the part of the path that starts there
    const Folder *folder; // the last on the way that exists
    const OsEntry *entry; // in that, what the path names; or NULL
    Str missing;          // from the first part that is not there to the end
    bool is_packed;       // by a tool that converts sources, as a mission is not
} Descent;

// Whether it is a folder that is missing, and not only the last part.
bool descent_lacks_folder(const Descent *descent);

// A source that the packer converts stands for its product, as a .png does for a .paa. Without an
// extension, `implied` lists those that the game adds; if that is NULL, any name that starts so
// will do.
Descent path_descend(Files *files, const Folder *root, Str inner, const char *implied,
                     bool is_packed);

typedef enum {
    PATH_FOUND,
    PATH_MISSING,
    PATH_OUTSIDE, // the game or another mod may have it
} PathStatus;

typedef struct {
    PathStatus status;
    Descent descent; // not set for a path that is outside
    Str meant;       // for a missing one, a whole path that exists and is much like it; or empty
    bool is_moved;   // that has the same name, in another folder
} PathAnswer;

// Start one with path_search_new.
typedef struct {
    Mounts *mounts;
    Arena *arena;       // for the answers' texts
    Map by_name;        // the searched folders' entries, once a path is missing
    size_t comparisons; // left for finding near misses, so that many paths stay quick
} PathSearch;

PathSearch path_search_new(Mounts *mounts, Arena *arena);
void path_search_free(PathSearch *search);

// `mission` is the folder of the mission that has the reference, or NULL.
PathAnswer path_search_find(PathSearch *search, const Reference *reference, const Folder *mission);

#endif
