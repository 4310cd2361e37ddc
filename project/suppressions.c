#include "project/suppressions.h"

#include "base/map.h"

#define MARKER "muster:"

typedef struct Suppression {
    Str pattern;
    Str covered;
    bool is_used;
    struct Suppression *next; // in the same source
} Suppression;

typedef struct {
    const Source *source;
    Suppression *first;
    Str uncounted;     // the lines that `conditionals` does not cover yet
    long conditionals; // that are open
} SourceSuppressions;

static Str line_around(Str text, const char *at)
{
    const char *start = at;
    while (start > text.start && start[-1] != '\n') start--;
    return str_between(start, at + strcspn(at, "\n"));
}

// The code before the comment that the marker starts. Its start is NULL if there is no such
// comment.
static Str code_before(Str line, const char *marker)
{
    Str code = str_trim(str_between(line.start, marker));
    if (!str_ends_with_nocase(code, STR("//")) && !str_ends_with_nocase(code, STR("/*")))
        return (Str){0};
    code.length -= 2;
    bool is_quoted = false;
    for (size_t i = 0; i < code.length; i++) is_quoted ^= code.start[i] == '"';
    return is_quoted ? (Str){0} : code;
}

// A name is followed by a comma if another comes; whatever else follows is the writer's reason.
static Str take_pattern(Str *rest)
{
    *rest = str_trim(*rest);
    Str pattern = {rest->start, 0};
    while (pattern.length < rest->length &&
           (is_word_part(*str_end(pattern)) || strchr("-/*", *str_end(pattern))) &&
           strncmp(str_end(pattern), "*/", 2) != 0) {
        pattern.length++;
    }
    *rest = str_trim(str_skip(*rest, pattern.length));
    *rest = str_starts_with(*rest, STR(",")) ? str_skip(*rest, 1) : (Str){rest->start, 0};
    return pattern;
}

static bool is_in_conditional(SourceSuppressions *list, Str line)
{
    while (list->uncounted.start < line.start) {
        const Str earlier = str_trim(str_cut(&list->uncounted, '\n'));
        if (str_starts_with(earlier, STR("#if"))) list->conditionals++;
        if (str_starts_with(earlier, STR("#endif"))) list->conditionals--;
    }
    return list->conditionals > 0;
}

// Returns where to look for the next.
static const char *read_comment(Arena *arena, SourceSuppressions *list, const char *marker)
{
    const Str text = list->source->text;
    const Str line = line_around(text, marker);
    const Str code = code_before(line, marker);
    Str rest = str_trim(str_between(marker + strlen(MARKER), str_end(line)));
    if (!code.start || !str_starts_with(rest, STR("ignore"))) return str_end(line);

    const bool is_for_file = str_starts_with(rest, STR("ignore-file"));
    const Str next = str_trim(str_between(str_end(line), str_end(text)));
    const Str covered =
        is_for_file ? text : (code.length > 0 ? line : line_around(text, next.start));
    rest = str_skip(rest, strlen(is_for_file ? "ignore-file" : "ignore"));
    do {
        const Str pattern = take_pattern(&rest);
        const bool may_serve_another_build =
            is_in_conditional(list, line) && rule_pattern_is_known(pattern);
        const Suppression suppression = {pattern, covered, may_serve_another_build, list->first};
        Suppression *kept = arena_copy(arena, &suppression, 1, sizeof suppression);
        if (kept) list->first = kept;
    } while (rest.length > 0);
    return str_end(line);
}

static SourceSuppressions *read_source(Arena *arena, const Source *source)
{
    SourceSuppressions *list = arena_copy(
        arena, &(SourceSuppressions){source, .uncounted = source->text}, 1, sizeof *list);
    if (!list || source->encoding == ENCODING_BINARY) return list;
    for (const char *at = strstr(source->text.start, MARKER); at;)
        at = strstr(read_comment(arena, list, at), MARKER);
    return list;
}

static bool is_suppressed(const void *lists, Diagnostic *finding)
{
    const SourceSuppressions *list = map_get(lists, map_pointer_key(&finding->span.source));
    bool is_covered = false;
    for (Suppression *s = list ? list->first : NULL; s; s = s->next) {
        if (!str_encloses(s->covered, finding->span.text) ||
            !rule_name_matches(diagnostic_rule_name(finding), s->pattern))
            continue;
        is_covered = s->is_used = true;
    }
    return is_covered;
}

static void report_unused(const Suppression *s, const Settings *settings, Diagnostics *diagnostics)
{
    const bool is_known = rule_pattern_is_known(s->pattern);
    Diagnostic *diag = diag_report(diagnostics, RULE_INPUT_UNUSED_SUPPRESSION, s->pattern,
                                   is_known ? "there is no '%.*s' here to ignore"
                                            : "there is no rule or family '%.*s'",
                                   STR_ARG(s->pattern));
    if (diag) diag->severity = settings->levels[RULE_INPUT_UNUSED_SUPPRESSION];
    if (s->pattern.length == 0) diag_help(diag, "name the rules to ignore, or write *");
    if (!is_known) diag_suggest(diag, rule_suggest(s->pattern));
}

size_t apply_suppressions(Diagnostics *diagnostics, const Settings *settings,
                          bool (*was_checked)(const void *context, RuleId rule),
                          const void *context)
{
    Arena scratch = {.memory = diagnostics->arena->memory};
    Map lists = {.memory = scratch.memory};
    for (size_t i = 0; i < diagnostics->texts.count; i++) {
        const TrackedText *text = &diagnostics->texts.items[i];
        if (text->locate || map_get(&lists, map_pointer_key(&text->context))) continue;
        SourceSuppressions *list = read_source(&scratch, text->context);
        if (list) map_put(&lists, map_pointer_key(&list->source), list);
    }
    diagnostics_drop(diagnostics, is_suppressed, &lists);
    const size_t kept = diagnostics->found.count;
    for (size_t i = 0; i < lists.capacity; i++) {
        const SourceSuppressions *list = lists.slots[i].value;
        for (const Suppression *s = list ? list->first : NULL; s; s = s->next) {
            bool is_idle = !s->is_used;
            for (RuleId id = 0; id < RULE_COUNT && is_idle; id++)
                is_idle = !rule_matches(rule_info(id), s->pattern) || was_checked(context, id);
            if (is_idle) report_unused(s, settings, diagnostics);
        }
    }
    map_free(&lists);
    arena_free(&scratch);
    return diagnostics->found.count - kept;
}
