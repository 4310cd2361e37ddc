#include "base/diagnostic.h"

void diagnostics_track(Diagnostics *diagnostics, TrackedText text)
{
    VEC_PUSH(diagnostics->arena->memory, &diagnostics->texts, text);
}

void diagnostics_track_source(Diagnostics *diagnostics, const Source *source)
{
    diagnostics_track(diagnostics, (TrackedText){.text = source->text, .context = source});
}

static Str tracked_text(const void *texts, size_t number)
{
    return ((const TrackedText *)texts)[number].text;
}

void diagnostics_index_texts(Diagnostics *diagnostics)
{
    diagnostics->index = text_index_build(diagnostics->arena, diagnostics->texts.count,
                                          tracked_text, diagnostics->texts.items);
}

static const TrackedText *text_around(const Diagnostics *diagnostics, Str at)
{
    if (!diagnostics->texts.items) return NULL;
    const size_t indexed = text_index_find(&diagnostics->index, at);
    if (indexed < diagnostics->texts.count) return &diagnostics->texts.items[indexed];
    for (size_t i = diagnostics->texts.count; i-- > 0;) {
        if (str_encloses(diagnostics->texts.items[i].text, at)) return &diagnostics->texts.items[i];
    }
    return NULL;
}

static Span locate(const Diagnostics *diagnostics, Str at, Diagnostic *explained)
{
    const TrackedText *tracked = text_around(diagnostics, at);
    if (!tracked) {
        at = diagnostics->stand_in;
        tracked = text_around(diagnostics, at);
    }
    if (!tracked) return (Span){0};

    const size_t room = (size_t)(str_end(tracked->text) - at.start);
    if (at.length > room) at.length = room;
    if (tracked->locate) return tracked->locate(tracked->context, at, explained);
    return (Span){.source = tracked->context, .text = at, .is_verbatim = true};
}

Span diagnostics_locate(const Diagnostics *diagnostics, Str at)
{
    return locate(diagnostics, at, NULL);
}

void diagnostics_share_texts(Diagnostics *into, const Diagnostics *from)
{
    for (size_t i = 0; i < from->texts.count; i++) diagnostics_track(into, from->texts.items[i]);
}

void diagnostics_take_findings(Diagnostics *into, Diagnostics *from)
{
    for (size_t i = 0; i < from->found.count; i++) {
        from->found.items[i]->owner = into;
        VEC_PUSH(into->arena->memory, &into->found, from->found.items[i]);
    }
    from->found.count = 0;
}

size_t diagnostics_drop(Diagnostics *diagnostics,
                        bool (*is_dropped)(const void *context, Diagnostic *finding),
                        const void *context)
{
    const size_t count = diagnostics->found.count;
    diagnostics->found.count = 0;
    for (size_t i = 0; i < count; i++) {
        Diagnostic *finding = diagnostics->found.items[i];
        if (!is_dropped(context, finding))
            diagnostics->found.items[diagnostics->found.count++] = finding;
    }
    return count - diagnostics->found.count;
}

void diagnostics_free(Diagnostics *diagnostics)
{
    VEC_FREE(diagnostics->arena->memory, &diagnostics->found);
    VEC_FREE(diagnostics->arena->memory, &diagnostics->texts);
}

Diagnostic *diag_vreport(Diagnostics *diagnostics, RuleId rule, Str at, const char *format,
                         va_list arguments)
{
    if (!diag_is_wanted(diagnostics, rule)) return NULL;
    Arena *arena = diagnostics->arena;
    Diagnostic *diagnostic = ARENA_NEW(arena, Diagnostic);
    const char *message = arena_vformat(arena, format, arguments);
    if (!diagnostic || !message) return NULL;

    *diagnostic = (Diagnostic){.owner = diagnostics, .rule = rule, .at = at, .message = message};
    if (!text_around(diagnostics, at)) diagnostic->at = diagnostics->stand_in;
    diagnostic->span = locate(diagnostics, at, diagnostic);
    return VEC_PUSH(arena->memory, &diagnostics->found, diagnostic) ? diagnostic : NULL;
}

Diagnostic *diag_report(Diagnostics *diagnostics, RuleId rule, Str at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = diag_vreport(diagnostics, rule, at, format, arguments);
    va_end(arguments);
    return diagnostic;
}

void diag_label(Diagnostic *diagnostic, const char *format, ...)
{
    if (!diagnostic) return;
    va_list arguments;
    va_start(arguments, format);
    diagnostic->label = arena_vformat(diagnostic->owner->arena, format, arguments);
    va_end(arguments);
}

void diag_help(Diagnostic *diagnostic, const char *format, ...)
{
    if (!diagnostic) return;
    va_list arguments;
    va_start(arguments, format);
    diagnostic->help = arena_vformat(diagnostic->owner->arena, format, arguments);
    va_end(arguments);
}

DiagnosticNote *diag_note(Diagnostic *diagnostic, Str at, const char *format, ...)
{
    if (!diagnostic) return NULL;
    DiagnosticNote *note = ARENA_NEW(diagnostic->owner->arena, DiagnosticNote);
    if (!note) return NULL;
    va_list arguments;
    va_start(arguments, format);
    note->message = arena_vformat(diagnostic->owner->arena, format, arguments);
    va_end(arguments);
    if (!note->message) return NULL;

    note->span = diagnostics_locate(diagnostic->owner, at);
    DiagnosticNote **last = &diagnostic->notes;
    while (*last) last = &(*last)->next;
    *last = note;
    return note;
}

void diag_suspect_body(Diagnostic *diagnostic, Str at)
{
    if (!diagnostic || diagnostic->body.call_count) return;
    Diagnostic probe = {.owner = diagnostic->owner};
    locate(diagnostic->owner, at, &probe);
    diagnostic->body = probe.body;
    diagnostic->body.is_joint = true;
}

void diag_fix(Diagnostic *diagnostic, Str at, Str replacement)
{
    if (!diagnostic) return;
    Arena *arena = diagnostic->owner->arena;
    const Fix fix = {diagnostics_locate(diagnostic->owner, at),
                     .replacement = {arena_string(arena, replacement), replacement.length}};
    const bool is_safe = fix.span.is_verbatim && str_equal(fix.span.text, at) &&
                         !str_equal(at, replacement) &&
                         fix.span.source->encoding != ENCODING_BINARY;
    if (is_safe && fix.replacement.start) diagnostic->fix = arena_copy(arena, &fix, 1, sizeof fix);
}

void diag_fix_encoding(Diagnostic *diagnostic)
{
    const Source *source = diagnostic ? diagnostic->span.source : NULL;
    if (!source) return;
    const Fix fix = {diagnostic->span, .is_resaving = true};
    diagnostic->fix = arena_copy(diagnostic->owner->arena, &fix, 1, sizeof fix);
}

void diag_trail(Diagnostic *diagnostic, Str map, const char *name, const Vec3 *points, size_t count)
{
    if (!diagnostic || !name || count == 0) return;
    Arena *arena = diagnostic->owner->arena;
    const Trail trail = {arena_string(arena, map), arena_string(arena, str_from(name)),
                         arena_copy(arena, points, count, sizeof *points), count};
    if (trail.map && trail.name && trail.points)
        diagnostic->trail = arena_copy(arena, &trail, 1, sizeof trail);
}

void diag_suggest(Diagnostic *diagnostic, Str name)
{
    if (!diagnostic || name.length == 0) return;
    diag_help(diagnostic, "did you mean '%.*s'?", STR_ARG(name));
    diagnostic->meant = arena_string(diagnostic->owner->arena, name);
}
