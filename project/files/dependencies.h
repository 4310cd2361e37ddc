// What a piece of work took from the disk, and whether the disk has changed since.
//
// A file's status is noted before the file is read, so a save during the work shows as a change.
// A folder is compared by its entries, and only by those that the work could have used: the names
// that it looked up, found or not, and any name if it scanned the folder. So a missing include that
// turns up is a change, and a new file beside some folder on the way to muster.conf is not.
//
// The functions that note something may be called on any thread, and do nothing if given NULL.
#ifndef PROJECT_FILES_DEPENDENCIES_H
#define PROJECT_FILES_DEPENDENCIES_H

#include "base/os/os.h"

typedef struct Dependencies Dependencies;
typedef struct FolderDependency FolderDependency;

// NULL if memory ran out.
Dependencies *dependencies_new(const Memory *memory);
void dependencies_free(Dependencies *dependencies);

// Whether something could not be noted, for want of memory.
bool dependencies_ran_out(const Dependencies *dependencies);

bool dependencies_are_empty(const Dependencies *dependencies);

// Call it before the file is read. The path may be missing, or a folder that only has to be there.
void dependencies_add_file(Dependencies *dependencies, const char *path);

// Whether a file is an input, judged by what is in it now. `hint` is the caller's own.
typedef bool InputTest(Arena *scratch, const char *path, int hint);

// The same for a file that is only looked into. Unless it is added as a file too, a change to it
// counts only if it then passes the test.
void dependencies_add_candidate(Dependencies *dependencies, const char *path, InputTest *test,
                                int hint);

// For work that has edited some files, and will now read them all again.
void dependencies_forget_files(Dependencies *dependencies);

// The work writes this file or folder, so a scan does not count an entry of that name.
void dependencies_add_output(Dependencies *dependencies, const char *path);

// Keeps a copy of the listing that the work was given. NULL if memory ran out.
FolderDependency *dependencies_add_folder(Dependencies *dependencies, const char *path,
                                          OsListing listing);

// The work looked for this name, in any letter case.
void dependency_add_name(FolderDependency *folder, Str name);

// The work went through all entries. Hidden ones, and editors' backups, still do not count.
void dependency_add_scan(FolderDependency *folder);

typedef enum { DISK_EDITED, DISK_ADDED, DISK_REMOVED } DiskChangeKind;

typedef struct {
    uint64_t digest;     // of all that differs, as it is now; 0 if nothing does
    const char *path;    // one thing that differs, or NULL
    DiskChangeKind kind; // of that one
} DiskChanges;

// Compares the disk with what the work saw, once that has ended. The path lasts as long as both
// `dependencies` and `arena`.
DiskChanges dependencies_compare(Dependencies *dependencies, Arena *arena);

#endif
