#include "parser/json/edits.h"

#include <stdlib.h>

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

bool json_find_edit(Memory *memory, const JsonMarks *marks, JsonEdit *edit)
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
