// Positions as the protocol counts them: from 0, columns in UTF-16 code units, and a line ending at
// LF, CR LF or a lone CR. A byte that is not part of valid UTF-8 is one unit.
#ifndef LSP_POSITIONS_H
#define LSP_POSITIONS_H

#include "output/json.h"

typedef struct {
    uint32_t line, character;
} Point;

typedef struct {
    Point start, end;
} Range;

// What stood in `old` was replaced, and the new text ends at `new_end`.
typedef struct {
    Range old;
    Point new_end;
} Shift;

static inline bool point_is_before(Point a, Point b)
{
    return a.line < b.line || (a.line == b.line && a.character < b.character);
}

// Sharing an end counts.
static inline bool ranges_touch(Range a, Range b)
{
    return !point_is_before(a.end, b.start) && !point_is_before(b.end, a.start);
}

// Where `at`, which lies in `text`, is.
Point point_in(Str text, const char *at);

// The inverse. A column past the end of its line stands for that end, and one within a character
// for its start. NULL if there is no such line.
const char *point_find(Str text, Point point);

// Moves a range along with its text.
Range range_shifted(Range range, Shift shift);

// For many positions in one text: each takes time that depends on neither its size nor the line's.
typedef struct {
    Str text;
    const struct PointMark *marks;
} PointIndex;

PointIndex point_index_build(Arena *arena, Str text);
Range point_index_range(const PointIndex *index, Str part);

// False unless it is well formed.
bool point_read(const cJSON *json, Point *point);
bool range_read(const cJSON *json, Range *range);

cJSON *range_json(Range range);

#endif
