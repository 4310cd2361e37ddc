// Class configs that are not text: raP, and the JSON form. Then inheritance and the rules.
// Words: compile/configs parser/config/json_form.[ch]
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"
#include "output/config_json.h"
#include "parser/config/binary.h"

static void run(Str input)
{
    const bool is_json = str_starts_with(input, STR("{"));
    const char *path = is_json ? "config.json" : "config.bin";
    disk_put(path, input);
    check_path(path, is_json ? STAGE_MERGE : STAGE_COMPILE);
}

static void write_binary(const Project *project, Buffer *out)
{
    cfg_write_binary(out, project->units.items[0]->config.file);
}

static void write_json(const Project *project, Buffer *out)
{
    json_append_indented(out, json_from_file(out->memory, project->units.items[0]->config.file));
}

static void add_both_forms(Str config)
{
    seed_add(made_from("config.cpp", config, write_binary));
    seed_add(made_from("config.cpp", config, write_json));
}

static void add_seeds(void)
{
    add_both_forms(example_config());
    add_both_forms(example("formations.hpp"));
    add_both_forms(example("two-addons/addons/fast_ferry/config.cpp"));
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_info(id);
        if (rule->place == EXAMPLE_FILE) add_both_forms(str_from(rule->good));
    }
}

const FuzzTarget rap_target = {run, add_seeds};
