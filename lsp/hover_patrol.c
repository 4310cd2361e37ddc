// What a key of the patrol settings means.
#include "lsp/hover.h"

#include "lsp/patrol_subject.h"

static void append_names(Buffer *out, const NameList *list)
{
    markdown_paragraph(out);
    buffer_append(out, list->matching == NAMES_OPEN ? STR("Built in:") : STR("Names:"));
    const char *separator = " ";
    for (const char *const *name = list->names; *name; name++) {
        if (**name == '\0') continue;
        buffer_format(out, "%s`%s`", separator, *name);
        separator = ", ";
    }
}

static void append_value(Buffer *out, const PatrolKey *key, PatrolValue value)
{
    markdown_code(out, key->type == TYPE_STRING ? value.text : str_from(value_text(value).text));
}

static void append_effect(Buffer *out, const PatrolFile *file, const PatrolSubject *subject)
{
    const PatrolKey *key = &patrol_keys[subject->key];
    const PatrolValue value = patrol_effective(file, subject->block, subject->key);
    if (value.state == VALUE_FAULTY) return;
    if (key->defers && key_inherits(key, value.number)) {
        markdown_paragraph(out);
        buffer_append(out, STR("Here the value comes from AISettings.json."));
    } else if (value.is_inherited || patrol_is_overwritten(file, subject->block, subject->key)) {
        markdown_paragraph(out);
        buffer_append(out, value.is_inherited ? STR("This patrol takes the file's value, ")
                                              : STR("The mod's upgrade of this file makes it "));
        append_value(out, key, value);
        buffer_push(out, '.');
    }
}

static void append_caps(Buffer *out, const CategoryTable *category)
{
    markdown_paragraph(out);
    buffer_append(out, STR("Caps of "));
    markdown_code(out, category->name);
    buffer_push(out, ':');
    for (size_t i = 0; i < category->range_count; i++) {
        const PlayerRange *range = &category->ranges[i];
        buffer_format(out, "\n- from %ld", (long)range->min_players);
        if (range->max_players != 0) buffer_format(out, " to %ld", (long)range->max_players);
        if (range->max_patrols < 0) {
            buffer_append(out, STR(" players: none"));
        } else {
            buffer_format(out, " players: %ld", (long)range->max_patrols);
        }
    }
}

static void append_category(Buffer *out, const Unit *unit, const PatrolBlock *patrol)
{
    const Str name = patrol_category_name(unit->patrol_file, patrol);
    for (size_t i = 0; unit->patrols && i < unit->patrols->category_count; i++) {
        const CategoryTable *category = &unit->patrols->categories[i];
        if (str_equal(category->name, name)) append_caps(out, category);
    }
}

void hover_patrol(Buffer *out, const Cursor *cursor)
{
    const PatrolSubject subject = patrol_subject_at(cursor);
    if (subject.key == PATROL_KEY_COUNT) return;
    const PatrolFile *file = cursor->unit->patrol_file;
    const PatrolKey *key = &patrol_keys[subject.key];
    buffer_format(out, "`%s`: %s", key->name, key->description);
    if (!key_is_read(key, file->version)) {
        buffer_format(out, "\n\nFrom version %ld on, the mod ignores it and reads `%s`.",
                      (long)key->until, patrol_keys[key->successor].name);
        return;
    }
    if (key->type <= TYPE_STRING) append_effect(out, file, &subject);
    if (key->names) append_names(out, key->names);
    if (subject.key == KEY_CATEGORY) append_category(out, cursor->unit, subject.block);
}
