#include "bench/config/trees.h"

#include "base/os/os.h"
#include "bench/harness.h"

#define PATCHES "class CfgPatches { class bench_%d { units[] = {}; weapons[] = {}; }; };\n"

static const char *make_folder(const char *parent, const char *name)
{
    const char *path = arena_format(bench_arena(), "%s/%s", parent, name);
    const OsError error = os_make_folder(path);
    if (error) bench_fail("cannot make %s: %s", path, error);
    return path;
}

static FILE *create_in(const char *folder, const char *name)
{
    return bench_create(arena_format(bench_arena(), "%s/%s", folder, name));
}

static void write_in(const char *folder, const char *name, const char *text)
{
    FILE *file = create_in(folder, name);
    fputs(text, file);
    fclose(file);
}

void write_suppressions(const char *folder, int count)
{
    FILE *file = create_in(folder, "config.cpp");
    fprintf(file, PATCHES, 0);
    for (int i = 0; i < count; i++)
        fprintf(file, "size%d = {%d}; // muster: ignore config/missing-brackets\n", i, i);
    fclose(file);
}

void write_missing_loadouts(const char *folder, int count)
{
    const char *loadouts = make_folder(folder, "Loadouts");
    FILE *file = create_in(folder, "AIPatrolSettings.json");
    fputs("{\"m_Version\": 27, \"Enabled\": 1, \"Patrols\": [\n", file);
    for (int i = 0; i < count; i++) {
        write_in(loadouts, arena_format(bench_arena(), "Guard%d.json", i), "{}");
        fprintf(file,
                "{\"Name\": \"Camp %d\", \"Faction\": \"West\", \"Loadout\": \"Hunter%d\", "
                "\"NumberOfAI\": 2, \"Chance\": 1, \"Waypoints\": [[%d, 10, %d]]}%s\n",
                i, i, 100 + i % 100 * 100, 100 + i / 100 * 50, i + 1 < count ? "," : "");
    }
    fputs("]}\n", file);
    fclose(file);
}

void write_missing_textures(const char *folder, int count)
{
    write_in(folder, "$PBOPREFIX$", "x\\bench");
    const char *data = make_folder(folder, "data");
    FILE *file = create_in(folder, "config.cpp");
    fprintf(file, PATCHES, 0);
    for (int i = 0; i < count; i++) {
        write_in(data, arena_format(bench_arena(), "łódź_%d.paa", i), "");
        fprintf(file,
                "textures%d[] = {\"x\\bench\\data\\gone_%d.paa\", "
                "\"x\\bench\\DATA\\ŁÓDŹ_%d.paa\"};\n",
                i, i, i);
    }
    fclose(file);
}

void write_prefixed_addons(const char *folder, int count)
{
    const char *addons = make_folder(folder, "addons");
    for (int i = 0; i < count; i++) {
        const char *addon = make_folder(addons, arena_format(bench_arena(), "part%d", i));
        write_in(addon, "$PBOPREFIX$", arena_format(bench_arena(), "x\\bench\\addons\\part%d", i));
        write_in(addon, "macros.hpp", "#define SIZE 2\n");
        FILE *file = create_in(addon, "config.cpp");
        fprintf(file, "#include \"\\x\\bench\\addons\\part%d\\macros.hpp\"\n", (i + 1) % count);
        if (i % 2 == 1) fputs("#include \"\\a3\\ui_f\\hpp\\defineCommon.inc\"\n", file);
        fprintf(file,
                PATCHES "class CfgVehicles { class Part%d { size = SIZE; "
                        "icon = \"x\\bench\\addons\\part%d\\icon.paa\"; }; };\n",
                i, i, i);
        fclose(file);
    }
}
