#include "parser/preprocessor/outline.h"

#include "parser/preprocessor/lexical.h"

typedef struct {
    Memory *memory;
    const char *p, *end;
    VEC(OutlinePart) parts;
    Str unclosed_comment;
} Splitter;

static void add_text(Splitter *s, const char *start, const char *end)
{
    if (start && start < end) {
        VEC_PUSH(s->memory, &s->parts, (OutlinePart){.text = str_between(start, end)});
    }
}

// Moves to the line break that ends this line and those that continue it.
static void skip_line(Splitter *s)
{
    while (s->p < s->end && *s->p != '\n') {
        s->p += strcspn(s->p, "\n\"/\\");
        if (s->p == s->end || *s->p == '\n') return;

        const char *after = *s->p == '"'    ? skip_string(s->p, s->end)
                            : *s->p == '\\' ? skip_continuation(s->p, s->end)
                                            : skip_comment(s->p, s->end);
        if (!after) {
            s->unclosed_comment = (Str){s->p, 2};
            s->end = s->p;
            return;
        }
        s->p = after > s->p ? after : s->p + 1;
    }
}

// The "#word" at `p`, or an empty string. A procedural texture, #(argb...), is not a directive.
static Str directive_at(const char *p, const char *end)
{
    if (p == end || *p != '#') return (Str){p, 0};
    const char *name = p + 1;
    while (name < end && is_blank(*name)) name++;
    if (name < end && (*name == '(' || *name == '#')) return (Str){p, 0};
    return str_trim(str_between(p, str_end(str_leading_word(str_between(name, end)))));
}

static void add_directive(Splitter *s, Str directive)
{
    s->p = str_end(directive);
    skip_line(s);
    Str text = str_between(str_end(directive), s->p);
    while (text.length > 0 && str_end(text)[-1] == '\r') text.length--;
    VEC_PUSH(s->memory, &s->parts, (OutlinePart){directive, text});
}

static void split(Splitter *s)
{
    const char *text_start = NULL;
    const char *last_hash = strrchr(s->p, '#');
    while (s->p < s->end) {
        const char *line = s->p;
        s->p = skip_filler(str_between(line, s->end)).start;
        const Str directive = directive_at(s->p, s->end);
        if (directive.length > 0) {
            add_text(s, text_start, line);
            text_start = NULL;
            add_directive(s, directive);
        } else {
            if (!text_start && s->p < s->end && *s->p != '\n') text_start = line;
            // A config dump is one long text after its last directive; there is no need to read it.
            if (text_start && (!last_hash || last_hash < s->p)) break;
            skip_line(s);
        }
        if (s->p < s->end) s->p++;
    }
    add_text(s, text_start, s->end);
}

const Outline *outline_new(Arena *arena, const Source *source)
{
    Splitter s = {arena->memory, source->text.start, .end = str_end(source->text)};
    if (source->encoding != ENCODING_BINARY) split(&s);

    Outline outline = {source, arena_adopt(arena, s.parts.items), s.parts.count,
                       s.unclosed_comment};
    if (!outline.parts) outline.part_count = 0;
    return arena_copy(arena, &outline, 1, sizeof outline);
}
