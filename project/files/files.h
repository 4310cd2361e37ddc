// The one provider of sources: disk, archive members and text that is handed in.
// Each file is read, and each folder listed, once.
#ifndef PROJECT_FILES_FILES_H
#define PROJECT_FILES_FILES_H

#include "base/map.h"
#include "base/os/os.h"
#include "parser/archive/pbo.h"
#include "parser/preprocessor/outline.h"
#include "project/files/dependencies.h"

typedef struct {
    const Source *source; // NULL if it cannot be read
    OsError error;
    const Outline *outline; // once someone has asked
    const char *archive;    // for a member: its archive's path, and its entry until it is unpacked
    const PboEntry *entry;
    bool is_asked_for; // which text that was handed in need not be
} File;

typedef struct Folder {
    const char *path;
    OsListing listing; // empty if it cannot be read
    OsError error;
    Str prefix;                   // of an archive, which is a folder here
    const struct Folder *parent;  // once someone has asked; itself at the top
    FolderDependency *dependency; // or NULL
} Folder;

// Start one with files_new. Whatever it returns lives as long as `arena`.
typedef struct {
    Arena *arena;
    Map files;
    Map folders;
    VEC(File *) handed_in;
    VEC(Str) mapped;
    OsLock *lock; // while units are being read, hold it to call anything that takes a Files
    Dependencies *dependencies; // told of all that is taken from the disk; or NULL
} Files;

Files files_new(Arena *arena);
void files_free(Files *files);

// These return NULL only if memory ran out.
const File *files_read(Files *files, const char *path);
const Folder *files_folder(Files *files, Str path);

// The record of a path, without reading it. From now on, files_has_read says yes.
const File *files_record(Files *files, const char *path);

// Makes `bytes`, which a NUL must follow, the content of a path, whatever the disk has there. That
// holds too if the file is reached through a link to one of its folders.
void files_put(Files *files, const char *path, Str bytes);

// Takes a source that was read apart, and lives as long as `arena`, as the content of its path.
// Nothing changes if that path has been read already.
void files_adopt(Files *files, const Source *source);

// NULL if the file cannot be read.
const Outline *files_outline(Files *files, const char *path);

// Whether the path leads to a file that has been read, under any name.
bool files_has_read(const Files *files, const char *path);

// NULL at the top of the file system.
const Folder *files_parent(Files *files, const Folder *folder);

// For whoever goes through the entries, and so depends on any that comes or goes. Empty for NULL.
OsListing folder_scan(const Folder *folder);

// The index of the first entry that does not sort before the name. Those that start with the name,
// in any letter case, follow from there.
size_t folder_position(const Folder *folder, Str name);

// The entry of that name in any letter case, the exact spelling first. NULL if there is none.
const OsEntry *folder_entry(const Folder *folder, Str name);

// The sub-folder of that name in any letter case, or NULL.
const Folder *files_child(Files *files, const Folder *folder, Str name);

typedef struct {
    const char *path; // NULL if there is no such file
    bool has_folder;  // at least its folder is there
    bool differs_in_case;
} Resolved;

// Follows a relative path as Windows does: either separator, any letter case.
Resolved files_resolve(Files *files, const Folder *folder, Str relative);

#endif
