// What is known about the game's own content, for when its configs are not loaded.
#ifndef COMPILE_CONFIGS_STOCK_H
#define COMPILE_CONFIGS_STOCK_H

#include "runtime/tables.h"

bool is_stock_world(Str name);

// HABITAT_ANY for birds, insects, litter and anything that is not the game's.
Habitat stock_habitat(Str species);

// The game's own spelling of one of its species. Empty for any other name.
Str stock_species(Str name);

#endif
