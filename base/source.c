#include "base/source.h"

#include "base/os/os.h"
#include "base/unicode.h"

enum { MARK_SPACING = 512 };

struct PositionMark {
    uint32_t offset;
    Position position;
};

static const TextFault nul_bytes = {
    .reason = "it has NUL bytes, so it is binary data, or UTF-16 without a byte order mark",
    .remedy = "if it is text, save it as UTF-8",
    .is_binary = true};
static const TextFault damaged_utf16 = {.reason = "it is UTF-16 with a damaged character",
                                        .remedy = "open it in an editor, and save it as UTF-8"};
static const TextFault lone_return = {
    .reason = "it has a line that ends with a carriage return (CR) alone",
    .remedy = "save it with LF or CRLF line endings"};
static const TextFault end_mark = {.reason = "it ends with a DOS end-of-file mark (Ctrl+Z)",
                                   .remedy = "remove that last character, and save it again"};

// Whether a CR stands between two parts of the line. In a quoted string it is data.
static bool has_lone_return(Str line)
{
    while (line.length > 0 && str_end(line)[-1] == '\r') line.length--;
    if (!str_contains(line, '\r')) return false;
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        is_quoted ^= line.start[i] == '"';
        if (line.start[i] == '\r' && !is_quoted) return true;
    }
    return is_quoted;
}

static const TextFault *find_end_mark(Str text)
{
    return str_ends_with_nocase(str_trim(text), STR("\x1A")) ? &end_mark : NULL;
}

static const TextFault *find_fault(Str text)
{
    if (str_contains(text, '\0')) return &nul_bytes;
    for (Str rest = str_contains(text, '\r') ? text : STR(""); rest.length > 0;) {
        if (has_lone_return(str_cut(&rest, '\n'))) return &lone_return;
    }
    return find_end_mark(text);
}

static bool has_utf16_mark(Str bytes)
{
    return str_starts_with(bytes, STR("\xFE\xFF")) || str_starts_with(bytes, STR("\xFF\xFE"));
}

static OsCharset utf16_of(const Source *source)
{
    return source->is_big_endian ? OS_UTF16_BE : OS_UTF16_LE;
}

Source *source_new_binary(Arena *arena, const char *path, Str bytes)
{
    const Source source = {.path = path,
                           .location = path,
                           .bytes = bytes,
                           .text = bytes,
                           .encoding = ENCODING_BINARY,
                           .fault = &nul_bytes};
    return arena_copy(arena, &source, 1, sizeof source);
}

Source *source_new(Arena *arena, const char *path, Str bytes)
{
    Source *source = source_new_binary(arena, path, bytes);
    if (!source) return NULL;
    source->is_big_endian = str_starts_with(bytes, STR("\xFE\xFF"));
    const bool is_utf16 = has_utf16_mark(bytes);
    bool is_converted = true;
    if (is_utf16) {
        Buffer text = {.memory = arena->memory};
        is_converted = os_convert_text(&text, OS_UTF8, utf16_of(source), bytes);
        source->text = buffer_finish(&text, arena);
    }
    while (str_starts_with(source->text, STR("\xEF\xBB\xBF"))) {
        source->text = str_skip(source->text, 3);
        source->mark_bytes += is_utf16 ? 2 : 3;
    }
    source->fault = is_converted ? find_fault(source->text) : &damaged_utf16;
    if (!source->fault) source->encoding = is_utf16 ? ENCODING_UTF16 : ENCODING_BYTES;
    return source;
}

void source_allow_stray_returns(Source *source)
{
    if (source->fault != &lone_return) return;
    const Str text = source->text;
    size_t feeds = 0;
    size_t returns = 0;
    for (size_t i = 0; i < text.length; i++) {
        feeds += text.start[i] == '\n';
        returns += text.start[i] == '\r' && text.start[i + 1] != '\n';
    }
    if (returns > feeds) return;
    source->fault = find_end_mark(text);
    if (!source->fault)
        source->encoding = has_utf16_mark(source->bytes) ? ENCODING_UTF16 : ENCODING_BYTES;
}

size_t source_saved_length(const Source *source, Str part)
{
    if (source->encoding != ENCODING_UTF16) return part.length;
    size_t length = 0;
    while (part.length > 0) length += unicode_take(&part) > 0xFFFF ? 4 : 2;
    return length;
}

void source_append_encoded(Buffer *out, const Source *source, Str text)
{
    if (source->encoding != ENCODING_UTF16) {
        buffer_append(out, text);
        return;
    }
    Buffer valid = {.memory = out->memory};
    unicode_append_valid(&valid, text);
    // The converter has read this source, so only a lack of memory can stop it.
    if (!os_convert_text(out, utf16_of(source), OS_UTF8, buffer_text(&valid)))
        out->memory->exhausted = true;
    buffer_free(&valid);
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
