#include "view.h"

#include "font.h"

enum { GROUND_PIXELS = 512, GRID_METRES = 50, MAP_SIDE = 160, MARGIN = 8 };

static const SDL_Color white = {255, 255, 255, 255};
static const SDL_Color black = {0, 0, 0, 255};
static const SDL_Color shadow = {0, 0, 0, 170};
static const SDL_Color squad_colour = {90, 240, 230, 255};
static const SDL_Color animal_colour = {255, 240, 170, 255};

// Servers add factions of their own, which are grey.
static SDL_Color faction_colour(const char *faction)
{
    static const struct {
        const char *name;
        SDL_Color colour;
    } factions[] = {{"East", {255, 80, 70, 255}},
                    {"West", {90, 150, 255, 255}},
                    {"Raiders", {255, 160, 40, 255}},
                    {"Civilian", {220, 130, 255, 255}}};
    for (size_t i = 0; i < SDL_arraysize(factions); i++) {
        if (SDL_strcasecmp(faction, factions[i].name) == 0) return factions[i].colour;
    }
    return (SDL_Color){200, 200, 200, 255};
}

// The ground

static SDL_Color shaded(SDL_Color colour, double light)
{
    light = SDL_clamp(light, 0.4, 1.3);
    return (SDL_Color){(Uint8)(colour.r * light), (Uint8)(colour.g * light),
                       (Uint8)(colour.b * light), 255};
}

// Water by its depth, and land by its slope towards a sun in the north-west.
static SDL_Color ground_colour(const Game *game, double x, double y)
{
    const muster_terrain *terrain = muster_bundle_terrain(game->bundle);
    const muster_extent *extent = muster_terrain_extent(terrain);
    const double height = muster_terrain_height(terrain, x, y);
    const double altitude = height - extent->sea_level;
    if (altitude < 0) return shaded((SDL_Color){50, 110, 160, 255}, 1 + altitude / 60);

    SDL_Color colour = {80, 120, 65, 255};
    if (muster_navigator_area(game->navigator, (muster_point){x, y, height}) == 0)
        colour = (SDL_Color){125, 120, 110, 255};
    if (altitude < 2) colour = (SDL_Color){180, 170, 125, 255};
    const double rise = height - muster_terrain_height(terrain, x - extent->cell, y + extent->cell);
    const bool is_in_band = (int)(altitude / 5) % 2 == 1; // so that contours show
    return shaded(colour, (is_in_band ? 1.06 : 1) + 1.2 * rise / extent->cell);
}

void view_paint_ground(View *view, const Game *game)
{
    const muster_extent *extent = muster_terrain_extent(muster_bundle_terrain(game->bundle));
    if (!view->ground) {
        view->ground = SDL_CreateTexture(view->renderer, SDL_PIXELFORMAT_RGBA32,
                                         SDL_TEXTUREACCESS_STATIC, GROUND_PIXELS, GROUND_PIXELS);
    }
    for (int row = 0; view->ground && row < GROUND_PIXELS; row++) {
        SDL_Color pixels[GROUND_PIXELS];
        for (int column = 0; column < GROUND_PIXELS; column++) {
            pixels[column] = ground_colour(game, extent->east * (column + 0.5) / GROUND_PIXELS,
                                           extent->north * (1 - (row + 0.5) / GROUND_PIXELS));
        }
        SDL_UpdateTexture(view->ground, &(SDL_Rect){0, row, GROUND_PIXELS, 1}, pixels,
                          sizeof pixels);
    }
}

// Places

// A part of the screen that shows the terrain: the main view, or the map in the corner.
typedef struct {
    SDL_Renderer *renderer;
    double left, bottom; // the pixel of the terrain's south-west corner
    double zoom;
} Frame;

static Frame main_frame(const View *view, const Game *game)
{
    return (Frame){.renderer = view->renderer,
                   .left = VIEW_WIDTH / 2.0 - game->progress.player.x * view->zoom,
                   .bottom = VIEW_HEIGHT / 2.0 + game->progress.player.y * view->zoom,
                   .zoom = view->zoom};
}

muster_point view_point(const View *view, const Game *game, int x, int y)
{
    const Frame frame = main_frame(view, game);
    return (muster_point){(x - frame.left) / frame.zoom, (frame.bottom - y) / frame.zoom, 0};
}

static SDL_FPoint pixel_of(const Frame *frame, muster_point at)
{
    return (SDL_FPoint){(float)(frame->left + at.x * frame->zoom),
                        (float)(frame->bottom - at.y * frame->zoom)};
}

static void fill(SDL_Renderer *renderer, SDL_FRect box, SDL_Color colour)
{
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(renderer, &box);
}

static void draw_dot(const Frame *frame, muster_point at, float radius, SDL_Color colour)
{
    const SDL_FPoint middle = pixel_of(frame, at);
    const SDL_FRect dot = {middle.x - radius, middle.y - radius, 2 * radius, 2 * radius};
    fill(frame->renderer, (SDL_FRect){dot.x - 1, dot.y - 1, dot.w + 2, dot.h + 2}, black);
    fill(frame->renderer, dot, colour);
}

static void draw_label(const Frame *frame, muster_point at, const char *text, SDL_Color colour)
{
    const SDL_FPoint pixel = pixel_of(frame, at);
    font_draw(frame->renderer, (SDL_FPoint){pixel.x + 9, pixel.y - 18}, text, colour);
}

// Only the part of the texture that is in sight is stretched, which a software renderer needs.
static void draw_ground(const View *view, const Game *game, const Frame *frame)
{
    const muster_extent *extent = muster_terrain_extent(muster_bundle_terrain(game->bundle));
    const double wide = extent->east * frame->zoom / GROUND_PIXELS; // one pixel of the texture
    const double high = extent->north * frame->zoom / GROUND_PIXELS;
    const double top = frame->bottom - high * GROUND_PIXELS;
    const SDL_Rect whole = {0, 0, GROUND_PIXELS, GROUND_PIXELS};
    const SDL_Rect screen = {(int)(-frame->left / wide) - 1, (int)(-top / high) - 1,
                             (int)(VIEW_WIDTH / wide) + 4, (int)(VIEW_HEIGHT / high) + 4};
    SDL_Rect part;
    if (!SDL_IntersectRect(&whole, &screen, &part)) return;
    const SDL_FRect to = {(float)(frame->left + part.x * wide), (float)(top + part.y * high),
                          (float)(part.w * wide), (float)(part.h * high)};
    SDL_RenderCopyF(view->renderer, view->ground, &part, &to);
}

// It shows the scale, and that the player moves.
static void draw_grid(const Frame *frame)
{
    const SDL_Color faint = {0, 0, 0, 24};
    const double gap = GRID_METRES * frame->zoom;
    for (int i = -1; i <= VIEW_WIDTH / gap + 1; i++) {
        const float x = (float)(SDL_fmod(frame->left, gap) + i * gap);
        const float y = (float)(SDL_fmod(frame->bottom, gap) + i * gap);
        fill(frame->renderer, (SDL_FRect){x, 0, 1, VIEW_HEIGHT}, faint);
        fill(frame->renderer, (SDL_FRect){0, y, VIEW_WIDTH, 1}, faint);
    }
}

// Who is there

static void draw_group(const Frame *frame, const Game *game, uint64_t group, SDL_Color colour)
{
    const muster_member *member;
    for (size_t i = 0; (member = muster_crowd_member(game->crowd, group, i)); i++)
        draw_dot(frame, member->position, 3, colour);
}

static void draw_patrols(const Frame *frame, const Game *game)
{
    for (size_t i = 0; i < game->troop_count; i++) {
        const muster_patrol *patrol = muster_world_patrol(game->world, game->troops[i].patrol);
        if (!patrol) continue;
        const SDL_Color colour = faction_colour(patrol->faction);
        muster_point waypoint;
        for (size_t j = 0; muster_patrol_waypoint(patrol, j, &waypoint); j++)
            draw_dot(frame, waypoint, 1, colour);
        draw_group(frame, game, game->troops[i].group, colour);
        draw_label(frame, patrol->leader, patrol->name, colour);
    }
}

// Those that spawned together share a label.
static void draw_animals(const Frame *frame, const Game *game)
{
    muster_animal last = {.species = ""};
    const muster_animal *animal;
    for (size_t i = 0; (animal = muster_world_live_animal(game->world, i)); i++) {
        const muster_point at = {animal->x, animal->y, 0};
        const bool is_beside_last = SDL_strcmp(animal->species, last.species) == 0 &&
                                    SDL_fabs(at.x - last.x) + SDL_fabs(at.y - last.y) < 60;
        draw_dot(frame, at, 2, animal_colour);
        if (!is_beside_last) draw_label(frame, at, animal->species, animal_colour);
        last = *animal;
    }
}

static void draw_map(const View *view, const Game *game)
{
    const muster_extent *extent = muster_terrain_extent(muster_bundle_terrain(game->bundle));
    const Frame map = {.renderer = view->renderer,
                       .left = VIEW_WIDTH - MAP_SIDE - MARGIN,
                       .bottom = MAP_SIDE + MARGIN,
                       .zoom = MAP_SIDE / SDL_max(extent->east, extent->north)};
    fill(view->renderer, (SDL_FRect){(float)map.left - 2, MARGIN - 2, MAP_SIDE + 4, MAP_SIDE + 4},
         black);
    draw_ground(view, game, &map);
    const muster_patrol *patrol;
    for (size_t i = 0; (patrol = muster_world_live_patrol(game->world, i)); i++)
        draw_dot(&map, patrol->leader, 2, faction_colour(patrol->faction));
    draw_dot(&map, muster_crowd_group(game->crowd, game->progress.squad)->anchor, 2, squad_colour);
    draw_dot(&map, game->progress.player, 2, white);
}

// Text

// `row` counts lines from the top, or from the bottom if it is negative.
static void draw_line(const View *view, int row, const char *text)
{
    const float height = FONT_HEIGHT + MARGIN;
    const float y = (float)row * height + (row < 0 ? (float)VIEW_HEIGHT : 0);
    if (!*text) return;
    fill(view->renderer,
         (SDL_FRect){0, y, (float)SDL_strlen(text) * FONT_WIDTH + 2 * MARGIN, height}, shadow);
    font_draw(view->renderer, (SDL_FPoint){MARGIN, y + MARGIN / 2.0F}, text, white);
}

static void draw_status(const View *view, const Game *game)
{
    size_t animals = 0;
    while (muster_world_live_animal(game->world, animals)) animals++;
    const Progress *progress = &game->progress;
    const muster_group *squad = muster_crowd_group(game->crowd, progress->squad);
    const char *order = progress->squad_follows ? "follows" : "has orders";
    char line[128];
    SDL_snprintf(line, sizeof line, "%d s  at %.0f, %.0f  animals: %d  patrols: %d",
                 (int)(progress->ticks / TICKS_PER_SECOND), progress->player.x, progress->player.y,
                 (int)animals, (int)game->troop_count);
    draw_line(view, 0, line);
    SDL_snprintf(line, sizeof line, "Squad: %s, %s", squad->pattern,
                 squad->state == MUSTER_GROUP_UNREACHABLE ? "has no way" : order);
    draw_line(view, 1, line);
}

void view_draw(const View *view, const Game *game, const char *notice)
{
    const Frame frame = main_frame(view, game);
    SDL_SetRenderDrawColor(view->renderer, 20, 44, 64, 255);
    SDL_RenderClear(view->renderer);
    draw_ground(view, game, &frame);
    draw_grid(&frame);
    draw_animals(&frame, game);
    draw_patrols(&frame, game);
    if (!game->progress.squad_follows) draw_dot(&frame, game->progress.squad_goal, 1, squad_colour);
    draw_group(&frame, game, game->progress.squad, squad_colour);
    draw_dot(&frame, game->progress.player, 4, white);
    draw_map(view, game);
    draw_status(view, game);
    draw_line(view, 2, notice);
    draw_line(view, -2, "WASD: walk  Shift: run  Wheel: zoom  F5: save  F9: load  Esc: quit");
    draw_line(view, -1, "Click: send the squad  F: follow me  Tab: formation");
}
