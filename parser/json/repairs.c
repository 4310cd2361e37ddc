#include "parser/json/repairs.h"

#include "base/limits.h"
#include "parser/json/edits.h"

// The search for one edit reads all the marks many times over, so a huge file gets fewer.
enum { FEWEST_EDITS = 2, MARKS_IN_ALL_EDITS = 4000000 };

static int edits_allowed(const JsonMarks *marks)
{
    const size_t affordable = MARKS_IN_ALL_EDITS / (marks->count + 1);
    if (affordable > LIMIT_WRONG_BRACKETS) return LIMIT_WRONG_BRACKETS;
    return affordable < FEWEST_EDITS ? FEWEST_EDITS : (int)affordable;
}

static char symbol_of(JsonTokenKind kind)
{
    static const char symbols[JSON_TOKEN_SCALAR + 1] = {
        [JSON_TOKEN_OPEN_ARRAY] = '[',
        [JSON_TOKEN_CLOSE_ARRAY] = ']',
        [JSON_TOKEN_OPEN_OBJECT] = '{',
        [JSON_TOKEN_CLOSE_OBJECT] = '}',
    };
    return symbols[kind];
}

static Diagnostic *report_missing(JsonFaults *faults, const JsonMarks *marks, const JsonEdit *edit)
{
    char symbols[MOST_SUPPLIED + 1] = "";
    for (size_t i = 0; i < edit->supplied_count; i++)
        symbols[i] = symbol_of(edit->supplied[i].kind);
    const Str next = marks->items[edit->index].spelling;
    if (json_starts_value(edit->supplied[0].kind))
        return json_fault(faults, RULE_JSON_SYNTAX, next, "'%s' is missing before this", symbols);

    const Str gap = {str_end(marks->items[edit->index - 1].spelling), 0};
    const Str place = json_place_before(gap, next);
    return json_fault(faults, RULE_JSON_SYNTAX, place, "'%s' is missing %s", symbols,
                      place.length > 0 ? "before this" : "here");
}

static void report(JsonFaults *faults, const JsonMarks *marks, const JsonEdit *edit)
{
    const JsonMark *mark = &marks->items[edit->index];
    Diagnostic *diag = NULL;
    if (edit->kind == EDIT_DROP) {
        diag = json_fault(faults, RULE_JSON_SYNTAX, mark->spelling,
                          symbol_of(mark->kind) ? "this '%.*s' is one too many"
                                                : "'%.*s' does not belong here",
                          STR_ARG(mark->spelling));
    } else if (edit->kind == EDIT_DROP_TWO) {
        diag = json_fault(faults, RULE_JSON_SYNTAX, mark->spelling,
                          "this '%c' and the '%c' after it are too many", symbol_of(mark[0].kind),
                          symbol_of(mark[1].kind));
    } else if (edit->kind == EDIT_SWAP) {
        diag = json_fault(faults, RULE_JSON_SYNTAX, mark->spelling, "expected '%c', not '%c'",
                          symbol_of(edit->supplied[0].kind), symbol_of(mark->kind));
    } else if (edit->kind != EDIT_NAME) {
        diag = report_missing(faults, marks, edit);
    }
    faults->is_malformed = true;
    const bool closes = edit->supplied_count > 0 && !json_starts_value(edit->supplied[0].kind);
    if (diag && closes && edit->opener != SIZE_MAX)
        diag_note(diag, marks->items[edit->opener].spelling, "this is still open");
}

static bool apply(Memory *memory, JsonMarks *marks, const JsonEdit *edit)
{
    if (!VEC_RESERVE(memory, marks, edit->supplied_count)) return false;
    JsonMark *place = &marks->items[edit->index];
    for (size_t i = 0; i < edit->dropped_count; i++) place[i].is_dropped = true;
    memmove(place + edit->supplied_count, place, (marks->count - edit->index) * sizeof *place);
    memcpy(place, edit->supplied, edit->supplied_count * sizeof *place);
    marks->count += edit->supplied_count;
    return true;
}

JsonRepairs json_find_repairs(Memory *memory, Str text, JsonFaults *faults)
{
    JsonMarks marks = json_marks(memory, text);
    JsonEdit edit;
    for (int i = 0; !memory->exhausted && json_find_edit(memory, &marks, &edit); i++) {
        if (i >= edits_allowed(&marks)) {
            json_fault(faults, RULE_INPUT_LIMIT, marks.items[edit.index].spelling,
                       "more brackets are wrong than the limit of %d; fix those listed first", i);
            json_stop(faults);
            break;
        }
        report(faults, &marks, &edit);
        if (!apply(memory, &marks, &edit)) break;
    }

    JsonRepairs repairs = {0};
    for (size_t i = 0; i < marks.count; i++) {
        const JsonMark *mark = &marks.items[i];
        if (mark->is_dropped || (mark->spelling.length == 0 && symbol_of(mark->kind))) {
            VEC_PUSH(
                memory, &repairs,
                (JsonRepair){mark->spelling.start, mark->is_dropped ? JSON_TOKEN_END : mark->kind});
        }
    }
    VEC_FREE(memory, &marks);
    return repairs;
}
