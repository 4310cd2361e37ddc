// Quake 3's archives, which are zip files.
#ifndef PARSER_ARCHIVE_PK3_H
#define PARSER_ARCHIVE_PK3_H

#include "base/arena.h"

#define PK3_MAGIC STR("PK\3\4")
#define PK3_FOREIGN_METHOD "it is packed by a method that the game cannot read; use deflate"

typedef struct {
    const char *name;
    uint64_t index;
    uint64_t size, packed_size; // as the archive claims
    bool has_foreign_method;    // the game reads only what is stored or deflated
} Pk3Member;

typedef struct {
    Str bytes;
    Pk3Member *members;
    size_t member_count;
    struct Pk3Readers *readers;
} Pk3;

// Returns NULL, or what is wrong with it. `bytes` must stay until pk3_close, which is due either
// way.
const char *pk3_open(Arena *arena, Str bytes, Pk3 *pk3);
void pk3_close(Pk3 *pk3);

// Returns NULL, or what is wrong with the member. A NUL follows the content. Several threads may
// unpack at once, each into an arena of its own.
const char *pk3_unpack(Arena *arena, const Pk3 *pk3, const Pk3Member *member, Str *content);

#endif
