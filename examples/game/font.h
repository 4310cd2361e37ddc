// A tiny font of capitals, so that the game needs no font file or library.
#ifndef EXAMPLES_GAME_FONT_H
#define EXAMPLES_GAME_FONT_H

#include <SDL.h>

enum { FONT_WIDTH = 12, FONT_HEIGHT = 10 }; // pixels of a character, with the gap after it

// `at` is the top left corner. A character that the font lacks is drawn as "?".
void font_draw(SDL_Renderer *renderer, SDL_FPoint at, const char *text, SDL_Color colour);

#endif
