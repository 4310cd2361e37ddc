// Visits a tree of folders, in an order that is the same on every machine.
#ifndef PROJECT_FILES_WALK_H
#define PROJECT_FILES_WALK_H

#include "project/files/files.h"

// Returns false to leave out what is under the folder.
typedef bool FolderVisitor(void *context, const Folder *folder);

// Parents come before their children. Hidden folders are left out, and a folder that links lead
// to more than once is visited once.
void walk_folders(Files *files, const Folder *top, FolderVisitor *visit, void *context);

#endif
