#include "project/fixes.h"

#include "base/unicode.h"

// A source's bytes on their way into a file with fixes.
typedef struct {
    const Source *source;
    Buffer out;
    Str text, bytes;   // what is left of each, from the same place
    const Fix *latest; // or NULL
} Rewrite;

// Returns the bytes that were saved for the text up to `end`.
static Str take_until(Rewrite *rewrite, const char *end)
{
    const Str text = str_between(rewrite->text.start, end);
    const Str bytes = {rewrite->bytes.start, source_saved_length(rewrite->source, text)};
    rewrite->text = str_skip(rewrite->text, text.length);
    rewrite->bytes = str_skip(rewrite->bytes, bytes.length);
    return bytes;
}

// An insertion at the edge of another fix may be the same fix again, or depend on it.
static bool collides(const Fix *fix, const Fix *earlier)
{
    const Str a = earlier->span.text;
    const Str b = fix->span.text;
    return b.start < str_end(a) || (b.start == str_end(a) && (a.length == 0 || b.length == 0));
}

static bool replace(Rewrite *rewrite, const Fix *fix)
{
    if (rewrite->latest && collides(fix, rewrite->latest)) return false;
    buffer_append(&rewrite->out, take_until(rewrite, fix->span.text.start));
    take_until(rewrite, str_end(fix->span.text));
    source_append_encoded(&rewrite->out, rewrite->source, fix->replacement);
    rewrite->latest = fix;
    return true;
}

// From the bytes and not from the text, in which line ends may have been changed.
static Str as_plain_utf8(Arena *arena, const Source *source, Str bytes)
{
    if (bytes.length < source->mark_bytes) return bytes; // memory ran out
    bytes = str_skip(bytes, source->mark_bytes);
    if (source->encoding != ENCODING_UTF16) return bytes;
    Buffer out = {.memory = arena->memory};
    unicode_append_utf16(&out, bytes, source->is_big_endian);
    return buffer_finish(&out, arena);
}

static FixedFile fix_source(Arena *arena, Diagnostic *const *findings, size_t count)
{
    const Source *source = findings[0]->span.source;
    FixedFile fixed = {.source = source};
    if (!source || source->member) return fixed;

    Rewrite rewrite = {source,
                       {.memory = arena->memory},
                       source->text,
                       .bytes = str_skip(source->bytes, source->mark_bytes)};
    buffer_append(&rewrite.out, (Str){source->bytes.start, source->mark_bytes});
    for (size_t i = 0; i < count; i++) {
        const Fix *fix = findings[i]->fix;
        if (!fix || fix->span.source != source) continue;
        fixed.is_resaved |= fix->is_resaving;
        fixed.fix_count += fix->is_resaving || replace(&rewrite, fix);
    }
    if (fixed.fix_count > 0) buffer_append(&rewrite.out, rewrite.bytes);
    fixed.bytes = buffer_finish(&rewrite.out, arena);
    if (fixed.is_resaved) fixed.bytes = as_plain_utf8(arena, source, fixed.bytes);
    return fixed;
}

FixedFiles fixes_apply(Arena *arena, const Diagnostics *diagnostics)
{
    VEC(FixedFile) files = {0};
    Diagnostic *const *found = diagnostics->found.items;
    for (size_t first = 0, end = 0; first < diagnostics->found.count; first = end) {
        while (end < diagnostics->found.count &&
               found[end]->span.source == found[first]->span.source)
            end++;
        const FixedFile fixed = fix_source(arena, found + first, end - first);
        if (fixed.fix_count > 0) VEC_PUSH(arena->memory, &files, fixed);
    }
    const FixedFile *kept = arena_adopt(arena, files.items);
    return (FixedFiles){kept, kept && !arena->memory->exhausted ? files.count : 0};
}
