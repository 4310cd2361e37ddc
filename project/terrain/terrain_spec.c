// The keys of a scenario's `terrain` group. docs/terrain.md describes them.
#include <math.h>

#include "base/limits.h"
#include "base/path.h"
#include "parser/settings/key_table.h"
#include "project/settings/settings.h"
#include "project/terrain/terrain.h"

TerrainSpec terrain_spec_default(void)
{
    return (TerrainSpec){.steepest = 35};
}

// Numbers and files

static void read_cell_size(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, LIMIT_SMALLEST_CELL, LIMIT_TERRAIN_CELL, field);
}

static void read_height(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, -LIMIT_TERRAIN_HEIGHT, LIMIT_TERRAIN_HEIGHT, field);
}

static void read_depth(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, 0, LIMIT_TERRAIN_HEIGHT, field);
}

static void read_slope(SettingsReader *r, const Setting *setting, void *field)
{
    settings_read_number(r, setting, 1, 89, field);
}

static bool is_text(const Setting *setting)
{
    return setting->kind == SETTING_STRING && setting->text.length > 0;
}

// None after a mistake.
static SettingList texts_of(SettingsReader *r, const Setting *setting)
{
    const SettingList list = setting_items(setting);
    for (size_t i = 0; i < list.count; i++) {
        if (is_text(&list.items[i])) continue;
        settings_expected(r, setting, "a list of strings, none of them empty");
        return (SettingList){0};
    }
    return list;
}

static void read_file(SettingsReader *r, const Setting *setting, void *field)
{
    const Str folder = path_folder(str_from(r->source->location));
    *(TerrainFile *)field =
        (TerrainFile){.folder = folder, .path = setting->text, .place = setting->place};
    if (!is_text(setting)) settings_expected(r, setting, "a path in quotes");
}

static void read_object_lists(SettingsReader *r, const Setting *list, void *record)
{
    TerrainSpec *spec = record;
    uint32_t count = 0;
    if (texts_of(r, list).count == 0) return;
    spec->object_lists = settings_read_list(r, list, read_file, sizeof(TerrainFile), &count);
    spec->object_list_count = count;
}

// Patterns for surfaces and models

static CoverKind kind_of_key(Str key)
{
    static const struct {
        const char *key;
        CoverKind kind;
    } kinds[] = {{"hard_trees", KIND_HARD_TREE},  {"soft_trees", KIND_SOFT_TREE},
                 {"hard_bushes", KIND_HARD_BUSH}, {"soft_bushes", KIND_SOFT_BUSH},
                 {"houses", KIND_HOUSE},          {"churches", KIND_CHURCH}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (str_is(key, kinds[i].key)) return kinds[i].kind;
    }
    return KIND_FOREST; // "forests" among models, and "trees" among surfaces
}

static void read_patterns(SettingsReader *r, const Setting *group, const char *title,
                          const SettingKey *keys, CoverPatterns *patterns)
{
    if (!settings_check_keys(r, group, title, keys)) return;
    VEC(CoverPattern) all = {0};
    for (size_t i = 0; i < group->child_count; i++) {
        const SettingList texts = texts_of(r, &group->children[i]);
        for (size_t j = 0; j < texts.count; j++) {
            pattern_free(settings_pattern(r, &texts.items[j])); // only to report a bad one
            const CoverPattern pattern = {.pattern = texts.items[j].text,
                                          .kind = kind_of_key(group->children[i].name),
                                          .place = texts.items[j].place};
            VEC_PUSH(r->arena->memory, &all, pattern);
        }
    }
    patterns->items = arena_adopt(r->arena, all.items);
    patterns->count = patterns->items ? all.count : 0;
}

static void read_surfaces(SettingsReader *r, const Setting *group, void *patterns)
{
    static const SettingKey keys[] = {{.name = "trees"}, {.name = "houses"}, {0}};
    read_patterns(r, group, "'surfaces'", keys, patterns);
}

static void read_models(SettingsReader *r, const Setting *group, void *patterns)
{
    static const SettingKey keys[] = {{.name = "hard_trees"},  {.name = "soft_trees"},
                                      {.name = "hard_bushes"}, {.name = "soft_bushes"},
                                      {.name = "forests"},     {.name = "houses"},
                                      {.name = "churches"},    {0}};
    read_patterns(r, group, "'models'", keys, patterns);
}

// Zones

static bool is_coordinate(const Setting *setting)
{
    return setting->kind == SETTING_NUMBER && fabs(setting->number) <= LIMIT_MAGNITUDE;
}

static muster_vector point_of(SettingsReader *r, const Setting *point)
{
    if (point->kind == SETTING_LIST && point->child_count == 2 &&
        is_coordinate(&point->children[0]) && is_coordinate(&point->children[1]))
        return (muster_vector){.x = point->children[0].number, .y = point->children[1].number};
    settings_expected(r, point, "[x, y] in metres");
    return (muster_vector){0};
}

static void read_shape(SettingsReader *r, const Setting *group, TerrainZone *zone)
{
    const Setting *at = setting_child(group, "at");
    const Setting *radius = setting_child(group, "radius");
    const Setting *from = setting_child(group, "from");
    const Setting *to = setting_child(group, "to");
    muster_vector a = {0};
    muster_vector b = {0};
    double reach = 0;
    if (at && radius && !from && !to) {
        a = b = point_of(r, at);
        settings_read_number(r, radius, 0, LIMIT_MAGNITUDE, &reach);
    } else if (from && to && !at && !radius) {
        a = point_of(r, from);
        b = point_of(r, to);
    } else {
        settings_reject(r, group,
                        "a zone needs either 'at' and 'radius', or the corners 'from' and 'to'");
    }
    zone->west = (float)fmin(a.x, b.x);
    zone->south = (float)fmin(a.y, b.y);
    zone->east = (float)fmax(a.x, b.x);
    zone->north = (float)fmax(a.y, b.y);
    zone->radius = (float)reach;
}

static void read_zone_name(SettingsReader *r, const Setting *setting, void *field)
{
    if (setting->kind != SETTING_STRING) settings_expected(r, setting, "text in quotes");
    *(Str *)field = setting->text;
}

static void read_zone(SettingsReader *r, const Setting *group, void *field)
{
    static const SettingKey keys[] = {{KEY("name", read_zone_name, TerrainZone, name)},
                                      {.name = "at"},
                                      {.name = "radius"},
                                      {.name = "from"},
                                      {.name = "to"},
                                      {KEY("open", settings_read_bool, TerrainZone, starts_open)},
                                      {0}};
    ZoneSpec *spec = field;
    *spec = (ZoneSpec){.zone.name = STR(""), .place = group->place};
    if (group->kind != SETTING_GROUP) {
        settings_reject(r, group, "a zone must be a group in { }");
    } else if (settings_check_keys(r, group, "a zone", keys)) {
        read_shape(r, group, &spec->zone);
        settings_read_fields(r, group, keys, &spec->zone);
    }
}

static bool repeats_name(const ZoneSpec *zones, size_t last)
{
    const Str name = zones[last].zone.name;
    for (size_t i = 0; i < last && name.length > 0; i++) {
        if (str_equal_nocase(zones[i].zone.name, name)) return true;
    }
    return false;
}

static void read_zones(SettingsReader *r, const Setting *list, void *record)
{
    TerrainSpec *spec = record;
    if (list->kind != SETTING_LIST || list->child_count > LIMIT_TERRAIN_ZONES) {
        settings_reject(r, list, "'zones' must be a list of at most %d groups: ({ … }, { … })",
                        LIMIT_TERRAIN_ZONES);
        return;
    }
    uint32_t count = 0;
    spec->zones = settings_read_list(r, list, read_zone, sizeof(ZoneSpec), &count);
    spec->zone_count = count;
    for (size_t i = 0; i < count; i++) {
        if (repeats_name(spec->zones, i))
            settings_reject(r, &list->children[i], "an earlier zone is also named '%.*s'",
                            STR_ARG(spec->zones[i].zone.name));
    }
}

// The group

// `keys` ends with NULL. Each is of no use without the others.
static void require_together(SettingsReader *r, const Setting *group, const char *const *keys)
{
    const Setting *given = NULL;
    const char *missing = NULL;
    for (; *keys; keys++) {
        const Setting *setting = setting_child(group, *keys);
        if (!given) given = setting;
        if (!setting && !missing) missing = *keys;
    }
    if (given && missing)
        settings_reject(r, given, "'%.*s' has no effect without '%s'", STR_ARG(given->name),
                        missing);
}

static Diagnostic *reject_key(SettingsReader *r, const Setting *setting, const char *title,
                              const SettingKey *keys)
{
    (void)keys;
    return settings_reject(r, setting, "%s has no setting '%.*s'", title, STR_ARG(setting->name));
}

bool terrain_spec_read(const Setting *group, const Source *source, RuleId rule,
                       Diagnostics *diagnostics, TerrainSpec *spec)
{
    static const SettingKey keys[] = {{KEY("heightmap", read_file, TerrainSpec, heightmap)},
                                      {KEY("cell_size", read_cell_size, TerrainSpec, cell_size)},
                                      {KEY("sea_level", read_height, TerrainSpec, sea_level)},
                                      {KEY("steepest", read_slope, TerrainSpec, steepest)},
                                      {KEY("wading_depth", read_depth, TerrainSpec, wading_depth)},
                                      {KEY("mask", read_file, TerrainSpec, mask)},
                                      {KEY("layers", read_file, TerrainSpec, layers)},
                                      {KEY("surfaces", read_surfaces, TerrainSpec, surfaces)},
                                      {.name = "objects", .read = read_object_lists},
                                      {KEY("models", read_models, TerrainSpec, models)},
                                      {.name = "zones", .read = read_zones},
                                      {0}};
    SettingsReader r = {.arena = diagnostics->arena,
                        .diagnostics = diagnostics,
                        .source = source,
                        .rule = rule,
                        .reject_key = reject_key};
    *spec = terrain_spec_default();
    if (settings_check_keys(&r, group, "'terrain'", keys)) {
        if (!setting_child(group, "heightmap"))
            settings_reject(&r, group, "'terrain' needs a 'heightmap'");
        require_together(&r, group, (const char *[]){"mask", "layers", "surfaces", NULL});
        require_together(&r, group, (const char *[]){"objects", "models", NULL});
    }
    settings_read_fields(&r, group, keys, spec);
    return !r.is_broken && !r.arena->memory->exhausted;
}
