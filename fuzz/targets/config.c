// Class configs as text: the preprocessor, scripts and the grammar, then inheritance and the rules.
// Words: parser/preprocessor parser/script parser/config
// Words: compile/configs eval project/findings/suppressions.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("config.cpp", input);
    check_path("config.cpp", STAGE_COMPILE);
}

static void add_seeds(void)
{
    seed_add(example_config());
    seed_add(example("formations.hpp"));
    for (ExamplePlace place = EXAMPLE_FILE; place <= EXAMPLE_SPECIES; place++)
        seed_add_rule_examples(place);
}

const FuzzTarget config_target = {run, add_seeds};
