// Another front end gets the command's pictures without any of its code.
#include "output/plots/plots.h"

#include "tests/support/terrains.h"

SUITE(plot_library);

#define HALLS SOURCE_FOLDER "/examples/halls.map"

// Frees the picture.
static void expect_as_command(Buffer *picture, const char *words)
{
    cr_assert(shell(text_of("muster plot %s -o a.svg", words)).status == 0);
    cr_expect(str_equal(buffer_text(picture), read_file("a.svg")));
    buffer_free(picture);
}

Test(plot_library, a_map_with_a_chosen_portal)
{
    Project *project = open_project(HALLS, STAGE_READ);
    const MapPlot plot = {.map = project->map,
                          .portal = plot_find_portal(test_arena(), project->map, "13")};
    Buffer picture = {.memory = test_arena()->memory};
    cr_assert(plot_map(&picture, test_arena(), &plot, &(Refusal){.arena = test_arena()}));
    expect_as_command(&picture, "'" HALLS "' --portal 13");
    project_free(project);
}

Test(plot_library, a_habitat)
{
    cr_assert(shell("muster compile '" SOURCE_FOLDER "/examples/all.scenario' -o a.mcb").status ==
              0);
    const Str bytes = read_file("a.mcb");
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    const Binding night = {.kind = BINDING_VALUE, .name = STR("night"), .from = 0.5};
    HabitatQuery query = {.world = &bundle->ambients[0],
                          .hills = bundle_hills(bundle, &bundle->ambients[0]),
                          .fixed = {&night, 1},
                          .spawner = muster_spawner_options_default()};
    cr_assert(habitat_choose_species(&query, "seagull", &(Refusal){.arena = test_arena()}));
    HabitatMap habitat;
    const TerrainPlot plot = {.raster = raster_of(bundle->terrain, 64), .habitat = &habitat};
    cr_assert(habitat_map(test_arena(), &plot.raster, &query, &habitat));
    cr_expect(habitat.class_count > 0);
    Buffer picture = {.memory = test_arena()->memory};
    plot_terrain(&picture, test_arena(), &plot);
    expect_as_command(&picture, "a.mcb --species Seagull --set night=0.5 --pixels 64");
    muster_bundle_free(bundle);
}
