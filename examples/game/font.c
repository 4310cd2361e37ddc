#include "font.h"

enum { DOTS = 5, DOT_PIXELS = 2, GLYPHS_PER_BAND = 15 };

static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-_/'? ";

static const char *const sheet[][DOTS] = {
    {
        ".###. ####. .#### ####. ##### ##### .#### #...# .###. ....# #...# #.... #...# #...# .###.",
        "#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...#",
        "##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.# #...#",
        "#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..## #...#",
        "#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...# #...# .###.",
    },
    {
        "####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### .###. ..#.. ####. ####.",
        "#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #..## .##.. ....# ....#",
        "####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #.#.# ..#.. .###. .###.",
        "#.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#... ##..# ..#.. #.... ....#",
        "#.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###. ##### ####.",
    },
    {
        "#..#. ##### .###. ##### .###. .###. ..... ..... ..... ..... ..... ....# ..#.. .###. .....",
        "#..#. #.... #.... ....# #...# #...# ..... ..... ..#.. ..... ..... ...#. ..#.. #...# .....",
        "##### ####. ####. ...#. .###. .#### ..... ..... ..... .###. ..... ..#.. ..... ..##. .....",
        "...#. ....# #...# ..#.. #...# ....# ..... ..#.. ..#.. ..... ..... .#... ..... ..... .....",
        "...#. ####. .###. ..#.. .###. .###. ..#.. .#... ..... ..... ##### #.... ..... ..#.. .....",
    },
};

static void draw_glyph(SDL_Renderer *renderer, SDL_FPoint at, char character)
{
    const char *known = SDL_strchr(characters, SDL_toupper((unsigned char)character));
    const ptrdiff_t glyph = (known ? known : SDL_strchr(characters, '?')) - characters;
    SDL_FRect dots[DOTS * DOTS];
    int count = 0;
    for (int y = 0; y < DOTS; y++) {
        const char *row = sheet[glyph / GLYPHS_PER_BAND][y] + glyph % GLYPHS_PER_BAND * (DOTS + 1);
        for (int x = 0; x < DOTS; x++) {
            if (row[x] != '#') continue;
            dots[count++] = (SDL_FRect){at.x + (float)(x * DOT_PIXELS),
                                        at.y + (float)(y * DOT_PIXELS), DOT_PIXELS, DOT_PIXELS};
        }
    }
    SDL_RenderFillRectsF(renderer, dots, count);
}

void font_draw(SDL_Renderer *renderer, SDL_FPoint at, const char *text, SDL_Color colour)
{
    for (; *text; text++) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        draw_glyph(renderer, (SDL_FPoint){at.x + 1, at.y + 1}, *text);
        SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
        draw_glyph(renderer, at, *text);
        at.x += FONT_WIDTH;
    }
}
