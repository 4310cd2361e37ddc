// Point files: a path through a map, which Radiant and TrenchBroom draw as a line.
#ifndef CLI_CHECK_POINT_FILES_H
#define CLI_CHECK_POINT_FILES_H

#include "base/diagnostic.h"

// Writes one into `folder` for each finding that has a trail, or none if one of them would
// replace a file of another kind. False after reporting a failure.
bool write_point_files(const Diagnostics *diagnostics, const char *folder);

#endif
