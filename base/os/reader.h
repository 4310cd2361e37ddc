// Reading a file of any size in pieces, while another program may still be writing it.
#ifndef BASE_OS_READER_H
#define BASE_OS_READER_H

#include "base/os/os.h"

// Each system uses the fields that it needs.
typedef struct {
    const char *path;
    uint64_t offset;
    int descriptor;
    void *handle;
} OsReader;

// Opens a regular file. `path` must outlive the reader. After an error there is nothing to close.
OsError os_reader_open(OsReader *reader, const char *path);

// Reads the next bytes, at most `*size` and less than 2 GiB, and sets that to their count. It is 0
// at the end of the file.
OsError os_reader_take(OsReader *reader, char *bytes, size_t *size);

void os_reader_close(OsReader *reader);

#endif
