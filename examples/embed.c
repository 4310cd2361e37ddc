// A game loop in miniature, which drives wildlife, patrols, navigation and formations. It is both C
// and C++, and links libmuster-runtime alone:
//
//     muster compile examples/all.scenario -o heath.mcb
//     cc examples/embed.c $(pkg-config --cflags --libs muster-runtime) -o embed && ./embed
//     heath.mcb
#include <muster/groups.h>
#include <muster/runtime.h>
#include <stdio.h>

enum { FRAME = 1000000 / 50, MOST_FRAMES = 50 * 600, LARGEST_BUNDLE = 4 << 20 };

typedef struct {
    muster_world *world;
    muster_navigator *navigator;
    muster_crowd *crowd;
    uint64_t squad;
} Game;

static muster_bundle *load(const char *path)
{
    static char bytes[LARGEST_BUNDLE];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    const char *reason = "it cannot be opened";
    muster_bundle *bundle = NULL;
    if (file) {
        fclose(file);
        muster_bundle_load(bytes, size, NULL, &bundle, &reason);
    }
    if (!bundle) fprintf(stderr, "%s: %s\n", path, reason);
    return bundle;
}

// The bundle's terrain has filled in the rest.
static void add_weather(void *user, double x, double y, float *variables)
{
    (void)user;
    (void)x;
    (void)y;
    variables[MUSTER_WINDY] = 0.2F;
}

// A squad of five, which is to go round the bay.
static muster_status start(Game *game, const muster_bundle *bundle)
{
    muster_world_options world = muster_world_options_default();
    world.sample = add_weather;
    muster_status status = muster_world_create(bundle, &world, &game->world);
    if (status == MUSTER_OK) status = muster_navigator_create(bundle, NULL, &game->navigator);

    muster_crowd_options crowd = muster_crowd_options_default();
    crowd.navigator = game->navigator;
    if (status == MUSTER_OK) status = muster_crowd_create(&crowd, &game->crowd);

    const muster_point camp = {700, 320, 0};
    const muster_point goal = {1350, 350, 0};
    muster_group_options squad = muster_group_options_default();
    squad.count = 5;
    squad.anchor = camp;
    if (status == MUSTER_OK) status = muster_crowd_add_group(game->crowd, &squad, &game->squad);
    if (status == MUSTER_OK) status = muster_crowd_set_goal(game->crowd, game->squad, goal);
    return status;
}

// The player walks with the squad.
static muster_status frame(const Game *game)
{
    muster_status status = muster_crowd_step(game->crowd, FRAME);
    const muster_group *squad = muster_crowd_group(game->crowd, game->squad);
    const muster_point player = squad->anchor;
    const muster_camera camera = {player.x, player.y, 1.8, squad->facing_x, squad->facing_y};
    muster_world_set_camera(game->world, &camera);
    muster_world_set_players(game->world, 1, &player, 1);
    if (status == MUSTER_OK) status = muster_world_step(game->world, FRAME);

    for (size_t i = 0; muster_world_event(game->world, i); i++) {
        const muster_event *event = muster_world_event(game->world, i);
        if (event->kind != MUSTER_EVENT_SPAWN && event->kind != MUSTER_EVENT_PATROL_SPAWN) continue;
        printf("%5.1f s  %s at (%.0f, %.0f)\n", (double)event->time / 1e6, event->name, event->x,
               event->y);
    }
    return status;
}

int main(int argc, char **argv)
{
    muster_bundle *bundle = load(argc > 1 ? argv[1] : "heath.mcb");
    if (!bundle) return 1;

    Game game = {NULL, NULL, NULL, 0};
    muster_status status = start(&game, bundle);
    for (int frames = 1; frames <= MOST_FRAMES && status == MUSTER_OK; frames++) {
        status = frame(&game);
        const muster_group *squad = muster_crowd_group(game.crowd, game.squad);
        if (squad->state != MUSTER_GROUP_ARRIVED) continue;
        printf("The squad has arrived, after %.0f m.\n", squad->travelled);
        break;
    }
    if (status != MUSTER_OK) fprintf(stderr, "%s\n", muster_status_text(status));

    muster_crowd_free(game.crowd);
    muster_navigator_free(game.navigator);
    muster_world_free(game.world);
    muster_bundle_free(bundle);
    return status != MUSTER_OK;
}
