// Says where the preprocessor had to guess what the game does.
#ifndef CLI_GUESSES_H
#define CLI_GUESSES_H

#include "project/unit.h"

// Reports each guessed branch of a config, and each built-in whose name is left in `result`.
// Returns how many there are.
size_t report_guesses(Arena *arena, const Unit *unit, Str result);

#endif
