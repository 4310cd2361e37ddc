// What the game can hold of a map. Each function returns NULL, or the limit that is passed, fit to
// follow "because ". Running out of memory is left to the caller.
#ifndef COMPILE_MAPS_GAME_LIMITS_H
#define COMPILE_MAPS_GAME_LIMITS_H

#include "parser/map/aas.h"
#include "parser/map/level.h"

// Of a .bsp.
const char *level_past_game_limit(Arena *arena, const Level *level);

const char *areas_past_game_limit(Arena *arena, const Aas *aas);

#endif
