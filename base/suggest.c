#include "base/suggest.h"

enum { LONGEST_COMPARED = 63, MOST_EDITS = 3, SHORTEST_STEM = 4 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(Str a, size_t i, Str b, size_t j)
{
    return to_lower(a.start[i]) == to_lower(b.start[j]);
}

// Insertions, deletions, substitutions and swaps of neighbours, keeping three rows of the table.
static size_t edit_distance(Str a, Str b)
{
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++) rows[0][j] = j;

    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            const size_t substituted = above[j - 1] + !same_letter(a, i - 1, b, j - 1);
            row[j] = smaller(substituted, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a, i - 1, b, j - 2) &&
                same_letter(a, i - 2, b, j - 1)) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a.length % 3][b.length];
}

static bool share_a_stem(Str a, Str b)
{
    const size_t length = smaller(a.length, b.length);
    return length >= SHORTEST_STEM && str_starts_with_nocase(a, (Str){b.start, length});
}

void suggest_consider(Suggestion *suggestion, Str candidate)
{
    const Str typed = suggestion->typed;
    if (typed.length > LONGEST_COMPARED || candidate.length > LONGEST_COMPARED) return;

    const size_t distance = edit_distance(typed, candidate);
    const bool is_close = distance <= smaller(MOST_EDITS, typed.length / 3);
    if (!is_close && !share_a_stem(typed, candidate)) return;
    if (suggestion->best.length == 0 || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool is_one_slip(Str a, Str b)
{
    if (a.length > b.length + 1 || b.length > a.length + 1) return false;
    while (a.length > 0 && b.length > 0 && same_letter(a, 0, b, 0)) {
        a = str_skip(a, 1);
        b = str_skip(b, 1);
    }
    while (a.length > 0 && b.length > 0 && same_letter(a, a.length - 1, b, b.length - 1)) {
        a.length--;
        b.length--;
    }
    if (a.length + b.length == 0 || a.length > 2 || b.length > 2) return false;
    if ((a.length == 0 || is_digit(a.start[0])) && (b.length == 0 || is_digit(b.start[0])))
        return false;
    if (a.length < 2 && b.length < 2) return true;
    return a.length == b.length && same_letter(a, 0, b, 1) && same_letter(a, 1, b, 0);
}

const char *did_you_mean(Arena *arena, const char *prefix, Str name)
{
    const char *text = name.length > 0
                           ? arena_format(arena, "; did you mean '%s%.*s'?", prefix, STR_ARG(name))
                           : NULL;
    return text ? text : "";
}
