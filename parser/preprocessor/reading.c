#include "parser/preprocessor/reading.h"

#include "parser/preprocessor/expander.h"

enum { EXPANSION_BUDGET = 1 << 20 };

const Origins *origins_among(const Diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->texts.count; i++) {
        const TrackedText *text = &diagnostics->texts.items[i];
        if (text->locate == origins_locate) return text->context;
    }
    return NULL;
}

// Returns the call as it is written, or an empty string if it is too large. `out` may be NULL.
static Str expand(const Origins *origins, const ExpansionSetting *setting, const char *call,
                  Buffer *out)
{
    Expander expander = expander_new(&origins->macros, origins->includer, EXPANSION_BUDGET);
    expander.setting = *setting;
    Str written = expander_expand_call(&expander, str_between(call, setting->text_end));
    if (expander.has_stopped) written.length = 0;
    if (out && written.length > 0) buffer_append(out, buffer_text(&expander.out));
    expander_free(&expander);
    return written;
}

bool reading_expand(const Origins *origins, const ExpansionSetting *setting, const char *call,
                    Buffer *out)
{
    return expand(origins, setting, call, out).length > 0;
}

// The first of the segments that start nearest before `offset` in the source, or NULL.
static const Segment *segment_before(const Origins *origins, const Source *source, size_t offset)
{
    const Segment *best = NULL;
    for (size_t i = 0; i < origins->segments.count; i++) {
        const Segment *segment = &origins->segments.items[i];
        if (origins->settings.items[segment->setting].inclusion->source == source &&
            segment->source <= offset && (!best || segment->source > best->source))
            best = segment;
    }
    return best;
}

static Str output_of(const Origins *origins, const Segment *segment)
{
    const bool is_last = segment + 1 == origins->segments.items + origins->segments.count;
    const size_t end = is_last ? origins->output.length : segment[1].output;
    return str_skip((Str){origins->output.start, end}, segment->output);
}

Reading reading_at(const Origins *origins, const Source *source, const char *at)
{
    const Segment *segment = segment_before(origins, source, (size_t)(at - source->text.start));
    if (!segment) return (Reading){0};
    const ExpansionSetting *setting = &origins->settings.items[segment->setting];
    const Str output = output_of(origins, segment);
    const char *start = source->text.start + segment->source;
    const size_t skipped = (size_t)(at - start);

    if (segment->is_call && skipped <= expand(origins, setting, start, NULL).length)
        return (Reading){output, true, setting};
    if (!segment->is_call && skipped <= output.length && at <= setting->text_end)
        return (Reading){{output.start + skipped, 0}, false, setting};
    return (Reading){.output = {str_end(output), 0}};
}
