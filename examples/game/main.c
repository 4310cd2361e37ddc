// A small game on SDL2 and libmuster-runtime. docs/game.md describes it.
//
//     muster compile examples/all.scenario -o heath.mcb
//     cc examples/game/*.c $(pkg-config --cflags --libs muster-runtime sdl2) -lm -o game
//     ./game heath.mcb
//
// This file has the window, the input and the loop. game.c is the one to copy from.
#include "script.h"

#define WALKING_SPEED 6.0 // metres a second
#define RUNNING_SPEED 30.0

enum {
    TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND,
    MOST_TICKS = 10, // in one frame; a longer pause is not made up for
    NOTICE_TICKS = 6 * TICKS_PER_SECOND,
};

typedef struct {
    Game game;
    View view;
    const char *bundle_path;
    char save_path[1024];
    bool is_down[SDL_NUM_SCANCODES];
    bool is_over;
    char notice[128];
    Uint64 ticks, notice_ends;
} App;

// `reason` is NULL if it went well.
static void report(App *app, const char *done, const char *not_done, const char *reason)
{
    if (reason) {
        SDL_snprintf(app->notice, sizeof app->notice, "%s: %s", not_done, reason);
    } else {
        SDL_strlcpy(app->notice, done, sizeof app->notice);
    }
    app->notice_ends = app->ticks + NOTICE_TICKS;
}

// Input

static void press(App *app, SDL_Scancode key)
{
    Game *game = &app->game;
    switch (key) {
    case SDL_SCANCODE_ESCAPE: app->is_over = true; break;
    case SDL_SCANCODE_F: game_call_squad(game); break;
    case SDL_SCANCODE_TAB: game_change_formation(game); break;
    case SDL_SCANCODE_F5: report(app, "Saved", "Not saved", game_save(game, app->save_path)); break;
    case SDL_SCANCODE_F9:
        report(app, "Loaded", "Not loaded", game_load(game, app->save_path));
        break;
    default: break;
    }
}

static void handle(App *app, const SDL_Event *event)
{
    View *view = &app->view;
    switch (event->type) {
    case SDL_QUIT: app->is_over = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        app->is_down[event->key.keysym.scancode] = event->type == SDL_KEYDOWN;
        if (event->type == SDL_KEYDOWN && !event->key.repeat)
            press(app, event->key.keysym.scancode);
        break;
    case SDL_MOUSEBUTTONDOWN:
        game_send_squad(&app->game, view_point(view, &app->game, event->button.x, event->button.y));
        break;
    case SDL_MOUSEWHEEL:
        view->zoom *= SDL_pow(1.25, event->wheel.y);
        view->zoom = SDL_clamp(view->zoom, 0.5, 16);
        break;
    default: break;
    }
}

static muster_vector player_velocity(const App *app)
{
    const bool *is_down = app->is_down;
    const int east = is_down[SDL_SCANCODE_D] - is_down[SDL_SCANCODE_A];
    const int north = is_down[SDL_SCANCODE_W] - is_down[SDL_SCANCODE_S];
    double speed = is_down[SDL_SCANCODE_LSHIFT] ? RUNNING_SPEED : WALKING_SPEED;
    if (east != 0 && north != 0) speed /= SDL_sqrt(2);
    return (muster_vector){east * speed, north * speed};
}

// The loop

// SDL cannot tell when a file was written, so it is read again. `muster compile` replaces it whole.
static void watch_bundle(App *app)
{
    const Bytes file = read_bytes(app->bundle_path);
    if (file.start && !are_same_bytes(file, app->game.file)) {
        const char *reason = game_reload(&app->game, file);
        report(app, "The new bundle is in use", "The new bundle is refused", reason);
        if (!reason) view_paint_ground(&app->view, &app->game);
    }
    SDL_free(file.start);
}

static void tick(App *app)
{
    if (++app->ticks % TICKS_PER_SECOND == 0) watch_bundle(app);
    if (app->ticks == app->notice_ends) app->notice[0] = '\0';
    const char *reason = game_tick(&app->game, player_velocity(app));
    if (reason) report(app, NULL, "Someone is missing", reason);
}

// Waits for the next tick. `*clock` is the time up to which ticks have been made, in milliseconds.
static int ticks_due(Uint64 *clock)
{
    while (SDL_GetTicks64() < *clock + TICK_MILLISECONDS) SDL_Delay(1);
    const Uint64 due = (SDL_GetTicks64() - *clock) / TICK_MILLISECONDS;
    *clock += due * TICK_MILLISECONDS;
    return (int)SDL_min(due, MOST_TICKS);
}

static void play(App *app, bool is_scripted)
{
    Uint64 clock = SDL_GetTicks64();
    view_paint_ground(&app->view, &app->game);
    while (!app->is_over) {
        const int ticks =
            is_scripted ? script_obey(&app->view, &app->game, app->notice) : ticks_due(&clock);
        for (SDL_Event event; SDL_PollEvent(&event);) handle(app, &event);
        for (int i = 0; i < ticks; i++) tick(app);
        view_draw(&app->view, &app->game, app->notice);
        SDL_RenderPresent(app->view.renderer);
    }
}

// False if there can be no window.
static bool play_in_window(App *app, bool is_scripted)
{
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(VIEW_WIDTH, VIEW_HEIGHT, 0, &window, &app->view.renderer) !=
            0) {
        SDL_Log("There is no window: %s", SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(window, "muster");
    SDL_SetRenderDrawBlendMode(app->view.renderer, SDL_BLENDMODE_BLEND);
    play(app, is_scripted);
    SDL_DestroyRenderer(app->view.renderer); // and its texture
    SDL_DestroyWindow(window);
    return true;
}

int main(int argc, char **argv)
{
    const bool is_scripted = argc == 3 && SDL_strcmp(argv[2], "--script") == 0;
    if (argc != 2 && !is_scripted) {
        SDL_Log("Usage: game BUNDLE.mcb [--script]");
        return 2;
    }
    App app = {.bundle_path = argv[1], .view.zoom = 4};
    SDL_snprintf(app.save_path, sizeof app.save_path, "%s.save", app.bundle_path);
    const Bytes file = read_bytes(app.bundle_path);
    const char *reason = file.start ? game_start(&app.game, file) : "it cannot be read";
    SDL_free(file.start);
    if (reason) {
        SDL_Log("%s: %s", app.bundle_path, reason);
        return 1;
    }
    report(&app, "Compile the bundle again, and the game takes it up", NULL, NULL);
    const bool has_played = play_in_window(&app, is_scripted);
    game_end(&app.game);
    SDL_Quit();
    return has_played ? 0 : 1;
}
