#include "base/text_index.h"

#include <stdlib.h>

typedef struct IndexedText {
    Str text;
    size_t number;
} IndexedText;

static int compare_texts(const void *left, const void *right)
{
    const IndexedText *a = left;
    const IndexedText *b = right;
    if (a->text.start != b->text.start)
        return (uintptr_t)a->text.start < (uintptr_t)b->text.start ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

TextIndex text_index_build(Arena *arena, size_t count,
                           Str (*text_at)(const void *context, size_t number), const void *context)
{
    IndexedText *texts = count > 0 ? ARENA_ARRAY(arena, IndexedText, count) : NULL;
    if (!texts) return (TextIndex){0};
    for (size_t i = 0; i < count; i++)
        texts[i] = (IndexedText){.text = text_at(context, i), .number = i};
    qsort(texts, count, sizeof *texts, compare_texts);
    return (TextIndex){.texts = texts, .count = count};
}

size_t text_index_find(const TextIndex *index, Str place)
{
    size_t low = 0;
    size_t high = index->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((uintptr_t)index->texts[middle].text.start <= (uintptr_t)place.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool is_enclosed = low > 0 && str_encloses(index->texts[low - 1].text, place);
    return is_enclosed ? index->texts[low - 1].number : TEXT_INDEX_NONE;
}
