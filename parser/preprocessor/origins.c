#include "parser/preprocessor/origins.h"

#include "parser/preprocessor/expander.h"
#include "parser/preprocessor/lexical.h"

enum {
    TRACE_BUDGET = 256 << 10, // of a larger call only the name is pointed at
    INCLUDERS_NAMED = 3,
};

#define WHOLE_CALL SIZE_MAX // as a length

static bool same_setting(const ExpansionSetting *a, const ExpansionSetting *b)
{
    return a->text_end == b->text_end && a->inclusion == b->inclusion && a->epoch == b->epoch &&
           a->counter == b->counter && a->lacks_macros == b->lacks_macros &&
           a->doubtful_branch == b->doubtful_branch;
}

void origins_add(Origins *origins, const ExpansionSetting *setting, size_t output, const char *at,
                 bool is_call)
{
    Memory *memory = origins->macros.arena->memory;
    const size_t known = origins->settings.count;
    if (known == 0 || !same_setting(&origins->settings.items[known - 1], setting)) {
        if (!VEC_PUSH(memory, &origins->settings, *setting)) return;
    }
    const Segment segment = {(uint32_t)output,
                             (uint32_t)(at - setting->inclusion->source->text.start),
                             (origins->settings.count - 1) & 0x7FFFFFFFU, is_call};
    VEC_PUSH(memory, &origins->segments, segment);
}

// The last segment that starts at or before `offset`.
static const Segment *segment_at(const Origins *origins, size_t offset)
{
    size_t low = 0;
    size_t high = origins->segments.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(origins->segments.items[middle].output <= offset ? &low : &high) = middle;
    }
    return &origins->segments.items[low];
}

void origins_visit_texts(const Origins *origins, TextVisitor *visit, void *context)
{
    const ExpansionSetting *latest = NULL;
    for (size_t i = 0; i < origins->segments.count; i++) {
        const Segment *segment = &origins->segments.items[i];
        const ExpansionSetting *setting = &origins->settings.items[segment->setting];
        if (latest && latest->inclusion == setting->inclusion &&
            latest->text_end == setting->text_end)
            continue;
        latest = setting;
        const Source *source = setting->inclusion->source;
        visit(context, source,
              str_between(source->text.start + segment->source, setting->text_end));
    }
}

const ExpansionSetting *origins_setting_at(const Origins *origins, const char *at)
{
    return &origins->settings
                .items[segment_at(origins, (size_t)(at - origins->output.start))->setting];
}

bool origins_is_expansion(const Origins *origins, const char *at)
{
    return origins->segments.count > 0 &&
           segment_at(origins, (size_t)(at - origins->output.start))->is_call;
}

// How many of `length` traced bytes were written side by side with the first.
static size_t run_length(const TracedByte *bytes, size_t length)
{
    size_t run = 1;
    while (run < length && bytes[run].frame == bytes[0].frame &&
           bytes[run].spelling == bytes[0].spelling + run)
        run++;
    return run;
}

static Str word_in_body(const char *start, const Frame *frame)
{
    return str_leading_word(str_between(start, str_end(frame->macro->body)));
}

// For text that an argument has a share in: the last piece that a body supplies, or else the
// parameter.
static BodyPlace piece_in_body(const TracedByte *bytes, size_t length)
{
    size_t end = length;
    while (end > 0 && !bytes[end - 1].frame) end--;
    if (end == 0 && !bytes->parameter) return (BodyPlace){0};
    if (end == 0) {
        return (BodyPlace){.text = word_in_body(bytes->parameter, bytes->substituter),
                           .call_count = &bytes->substituter->macro->call_count,
                           .is_joint = true};
    }
    size_t start = end - 1;
    while (start > 0 && run_length(bytes + start - 1, 2) == 2) start--;
    return (BodyPlace){.text = {bytes[start].spelling, end - start},
                       .call_count = &bytes[start].frame->macro->call_count,
                       .is_joint = true,
                       .is_suffix = end == length};
}

// The ';' after a macro that gives only a value is the caller's to write.
static bool gives_entries(const Macro *macro)
{
    return str_contains(macro->body, '=') || str_find(macro->body, STR("class"));
}

// What is missing at the end of a body could as well follow its call, so the outer body is blamed.
static BodyPlace gap_in_body(const Trace *trace, size_t index)
{
    const TracedByte before = trace->bytes.items[index];
    const bool ends_argument =
        before.parameter && (index + 1 == trace->bytes.count ||
                             trace->bytes.items[index + 1].parameter != before.parameter);
    const Frame *frame = ends_argument ? before.substituter : before.frame;
    const char *gap = ends_argument ? before.parameter : before.spelling + 1;
    if (ends_argument || (frame && *before.spelling == '#'))
        gap = str_end(word_in_body(gap, frame));
    for (; frame; frame = frame->caller) {
        const Str rest = str_trim(skip_filler(str_between(gap, str_end(frame->macro->body))));
        const bool is_last = rest.length == 0 || str_equal(rest, STR("##"));
        if (!is_last || (!frame->caller && gives_entries(frame->macro)))
            return (BodyPlace){.text = {gap, 0},
                               .call_count = &frame->macro->call_count,
                               .is_joint = is_last || ends_argument};
        gap = str_end(frame->call);
    }
    return (BodyPlace){0};
}

static Str follow_trace(const Trace *trace, Str call, size_t first, size_t length,
                        Diagnostic *explained)
{
    if (first >= trace->bytes.count || length == WHOLE_CALL) return call;
    if (length > trace->bytes.count - first) length = trace->bytes.count - first;

    const TracedByte *bytes = trace->bytes.items + first;
    const bool is_gap = length == 0;
    if (is_gap || run_length(bytes, length) == length) {
        const Str spelling = {bytes->spelling, is_gap ? 1 : length};
        const Str place = frame_explain(bytes->frame, spelling, explained);
        if (explained && is_gap) explained->body = gap_in_body(trace, first);
        if (explained && !is_gap && !bytes->frame) explained->body = piece_in_body(bytes, length);
        return place;
    }
    if (explained) explained->body = piece_in_body(bytes, length);
    if (trace->outermost) {
        diag_note(explained, trace->outermost->name, "in expansion of '%.*s'",
                  STR_ARG(trace->outermost->name));
    }
    return call;
}

// Where `length` bytes of output from `offset` on were written, as far as their segment goes.
// A length of 0 stands for the one byte before a gap.
static Str spelling_of(const Origins *origins, size_t offset, size_t length, Diagnostic *explained)
{
    const Segment *segment = segment_at(origins, offset);
    const ExpansionSetting *setting = &origins->settings.items[segment->setting];
    const Str rest =
        str_between(setting->inclusion->source->text.start + segment->source, setting->text_end);
    const size_t skipped = offset - segment->output;
    if (!segment->is_call) {
        const Str copied = str_skip(rest, skipped < rest.length ? skipped : rest.length);
        if (length == 0) length = 1;
        return (Str){copied.start, length < copied.length ? length : copied.length};
    }

    Arena scratch = {.memory = origins->macros.arena->memory};
    Trace trace = {.arena = &scratch};
    Expander expander = expander_new(&origins->macros, origins->includer, TRACE_BUDGET);
    expander.setting = *setting;
    expander.trace = &trace;
    const Str call = expander_expand_call(&expander, rest);
    const Str spelling = expander.has_stopped
                             ? str_leading_word(rest)
                             : follow_trace(&trace, call, skipped, length, explained);
    expander_free(&expander);
    VEC_FREE(scratch.memory, &trace.bytes);
    arena_free(&scratch);
    return spelling;
}

static void name_includers(const Inclusion *inclusion, Diagnostic *explained)
{
    for (int i = 0; i < INCLUDERS_NAMED && inclusion->includer; i++) {
        DiagnosticNote *note = diag_note(explained, inclusion->path, "included from");
        if (note) note->is_brief = true;
        inclusion = inclusion->includer;
    }
}

Span origins_locate(const void *context, Str at, Diagnostic *explained)
{
    const Origins *origins = context;
    if (origins->segments.count == 0 || origins->output.length == 0) return (Span){0};

    // A gap belongs with the text before it, since the text after it may be another file's.
    const size_t gap_offset = (size_t)(at.start - origins->output.start);
    const bool is_after = at.length == 0 && gap_offset > 0;
    const size_t offset = gap_offset - is_after;
    const Segment *first = segment_at(origins, offset);
    const Inclusion *inclusion = origins->settings.items[first->setting].inclusion;
    Str text = spelling_of(origins, offset, at.length, explained);
    if (at.length == 0 && !is_after) text.length = 0;

    const Segment *last = at.length > 0 ? segment_at(origins, offset + at.length - 1) : first;
    if (last != first && origins->settings.items[last->setting].inclusion == inclusion) {
        const Str end = spelling_of(origins, offset + at.length - 1, 1, NULL);
        if (str_end(end) > text.start) text = str_between(text.start, str_end(end));
    }
    name_includers(inclusion, explained);
    const bool ends_segment =
        segment_at(origins, offset + 1) != first || offset + 1 == origins->output.length;
    if (is_after && first->is_call && ends_segment)
        text = spelling_of(origins, offset, WHOLE_CALL, NULL);
    return (Span){inclusion->source, is_after ? (Str){str_end(text), 0} : text,
                  .is_verbatim = last == first && (!first->is_call || (is_after && ends_segment &&
                                                                       *str_end(text) != '('))};
}
