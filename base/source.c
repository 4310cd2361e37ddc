#include "base/source.h"

#include "base/unicode.h"

enum {
    MARK_SPACING = 512,
    FEWEST_SNIFFED_BYTES = 64,
    MOST_SNIFFED_BYTES = 4096,
    DOS_END_OF_FILE = 0x1A,
    REPLACEMENT_CHARACTER = 0xFFFD
};

struct PositionMark {
    uint32_t offset;
    Position position;
};

// Without a byte order mark, UTF-16 shows as a start that is mostly ASCII with a NUL on one side of
// each character. A comment in another script may come first, so longer starts are tried too.
static bool looks_like_utf16(Str bytes, size_t zero_side)
{
    if (bytes.length < 4 || bytes.length % 2 != 0) return false;
    if (bytes.length > MOST_SNIFFED_BYTES) bytes.length = MOST_SNIFFED_BYTES;
    if (!str_contains(bytes, '\0')) return false;
    size_t ascii = 0;
    for (size_t end = 2; end <= bytes.length; end += 2) {
        const char c = bytes.start[end - 1 - zero_side];
        ascii += bytes.start[end - 2 + zero_side] == '\0' && (c >= ' ' || is_space(c));
        if (ascii * 4 > end && (end >= FEWEST_SNIFFED_BYTES || end == bytes.length)) return true;
    }
    return false;
}

static Str decode_utf16(Arena *arena, Str bytes, bool is_big_endian)
{
    Buffer text = {.memory = arena->memory};
    unicode_append_utf16(&text, bytes, is_big_endian);
    return buffer_finish(&text, arena);
}

// Without the line ends after its last line, which another program may have added.
static Str without_final_line_ends(Str text)
{
    while (text.length > 0 && (str_end(text)[-1] == '\n' || str_end(text)[-1] == '\r'))
        text.length--;
    return text;
}

// A carriage return ends a line only in a file that has no line feed between its lines. Elsewhere
// it is a blank, which also covers the CR CR LF that a double conversion leaves.
static bool has_old_mac_lines(Str text)
{
    const Str lines = str_contains(text, '\n') ? without_final_line_ends(text) : text;
    return !str_contains(lines, '\n') && str_contains(lines, '\r');
}

static Str with_line_feeds(Arena *arena, Str text)
{
    char *copy = arena_string(arena, text);
    if (!copy) return STR("");
    for (size_t i = 0; i < text.length; i++) {
        if (copy[i] == '\r') copy[i] = '\n';
    }
    return (Str){copy, text.length};
}

// Some programs pad a file with several. One within the text is left for the parser to judge.
static Str with_end_marks_blanked(Arena *arena, Str text)
{
    char *copy = arena_string(arena, text);
    if (!copy) return STR("");
    for (size_t i = text.length; i > 0 && copy[i - 1] == DOS_END_OF_FILE; i--) copy[i - 1] = ' ';
    return (Str){copy, text.length};
}

static void decode(Arena *arena, Source *source)
{
    Str text = source->bytes;
    const bool is_big_endian = str_starts_with(text, STR("\xFE\xFF")) || looks_like_utf16(text, 0);
    if (is_big_endian || str_starts_with(text, STR("\xFF\xFE")) || looks_like_utf16(text, 1)) {
        source->encoding = ENCODING_UTF16;
        source->is_big_endian = is_big_endian;
        text = decode_utf16(arena, text, is_big_endian);
    }
    if (str_contains(text, '\0')) {
        source->encoding = ENCODING_BINARY;
        return;
    }
    for (; str_starts_with(text, STR("\xEF\xBB\xBF")); text = str_skip(text, 3)) {
        source->mark_bytes += source->encoding == ENCODING_UTF16 ? 2 : 3;
    }
    if (has_old_mac_lines(text)) text = with_line_feeds(arena, text);
    if (text.length > 0 && str_end(text)[-1] == DOS_END_OF_FILE) {
        text = with_end_marks_blanked(arena, text);
    }
    source->text = text;
}

Source *source_new_binary(Arena *arena, const char *path, Str bytes)
{
    const Source source = {path, .location = path, .bytes = bytes, .text = bytes,
                           .encoding = ENCODING_BINARY};
    return arena_copy(arena, &source, 1, sizeof source);
}

Source *source_new(Arena *arena, const char *path, Str bytes)
{
    Source *source = source_new_binary(arena, path, bytes);
    if (!source) return NULL;
    source->encoding = ENCODING_BYTES;
    decode(arena, source);
    return source;
}

size_t source_saved_length(const Source *source, Str part)
{
    if (source->encoding != ENCODING_UTF16) return part.length;
    size_t length = 0;
    while (part.length > 0) length += unicode_take(&part) > 0xFFFF ? 4 : 2;
    return length;
}

bool source_is_faithful(const Source *source, Str part)
{
    if (source->encoding != ENCODING_UTF16) return source->encoding == ENCODING_BYTES;
    if (source->bytes.length % 2 != 0) return false;
    while (part.length > 0) {
        if (unicode_take(&part) == REPLACEMENT_CHARACTER) return false;
    }
    return true;
}

static void append_code_unit(Buffer *out, uint32_t unit, bool is_big_endian)
{
    buffer_push(out, (char)(is_big_endian ? unit >> 8 : unit & 0xFF));
    buffer_push(out, (char)(is_big_endian ? unit & 0xFF : unit >> 8));
}

void source_append_encoded(Buffer *out, const Source *source, Str text)
{
    if (source->encoding != ENCODING_UTF16) {
        buffer_append(out, text);
        return;
    }
    while (text.length > 0) {
        const uint32_t c = unicode_take(&text);
        if (c > 0xFFFF) append_code_unit(out, 0xD800 | (c - 0x10000) >> 10, source->is_big_endian);
        append_code_unit(out, c > 0xFFFF ? 0xDC00 | (c & 0x3FF) : c, source->is_big_endian);
    }
}

// Moves a mark to the first character that starts at or after `offset`.
static struct PositionMark advance(Str text, struct PositionMark mark, size_t offset)
{
    while (mark.offset < offset) {
        const char c = text.start[mark.offset];
        if (c == '\n') {
            mark.position = (Position){mark.position.line + 1, 0};
        } else if (c & 0x80) {
            Str rest = str_skip(text, mark.offset);
            unicode_take(&rest);
            mark.offset = (uint32_t)(rest.start - text.start - 1);
        }
        mark.offset++;
        mark.position.column++;
    }
    return mark;
}

PositionIndex position_index_build(Arena *arena, Str text)
{
    const size_t count = text.length / MARK_SPACING + 1;
    struct PositionMark *marks = ARENA_ARRAY(arena, struct PositionMark, count);
    struct PositionMark mark = {0, {1, 1}};
    for (size_t i = 0; marks && i < count; i++) {
        marks[i] = mark = advance(text, mark, i * MARK_SPACING);
    }
    return (PositionIndex){text, marks};
}

Position position_index_find(const PositionIndex *index, const char *at)
{
    if (!index->marks) return (Position){0, 0};
    const size_t offset = (size_t)(at - index->text.start);
    return advance(index->text, index->marks[offset / MARK_SPACING], offset).position;
}
