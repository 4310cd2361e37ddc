#include "compile/configs/addons.h"

enum { UNSEEN, WAITING, PLACED };
enum { WORD_BITS = 64 };

static const CfgValue *required_by(const CfgEntry *patch)
{
    const CfgEntry *list =
        patch->kind == CFG_CLASS ? cfg_own_entry(patch->body, "requiredAddons") : NULL;
    return list && cfg_is_array(list) ? &list->value : NULL;
}

static void read_patch(Addons *addons, Addon *addon, const CfgEntry *patch)
{
    if (patch->kind != CFG_CLASS) return;
    if (addon->name.length == 0) addon->name = cfg_name(patch);
    map_put(&addons->by_name, cfg_name(patch), addon);

    const CfgEntry *skip = cfg_own_entry(patch->body, "skipWhenMissingDependencies");
    addon->is_optional |= skip && skip->kind == CFG_PROPERTY && !cfg_is_array(skip) &&
                          cfg_scalar(&skip->value).real != 0;
    const CfgValue *list = required_by(patch);
    for (size_t i = 0; list && i < list->length; i++) {
        const CfgValue *item = &list->items[i];
        if (!cfg_is_text(item) || cfg_text(item).length == 0) continue;
        addon->requirements[addon->requirement_count++] =
            (Requirement){cfg_text(item), .place = cfg_spelling(item)};
    }
}

Addon *addons_add(Addons *addons, const CfgFile *file, bool is_base)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    size_t most = 0;
    for (size_t i = 0; patches && i < patches->count; i++) {
        const CfgValue *list = required_by(&patches->entries[i]);
        most += list ? list->length : 0;
    }
    Addon *addon = ARENA_NEW(addons->arena, Addon);
    Requirement *requirements = ARENA_ARRAY(addons->arena, Requirement, most);
    if (!addon || !requirements || !VEC_PUSH(addons->arena->memory, &addons->all, addon))
        return NULL;

    *addon = (Addon){file, is_base, patches, .requirements = requirements};
    for (size_t i = 0; patches && i < patches->count; i++)
        read_patch(addons, addon, &patches->entries[i]);
    if (addon->name.length == 0) addon->name = str_from(file->source->location);
    return addon;
}

const Addon *addons_namesake(const Addons *addons, const CfgFile *file, Str *name)
{
    const CfgBody *patches = cfg_own_class(&file->root, "CfgPatches");
    for (size_t i = 0; patches && i < patches->count; i++) {
        *name = cfg_name(&patches->entries[i]);
        const Addon *other =
            patches->entries[i].kind == CFG_CLASS ? map_get(&addons->by_name, *name) : NULL;
        if (other && !other->is_base) return other;
    }
    return NULL;
}

// Ordering

typedef struct {
    Addon *addon;
    size_t next_requirement;
} Visit;

typedef struct {
    Addons *addons;
    Addon **ordered;
    size_t placed;
    size_t base_count;
    VEC(Visit) path;
} Orderer;

static void place(Orderer *o, Addon *addon)
{
    addon->mark = PLACED;
    addon->position = addon->is_base ? 0 : o->placed - o->base_count;
    o->ordered[o->placed++] = addon;
    o->base_count += addon->is_base;
    if (addon->is_base) return;

    addon->preceded_by = ARENA_ARRAY(o->addons->arena, uint64_t, addon->position / WORD_BITS + 1);
    for (size_t i = 0; addon->preceded_by && i < addon->requirement_count; i++) {
        const Addon *required = addon->requirements[i].addon;
        if (!required || required == addon || !required->preceded_by) continue;
        for (size_t w = 0; w <= required->position / WORD_BITS; w++)
            addon->preceded_by[w] |= required->preceded_by[w];
        addon->preceded_by[required->position / WORD_BITS] |= UINT64_C(1)
                                                              << required->position % WORD_BITS;
    }
}

static void enter(Orderer *o, Addon *addon)
{
    addon->mark = WAITING;
    if (!VEC_PUSH(o->addons->arena->memory, &o->path, (Visit){.addon = addon})) place(o, addon);
}

// Depth first, with a stack of its own, since a chain of requirements may be any length.
static void place_with_requirements(Orderer *o, Addon *first)
{
    enter(o, first);
    while (o->path.count > 0) {
        Visit *visit = &o->path.items[o->path.count - 1];
        Addon *addon = visit->addon;
        if (visit->next_requirement == addon->requirement_count) {
            o->path.count--;
            place(o, addon);
            continue;
        }
        Requirement *requirement = &addon->requirements[visit->next_requirement++];
        Addon *required = requirement->addon = map_get(&o->addons->by_name, requirement->name);
        if (!required || required == addon || (addon->is_base && !required->is_base)) continue;
        requirement->closes_circle = required->mark == WAITING;
        if (required->mark == UNSEEN) enter(o, required);
    }
}

static Str text_of_addon(const void *addons, size_t number)
{
    return ((const Addons *)addons)->all.items[number]->file->text;
}

void addons_order(Addons *addons)
{
    Orderer o = {addons, .ordered = ARENA_ARRAY(addons->arena, Addon *, addons->all.count)};
    if (!o.ordered || addons->all.count == 0) return;
    for (size_t i = 0; i < addons->all.count; i++) {
        if (addons->all.items[i]->mark == UNSEEN) place_with_requirements(&o, addons->all.items[i]);
    }
    memcpy(addons->all.items, o.ordered, addons->all.count * sizeof *o.ordered);
    VEC_FREE(addons->arena->memory, &o.path);
    addons->texts = text_index_build(addons->arena, addons->all.count, text_of_addon, addons);
}

bool addon_follows(const Addon *later, const Addon *earlier)
{
    const size_t bit = earlier->position;
    return later->preceded_by && bit < later->position &&
           (later->preceded_by[bit / WORD_BITS] >> bit % WORD_BITS & 1);
}

const Addon *addons_author_of(const Addons *addons, Str text)
{
    const size_t number = text_index_find(&addons->texts, text);
    return number != TEXT_INDEX_NONE ? addons->all.items[number] : NULL;
}

bool addon_lacks_requirement(const Addon *addon)
{
    for (size_t i = 0; i < addon->requirement_count; i++) {
        if (!addon->requirements[i].addon) return true;
    }
    return false;
}

void addons_free(Addons *addons)
{
    map_free(&addons->by_name);
    VEC_FREE(addons->arena->memory, &addons->all);
}
