// A folder of addons: prefix files, the search for includes, load order, merging and their rules.
// Words: compile/configs validate/configs/check_*.c project/*.c
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put_parts("config.cpp", input);
    if (disk_get("base.cpp").start) disk_put("muster.conf", STR("base = \"base.cpp\";"));
    check_path(".", STAGE_COMPILE);
}

static void add_seeds(void)
{
    Str mod = STR("#include \"\\sea\\boats\\config.cpp\"\n");
    mod = with_part(mod, "addons/boats/$PBOPREFIX$", STR("sea\\boats"));
    mod = with_part(mod, "addons/boats/config.cpp", example("two-addons/addons/boats/config.cpp"));
    seed_add(with_part(mod, "addons/fast_ferry/config.cpp",
                       example("two-addons/addons/fast_ferry/config.cpp")));
    seed_add_rule_examples(EXAMPLE_MOD);
}

const FuzzTarget mod_target = {run, add_seeds};
