// Makes an archive a folder of the file provider, at the archive's own path. A member is unpacked
// when it is first read.
#ifndef PROJECT_FILES_ARCHIVES_H
#define PROJECT_FILES_ARCHIVES_H

#include "project/files/files.h"

typedef struct {
    const Source *source; // the whole file; NULL if it cannot be read
    const char *fault;    // why it cannot be read or opened, or NULL
    Pbo pbo;
    const Folder *folder; // once it is opened
} Archive;

// NULL if memory ran out.
const Archive *archive_open(Files *files, const char *path);

#endif
