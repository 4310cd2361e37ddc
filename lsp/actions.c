// textDocument/codeAction
#include "lsp/diagnostics.h"
#include "lsp/question.h"

static cJSON *edit_json(const Remedy *remedy)
{
    cJSON *edit = cJSON_CreateObject();
    json_set(edit, "range", range_json(remedy->location.range));
    json_set(edit, "newText", json_text(str_from(remedy->text)));
    return edit;
}

// Returns its list of edits to the file.
static cJSON *start_action(cJSON *action, const Question *question, const char *title,
                           const char *path)
{
    json_set(action, "title", json_text(str_from(title)));
    json_set(action, "kind", json_text(STR("quickfix")));
    cJSON *changes = json_set_object(json_set_object(action, "edit"), "changes");
    cJSON *uri = location_uri(&question->workspace->documents, path);
    cJSON *edits = uri ? json_set_array(changes, uri->valuestring) : NULL;
    cJSON_Delete(uri);
    return edits;
}

static void add_remedy(cJSON *actions, const Question *question, const Finding *finding)
{
    const Remedy *remedy = &finding->remedy;
    cJSON *action = json_append(actions, cJSON_CreateObject());
    json_append(start_action(action, question, remedy->title, remedy->location.path),
                edit_json(remedy));
    json_set(action, "isPreferred", cJSON_CreateBool(remedy->is_safe));
    json_append(json_set_array(action, "diagnostics"),
                finding_json(finding, &question->workspace->documents));
}

static bool is_in(const Question *question, Location location)
{
    return strcmp(location.path, question->document->path) == 0;
}

// As with `check --fix`, of two that meet the second waits for the next time.
static void add_all_safe_remedies(cJSON *actions, const Question *question, FindingList findings)
{
    cJSON *action = cJSON_CreateObject();
    cJSON *edits = start_action(action, question, "Make all the safe fixes in this file",
                                question->document->path);
    const Remedy *latest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < findings.count; i++) {
        const Remedy *remedy = &findings.items[i]->remedy;
        if (!remedy->text || !remedy->is_safe || !is_in(question, remedy->location)) continue;
        if (latest && !point_is_before(latest->location.range.end, remedy->location.range.start))
            continue;
        json_append(edits, edit_json(remedy));
        latest = remedy;
        count++;
    }
    if (count > 1) {
        json_append(actions, action);
    } else {
        cJSON_Delete(action);
    }
}

// With a bare cursor, the whole of its line is offered: few people aim at a missing semicolon.
static Range range_of_interest(Range asked)
{
    if (point_is_before(asked.start, asked.end)) return asked;
    return (Range){{asked.start.line, 0}, {asked.start.line, UINT32_MAX}};
}

cJSON *answer_actions(const Question *question)
{
    // Editors ask after every keystroke, which is too often to check a map.
    const DocumentKind kind = question->document->kind;
    if (kind != DOCUMENT_MAP) workspace_run_own_check(question->workspace, question->document);

    const FindingList findings = findings_to_show(question->workspace, question->arena);
    const Range range = range_of_interest(question->range);
    cJSON *actions = cJSON_CreateArray();
    bool offers_safe_one = false;
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = findings.items[i];
        if (!finding->remedy.text || !is_in(question, finding->location) ||
            !ranges_touch(finding->location.range, range))
            continue;
        add_remedy(actions, question, finding);
        offers_safe_one |= finding->remedy.is_safe;
    }
    if (offers_safe_one) add_all_safe_remedies(actions, question, findings);
    return actions;
}
