// What programs and scripts call things by. Each released list may only grow.
#include "cli/commands.h"
#include "output/json.h"
#include "tests/compatibility/fixtures.h"
#include "validate/rules.h"

SUITE(released_names);

// Passes over comments and empty lines.
static bool take_entry(Str *list, Str *entry)
{
    while (list->length > 0) {
        *entry = str_cut(list, '\n');
        if (entry->length > 0 && entry->start[0] != '#') return true;
    }
    return false;
}

Test(released_names, the_program_builds_and_runs)
{
    copy_fixtures();
    expect_text(output_of("program-v1"), "All holds.\n");
}

Test(released_names, every_rule_keeps_its_name)
{
    copy_fixtures();
    size_t count = 0;
    for (Str list = read_file("rules.txt"), name; take_entry(&list, &name); count++)
        cr_expect(rule_named(name), "the rule %.*s is gone", STR_ARG(name));
    cr_expect(count > 200);
}

static const Command *command_named(Str name)
{
    const Command *const *command = all_commands;
    while (*command && !str_equal(name, str_from((*command)->name))) command++;
    return *command;
}

static const Option *option_named(const Command *command, Str flag)
{
    for (const Option *const *option = command->options; *option; option++) {
        if (flag.length == 2 && (*option)->letter == flag.start[1]) return *option;
        if ((*option)->name && str_equal(str_skip(flag, 2), str_from((*option)->name)))
            return *option;
    }
    return NULL;
}

// `entry` is such as "--strict", "-I=" or "--format=text|json".
static bool has_flag(const Command *command, Str entry)
{
    const bool takes_value = str_contains(entry, '=');
    const Option *option = option_named(command, str_cut(&entry, '='));
    if (!option || takes_value != (option->value_name != NULL)) return false;
    while (entry.length > 0) {
        const Str choice = str_cut(&entry, '|');
        if (!strstr(text_of("|%s|", option->value_name), text_of("|%.*s|", STR_ARG(choice))))
            return false;
    }
    return true;
}

Test(released_names, every_command_keeps_its_flags)
{
    copy_fixtures();
    size_t count = 0;
    for (Str list = read_file("flags.txt"), entry; take_entry(&list, &entry); count++) {
        Str flag = entry;
        const Command *command = command_named(str_cut(&flag, ' '));
        cr_expect(command && (flag.length == 0 || has_flag(command, flag)), "muster %.*s is gone",
                  STR_ARG(entry));
    }
    cr_expect(count > 100);
}

// Appends a line such as ".legs[].time number" for each plain value.
static void list_fields(Buffer *fields, const char *path, const cJSON *json)
{
    if (cJSON_IsString(json)) buffer_format(fields, "\n%s string\n", path);
    if (cJSON_IsNumber(json)) buffer_format(fields, "\n%s number\n", path);
    if (cJSON_IsBool(json)) buffer_format(fields, "\n%s boolean\n", path);
    for (const cJSON *child = json->child; child; child = child->next) {
        list_fields(fields,
                    child->string ? text_of("%s.%s", path, child->string) : text_of("%s[]", path),
                    child);
    }
}

// The output may be one value, or a line for each event.
static const char *fields_of(const char *line)
{
    Buffer fields = {.memory = test_arena()->memory};
    const char *rest = output_of(line);
    for (cJSON *json; (json = cJSON_ParseWithOpts(rest, &rest, false)); cJSON_Delete(json)) {
        const char *kind = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "event"));
        list_fields(&fields, kind ? kind : "", json);
    }
    return buffer_finish(&fields, test_arena()).start;
}

Test(released_names, every_json_field_keeps_its_place_and_type)
{
    copy_fixtures();
    const char *line = "";
    const char *fields = "";
    size_t count = 0;
    for (Str list = read_file("json-fields.txt"), entry; take_entry(&list, &entry); count++) {
        if (entry.start[0] == '$') {
            line = arena_string(test_arena(), str_skip(entry, strlen("$ ")));
            fields = fields_of(line);
        } else {
            const char *field = arena_string(test_arena(), entry);
            cr_expect(strstr(fields, text_of("\n%s\n", field)), "%s\nno longer gives %s", line,
                      field);
        }
    }
    cr_expect(count > 400);
}
