#include "parser/config/binary.h"

#include "base/bytes.h"
#include "base/limits.h"

// Reading

typedef struct {
    Arena *arena;
    Str bytes;
    uint8_t *claimed; // a bit for each byte that is part of a body already read
    const char *fault;
} Reader;

static void fail(Reader *r, const char *fault)
{
    if (!r->fault) r->fault = fault;
}

// A count of things that each take at least two bytes.
static uint32_t take_count(Reader *r, ByteReader *in)
{
    uint64_t count = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; (byte & 0x80) && shift < 35; shift += 7) {
        byte = bytes_u8(in);
        count |= (uint64_t)(byte & 0x7F) << shift;
    }
    if ((byte & 0x80) || count > in->rest.length / 2) in->failed = true;
    return in->failed || r->fault ? 0 : (uint32_t)count;
}

static CfgValue take_array(Reader *r, ByteReader *in, int depth);

static CfgValue take_script(Reader *r, ByteReader *in)
{
    const Str script = bytes_string(in);
    const char *text = arena_format(r->arena, "__EVAL(%s)", script.start);
    const CfgDerived *derived =
        text ? arena_copy(r->arena, &(CfgDerived){str_from(text), script}, 1, sizeof *derived)
             : NULL;
    return derived ? (CfgValue){CFG_UNEVALUATED, true, .derived = derived}
                   : (CfgValue){CFG_QUOTED, .text = script.start};
}

static CfgValue take_value(Reader *r, ByteReader *in, uint8_t type, int depth)
{
    if (type == RAP_NESTED && depth > 0) return take_array(r, in, depth + 1);
    CfgValueKind kind = type == RAP_FLOAT ? CFG_STORED_FLOAT : CFG_STORED_INTEGER;
    Str text = STR("");
    if (type == RAP_EXPRESSION) return take_script(r, in);
    if (type == RAP_STRING) {
        kind = CFG_QUOTED;
        text = bytes_string(in);
    } else if (type == RAP_FLOAT || type == RAP_INT32 || type == RAP_INT64) {
        text = bytes_take(in, type == RAP_INT64 ? 8 : 4);
    } else {
        fail(r, "a value is of an unknown type");
    }
    return (CfgValue){(uint8_t)kind, .length = (uint32_t)text.length, .text = text.start};
}

static CfgValue take_array(Reader *r, ByteReader *in, int depth)
{
    if (depth > LIMIT_NESTING) fail(r, "its arrays are nested deeper than the limit of 256");
    const uint32_t count = take_count(r, in);
    // Counts that claim the same bytes again at each depth would otherwise take 256 times the
    // memory.
    VEC(CfgValue) items = {0};
    for (uint32_t i = 0; i < count && !in->failed && !r->fault; i++) {
        const CfgValue item = take_value(r, in, bytes_u8(in), depth);
        VEC_PUSH(r->arena->memory, &items, item);
    }
    CfgValue array = {CFG_ARRAY,
                      .items = arena_copy(r->arena, items.items, items.count, sizeof(CfgValue))};
    array.length = array.items ? (uint32_t)items.count : 0;
    VEC_FREE(r->arena->memory, &items);
    return array;
}

static CfgEntryKind take_change_kind(Reader *r, ByteReader *in)
{
    const uint32_t flag = bytes_u32(in);
    if (flag != RAP_APPEND && flag != RAP_SUBTRACT && !in->failed)
        fail(r, "an array is changed in an unknown way");
    return flag == RAP_SUBTRACT ? CFG_SUBTRACT : CFG_APPEND;
}

// A class is left with the offset of its body in `value.length`.
static CfgEntry take_entry(Reader *r, ByteReader *in)
{
    static const CfgEntryKind kinds[] = {[RAP_CLASS] = CFG_CLASS,
                                         [RAP_SCALAR] = CFG_PROPERTY,
                                         [RAP_ARRAY] = CFG_PROPERTY,
                                         [RAP_EXTERNAL] = CFG_EXTERNAL,
                                         [RAP_DELETE] = CFG_DELETE};
    const uint8_t type = bytes_u8(in);
    if (type > RAP_CHANGE) {
        fail(r, "an entry is of an unknown kind");
        return (CfgEntry){0};
    }
    const CfgEntryKind kind = type == RAP_CHANGE ? take_change_kind(r, in) : kinds[type];
    const uint8_t value_type = type == RAP_SCALAR ? bytes_u8(in) : 0;
    const Str name = bytes_string(in);
    if (name.length > LIMIT_NAME_BYTES) fail(r, "a name is longer than the limit of 65535 bytes");

    CfgEntry entry = {name.start, (uint16_t)name.length, .kind = (uint8_t)kind};
    if (type == RAP_CLASS) entry.value.length = bytes_u32(in);
    if (type == RAP_SCALAR) entry.value = take_value(r, in, value_type, 0);
    if (type == RAP_ARRAY || type == RAP_CHANGE) entry.value = take_array(r, in, 1);
    return entry;
}

// No byte may be part of two bodies. That rules out loops, and so bounds the work.
static void claim(Reader *r, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        if (r->claimed[i / 8] & 1U << i % 8) fail(r, "its class offsets loop or overlap");
        r->claimed[i / 8] |= (uint8_t)(1U << i % 8);
    }
}

static ByteReader reader_at(const Reader *r, size_t offset)
{
    return offset <= r->bytes.length ? (ByteReader){.rest = str_skip(r->bytes, offset)}
                                     : (ByteReader){r->bytes, true};
}

static void check_complete(Reader *r, const ByteReader *in)
{
    if (in->failed) fail(r, "it is cut short, or an offset or count in it is wrong");
}

static void read_body(Reader *r, size_t offset, int depth, CfgBody *body)
{
    if (depth > LIMIT_NESTING) fail(r, "its classes are nested deeper than the limit of 256");
    ByteReader in = reader_at(r, offset);
    body->base = bytes_string(&in);
    const uint32_t count = take_count(r, &in);
    CfgEntry *entries = ARENA_ARRAY(r->arena, CfgEntry, count);
    if (!entries) fail(r, "memory ran out");
    for (size_t i = 0; entries && i < count && !r->fault && !in.failed; i++)
        entries[i] = take_entry(r, &in);
    check_complete(r, &in);
    if (r->fault || !entries) return;

    claim(r, offset, (size_t)(in.rest.start - r->bytes.start));
    body->entries = entries;
    body->count = count;
    for (size_t i = 0; i < count && !r->fault; i++) {
        if (entries[i].kind != CFG_CLASS) continue;
        CfgBody *inner = ARENA_NEW(r->arena, CfgBody);
        if (inner) read_body(r, entries[i].value.length, depth + 1, inner);
        if (!inner) fail(r, "memory ran out");
        entries[i].body = inner;
    }
}

static void read_constants(Reader *r, size_t offset, CfgFile *file)
{
    ByteReader in = reader_at(r, offset);
    const uint32_t count = bytes_count(&in, 5);
    CfgConstant *constants = ARENA_ARRAY(r->arena, CfgConstant, count);
    for (size_t i = 0; constants && i < count; i++) {
        constants[i].name = bytes_string(&in);
        constants[i].value = (int32_t)bytes_u32(&in);
    }
    check_complete(r, &in);
    file->constants = constants;
    file->constant_count = constants ? count : 0;
}

static void read_file(Reader *r, CfgFile *file)
{
    ByteReader header = reader_at(r, RAP_MAGIC.length);
    const uint32_t old_version = bytes_u32(&header);
    const uint32_t version = bytes_u32(&header);
    const uint32_t constants_offset = bytes_u32(&header);
    if (old_version >= 2 && old_version <= 4)
        fail(r, "it is in the format of the 2001 game, which muster does not read");
    check_complete(r, &header);
    if (old_version != 0 || version != RAP_VERSION) fail(r, "it is of an unknown version");
    if (r->fault) return;

    claim(r, 0, RAP_HEADER_BYTES);
    read_body(r, RAP_HEADER_BYTES, 0, &file->root);
    read_constants(r, constants_offset, file);
}

const CfgFile *cfg_read_binary(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Reader r = {arena, source->bytes,
                .claimed = memory_zeroed(arena->memory, source->bytes.length / 8 + 1, 1)};
    CfgFile *file = r.claimed ? ARENA_NEW(arena, CfgFile) : NULL;
    if (file) {
        *file = (CfgFile){source, .text = source->bytes};
        diagnostics_track_source(diagnostics, source);
        read_file(&r, file);
    }
    memory_free(arena->memory, r.claimed);
    if (file && r.fault) {
        diag_report(diagnostics, RULE_INPUT_DAMAGED, (Str){source->bytes.start, 0},
                    "this binarised config cannot be read: %s", r.fault);
        *file = (CfgFile){source, source->bytes, .is_malformed = true};
    }
    return file;
}

// Writing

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
