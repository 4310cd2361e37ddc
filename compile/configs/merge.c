// Loads configs into a class tree, entry by entry, as the game does. Reading one file is the same
// thing with an empty tree underneath.
#include <assert.h>

#include "compile/configs/arrays.h"
#include "compile/configs/members.h"

static void merge_body(ClassTree *tree, Class *class, const CfgBody *body);

ClassTree *class_tree_new(Arena *arena)
{
    ClassTree *tree = ARENA_NEW(arena, ClassTree);
    if (tree) *tree = (ClassTree){arena, .constants = script_new(arena)};
    return tree;
}

void class_tree_free(ClassTree *tree)
{
    if (!tree) return;
    script_free(&tree->constants);
    VEC_FREE(tree->arena->memory, &tree->facts);
    VEC_FREE(tree->arena->memory, &tree->base_texts);
}

bool class_tree_number(ClassTree *tree, const CfgValue *value, float *number)
{
    const CfgScalar scalar = cfg_scalar(value);
    *number = scalar.real;
    if (scalar.type != CFG_STRING) return true;

    const ScriptResult result = script_run(&tree->constants, scalar.text);
    *number = result.value.number;
    return !result.reason &&
           (result.value.type == SCRIPT_NUMBER || result.value.type == SCRIPT_BOOL);
}

// Behind the same macro, two configs may mean different things.
static bool is_in_doubt(const MergeFact *fact)
{
    if (fact->kind == FACT_DUPLICATE) return fact->entry->stretch != fact->other->stretch;
    if (fact->entry->is_unexpanded || (fact->other && fact->other->is_unexpanded)) return true;
    return fact->class->is_unexpanded ||
           (fact->kind == FACT_OVERRIDDEN &&
            (fact->entry->value.is_unexpanded || fact->other->value.is_unexpanded));
}

static void record(ClassTree *tree, MergeFact fact)
{
    if (is_in_doubt(&fact)) return;
    VEC_PUSH(tree->arena->memory, &tree->facts, fact);
}

// Own members, then inherited ones, then the same further out. A class cannot be seen until its
// body has closed, which is what lets `class Turrets: Turrets` name another.
static Class *find_base(const Class *scope, Str name)
{
    for (; scope; scope = scope->outer) {
        const Member *own = members_get(scope, name);
        if (own && own->class && !own->class->is_open) return own->class;
        const Found inherited = class_find(scope->base, name);
        if (inherited.class) return members_get(inherited.owner, name)->class;
    }
    return NULL;
}

static bool inherits_from(const Class *heir, const Class *ancestor)
{
    while (heir && heir != ancestor) heir = heir->base;
    return heir != NULL;
}

static void set_base(ClassTree *tree, Class *class, Class *base)
{
    if (class->base) class->base->heir_count--;
    class->base = base;
    class->depth = base ? base->depth + 1 : 0;
    if (base && base->heir_count++ == 0) class_prepare_for_heirs(tree, base);
}

// The latest header always decides the base, even if it names none.
static void resolve_base(ClassTree *tree, Class *class, const CfgEntry *entry)
{
    assert(class->outer);
    const Str name = entry->body->base;
    Class *base = name.length > 0 ? find_base(class->outer, name) : NULL;
    if (base != class->base && class->heir_count > 0 && inherits_from(base, class)) base = NULL;

    if (name.length > 0 && !base) {
        record(tree, (MergeFact){FACT_UNKNOWN_BASE, class->outer, entry, NULL});
    } else if (base && !tree->is_loading_base && !str_equal(name, class_name(base))) {
        record(tree, (MergeFact){FACT_BASE_CASE, class->outer, entry, base->entry});
    }
    class->lacks_base = name.length > 0 && !base;
    if (base != class->base) set_base(tree, class, base);
}

static Class *new_class(ClassTree *tree, Class *outer, const CfgEntry *entry)
{
    Class *class = ARENA_NEW(tree->arena, Class);
    if (class) *class = (Class){entry, .outer = outer};
    return class;
}

static void merge_class(ClassTree *tree, Class *outer, Member *member, const CfgEntry *entry)
{
    member->entry = entry;
    if (!member->class) member->class = new_class(tree, outer, entry);
    Class *class = member->class;
    if (!class) return;

    if (class->heir_count > 0) tree->revision++;
    if (class->entry != entry && !class->is_external &&
        !str_equal_nocase(class->entry->body->base, entry->body->base)) {
        record(tree, (MergeFact){FACT_REBASED, class, entry, class->entry});
    }
    class->entry = entry;
    *(tree->is_loading_base ? &class->is_in_base : &class->is_touched) = true;
    class->is_partial = (class->is_partial && !class->is_external) || entry->body->is_damaged ||
                        entry->body->is_incomplete;
    class->is_unexpanded = entry->is_unexpanded || outer->is_unexpanded;
    class->is_external = false;
    class->is_open = true;
    resolve_base(tree, class, entry);
    merge_body(tree, class, entry->body);
    class->is_open = false;
}

static void merge_declaration(ClassTree *tree, Class *outer, Member *member, const CfgEntry *entry)
{
    if (member->class) return;
    member->entry = entry;
    if (entry->kind == CFG_EXTERNAL && class_find(outer->base, cfg_name(entry)).class) return;
    member->class = new_class(tree, outer, entry);
    if (member->class) member->class->is_external = member->class->is_partial = true;
}

// The game refuses to delete a class that is still inherited from.
static void merge_delete(ClassTree *tree, Member *member, const CfgEntry *entry)
{
    if (cfg_has_value(member->entry)) return;
    if (member->class && member->class->heir_count > 0) {
        record(tree, (MergeFact){FACT_DELETE_REFUSED, member->class, entry, NULL});
        return;
    }
    if (member->class) set_base(tree, member->class, NULL);
    *member = (Member){.entry = entry};
}

// A later config's `+=` or `-=` onto the same class makes one entry that does the work of both.
static void merge_property(ClassTree *tree, Member *member, const CfgEntry *entry)
{
    const CfgEntry *earlier = member->entry;
    *member = (Member){.entry = entry};
    if (entry->kind == CFG_PROPERTY || earlier == entry || !cfg_is_array(earlier) ||
        earlier->kind == CFG_SUBTRACT)
        return;

    CfgEntry *combined = arena_copy(tree->arena, entry, 1, sizeof *entry);
    if (!combined) return;
    combined->kind = earlier->kind;
    combined->is_combined = true;
    combined->value = array_apply(tree->arena, &earlier->value, entry);
    member->entry = combined;
}

static bool is_in_body(const CfgBody *body, const CfgEntry *entry)
{
    return (uintptr_t)entry - (uintptr_t)body->entries < body->count * sizeof *entry;
}

static bool contests_deletion(const Member *member, const CfgEntry *entry)
{
    if (entry->kind == CFG_DELETE)
        return member->class && !member->class->is_external && member->class->heir_count == 0;
    return member->entry->kind == CFG_DELETE && !cfg_has_value(entry);
}

static void merge_entry(ClassTree *tree, Class *class, const CfgBody *body, const CfgEntry *entry)
{
    Member *member = members_get(class, cfg_name(entry));
    if (!member) {
        member = members_add(class, entry);
    } else if (is_in_body(body, member->entry) && member->entry->kind != CFG_DELETE &&
               entry->kind != CFG_DELETE) {
        record(tree, (MergeFact){FACT_DUPLICATE, class, entry, member->entry});
        if (cfg_has_value(entry)) return;
    } else if (cfg_has_value(entry) && cfg_has_value(member->entry)) {
        record(tree, (MergeFact){FACT_OVERRIDDEN, class, entry, member->entry});
    } else if (contests_deletion(member, entry)) {
        record(tree, (MergeFact){FACT_DELETE_CONTESTED, class, entry, member->entry});
    }
    switch ((CfgEntryKind)entry->kind) {
    case CFG_PROPERTY:
    case CFG_APPEND:
    case CFG_SUBTRACT: merge_property(tree, member, entry); break;
    case CFG_CLASS: merge_class(tree, class, member, entry); break;
    case CFG_EXTERNAL:
    case CFG_IMPORT: merge_declaration(tree, class, member, entry); break;
    case CFG_DELETE: merge_delete(tree, member, entry); break;
    }
}

static void merge_body(ClassTree *tree, Class *class, const CfgBody *body)
{
    if (!members_reserve(tree->arena, class, body->count)) return;
    for (size_t i = 0; i < body->count; i++) merge_entry(tree, class, body, &body->entries[i]);
}

void class_tree_merge(ClassTree *tree, const CfgFile *file)
{
    for (size_t i = 0; i < file->constant_count; i++) {
        script_set_number(&tree->constants, file->constants[i].name,
                          (float)file->constants[i].value);
    }
    tree->has_gaps |= file->first_gap && !tree->is_loading_base;
    tree->root.is_touched = true;
    merge_body(tree, &tree->root, &file->root);
}

void class_tree_load_base(ClassTree *tree, const CfgFile *file)
{
    VEC_PUSH(tree->arena->memory, &tree->base_texts, file->text);
    tree->is_loading_base = true;
    class_tree_merge(tree, file);
    tree->is_loading_base = false;
}

static Str base_text(const void *texts, size_t number)
{
    return ((const Str *)texts)[number];
}

// Outer classes stand before inner ones among the facts, so what they inherit is known in time.
void class_tree_settle_base(ClassTree *tree)
{
    tree->base_index =
        text_index_build(tree->arena, tree->base_texts.count, base_text, tree->base_texts.items);
    const size_t count = tree->facts.count;
    tree->is_loading_base = true;
    for (size_t i = 0; i < count; i++) {
        const MergeFact fact = tree->facts.items[i];
        Class *class = fact.kind == FACT_UNKNOWN_BASE
                           ? members_get(fact.class, cfg_name(fact.entry))->class
                           : NULL;
        if (!class || class->entry != fact.entry) continue;
        tree->revision++;
        class->is_open = true;
        resolve_base(tree, class, fact.entry);
        class->is_open = false;
    }
    tree->is_loading_base = false;
}

bool class_tree_is_base(const ClassTree *tree, Str text)
{
    return text_index_find(&tree->base_index, text) != TEXT_INDEX_NONE;
}

bool class_tree_cannot_know(const ClassTree *tree, const CfgValue *value)
{
    return value->kind == CFG_UNEVALUATED || value->is_unexpanded ||
           (tree->has_gaps && value->kind == CFG_BARE && cfg_scalar(value).type == CFG_STRING);
}
