// A string table, in both forms, under a config that names one of its keys.
// Words: parser/strings
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void run(Str input)
{
    disk_put("config.cpp", STR("class CfgPatches { class boats {}; };\n"
                               "a = \"$STR_boats_ferry\"; b = \"#STR_punt\";"));
    disk_put("stringtable.csv", input);
    disk_put("stringtable.xml", input);
    check_path(".", STAGE_CHECK);
}

static void add_seeds(void)
{
    seed_add(STR("\"Language\",\"original\",\"english\",\n// boats\n"
                 "\"STR_boats_ferry\",\"The \"\"Ferry\"\"\",\"Two\nlines\",\nSTR_punt,Punt\n"));
    seed_add(STR("<?xml version=\"1.0\"?>\n<Project><Package><!-- boats -->\n"
                 "<Key ID=\"STR_boats_ferry\"><English>Fish &amp; ferry</English></Key>\n"
                 "</Package></Project>"));
}

const FuzzTarget stringtable_target = {run, add_seeds};
