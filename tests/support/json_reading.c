#include "tests/support/json_reading.h"

#include "project/findings/fixes.h"
#include "validate/rules.h"

static void append_tree(Buffer *out, const JsonValue *value)
{
    const JsonKind kind = json_value_kind(value);
    if (kind != JSON_ARRAY && kind != JSON_OBJECT) {
        if (kind == JSON_STRING) buffer_push(out, '<');
        buffer_append(out, kind == JSON_BROKEN ? STR("?") : json_value_text(value));
        if (kind == JSON_STRING) buffer_push(out, '>');
        return;
    }
    buffer_push(out, kind == JSON_ARRAY ? '[' : '{');
    for (size_t i = 0; i < json_value_count(value); i++) {
        const JsonValue *child = json_value_child(value, i);
        cr_assert(str_encloses(json_value_spelling(value), json_value_spelling(child)));
        if (i > 0) buffer_push(out, ' ');
        buffer_append(out, json_value_key(child));
        if (kind == JSON_OBJECT) buffer_push(out, '=');
        append_tree(out, child);
    }
    buffer_push(out, kind == JSON_ARRAY ? ']' : '}');
}

static void describe_findings(JsonReading *reading, const Diagnostics *diagnostics)
{
    Buffer findings = {.memory = test_arena()->memory};
    Buffer messages = findings;
    reading->finding_count = diagnostics->found.count;
    for (size_t i = 0; i < diagnostics->found.count; i++) {
        const Diagnostic *found = diagnostics->found.items[i];
        const char *name = rule_info(found->rule)->name;
        if (str_starts_with(str_from(name), STR("json/"))) name += strlen("json/");
        buffer_format(&findings, "%s%s@%u:%u", i > 0 ? " " : "", name, found->span.start.line,
                      found->span.start.column);
        buffer_format(&messages, "%s%s", i > 0 ? "\n" : "", found->message);
        if (i == 0) reading->line = found->span.start.line;
    }
    reading->findings = buffer_finish(&findings, test_arena()).start;
    reading->messages = buffer_finish(&messages, test_arena()).start;
}

JsonReading read_json_bytes(Str bytes)
{
    Arena *arena = test_arena();
    const Source *source =
        source_new(arena, "a.json", (Str){arena_string(arena, bytes), bytes.length});
    Diagnostics diagnostics = {.arena = arena};
    diagnostics_track_source(&diagnostics, source);
    json_check_encoding(source, &diagnostics);
    JsonReading reading = {.document = json_parse(arena, source, &diagnostics)};
    diagnostics_arrange(&diagnostics);
    describe_findings(&reading, &diagnostics);

    const FixedFiles fixed = fixes_apply(arena, &diagnostics, SEVERITY_OFF);
    reading.fixed = fixed.count > 0 ? fixed.files[0].bytes : source->bytes;
    diagnostics_free(&diagnostics);

    Buffer tree = {.memory = arena->memory};
    if (reading.document.root) append_tree(&tree, reading.document.root);
    reading.tree = buffer_finish(&tree, arena).start;
    return reading;
}

JsonReading read_json(const char *text)
{
    return read_json_bytes(str_from(text));
}
