#include "script.h"

#include <stdio.h>

static void list_group(const Game *game, const char *title, uint64_t group)
{
    const muster_member *member;
    for (size_t i = 0; (member = muster_crowd_member(game->crowd, group, i)); i++)
        printf("%s %.17g %.17g\n", title, member->position.x, member->position.y);
}

static void list(const Game *game, const char *notice)
{
    const Progress *progress = &game->progress;
    printf("notice %s\n", notice);
    printf("tick %" SDL_PRIu64 "\n", progress->ticks);
    printf("player %.17g %.17g\n", progress->player.x, progress->player.y);
    printf("formation %s\n", muster_crowd_group(game->crowd, progress->squad)->pattern);
    list_group(game, "squad", progress->squad);
    const muster_animal *animal;
    for (size_t i = 0; (animal = muster_world_live_animal(game->world, i)); i++) {
        printf("animal %.17g %.17g %" SDL_PRIu64 " %s\n", animal->x, animal->y, animal->id,
               animal->species);
    }
    for (size_t i = 0; i < game->troop_count; i++) {
        const muster_patrol *patrol = muster_world_patrol(game->world, game->troops[i].patrol);
        if (patrol) {
            printf("patrol %.17g %.17g %" SDL_PRIu64 " %s %s\n", patrol->leader.x, patrol->leader.y,
                   patrol->id, patrol->faction, patrol->name);
        }
        list_group(game, "soldier", game->troops[i].group);
    }
    puts("end");
    fflush(stdout);
}

static void save_picture(const View *view, const Game *game, const char *notice, const char *path)
{
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, VIEW_WIDTH, VIEW_HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    view_draw(view, game, notice);
    if (!picture ||
        SDL_RenderReadPixels(view->renderer, &picture->clip_rect, picture->format->format,
                             picture->pixels, picture->pitch) != 0 ||
        SDL_SaveBMP(picture, path) != 0) {
        SDL_Log("%s: %s", path, SDL_GetError());
    }
    SDL_FreeSurface(picture);
}

static void push_key(Uint32 type, const char *name)
{
    SDL_PushEvent(
        &(SDL_Event){.key = {.type = type, .keysym.scancode = SDL_GetScancodeFromName(name)}});
}

static void push_click(const char *place)
{
    SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONDOWN}};
    char *rest = NULL;
    click.button.x = (Sint32)SDL_strtol(place, &rest, 10);
    click.button.y = SDL_atoi(rest);
    SDL_PushEvent(&click);
}

int script_obey(const View *view, const Game *game, const char *notice)
{
    char word[16];
    char rest[256] = "";
    if (scanf("%15s", word) != 1) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        return 0;
    }
    if (getchar() == ' ' && scanf("%255[^\n]", rest) != 1) rest[0] = '\0';

    if (SDL_strcmp(word, "wait") == 0) return (int)(SDL_atof(rest) * TICKS_PER_SECOND + 0.5);
    if (SDL_strcmp(word, "down") == 0) {
        push_key(SDL_KEYDOWN, rest);
    } else if (SDL_strcmp(word, "up") == 0) {
        push_key(SDL_KEYUP, rest);
    } else if (SDL_strcmp(word, "click") == 0) {
        push_click(rest);
    } else if (SDL_strcmp(word, "list") == 0) {
        list(game, notice);
    } else if (SDL_strcmp(word, "picture") == 0) {
        save_picture(view, game, notice, rest);
    } else {
        SDL_Log("'%s' is not a command of a script", word);
    }
    return 0;
}
