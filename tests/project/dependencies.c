// Which changes to the disk count, for a project that has been read.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "project/pipeline.h"
#include "tests/hardening/sweep.h"

SUITE(dependencies);

// NULL if memory ran out.
static Dependencies *dependencies_of(const Memory *memory, const char *operand)
{
    Dependencies *dependencies = dependencies_new(memory);
    const ProjectRequest request = {
        .paths = {&operand, 1}, .stage = STAGE_CHECK, .dependencies = dependencies};
    Project *project = dependencies ? project_open(memory, &request) : NULL;
    const bool is_whole = project && !dependencies_ran_out(dependencies);
    project_free(project);
    if (!is_whole) dependencies_free(dependencies);
    return is_whole ? dependencies : NULL;
}

// The path that has changed for a check of `operand` after a line of the shell, or "".
static const char *changed_by(const char *operand, const char *line)
{
    Dependencies *dependencies = dependencies_of(test_arena()->memory, operand);
    cr_assert(dependencies);
    cr_expect(dependencies_compare(dependencies, test_arena()).digest == 0);
    cr_assert(shell(line).status == 0, "%s", line);
    const DiskChanges changes = dependencies_compare(dependencies, test_arena());
    cr_expect((changes.digest != 0) == (changes.path != NULL));
    cr_expect(dependencies_compare(dependencies, test_arena()).digest == changes.digest);
    const char *path = text_of("%s", changes.path ? changes.path : "");
    dependencies_free(dependencies);
    return path;
}

Test(dependencies, a_named_file_depends_only_on_the_names_that_it_uses)
{
    write_files("#include \"parts\\Ёж.hpp\"\n");
    expect_text(changed_by("config.cpp", "touch other.cpp ../config.cpp; mkdir old"), "");
    expect_text(changed_by("config.cpp", "mkdir Parts"), "Parts");
    expect_text(changed_by("config.cpp", "touch Parts/other.hpp"), "");
    expect_text(changed_by("config.cpp", "touch Parts/ёЖ.hpp"), "Parts/ёЖ.hpp");
    expect_text(changed_by("config.cpp", "echo >>Parts/ёЖ.hpp"), "Parts/ёЖ.hpp");
    expect_text(changed_by("config.cpp", "touch ../muster.conf"), "../muster.conf");
}

Test(dependencies, a_searched_folder_depends_on_all_but_an_editors_own_files)
{
    write_files("//// mod/a/config.cpp\nx = 1;\n//// mod/notes.txt\n");
    expect_text(changed_by("mod", "cd mod/a; touch .config.cpp.swp config.cpp~ b.TMP '#b#'"), "");
    expect_text(changed_by("mod", "echo >>mod/notes.txt; mkdir beside mod/.git"), "");
    expect_text(changed_by("mod", "touch mod/a/oar.paa"), "mod/a/oar.paa");
    expect_text(changed_by("mod", "rm mod/a/oar.paa; mkdir mod/a/oar.paa"), "mod/a/oar.paa");
    expect_text(changed_by("mod", "rmdir mod/a/oar.paa"), "mod/a/oar.paa");
}

Test(dependencies, json_counts_once_it_is_an_input)
{
    write_file("a.json", "{}");
    expect_text(changed_by(".", "echo '{\"a\": 1}' >a.json"), "");
    expect_text(changed_by(".", "cp \"$(find '" SOURCE_FOLDER
                                "/examples/server' -name AIPatrolSettings.json)\" a.json"),
                "a.json");
    expect_text(changed_by(".", "echo {} >a.json"), "a.json");
}

Test(dependencies, paths_in_scenarios_and_settings_count_while_they_are_missing)
{
    write_file("s/a.scenario", "load = [\"../b.cpp\"]; terrain = { heightmap = \"a.asc\"; };");
    expect_text(changed_by("s", "touch b.cpp"), "b.cpp");
    expect_text(changed_by("s", "touch b.cpp"), "b.cpp");
    expect_text(changed_by("s/a.scenario", "touch s/a.asc"), "s/a.asc");
    expect_text(changed_by("s/a.scenario", "echo >>s/a.asc"), "s/a.asc");
    write_file("muster.conf", "include = [\"heads\"];");
    expect_text(changed_by("b.cpp", "mkdir heads"), "heads");
}

Test(dependencies, archives_count)
{
    write_files("//// a.pbo\nx\n//// a.pk3\nx\n");
    expect_text(changed_by(".", "echo >>a.pbo"), "a.pbo");
    expect_text(changed_by(".", "echo >>a.pk3"), "a.pk3");
}

Test(dependencies, a_save_is_seen_whatever_its_size_and_time)
{
    write_files("x = 1;");
    const char *line = "cp -p config.cpp old; printf 'x = 2;' >config.cpp; touch -r old config.cpp";
    expect_text(changed_by("config.cpp", line), "config.cpp");

    // A second write to a mapped page moves none of the file's times, as on a coarse file system.
    const int file = open("config.cpp", O_RDWR);
    char *content = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    cr_assert(content != MAP_FAILED);
    *content = 'y';
    Dependencies *dependencies = dependencies_new(test_arena()->memory);
    dependencies_add_file(dependencies, "config.cpp");
    *content = 'z';
    expect_text(dependencies_compare(dependencies, test_arena()).path, "config.cpp");
    dependencies_free(dependencies);
    munmap(content, 1);
    close(file);
}

static bool read_and_compare(const void *operand, muster_allocator allocator, Buffer *result)
{
    Memory memory = {.reallocate = allocator.reallocate, .user = allocator.user};
    Arena arena = {.memory = &memory};
    remove("a.hpp");
    Dependencies *dependencies = dependencies_of(&memory, operand);
    if (!dependencies) return false;
    write_file("a.hpp", "");
    const char *path = dependencies_compare(dependencies, &arena).path;
    buffer_append(result, str_from(path ? path : "nothing"));
    dependencies_free(dependencies);
    arena_free(&arena);
    return !memory.exhausted;
}

Test(dependencies, running_out_of_memory_is_noticed)
{
    write_files("#include \"a.hpp\"\n//// a.json\n{}");
    expect_text(sweep("dependencies", EACH_NEW_PATH, read_and_compare, "."), "a.hpp");
}
