// Trees of folders in the file provider: those that archives hold, and the walk through any.
#ifndef PROJECT_FILES_FOLDERS_H
#define PROJECT_FILES_FOLDERS_H

#include "project/files/files.h"

typedef struct {
    const Source *source; // the whole file; NULL if it cannot be read
    const char *fault;    // why it cannot be read or opened, or NULL
    Pbo pbo;
    const Folder *folder; // once it is opened
} Archive;

// Makes an archive a folder of the file provider, at the archive's own path. A member is unpacked
// when it is first read. NULL if memory ran out.
const Archive *archive_open(Files *files, const char *path);

// Returns false to leave out what is under the folder.
typedef bool FolderVisitor(void *context, const Folder *folder);

// The order is the same on every machine, with parents before their children. Hidden folders are
// left out, and a folder that links lead to more than once is visited once.
void walk_folders(Files *files, const Folder *top, FolderVisitor *visit, void *context);

#endif
