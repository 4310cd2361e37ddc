// Reads the formations section of a bundle.
#include "runtime/sections.h"

enum { ENTRY_BYTES = 16, SMALLEST_FORMATION = 9 + ENTRY_BYTES };

static const char *load_formation(muster_bundle *bundle, ByteReader *reader, FormationTable *table)
{
    table->name = bytes_string(reader);
    table->fixed_count = bytes_u32(reader);
    FormationEntry *entries =
        LOAD_ARRAY(bundle, reader, FormationEntry, ENTRY_BYTES, &table->entry_count);
    table->entries = entries;
    if (table->fixed_count >= table->entry_count) return "a formation has nothing to repeat";

    for (size_t i = 0; i < table->entry_count; i++) {
        FormationEntry *entry = &entries[i];
        entry->reference = (int32_t)bytes_u32(reader);
        entry->right = bytes_f32(reader);
        entry->ahead = bytes_f32(reader);
        entry->watch = bytes_f32(reader);
        if (!is_amount(fabsf(entry->right)) || !is_amount(fabsf(entry->ahead)) ||
            !is_amount(fabsf(entry->watch)) || !formation_refers_back(table, i)) {
            return "a formation's entry is out of range";
        }
    }
    return NULL;
}

const char *load_formations(muster_bundle *bundle, ByteReader *reader)
{
    FormationTable *tables =
        LOAD_ARRAY(bundle, reader, FormationTable, SMALLEST_FORMATION, &bundle->formations.count);
    bundle->formations.items = tables;
    const char *fault = NULL;
    for (size_t i = 0; i < bundle->formations.count && !fault; i++)
        fault = load_formation(bundle, reader, &tables[i]);
    return fault;
}
