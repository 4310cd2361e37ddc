#include "tests/support/pbo_files.h"

#include "base/bytes.h"

enum { PBO_PROPERTIES = 0x56657273 };

static void put_pbo_header(Buffer *out, const char *name, uint32_t kind, size_t size)
{
    buffer_append(out, (Str){name, strlen(name) + 1});
    const uint32_t words[] = {kind, 0, 0, 0, (uint32_t)size};
    for (size_t i = 0; i < COUNT_OF(words); i++) bytes_put_u32(out, words[i]);
}

const char *write_pbo(const char *path, const char *name, Str content)
{
    Buffer out = {.memory = test_arena()->memory};
    put_pbo_header(&out, "", PBO_PROPERTIES, 0);
    buffer_append(&out, STR("prefix\0x\\boats\0\0"));
    put_pbo_header(&out, name, 0, content.length);
    put_pbo_header(&out, "", 0, 0);
    buffer_append(&out, content);
    return write_bytes(path, buffer_finish(&out, test_arena()));
}
