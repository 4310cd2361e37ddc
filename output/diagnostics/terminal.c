// Findings for people: each with its source line, carets under the place, and its notes.
#include "base/unicode.h"
#include "cli/console.h"
#include "output/diagnostics/formats.h"
#include "validate/rules.h"

enum {
    REPEATS_SHOWN = 5,
    BYTES_BEFORE = 70, // of a long line, only this much is shown around the place
    BYTES_MARKED = 110,
    BYTES_AFTER = 50,
    TAB_WIDTH = 4,
};

typedef struct {
    FILE *stream;
    bool has_colour;
    int gutter; // the width of line numbers
} Painter;

static const char bold[] = "1";
static const char frame_colour[] = "1;34";
static const char *const severity_colours[] = {
    [SEVERITY_NOTE] = "1;36", [SEVERITY_WARNING] = "1;33", [SEVERITY_ERROR] = "1;31"};

static void paint(const Painter *p, const char *colour)
{
    if (p->has_colour) fprintf(p->stream, "\x1b[0;%sm", colour);
}

static void reset(const Painter *p)
{
    if (p->has_colour) fputs("\x1b[0m", p->stream);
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

static void print_margin(const Painter *p, uint32_t line, const char *mark)
{
    paint(p, frame_colour);
    if (line > 0) {
        fprintf(p->stream, "%*u %s", p->gutter, (unsigned)line, mark);
    } else {
        fprintf(p->stream, "%*s %s", p->gutter, "", mark);
    }
    reset(p);
}

static void print_excerpt(const Painter *p, const Span *span, const char *colour, const char *label)
{
    const char *text_end = str_end(span->source->text);
    bool is_cut = false;
    const Str before = line_behind(span->source, span->text.start, &is_cut);
    const char *marked_end = line_ahead(span->text.start, str_end(span->text), BYTES_MARKED);
    const char *shown_end = line_ahead(marked_end, text_end, BYTES_AFTER);

    Buffer line = {.memory = console_memory()};
    const size_t ellipsis = append_shown(&line, is_cut ? STR("...") : STR(""));
    const size_t column = ellipsis + append_shown(&line, before);
    const size_t width = append_shown(&line, str_between(span->text.start, marked_end));
    append_shown(&line, str_between(marked_end, shown_end));
    if (line_ahead(shown_end, text_end, 1) > shown_end) buffer_append(&line, STR("..."));

    print_margin(p, span->start.line, "|");
    fprintf(p->stream, " %s\n", buffer_terminated(&line));
    buffer_free(&line);
    print_margin(p, 0, "|");
    paint(p, colour);
    fprintf(p->stream, " %*s^", (int)column, "");
    for (size_t i = 1; i < width; i++) fputc('^', p->stream);
    if (label) fputc(' ', p->stream);
    if (label) print_text(p->stream, str_from(label));
    reset(p);
    fputc('\n', p->stream);
}

static void print_span(const Painter *p, const Span *span, const char *colour, const char *label)
{
    if (!span->source) return;
    paint(p, frame_colour);
    fprintf(p->stream, "%*s--> ", p->gutter, "");
    reset(p);
    report_place(p->stream, span);
    fputc('\n', p->stream);
    if (span->start.line == 0) return;
    print_margin(p, 0, "|\n");
    print_excerpt(p, span, colour, label);
}

static void print_remark(const Painter *p, const char *kind, const char *text)
{
    print_margin(p, 0, "= ");
    paint(p, bold);
    fprintf(p->stream, "%s: ", kind);
    reset(p);
    print_text(p->stream, str_from(text));
}

static void print_note(const Painter *p, const DiagnosticNote *note)
{
    print_remark(p, "note", note->message);
    fputc(note->is_brief ? ' ' : '\n', p->stream);
    if (!note->is_brief) {
        print_span(p, &note->span, frame_colour, NULL);
        return;
    }
    report_place(p->stream, &note->span);
    fputc('\n', p->stream);
}

static int gutter_for(const Diagnostic *diagnostic)
{
    uint32_t line = diagnostic->span.start.line;
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next) {
        if (!note->is_brief && note->span.start.line > line) line = note->span.start.line;
    }
    return snprintf(NULL, 0, "%u", (unsigned)line);
}

static void print_finding(Painter *p, const Diagnostic *diagnostic)
{
    const char *colour = severity_colours[diagnostic->severity];
    p->gutter = gutter_for(diagnostic);
    paint(p, colour);
    fprintf(p->stream, "%s[%s]", severity_name(diagnostic->severity),
            diagnostic_rule_name(diagnostic));
    paint(p, bold);
    fputs(": ", p->stream);
    print_text(p->stream, str_from(diagnostic->message));
    reset(p);
    fputc('\n', p->stream);

    print_span(p, &diagnostic->span, colour, diagnostic->label);
    for (const DiagnosticNote *note = diagnostic->notes; note; note = note->next)
        print_note(p, note);
    if (diagnostic->help) {
        print_remark(p, "help", diagnostic->help);
        fputc('\n', p->stream);
    }
    fputc('\n', p->stream);
}

void report_terminal(const Diagnostics *diagnostics, const ReportOptions *options)
{
    Painter painter = {options->stream, .has_colour = wants_colour(options->stream)};
    size_t counts[RULE_COUNT] = {0};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *diagnostic = diagnostics->found.items[i];
        if (diagnostic->severity < options->lowest) continue;
        if (options->shows_all || ++counts[diagnostic->rule] <= REPEATS_SHOWN)
            print_finding(&painter, diagnostic);
    }
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        if (counts[id] <= REPEATS_SHOWN) continue;
        fprintf(options->stream, "... and %zu more of %s ('muster check --all' lists them)\n",
                counts[id] - REPEATS_SHOWN,
                id == RULE_CUSTOM ? "your own rules" : rule_info(id)->name);
    }
}
