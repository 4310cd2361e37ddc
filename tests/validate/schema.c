// The engine on a small schema: an object that holds its own kind, and a list as the root.
#include "compile/schema/key_table.h"
#include "tests/support/patrols.h"
#include "tests/support/support.h"
#include "validate/rules.h"
#include "validate/schema/check.h"

SUITE(schema_engine);

static const SchemaObject box_object;
static const NameList colours = {NAMES("red", "blue"), .if_wrong = "it is grey"};
static const SchemaKey box = {ITEM("a box", "boxes", TYPE_OBJECT), .object = &box_object};
static const SchemaKey colour = {ITEM("colour", "colours", TYPE_STRING), .names = &colours};
static const SchemaKey share = {ITEM("a share", "shares", TYPE_FLOAT), SHARE};
static const SchemaKey box_keys[] = {
    {KEY("Lid", TYPE_OBJECT, ""), .object = &box_object},
    {KEY("Boxes", TYPE_ARRAY, ""), .item = &box},
    {KEY("Colours", TYPE_ARRAY, ""), .item = &colour},
    {KEY("Shares", TYPE_MAP, ""), .item = &share},
};
static const SchemaObject box_object = {
    .noun = "a box", .keys = box_keys, .key_count = COUNT_OF(box_keys)};
static const JsonSchema box_schema = {
    .root = {.name = "the file", .type = TYPE_ARRAY, .item = &box},
    .objects = (const SchemaObject *const[]){&box_object, NULL},
    .if_unloadable = "no boxes",
    .rules = &common_schema_rules};

static const char *messages_about(const char *text)
{
    Memory memory = {0};
    Arena arena = {.memory = &memory};
    Diagnostics diagnostics = {.arena = &arena};
    const Source *source = source_new(&arena, "a.json", str_from(json_of(text)));
    diagnostics_track_source(&diagnostics, source);
    schema_check(&box_schema, json_parse(&arena, source, &diagnostics), NULL, &diagnostics);
    const char *all = "";
    for (size_t i = 0; i < diagnostics.found.count; i++)
        all = text_of("%s%s|", all, diagnostics.found.items[i]->message);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return all;
}

Test(schema_engine, items_and_entries_are_checked_at_any_depth)
{
    expect_text(messages_about("[{'Lid': {'Boxes': [{'Colours': ['red'], 'Shares': {'a': 1}}]}}]"),
                "");
    expect_text(messages_about("[{'Lid': {'Boxes': [{'Colours': ['Red'], 'Shares': {'a': 5}}]}}]"),
                "'Red' is not a valid colour|a share is 5, and should be from 0 to 1|");
    expect_text(messages_about("[{'Boxes': [{'Lid': [], 'Boxes': [3], 'Shares': []}]}]"),
                "Lid must be an object in { }|a box must be an object in { }|"
                "Shares must be a table of shares in { }|");
    expect_text(messages_about("{}"), "the file must be a list of boxes in [ ]|");
}

Test(schema_engine, the_deepest_document_that_parses_is_checked_to_its_end)
{
    const char *text = "{'Colour': 1}";
    for (int depth = 2; depth < LIMIT_JSON_NESTING; depth++) text = text_of("{'Lid': %s}", text);
    expect_text(messages_about(text_of("[%s]", text)),
                "'Colour' is not a key of a box, so the game ignores it|");
}
