// The readers of a bundle's sections. Each returns NULL, or what is wrong with the section.
// The caller checks that the reader neither failed nor has bytes left.
#ifndef RUNTIME_SECTIONS_H
#define RUNTIME_SECTIONS_H

#include "base/limits.h"
#include "runtime/tables.h"

const char *load_expressions(muster_bundle *bundle, ByteReader *reader);

// Needs the expressions.
const char *load_ambients(muster_bundle *bundle, ByteReader *reader);

const char *load_spawner(muster_bundle *bundle, ByteReader *reader);

const char *load_formations(muster_bundle *bundle, ByteReader *reader);

const char *load_patrols(muster_bundle *bundle, ByteReader *reader);

// These three need the patrols.
const char *load_passive(muster_bundle *bundle, ByteReader *reader);
const char *load_soldiers(muster_bundle *bundle, ByteReader *reader);
const char *load_server_world(muster_bundle *bundle, ByteReader *reader);

const char *load_map(muster_bundle *bundle, ByteReader *reader);

// Needs the map.
const char *load_landmarks(muster_bundle *bundle, ByteReader *reader);

// Needs the ambients and the patrols.
const char *load_terrain(muster_bundle *bundle, ByteReader *reader);

// Whether it is a distance, a time or a cost that a table may hold.
static inline bool is_amount(float value)
{
    return value >= 0 && value <= (float)LIMIT_MAGNITUDE;
}

// Clears `*is_valid` if it is out of range.
Waypoint load_waypoint(ByteReader *reader, bool *is_valid);

// Reads a count of records that take at least `smallest_record` bytes each, and allocates for them.
// If either fails, so does the reader, and the count is 0.
#define LOAD_ARRAY(bundle, reader, Type, smallest_record, count) \
    ((Type *)load_array(bundle, reader, sizeof(Type), smallest_record, count))
void *load_array(muster_bundle *bundle, ByteReader *reader, size_t item_size,
                 size_t smallest_record, uint32_t *count);

#endif
