// A game loop in miniature. It links libmuster-runtime alone:
//
//     muster compile examples/heath/config.cpp -o heath.mcb
//     cc -Iinclude examples/embed.c build/libmuster-runtime.a -lm -o embed && ./embed heath.mcb
#include <muster/runtime.h>
#include <stdio.h>

enum { FRAME = 1000000 / 50, FRAMES = 50 * 60, LARGEST_BUNDLE = 1 << 20 };

// Our terrain: meadow, until the sea begins 100 m north of the start.
static void sample(void *user, double x, double y, float *variables)
{
    (void)user;
    (void)x;
    const bool is_sea = y > 100;
    variables[MUSTER_MEADOW] = is_sea ? 0 : 1;
    variables[MUSTER_SEA] = is_sea ? 1 : 0;
    variables[MUSTER_WATER_DEPTH] = is_sea ? (float)(y - 100) / 4 : 0;
}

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

static muster_status play(muster_world *world)
{
    muster_status status = MUSTER_OK;
    for (int frame = 1; frame <= FRAMES && status == MUSTER_OK; frame++) {
        const muster_camera camera = {.y = frame * 0.08, .altitude = 1.8, .facing_y = 1};
        muster_world_set_camera(world, &camera);
        status = muster_world_step(world, FRAME);

        for (size_t i = 0; muster_world_event(world, i); i++) {
            const muster_event *event = muster_world_event(world, i);
            if (event->kind != MUSTER_EVENT_SPAWN) continue;
            printf("%5.1f s  %s at (%.0f, %.0f)\n", (double)event->time / 1e6, event->name,
                   event->x, event->y);
        }
    }
    return status;
}

int main(int argc, char **argv)
{
    muster_bundle *bundle = load(argc > 1 ? argv[1] : "heath.mcb");
    if (!bundle) return 1;

    muster_world_options options = muster_world_options_default();
    options.sample = sample;
    muster_world *world = NULL;
    muster_status status = muster_world_create(bundle, &options, &world);
    if (status == MUSTER_OK) status = play(world);
    if (status != MUSTER_OK) fprintf(stderr, "%s\n", muster_status_text(status));

    muster_world_free(world);
    muster_bundle_free(bundle);
    return status != MUSTER_OK;
}
