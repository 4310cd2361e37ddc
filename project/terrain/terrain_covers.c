// Reads a terrain's mask and object lists, and tells trees from houses by the user's patterns.
#include "base/limits.h"
#include "compile/terrain/terrain_mask.h"
#include "parser/config/read.h"
#include "parser/terrain/objects.h"
#include "project/terrain/terrain_loader.h"
#include "validate/pattern.h"
#include "validate/rules.h"

#define TERRAIN_BUILDER_EASTING 200000.0

// Patterns

typedef struct {
    const CoverPattern *given;
    Pattern *pattern;
    bool has_matched;
} Matcher;

typedef struct {
    Diagnostics *diagnostics;
    Matcher *matchers;
    size_t count;
    Map known; // from names to their Matcher, or to `nothing`
    Matcher nothing;
    bool has_run_away;
} Classifier;

static Classifier classifier_start(TerrainLoader *loader, CoverPatterns patterns)
{
    Classifier c = {loader->diagnostics, ARENA_ARRAY(&loader->scratch, Matcher, patterns.count),
                    .known = {loader->scratch.memory, .ignores_case = true}};
    for (size_t i = 0; c.matchers && i < patterns.count; i++) {
        const char *fault = NULL;
        Pattern *pattern = pattern_new(&loader->scratch, patterns.items[i].pattern, &fault);
        if (pattern) c.matchers[c.count++] = (Matcher){&patterns.items[i], pattern, false};
    }
    return c;
}

static Matcher *first_match(Classifier *c, Str name)
{
    for (size_t i = 0; i < c->count && !c->has_run_away; i++) {
        const PatternOutcome outcome = pattern_search(c->matchers[i].pattern, name);
        if (outcome == PATTERN_MATCHES) return &c->matchers[i];
        if (outcome == PATTERN_MISSES) continue;
        c->has_run_away = true;
        Diagnostic *diag =
            diag_report(c->diagnostics, RULE_INPUT_LIMIT, c->matchers[i].given->place,
                        "this pattern takes more steps than the limit of %d on '%.*s'",
                        LIMIT_PATTERN_STEPS, STR_ARG(name));
        diag_help(diag, "nested repeats, such as (a+)+, are the usual cause");
    }
    return &c->nothing;
}

static CoverKind classify(Classifier *c, Str name)
{
    Matcher *matcher = map_get(&c->known, name);
    if (!matcher) {
        matcher = first_match(c, name);
        map_put(&c->known, name, matcher);
    }
    matcher->has_matched = true;
    return matcher->given ? matcher->given->kind : KIND_NOTHING;
}

// If all names were seen, says which patterns were of no use. Returns whether all went well.
static bool classifier_finish(Classifier *c, bool has_seen_all, const char *what)
{
    const bool is_valid = has_seen_all && !c->has_run_away;
    for (size_t i = 0; i < c->count; i++) {
        const Matcher *matcher = &c->matchers[i];
        pattern_free(matcher->pattern);
        if (matcher->has_matched || !is_valid) continue;
        diag_report(c->diagnostics, RULE_TERRAIN_UNUSED_PATTERN, matcher->given->place,
                    "'%.*s' matches no %s, or only such as an earlier pattern takes",
                    STR_ARG(matcher->given->pattern), what);
    }
    map_free(&c->known);
    return is_valid;
}

// The mask

static bool has_errors_from(const Diagnostics *diagnostics, size_t first)
{
    for (size_t i = first; i < diagnostics->found.count; i++) {
        if (rule_info(diagnostics->found.items[i]->rule)->severity == SEVERITY_ERROR) return true;
    }
    return false;
}

// NULL after a mistake.
static const CfgFile *read_layers(const TerrainLoader *loader)
{
    static const PathList no_roots = {0};
    Arena *arena = loader->diagnostics->arena;
    const Source *source = terrain_file_read(loader, &loader->spec->layers);
    const Outline *outline = source ? outline_new(arena, source) : NULL;
    IncludeSearch *search = ARENA_NEW(arena, IncludeSearch);
    Includer *includer = ARENA_NEW(arena, Includer);
    if (!outline || !search || !includer) return NULL;
    *search = (IncludeSearch){&loader->project->mounts, &no_roots, source};
    *includer = includer_for(search);

    const size_t earlier = loader->diagnostics->found.count;
    const CfgFile *layers =
        cfg_read_text(arena, outline, &(PreprocessorOptions){includer, NULL}, loader->diagnostics);
    return has_errors_from(loader->diagnostics, earlier) ? NULL : layers;
}

static bool read_legend(TerrainLoader *loader, Legend *legend)
{
    const CfgFile *layers = read_layers(loader);
    if (!layers || !legend_read(loader->scratch.memory, layers, loader->diagnostics, legend))
        return false;
    Classifier classifier = classifier_start(loader, loader->spec->surfaces);
    for (size_t i = 0; i < legend->count; i++)
        legend->items[i].kind = classify(&classifier, legend->items[i].name);
    return classifier_finish(&classifier, true, "surface of the legend");
}

bool terrain_add_mask(TerrainLoader *loader)
{
    const TerrainFile *file = &loader->spec->mask;
    Legend legend = {0};
    const bool has_legend = read_legend(loader, &legend);
    const Source *mask = terrain_file_read(loader, file);
    const bool is_valid =
        has_legend && mask &&
        mask_apply(&loader->covers, &legend, mask->bytes, file->place, loader->diagnostics);
    VEC_FREE(loader->scratch.memory, &legend);
    return is_valid;
}

// Objects

typedef struct {
    double x, y;
} Origin;

static bool is_on_terrain(const TerrainLoader *loader, const PlacedObject *object, Origin origin)
{
    const muster_extent *extent = &loader->terrain->extent;
    return object->x >= origin.x && object->x <= origin.x + extent->east && object->y >= origin.y &&
           object->y <= origin.y + extent->north;
}

// A list may count from the heightmap's corner, from Terrain Builder's, or from 0. The one that
// puts the most objects on the terrain is meant.
static Origin find_origin(const TerrainLoader *loader, const ObjectList *objects)
{
    const Origin origins[] = {{loader->west, loader->south}, {TERRAIN_BUILDER_EASTING, 0}, {0, 0}};
    Origin best = origins[0];
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        size_t count = 0;
        for (size_t j = 0; j < objects->count; j++)
            count += is_on_terrain(loader, &objects->items[j], origins[i]);
        const bool is_another = fabs(origins[i].x - best.x) > loader->terrain->extent.cell ||
                                fabs(origins[i].y - best.y) > loader->terrain->extent.cell;
        if (count > most && (is_another || most == 0)) {
            best = origins[i];
            most = count;
        }
    }
    return best;
}

static void place_objects(TerrainLoader *loader, const ObjectList *objects, Classifier *classifier)
{
    const Origin origin = find_origin(loader, objects);
    const PlacedObject *first_outside = NULL;
    size_t outside = 0;
    for (size_t i = 0; i < objects->count; i++) {
        const PlacedObject *object = &objects->items[i];
        const CoverKind kind = classify(classifier, object->model);
        if (kind == KIND_NOTHING) continue;
        if (is_on_terrain(loader, object, origin)) {
            cover_add_object(&loader->covers, kind, object->x - origin.x, object->y - origin.y);
        } else if (outside++ == 0) {
            first_outside = object;
        }
    }
    if (!first_outside) return;
    const muster_extent *extent = &loader->terrain->extent;
    Diagnostic *diag =
        diag_report(loader->diagnostics, RULE_TERRAIN_OUTSIDE, first_outside->model,
                    "this object is off the terrain, which reaches from %.0f;%.0f to %.0f;%.0f",
                    origin.x, origin.y, origin.x + extent->east, origin.y + extent->north);
    if (outside > 1) diag_label(diag, "the first of %zu that are left out", outside);
}

bool terrain_add_objects(TerrainLoader *loader)
{
    const TerrainSpec *spec = loader->spec;
    Memory *memory = loader->scratch.memory;
    Classifier classifier = classifier_start(loader, spec->models);
    ObjectList objects = {0};
    bool has_read_all = true;
    for (size_t i = 0; i < spec->object_list_count; i++) {
        const Source *source = terrain_file_read(loader, &spec->object_lists[i]);
        objects.count = 0;
        if (source && objects_read(memory, source, loader->diagnostics, &objects)) {
            place_objects(loader, &objects, &classifier);
        } else {
            has_read_all = false;
        }
    }
    VEC_FREE(memory, &objects);
    return classifier_finish(&classifier, has_read_all, "model of the object lists");
}
