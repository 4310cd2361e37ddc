// A baseline. One that is written for the same findings must hide them all.
#include "project/findings/baseline.h"
#include "fuzz/disk.h"
#include "fuzz/promises.h"
#include "fuzz/seeds.h"

static void write_baseline(const Project *project, Buffer *out)
{
    baseline_write(out, "known", project, (StringList){0}, &(BaselineCounts){0});
}

static void check_own_baseline(void)
{
    disk_put("known", STR("# muster baseline 1"));
    Project *project = open_checked("a.json", STAGE_CHECK);
    Buffer out = {.memory = fuzz_arena()->memory};
    BaselineCounts counts;
    baseline_write(&out, "known", project, (StringList){0}, &counts);
    const size_t count = counts.found;
    project_free(project);

    disk_put("known", buffer_finish(&out, fuzz_arena()));
    project = open_checked("a.json", STAGE_CHECK);
    REQUIRE(project->baselined == count, "a baseline hides %zu of its %zu findings",
            project->baselined, count);
    project_free(project);
}

static void run(Str input)
{
    disk_put("a.json", example("broken-patrols.json"));
    disk_put_parts("known", input);
    disk_put("muster.conf", STR("baseline = \"known\";"));
    project_free(open_checked("a.json", STAGE_CHECK));
    if (str_find(input, STR(PART_MARK))) check_own_baseline();
}

static void add_seeds(void)
{
    const Str settings = example("broken-patrols.json");
    const Str baseline = made_from("a.json", settings, write_baseline);
    seed_add(baseline);
    seed_add(with_part(baseline, "a.json", settings));
}

const FuzzTarget baseline_target = {run, add_seeds};
