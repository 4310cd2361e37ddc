// Writes the formations section of a bundle.
#include "compile/bundle/sections.h"

static void put_formation(Buffer *out, const FormationTable *table)
{
    bytes_put_string(out, table->name);
    bytes_put_u32(out, table->fixed_count);
    bytes_put_u32(out, table->entry_count);
    for (size_t i = 0; i < table->entry_count; i++) {
        const FormationEntry *entry = &table->entries[i];
        bytes_put_u32(out, (uint32_t)entry->reference);
        bytes_put_f32(out, entry->right);
        bytes_put_f32(out, entry->ahead);
        bytes_put_f32(out, entry->watch);
    }
}

void put_formations(Buffer *out, const BundleContents *contents)
{
    const FormationModel *model = contents->formations;
    bytes_put_u32(out, (uint32_t)model->usable_count);
    for (size_t i = 0; i < model->count; i++) {
        if (model->shapes[i].is_usable) put_formation(out, &model->shapes[i].table);
    }
}
