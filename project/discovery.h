// Turns operands into units: a file is one, and a folder or an archive is searched for entry
// points.
#ifndef PROJECT_DISCOVERY_H
#define PROJECT_DISCOVERY_H

#include "project/project.h"

void discover_inputs(Project *project, const char *path);

// Takes only the configs of addons.
void discover_underlay(Project *project, const char *path, const Settings *settings);

// What a search takes a text config of this name for. ROLE_NAMED if it passes over it.
UnitRole role_of_config_text(Str name);

#endif
