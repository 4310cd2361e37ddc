#include "compile/configs/members.h"

#include "base/suggest.h"

enum { MOST_UNINDEXED = 12 };

// A power of two that keeps the table at most half full.
static size_t index_size(const Class *class)
{
    size_t size = 32;
    while (size < 2 * (size_t) class->member_capacity) size *= 2;
    return size;
}

// The slot that holds the name, or the empty one where it belongs. Slots hold a position plus 1.
static uint32_t *index_slot(const Class *class, Str name)
{
    const size_t mask = index_size(class) - 1;
    size_t i = str_hash(name) & mask;
    while (class->index[i] != 0 &&
           !str_equal_nocase(cfg_name(class->members[class->index[i] - 1].entry), name)) {
        i = (i + 1) & mask;
    }
    return &class->index[i];
}

Member *members_get(const Class *class, Str name)
{
    if (class->index) {
        const uint32_t slot = *index_slot(class, name);
        return slot != 0 ? &class->members[slot - 1] : NULL;
    }
    for (size_t i = 0; i < class->member_count; i++) {
        if (str_equal_nocase(cfg_name(class->members[i].entry), name)) return &class->members[i];
    }
    return NULL;
}

Member *members_add(Class *class, const CfgEntry *entry)
{
    if (class->index) *index_slot(class, cfg_name(entry)) = class->member_count + 1;
    Member *member = &class->members[class->member_count++];
    *member = (Member){.entry = entry};
    return member;
}

bool members_reserve(Arena *arena, Class *class, size_t extra)
{
    if (extra <= class->member_capacity - class->member_count) return true;

    // Exact for a class that is written once; doubling for one that many configs add to.
    Class grown = {.member_capacity = (uint32_t)(2 * (size_t) class->member_count + extra)};
    grown.members = ARENA_ARRAY(arena, Member, grown.member_capacity);
    if (!grown.members) return false;
    if (grown.member_capacity > MOST_UNINDEXED) {
        grown.index = ARENA_ARRAY(arena, uint32_t, index_size(&grown));
        if (!grown.index) return false;
    }
    for (size_t i = 0; i < class->member_count; i++) {
        *members_add(&grown, class->members[i].entry) = class->members[i];
    }
    class->members = grown.members;
    class->member_capacity = grown.member_capacity;
    class->index = grown.index;
    return true;
}

// Look-ups through chains of bases.
//
// Real chains are short and are simply walked. So that a generated one of 50,000 classes does not
// take quadratic time, every 16th class of a chain gets a digest: one table for itself and the 15
// above it. Every 64th covers 64, every 256th 256, and so on, so a look-up takes logarithmic time.

enum { SMALLEST_DIGEST = 16, DIGEST_GROWTH = 4 };

typedef struct ClassDigest {
    Map members;       // to Found
    const Class *next; // the first base that it does not cover
    bool is_known;
    const ClassTree *tree;
    uint32_t revision; // it is ignored once the tree has moved on
} ClassDigest;

static const ClassDigest *current_digest(const Class *class)
{
    const ClassDigest *digest = class->digest;
    return digest && digest->revision == digest->tree->revision ? digest : NULL;
}

// A declaration of an inherited class neither is a member nor hides one.
static bool is_transparent(const Member *member)
{
    return !member->class && member->entry->kind == CFG_EXTERNAL;
}

static Found as_found(const Class *owner, const Member *member)
{
    if (member->entry->kind == CFG_DELETE) return (Found){0};
    return (Found){member->entry, member->class, owner};
}

static void add_to_digest(Arena *arena, ClassDigest *digest, const Class *class)
{
    digest->is_known &= !class->is_partial && !class->lacks_base;
    for (size_t i = 0; i < class->member_count; i++) {
        const Member *member = &class->members[i];
        const Str name = cfg_name(member->entry);
        if (is_transparent(member) || map_get(&digest->members, name)) continue;
        const Found found = as_found(class, member);
        map_put(&digest->members, name, arena_copy(arena, &found, 1, sizeof found));
    }
}

void class_prepare_for_heirs(ClassTree *tree, Class *class)
{
    if (class->depth <= SMALLEST_DIGEST || class->depth % SMALLEST_DIGEST != 0) return;
    size_t span = SMALLEST_DIGEST;
    while (class->depth % (span * DIGEST_GROWTH) == 0) span *= DIGEST_GROWTH;

    ClassDigest digest = {
        {tree->arena->memory, .ignores_case = true}, class, true, tree, tree->revision};
    for (; span > 0 && digest.next; span--, digest.next = digest.next->base) {
        add_to_digest(tree->arena, &digest, digest.next);
    }
    arena_adopt(tree->arena, digest.members.slots);
    if (!tree->arena->memory->exhausted)
        class->digest = arena_copy(tree->arena, &digest, 1, sizeof digest);
}

Found class_find(const Class *class, Str name)
{
    while (class) {
        const ClassDigest *digest = current_digest(class);
        if (digest) {
            const Found *found = map_get(&digest->members, name);
            if (found) return *found;
        } else {
            const Member *member = members_get(class, name);
            if (member && !is_transparent(member)) return as_found(class, member);
        }
        class = digest ? digest->next : class->base;
    }
    return (Found){0};
}

bool class_is_known(const Class *class)
{
    while (class) {
        const ClassDigest *digest = current_digest(class);
        if (digest ? !digest->is_known : class->is_partial || class->lacks_base) return false;
        class = digest ? digest->next : class->base;
    }
    return true;
}

void class_collect(Memory *memory, const Class *class, FoundList *members)
{
    VEC(const Class *) chain = {0};
    for (const Class *link = class; link; link = link->base) VEC_PUSH(memory, &chain, link);

    Map seen = {memory, .ignores_case = true};
    for (size_t i = chain.count; i-- > 0;) {
        for (size_t j = 0; j < chain.items[i]->member_count; j++) {
            const Str name = cfg_name(chain.items[i]->members[j].entry);
            if (map_get(&seen, name)) continue;
            if (i > 0) map_put(&seen, name, &seen);
            const Found found = class_find(class, name);
            if (found.entry) VEC_PUSH(memory, members, found);
        }
    }
    map_free(&seen);
    VEC_FREE(memory, &chain);
}

Str class_suggest_member(const Class *class, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < class->member_count; i++)
        suggest_consider(&suggestion, cfg_name(class->members[i].entry));
    return suggestion.best;
}

void class_append_path(Buffer *out, const Class *class)
{
    if (!class->outer) return;
    class_append_path(out, class->outer);
    if (class->outer->outer) buffer_append(out, STR(" >> "));
    buffer_append(out, class_name(class));
}
