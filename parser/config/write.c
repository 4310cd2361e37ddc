#include "parser/config/write.h"

#include "base/number.h"

enum { INDENT = 4 };

static void write_string(Buffer *out, Str text)
{
    buffer_push(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '\n') {
            buffer_append(out, STR("\" \\n \""));
        } else {
            buffer_repeat(out, text.start[i], text.start[i] == '"' ? 2 : 1);
        }
    }
    buffer_push(out, '"');
}

static void write_scalar(Buffer *out, const CfgValue *value)
{
    const CfgScalar scalar = cfg_scalar(value);
    if (value->kind == CFG_UNEVALUATED) {
        buffer_append(out, scalar.text);
    } else if (scalar.type == CFG_STRING) {
        write_string(out, scalar.text);
    } else if (scalar.type == CFG_INTEGER) {
        buffer_format(out, "%lld", (long long)scalar.integer);
    } else {
        buffer_append(out, str_from(number_format_as_float(scalar.real).text));
    }
}

void cfg_write_value(Buffer *out, const CfgValue *value)
{
    if (value->kind != CFG_ARRAY) {
        write_scalar(out, value);
        return;
    }
    buffer_push(out, '{');
    for (size_t i = 0; i < value->length; i++) {
        if (i > 0) buffer_append(out, STR(", "));
        cfg_write_value(out, &value->items[i]);
    }
    buffer_push(out, '}');
}

static void write_body(Buffer *out, const CfgBody *body, size_t depth);

static void write_class(Buffer *out, const CfgBody *body, size_t depth)
{
    if (body->base.length > 0) buffer_append(out, STR(": "));
    buffer_append(out, body->base);
    buffer_append(out, body->count > 0 ? STR(" {\n") : STR(" {"));
    write_body(out, body, depth + 1);
    buffer_repeat(out, ' ', body->count > 0 ? depth * INDENT : 0);
    buffer_push(out, '}');
}

static void write_body(Buffer *out, const CfgBody *body, size_t depth)
{
    static const char *const words[] = {
        [CFG_PROPERTY] = "[] = ", [CFG_APPEND] = "[] += ",   [CFG_SUBTRACT] = "[] -= ",
        [CFG_CLASS] = "class ",   [CFG_EXTERNAL] = "class ", [CFG_IMPORT] = "import ",
        [CFG_DELETE] = "delete "};
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        buffer_repeat(out, ' ', depth * INDENT);
        if (!cfg_has_value(entry)) buffer_append(out, str_from(words[entry->kind]));
        buffer_append(out, cfg_name(entry));
        if (cfg_has_value(entry)) {
            buffer_append(out, cfg_is_array(entry) ? str_from(words[entry->kind]) : STR(" = "));
            cfg_write_value(out, &entry->value);
        }
        if (entry->kind == CFG_CLASS) write_class(out, entry->body, depth);
        buffer_append(out, STR(";\n"));
    }
}

void cfg_write_text(Buffer *out, const CfgFile *file)
{
    for (size_t i = 0; i < file->constant_count; i++) {
        buffer_append(out, i == 0 ? STR("enum {\n    ") : STR(",\n    "));
        buffer_append(out, file->constants[i].name);
        buffer_format(out, " = %ld", (long)file->constants[i].value);
    }
    if (file->constant_count > 0) buffer_append(out, STR("\n};\n"));
    write_body(out, &file->root, 0);
}
