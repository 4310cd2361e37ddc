// Removes the reachabilities that no route uses.
#ifndef COMPILE_MAPS_REACHABILITIES_PRUNE_H
#define COMPILE_MAPS_REACHABILITIES_PRUNE_H

#include "parser/map/aas.h"
#include "parser/map/level.h"

// Leaves the areas that bots do not mean to go to with just a way out. A map without spawn points
// and items stays as it is. False if memory ran out.
bool reachabilities_prune(Arena *scratch, const Level *level, Aas *aas);

#endif
