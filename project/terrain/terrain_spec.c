// Reads the `terrain` group of a settings file.
#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "project/terrain/terrain.h"
#include "validate/pattern.h"

typedef struct {
    Arena *arena;
    Str folder;
    RuleId rule;
    Diagnostics *diagnostics;
    bool is_broken;
} Reader;

typedef struct {
    const char *name; // NULL ends a list
    CoverKind kind;   // for a list of patterns
} Key;

static const Key terrain_keys[] = {
    {.name = "heightmap"},    {.name = "cell_size"}, {.name = "sea_level"}, {.name = "steepest"},
    {.name = "wading_depth"}, {.name = "mask"},      {.name = "layers"},    {.name = "surfaces"},
    {.name = "objects"},      {.name = "models"},    {.name = "zones"},     {0},
};

static const Key zone_keys[] = {
    {.name = "name"},
    {.name = "at"},
    {.name = "radius"},
    {.name = "from"},
    {.name = "to"},
    {.name = "open"},
    {0},
};

static const Key surface_keys[] = {{"trees", KIND_FOREST}, {"houses", KIND_HOUSE}, {0}};

static const Key model_keys[] = {
    {"hard_trees", KIND_HARD_TREE},  {"soft_trees", KIND_SOFT_TREE},
    {"hard_bushes", KIND_HARD_BUSH}, {"soft_bushes", KIND_SOFT_BUSH},
    {"forests", KIND_FOREST},        {"houses", KIND_HOUSE},
    {"churches", KIND_CHURCH},       {0},
};

TerrainSpec terrain_spec_default(void)
{
    return (TerrainSpec){.steepest = 35};
}

PRINTF_LIKE(3) static Diagnostic *reject(Reader *r, const Setting *at, const char *format, ...)
{
    r->is_broken = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diag = diag_vreport(r->diagnostics, r->rule, at->place, format, arguments);
    va_end(arguments);
    return diag;
}

static const Key *find_key(const Key *keys, Str name)
{
    while (keys->name && !str_equal(name, str_from(keys->name))) keys++;
    return keys->name ? keys : NULL;
}

// Whether it is a group that has no other keys.
static bool expect_group(Reader *r, const Setting *group, const char *what, const Key *keys)
{
    if (group->kind != SETTING_GROUP) {
        reject(r, group, "%s must be a group in { }", what);
        return false;
    }
    bool is_sound = true;
    for (size_t i = 0; i < group->child_count; i++) {
        const Setting *child = &group->children[i];
        if (find_key(keys, child->name)) continue;
        Suggestion suggestion = {.typed = child->name};
        for (const Key *key = keys; key->name; key++)
            suggest_consider(&suggestion, str_from(key->name));
        diag_suggest(reject(r, child, "%s has no setting '%.*s'", what, STR_ARG(child->name)),
                     suggestion.best);
        is_sound = false;
    }
    return is_sound;
}

// One string alone is a list of one. None after a mistake.
static size_t read_strings(Reader *r, const Setting *setting, const Setting **strings)
{
    *strings = setting->kind == SETTING_LIST ? setting->children : setting;
    const size_t count = setting->kind == SETTING_LIST ? setting->child_count : 1;
    for (size_t i = 0; i < count; i++) {
        if ((*strings)[i].kind == SETTING_STRING && (*strings)[i].text.length > 0) continue;
        reject(r, setting, "'%.*s' must be a list of strings, none of them empty",
               STR_ARG(setting->name));
        return 0;
    }
    return count;
}

// Each of these leaves its result as it is for a setting that is NULL.

static void read_number(Reader *r, const Setting *setting, double low, double high, double *value)
{
    if (!setting) return;
    if (setting->kind == SETTING_NUMBER && setting->number >= low && setting->number <= high) {
        *value = setting->number;
    } else {
        reject(r, setting, "'%.*s' must be a number from %s to %s", STR_ARG(setting->name),
               number_format_decimals(low, 1).text, number_format_decimals(high, 1).text);
    }
}

static void read_file(Reader *r, const Setting *setting, TerrainFile *file)
{
    if (!setting) return;
    *file = (TerrainFile){r->folder, setting->text, setting->place};
    if (setting->kind != SETTING_STRING || setting->text.length == 0)
        reject(r, setting, "'%.*s' must be a path in quotes", STR_ARG(setting->name));
}

static void read_object_lists(Reader *r, const Setting *list, TerrainSpec *spec)
{
    const Setting *paths = NULL;
    const size_t count = list ? read_strings(r, list, &paths) : 0;
    TerrainFile *files = ARENA_ARRAY(r->arena, TerrainFile, count);
    for (size_t i = 0; files && i < count; i++)
        read_file(r, &paths[i], &files[spec->object_list_count++]);
    spec->object_lists = files;
}

static void check_pattern(Reader *r, const Setting *setting)
{
    const char *fault = NULL;
    pattern_free(pattern_new(r->arena, setting->text, &fault));
    if (fault)
        reject(r, setting, "'%.*s' is not a regular expression: %s", STR_ARG(setting->text), fault);
}

static void read_patterns(Reader *r, const Setting *group, const char *what, const Key *keys,
                          CoverPatterns *patterns)
{
    if (!group || !expect_group(r, group, what, keys)) return;
    VEC(CoverPattern) all = {0};
    for (size_t i = 0; i < group->child_count; i++) {
        const Key *key = find_key(keys, group->children[i].name);
        const Setting *texts = NULL;
        const size_t count = read_strings(r, &group->children[i], &texts);
        for (size_t j = 0; key && j < count; j++) {
            check_pattern(r, &texts[j]);
            VEC_PUSH(r->arena->memory, &all,
                     (CoverPattern){texts[j].text, key->kind, texts[j].place});
        }
    }
    patterns->items = arena_adopt(r->arena, all.items);
    patterns->count = patterns->items ? all.count : 0;
}

static bool is_coordinate(const Setting *setting)
{
    return setting->kind == SETTING_NUMBER && fabs(setting->number) <= LIMIT_MAGNITUDE;
}

static void read_point(Reader *r, const Setting *point, float *x, float *y)
{
    if (point->kind == SETTING_LIST && point->child_count == 2 &&
        is_coordinate(&point->children[0]) && is_coordinate(&point->children[1])) {
        *x = (float)point->children[0].number;
        *y = (float)point->children[1].number;
    } else {
        reject(r, point, "'%.*s' must be [x, y] in metres", STR_ARG(point->name));
    }
}

static void read_shape(Reader *r, const Setting *group, TerrainZone *zone)
{
    const Setting *at = setting_child(group, "at");
    const Setting *radius = setting_child(group, "radius");
    const Setting *from = setting_child(group, "from");
    const Setting *to = setting_child(group, "to");
    float x[2] = {0};
    float y[2] = {0};
    double reach = 0;
    if (at && radius && !from && !to) {
        read_point(r, at, &x[0], &y[0]);
        read_number(r, radius, 0, LIMIT_MAGNITUDE, &reach);
        x[1] = x[0];
        y[1] = y[0];
    } else if (from && to && !at && !radius) {
        read_point(r, from, &x[0], &y[0]);
        read_point(r, to, &x[1], &y[1]);
    } else {
        reject(r, group, "a zone needs either 'at' and 'radius', or the corners 'from' and 'to'");
    }
    zone->west = fminf(x[0], x[1]);
    zone->south = fminf(y[0], y[1]);
    zone->east = fmaxf(x[0], x[1]);
    zone->north = fmaxf(y[0], y[1]);
    zone->radius = (float)reach;
}

static ZoneSpec read_zone(Reader *r, const Setting *group)
{
    ZoneSpec spec = {{.name = STR("")}, group->place};
    if (!expect_group(r, group, "a zone", zone_keys)) return spec;
    read_shape(r, group, &spec.zone);
    const Setting *name = setting_child(group, "name");
    const Setting *open = setting_child(group, "open");
    if (name && name->kind != SETTING_STRING) reject(r, name, "'name' must be text in quotes");
    if (open && open->kind != SETTING_BOOL) reject(r, open, "'open' must be true or false");
    if (name) spec.zone.name = name->text;
    spec.zone.starts_open = open && open->number != 0;
    return spec;
}

static bool repeats_name(const ZoneSpec *zones, size_t last)
{
    const Str name = zones[last].zone.name;
    for (size_t i = 0; i < last && name.length > 0; i++) {
        if (str_equal_nocase(zones[i].zone.name, name)) return true;
    }
    return false;
}

static void read_zones(Reader *r, const Setting *list, TerrainSpec *spec)
{
    if (!list) return;
    if (list->kind != SETTING_LIST || list->child_count > LIMIT_TERRAIN_ZONES) {
        reject(r, list, "'zones' must be a list of at most %d groups: ({ … }, { … })",
               LIMIT_TERRAIN_ZONES);
        return;
    }
    ZoneSpec *zones = ARENA_ARRAY(r->arena, ZoneSpec, list->child_count);
    for (size_t i = 0; zones && i < list->child_count; i++) {
        zones[spec->zone_count++] = read_zone(r, &list->children[i]);
        if (repeats_name(zones, i)) {
            reject(r, &list->children[i], "an earlier zone is also named '%.*s'",
                   STR_ARG(zones[i].zone.name));
        }
    }
    spec->zones = zones;
}

// `keys` ends with NULL. Each is of no use without the others.
static void require_together(Reader *r, const Setting *group, const char *const *keys)
{
    const Setting *given = NULL;
    const char *missing = NULL;
    for (; *keys; keys++) {
        const Setting *setting = setting_child(group, *keys);
        if (!given) given = setting;
        if (!setting && !missing) missing = *keys;
    }
    if (given && missing)
        reject(r, given, "'%.*s' has no effect without '%s'", STR_ARG(given->name), missing);
}

bool terrain_spec_read(const Setting *group, const Source *source, RuleId rule,
                       Diagnostics *diagnostics, TerrainSpec *spec)
{
    Reader r = {diagnostics->arena, path_folder(str_from(source->location)), rule, diagnostics,
                false};
    *spec = terrain_spec_default();
    if (expect_group(&r, group, "'terrain'", terrain_keys)) {
        if (!setting_child(group, "heightmap")) reject(&r, group, "'terrain' needs a 'heightmap'");
        require_together(&r, group, (const char *[]){"mask", "layers", "surfaces", NULL});
        require_together(&r, group, (const char *[]){"objects", "models", NULL});
    }
    if (group->kind != SETTING_GROUP) return false;

    read_file(&r, setting_child(group, "heightmap"), &spec->heightmap);
    read_number(&r, setting_child(group, "cell_size"), LIMIT_SMALLEST_CELL, LIMIT_TERRAIN_CELL,
                &spec->cell_size);
    read_number(&r, setting_child(group, "sea_level"), -LIMIT_TERRAIN_HEIGHT, LIMIT_TERRAIN_HEIGHT,
                &spec->sea_level);
    read_number(&r, setting_child(group, "steepest"), 1, 89, &spec->steepest);
    read_number(&r, setting_child(group, "wading_depth"), 0, LIMIT_TERRAIN_HEIGHT,
                &spec->wading_depth);
    read_file(&r, setting_child(group, "mask"), &spec->mask);
    read_file(&r, setting_child(group, "layers"), &spec->layers);
    read_patterns(&r, setting_child(group, "surfaces"), "'surfaces'", surface_keys,
                  &spec->surfaces);
    read_object_lists(&r, setting_child(group, "objects"), spec);
    read_patterns(&r, setting_child(group, "models"), "'models'", model_keys, &spec->models);
    read_zones(&r, setting_child(group, "zones"), spec);
    return !r.is_broken && !r.arena->memory->exhausted;
}
