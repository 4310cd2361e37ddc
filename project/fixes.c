#include "project/fixes.h"

// Takes the run of findings in one source that starts at `*next`.
static FixedFile fix_source(Arena *arena, const Diagnostics *diagnostics, size_t *next)
{
    const Source *source = diagnostics->found.items[*next]->span.source;
    FixedFile fixed = {.source = source};
    Buffer out = {.memory = arena->memory};
    size_t copied = 0;
    for (;
         *next < diagnostics->found.count && diagnostics->found.items[*next]->span.source == source;
         ++*next) {
        const Fix *fix = diagnostics->found.items[*next]->fix;
        if (!fix || fix->span.source != source || source->member) continue;
        const size_t start = source_byte_offset(source, fix->span.text.start);
        if (fixed.fix_count > 0 && start <= copied) continue;
        buffer_append(&out, (Str){source->bytes.start + copied, start - copied});
        source_append_encoded(&out, source, fix->replacement);
        copied = source_byte_offset(source, str_end(fix->span.text));
        fixed.fix_count++;
    }
    if (fixed.fix_count > 0) buffer_append(&out, str_skip(source->bytes, copied));
    fixed.bytes = buffer_finish(&out, arena);
    return fixed;
}

FixedFiles fixes_apply(Arena *arena, const Diagnostics *diagnostics)
{
    VEC(FixedFile) files = {0};
    for (size_t next = 0; next < diagnostics->found.count;) {
        const FixedFile fixed = fix_source(arena, diagnostics, &next);
        if (fixed.fix_count > 0) VEC_PUSH(arena->memory, &files, fixed);
    }
    const FixedFile *kept = arena_adopt(arena, files.items);
    return (FixedFiles){kept, kept && !arena->memory->exhausted ? files.count : 0};
}
