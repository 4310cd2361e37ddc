// Plays the game from standard input, for tests and pictures. A line is one of:
//
//     down KEY, up KEY    by SDL's name for it, such as "W" or "Left Shift"
//     click X Y
//     wait SECONDS
//     list                prints where everyone is, and then "end"
//     picture FILE.bmp
//
// Input goes through SDL's queue of events, as a player's does. The game ends with the script.
#ifndef EXAMPLES_GAME_SCRIPT_H
#define EXAMPLES_GAME_SCRIPT_H

#include "view.h"

// Obeys the next line, and returns the number of ticks that are to pass.
int script_obey(const View *view, const Game *game, const char *notice);

#endif
