// Finds and reads the shaders that a .map goes by. Each set is read once, without findings.
#ifndef PROJECT_MAPS_SHADER_SETS_H
#define PROJECT_MAPS_SHADER_SETS_H

#include "parser/map/shaders.h"
#include "project/project.h"

// Those of --shaders and muster.conf, or NULL if there are none. A path that cannot be read fails
// the project.
const ShaderSet *given_shaders(Project *project, const Settings *settings);

// Those of the game folder that the file is in, or else of all the inputs. NULL if there are none.
const ShaderSet *tree_shaders(Project *project, const QuakeFile *map);

#endif
