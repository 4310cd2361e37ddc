// Memory runs out under <muster/muster.h>, with each kind of input.
#include <glob.h>
#include <muster/muster.h>

#include "base/path.h"
#include "tests/hardening/inputs.h"
#include "tests/hardening/sweep.h"
#include "tests/support/map_files.h"
#include "tests/support/rule_examples.h"

SUITE(memory_library);

#define CASES SOURCE_FOLDER "/tests/data/maps/"

typedef struct {
    const char *paths[3], *bases[2], *shaders[2], *roots[2], *defines[2];
} Opening;

static void note_diagnostics(const muster_project *project, Buffer *result)
{
    for (size_t i = 0; muster_project_diagnostic(project, i); i++) {
        const muster_diagnostic *found = muster_project_diagnostic(project, i);
        const char *const texts[] = {found->rule, found->file, found->member, found->message,
                                     found->help};
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            buffer_append(result, str_from(texts[j] ? texts[j] : "-"));
            buffer_push(result, ' ');
        }
        buffer_format(result, "%u:%u %d\n", found->line, found->column, found->severity);
    }
}

static bool open_and_compile(const void *context, muster_allocator allocator, Buffer *result)
{
    const Opening *opening = context;
    muster_project_options options = muster_project_options_default();
    options.allocator = allocator;
    options.bases = opening->bases;
    options.shaders = opening->shaders;
    options.include_roots = opening->roots;
    options.defines = opening->defines;
    muster_project *project = NULL;
    muster_status status = muster_project_open(opening->paths, &options, &project);
    if (status == MUSTER_OUT_OF_MEMORY) return project != NULL;
    note_diagnostics(project, result);

    // A second try must not build on what the first left half done.
    const void *bytes = "";
    size_t size = 0;
    status = muster_project_compile(project, &bytes, &size);
    if (status == MUSTER_OUT_OF_MEMORY) status = muster_project_compile(project, &bytes, &size);
    buffer_format(result, "%s\n", status == MUSTER_OK ? "compiled" : muster_status_text(status));
    buffer_append(result, (Str){bytes, size});
    muster_project_free(project);
    return status != MUSTER_OUT_OF_MEMORY;
}

static void expect_valid(SweepDepth depth, Opening opening)
{
    expect_contains(sweep(opening.paths[0], depth, open_and_compile, &opening), "compiled\n");
}

Test(memory_library, a_mod_with_settings_a_baseline_and_a_pbo)
{
    lay_out_inputs();
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"mod"}});
    expect_valid(EACH_ALLOCATION, (Opening){{"boats.bin", "isle/config.cpp"},
                                            .bases = {"game.cpp"},
                                            .roots = {"mod"},
                                            .defines = {"A=1"}});
}

Test(memory_library, a_server_and_heightmaps)
{
    lay_out_inputs();
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"server"}});
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"isle/flat.xyz"}});
    write_file("isle/bmp.scenario",
               "terrain = { heightmap = \"isle.asc\"; mask = \"mask.bmp\"; layers = \"layers.cfg\";"
               "surfaces = { trees = \"forest\"; }; }; "
               "groups = { name = \"a\"; size = 1; at = [20, 20]; };");
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"isle/bmp.scenario"}});
}

Test(memory_library, a_scenario_with_all_that_it_loads)
{
    lay_out_inputs();
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"isle/isle.scenario"}});
}

Test(memory_library, a_compiled_map_in_a_pk3)
{
    lay_out_inputs();
    expect_valid(EACH_ALLOCATION, (Opening){.paths = {"maps/pak0.pk3"}});
    expect_valid(EACH_NEW_PATH, (Opening){.paths = {"maps/cube.scenario"}});
}

Test(memory_library, a_map_whose_areas_are_built)
{
    lay_out_inputs();
    expect_valid(EACH_ALLOCATION, (Opening){{"maps/room.map"}, .shaders = {"maps/pool.shader"}});
    expect_valid(EACH_NEW_PATH, (Opening){.paths = {"maps/hall.map"}});
}

static const char *heirs(int count)
{
    return count == 0 ? "" : text_of("%s class A%d: A%d {};", heirs(count - 1), count, count - 1);
}

Test(memory_library, rarer_forms_and_faults)
{
    lay_out_inputs();
    write_file(
        "odd/deep.cpp",
        text_of("class A0 { %s };\n%s class A40: A39 { x[] += {1}; class C: B {}; };",
                "class B {}; a=1; b=1; c=1; d=1; e=1; f=1; g=1; h=1; i=1; j=1; k=1; l=1; x[]={};",
                heirs(39)));
    write_bytes("odd/cut.bsp", (Str){small_bsp(WORLDSPAWN "}").start, 200});
    const char *const paths[] = {"odd/config.cpp",
                                 "odd/deep.cpp",
                                 "odd/words.json",
                                 "odd/leak.map",
                                 "odd/cut.bsp",
                                 "odd/settings",
                                 "maps/pak0.pk3/maps/cube.bsp"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        sweep(paths[i], EACH_NEW_PATH, open_and_compile, &(Opening){.paths = {paths[i]}});
}

// Each kind of link and of verdict on a portal, from the source and from what bspc made of it.
Test(memory_library, the_cases_of_maps)
{
    glob_t maps;
    cr_assert(glob(CASES "*.map", 0, NULL, &maps) == 0);
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        const Str name = path_name(str_from(maps.gl_pathv[i]));
        const char *bsp = text_of(CASES "compiled/%.*s.bsp", (int)name.length - 4, name.start);
        sweep(bsp, EACH_NEW_PATH, open_and_compile, &(Opening){.paths = {maps.gl_pathv[i], bsp}});
    }
    globfree(&maps);
}

Test(memory_library, the_bad_example_of_each_rule)
{
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (rule->place == EXAMPLE_PROSE) continue;
        Opening opening = {.paths = {write_example(rule, rule->bad)}};
        if (file_exists("base.cpp")) opening.bases[0] = "base.cpp";
        const char *result = sweep(rule->name, EACH_NEW_PATH, open_and_compile, &opening);
        if (rule->severity != SEVERITY_OFF) expect_contains(result, rule->name);
    }
}
