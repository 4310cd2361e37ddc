// TrenchBroom's layers, as far as they decide what is compiled.
#ifndef PARSER_MAP_LAYERS_H
#define PARSER_MAP_LAYERS_H

#include "parser/map/level.h"

// Removes all that is in a layer marked "omit from export". Entities and brushes keep the numbers
// that they have in the file.
void level_omit_layers(Memory *memory, Level *level);

#endif
