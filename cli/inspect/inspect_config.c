// The counts of a class config, in all and for each class at its top.
#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "output/json.h"
#include "output/table.h"

typedef struct {
    size_t classes, properties;
} Counts;

static void count_in(const CfgBody *body, Counts *counts)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        counts->properties += cfg_has_value(entry);
        counts->classes += entry->kind == CFG_CLASS;
        if (entry->kind == CFG_CLASS) count_in(entry->body, counts);
    }
}

static Counts counts_of(const CfgBody *body)
{
    Counts counts = {0};
    count_in(body, &counts);
    return counts;
}

static void set_counts(cJSON *object, Counts counts)
{
    json_set(object, "classes", json_count(counts.classes));
    json_set(object, "properties", json_count(counts.properties));
}

static void print_json(const CfgBody *root)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("config"));
    set_counts(json, counts_of(root));
    cJSON *top = json_set(json, "top_classes", cJSON_CreateArray());
    for (size_t i = 0; i < root->count; i++) {
        if (root->entries[i].kind != CFG_CLASS) continue;
        cJSON *item = json_append(top, cJSON_CreateObject());
        json_set(item, "name", json_text(cfg_name(&root->entries[i])));
        set_counts(item, counts_of(root->entries[i].body));
    }
    json_print_line(stdout, json);
}

static void print_table(Arena *arena, const CfgBody *root)
{
    const Counts all = counts_of(root);
    printf("A class config with %zu class%s and %zu propert%s.\n", all.classes,
           all.classes == 1 ? "" : "es", all.properties, all.properties == 1 ? "y" : "ies");
    if (all.classes == 0) return;

    Table table = {arena, .alignment = "<>>"};
    table_cells(&table, "class|classes in it|properties");
    for (size_t i = 0; i < root->count; i++) {
        if (root->entries[i].kind != CFG_CLASS) continue;
        const Counts counts = counts_of(root->entries[i].body);
        table_cell(&table, "%.*s", STR_ARG(cfg_name(&root->entries[i])));
        table_cell(&table, "%zu", counts.classes);
        table_cell(&table, "%zu", counts.properties);
    }
    putchar('\n');
    table_print(&table, stdout, 0);
}

void inspect_config(Arena *arena, const CfgFile *file, bool as_json)
{
    if (as_json) {
        print_json(&file->root);
    } else {
        print_table(arena, &file->root);
    }
}
