// textDocument/definition
#include "compile/configs/history.h"
#include "lsp/class_names.h"
#include "lsp/config_subject.h"
#include "lsp/json_subject.h"
#include "lsp/targets.h"

static void add_span(cJSON *list, Cursor *cursor, Span span)
{
    if (!span_can_be_opened(span)) return;
    const Location location = locator_find(&cursor->locator, span);
    if (location.path)
        json_append(list, location_json(cursor->arena, cursor->locator.documents, location));
}

static void add_place(cJSON *list, Cursor *cursor, Str place)
{
    add_span(list, cursor, cursor_span_of(cursor, place));
}

// Every header that gives it a body, first to last; failing those, its declaration.
static void add_class(cJSON *list, Cursor *cursor, const Class *class)
{
    Memory *memory = cursor->arena->memory;
    History headers = {0};
    if (cursor->assembly) headers = class_history(memory, &cursor->assembly->addons, class);
    for (size_t i = 0; i < headers.count; i++)
        add_place(list, cursor, cfg_name(headers.items[i].entry));
    if (cJSON_GetArraySize(list) == 0) add_place(list, cursor, class_name(class));
    VEC_FREE(memory, &headers);
}

static void add_overridden(cJSON *list, Cursor *cursor, const ConfigSubject *subject)
{
    History history = property_history(subject->tree, subject->holder, cfg_name(subject->entry));
    for (size_t i = 1; i < history.count; i++) {
        if (history.items[i].entry->name == subject->entry->name)
            add_place(list, cursor, cfg_name(history.items[i - 1].entry));
    }
    VEC_FREE(subject->tree->arena->memory, &history);
}

// False if the subject names no class and no bone.
static bool add_named(cJSON *list, Cursor *cursor, const ConfigSubject *subject)
{
    Memory *memory = cursor->arena->memory;
    ClassList classes = {0};
    classes_named_by(memory, subject, &classes);
    for (size_t i = 0; i < classes.count; i++) add_class(list, cursor, classes.items[i]);
    VEC_FREE(memory, &classes);
    const Str bone = bone_named_by(memory, subject);
    if (bone.length > 0) add_place(list, cursor, bone);
    return cJSON_GetArraySize(list) > 0;
}

static void add_from_config(cJSON *list, Cursor *cursor)
{
    const ConfigSubject subject = config_subject_at(cursor);
    if (add_reference_definition(list, cursor, &subject)) return;
    if (subject.included) {
        add_span(list, cursor,
                 (Span){.source = subject.included, .text = {subject.included->text.start, 0}});
    } else if (subject.macro) {
        add_place(list, cursor, subject.macro->name);
    } else if (add_named(list, cursor, &subject)) {
        return;
    } else if (subject.class) {
        add_class(list, cursor, subject.class);
    } else if (subject.entry && subject.part == ON_NAME) {
        add_overridden(list, cursor, &subject);
    }
}

// A patrol's category, or the file's value that it takes.
static void add_from_patrols(cJSON *list, Cursor *cursor)
{
    const JsonSubject subject = json_subject_at(cursor);
    const PatrolFile *file = cursor->unit->type == UNIT_PATROLS ? cursor->unit->patrols.file : NULL;
    if (!file || subject.key == NO_KEY) return;
    const PatrolBlock block = patrol_block_of(&subject.block);
    if (subject.key == KEY_CATEGORY) {
        const Str name = patrol_category_name(file, &block);
        for (size_t i = 0; i < file->category_count; i++) {
            const JsonValue *category = file->categories[i].json;
            if (str_equal(json_value_key(category), name))
                add_place(list, cursor, json_value_key_spelling(category));
        }
    } else if (patrol_keys[subject.key].level == IN_BOTH) {
        const PatrolValue value = patrol_effective(file, &block, (PatrolKeyId)subject.key);
        if (value.is_inherited && value.origin)
            add_place(list, cursor, json_value_key_spelling(value.origin));
    }
}

cJSON *handle_definition(const Request *request)
{
    const UnitType type = request->document->type;
    Cursor cursor;
    if (!cursor_start(&cursor, request, type == UNIT_CONFIG)) return NULL;
    cJSON *list = cJSON_CreateArray();
    (type == UNIT_CONFIG ? add_from_config : add_from_patrols)(list, &cursor);
    cursor_free(&cursor);
    return list;
}
