// Names of classes in values, by the table in compile/configs/references.c.
//
// A name that is not found is reported if all that could supply it is loaded. Otherwise it has to
// be a near miss of one of the mod's own; see own_names.h.
#include "validate/configs/checks.h"

#include "base/limits.h"
#include "compile/configs/members.h"
#include "compile/configs/references.h"
#include "validate/configs/own_names.h"

enum {
    SHORTEST_JUDGED = 5,    // of a name without the mod's tag
    LONGEST_SEARCHED = 500, // items of a list that are compared with a suggestion
};

// What the classes of some roots hold.
typedef struct {
    Map members;     // to their Member
    Map near_misses; // from each name that was searched for, to a Member, or else to these Targets
    bool is_in_base;
} Targets;

typedef struct {
    const ClassTree *tree;
    const ReferenceScope *scope;
    Diagnostics *diagnostics;
    Map tags;
    Map targets; // by ClassReference.roots
    ReferenceRows rows;
    Str path[LIMIT_NESTING + 2];

    // The search that is under way: among `among`, or else the members of `holder`.
    NearMiss search;
    const Targets *among;
    const Class *holder;
    const CfgEntry *meant;
} Checker;

// NULL if memory ran out.
static Targets *targets_in(Checker *c, const char *roots)
{
    Targets *targets = map_get(&c->targets, str_from(roots));
    if (targets) return targets;
    Arena *arena = c->diagnostics->arena;
    targets = ARENA_NEW(arena, Targets);
    if (!targets || !map_put(&c->targets, str_from(roots), targets)) return NULL;
    targets->members = targets->near_misses = (Map){.memory = arena->memory, .ignores_case = true};

    ClassList classes = {0};
    reference_roots(arena->memory, c->tree, roots, &classes);
    for (size_t i = 0; i < classes.count; i++) {
        const Class *root = classes.items[i];
        targets->is_in_base |= root->is_in_base;
        for (size_t j = 0; j < root->member_count; j++) {
            Member *member = &root->members[j];
            if (member->entry->kind != CFG_DELETE)
                map_put(&targets->members, cfg_name(member->entry), member);
        }
    }
    VEC_FREE(arena->memory, &classes);
    return targets;
}

static bool is_defined(void *context, Str name)
{
    Checker *c = context;
    const Member *member = c->among ? map_get(&c->among->members, name) : NULL;
    const Class *class = member ? member->class : class_find(c->holder, name).class;
    c->meant = class && !class->is_external ? class->entry : NULL;
    return c->meant != NULL;
}

static bool is_whole_game(const Checker *c, const Targets *targets)
{
    return c->scope->has_game && targets->is_in_base;
}

// The class that a name was probably meant for, or NULL.
static const Member *near_miss_in(Checker *c, Targets *targets, Str name, ReferenceReach reach)
{
    void *known = map_get(&targets->near_misses, name);
    if (known) return known == targets ? NULL : known;

    // Another mod's tag may be one letter from this one's, so the first word is taken as it is.
    size_t kept = 0;
    const bool is_tagged = has_tag(&c->tags, name, &kept);
    if (kept == 0) kept = tag_length(name);
    const bool is_own = (is_tagged || reach == REACH_NEARBY) && !c->scope->may_lack_classes;
    const bool is_sure = is_whole_game(c, targets);
    c->among = targets;
    c->holder = NULL;
    const bool is_found = (is_sure || is_tagged || name.length >= SHORTEST_JUDGED) &&
                          targets->members.count > 0 &&
                          near_miss_find(&c->search, name, is_sure ? 0 : kept,
                                         is_own || is_sure ? SLIP_OF_LETTER : SLIP_OF_ORDER);
    Member *meant = is_found ? map_get(&targets->members, cfg_name(c->meant)) : NULL;
    map_put(&targets->near_misses, name, meant ? (void *)meant : targets);
    return meant;
}

// A list that has both names means two things by them.
static bool lists(const CfgValue *list, Str name)
{
    for (size_t i = 0; list->kind == CFG_ARRAY && i < list->length && i < LONGEST_SEARCHED; i++) {
        if (cfg_is_text(&list->items[i]) && str_equal_nocase(cfg_text(&list->items[i]), name))
            return true;
    }
    return false;
}

static void report(const Checker *c, Str place, Str name, Str where, const CfgEntry *meant)
{
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_CONFIG_UNKNOWN_CLASS, place,
                    "there is no class '%.*s' in %.*s", STR_ARG(name), STR_ARG(where));
    if (!meant) return;
    diag_suggest(diag, cfg_name(meant));
    if (!class_tree_is_base(c->tree, cfg_name(meant)))
        diag_note(diag, cfg_name(meant), "'%.*s' is defined here", STR_ARG(cfg_name(meant)));
}

// "clutter" for the roots "CfgWorlds/*/clutter".
static Str usual_root(const char *roots)
{
    Str rest = str_from(roots);
    Str path = str_cut(&rest, ' ');
    while (str_contains(path, '/')) str_cut(&path, '/');
    return path;
}

static void check_in_roots(Checker *c, const ClassReference *row, const CfgEntry *entry,
                           const CfgValue *value)
{
    const Str name = cfg_text(value);
    Targets *targets = targets_in(c, row->roots);
    if (!targets || map_get(&targets->members, name)) return;
    const Member *meant = near_miss_in(c, targets, name, row->reach);
    // What is only left over in CfgPatches does no harm, and has a note of its own.
    const bool may_be_left_over = str_is(c->path[0], "CfgPatches");
    if (meant && may_be_left_over && lists(&entry->value, cfg_name(meant->entry))) meant = NULL;
    const bool is_sure = is_whole_game(c, targets) && !may_be_left_over;
    if (meant || is_sure)
        report(c, cfg_spelling(value), name, usual_root(row->roots), meant ? meant->entry : NULL);
}

// A class in an addon may patch one of the game's, and a base may leave members to its heirs.
static void check_in_holder(Checker *c, const Class *holder, const CfgEntry *entry,
                            const CfgValue *value)
{
    const Str name = cfg_text(value);
    if (str_is(name, "this") || holder->heir_count > 0 || class_find(holder, name).entry) return;
    const Class *top = holder;
    while (top->outer->outer && top->outer->outer->outer) top = top->outer;
    size_t tag = 0;
    const bool is_own = c->scope->is_mission ||
                        (!c->scope->may_lack_classes && has_tag(&c->tags, class_name(top), &tag));
    const bool is_sure = is_own && class_is_known(holder);
    c->among = NULL;
    c->holder = holder;
    const bool is_near =
        (is_sure || name.length >= SHORTEST_JUDGED) &&
        near_miss_find(&c->search, name, 0, is_sure ? SLIP_OF_LETTER : SLIP_OF_ORDER) &&
        !lists(&entry->value, cfg_name(c->meant));
    if (is_near || is_sure)
        report(c, cfg_spelling(value), name, class_name(holder), is_near ? c->meant : NULL);
}

static void check_property(Checker *c, const ClassReference *row, const Class *holder,
                           const CfgEntry *entry)
{
    if (row->reach == REACH_UNJUDGED || (row->reach == REACH_GAME && !c->scope->is_mod) ||
        entry->kind == CFG_SUBTRACT)
        return;
    const bool is_list = cfg_is_array(entry);
    for (size_t i = 0; i < (is_list ? entry->value.length : 1); i++) {
        const CfgValue *value = is_list ? &entry->value.items[i] : &entry->value;
        if (!cfg_is_known_text(value) || cfg_text(value).length == 0 ||
            class_tree_cannot_know(c->tree, value) || cfg_scalar(value).type != CFG_STRING)
            continue;
        if (row->reach != REACH_MEMBER) {
            check_in_roots(c, row, entry, value);
        } else if (is_list) {
            check_in_holder(c, holder, entry, value);
        }
    }
}

// `class A;` that is inherited from, and that nothing defines.
static void check_declaration(Checker *c, const Class *declared, const CfgEntry *entry)
{
    static const char *const roots[] = {"CfgVehicles", "CfgWeapons", "CfgMagazines", "CfgAmmo"};
    if (!c->scope->is_mod || !declared->is_external || declared->heir_count == 0 ||
        entry->is_unexpanded)
        return;
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        Targets *targets = str_is(c->path[0], roots[i]) ? targets_in(c, roots[i]) : NULL;
        if (!targets) continue;
        const Str name = cfg_name(entry);
        const Member *meant = near_miss_in(c, targets, name, REACH_GAME);
        if (meant && meant->class->base == declared) meant = NULL;
        if (meant || is_whole_game(c, targets))
            report(c, name, name, str_from(roots[i]), meant ? meant->entry : NULL);
    }
}

// `depth` counts the classes around the entries.
static void check_body(Checker *c, const CfgBody *body, const Class *holder, size_t depth)
{
    for (size_t i = 0; i < body->count && depth < COUNT_OF(c->path); i++) {
        const CfgEntry *entry = &body->entries[i];
        c->path[depth] = cfg_name(entry);
        if (cfg_has_value(entry)) {
            const ClassReference *row = reference_at(&c->rows, c->path, depth + 1);
            if (row && !body->is_damaged) check_property(c, row, holder, entry);
            continue;
        }
        const Member *member = members_get(holder, cfg_name(entry));
        if (!member || !member->class) continue;
        if (entry->kind == CFG_EXTERNAL && depth == 1) check_declaration(c, member->class, entry);
        if (entry->kind != CFG_CLASS) continue;
        if (depth == 0) references_under(cfg_name(entry), &c->rows);
        check_body(c, entry->body, member->class, depth + 1);
    }
}

void check_references(const ClassTree *tree, const ReferenceScope *scope, Diagnostics *diagnostics)
{
    if (!diag_is_wanted(diagnostics, RULE_CONFIG_UNKNOWN_CLASS)) return;
    Memory *memory = diagnostics->arena->memory;
    Checker c = {.tree = tree,
                 .scope = scope,
                 .diagnostics = diagnostics,
                 .tags = scope->is_mod ? own_tags(scope->addons) : (Map){.memory = memory},
                 .targets.memory = memory,
                 .search = {.exists = is_defined, .context = &c}};
    if (scope->file) check_body(&c, &scope->file->root, &tree->root, 0);
    for (size_t i = 0; scope->addons && i < scope->addons->all.count; i++) {
        const Addon *addon = scope->addons->all.items[i];
        const bool is_skipped =
            scope->has_game && addon->is_optional && addon_lacks_requirement(addon);
        if (!addon->is_base && !is_skipped) check_body(&c, &addon->file->root, &tree->root, 0);
    }
    for (size_t i = 0; i < c.targets.capacity; i++) {
        Targets *targets = c.targets.slots[i].value;
        if (!targets) continue;
        map_free(&targets->members);
        map_free(&targets->near_misses);
    }
    map_free(&c.targets);
    map_free(&c.tags);
}
