// One mistake is put into a generated document.
#include "tests/support/json_reading.h"

SUITE(json_mistakes);

enum { ROUNDS = 400 };

typedef struct {
    Random random;
    Buffer out;
    const char *indent, *line_end;
    bool has_inline_numbers;
} Writer;

static void start_line(Writer *w, size_t depth)
{
    buffer_format(&w->out, "%s%s", w->line_end, repeated(w->indent, depth));
}

static void write_value(Writer *w, size_t depth, size_t kind);

// Kinds below CONTAINERS are scalars. As in real settings, an array's items are all of one kind.
enum { CONTAINERS = 3, NUMBERS = CONTAINERS, ARRAY, OBJECT, KIND_COUNT };

static void write_container(Writer *w, size_t depth, size_t kind)
{
    const size_t kinds = depth < 3 ? KIND_COUNT : ARRAY;
    const size_t item_kind = kind == NUMBERS ? 0 : random_below(&w->random, kinds);
    const bool is_inline = kind == NUMBERS && w->has_inline_numbers;
    buffer_push(&w->out, kind == OBJECT ? '{' : '[');
    for (size_t i = 0, count = 2 + random_below(&w->random, 3); i < count; i++) {
        if (i > 0) buffer_format(&w->out, is_inline ? ", " : ",");
        if (!is_inline) start_line(w, depth + 1);
        if (kind == OBJECT) buffer_format(&w->out, "\"Key%zu\": ", i);
        write_value(w, depth + 1, kind == OBJECT ? random_below(&w->random, kinds) : item_kind);
    }
    if (!is_inline) start_line(w, depth);
    buffer_push(&w->out, kind == OBJECT ? '}' : ']');
}

static void write_value(Writer *w, size_t depth, size_t kind)
{
    static const char *const scalars[CONTAINERS][3] = {
        {"0.5", "-12", "5290.25"},
        {"\"\"", "\"Mill road\"", "\"Gr\\u00fcn é\""},
        {"true", "false", "null"}};
    if (kind < CONTAINERS) {
        buffer_format(&w->out, "%s", scalars[kind][random_below(&w->random, 3)]);
    } else {
        write_container(w, depth, kind);
    }
}

static const char *random_document(Random *random)
{
    static const char *const indents[] = {"  ", "    ", "\t"};
    Writer w = {.random = {random_bits(random)}, .out.memory = test_arena()->memory};
    w.indent = indents[random_below(random, COUNT_OF(indents))];
    w.line_end = random_below(random, 2) ? "\n" : "\r\n";
    w.has_inline_numbers = random_below(random, 2);
    write_container(&w, 0, OBJECT);
    return buffer_finish(&w.out, test_arena()).start;
}

typedef struct {
    const char *sound, *faulty;
} Mistake;

typedef struct {
    const char *text; // NULL if the document has no place for the mistake
    uint32_t line;
} Injected;

static Injected inject(Random *random, const char *document, Mistake mistake)
{
    const char *chosen = NULL;
    size_t seen = 0;
    for (const char *at = strstr(document, mistake.sound); at; at = strstr(at + 1, mistake.sound)) {
        if (random_below(random, ++seen) == 0) chosen = at;
    }
    if (!chosen) return (Injected){0};
    uint32_t line = 1;
    for (const char *at = document; at < chosen; at++) line += *at == '\n';
    return (Injected){text_of("%.*s%s%s", (int)(chosen - document), document, mistake.faulty,
                              chosen + strlen(mistake.sound)),
                      line};
}

typedef void Judge(const JsonReading *sound, const JsonReading *faulty, const char *text);

// Each gives one finding, on its line or next to it.
static void try_mistakes(const Mistake *mistakes, size_t count, Judge *judge)
{
    Random random = {11};
    for (int round = 0; round < ROUNDS; round++) {
        const char *document = random_document(&random);
        const JsonReading sound = read_json(document);
        cr_assert(sound.finding_count == 0);
        for (size_t i = 0; i < count; i++) {
            const Injected injected = inject(&random, document, mistakes[i]);
            if (!injected.text) continue;
            const JsonReading faulty = read_json(injected.text);
            if (faulty.finding_count != 1 || faulty.line + 1 < injected.line ||
                faulty.line > injected.line + 1)
                cr_assert_fail("%s for line %u of\n%s", faulty.findings, injected.line,
                               injected.text);
            judge(&sound, &faulty, injected.text);
        }
    }
}

static void expect_same_tree(const JsonReading *sound, const JsonReading *faulty, const char *text)
{
    if (strcmp(sound->tree, faulty->tree) != 0) cr_assert_fail("%s from\n%s", faulty->tree, text);
}

static void expect_fix(const JsonReading *sound, const JsonReading *faulty, const char *text)
{
    expect_same_tree(sound, faulty, text);
    const JsonReading fixed = read_json_bytes(faulty->fixed);
    if (fixed.finding_count > 0) cr_assert_fail("not fixed:\n%s", text);
    expect_same_tree(sound, &fixed, text);
}

static void expect_no_fix(const JsonReading *sound, const JsonReading *faulty, const char *text)
{
    const size_t count = json_value_count(sound->document.root);
    if (!str_equal(faulty->fixed, str_from(text)) ||
        json_value_count(faulty->document.root) != count)
        cr_assert_fail("%s from\n%s", faulty->tree, text);
}

Test(json_mistakes, a_fix_restores_the_tree)
{
    const Mistake mistakes[] = {{",", ""},
                                {",", ",,"},
                                {",", ";"},
                                {"]", ",]"},
                                {"}", ",}"},
                                {"[", "[,"},
                                {":", " ="},
                                {": ", ":\u00a0"},
                                {"\"Key1\"", "“Key1”"},
                                {"\"Key0\"", "Key0"},
                                {"road\"", "road”"},
                                {"\"Mill", "“Mill"},
                                {"\"\"", "''"},
                                {": 0.5", ": 0,5"},
                                {"0.5", ".5"},
                                {".25", ".25f"},
                                {"true", "True"}};
    try_mistakes(mistakes, COUNT_OF(mistakes), expect_fix);
}

Test(json_mistakes, the_fences_of_a_chat_are_named_and_removed)
{
    const JsonReading reading = read_json("```json\r\n{\"a\": 1}\r\n```");
    expect_text(reading.findings, "syntax@1:1 syntax@3:1");
    expect_contains(reading.messages, "in a chat");
    expect_text(reading.tree, read_json("{\"a\": 1}").tree);
    cr_expect(str_equal(reading.fixed, STR("\r\n{\"a\": 1}\r\n")));
}

Test(json_mistakes, a_file_that_ends_within_a_string_is_cut_short_whatever_space_follows)
{
    static const char *const endings[] = {"", " ", "\r\n"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        cr_expect(read_json(text_of("\"a\": \"b%s", endings[i])).document.is_malformed, "%zu", i);
}

Test(json_mistakes, no_fix_puts_a_quote_against_another)
{
    const char *text = "{\"a\"'b''c': 1}";
    cr_expect(str_equal(read_json(text).fixed, str_from(text)));
}

Test(json_mistakes, the_tree_survives_a_wrong_bracket)
{
    const Mistake mistakes[] = {{"}", ""},   {"]", ""},   {"{", ""},   {"[", ""},
                                {"}", "}}"}, {"]", "]]"}, {"{", "{{"}, {"[", "[["},
                                {"}", "]"},  {"]", "}"},  {"{", "["},  {"[", "{"}};
    try_mistakes(mistakes, COUNT_OF(mistakes), expect_same_tree);
}

Test(json_mistakes, what_has_no_safe_answer_is_left_alone)
{
    const Mistake mistakes[] = {
        {"\"", ""},         {":", ""},        {",", ", /* a */"}, {"Mill ", "C:\\DayZ\\"},
        {"road", "road\\"}, {"null", "None"}, {"-12", "-012"},    {": true", ":"}};
    try_mistakes(mistakes, COUNT_OF(mistakes), expect_no_fix);
}

Test(json_mistakes, any_text_is_read_safely)
{
    static const char *const pieces[] = {
        "{",   "}", "[",    "]",    ",",  ":",  "\"", "\"a\"", "\"a\":", "1",
        "0,5", "-", ".",    "x",    "\\", "\n", " ",  "  ",    "\r",     "“",
        "”",   "'", "\xA0", "\xE2", "/",  "*",  "#",  "=",     "true",   "\\u12"};
    Random random = {5};
    for (int round = 0; round < 20000; round++) {
        Buffer text = {.memory = test_arena()->memory};
        for (size_t left = random_below(&random, 24); left > 0; left--)
            buffer_format(&text, "%s", pieces[random_below(&random, COUNT_OF(pieces))]);
        const JsonReading reading = read_json_bytes(buffer_text(&text));
        const JsonDocument document = reading.document;
        const size_t remarks = strstr(reading.findings, "not-utf-8") != NULL;
        if (document.has_faults != (reading.finding_count > remarks) ||
            (document.is_malformed && !document.has_faults))
            cr_assert_fail("%s", buffer_terminated(&text));
        buffer_free(&text);
    }
}
