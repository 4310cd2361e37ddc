#include "project/findings/fixes.h"

#include <stdlib.h>

// Sources are in the order of their paths, so that files are written in the same order every time.
static int compare_places(const Source *a, const char *in_a, const Source *b, const char *in_b)
{
    if (a == b) return (in_a > in_b) - (in_a < in_b);
    const int by_path = strcmp(a->path, b->path);
    return by_path != 0 ? by_path : ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int compare_fixes(const Fix *a, const Fix *b)
{
    const int order =
        compare_places(a->span.source, a->span.text.start, b->span.source, b->span.text.start);
    if (order != 0) return order;
    if (a->span.text.length != b->span.text.length)
        return a->span.text.length < b->span.text.length ? -1 : 1;
    if (a->is_resaving || b->is_resaving) return a->is_resaving - b->is_resaving;
    return strcmp(a->replacement.start, b->replacement.start);
}

// A fix, with the finding that offers it.
typedef struct {
    const Fix *fix;
    Diagnostic *finding;
    size_t readings; // how often the text around it was read
} Offer;

typedef VEC(Offer) Offers;

static int compare_offers(const void *a, const void *b)
{
    return compare_fixes(((const Offer *)a)->fix, ((const Offer *)b)->fix);
}

static Offers sorted_offers(Memory *memory, const Diagnostics *diagnostics, Severity lowest)
{
    Offers offers = {0};
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        Diagnostic *finding = diagnostics->found.items[i];
        for (const Fix *fix = finding->fix; fix && finding->severity >= lowest; fix = fix->next)
            VEC_PUSH(memory, &offers, (Offer){.fix = fix, .finding = finding});
    }
    if (offers.count > 0) qsort(offers.items, offers.count, sizeof(Offer), compare_offers);
    return offers;
}

// Contested fixes

// The first offer at or after a place.
static size_t offer_from(const Offers *offers, const Source *source, const char *at)
{
    size_t low = 0;
    size_t high = offers->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const Span *span = &offers->items[middle].fix->span;
        if (compare_places(span->source, span->text.start, source, at) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Of the offers at one place, only the first keeps the count.
static void count_reading(void *context, const Source *source, Str text)
{
    const Offers *offers = context;
    for (size_t i = offer_from(offers, source, text.start); i < offers->count;) {
        const Span *span = &offers->items[i].fix->span;
        if (span->source != source || span->text.start > str_end(text)) break;
        offers->items[i].readings++;
        i = offer_from(offers, source, span->text.start + 1);
    }
}

static void count_readings(const Unit *unit, Offers *offers)
{
    if (!unit_config(unit) || unit->is_ignored) return;
    if (unit->config.file->origins) {
        origins_visit_texts(unit->config.file->origins, count_reading, offers);
        return;
    }
    // Its preprocessor stopped early, so any part of what it includes may matter to it.
    for (size_t i = 0; unit->config.file->is_malformed && i < unit->diagnostics.texts.count; i++) {
        const TrackedText *tracked = &unit->diagnostics.texts.items[i];
        if (!tracked->locate) count_reading(offers, tracked->context, tracked->text);
    }
}

void withdraw_contested_fixes(Project *project)
{
    Offers offers = sorted_offers(&project->memory, &project->diagnostics, SEVERITY_OFF);
    for (size_t i = 0; offers.count > 0 && i < project->units.count; i++)
        count_readings(project->units.items[i], &offers);

    for (size_t first = 0, end = 0; first < offers.count; first = end) {
        const Offer *offer = &offers.items[first];
        const Span *span = &offer->fix->span;
        end = offer_from(&offers, span->source, span->text.start + 1);
        const bool is_agreed =
            end - first >= offer->readings && compare_offers(offer, &offers.items[end - 1]) == 0;
        for (size_t i = first; i < end && offer->readings > 0 && !is_agreed; i++)
            offers.items[i].finding->fix = NULL;
    }
    VEC_FREE(&project->memory, &offers);
}

// Applying them

// A source's bytes on their way into a file with fixes.
typedef struct {
    const Source *source;
    Buffer out;
    Str text, bytes;   // what is left of each, from the same place
    const Fix *latest; // or NULL
} Rewrite;

// Returns the bytes that were saved for the text up to `end`.
static Str take_until(Rewrite *rewrite, const char *end)
{
    const Str text = str_between(rewrite->text.start, end);
    const Str bytes = {rewrite->bytes.start, source_saved_length(rewrite->source, text)};
    rewrite->text = str_skip(rewrite->text, text.length);
    rewrite->bytes = str_skip(rewrite->bytes, bytes.length);
    return bytes;
}

// An insertion at the edge of another fix may be the same fix again, or depend on it.
static bool collides(const Fix *fix, const Fix *earlier)
{
    const Str a = earlier->span.text;
    const Str b = fix->span.text;
    return b.start < str_end(a) || (b.start == str_end(a) && (a.length == 0 || b.length == 0));
}

static bool replace(Rewrite *rewrite, const Fix *fix)
{
    if (rewrite->latest && collides(fix, rewrite->latest)) return false;
    buffer_append(&rewrite->out, take_until(rewrite, fix->span.text.start));
    take_until(rewrite, str_end(fix->span.text));
    source_append_encoded(&rewrite->out, rewrite->source, fix->replacement);
    rewrite->latest = fix;
    return true;
}

static FixedFile fix_source(Arena *arena, const Offer *offers, size_t count)
{
    const Source *source = offers[0].fix->span.source;
    FixedFile fixed = {.source = source};
    if (source->member) return fixed;

    Rewrite rewrite = {.source = source,
                       .out.memory = arena->memory,
                       .text = source->text,
                       .bytes = str_skip(source->bytes, source->mark_bytes)};
    buffer_append(&rewrite.out, (Str){source->bytes.start, source->mark_bytes});
    bool is_resaved = false; // as UTF-8 without a byte order mark
    for (size_t i = 0; i < count; i++) {
        const Fix *fix = offers[i].fix;
        is_resaved |= fix->is_resaving;
        fixed.fix_count += fix->is_resaving || replace(&rewrite, fix);
    }
    if (fixed.fix_count > 0) buffer_append(&rewrite.out, rewrite.bytes);
    fixed.bytes = buffer_finish(&rewrite.out, arena);
    const Source *decoded = is_resaved ? source_new(arena, "", fixed.bytes) : NULL;
    if (decoded && decoded->encoding != ENCODING_BINARY) fixed.bytes = decoded->text;
    return fixed;
}

FixedFiles fixes_apply(Arena *arena, const Diagnostics *diagnostics, Severity lowest)
{
    VEC(FixedFile) files = {0};
    Offers offers = sorted_offers(arena->memory, diagnostics, lowest);
    for (size_t first = 0, end = 0; first < offers.count; first = end) {
        const Source *source = offers.items[first].fix->span.source;
        while (end < offers.count && offers.items[end].fix->span.source == source) end++;
        const FixedFile fixed = fix_source(arena, offers.items + first, end - first);
        if (fixed.fix_count > 0) VEC_PUSH(arena->memory, &files, fixed);
    }
    VEC_FREE(arena->memory, &offers);
    const FixedFile *kept = arena_adopt(arena, files.items);
    return (FixedFiles){kept, kept && !arena->memory->exhausted ? files.count : 0};
}
