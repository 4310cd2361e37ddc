// The counts of a class config, in all and for each class at its top, and what lives where in its
// worlds; and the entries of a PBO.
#include "output/inspect/inspect.h"

#include "output/json.h"
#include "output/prose.h"
#include "output/table.h"

typedef struct {
    size_t classes, properties;
} Counts;

static Counts counts_of(const CfgBody *body)
{
    Counts counts = {0};
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        const Counts inner = entry->kind == CFG_CLASS ? counts_of(entry->body) : (Counts){0};
        counts.properties += cfg_has_value(entry) + inner.properties;
        counts.classes += (entry->kind == CFG_CLASS) + inner.classes;
    }
    return counts;
}

static void set_counts(cJSON *object, Counts counts)
{
    json_set(object, "classes", json_count(counts.classes));
    json_set(object, "properties", json_count(counts.properties));
}

static cJSON *describe_config(const CfgBody *root)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("config"));
    set_counts(json, counts_of(root));
    cJSON *top = json_set_array(json, "top_classes");
    for (size_t i = 0; i < root->count; i++) {
        if (root->entries[i].kind != CFG_CLASS) continue;
        cJSON *item = json_append_object(top);
        json_set(item, "name", json_text(cfg_name(&root->entries[i])));
        set_counts(item, counts_of(root->entries[i].body));
    }
    return json;
}

static void append_config(Buffer *out, Arena *arena, const CfgBody *root)
{
    const Counts all = counts_of(root);
    buffer_format(out, "A class config with %zu class%s and %zu propert%s.\n", all.classes,
                  all.classes == 1 ? "" : "es", all.properties, all.properties == 1 ? "y" : "ies");
    if (all.classes == 0) return;

    Table table = {.arena = arena, .alignment = "<>>"};
    table_cells(&table, "class|classes in it|properties");
    for (size_t i = 0; i < root->count; i++) {
        if (root->entries[i].kind != CFG_CLASS) continue;
        const Counts counts = counts_of(root->entries[i].body);
        table_cells(&table, "%.*s|%zu|%zu", STR_ARG(cfg_name(&root->entries[i])), counts.classes,
                    counts.properties);
    }
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

// Wildlife

static cJSON *describe_places(const CensusSpecies *species)
{
    if (!species->is_known) return cJSON_CreateNull();
    cJSON *places = cJSON_CreateObject();
    for (size_t i = 0; i < STOCK_PLACE_COUNT; i++) {
        cJSON *place = json_set_object(places, stock_place_names[i]);
        for (size_t j = 0; j < CONDITION_COUNT; j++)
            json_set(place, condition_names[j], json_count(species->counts[i][j]));
    }
    return places;
}

static void describe_world(cJSON *json, const CensusWorld *world)
{
    json_set(json, "name", json_text(world->name));
    cJSON *list = json_set_array(json, "species");
    for (size_t i = 0; i < world->species_count; i++) {
        cJSON *item = json_append_object(list);
        json_set(item, "name", json_text(world->species[i].name));
        json_set(item, "ring", json_text(world->species[i].ring));
        json_set(item, "places", describe_places(&world->species[i]));
    }
}

static void add_counts(Table *table, const uint32_t counts[CONDITION_COUNT])
{
    if (counts[0] != counts[1] || counts[0] != counts[2]) {
        table_cells(table, "%zu/%zu/%zu", (size_t)counts[0], (size_t)counts[1], (size_t)counts[2]);
    } else {
        table_cells(table, counts[0] > 0 ? "%zu" : "-", (size_t)counts[0]);
    }
}

static void append_world(Buffer *out, Arena *arena, const CensusWorld *world)
{
    buffer_push(out, '\n');
    prose_line(out, "What lives where in %.*s: the number wanted in one testing circle.",
               STR_ARG(world->name));
    buffer_append(
        out, STR("Three numbers are by day, at night, and by day in rain. There is no wind.\n\n"));
    Table table = {.arena = arena, .alignment = "<<>>>>>>"};
    table_cells(&table, "species|ring");
    for (size_t i = 0; i < STOCK_PLACE_COUNT; i++) table_cells(&table, "%s", stock_place_names[i]);
    bool has_unknown = false;
    for (size_t i = 0; i < world->species_count; i++) {
        const CensusSpecies *species = &world->species[i];
        has_unknown |= !species->is_known;
        table_cells(&table, "%.*s|%.*s", STR_ARG(species->name), STR_ARG(species->ring));
        for (size_t j = 0; j < STOCK_PLACE_COUNT; j++) {
            if (species->is_known) {
                add_counts(&table, species->counts[j]);
            } else {
                table_cells(&table, "?");
            }
        }
    }
    table_append(out, &table, 0);
    if (has_unknown)
        buffer_append(out, STR("\n?: its maxCircleCount is faulty, or is not in this config.\n"));
}

void inspect_config(Inspection to, const CfgFile *file, const Census *census)
{
    if (!to.as_json) {
        append_config(to.out, to.arena, &file->root);
        for (size_t i = 0; i < census->world_count; i++)
            append_world(to.out, to.arena, &census->worlds[i]);
        return;
    }
    cJSON *json = describe_config(&file->root);
    cJSON *worlds = census->world_count > 0 ? json_set_array(json, "worlds") : NULL;
    for (size_t i = 0; i < census->world_count; i++)
        describe_world(json_append_object(worlds), &census->worlds[i]);
    json_append_line(to.out, json);
}

// Archives

typedef VEC(const char *) Failures;

// Empty for an entry that cannot be unpacked, and then the reason is added to `failures`.
static Sha1Text digest_of(Arena *arena, const PboEntry *entry, Failures *failures)
{
    Arena scratch = {.memory = arena->memory};
    Str content = entry->stored;
    const char *fault = entry->is_packed ? pbo_unpack(&scratch, entry, &content) : NULL;
    const char *failure = fault ? arena_format(arena, "the member '%s' cannot be unpacked: %s",
                                               entry->name.start, fault)
                                : NULL;
    if (failure) VEC_PUSH(arena->memory, failures, failure);
    const Sha1Text digest = fault ? (Sha1Text){""} : sha1_text(content);
    arena_free(&scratch);
    return digest;
}

static cJSON *describe_archive(Arena *arena, const Pbo *pbo, Failures *failures)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("pbo"));
    json_set(json, "prefix", pbo->prefix.length > 0 ? json_text(pbo->prefix) : cJSON_CreateNull());
    cJSON *entries = json_set_array(json, "entries");
    for (size_t i = 0; i < pbo->entry_count; i++) {
        const Sha1Text digest = digest_of(arena, &pbo->entries[i], failures);
        cJSON *entry = json_append_object(entries);
        json_set(entry, "name", json_text(pbo->entries[i].name));
        json_set(entry, "size", json_count(pbo->entries[i].size));
        json_set(entry, "sha1",
                 *digest.text ? cJSON_CreateString(digest.text) : cJSON_CreateNull());
    }
    return json;
}

static void append_archive(Buffer *out, Arena *arena, const Pbo *pbo, Failures *failures)
{
    Table table = {.arena = arena, .alignment = "<>><"};
    table_cells(&table, "entry|bytes|packed|SHA-1");
    for (size_t i = 0; i < pbo->entry_count; i++) {
        const PboEntry *entry = &pbo->entries[i];
        const Sha1Text digest = digest_of(arena, entry, failures);
        table_cells(&table, "%s|%zu", entry->name.start, entry->size);
        table_cells(&table, entry->is_packed ? "%zu" : "-", entry->stored.length);
        table_cells(&table, "%s", digest.text);
    }
    prose_line(out, "A PBO with %zu entr%s and %s%.*s.", pbo->entry_count,
               pbo->entry_count == 1 ? "y" : "ies",
               pbo->prefix.length > 0 ? "the prefix " : "no prefix", STR_ARG(pbo->prefix));
    buffer_push(out, '\n');
    table_append(out, &table, 0);
}

StringList inspect_archive(Inspection to, const Pbo *pbo)
{
    Failures failures = {0};
    if (to.as_json) {
        json_append_line(to.out, describe_archive(to.arena, pbo, &failures));
    } else {
        append_archive(to.out, to.arena, pbo, &failures);
    }
    const char **kept = arena_adopt(to.arena, failures.items);
    return (StringList){kept, kept ? failures.count : 0};
}
