// Prefix files and serverDZ.cfg are read for what they say about other files, and have no unit.
#ifndef PROJECT_FINDINGS_SIDE_FILES_H
#define PROJECT_FINDINGS_SIDE_FILES_H

#include "project/project.h"

// Adds a finding for each of them that is not saved as plain UTF-8 text.
void check_side_files(Project *project);

#endif
