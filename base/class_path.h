// Paths through a class config, as the game's scripts write them: CfgWorlds >> "Stratis" >>
// mapSize.
#ifndef BASE_CLASS_PATH_H
#define BASE_CLASS_PATH_H

#include "base/str.h"

// Drops a leading configFile or missionConfigFile.
Str class_path_without_root(Str path);

// Takes the next name off `rest`, without its spaces and quotes. '/' separates names as '>>' does.
// False at the end of the path.
bool class_path_next(Str *rest, Str *name);

// An order in which paths that name the same thing are equal.
int class_path_compare(Str a, Str b);

#endif
