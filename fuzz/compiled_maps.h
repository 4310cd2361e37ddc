// The example map as the map compilers would leave it, for seeds.
#ifndef FUZZ_COMPILED_MAPS_H
#define FUZZ_COMPILED_MAPS_H

#include "base/str.h"

Str example_bsp(void);

// Of version 4, and made for that .bsp.
Str example_aas(void);

// A copy of a version 4 .aas that claims to be made for the .bsp, if that can be read.
Str aas_fitted_to(Str aas, Str bsp);

#endif
