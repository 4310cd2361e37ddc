#include "lsp/positions.h"

#include <assert.h>

#include "base/unicode.h"
#include "lsp/rpc.h"

enum { MARK_SPACING = 512, LAST_IN_ONE_UNIT = 0xFFFF };

typedef struct PointMark {
    size_t offset;
    Point point;
} PointMark;

// Moves over one character, which must be there. The CR of a CR LF has no width.
static inline PointMark step(Str text, PointMark mark)
{
    const char c = text.start[mark.offset];
    if (c & 0x80) {
        Str rest = str_skip(text, mark.offset);
        mark.point.character += unicode_take(&rest) > LAST_IN_ONE_UNIT ? 2 : 1;
        mark.offset = (size_t)(rest.start - text.start);
        return mark;
    }
    mark.offset++;
    if (c != '\n' && c != '\r') {
        mark.point.character++;
    } else if (c == '\n' || mark.offset == text.length || text.start[mark.offset] != '\n') {
        mark.point = (Point){mark.point.line + 1, 0};
    }
    return mark;
}

// To the first character that starts at or after `offset`.
static PointMark advance(Str text, PointMark mark, size_t offset)
{
    while (mark.offset < offset) mark = step(text, mark);
    return mark;
}

// The start of a line at or before both `line` and `offset`, found without looking at characters.
// It is the last such, unless a lone CR comes first.
static PointMark skip_lines(Str text, uint32_t line, size_t offset)
{
    PointMark mark = {0};
    for (; mark.point.line < line; mark.point.line++) {
        const char *start = text.start + mark.offset;
        const char *end = memchr(start, '\n', offset - mark.offset);
        const char *carriage_return = end ? memchr(start, '\r', (size_t)(end - start)) : NULL;
        if (!end || (carriage_return && carriage_return + 1 != end)) break;
        mark.offset = (size_t)(end + 1 - text.start);
    }
    return mark;
}

Point point_in(Str text, const char *at)
{
    assert(text.start <= at && at <= str_end(text));
    const size_t offset = (size_t)(at - text.start);
    return advance(text, skip_lines(text, UINT32_MAX, offset), offset).point;
}

const char *point_find(Str text, Point point)
{
    PointMark mark = skip_lines(text, point.line, text.length);
    while (mark.offset < text.length && point_is_before(mark.point, point)) {
        const char c = text.start[mark.offset];
        const PointMark next = step(text, mark);
        const bool ends_line = mark.point.line == point.line && (c == '\n' || c == '\r');
        if (ends_line || point_is_before(point, next.point)) break;
        mark = next;
    }
    return mark.point.line == point.line ? text.start + mark.offset : NULL;
}

static Point point_shifted(Point point, Shift shift)
{
    const Point end = shift.old.end;
    if (!point_is_before(shift.old.start, point)) return point;
    if (point_is_before(point, end)) return shift.new_end;
    if (point.line == end.line) point.character += shift.new_end.character - end.character;
    point.line += shift.new_end.line - end.line;
    return point;
}

Range range_shifted(Range range, Shift shift)
{
    // What is typed just before a range does not become part of it.
    const bool is_pushed = !point_is_before(range.start, shift.old.end) &&
                           !point_is_before(shift.old.start, range.start);
    const Point start = is_pushed ? shift.new_end : point_shifted(range.start, shift);
    const Point end = point_shifted(range.end, shift);
    return (Range){start, point_is_before(end, start) ? start : end};
}

PointIndex point_index_build(Arena *arena, Str text)
{
    const size_t count = text.length / MARK_SPACING + 1;
    PointMark *marks = ARENA_ARRAY(arena, PointMark, count);
    for (size_t i = 1; marks && i < count; i++)
        marks[i] = advance(text, marks[i - 1], i * MARK_SPACING);
    return (PointIndex){text, marks};
}

static Point point_indexed(const PointIndex *index, const char *at)
{
    const size_t offset = (size_t)(at - index->text.start);
    return advance(index->text, index->marks[offset / MARK_SPACING], offset).point;
}

Range point_index_range(const PointIndex *index, Str part)
{
    if (!index->marks || !str_encloses(index->text, part)) return (Range){0};
    const char *end = str_end(part) < str_end(index->text) ? str_end(part) : str_end(index->text);
    return (Range){point_indexed(index, part.start), point_indexed(index, end)};
}

bool point_read(const cJSON *json, Point *point)
{
    int32_t line = 0;
    int32_t character = 0;
    const bool is_valid = whole_number_at(json, "line", 0, &line) &&
                          whole_number_at(json, "character", 0, &character);
    *point = (Point){(uint32_t)line, (uint32_t)character};
    return is_valid;
}

bool range_read(const cJSON *json, Range *range)
{
    return point_read(member_at(json, "start"), &range->start) &&
           point_read(member_at(json, "end"), &range->end) &&
           !point_is_before(range->end, range->start);
}

static cJSON *point_json(Point point)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "line", json_count(point.line));
    json_set(json, "character", json_count(point.character));
    return json;
}

cJSON *range_json(Range range)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "start", point_json(range.start));
    json_set(json, "end", point_json(range.end));
    return json;
}
