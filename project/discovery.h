// Turns the request's operands into units: a file is one, a folder or an archive is searched, and a
// scenario that is the only operand stands for all that it loads.
#ifndef PROJECT_DISCOVERY_H
#define PROJECT_DISCOVERY_H

#include "project/project.h"

void discover(Project *project);

#endif
