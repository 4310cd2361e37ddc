// A base must stand above its heirs in a config, but in a merge it need not: the first addon may
// declare a class, and a later one define it and its base. So each heir is tied to its base at the
// level where their paths part, and each class's members are put in an order that honours the ties.
#include "compile/configs/flatten.h"

#include "compile/configs/members.h"

typedef struct Tie {
    const Class *heir; // the key
    const Class *base; // beside it
    struct Tie *next;
} Tie;

typedef struct {
    Arena *arena;
    Map ties; // from a class to the first of its ties
} Flattener;

static size_t nesting_of(const Class *class)
{
    size_t depth = 0;
    for (; class->outer; class = class->outer) depth++;
    return depth;
}

static void tie_to_base(Flattener *f, const Class *heir)
{
    const Class *base = heir->base;
    size_t heir_depth = nesting_of(heir);
    size_t base_depth = nesting_of(base);
    for (; heir_depth > base_depth; heir_depth--) heir = heir->outer;
    for (; base_depth > heir_depth; base_depth--) base = base->outer;
    while (heir->outer != base->outer) {
        heir = heir->outer;
        base = base->outer;
    }
    Tie *tie = heir != base ? ARENA_NEW(f->arena, Tie) : NULL;
    if (!tie) return;
    *tie = (Tie){.heir = heir, .base = base, .next = map_get(&f->ties, map_pointer_key(&heir))};
    map_put(&f->ties, map_pointer_key(&tie->heir), tie);
}

static void tie_all(Flattener *f, const Class *class)
{
    if (class->base) tie_to_base(f, class);
    for (size_t i = 0; i < class->member_count; i++) {
        if (class->members[i].class) tie_all(f, class->members[i].class);
    }
}

static CfgBody flatten_class(Flattener *f, const Class *class);

static CfgEntry flatten_member(Flattener *f, const Member *member)
{
    CfgEntry entry = *member->entry;
    if (entry.kind != CFG_CLASS || !member->class) return entry;
    CfgBody body = flatten_class(f, member->class);
    body.base = entry.body->base;
    entry.body = arena_copy(f->arena, &body, 1, sizeof body);
    return entry;
}

typedef struct {
    const Member *member;
    const Tie *next_tie;
} Visit;

// Depth first, with a stack of its own, since a chain of bases may be any length.
static CfgBody flatten_class(Flattener *f, const Class *class)
{
    Memory *memory = f->arena->memory;
    CfgEntry *entries = ARENA_ARRAY(f->arena, CfgEntry, class->member_count);
    bool *is_met = ARENA_ARRAY(f->arena, bool, class->member_count);
    CfgBody body = {.base = STR(""), .entries = entries};
    VEC(Visit) path = {0};
    for (size_t i = 0; entries && is_met && i < class->member_count; i++) {
        const Member *next = &class->members[i];
        do {
            if (next && !is_met[next - class->members]) {
                is_met[next - class->members] = true;
                const Tie *ties = map_get(&f->ties, map_pointer_key(&next->class));
                VEC_PUSH(memory, &path, (Visit){.member = next, .next_tie = ties});
            }
            if (path.count == 0) break;
            Visit *visit = &path.items[path.count - 1];
            next = visit->next_tie ? members_get(class, class_name(visit->next_tie->base)) : NULL;
            if (visit->next_tie) {
                visit->next_tie = visit->next_tie->next;
            } else {
                entries[body.count++] = flatten_member(f, visit->member);
                path.count--;
            }
        } while (path.count > 0);
    }
    VEC_FREE(memory, &path);
    return body;
}

// A later addon's constant replaces an earlier one of the same name.
static void gather_constants(Arena *arena, const Addons *addons, CfgFile *file)
{
    size_t most = 0;
    for (size_t i = 0; i < addons->all.count; i++)
        most += addons->all.items[i]->file->constant_count;
    CfgConstant *constants = ARENA_ARRAY(arena, CfgConstant, most);
    Map by_name = {.memory = arena->memory, .ignores_case = true};
    for (size_t i = 0; constants && i < addons->all.count; i++) {
        const CfgFile *part = addons->all.items[i]->file;
        for (size_t j = 0; j < part->constant_count; j++) {
            CfgConstant *constant = map_get(&by_name, part->constants[j].name);
            if (!constant) constant = &constants[file->constant_count++];
            *constant = part->constants[j];
            map_put(&by_name, constant->name, constant);
        }
    }
    file->constants = constants;
    map_free(&by_name);
}

const CfgFile *class_tree_flatten(Arena *arena, const ClassTree *tree, const Addons *addons)
{
    Flattener f = {.arena = arena, .ties.memory = arena->memory};
    tie_all(&f, &tree->root);
    CfgFile file = {.source = addons->all.items[0]->file->source,
                    .text = STR(""),
                    .root = flatten_class(&f, &tree->root)};
    gather_constants(arena, addons, &file);
    map_free(&f.ties);
    return arena->memory->exhausted ? NULL : arena_copy(arena, &file, 1, sizeof file);
}
