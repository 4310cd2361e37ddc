// The shapes of Arma's cfgFormations, as a bundle holds them.
#ifndef RUNTIME_GROUPS_FORMATION_TABLES_H
#define RUNTIME_GROUPS_FORMATION_TABLES_H

#include "base/str.h"

enum { FORMATION_ORIGIN = -1 };

// Its numbers are at most LIMIT_MAGNITUDE from 0.
typedef struct {
    int32_t reference;  // a slot, which for a repeated entry counts from the start of its round
    float right, ahead; // from that slot, in spacings
    float watch;        // radians, clockwise from ahead
} FormationEntry;

typedef struct {
    Str name;                      // "Side/Shape", followed by a NUL
    const FormationEntry *entries; // the fixed ones, then at least one that repeats
    uint32_t fixed_count, entry_count;
} FormationTable;

typedef struct {
    const FormationTable *items;
    uint32_t count;
} FormationSet;

// The index of the entry that places `slot`.
static inline size_t formation_entry_of(const FormationTable *table, size_t slot)
{
    if (slot < table->fixed_count) return slot;
    return table->fixed_count +
           (slot - table->fixed_count) % (table->entry_count - table->fixed_count);
}

// The slot that `slot` is placed from, or FORMATION_ORIGIN.
static inline int64_t formation_referred_slot(const FormationTable *table, size_t slot)
{
    const size_t entry = formation_entry_of(table, slot);
    const size_t round_start = slot < table->fixed_count ? 0 : slot - (entry - table->fixed_count);
    return (int64_t)round_start + table->entries[entry].reference;
}

// Whether an entry refers to a slot that is placed before its own. If that holds in the first
// round, it holds in all.
static inline bool formation_refers_back(const FormationTable *table, size_t entry)
{
    const int64_t referred = formation_referred_slot(table, entry);
    return referred >= FORMATION_ORIGIN && referred < (int64_t)entry;
}

#endif
