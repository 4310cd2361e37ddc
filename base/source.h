// A file's content as the parsers see it, and positions in it.
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/buffer.h"

typedef enum {
    ENCODING_BYTES,  // kept as saved, whether it is valid UTF-8 or not
    ENCODING_UTF16,  // with a byte order mark; converted to UTF-8
    ENCODING_BINARY, // not to be parsed as text
} Encoding;

// Why a file cannot be read as text.
typedef struct {
    const char *reason; // fit to follow "cannot read 'x': "
    const char *remedy;
    bool is_binary; // it may be no text at all
} TextFault;

typedef struct {
    const char *path;     // as messages show it
    const char *member;   // its name inside the archive at `path`, or NULL
    const char *location; // where the file provider has it; a member is under its archive's path
    Str bytes;            // as saved
    Str text;             // decoded, without a byte order mark; a NUL follows it
    Encoding encoding;
    const TextFault *fault; // NULL unless the encoding is ENCODING_BINARY
    bool is_big_endian;     // of UTF-16
    size_t mark_bytes;      // the size of the byte order mark
    const char *shown;      // `text` with what is private masked, byte for byte; or NULL
} Source;

// A part of the text as a report may quote it.
static inline Str source_shown(const Source *source, Str part)
{
    if (source->shown) part.start = source->shown + (part.start - source->text.start);
    return part;
}

// Both count from 1, columns in characters. Both are 0 where there is no text to point at.
typedef struct {
    uint32_t line;
    uint32_t column;
} Position;

// Decodes `bytes`, which must be followed by a NUL and outlive the source, as `path` must.
// Content that parsers would misread gets ENCODING_BINARY, and its `text` is good only for telling
// what kind of file it is. All other text is free of NULs.
Source *source_new(Arena *arena, const char *path, Str bytes);

// For a format in which a CR is white space: a source that has lone ones among its proper line
// endings becomes readable. One in which they are the rule does not, since its first comment would
// hide the rest.
void source_allow_stray_returns(Source *source);

// A file that is not to be decoded.
Source *source_new_binary(Arena *arena, const char *path, Str bytes);

// How many bytes a part of the text takes as saved.
size_t source_saved_length(const Source *source, Str part);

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
