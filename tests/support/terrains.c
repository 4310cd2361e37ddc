#include "tests/support/terrains.h"

#include "validate/rules.h"

void write_grid(const char *path, uint32_t columns, uint32_t rows, HeightAt *height_at,
                const void *context)
{
    Buffer text = {.memory = test_arena()->memory};
    buffer_format(&text, "ncols %u\nnrows %u\nxllcorner 200000\nyllcorner 0\ncellsize 10\n",
                  columns, rows);
    for (uint32_t y = rows; y-- > 0;) {
        for (uint32_t x = 0; x < columns; x++)
            buffer_format(&text, "%.2f%c", height_at(context, x, y), x + 1 < columns ? ' ' : '\n');
    }
    write_bytes(path, buffer_finish(&text, test_arena()));
}

static double plain(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    (void)x;
    (void)y;
    return 5;
}

void write_plain(uint32_t columns, uint32_t rows)
{
    write_grid("a.asc", columns, rows, plain, NULL);
}

bool add_terrain(Project *project, const char *keys)
{
    Diagnostics *diagnostics = &project->diagnostics;
    const Source *source =
        source_new(test_arena(), "a.conf", str_from(text_of("terrain = { %s };", keys)));
    diagnostics_track_source(diagnostics, source);
    const Setting *root =
        settings_tree_parse(test_arena(), source, RULE_INPUT_SETTINGS, diagnostics);
    cr_assert(root, "%s", keys);
    TerrainSpec spec;
    return terrain_spec_read(root->children, source, RULE_INPUT_SETTINGS, diagnostics, &spec) &&
           project_load_terrain(project, &spec, diagnostics);
}

static Project *open_config(void)
{
    if (!file_exists("config.cpp")) write_file("config.cpp", "");
    return open_project("config.cpp", STAGE_COMPILE);
}

const char *terrain_findings(const char *keys)
{
    Project *project = open_config();
    const bool is_usable = add_terrain(project, keys);
    diagnostics_arrange(&project->diagnostics);
    Buffer text = {.memory = test_arena()->memory};
    bool has_error = false;
    for (size_t i = 0; i < project->diagnostics.found.count; i++) {
        const Diagnostic *found = project->diagnostics.found.items[i];
        has_error |= rule_info(found->rule)->severity == SEVERITY_ERROR;
        buffer_format(&text, "%s%s@%s:%u: %s", i > 0 ? "\n" : "", rule_info(found->rule)->name,
                      found->span.source->path, found->span.start.line, found->message);
    }
    cr_expect(is_usable != has_error && is_usable == (project->terrain != NULL), "%s", keys);
    project_free(project);
    return buffer_finish(&text, test_arena()).start;
}

Str terrain_bundle_bytes(const char *keys)
{
    Project *project = open_config();
    cr_assert(add_terrain(project, keys), "%s", terrain_findings(keys));
    Buffer out = {.memory = test_arena()->memory};
    project_write_bundle(project, &out);
    project_free(project);
    return buffer_finish(&out, test_arena());
}

muster_bundle *loaded_terrain(const char *keys)
{
    const Str bytes = terrain_bundle_bytes(keys);
    muster_bundle *bundle = NULL;
    const char *reason = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, &reason) == MUSTER_OK,
              "%s", reason);
    return bundle;
}
