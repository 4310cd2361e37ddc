// Draws the game from above, with north up and the player in the middle.
#ifndef EXAMPLES_GAME_VIEW_H
#define EXAMPLES_GAME_VIEW_H

#include <SDL.h>

#include "game.h"

enum { VIEW_WIDTH = 960, VIEW_HEIGHT = 600 };

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *ground;
    double zoom; // pixels a metre
} View;

// Paints the terrain. Call it again when the game has another bundle.
void view_paint_ground(View *view, const Game *game);

// `notice` is a line for the player, and may be "".
void view_draw(const View *view, const Game *game, const char *notice);

// What is under a pixel.
muster_point view_point(const View *view, const Game *game, int x, int y);

#endif
