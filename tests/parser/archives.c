#include "base/bytes.h"
#include "tests/support/configs.h"

SUITE(archives);

#define CONFIG "class CfgPatches { class boats { units[] = {}; }; }; seats = 4;"

enum { STORED = 0, PACKED = 0x43707273, ENCRYPTED = 0x456e6372 };

typedef struct {
    const char *name;
    Str data;
    uint32_t packing, size;
} ArchivedFile;

static void append_word(Buffer *out, uint32_t word)
{
    for (unsigned shift = 0; shift < 32; shift += 8) buffer_push(out, (char)(word >> shift));
}

static void append_header(Buffer *out, ArchivedFile file)
{
    buffer_append(out, (Str){file.name, strlen(file.name) + 1});
    const uint32_t words[] = {file.packing, file.size, 0, 0, (uint32_t)file.data.length};
    for (size_t i = 0; i < COUNT_OF(words); i++) append_word(out, words[i]);
}

static Str archive(const ArchivedFile *files, size_t count)
{
    Buffer out = {.memory = test_arena()->memory};
    append_header(&out, (ArchivedFile){"", .packing = 0x56657273});
    buffer_append(&out, STR("prefix\0sea\\boats\0\0"));
    for (size_t i = 0; i < count; i++) append_header(&out, files[i]);
    append_header(&out, (ArchivedFile){.name = ""});
    for (size_t i = 0; i < count; i++) buffer_append(&out, files[i].data);
    return buffer_finish(&out, test_arena());
}

#define ARCHIVE(...)                       \
    archive((ArchivedFile[]){__VA_ARGS__}, \
            sizeof((ArchivedFile[]){__VA_ARGS__}) / sizeof(ArchivedFile))

// `x="aaaaaa";`: four literals, five bytes from one back, two literals, and the sum of all.
#define PACKED_TEXT STR("\x6fx=\"a\x01\x02\";\x7a\x03\0\0")

Test(archives, entries_are_read_stored_or_packed_and_include_each_other)
{
    write_bytes(
        "boats.pbo",
        ARCHIVE({"config.cpp", STR("#include \"\\sea\\boats\\Parts\\x.hpp\"\n" CONFIG), STORED, 0},
                {"Parts\\x.hpp", PACKED_TEXT, PACKED, 11}));
    expect_text(reported("boats.pbo"), "");
    expect_text(value_in("boats.pbo", "x"), "\"aaaaaa\"");
    expect_text(value_in(".", "seats"), "4");
    expect_contains(shell("muster inspect boats.pbo").out, "Parts\\x.hpp");
}

static void expect_refused(Str bytes, const char *cause)
{
    write_bytes("bad.pbo", bytes);
    write_file("other/config.cpp", "class CfgPatches { class other { units[] = {}; }; }; x[] = 1;");
    const Outcome outcome = shell("muster check --format gcc");
    cr_expect(outcome.status == 1);
    expect_contains(outcome.out, cause);
    expect_text(shell("muster check --format gcc | grep -c bad.pbo").out, "1\n");
    expect_contains(outcome.out, "config/expected-array");
}

Test(archives, a_bad_one_gives_one_message_and_the_rest_is_checked)
{
    const Str whole = ARCHIVE({"config.cpp", STR(CONFIG), STORED, 0});
    expect_refused((Str){whole.start, whole.length - 1}, "cut short");
    expect_refused((Str){whole.start, 50}, "cut short");
    expect_refused(ARCHIVE({"config.cpp", STR(CONFIG), ENCRYPTED, 0}), "encrypted");
    expect_refused(ARCHIVE({"*\t?", STR(CONFIG), STORED, 0}), "obfuscated");
    expect_refused(ARCHIVE({"..\\config.cpp", STR(CONFIG), STORED, 0}), "obfuscated");
    expect_refused(ARCHIVE({"config.cpp", PACKED_TEXT, PACKED, 12}), "stated size is false");
    expect_refused(ARCHIVE({"config.cpp", PACKED_TEXT, PACKED, 4000000000}),
                   "stated size is false");
}

Test(archives, a_wrong_checksum_is_a_warning)
{
    write_bytes("boats.pbo", ARCHIVE({"config.cpp", STR(CONFIG), STORED, 0}));
    shell("head -c 1 /dev/zero >> boats.pbo; printf twenty-bytes-of-junk >> boats.pbo");
    expect_text(reported("boats.pbo"), "input/checksum@boats.pbo");
}
