#include "analysis/differences/changes.h"

#include <math.h>

#include "base/limits.h"

void changes_free(Changes *changes)
{
    VEC_FREE(changes->arena->memory, &changes->list);
    VEC_FREE(changes->arena->memory, &changes->notes);
}

bool changes_have_ended(const Changes *changes)
{
    return changes->is_refused || changes->arena->memory->exhausted;
}

bool changes_compare(Changes *changes, Change change)
{
    if (changes_have_ended(changes) || datum_equal(&change.old, &change.new)) return false;
    if (changes->list.count < LIMIT_COUNT)
        return VEC_PUSH(changes->arena->memory, &changes->list, change);
    changes->is_refused = true;
    return refuse(changes->refusal, REFUSAL_FAULTY_INPUT,
                  "there are more changes than the limit of %d; compare a part of the input",
                  LIMIT_COUNT);
}

void changes_note(Changes *changes, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *note = arena_vformat(changes->arena, format, values);
    va_end(values);
    if (note) VEC_PUSH(changes->arena->memory, &changes->notes, note);
}

const char *change_path(Arena *arena, const char *holder, Str name)
{
    const char *path = arena_format(arena, "%s%s%.*s", holder, *holder ? " >> " : "",
                                    (int)name.length, name.start);
    return path ? path : "";
}

Str changes_format(const Changes *changes, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = arena_vformat(changes->arena, format, values);
    va_end(values);
    return str_from(text ? text : "");
}

Datum datum_integer(const Changes *changes, int64_t number)
{
    return (Datum){.kind = DATUM_NUMBER,
                   .text = changes_format(changes, "%lld", (long long)number)};
}

Datum datum_float(const Changes *changes, float number)
{
    if (number == floorf(number) && fabsf(number) <= (float)INT32_MAX)
        return datum_integer(changes, (int64_t)number);
    // JSON has no number for what is not finite.
    return (Datum){.kind = isfinite(number) ? DATUM_NUMBER : DATUM_SUMMARY,
                   .text = changes_format(changes, "%s", number_format(number).text)};
}

bool datum_equal(const Datum *a, const Datum *b)
{
    bool is_equal = a->kind == b->kind && a->count == b->count && str_equal(a->text, b->text);
    for (size_t i = 0; is_equal && i < a->count; i++)
        is_equal = datum_equal(&a->items[i], &b->items[i]);
    return is_equal;
}
