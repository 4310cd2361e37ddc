// PBO archives, which docs/class-configs.md lays out.
#ifndef PARSER_ARCHIVE_PBO_H
#define PARSER_ARCHIVE_PBO_H

#include "base/arena.h"

#define PBO_MAGIC STR("\0sreV") // archives of the 2001 game have none

typedef struct {
    Str name; // with backslashes; a NUL follows it
    Str stored;
    size_t size; // once unpacked
    bool is_packed;
} PboEntry;

typedef struct {
    Str prefix; // empty if it has none
    const PboEntry *entries;
    size_t entry_count;
    Str signed_part;
    Str checksum; // empty if it has none
} Pbo;

// Reads only the table of entries, which points into `bytes`. Returns NULL, or what is wrong.
const char *pbo_open(Arena *arena, Str bytes, Pbo *pbo);

// A copy of the content with a NUL after it. Returns NULL, or what is wrong.
const char *pbo_unpack(Arena *arena, const PboEntry *entry, Str *content);

// Reads the whole archive.
bool pbo_checksum_holds(const Pbo *pbo);

typedef struct {
    char text[41];
} Sha1Text;

Sha1Text sha1_text(Str bytes);

#endif
