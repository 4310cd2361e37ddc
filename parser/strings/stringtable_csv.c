// stringtable.csv: a heading that names the languages, and then a row for each key.
//
// table = { row | "//" comment } ; each ends with its line
// row   = cell { "," cell }
// cell  = '"' { character | '""' } '"' | text without a comma ; blanks around it do not count
//
// Only a quoted cell can hold a line break. After a mistake, reading goes on with the next line.
#include "parser/strings/stringtable.h"

#include "base/limits.h"
#include "parser/text.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    Str rest;
    char separator;
    size_t columns; // of the heading; 0 if there has been none
    size_t english; // its column, or 0
    size_t mistakes;
    VEC(StringKey) keys;
} Reader;

typedef struct {
    Str text; // without its outer quotes
    bool is_quoted;
    bool is_last; // of its row
} Cell;

static Diagnostic *report(Reader *r, Str place, const char *message)
{
    if (++r->mistakes > LIMIT_SYNTAX_ERRORS) return NULL;
    return diag_report(r->diagnostics, RULE_STRINGTABLE_SYNTAX, place, "%s", message);
}

static void skip_blanks(const Reader *r, Str *text)
{
    while (text->length > 0 && is_blank(text->start[0]) && text->start[0] != r->separator)
        *text = str_skip(*text, 1);
}

static bool is_at_cell_end(const Reader *r, Str text)
{
    return text.length == 0 || text.start[0] == r->separator || text.start[0] == '\n';
}

// Takes off the separator or the line break after a cell. Returns whether the row ends there.
static bool end_cell(Reader *r)
{
    if (r->rest.length == 0) return true;
    const bool is_last = r->rest.start[0] == '\n';
    r->rest = str_skip(r->rest, 1);
    return is_last;
}

// The first quote that is not doubled, or NULL.
static const char *closing_quote(Str text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] != '"') continue;
        if (i + 1 == text.length || text.start[i + 1] != '"') return text.start + i;
        i++;
    }
    return NULL;
}

static Cell read_quoted(Reader *r)
{
    const Str opening = {r->rest.start, 1};
    r->rest = str_skip(r->rest, 1);
    const char *closing = closing_quote(r->rest);
    Str after = str_between(closing ? closing + 1 : str_end(r->rest), str_end(r->rest));
    skip_blanks(r, &after);
    if (closing && is_at_cell_end(r, after)) {
        const Str text = str_between(r->rest.start, closing);
        r->rest = after;
        return (Cell){.text = text, .is_quoted = true, .is_last = end_cell(r)};
    }

    Str line = str_cut(&r->rest, '\n');
    if (closing && closing < str_end(line)) {
        diag_help(report(r, (Str){closing, 1}, "this quote ends the text, but no comma follows"),
                  "write a quote within a text as \"\", or add the quote or comma that is missing");
        line = str_between(line.start, closing);
    } else {
        report(r, opening, "this quote is never closed");
    }
    return (Cell){.text = str_trim(str_cut(&line, r->separator)), .is_last = true};
}

static Cell read_cell(Reader *r)
{
    skip_blanks(r, &r->rest);
    if (str_starts_with(r->rest, STR("\""))) return read_quoted(r);
    const char *start = r->rest.start;
    while (!is_at_cell_end(r, r->rest)) r->rest = str_skip(r->rest, 1);
    const Str text = str_trim(str_between(start, r->rest.start));
    return (Cell){.text = text, .is_last = end_cell(r)};
}

static Str decoded(Arena *arena, Cell cell)
{
    if (!cell.is_quoted || !str_contains(cell.text, '"')) return cell.text;
    char *text = arena_string(arena, cell.text);
    size_t length = 0;
    for (size_t i = 0; text && i < cell.text.length; i++) {
        text[length++] = cell.text.start[i];
        i += cell.text.start[i] == '"';
    }
    return text ? (Str){text, length} : cell.text;
}

static void read_heading(Reader *r, Cell cell)
{
    r->english = 0;
    for (r->columns = 1; !cell.is_last; r->columns++) {
        cell = read_cell(r);
        if (str_is(cell.text, "english")) r->english = r->columns;
    }
}

static void read_row(Reader *r)
{
    const size_t mistakes = r->mistakes;
    Cell cell = read_cell(r);
    const Str name = cell.text;
    if (str_is(name, "Language")) {
        read_heading(r, cell);
        return;
    }
    Cell best = {.text = STR("")};
    Str surplus = {0};
    for (size_t column = 1; !cell.is_last; column++) {
        cell = read_cell(r);
        if (cell.text.length == 0) continue;
        if (best.text.length == 0 || column == r->english) best = cell;
        if (r->columns > 0 && column >= r->columns && !surplus.start) surplus = cell.text;
    }
    // A row without a text is a title or a gap.
    const bool is_broken = r->mistakes > mistakes;
    if (name.length == 0 || str_is(name, "Comment") ||
        (best.text.length == 0 && !str_starts_with_nocase(name, STR("STR"))))
        return;
    if (r->columns == 0 && r->mistakes == 0) {
        diag_help(report(r, name, "the table has no heading to name its languages"),
                  "start it with a row such as \"Language\",\"original\",\"english\"");
    } else if (surplus.start && !is_broken) {
        diag_help(report(r, surplus, "this row has more texts than the heading has languages"),
                  "a text with a comma in it needs quotes");
    }
    VEC_PUSH(r->arena->memory, &r->keys,
             (StringKey){.name = name, .text = decoded(r->arena, best), .source = r->source});
}

// A spreadsheet may save the table with another separator. That is one mistake, and not one a row.
static void choose_separator(Reader *r)
{
    Str rest = r->rest;
    if (str_starts_with(rest, STR("\""))) rest = str_skip(rest, 1);
    if (!str_is(str_leading_word(rest), "Language")) return;
    rest = str_skip(rest, strlen("Language"));
    if (str_starts_with(rest, STR("\""))) rest = str_skip(rest, 1);
    const Str line = str_cut(&rest, '\n');
    if (line.length == 0 || str_contains(line, ',') || !strchr(";\t", line.start[0])) return;
    r->separator = line.start[0];
    diag_help(report(r, (Str){line.start, 1}, "the columns are not separated by commas"),
              "save the table as comma-separated values");
}

StringTable stringtable_read_csv(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    diagnostics_track_source(diagnostics, source);
    if (source->encoding == ENCODING_BINARY) {
        text_report_unreadable(diagnostics, RULE_STRINGTABLE_SYNTAX, source);
        return (StringTable){.is_unreadable = true};
    }
    text_check_utf8(diagnostics, RULE_STRINGTABLE_SYNTAX, source->text, SKIP_NOTHING);
    Reader r = {.arena = arena,
                .source = source,
                .diagnostics = diagnostics,
                .rest = source->text,
                .separator = ','};
    choose_separator(&r);
    for (skip_blanks(&r, &r.rest); r.rest.length > 0; skip_blanks(&r, &r.rest)) {
        if (str_starts_with(r.rest, STR("//"))) {
            str_cut(&r.rest, '\n');
        } else {
            read_row(&r);
        }
    }
    const StringKey *keys = r.keys.items ? arena_adopt(arena, r.keys.items) : NULL;
    return (StringTable){.keys = keys, .count = keys ? r.keys.count : 0};
}
