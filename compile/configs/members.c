#include "compile/configs/members.h"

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
