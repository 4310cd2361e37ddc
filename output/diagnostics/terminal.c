// Findings for people: each with its source line, carets under the place, and its notes.
#include "base/unicode.h"
#include "output/diagnostics/formats.h"
#include "output/prose.h"
#include "validate/rules.h"

enum {
    REPEATS_SHOWN = 5,
    BYTES_BEFORE = 70, // of a long line, only this much is shown around the place
    BYTES_MARKED = 110,
    BYTES_AFTER = 50,
    TAB_WIDTH = 4,
};

typedef struct {
    Buffer *out;
    bool has_colour;
    int gutter; // the width of line numbers
} Painter;

static const char bold[] = "1";
static const char frame_colour[] = "1;34";
static const char *const severity_colours[] = {
    [SEVERITY_NOTE] = "1;36", [SEVERITY_WARNING] = "1;33", [SEVERITY_ERROR] = "1;31"};

static void paint(const Painter *p, const char *colour)
{
    if (p->has_colour) buffer_format(p->out, "\x1b[0;%sm", colour);
}

static void reset(const Painter *p)
{
    if (p->has_colour) buffer_append(p->out, STR("\x1b[0m"));
}

// Appends source text as it is shown, and returns how many cells it fills.
static size_t append_shown(Buffer *out, Str text)
{
    const size_t start = out->count;
    while (text.length > 0) {
        const bool has_tab = str_contains(text, '\t');
        unicode_append_printable(out, str_cut(&text, '\t'));
        if (has_tab) buffer_repeat(out, ' ', TAB_WIDTH);
    }
    return unicode_text_width(str_skip(buffer_text(out), start));
}

static bool is_inside_character(const char *at)
{
    return (*at & 0xC0) == 0x80;
}

// Moves on from `at` to the end of the line, or about `most` bytes.
static const char *line_ahead(const char *at, const char *limit, size_t most)
{
    const char *end = at;
    while (end < limit && *end != '\n' && *end != '\r' &&
           ((size_t)(end - at) < most ||
            (is_inside_character(end) && (size_t)(end - at) < most + 3))) {
        end++;
    }
    return end;
}

// What is shown before the place: its line without the indentation, or the end of that.
static Str line_behind(const Source *source, const char *at, bool *is_cut)
{
    const char *start = at;
    while (start > source->text.start && start[-1] != '\n' && at - start < BYTES_BEFORE) start--;
    *is_cut = start > source->text.start && start[-1] != '\n' && !is_blank(*start);
    while (start < at && (is_blank(*start) || (*is_cut && is_inside_character(start)))) start++;
    return str_between(start, at);
}

static void append_margin(const Painter *p, uint32_t line, const char *mark)
{
    paint(p, frame_colour);
    if (line > 0) {
        buffer_format(p->out, "%*u %s", p->gutter, (unsigned)line, mark);
    } else {
        buffer_format(p->out, "%*s %s", p->gutter, "", mark);
    }
    reset(p);
}

static void append_excerpt(const Painter *p, const Span *span, const char *colour,
                           const char *label)
{
    const char *text_end = str_end(span->source->text);
    bool is_cut = false;
    const Str before = line_behind(span->source, span->text.start, &is_cut);
    const char *marked_end = line_ahead(span->text.start, str_end(span->text), BYTES_MARKED);
    const char *shown_end = line_ahead(marked_end, text_end, BYTES_AFTER);

    append_margin(p, span->start.line, "|");
    buffer_push(p->out, ' ');
    const size_t ellipsis = append_shown(p->out, is_cut ? STR("...") : STR(""));
    const size_t column = ellipsis + append_shown(p->out, source_shown(span->source, before));
    const size_t width =
        append_shown(p->out, source_shown(span->source, str_between(span->text.start, marked_end)));
    append_shown(p->out, source_shown(span->source, str_between(marked_end, shown_end)));
    if (line_ahead(shown_end, text_end, 1) > shown_end) buffer_append(p->out, STR("..."));
    buffer_push(p->out, '\n');

    append_margin(p, 0, "|");
    paint(p, colour);
    buffer_repeat(p->out, ' ', 1 + column);
    buffer_repeat(p->out, '^', width > 0 ? width : 1);
    if (label) buffer_push(p->out, ' ');
    if (label) unicode_append_printable(p->out, str_from(label));
    reset(p);
    buffer_push(p->out, '\n');
}

static void append_place_line(const Painter *p, const Span *span)
{
    Buffer place = {.memory = p->out->memory};
    span_append(&place, span);
    unicode_append_printable(p->out, buffer_text(&place));
    buffer_push(p->out, '\n');
    buffer_free(&place);
}

static void append_span(const Painter *p, const Span *span, const char *colour, const char *label)
{
    if (!span->source) return;
    paint(p, frame_colour);
    buffer_format(p->out, "%*s--> ", p->gutter, "");
    reset(p);
    append_place_line(p, span);
    if (span->start.line == 0) return;
    append_margin(p, 0, "|\n");
    append_excerpt(p, span, colour, label);
}

static void append_remark(const Painter *p, const char *kind, const char *text)
{
    append_margin(p, 0, "= ");
    paint(p, bold);
    buffer_format(p->out, "%s: ", kind);
    reset(p);
    unicode_append_printable(p->out, str_from(text));
}

static void append_note(const Painter *p, const DiagnosticNote *note)
{
    append_remark(p, "note", note->message);
    buffer_push(p->out, note->is_brief ? ' ' : '\n');
    if (note->is_brief) {
        append_place_line(p, &note->span);
    } else {
        append_span(p, &note->span, frame_colour, NULL);
    }
}

static int gutter_for(const Diagnostic *diagnostic)
{
    uint32_t line = diagnostic->span.start.line;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        if (!note->is_brief && note->span.start.line > line) line = note->span.start.line;
    }
    int digits = 1;
    for (; line >= 10; line /= 10) digits++;
    return digits;
}

static void append_finding(Painter *p, const Diagnostic *diagnostic)
{
    const char *colour = severity_colours[diagnostic->severity];
    p->gutter = gutter_for(diagnostic);
    paint(p, colour);
    buffer_format(p->out, "%s[%s]", severity_name(diagnostic->severity),
                  diagnostic_rule_name(diagnostic));
    paint(p, bold);
    buffer_append(p->out, STR(": "));
    unicode_append_printable(p->out, str_from(diagnostic->message));
    reset(p);
    buffer_push(p->out, '\n');

    append_span(p, &diagnostic->span, colour, diagnostic->label);
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next)
        append_note(p, note);
    if (diagnostic->help) {
        append_remark(p, "help", diagnostic->help);
        buffer_push(p->out, '\n');
    }
    buffer_push(p->out, '\n');
}

void diagnostics_append_terminal(Buffer *out, const Diagnostics *diagnostics,
                                 const DiagnosticsOptions *options)
{
    Painter painter = {.out = out, .has_colour = options->has_colour};
    size_t counts[RULE_COUNT] = {0};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *diagnostic = diagnostics->found.items[i];
        if (diagnostic->severity < options->lowest) continue;
        if (options->shows_all || ++counts[diagnostic->rule] <= REPEATS_SHOWN)
            append_finding(&painter, diagnostic);
        diagnostics_drain(out, options);
    }
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (counts[id] <= REPEATS_SHOWN) continue;
        buffer_format(out, "... and %zu more of %s ('muster check --all' lists them)\n",
                      counts[id] - REPEATS_SHOWN,
                      id == RULE_CUSTOM ? "your own rules" : rule_info(id)->name);
    }
}

void diagnostics_append_summary(Buffer *out, const Project *project, const Coverage *coverage,
                                bool counts_notes)
{
    const size_t errors = project_count(project, SEVERITY_ERROR);
    const size_t warnings = project_count(project, SEVERITY_WARNING);
    const size_t notes = project_count(project, SEVERITY_NOTE);
    buffer_format(out, "Checked %zu file%s", coverage->files, plural(coverage->files));
    if (coverage->partial_files > 0)
        buffer_format(out, ", %zu only partly", coverage->partial_files);
    buffer_format(out, ": %zu error%s, %zu warning%s", errors, plural(errors), warnings,
                  plural(warnings));
    if (counts_notes) buffer_format(out, ", %zu note%s", notes, plural(notes));
    if (project->baselined > 0)
        buffer_format(out, "; %zu more in the baseline", project->baselined);
    buffer_append(out, STR(".\n"));
    for (size_t i = 0; i < coverage->omission_count; i++)
        prose_line(out, "Not checked: %s.", coverage->omissions[i]);
}
