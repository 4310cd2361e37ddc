#include "tests/support/rule_examples.h"

#include "tests/support/configs.h"
#include "tests/support/patrols.h"

static const char *whole_config(const Rule *rule, const char *example)
{
    switch (rule->place) {
    case EXAMPLE_AMBIENT: return in_ambient(example);
    case EXAMPLE_RING: return in_ring(example);
    case EXAMPLE_SPECIES: return in_species(example);
    case EXAMPLE_PATROL_FILE: return patrol_settings(example, NULL, "");
    case EXAMPLE_PATROL: return patrol_settings("", NULL, example);
    case EXAMPLE_CATEGORIES: return patrol_settings("", example, "");
    case EXAMPLE_LOCATIONS: return text_of("{\"RoamingLocations\": [], %s}", example);
    case EXAMPLE_SCENARIO:
        return text_of("groups = { name = \"alpha\"; size = 3; at = [0, 0]; };\n%s", example);
    default: return example;
    }
}

const char *write_example(const Rule *rule, const char *example)
{
    shell("rm -rf ./*");
    const char *text = whole_config(rule, example);
    if (rule->place == EXAMPLE_LOCATIONS) return write_file("AILocationSettings.json", text);
    if (rule->place >= EXAMPLE_JSON && rule->place != EXAMPLE_SERVER)
        return write_file(rule->place == EXAMPLE_SCENARIO ? "a.scenario" : "a.json", text);
    write_files(text);
    if (rule->place < EXAMPLE_MOD) return "config.cpp";
    if (read_file("config.cpp").length == 0) remove("config.cpp");
    return ".";
}
