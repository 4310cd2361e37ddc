// The game's virtual tree: prefix files, which say where a folder stands in it, and the search for
// the files that a config includes. docs/class-configs.md gives the order of that search.
#ifndef PROJECT_FILES_MOUNTS_H
#define PROJECT_FILES_MOUNTS_H

#include "parser/preprocessor/includer.h"
#include "project/files/files.h"

typedef struct {
    Str prefix; // without outer backslashes
    const Folder *folder;
    bool is_base;      // it came by --base
    bool is_inferred;  // no prefix file says so
    bool is_whole_mod; // the folder holds all addons whose prefixes start so
} Mount;

// A folder that the search for inputs has been through.
typedef struct SearchedFolder {
    const Folder *folder;
    struct SearchedFolder *parent; // NULL for one that was named, and for an archive
    Str name;
    bool is_base;
    bool is_in_addon;          // it has a config, or a folder above it has
    bool is_under_prefix_file; // likewise
    bool has_prefix;           // of its own, be it only inferred
} SearchedFolder;

// Sorted by prefix. Those with the same one are in the order that they were found.
typedef struct {
    const Mount *const *mounts;
    size_t count;
} MountList;

// Start one with mounts_new.
typedef struct {
    Files *files;
    VEC(Mount) loaded;                 // of the folders and archives that were named
    VEC(Mount) inferred;               // includes do not go by these
    VEC(const char *) include_folders; // those named "include" that headers were taken from
    VEC(SearchedFolder *) searched;    // in the order of the search
    Map searched_by_path;
    Map inferred_names; // a set, so that each is there once
    Map below;          // folder paths to what has been found under them
    MountList sorted;   // `loaded`, once someone has asked
    MountList all;      // the same with `inferred`
} Mounts;

Mounts mounts_new(Files *files);
void mounts_free(Mounts *mounts);

bool is_prefix_file_name(Str name);

// False if the folder has no prefix file.
bool mount_of(Files *files, const Folder *folder, Mount *mount);

// Records a folder of the search, and its mount if it has one. Parents come first.
void mounts_add_searched(Mounts *mounts, const Folder *folder, bool is_top, bool is_base);

// NULL if the search has not been there.
SearchedFolder *mounts_searched(const Mounts *mounts, Str path);

// Gives a folder a prefix that no file states.
void mounts_infer(Mounts *mounts, SearchedFolder *folder, Str prefix);

MountList mounts_all(Mounts *mounts);

// Takes the prefix off a path in the game's tree. False if the path is not under it.
bool mount_strip_prefix(Str prefix, Str *path);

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

typedef VEC(const char *) PathList;

typedef struct {
    Mounts *mounts;
    const PathList *roots;
    const Source *entry; // the config being read
} IncludeSearch;

// `search` must outlive the result, which takes the files' lock itself.
Includer includer_for(IncludeSearch *search);

#endif
