#include "compile/configs/history.h"

#include "compile/configs/members.h"

// The earlier entries are those that the merge recorded as replaced.
static void add_property_steps(const ClassTree *tree, const Class *owner, const CfgEntry *latest,
                               History *steps)
{
    Memory *memory = tree->arena->memory;
    const size_t first = steps->count;
    for (size_t i = 0; i < tree->facts.count; i++) {
        const MergeFact *fact = &tree->facts.items[i];
        if (fact->kind != FACT_OVERRIDDEN || fact->class != owner ||
            !str_equal_nocase(cfg_name(fact->entry), cfg_name(latest)))
            continue;
        if (steps->count == first) VEC_PUSH(memory, steps, (HistoryStep){fact->other, owner});
        VEC_PUSH(memory, steps, (HistoryStep){fact->entry, owner});
    }
    if (steps->count == first) VEC_PUSH(memory, steps, (HistoryStep){latest, owner});
}

History property_history(const ClassTree *tree, const Class *holder, Str name)
{
    Memory *memory = tree->arena->memory;
    History steps = {0};
    VEC(const Class *) chain = {0};
    for (const Class *class = holder; class; class = class->base) VEC_PUSH(memory, &chain, class);
    for (size_t i = chain.count; i-- > 0;) {
        const Member *member = members_get(chain.items[i], name);
        if (member && cfg_has_value(member->entry))
            add_property_steps(tree, chain.items[i], member->entry, &steps);
    }
    VEC_FREE(memory, &chain);
    return steps;
}

// The entry that stands for `class` in one config, or NULL.
static const CfgEntry *header_in(const CfgBody *root, const Class *class)
{
    const CfgEntry *outer = class->outer->outer ? header_in(root, class->outer) : NULL;
    const CfgBody *body = outer ? outer->body : (class->outer->outer ? NULL : root);
    for (size_t i = 0; body && i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        if (entry->kind == CFG_CLASS && str_equal_nocase(cfg_name(entry), class_name(class)))
            return entry;
    }
    return NULL;
}

History class_history(Memory *memory, const Addons *addons, const Class *class)
{
    History steps = {0};
    for (size_t i = 0; class->outer && i < addons->all.count; i++) {
        const CfgEntry *header = header_in(&addons->all.items[i]->file->root, class);
        if (header) VEC_PUSH(memory, &steps, (HistoryStep){header, class->outer});
    }
    return steps;
}
