// Puts findings in an order that depends only on their content, and gives them lines and columns.
#include "base/diagnostic.h"

#include <stdlib.h>

#include "base/map.h"

static int compare_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_spans(const Span *a, const Span *b)
{
    if (!a->source || !b->source) return (a->source != NULL) - (b->source != NULL);
    if (a->source != b->source) {
        int order = compare_text(a->source->path, b->source->path);
        if (order == 0) order = compare_text(a->source->member, b->source->member);
        if (order != 0) return order;
    }
    const ptrdiff_t first = a->text.start - a->source->text.start;
    const ptrdiff_t second = b->text.start - b->source->text.start;
    return (first > second) - (first < second);
}

static int compare_findings(const Diagnostic *a, const Diagnostic *b)
{
    const int order = compare_spans(&a->span, &b->span);
    if (order != 0) return order;
    if (a->rule != b->rule) return (int)a->rule - (int)b->rule;
    const int by_name = compare_text(a->custom_name, b->custom_name);
    return by_name != 0 ? by_name : strcmp(a->message, b->message);
}

// Repeats can differ in other ways. Ordering by those too settles which one is kept, whatever qsort
// does with a tie.
static int compare_for_sorting(const void *left, const void *right)
{
    const Diagnostic *a = *(const Diagnostic *const *)left;
    const Diagnostic *b = *(const Diagnostic *const *)right;
    int order = compare_findings(a, b);
    const DiagnosticNote *x = a->notes;
    const DiagnosticNote *y = b->notes;
    for (; order == 0 && x && y; x = x->next, y = y->next)
        order = compare_spans(&x->span, &y->span);
    if (order == 0) order = (x != NULL) - (y != NULL);
    if (order == 0) order = (int)b->severity - (int)a->severity;
    if (order == 0) order = (b->fix != NULL) - (a->fix != NULL);
    return order != 0 ? order : compare_text(b->help, a->help);
}

typedef struct {
    const Source *source; // its bytes are the key in the map
    PositionIndex positions;
} IndexedSource;

static void set_positions(Arena *scratch, Map *indexes, Span *span)
{
    if (!span->source || span->source->encoding == ENCODING_BINARY) return;
    IndexedSource *indexed = map_get(indexes, map_pointer_key(&span->source));
    if (!indexed) {
        indexed = ARENA_NEW(scratch, IndexedSource);
        if (!indexed) return;
        *indexed = (IndexedSource){span->source, position_index_build(scratch, span->source->text)};
        map_put(indexes, map_pointer_key(&indexed->source), indexed);
    }
    span->start = position_index_find(&indexed->positions, span->text.start);
    span->end = position_index_find(&indexed->positions, str_end(span->text));
}

void diagnostics_arrange(Diagnostics *diagnostics)
{
    Diagnostic **found = diagnostics->found.items;
    if (diagnostics->found.count == 0) return;
    qsort(found, diagnostics->found.count, sizeof *found, compare_for_sorting);

    Arena scratch = {.memory = diagnostics->arena->memory};
    Map indexes = {.memory = scratch.memory};
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        if (kept > 0 && compare_findings(found[kept - 1], found[i]) == 0) continue;
        set_positions(&scratch, &indexes, &found[i]->span);
        for (DiagnosticNote *note = found[i]->notes; note; note = note->next) {
            set_positions(&scratch, &indexes, &note->span);
        }
        found[kept++] = found[i];
    }
    diagnostics->found.count = kept;
    map_free(&indexes);
    arena_free(&scratch);
}
