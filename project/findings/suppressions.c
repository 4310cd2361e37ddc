// Comments that silence findings: "// muster: ignore RULES" and "// muster: ignore-file RULES".
#include "project/steps.h"

#include "base/map.h"

#define MARKER "muster:"

typedef struct Suppression {
    Str pattern;
    bool is_used;
    struct Suppression *next; // of the same scope
} Suppression;

typedef struct Verdict {
    const char *rule;
    bool is_ignored;
    const struct Verdict *next;
} Verdict;

// A line or a whole file, with the names that are ignored in it.
typedef struct {
    Str covered;
    Suppression *first;
    const Verdict *verdicts; // so that the names are gone through only once for each rule
} Scope;

typedef struct {
    const Source *source;
    Scope file;
    VEC(Scope) lines;  // in the order of the text
    Str uncounted;     // the lines that `conditionals` does not cover yet
    long conditionals; // that are open
} SourceSuppressions;

typedef struct {
    Arena *scratch;
    Map by_source;
} Suppressions;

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

// The scope of a comment on `line`: that line, or the next with text if it stands alone.
// NULL if memory ran out.
static Scope *line_scope(Memory *memory, SourceSuppressions *list, Str line, bool stands_alone)
{
    const Str text = list->source->text;
    const char *next = str_end(line);
    while (stands_alone && is_space(*next)) next++;
    if (stands_alone) line = line_around(text, next);
    const size_t count = list->lines.count;
    const bool is_new = count == 0 || list->lines.items[count - 1].covered.start != line.start;
    if (is_new && !VEC_PUSH(memory, &list->lines, (Scope){.covered = line})) return NULL;
    return &list->lines.items[list->lines.count - 1];
}

// Returns where to look for the next.
static const char *read_comment(Arena *arena, SourceSuppressions *list, const char *marker)
{
    const Str line = line_around(list->source->text, marker);
    const Str code = code_before(line, marker);
    Str rest = str_trim(str_between(marker + strlen(MARKER), str_end(line)));
    if (!code.start || !str_starts_with(rest, STR("ignore"))) return str_end(line);

    const bool is_for_file = str_starts_with(rest, STR("ignore-file"));
    Scope *scope =
        is_for_file ? &list->file : line_scope(arena->memory, list, line, code.length == 0);
    if (!scope) return str_end(line);
    rest = str_skip(rest, strlen(is_for_file ? "ignore-file" : "ignore"));
    do {
        const Str pattern = take_pattern(&rest);
        const bool may_serve_another_build =
            is_in_conditional(list, line) && rule_pattern_is_known(pattern);
        const Suppression suppression = {
            .pattern = pattern, .is_used = may_serve_another_build, .next = scope->first};
        Suppression *kept = arena_copy(arena, &suppression, 1, sizeof suppression);
        if (kept) scope->first = kept;
    } while (rest.length > 0);
    return str_end(line);
}

static SourceSuppressions *read_source(Arena *arena, const Source *source)
{
    const SourceSuppressions empty = {.source = source, .uncounted = source->text};
    SourceSuppressions *list = arena_copy(arena, &empty, 1, sizeof empty);
    if (!list || source->encoding == ENCODING_BINARY) return list;
    for (const char *at = strstr(source->text.start, MARKER); at;)
        at = strstr(read_comment(arena, list, at), MARKER);
    list->lines.items = arena_adopt(arena, list->lines.items);
    return list->lines.items || list->lines.count == 0 ? list : NULL;
}

// NULL if no comment covers the line of that place.
static Scope *scope_around(const SourceSuppressions *list, Str place)
{
    size_t low = 0;
    size_t high = list->lines.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        Scope *scope = &list->lines.items[middle];
        if (str_encloses(scope->covered, place)) return scope;
        if (scope->covered.start < place.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

// Marks the names that match as used.
static bool ignores(Arena *scratch, Scope *scope, const char *rule)
{
    if (!scope || !scope->first) return false;
    for (const Verdict *known = scope->verdicts; known; known = known->next) {
        if (known->rule == rule) return known->is_ignored;
    }
    Verdict verdict = {.rule = rule, .next = scope->verdicts};
    for (Suppression *s = scope->first; s; s = s->next) {
        if (rule_name_matches(rule, s->pattern)) verdict.is_ignored = s->is_used = true;
    }
    scope->verdicts = arena_copy(scratch, &verdict, 1, sizeof verdict);
    return verdict.is_ignored;
}

static bool is_suppressed(const void *context, Diagnostic *finding)
{
    const Suppressions *all = context;
    SourceSuppressions *list = map_get(&all->by_source, map_pointer_key(&finding->span.source));
    if (!list) return false;
    const char *rule = diagnostic_rule_name(finding);
    const bool on_line = ignores(all->scratch, scope_around(list, finding->span.text), rule);
    return ignores(all->scratch, &list->file, rule) || on_line;
}

// Whether a rule could have found all that there is, so that a comment which it did not need is
// idle.
static bool was_checked(const Project *project, RuleId rule)
{
    for (size_t i = 0; i < project->settings.count; i++) {
        if (project->settings.items[i]->unwanted[rule] ||
            project->settings.items[i]->levels[rule] == SEVERITY_OFF)
            return false;
    }
    const Assembly *main = project->main;
    if (project->unchecked_addons > 0 || !project_is_complete(project)) return false;
    if (rule == RULE_ADDON_MISSING_REQUIREMENT || rule == RULE_AMBIENT_UNKNOWN_SPECIES ||
        rule == RULE_ADDON_BASE_CHANGED) {
        return main && main->has_everything;
    }
    return !rule_matches(rule_info(rule), STR("addon")) || (main && main->is_mod);
}

static bool is_idle(const Project *project, const Suppression *s)
{
    for (RuleId id = 0; id < RULE_COUNT && !s->is_used; id++) {
        if (rule_matches(rule_info(id), s->pattern) && !was_checked(project, id)) return false;
    }
    return !s->is_used;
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

size_t apply_suppressions(Project *project)
{
    Diagnostics *diagnostics = &project->diagnostics;
    Arena scratch = {.memory = diagnostics->arena->memory};
    Suppressions all = {.scratch = &scratch, .by_source.memory = scratch.memory};
    for (size_t i = 0; i < diagnostics->texts.count; i++) {
        const TrackedText *text = &diagnostics->texts.items[i];
        if (text->locate || map_get(&all.by_source, map_pointer_key(&text->context))) continue;
        SourceSuppressions *list = read_source(&scratch, text->context);
        if (list) map_put(&all.by_source, map_pointer_key(&list->source), list);
    }
    diagnostics_drop(diagnostics, is_suppressed, &all);
    const size_t kept = diagnostics->found.count;
    for (size_t i = 0; i < all.by_source.capacity; i++) {
        const SourceSuppressions *list = all.by_source.slots[i].value;
        for (size_t j = 0; list && j <= list->lines.count; j++) {
            const Scope *scope = j < list->lines.count ? &list->lines.items[j] : &list->file;
            for (const Suppression *s = scope->first; s; s = s->next) {
                if (is_idle(project, s)) report_unused(s, project->settings.items[0], diagnostics);
            }
        }
    }
    map_free(&all.by_source);
    arena_free(&scratch);
    return diagnostics->found.count - kept;
}
