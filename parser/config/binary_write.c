#include "parser/config/binary.h"

#include "base/bytes.h"

static void put_count(Buffer *out, uint32_t count)
{
    for (; count >= 0x80; count >>= 7) bytes_put_u8(out, (uint8_t)(count | 0x80));
    bytes_put_u8(out, (uint8_t)count);
}

static uint8_t type_of(const CfgValue *value, CfgScalar scalar)
{
    if (scalar.type == CFG_STRING)
        return value->kind == CFG_UNEVALUATED ? RAP_EXPRESSION : RAP_STRING;
    if (scalar.type == CFG_FLOAT) return RAP_FLOAT;
    return scalar.integer >= INT32_MIN && scalar.integer <= INT32_MAX ? RAP_INT32 : RAP_INT64;
}

// What is between the parentheses of an __EVAL.
static Str script_in(Str call)
{
    str_cut(&call, '(');
    call.length -= call.length > 0;
    return call;
}

// The name of a property stands between the type and the data; an item has none.
static void put_scalar(Buffer *out, const CfgValue *value, const Str *name)
{
    const CfgScalar scalar = cfg_scalar(value);
    const uint8_t type = type_of(value, scalar);
    bytes_put_u8(out, type);
    if (name) bytes_put_string(out, *name);
    switch (type) {
    case RAP_FLOAT: bytes_put_f32(out, scalar.real); break;
    case RAP_INT32: bytes_put_u32(out, (uint32_t)scalar.integer); break;
    case RAP_INT64: bytes_put_u64(out, (uint64_t)scalar.integer); break;
    case RAP_EXPRESSION: bytes_put_string(out, script_in(scalar.text)); break;
    default: bytes_put_string(out, scalar.text);
    }
}

static void put_array(Buffer *out, const CfgValue *array)
{
    put_count(out, array->length);
    for (size_t i = 0; i < array->length; i++) {
        if (array->items[i].kind == CFG_ARRAY) {
            bytes_put_u8(out, RAP_NESTED);
            put_array(out, &array->items[i]);
        } else {
            put_scalar(out, &array->items[i], NULL);
        }
    }
}

static void put_entry(Buffer *out, const CfgEntry *entry)
{
    static const uint8_t types[] = {
        [CFG_PROPERTY] = RAP_ARRAY, [CFG_APPEND] = RAP_CHANGE,     [CFG_SUBTRACT] = RAP_CHANGE,
        [CFG_CLASS] = RAP_CLASS,    [CFG_EXTERNAL] = RAP_EXTERNAL, [CFG_IMPORT] = RAP_EXTERNAL,
        [CFG_DELETE] = RAP_DELETE};
    const Str name = cfg_name(entry);
    if (cfg_has_value(entry) && !cfg_is_array(entry)) {
        bytes_put_u8(out, RAP_SCALAR);
        put_scalar(out, &entry->value, &name);
        return;
    }
    bytes_put_u8(out, types[entry->kind]);
    if (types[entry->kind] == RAP_CHANGE)
        bytes_put_u32(out, entry->kind == CFG_APPEND ? RAP_APPEND : RAP_SUBTRACT);
    bytes_put_string(out, name);
    if (cfg_is_array(entry)) put_array(out, &entry->value);
}

static void put_body(Buffer *out, const CfgBody *body)
{
    size_t *links = memory_resize(out->memory, NULL, body->count, sizeof *links);
    if (!links) return;
    bytes_put_string(out, body->base);
    put_count(out, body->count);
    for (size_t i = 0; i < body->count; i++) {
        put_entry(out, &body->entries[i]);
        links[i] = body->entries[i].kind == CFG_CLASS ? bytes_put_placeholder(out) : 0;
    }
    const size_t end_link = bytes_put_placeholder(out);
    for (size_t i = 0; i < body->count; i++) {
        if (links[i] == 0) continue;
        bytes_patch_u32(out, links[i], (uint32_t)out->count);
        put_body(out, body->entries[i].body);
    }
    bytes_patch_u32(out, end_link, (uint32_t)out->count);
    memory_free(out->memory, links);
}

void cfg_write_binary(Buffer *out, const CfgFile *file)
{
    buffer_append(out, RAP_MAGIC);
    bytes_put_u32(out, 0);
    bytes_put_u32(out, RAP_VERSION);
    const size_t constants_link = bytes_put_placeholder(out);
    put_body(out, &file->root);

    bytes_patch_u32(out, constants_link, (uint32_t)out->count);
    bytes_put_u32(out, (uint32_t)file->constant_count);
    for (size_t i = 0; i < file->constant_count; i++) {
        bytes_put_string(out, file->constants[i].name);
        bytes_put_u32(out, (uint32_t)file->constants[i].value);
    }
}
