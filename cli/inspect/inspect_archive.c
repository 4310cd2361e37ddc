// The entries of a PBO.
#include "cli/console.h"
#include "cli/inspect/inspect.h"
#include "output/json.h"
#include "output/table.h"

// False after reporting an entry that cannot be unpacked.
static bool digest_of(const PboEntry *entry, Sha1Text *digest)
{
    Arena scratch = {.memory = console_memory()};
    Str content = entry->stored;
    const char *fault = entry->is_packed ? pbo_unpack(&scratch, entry, &content) : NULL;
    if (fault) complain("the member '%s' cannot be unpacked: %s", entry->name.start, fault);
    *digest = fault ? (Sha1Text){""} : sha1_text(content);
    arena_free(&scratch);
    return !fault;
}

static bool print_json(const Pbo *pbo)
{
    bool is_sound = true;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "kind", cJSON_CreateString("pbo"));
    json_set(json, "prefix", pbo->prefix.length > 0 ? json_text(pbo->prefix) : cJSON_CreateNull());
    cJSON *entries = json_set(json, "entries", cJSON_CreateArray());
    for (size_t i = 0; i < pbo->entry_count; i++) {
        Sha1Text digest;
        is_sound &= digest_of(&pbo->entries[i], &digest);
        cJSON *entry = json_append(entries, cJSON_CreateObject());
        json_set(entry, "name", json_text(pbo->entries[i].name));
        json_set(entry, "size", json_count(pbo->entries[i].size));
        json_set(entry, "sha1",
                 *digest.text ? cJSON_CreateString(digest.text) : cJSON_CreateNull());
    }
    json_print_line(stdout, json);
    return is_sound;
}

static bool print_table(Arena *arena, const Pbo *pbo)
{
    bool is_sound = true;
    Table table = {arena, .alignment = "<>><"};
    table_cells(&table, "entry|bytes|packed|SHA-1");
    for (size_t i = 0; i < pbo->entry_count; i++) {
        const PboEntry *entry = &pbo->entries[i];
        Sha1Text digest;
        is_sound &= digest_of(entry, &digest);
        table_cell(&table, "%s", entry->name.start);
        table_cell(&table, "%zu", entry->size);
        table_cell(&table, entry->is_packed ? "%zu" : "-", entry->stored.length);
        table_cell(&table, "%s", digest.text);
    }
    print_line(stdout, "A PBO with %zu entr%s and %s%.*s.", pbo->entry_count,
               pbo->entry_count == 1 ? "y" : "ies",
               pbo->prefix.length > 0 ? "the prefix " : "no prefix", STR_ARG(pbo->prefix));
    putchar('\n');
    table_print(&table, stdout, 0);
    return is_sound;
}

bool inspect_archive(Arena *arena, const Pbo *pbo, bool as_json)
{
    return as_json ? print_json(pbo) : print_table(arena, pbo);
}
