// Checks and compiles the configs that it is given, and then runs them for a minute.
// It needs libmuster. embed.c shows a game that only loads a bundle.
#include <muster/muster.h>
#include <stdio.h>

static muster_status compile(const char *const *paths, muster_bundle **bundle)
{
    muster_project *project = NULL;
    muster_status status = muster_project_open(paths, NULL, &project);
    for (size_t i = 0; project && muster_project_diagnostic(project, i); i++) {
        const muster_diagnostic *found = muster_project_diagnostic(project, i);
        if (found->severity != MUSTER_SEVERITY_NOTE) puts(found->message);
    }
    for (size_t i = 0; project && muster_project_unchecked(project, i); i++)
        printf("Not checked: %s.\n", muster_project_unchecked(project, i));

    const void *bytes = NULL;
    size_t size = 0;
    if (status == MUSTER_OK) status = muster_project_compile(project, &bytes, &size);
    if (status == MUSTER_OK) status = muster_bundle_load(bytes, size, NULL, bundle, NULL);
    muster_project_free(project);
    return status;
}

static muster_status run(const muster_bundle *bundle)
{
    muster_world *world = NULL;
    muster_status status = muster_world_create(bundle, NULL, &world);
    size_t spawns = 0;
    for (int second = 0; second < 60 && status == MUSTER_OK; second++) {
        status = muster_world_step(world, 1000000);
        for (size_t i = 0; muster_world_event(world, i); i++)
            spawns += muster_world_event(world, i)->kind == MUSTER_EVENT_SPAWN;
    }
    if (status == MUSTER_OK) printf("%zu animals spawned in a minute.\n", spawns);
    muster_world_free(world);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: check_and_run PATH...\n", stderr);
        return 2;
    }
    muster_bundle *bundle = NULL;
    muster_status status = compile((const char *const *)argv + 1, &bundle);
    if (status == MUSTER_OK) status = run(bundle);
    if (status != MUSTER_OK) fprintf(stderr, "%s\n", muster_status_text(status));
    muster_bundle_free(bundle);
    return status != MUSTER_OK;
}
