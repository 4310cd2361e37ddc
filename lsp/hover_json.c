// What a key of a JSON file means.
#include "lsp/hover.h"

#include "lsp/json_subject.h"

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

static void append_remark(Buffer *out, Remark remark)
{
    if (!remark.before) return;
    markdown_paragraph(out);
    buffer_append(out, str_from(remark.before));
    if (!remark.after) return;
    markdown_code(out, remark.code);
    buffer_append(out, str_from(remark.after));
}

void hover_json_key(Buffer *out, const Cursor *cursor)
{
    const JsonSubject subject = json_subject_at(cursor);
    if (subject.key == NO_KEY) return;
    const SchemaKey *keys = subject.block.object->keys;
    const SchemaKey *key = &keys[subject.key];
    buffer_format(out, "`%s`: %s", key->name, key->description);
    if (!key_is_read(key, subject.block.version)) {
        buffer_format(out, "\n\nFrom version %ld on, the mod ignores it and reads `%s`.",
                      (long)key->until, keys[key->successor].name);
        return;
    }
    const SchemaHooks *hooks = &subject.schema->hooks;
    if (hooks->remark) {
        append_remark(out,
                      hooks->remark(cursor->arena, subject.document, &subject.block, subject.key));
    }
    const NameList *names = key->item ? key->item->names : key->names;
    if (names) append_names(out, names);
}
