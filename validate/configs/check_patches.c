// The entries of CfgPatches that the game and Zeus read.
#include "validate/configs/checks.h"

#include "base/suggest.h"
#include "validate/configs/own_names.h"

enum { SCOPE_PUBLIC = 2, MOST_NAMED = 10, MOST_BASES_FOLLOWED = 64 };

typedef struct {
    ClassTree *tree;
    Diagnostics *diagnostics;
    bool has_zeus;
    const Map *listed; // the names in all addons' units[]
    const Class *vehicles;
    Map tags;
    NearMiss search;
} Checker;

// DayZ has the same CfgPatches, and no Zeus. Its mods require its addons, or define script modules.
static bool is_for_dayz(const ClassTree *tree, const Addons *addons)
{
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        for (size_t j = 0; j < addon->requirement_count; j++) {
            if (str_starts_with_nocase(addon->requirements[j].name, STR("DZ_"))) return true;
        }
    }
    const Class *mods = class_find(&tree->root, STR("CfgMods")).class;
    for (size_t i = 0; mods && i < mods->member_count; i++) {
        if (class_find(mods->members[i].class, STR("defs")).class) return true;
    }
    return false;
}

// Entries

// Returns true if the list is there, or was reported as misspelt.
static bool check_list(const Checker *c, const Class *patch, const CfgBody *body, const char *key)
{
    const CfgEntry *list = cfg_own_entry(body, key);
    const bool is_text = list && list->kind == CFG_PROPERTY && cfg_is_known_text(&list->value);
    if (is_text && !str_starts_with(cfg_text(&list->value), STR("{"))) { // which the parser reports
        Diagnostic *diag = diag_report(c->diagnostics, RULE_ADDON_PATCH_ENTRY, cfg_name(list),
                                       "'%s' must be an array", key);
        diag_help(diag, "write '%s[] = {...};'", key);
    }
    if (class_find(patch, str_from(key)).entry) return true;

    for (size_t i = 0; i < body->count; i++) {
        const Str name = cfg_name(&body->entries[i]);
        Suggestion suggestion = {.typed = name};
        if (cfg_is_array(&body->entries[i])) suggest_consider(&suggestion, str_from(key));
        if (suggestion.best.length == 0 || suggestion.distance > 1) continue;
        diag_suggest(diag_report(c->diagnostics, RULE_ADDON_PATCH_ENTRY, name,
                                 "the game does not read '%.*s' here", STR_ARG(name)),
                     suggestion.best);
        return true;
    }
    return false;
}

static void check_patch(const Checker *c, const CfgEntry *entry)
{
    const Class *patches = class_find(&c->tree->root, STR("CfgPatches")).class;
    const Class *patch = class_find(patches, cfg_name(entry)).class;
    if (!patch || entry->kind != CFG_CLASS || entry->body->is_damaged) return;
    check_list(c, patch, entry->body, "requiredAddons");
    check_list(c, patch, entry->body, "weapons");
    const bool has_units = check_list(c, patch, entry->body, "units");
    if (!c->has_zeus) return;

    const CfgEntry *author = cfg_own_entry(entry->body, "author");
    if (author && cfg_is_array(author)) {
        Diagnostic *diag = diag_report(c->diagnostics, RULE_ADDON_PATCH_ENTRY, cfg_name(author),
                                       "'author' is read as text, and not as an array");
        diag_label(diag, "Arma 3 logs \"'author/' is not a value\"");
        diag_help(diag, "write 'author = \"...\";', and list several people in 'authors[]'");
    }
    if (has_units || !class_is_known(patch) || is_stock_addon(cfg_name(entry))) return;
    Diagnostic *diag = diag_report(c->diagnostics, RULE_ADDON_NO_UNITS, cfg_name(entry),
                                   "'%.*s' has no 'units[]'", STR_ARG(cfg_name(entry)));
    diag_label(diag, "Zeus shows \"No entry\" for it");
    diag_help(diag, "add 'units[] = {};'");
}

// Zeus

// -1 if the class does not say.
static float number_in(const Checker *c, const Class *class, const char *name)
{
    const CfgEntry *entry = class_find(class, str_from(name)).entry;
    float value = 0;
    return entry && cfg_has_value(entry) && !cfg_is_array(entry) &&
                   class_tree_number(c->tree, &entry->value, &value)
               ? value
               : -1;
}

static bool has_part(Str name, Str part)
{
    for (; name.length >= part.length; name = str_skip(name, 1)) {
        if (str_starts_with_nocase(name, part)) return true;
    }
    return false;
}

// Backpacks are in CfgVehicles, but are handed out and not placed, so few mods list them. Their
// bases are the game's, which leaves their names and entries to go by. TFAR's radios are backpacks.
static bool may_be_backpack(const Class *class)
{
    if (class_find(class, STR("tf_encryptionCode")).entry ||
        (class_find(class, STR("maximumLoad")).entry && class_find(class, STR("mass")).entry))
        return true;
    for (int i = 0; class && i < MOST_BASES_FOLLOWED; i++, class = class->base) {
        if (has_part(class_name(class), STR("bag")) || has_part(class_name(class), STR("pack")))
            return true;
    }
    return false;
}

static bool is_listed_in_vain(void *context, Str name)
{
    const Checker *c = context;
    return map_get(c->listed, name) && !class_find(c->vehicles, name).class;
}

static bool is_hidden_from_zeus(Checker *c, const CfgEntry *entry)
{
    const Str name = cfg_name(entry);
    const Class *class = entry->kind == CFG_CLASS ? class_find(c->vehicles, name).class : NULL;
    size_t tag = 0;
    if (!class || class->entry != entry || class->is_in_base || map_get(c->listed, name) ||
        !has_tag(&c->tags, name, &tag) || number_in(c, class, "scopeCurator") != SCOPE_PUBLIC)
        return false;
    const float scope = number_in(c, class, "scope");
    const bool is_template = scope != SCOPE_PUBLIC && class->heir_count > 0;
    // A slip in units[] is reported there.
    return scope != 0 && !is_template && !may_be_backpack(class) &&
           !near_miss_find(&c->search, name, tag, SLIP_OF_LETTER);
}

// One edit lists them all, so an addon gets one finding.
static void check_curated(Checker *c, const Addon *addon)
{
    const CfgBody *own = cfg_own_class(&addon->file->root, "CfgVehicles");
    Buffer names = {.memory = c->diagnostics->arena->memory};
    Str first = {0};
    size_t count = 0;
    for (size_t i = 0; own && i < own->count; i++) {
        if (!is_hidden_from_zeus(c, &own->entries[i])) continue;
        const Str name = cfg_name(&own->entries[i]);
        if (count == 0) first = name;
        if (count < MOST_NAMED)
            buffer_format(&names, "%s\"%.*s\"", count ? ", " : "", STR_ARG(name));
        count++;
    }
    if (count > MOST_NAMED) buffer_format(&names, " and %zu more", count - MOST_NAMED);
    if (count > 0) {
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_ADDON_HIDDEN_FROM_ZEUS, first,
            "'%.*s' has scopeCurator = 2, but is not in units[], so Zeus does not offer it",
            STR_ARG(first));
        diag_help(diag, "add %s to the units[] of '%.*s'", buffer_terminated(&names),
                  STR_ARG(addon->name));
    }
    buffer_free(&names);
}

void check_patches(ClassTree *tree, const Addons *addons, const Map *units,
                   Diagnostics *diagnostics)
{
    Checker c = {.tree = tree,
                 .diagnostics = diagnostics,
                 .has_zeus = !is_for_dayz(tree, addons),
                 .listed = units,
                 .vehicles = class_find(&tree->root, STR("CfgVehicles")).class,
                 .tags = own_tags(addons),
                 .search = {.exists = is_listed_in_vain, .context = &c}};
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        if (addon->is_base || !addon->patches) continue;
        for (size_t j = 0; j < addon->patches->count; j++)
            check_patch(&c, &addon->patches->entries[j]);
        if (c.has_zeus && !addon->file->first_gap) check_curated(&c, addon);
    }
    map_free(&c.tags);
}
