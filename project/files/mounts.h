// The game's virtual tree: prefix files, which say where a folder stands in it, and the search for
// the files that a config includes. docs/class-configs.md gives the order of that search.
#ifndef PROJECT_FILES_MOUNTS_H
#define PROJECT_FILES_MOUNTS_H

#include "parser/preprocessor/includer.h"
#include "project/files/files.h"

typedef struct {
    Str prefix; // without outer backslashes
    const Folder *folder;
} Mount;

// Sorted by prefix. Those with the same one are in the order that they were found.
typedef struct {
    const Mount *const *mounts;
    size_t count;
} MountList;

// Start one as (Mounts){.files = files, .below.memory = memory}.
typedef struct {
    Files *files;
    VEC(Mount) loaded;                 // of the folders and archives that were named
    VEC(const char *) include_folders; // those named "include" that headers were taken from
    bool has_assets;                   // some model, texture or sound was seen in them
    Map below;                         // folder paths to what has been found under them
    MountList sorted;                  // `loaded`, once someone has asked
} Mounts;

void mounts_free(Mounts *mounts);

bool is_prefix_file_name(Str name);

// False if the folder has no prefix file.
bool mount_of(Files *files, const Folder *folder, Mount *mount);

// Whether a path in the game's tree is under a loaded mount, and no file there has its name with
// any extension.
bool mounts_lack(Mounts *mounts, Str path);

typedef VEC(const char *) PathList;

typedef struct {
    Mounts *mounts;
    const PathList *roots;
    const Source *entry; // the config being read
} IncludeSearch;

// `search` must outlive the result, which takes the files' lock itself.
Includer includer_for(IncludeSearch *search);

#endif
