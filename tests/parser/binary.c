#include "parser/config/binary.h"
#include "parser/config/write.h"
#include "tests/support/configs.h"

SUITE(binary);

static const char *random_value(Random *random, int depth, bool is_array)
{
    static const char *const strings[] = {"",     "a b",   "\"\"q\"\"", "1",        "a\" \\n \"b",
                                          "é, ж", "\\a\\", "// no",     "{1;2} #x", "__LINE__"};
    if (is_array) {
        const char *items = "";
        for (size_t i = random_below(random, 4); i > 0; i--) {
            const bool nests = depth > 0 && random_below(random, 4) == 0;
            items = text_of("%s%s%s", items, *items ? ", " : "",
                            random_value(random, depth - 1, nests));
        }
        return text_of("{%s}", items);
    }
    const int whole = (int)(uint32_t)random_bits(random);
    switch (random_below(random, 4)) {
    case 0: return text_of("%d", whole);
    case 1: return text_of("%d.0", whole % 100);
    case 2: return text_of("%de%d", whole % 100000, (int)random_below(random, 60) - 30);
    default: return text_of("\"%s\"", strings[random_below(random, COUNT_OF(strings))]);
    }
}

static const char *random_body(Random *random, int depth)
{
    const char *body = "class Base;\n";
    for (size_t i = random_below(random, 7); i > 0; i--) {
        const size_t kind = random_below(random, depth > 0 ? 6 : 4);
        const char *entry = text_of("delete d%zu;", i);
        if (kind == 1) entry = text_of("v%zu = %s;", i, random_value(random, 0, false));
        if (kind == 2 || kind == 3)
            entry =
                text_of("a%zu[] %s %s;", i, kind == 2 ? "=" : "+=", random_value(random, 3, true));
        if (kind > 3)
            entry = text_of("class C%zu%s {\n%s};", i, kind == 4 ? "" : ": Base",
                            random_body(random, depth - 1));
        body = text_of("%s%s\n", body, entry);
    }
    return body;
}

static Str rewritten(const char *path, void (*write)(Buffer *, const CfgFile *))
{
    Project *project = open_project(path, STAGE_READ);
    cr_assert(project_count(project, SEVERITY_ERROR) == 0, "%s", findings_in(path));
    Buffer out = {.memory = test_arena()->memory};
    write(&out, project->units.items[0]->config.file);
    project_free(project);
    return buffer_finish(&out, test_arena());
}

Test(binary, random_trees_survive_text_and_binary)
{
    Random random = {20};
    for (int i = 0; i < 200; i++) {
        const char *source = write_file("config.cpp", random_body(&random, 3));
        const Str text = rewritten(source, cfg_write_text);
        const Str bytes = rewritten(source, cfg_write_binary);
        expect_text(rewritten(write_bytes("config.bin", bytes), cfg_write_text).start, text.start);
        cr_assert(str_equal(rewritten(write_bytes("again.cpp", text), cfg_write_binary), bytes),
                  "%s", text.start);
    }
}

Test(binary, random_trees_survive_json)
{
    Random random = {21};
    for (int i = 0; i < 20; i++) {
        write_file("a.cpp", text_of("enum {One, Five = 5};\n%s", random_body(&random, 3)));
        const Outcome outcome =
            shell("muster convert a.cpp --to json -o a.json && muster convert a.json --to bin -o "
                  "b.bin && muster convert a.cpp --to bin | cmp - b.bin");
        cr_assert(outcome.status == 0, "%s%s", outcome.err, read_file("a.cpp").start);
    }
}

static Str small_rap(void)
{
    return rewritten(write_file("small.cpp", "class A { x = 7; };"), cfg_write_binary);
}

static const char *with_byte(Str bytes, size_t offset, char byte)
{
    char *copy = (char *)arena_string(test_arena(), bytes);
    copy[offset] = byte;
    return write_bytes("config.bin", (Str){copy, bytes.length});
}

Test(binary, a_damaged_file_gives_one_finding_that_names_the_fault)
{
    const Str bytes = small_rap();
    expect_text(value_in(write_bytes("config.bin", bytes), "A/x"), "7");
    const size_t body_offset = RAP_HEADER_BYTES + 5;
    with_byte(bytes, body_offset, RAP_HEADER_BYTES);
    expect_contains(shell("muster check config.bin").out, "loop or overlap");
    with_byte(bytes, body_offset + 3, 0x7f);
    expect_contains(shell("muster check config.bin").out, "offset or count");
    with_byte(bytes, 4, 4);
    expect_contains(shell("muster check config.bin").out, "2001");
    for (size_t length = RAP_MAGIC.length; length < bytes.length - 8; length++) {
        write_bytes("config.bin", (Str){bytes.start, length});
        expect_text(findings_in("config.bin"), "input/damaged@config.bin:0:0");
    }
}

Test(binary, any_changed_byte_is_read_or_refused)
{
    Random random = {22};
    const Str bytes =
        rewritten(write_file("a.cpp", text_of("class A {%s}; class B: A {%s};",
                                              random_body(&random, 2), random_body(&random, 2))),
                  cfg_write_binary);
    size_t refused = 0;
    for (size_t i = RAP_MAGIC.length; i < bytes.length; i++) {
        const char *found = findings_in(with_byte(bytes, i, (char)random_bits(&random)));
        if (!strstr(found, "input/damaged")) continue;
        expect_text(found, "input/damaged@config.bin:0:0");
        refused++;
    }
    cr_expect(refused > 10);
}

Test(binary, convert_writes_nothing_after_a_mistake)
{
    write_files("class A { x[] = 1; };\n//// out.bin\nolder");
    cr_expect(shell("muster convert config.cpp --to bin -o out.bin").status == 1);
    expect_text(read_file("out.bin").start, "older");
    write_files("#define N 3\nx = N;");
    expect_contains(shell("muster convert config.cpp --to preprocessed").out, "x = 3;");
}
