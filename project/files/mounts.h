// Prefix files, which say where a folder stands in the game's virtual tree.
#ifndef PROJECT_FILES_MOUNTS_H
#define PROJECT_FILES_MOUNTS_H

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

// Those in the folder and everywhere under it.
MountList mounts_below(Mounts *mounts, const Folder *folder);

// Those of the folder's own sub-folders.
MountList mounts_of_children(Mounts *mounts, const Folder *folder);

MountList mounts_loaded(Mounts *mounts);

// The mounts that a path in the game's tree lies under, shortest prefix first.
// Start one as (MountMatches){.list = list, .path = path}.
typedef struct {
    MountList list;
    Str path;
    size_t prefix_length; // how much of the path is being tried as a prefix
    size_t next;          // in the list
} MountMatches;

// The next of them, with `rest` set to the path inside it. NULL at the end.
const Mount *mount_matches_next(MountMatches *matches, Str *rest);

// Whether a path in the game's tree is under a loaded mount, and no file there has its name with
// any extension.
bool mounts_lack(Mounts *mounts, Str path);

// Takes the prefix off a virtual path. False if the path is not under it.
bool mount_strip(const Mount *mount, Str *path);

#endif
