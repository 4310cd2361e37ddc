#include "compile/configs/arrays.h"

#include "compile/configs/members.h"

// Adds the items of `array` to `result`, but for the scalars whose text is in `unwanted`.
static void keep_items(CfgValue *items, CfgValue *result, const CfgValue *array,
                       const Map *unwanted)
{
    for (size_t i = 0; i < array->length; i++) {
        const CfgValue *item = &array->items[i];
        if (item->kind == CFG_ARRAY || !map_get(unwanted, cfg_text(item)))
            items[result->length++] = *item;
    }
}

CfgValue array_apply(Arena *arena, const CfgValue *earlier, const CfgEntry *change)
{
    const CfgValue *given = &change->value;
    CfgValue *items = ARENA_ARRAY(arena, CfgValue, (size_t)earlier->length + given->length);
    CfgValue result = {CFG_ARRAY, .items = items};
    if (!items) return result;

    Map unwanted = {arena->memory, .ignores_case = true};
    for (size_t i = 0; change->kind == CFG_SUBTRACT && i < given->length; i++) {
        if (given->items[i].kind != CFG_ARRAY)
            map_put(&unwanted, cfg_text(&given->items[i]), items);
    }
    keep_items(items, &result, earlier, &unwanted);
    if (change->kind == CFG_APPEND) keep_items(items, &result, given, &unwanted);
    map_free(&unwanted);
    return result;
}

const CfgValue *array_inherited(Found change)
{
    const Class *base = change.owner->base;
    const Member *stated = base ? members_get(base, cfg_name(change.entry)) : NULL;
    const bool is_stated =
        stated && stated->entry->kind == CFG_PROPERTY && cfg_is_array(stated->entry);
    return is_stated ? &stated->entry->value : NULL;
}

CfgValue property_value(Arena *arena, Found property)
{
    if (property.entry->kind == CFG_PROPERTY) return property.entry->value;
    const CfgValue *inherited = array_inherited(property);
    return array_apply(arena, inherited ? inherited : &(CfgValue){.kind = CFG_ARRAY},
                       property.entry);
}
