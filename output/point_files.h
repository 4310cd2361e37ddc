// Point files: a path through a map, which Radiant and TrenchBroom draw as a line.
#ifndef OUTPUT_POINT_FILES_H
#define OUTPUT_POINT_FILES_H

#include "base/diagnostic.h"

typedef struct {
    const char *path;
    const Trail *trail;
} PointFile;

typedef VEC(PointFile) PointFiles;

// The files to write into `folder`, for the findings that have a trail. Their paths live in
// `arena`.
PointFiles point_files_list(Arena *arena, const Diagnostics *diagnostics, const char *folder);

void point_file_append(Buffer *out, const Trail *trail);

#endif
