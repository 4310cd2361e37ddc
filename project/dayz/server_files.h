// A server's JSON other than its patrol settings. The steps of the pipeline are in project/steps.h.
#ifndef PROJECT_DAYZ_SERVER_FILES_H
#define PROJECT_DAYZ_SERVER_FILES_H

#include "project/project.h"

// A check forgets the sound files that nothing refers to. This reads them again, so that each unit
// of JSON that can be read has its source and its document. False if memory ran out.
bool json_units_recall(Project *project);

#endif
