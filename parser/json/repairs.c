// Finds the brackets that are missing, surplus or of the wrong kind.
#include <stdlib.h>

#include "base/limits.h"
#include "parser/json/lexer.h"

// Shape
//
// A text reduced to its brackets, keys and values, and a walk over those that says whether they
// pair up and how well that agrees with the way they are laid out.

enum { JSON_NO_INDENT = -1 };

typedef struct {
    Str spelling;   // empty if the mark was supplied, at the start of the next one
    int32_t indent; // of its line
    uint8_t kind;   // a JsonTokenKind
    bool starts_line;
    bool is_dropped;
} JsonMark;

typedef VEC(JsonMark) JsonMarks;

// Marks near which a bracket may be at fault, by index.
typedef struct {
    Memory *memory;
    VEC(size_t) indexes;
} JsonSuspects;

typedef struct {
    size_t opener;          // its index
    size_t suspects_before; // how many there were when it opened
    int32_t indent;         // of the opener's line
    int32_t child_indent;   // of the last child that started a line
    uint8_t child_kind;     // of the last child; JSON_TOKEN_END before the first
    bool is_object;
} JsonLevel;

// Start one as (JsonWalk){0}. A copy goes on from the same place.
typedef struct {
    JsonLevel levels[LIMIT_JSON_NESTING + 1]; // the first is the file itself
    size_t depth;
    size_t last_closed; // the index of its opener
    bool awaits_value;
    size_t oddities;        // what a tidy file would not have, such as a bracket out of line
    JsonSuspects *suspects; // or NULL
} JsonWalk;

enum { TAB_WIDTH = 4 };

static int32_t width_of(Str indentation)
{
    int32_t width = 0;
    for (size_t i = 0; i < indentation.length && width < INT32_MAX - TAB_WIDTH; i++) {
        const char c = indentation.start[i];
        width += c == '\t' ? TAB_WIDTH - width % TAB_WIDTH : (c & 0xC0) != 0x80;
    }
    return width;
}

// The last mark is the end of the text, unless memory ran out. The caller frees them.
static JsonMarks json_marks(Memory *memory, Str text)
{
    Arena scratch = {.memory = memory};
    JsonLexer lexer = {&scratch, &(JsonFaults){0}, text, .at = text.start};
    JsonMarks marks = {0};
    JsonMark mark = {.spelling = {text.start, 0}};
    do {
        JsonToken token;
        json_lex(&lexer, &token);
        const char *line = token.spelling.start;
        while (line > str_end(mark.spelling) && line[-1] != '\n') line--;
        mark.starts_line = line == text.start || line[-1] == '\n';
        if (mark.starts_line) mark.indent = width_of(str_between(line, token.spelling.start));
        mark.spelling = token.spelling;
        mark.kind = (uint8_t)token.kind;
    } while (VEC_PUSH(memory, &marks, mark) && mark.kind != JSON_TOKEN_END);
    arena_free(&scratch);
    return marks;
}

static void suspect(JsonWalk *walk, size_t index)
{
    if (walk->suspects) VEC_PUSH(walk->suspects->memory, &walk->suspects->indexes, index);
}

static void note_oddity(JsonWalk *walk, size_t index)
{
    walk->oddities++;
    suspect(walk, index);
}

// Children are of one kind, in line with each other, and further in than their parent.
static void add_child(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    JsonLevel *level = &walk->levels[walk->depth];
    if (level->child_kind != JSON_TOKEN_END && level->child_kind != mark->kind)
        note_oddity(walk, index);
    level->child_kind = mark->kind;
    if (!mark->starts_line || walk->depth == 0) return;

    const bool is_in_line = level->child_indent == JSON_NO_INDENT
                                ? mark->indent > level->indent
                                : mark->indent == level->child_indent;
    if (!is_in_line) note_oddity(walk, index);
    level->child_indent = mark->indent;
}

static bool step_key(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    JsonLevel *level = &walk->levels[walk->depth];
    const bool starts_fragment = walk->depth == 0 && level->child_kind == JSON_TOKEN_END;
    if (!level->is_object && !starts_fragment) return false;
    if (walk->awaits_value || starts_fragment) note_oddity(walk, index);
    level->is_object = true;
    add_child(walk, mark, index);
    walk->awaits_value = true;
    return true;
}

static bool step_value(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    const JsonLevel *level = &walk->levels[walk->depth];
    const bool opens = mark->kind != JSON_TOKEN_SCALAR;
    if (opens && walk->depth == LIMIT_JSON_NESTING) return false;
    if (walk->awaits_value) {
        walk->awaits_value = false;
    } else if (level->is_object) {
        // A scalar may be a key that has lost its colon, or the second item of an unopened array.
        if (opens) return false;
        suspect(walk, index - 1);
        note_oddity(walk, index);
        walk->awaits_value = true;
    } else {
        if (walk->depth == 0 && level->child_kind != JSON_TOKEN_END) return false;
        add_child(walk, mark, index);
    }
    if (!opens) return true;
    walk->levels[++walk->depth] =
        (JsonLevel){index, walk->suspects ? walk->suspects->indexes.count : 0, mark->indent,
                    JSON_NO_INDENT, .is_object = mark->kind == JSON_TOKEN_OPEN_OBJECT};
    return true;
}

static bool step_closer(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    const JsonLevel *level = &walk->levels[walk->depth];
    if (walk->depth == 0 || level->is_object != (mark->kind == JSON_TOKEN_CLOSE_OBJECT))
        return false;
    if (walk->awaits_value) note_oddity(walk, index);
    if (mark->indent != JSON_NO_INDENT && level->indent != JSON_NO_INDENT) {
        if (mark->indent != level->indent) {
            suspect(walk, level->opener);
            suspect(walk, level->opener + 1);
            note_oddity(walk, index);
        } else if (mark->starts_line && walk->suspects) {
            // Brackets in line with each other are a pair, however untidy the text between them.
            walk->suspects->indexes.count = level->suspects_before;
        }
    }
    walk->last_closed = level->opener;
    walk->awaits_value = false;
    walk->depth--;
    return true;
}

// Returns false, having changed nothing, if the mark cannot come next.
static bool json_walk_step(JsonWalk *walk, const JsonMark *mark, size_t index)
{
    if (mark->is_dropped) return true;
    if (mark->kind == JSON_TOKEN_END) return walk->depth == 0;
    if (mark->kind == JSON_TOKEN_KEY) return step_key(walk, mark, index);
    return (json_starts_value(mark->kind) ? step_value : step_closer)(walk, mark, index);
}

// Edits
//
// Finds the one small edit that best fixes marks which do not pair up.
//
// Such a mistake often shows only many lines later. So each kind of edit is tried at each suspect
// place, and the one that lets the most marks be read wins; of equals, the one that agrees best
// with the indentation. Indentation alone never makes a fault.

enum { MOST_SUPPLIED = 3 };

// The likeliest first.
typedef enum {
    EDIT_CLOSE,
    EDIT_DROP,
    EDIT_SWAP,
    EDIT_OPEN_OBJECT,
    EDIT_OPEN_ARRAY,
    EDIT_NAME, // a key is missing, which the parser reports
    EDIT_CLOSE_TWO,
    EDIT_CLOSE_THREE,
    EDIT_DROP_TWO, // the end of an array and of its object, with more items after it
    EDIT_KIND_COUNT,
} JsonEditKind;

// Supplies marks before the one at `index`, and may drop some from there on.
typedef struct {
    JsonEditKind kind;
    size_t index;
    JsonMark supplied[MOST_SUPPLIED];
    size_t supplied_count;
    size_t dropped_count;
    size_t opener; // of the innermost level there; SIZE_MAX if there is none
    size_t reach;  // the first mark that cannot be read after the edit
    size_t oddities;
    size_t early_oddities; // those before the mark that could not be read without the edit
} JsonEdit;

// A trial may read all the marks, so only a fixed number of places keeps the time linear.
enum { NEARBY_PLACES = 10, SUSPECT_PLACES = 24 };

// An edit that gets fewer marks past the failure has only moved it.
enum { LEAST_PROGRESS = 2 };

// What a walk over the marks as they are has found.
typedef struct {
    size_t index;    // of the first mark that cannot be read
    size_t oddities; // before it
    bool follows_oddity;
} Failure;

static JsonTokenKind other_bracket(JsonTokenKind kind)
{
    if (json_starts_value(kind))
        return kind == JSON_TOKEN_OPEN_ARRAY ? JSON_TOKEN_OPEN_OBJECT : JSON_TOKEN_OPEN_ARRAY;
    return kind == JSON_TOKEN_CLOSE_ARRAY ? JSON_TOKEN_CLOSE_OBJECT : JSON_TOKEN_CLOSE_ARRAY;
}

static void supply(JsonEdit *edit, const JsonMark *next, JsonTokenKind kind)
{
    const bool replaces = edit->kind == EDIT_SWAP;
    edit->supplied[edit->supplied_count++] =
        (JsonMark){{next->spelling.start, 0},
                   replaces ? next->indent : JSON_NO_INDENT,
                   (uint8_t)kind,
                   .starts_line = replaces && next->starts_line};
}

static bool supply_closers(JsonEdit *edit, const JsonWalk *walk, const JsonMark *next, size_t count)
{
    for (size_t i = 0; i < count && count <= walk->depth; i++) {
        const bool is_object = walk->levels[walk->depth - i].is_object;
        supply(edit, next, is_object ? JSON_TOKEN_CLOSE_OBJECT : JSON_TOKEN_CLOSE_ARRAY);
    }
    return count <= walk->depth;
}

static bool is_written_closer(const JsonMark *mark)
{
    return mark->spelling.length > 0 && !mark->is_dropped &&
           (mark->kind == JSON_TOKEN_CLOSE_ARRAY || mark->kind == JSON_TOKEN_CLOSE_OBJECT);
}

// The parser itself skips a value that has no key.
static bool may_drop(const JsonWalk *walk, const JsonMark *next)
{
    if (next->kind == JSON_TOKEN_KEY) return !walk->levels[walk->depth].is_object;
    return next->kind != JSON_TOKEN_SCALAR || walk->depth == 0;
}

// Returns false if this kind of edit makes no sense before `next`.
static bool spell_out(JsonEdit *edit, const JsonWalk *walk, const JsonMark *next)
{
    edit->opener = walk->depth > 0 ? walk->levels[walk->depth].opener : SIZE_MAX;
    edit->dropped_count =
        edit->kind == EDIT_DROP_TWO ? 2 : edit->kind == EDIT_DROP || edit->kind == EDIT_SWAP;
    if (next->is_dropped || (edit->dropped_count > 0 && next->spelling.length == 0)) return false;
    switch (edit->kind) {
    case EDIT_CLOSE: return supply_closers(edit, walk, next, 1);
    case EDIT_CLOSE_TWO: return supply_closers(edit, walk, next, 2);
    case EDIT_CLOSE_THREE: return supply_closers(edit, walk, next, 3);
    case EDIT_SWAP:
        supply(edit, next, other_bracket(next->kind));
        return is_written_closer(next) || next->kind == JSON_TOKEN_OPEN_ARRAY ||
               next->kind == JSON_TOKEN_OPEN_OBJECT;
    case EDIT_OPEN_OBJECT: supply(edit, next, JSON_TOKEN_OPEN_OBJECT); return true;
    case EDIT_OPEN_ARRAY: supply(edit, next, JSON_TOKEN_OPEN_ARRAY); return true;
    case EDIT_NAME: supply(edit, next, JSON_TOKEN_KEY); return walk->depth > 0;
    case EDIT_DROP_TWO: return is_written_closer(next) && is_written_closer(next + 1);
    default: return may_drop(walk, next);
    }
}

// Returns the first mark from `index` on that cannot be read, or `end`.
static size_t walk_on(JsonWalk *walk, const JsonMarks *marks, size_t index, size_t end)
{
    while (index < end && json_walk_step(walk, &marks->items[index], index)) index++;
    return index;
}

static bool only_closes(const JsonEdit *edit)
{
    return edit->kind == EDIT_CLOSE || edit->kind == EDIT_CLOSE_TWO ||
           edit->kind == EDIT_CLOSE_THREE;
}

static bool doubles_previous(const JsonMarks *marks, size_t index)
{
    const JsonMark *mark = &marks->items[index];
    return index > 0 && mark[-1].kind == mark->kind && !mark->starts_line;
}

// People seldom lose a key. An opener beside its twin is more likely doubled than left open, and a
// closer on a line of its own has more likely lost its opener, unless it repeats the one before.
static bool is_unusual(const JsonEdit *edit, const JsonWalk *walk, const JsonMarks *marks)
{
    if (only_closes(edit)) {
        const size_t opener = walk->levels[walk->depth + 1 - edit->supplied_count].opener;
        return doubles_previous(marks, opener) || doubles_previous(marks, opener + 1);
    }
    const JsonMark *mark = &marks->items[edit->index];
    if (edit->kind != EDIT_DROP || !is_written_closer(mark) || walk->depth == 0)
        return edit->kind == EDIT_NAME;
    const bool repeats = mark[-1].kind == mark->kind && mark[-1].indent == mark->indent;
    return mark->starts_line && mark->indent >= walk->levels[walk->depth].indent && !repeats;
}

static void try_edit(JsonEdit *edit, const JsonWalk *before, const JsonMarks *marks,
                     const Failure *failure)
{
    if (!spell_out(edit, before, &marks->items[edit->index])) return;
    JsonWalk walk = *before;
    for (size_t i = 0; i < edit->supplied_count; i++) {
        if (!json_walk_step(&walk, &edit->supplied[i], edit->index)) return;
    }
    const size_t index = walk_on(&walk, marks, edit->index + edit->dropped_count, failure->index);
    // Where the failure has a likely cause of its own, an edit far away has to do away with that.
    const bool is_far = edit->index + NEARBY_PLACES <= failure->index;
    if (is_far && failure->follows_oddity && walk.oddities >= failure->oddities) return;
    edit->early_oddities = walk.oddities;
    edit->reach = walk_on(&walk, marks, index, marks->count);
    edit->oddities = walk.oddities + is_unusual(edit, before, marks);
}

// Of equals, the later place wins: it leaves more of the text as it reads.
static bool is_better(const JsonEdit *edit, const JsonEdit *earlier)
{
    if (edit->reach != earlier->reach) return edit->reach > earlier->reach;
    if (edit->oddities != earlier->oddities) return edit->oddities < earlier->oddities;
    return edit->kind <= earlier->kind;
}

typedef struct {
    size_t indexes[SUSPECT_PLACES + NEARBY_PLACES + 4];
    size_t count;
} Places;

static int compare_indexes(const void *left, const void *right)
{
    const size_t a = *(const size_t *)left;
    const size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

// In order, for a walk that could not read the mark at `failure`.
static Places places_to_try(const JsonWalk *walk, size_t failure)
{
    const size_t opener = walk->levels[walk->depth].opener;
    Places places = {{0, walk->last_closed, opener, opener + (opener < failure)}, 4};
    for (size_t i = 0; i < NEARBY_PLACES && i <= failure; i++)
        places.indexes[places.count++] = failure - i;

    // The first suspects may be the cause of the others, and the last are nearest to the failure.
    const size_t count = walk->suspects->indexes.count;
    for (size_t i = 0; i < count; i++) {
        if (i < SUSPECT_PLACES / 2 || count - i <= SUSPECT_PLACES / 2)
            places.indexes[places.count++] = walk->suspects->indexes.items[i];
    }
    qsort(places.indexes, places.count, sizeof *places.indexes, compare_indexes);
    return places;
}

// Of several closers that are missing before one failure, only the last lets the walk go further.
static bool is_first_of_closers(const JsonEdit *edit, const Failure *failure)
{
    return edit->kind == EDIT_CLOSE && edit->reach == failure->index &&
           edit->early_oddities < failure->oddities;
}

static JsonEdit best_edit(const JsonMarks *marks, const Places *places, const Failure *failure)
{
    JsonEdit best = {0};
    JsonEdit closer = {.early_oddities = SIZE_MAX};
    JsonWalk walk = {0};
    size_t index = 0;
    for (size_t i = 0; i < places->count; i++) {
        if (i > 0 && places->indexes[i] == index) continue;
        index = walk_on(&walk, marks, index, places->indexes[i]);
        for (JsonEditKind kind = 0; kind < EDIT_KIND_COUNT; kind++) {
            JsonEdit edit = {kind, .index = index};
            try_edit(&edit, &walk, marks, failure);
            if (is_better(&edit, &best)) best = edit;
            if (is_first_of_closers(&edit, failure) && edit.early_oddities < closer.early_oddities)
                closer = edit;
        }
    }
    // Closers that are missing in several places can also be made up for in one. After only
    // the first of them, the next written closer is still out of line: hence the 1.
    const bool is_lump = only_closes(&best) && best.supplied_count > 1;
    return is_lump && closer.early_oddities <= best.early_oddities + 1 && closer.index != best.index
               ? closer
               : best;
}

// Returns false if the marks pair up, or no edit is convincing.
static bool json_find_edit(Memory *memory, const JsonMarks *marks, JsonEdit *edit)
{
    JsonSuspects suspects = {.memory = memory};
    JsonWalk walk = {.suspects = &suspects};
    const size_t index = walk_on(&walk, marks, 0, marks->count);
    const size_t count = suspects.indexes.count;
    const Failure failure = {index, walk.oddities,
                             count > 0 && suspects.indexes.items[count - 1] + 1 == index};
    const Places places = places_to_try(&walk, index);
    VEC_FREE(memory, &suspects.indexes);
    if (index == marks->count || walk.depth == LIMIT_JSON_NESTING) return false;

    *edit = best_edit(marks, &places, &failure);
    const size_t end = marks->count - 1;
    const bool is_cut_short = index == end && (edit->index == end || edit->index == 0);
    const bool is_second_document = walk.depth == 0 && edit->reach == end;
    if (is_cut_short || is_second_document) return false;
    return is_first_of_closers(edit, &failure) || edit->reach == marks->count ||
           edit->reach >= index + LEAST_PROGRESS;
}

// Repairs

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
