// What addons require, list and refer to, against what is there.
#include "validate/configs/checks.h"

#include "base/path.h"
#include "base/suggest.h"
#include "validate/configs/own_names.h"

// Requirements

enum { MOST_SUGGESTIONS = 1000 };                      // as each compares the name with all others
enum { UNMARKED_TAG_LENGTH = 3, SHORTEST_JUDGED = 3 }; // the second is of a name after its tag

static void report_missing(const Addons *addons, const Requirement *requirement,
                           Diagnostics *diagnostics)
{
    Suggestion suggestion = {.typed = requirement->name};
    for (size_t i = 0; i < addons->all.count && diagnostics->found.count < MOST_SUGGESTIONS; i++) {
        const CfgBody *patches = addons->all.items[i]->patches;
        for (size_t j = 0; patches && j < patches->count; j++)
            suggest_consider(&suggestion, cfg_name(&patches->entries[j]));
    }
    Diagnostic *diag = diag_report(diagnostics, RULE_ADDON_MISSING_REQUIREMENT, requirement->place,
                                   "no loaded addon is named '%.*s'", STR_ARG(requirement->name));
    diag_label(diag, "the game shows a warning when it starts");
    diag_help(diag,
              "this must be a class in CfgPatches; if another mod has it, load that with --base");
    if (suggestion.distance <= 2) diag_suggest(diag, suggestion.best);
}

static void report_circle(const Addon *addon, const Requirement *requirement,
                          Diagnostics *diagnostics)
{
    Diagnostic *diag =
        diag_report(diagnostics, RULE_ADDON_CIRCULAR_REQUIREMENT, requirement->place,
                    "'%.*s' requires '%.*s', which in turn needs '%.*s' to be loaded first",
                    STR_ARG(addon->name), STR_ARG(requirement->name), STR_ARG(addon->name));
    diag_note(diag, requirement->addon->name, "the other end of the circle");
}

// Requiring another class of the same config is idle, but an addon's own name is a circle.
static void check_self_requirement(const Addon *addon, const Requirement *requirement,
                                   Diagnostics *diagnostics)
{
    if (requirement->addon != addon || addon->patches->count > 1) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_ADDON_CIRCULAR_REQUIREMENT, requirement->place,
                                   "'%.*s' requires itself", STR_ARG(addon->name));
    diag_help(diag, "remove this, or name the addon that was meant");
}

typedef struct {
    const Addons *addons;
    const Addon *requirer;
    Str meant;
} AddonSearch;

// One of the mod's own that the requirer could have meant.
static bool is_unrequired_addon(void *context, Str name)
{
    AddonSearch *search = context;
    const Addon *addon = map_get(&search->addons->by_name, name);
    if (!addon || addon->is_base || addon == search->requirer) return false;
    for (size_t i = 0; i < search->requirer->requirement_count; i++) {
        if (search->requirer->requirements[i].addon == addon) return false;
    }
    for (size_t i = 0; i < addon->patches->count; i++) {
        const Str spelling = cfg_name(&addon->patches->entries[i]);
        if (str_equal_nocase(spelling, name)) search->meant = spelling;
    }
    return true;
}

// The tag must be the same, since acre_main is no slip for ace_main.
static void check_spelling(NearMiss *search, Requirement *requirement, Diagnostics *diagnostics)
{
    const AddonSearch *among = search->context;
    const Str name = requirement->name;
    const size_t kept = str_contains(name, '_') ? tag_length(name) : UNMARKED_TAG_LENGTH;
    requirement->is_misspelt =
        !is_stock_addon(name) && name.length >= kept + SHORTEST_JUDGED &&
        near_miss_find(search, name, kept,
                       among->addons->lacks_some ? SLIP_OF_ORDER : SLIP_OF_LETTER);
    if (!requirement->is_misspelt) return;
    Diagnostic *diag = diag_report(diagnostics, RULE_ADDON_MISSING_REQUIREMENT, requirement->place,
                                   "none of the mod's addons is named '%.*s'", STR_ARG(name));
    diag_label(diag, among->requirer->is_optional ? "so the game skips this addon"
                                                  : "the game shows a warning when it starts");
    diag_suggest(diag, among->meant);
}

// Returns how many requirements could not be checked.
static size_t check_requirements(const Addons *addons, bool has_everything,
                                 Diagnostics *diagnostics)
{
    Map unchecked = {.memory = diagnostics->arena->memory, .ignores_case = true};
    AddonSearch among = {.addons = addons};
    NearMiss search = {.exists = is_unrequired_addon, .context = &among};
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = among.requirer = addons->all.items[i];
        for (size_t j = 0; !addon->is_base && j < addon->requirement_count; j++) {
            Requirement *requirement = &addon->requirements[j];
            if (requirement->closes_circle) report_circle(addon, requirement, diagnostics);
            check_self_requirement(addon, requirement, diagnostics);
            if (!requirement->addon) check_spelling(&search, requirement, diagnostics);
            if (requirement->addon || requirement->is_misspelt || addon->is_optional) continue;
            if (has_everything) {
                report_missing(addons, requirement, diagnostics);
            } else {
                map_put(&unchecked, requirement->name, &unchecked);
            }
        }
    }
    const size_t count = unchecked.count;
    map_free(&unchecked);
    return count;
}

// Classes. A name that starts with the addon's own tag is taken to be its mod's, and no other's.

enum { SCOPE_PUBLIC = 2 };

typedef struct {
    ClassTree *tree;
    const Addon *addon;
    Map units, weapons; // the names in all addons' units[] and weapons[]
    Diagnostics *diagnostics;
} Checker;

static bool has_own_tag(const Checker *c, Str name)
{
    Str rest = c->addon->name;
    const Str tag = str_cut(&rest, '_');
    return rest.length > 0 && name.length > tag.length &&
           str_equal_nocase(str_cut(&name, '_'), tag);
}

static void check_magazine_list(const Checker *c, const CfgValue *list)
{
    const Class *magazines = class_find(&c->tree->root, STR("CfgMagazines")).class;
    for (size_t i = 0; i < list->length; i++) {
        const CfgValue *item = &list->items[i];
        if (!cfg_is_text(item) || !has_own_tag(c, cfg_text(item)) ||
            class_find(magazines, cfg_text(item)).class)
            continue;
        diag_report(c->diagnostics, RULE_ADDON_MISSING_MAGAZINE, cfg_spelling(item),
                    "'%.*s' is not in CfgMagazines", STR_ARG(cfg_text(item)));
    }
}

static void check_magazine_wells(const Checker *c)
{
    const CfgBody *wells = cfg_own_class(&c->addon->file->root, "CfgMagazineWells");
    for (size_t i = 0; wells && i < wells->count; i++) {
        const CfgBody *well = wells->entries[i].kind == CFG_CLASS ? wells->entries[i].body : NULL;
        for (size_t j = 0; well && j < well->count; j++) {
            if (cfg_is_array(&well->entries[j])) check_magazine_list(c, &well->entries[j].value);
        }
    }
}

static bool has_number(const Checker *c, const Class *class, const char *name, float wanted)
{
    const CfgEntry *entry = class_find(class, str_from(name)).entry;
    float value = 0;
    return entry && cfg_has_value(entry) && !cfg_is_array(entry) &&
           class_tree_number(c->tree, &entry->value, &value) && value == wanted;
}

static void check_listed(const Checker *c, const CfgValue *list, const Class *group,
                         const char *group_name)
{
    for (size_t i = 0; i < list->length; i++) {
        const CfgValue *item = &list->items[i];
        if (!cfg_is_text(item)) continue;
        if (cfg_text(item).length == 0 || class_find(group, cfg_text(item)).class) continue;
        diag_report(c->diagnostics, RULE_ADDON_LISTED_CLASS_MISSING, cfg_spelling(item),
                    "'%.*s' is listed, but is not in %s here", STR_ARG(cfg_text(item)), group_name);
    }
}

static Map listed_names(const ClassTree *tree, const char *list_name)
{
    Map listed = {.memory = tree->arena->memory, .ignores_case = true};
    const Class *patches = class_find(&tree->root, STR("CfgPatches")).class;
    for (size_t i = 0; patches && i < patches->member_count; i++) {
        const CfgEntry *list = class_find(patches->members[i].class, str_from(list_name)).entry;
        for (size_t j = 0; list && cfg_is_array(list) && j < list->value.length; j++) {
            const CfgValue *item = &list->value.items[j];
            if (cfg_is_text(item)) map_put(&listed, cfg_text(item), tree->arena);
        }
    }
    return listed;
}

// An addon that only patches a class need not list it again, so `listed` has every addon's.
static void check_listing(const Checker *c, const char *group_name, const char *list_name,
                          const Map *listed)
{
    const Class *group = class_find(&c->tree->root, str_from(group_name)).class;
    for (size_t i = 0; i < c->addon->patches->count; i++) {
        const CfgEntry *patch = &c->addon->patches->entries[i];
        const CfgEntry *list =
            patch->kind == CFG_CLASS ? cfg_own_entry(patch->body, list_name) : NULL;
        if (list && cfg_is_array(list)) check_listed(c, &list->value, group, group_name);
    }
    const CfgBody *own = cfg_own_class(&c->addon->file->root, group_name);
    for (size_t i = 0; own && i < own->count; i++) {
        const Str name = cfg_name(&own->entries[i]);
        if (own->entries[i].kind != CFG_CLASS || !has_own_tag(c, name) || map_get(listed, name))
            continue;
        const Class *class = class_find(group, name).class;
        if (!has_number(c, class, "scope", SCOPE_PUBLIC) || has_number(c, class, "scopeCurator", 0))
            continue;
        if (listed == &c->units && has_number(c, class, "scopeCurator", SCOPE_PUBLIC))
            continue; // see check_patches
        diag_report(c->diagnostics, RULE_ADDON_UNLISTED_CLASS, name,
                    "'%.*s' is public, but is not in the addon's %s[]", STR_ARG(name), list_name);
    }
}

static void check_config_name(const Checker *c)
{
    const Source *source = c->addon->file->source;
    const Str name = path_name(str_from(source->location));
    if (str_equal(name, STR("config.cpp")) || !str_is(name, "config.cpp")) return;
    // Without a class in CfgPatches, the addon's name is its path, and no place in the text.
    const Str text = c->addon->file->text;
    const Str place = str_encloses(text, c->addon->name) ? c->addon->name : (Str){text.start, 0};
    diag_report(c->diagnostics, RULE_ADDON_CONFIG_NAME_CASE, place,
                "the file is named '%.*s', and build tools look for 'config.cpp'", STR_ARG(name));
}

static void check_contents(const Checker *c)
{
    check_config_name(c);
    if (c->tree->has_gaps) return; // a missing header may define any class, or list it
    check_magazine_wells(c);
    if (diag_is_wanted(c->diagnostics, RULE_ADDON_UNLISTED_CLASS) ||
        diag_is_wanted(c->diagnostics, RULE_ADDON_LISTED_CLASS_MISSING)) {
        check_listing(c, "CfgVehicles", "units", &c->units);
        check_listing(c, "CfgWeapons", "weapons", &c->weapons);
    }
}

size_t check_addons(ClassTree *tree, const Addons *addons, bool has_everything,
                    Diagnostics *diagnostics)
{
    const size_t unchecked = check_requirements(addons, has_everything, diagnostics);
    Checker c = {.tree = tree,
                 .units = listed_names(tree, "units"),
                 .weapons = listed_names(tree, "weapons"),
                 .diagnostics = diagnostics};
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = c.addon = addons->all.items[i];
        const bool is_skipped =
            has_everything && addon->is_optional && addon_lacks_requirement(addon);
        if (addon->is_base || is_skipped) continue;
        if (addon->patches) check_contents(&c);
    }
    check_patches(tree, addons, &c.units, diagnostics);
    map_free(&c.units);
    map_free(&c.weapons);
    return unchecked;
}
