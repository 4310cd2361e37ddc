// A file's content as the parsers see it, and positions in it.
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/buffer.h"

typedef enum {
    ENCODING_BYTES, // UTF-8 or a Windows code page, kept as saved
    ENCODING_UTF16, // converted to UTF-8
    ENCODING_BINARY,
} Encoding;

typedef struct {
    const char *path;     // as messages show it
    const char *member;   // its name inside the archive at `path`, or NULL
    const char *location; // where the file provider has it; a member is under its archive's path
    Str bytes;            // as saved
    Str text;             // decoded, without a byte order mark; a NUL follows it and is not in it
    Encoding encoding;
    bool is_big_endian; // of UTF-16
    size_t mark_bytes;  // the size of the byte order mark
} Source;

// Both count from 1, columns in characters. Both are 0 where there is no text to point at.
typedef struct {
    uint32_t line;
    uint32_t column;
} Position;

// Decodes `bytes`, which must be followed by a NUL and outlive the source, as `path` must.
// Content that is not text gets ENCODING_BINARY, with `text` the same as `bytes`.
Source *source_new(Arena *arena, const char *path, Str bytes);

// A file that is not to be decoded.
Source *source_new_binary(Arena *arena, const char *path, Str bytes);

// How many bytes a part of the text takes as saved.
size_t source_saved_length(const Source *source, Str part);

// Whether a part of the text says all that was saved there. Damaged UTF-16 does not.
bool source_is_faithful(const Source *source, Str part);

// Appends text in the source's own encoding.
void source_append_encoded(Buffer *out, const Source *source, Str text);

// Finds positions in time that depends on neither the file's size nor the line's.
typedef struct {
    Str text;
    const struct PositionMark *marks;
} PositionIndex;

PositionIndex position_index_build(Arena *arena, Str text);
Position position_index_find(const PositionIndex *index, const char *at);

#endif
