#include "lsp/findings.h"

#include "base/suggest.h"
#include "parser/preprocessor/lexical.h"
#include "validate/rules.h"

static const char *message_of(Arena *arena, const Diagnostic *diagnostic)
{
    const Source *source = diagnostic->span.source;
    Buffer text = {.memory = arena->memory};
    if (source && source->member) buffer_format(&text, "%s: ", source->member);
    buffer_append(&text, str_from(diagnostic->message));
    if (diagnostic->label) buffer_format(&text, "\n%s", diagnostic->label);
    if (diagnostic->help) buffer_format(&text, "\nhelp: %s", diagnostic->help);
    const char *message = arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    return message;
}

static void add_related(Finding *finding, Locator *locator, const DiagnosticNote *notes)
{
    size_t count = 0;
    for (const DiagnosticNote *note = notes; note; note = note->next) count++;
    finding->related = count > 0 ? ARENA_ARRAY(locator->arena, Related, count) : NULL;
    for (const DiagnosticNote *note = notes; note && finding->related; note = note->next) {
        const Related related = {locator_find(locator, note->span),
                                 arena_string(locator->arena, str_from(note->message))};
        if (related.location.path && related.message)
            finding->related[finding->related_count++] = related;
    }
}

// Quick fixes

static void append_quoted(Buffer *title, Str text)
{
    buffer_append(title, STR(" '"));
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '\n') {
            buffer_append(title, STR("\\n"));
        } else if (text.start[i] != '\r') {
            buffer_push(title, text.start[i]);
        }
    }
    buffer_push(title, '\'');
}

// On one line, as a menu needs it.
static const char *title_of(Arena *arena, Str old, Str new)
{
    Buffer title = {.memory = arena->memory};
    const char *verb = new.length == 0 ? "Remove" : "Change";
    buffer_append(&title, str_from(old.length == 0 ? "Insert" : verb));
    if (old.length > 0) append_quoted(&title, old);
    if (old.length > 0 && new.length > 0) buffer_append(&title, STR(" to"));
    if (new.length > 0) append_quoted(&title, new);
    return buffer_finish(&title, arena).start;
}

static QuickFix replacement(Locator *locator, Span span, Str text, bool is_safe)
{
    if (!span.source || span.source->member || span.source->encoding == ENCODING_BINARY)
        return (QuickFix){0};
    const QuickFix fix = {.location = locator_find(locator, span),
                          .text = arena_string(locator->arena, text),
                          .title = title_of(locator->arena, span.text, text),
                          .is_safe = is_safe};
    return fix.location.path && fix.title ? fix : (QuickFix){0};
}

// A finding may point at more than the name: at a string with its quotes, or at a directive.
static Str name_within(Str text)
{
    if (text.length >= 2 && *text.start == '"' && str_end(text)[-1] == '"')
        return (Str){text.start + 1, text.length - 2};
    return str_starts_with(text, STR("#")) ? str_skip(text, 1) : text;
}

// In a scenario or a muster.conf, a finding about a value points at its key. Empty unless a string
// is assigned to that.
static Str string_after(Span key)
{
    Str rest = skip_filler(str_between(str_end(key.text), str_end(key.source->text)));
    if (!str_starts_with(rest, STR("=")) && !str_starts_with(rest, STR(":"))) return STR("");
    rest = skip_filler(str_skip(rest, 1));
    if (!str_starts_with(rest, STR("\""))) return STR("");
    return name_within(str_between(rest.start, skip_string(rest.start, str_end(rest))));
}

static bool is_typo_for(Str written, const char *meant)
{
    Suggestion suggestion = {.typed = str_trim(written)};
    suggest_consider(&suggestion, str_from(meant));
    return written.length > 0 && suggestion.best.length > 0 && !str_equal(written, suggestion.best);
}

// Only if what is written at the place is itself the typo, and not a macro that made it.
static QuickFix guess(Locator *locator, Span span, const char *meant)
{
    const Str name = name_within(span.text);
    span.text = is_typo_for(name, meant) ? name : string_after(span);
    const bool needs_escapes = meant[strcspn(meant, "\"\\\r\n\t")] != '\0';
    if (needs_escapes || !is_typo_for(span.text, meant)) return (QuickFix){0};
    return replacement(locator, span, str_from(meant), false);
}

// No edit can change a file's encoding: that is for the editor's own command.
static QuickFix quick_fix_for(Locator *locator, const Diagnostic *diagnostic)
{
    const Fix *fix = diagnostic->fix;
    const bool is_one_edit = fix && !fix->next && fix->span.source == diagnostic->span.source;
    if (is_one_edit && !fix->is_resaving)
        return replacement(locator, fix->span, fix->replacement, true);
    if (!diagnostic->meant || !diagnostic->span.source) return (QuickFix){0};
    return guess(locator, diagnostic->span, diagnostic->meant);
}

// False if memory ran out.
static bool convert(Finding *finding, Locator *locator, const Diagnostic *diagnostic,
                    const char *fallback_path)
{
    Arena *arena = locator->arena;
    *finding = (Finding){
        .location = locator_find(locator, diagnostic->span),
        .severity = diagnostic->severity,
        .rule = arena_string(arena, str_from(diagnostic_rule_name(diagnostic))),
        .message = message_of(arena, diagnostic),
        .fix = quick_fix_for(locator, diagnostic),
    };
    if (!finding->location.path) finding->location = (Location){.path = fallback_path};
    if (!finding->rule || !finding->message) return false;
    add_related(finding, locator, diagnostic->notes);
    const char *identity =
        arena_format(arena, "%s\n%s\n%s", finding->location.path, finding->rule, finding->message);
    if (identity) finding->identity = str_from(identity);
    return identity != NULL;
}

Findings findings_from(Arena *arena, const Diagnostics *diagnostics, const Documents *documents,
                       const char *fallback_path)
{
    Findings findings = {.items = ARENA_ARRAY(arena, Finding, diagnostics->found.count)};
    Locator locator = locator_new(arena, documents);
    for (size_t i = 0; findings.items && i < diagnostics->found.count; i++) {
        findings.count += convert(&findings.items[findings.count], &locator,
                                  diagnostics->found.items[i], fallback_path);
    }
    locator_free(&locator);
    return findings;
}

// Returns whether the edit touched it.
static bool shift_location(Location *location, const char *path, Shift shift)
{
    if (!location->path || strcmp(location->path, path) != 0) return false;
    const bool is_touched = ranges_touch(location->range, shift.old);
    location->range = range_shifted(location->range, shift);
    return is_touched;
}

void findings_shift(Findings findings, const char *path, Shift shift)
{
    for (size_t i = 0; i < findings.count; i++) {
        Finding *finding = &findings.items[i];
        finding->is_withheld |= shift_location(&finding->location, path, shift);
        if (shift_location(&finding->fix.location, path, shift)) finding->fix.text = NULL;
        for (size_t j = 0; j < finding->related_count; j++)
            shift_location(&finding->related[j].location, path, shift);
    }
}

Str finding_key(Arena *arena, const Finding *finding)
{
    const Point start = finding->location.range.start;
    const char *key = arena_format(arena, "%lu:%lu:%s", (unsigned long)start.line,
                                   (unsigned long)start.character, finding->identity.start);
    return key ? str_from(key) : finding->identity;
}

cJSON *finding_json(Arena *arena, const Finding *finding, const Documents *documents)
{
    static const uint8_t severities[] = {
        [SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    cJSON *json = cJSON_CreateObject();
    json_set(json, "range", range_json(finding->location.range));
    json_set(json, "severity", json_count(severities[finding->severity]));
    json_set(json, "code", json_text(str_from(finding->rule)));
    json_set(json, "source", json_text(STR("muster")));
    json_set(json, "message", json_text(str_from(finding->message)));

    cJSON *list = finding->related_count > 0 ? json_set_array(json, "relatedInformation") : NULL;
    for (size_t i = 0; i < finding->related_count; i++) {
        cJSON *item = json_append(list, cJSON_CreateObject());
        json_set(item, "location", location_json(arena, documents, finding->related[i].location));
        json_set(item, "message", json_text(str_from(finding->related[i].message)));
    }
    return json;
}
