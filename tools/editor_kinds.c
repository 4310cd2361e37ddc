// Prints, as JSON, the file names and extensions that the VS Code extension needs from the table in
// project/kinds.c.
#include <stdio.h>

#include "project/kinds.h"

// NULL if editors leave this kind alone. Addons and missions are also what marks a mod's folder.
static const char *role_of(FileKind kind)
{
    if (!file_kinds[kind].is_editable) return NULL;
    if (kind == KIND_ADDON) return "addon";
    if (kind == KIND_MISSION) return "mission";
    if (kind == KIND_ASSET) return "asset";
    // An editor's own JSON support serves the files that only have their syntax checked.
    if (file_kinds[kind].type == UNIT_JSON && kind != KIND_JSON && !file_kinds[kind].schema)
        return NULL;
    switch (file_kinds[kind].type) {
    case UNIT_CONFIG: return "config";
    case UNIT_JSON:
    case UNIT_PATROLS: return "json";
    case UNIT_STRINGS: return "strings";
    case UNIT_MAP: return "map";
    case UNIT_SHADERS: return "shaders";
    case UNIT_SCENARIO: return "scenario";
    case UNIT_SETTINGS: return "settings";
    default: return "other";
    }
}

// A name such as config.bin has the extension of a kind that cannot be edited.
static bool is_binary_name(Str name)
{
    Str extension = name;
    str_cut(&extension, '.');
    const Str dotted = str_between(extension.start - 1, str_end(name));
    return kind_by_name(dotted) == KIND_BINARY_CONFIG;
}

static void print_list(const char *key, const char *list)
{
    printf(", \"%s\": [", key);
    const char *separator = "";
    for (Str rest = str_from(list ? list : ""); rest.length > 0;) {
        const Str word = str_cut(&rest, ' ');
        if (is_binary_name(word)) continue;
        printf("%s\"%.*s\"", separator, STR_ARG(word));
        separator = ", ";
    }
    printf("]");
}

int main(void)
{
    const char *separator = "[";
    for (FileKind kind = 0; kind < KIND_COUNT; kind++) {
        if (!role_of(kind)) continue;
        printf("%s\n{\"role\": \"%s\"", separator, role_of(kind));
        print_list("names", file_kinds[kind].names);
        print_list("extensions", file_kinds[kind].extensions);
        print_list("patterns",
                   file_kinds[kind].schema ? file_kinds[kind].schema->file_patterns : NULL);
        printf("}");
        separator = ",";
    }
    printf("\n]\n");
    return fflush(stdout) != 0;
}
