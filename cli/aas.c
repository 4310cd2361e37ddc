// muster aas
#include "base/path.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "cli/progress.h"
#include "cli/typed_paths.h"
#include "output/aas_summary.h"
#include "project/maps/map_search.h"

static const Option output_option = {
    "output", 'o', "OUT", "write to this .aas, or into this folder, and not where the game looks"};
static const Option geometry_option = {
    "geometry", 0, "TWIN.bsp", "take the areas' shapes from a simplified twin of the one map"};
static const Option grapple_option = {"grapple", 0, NULL, "add links for the grappling hook"};
static const Option threads_option = {"threads", 0, "N",
                                      "use at most N threads, and not one for each core"};

// Operands

// Editors name the map by its source, and batch files may leave out the extension.
static const char *bsp_meant(Arena *arena, const char *path)
{
    Str stem = str_from(path);
    if (path_has_extension(stem, ".map .reg .aas")) {
        stem.length -= strlen(".map");
    } else if (os_status(path).kind != OS_MISSING) {
        return path;
    }
    const char *bsp = arena_format(arena, "%.*s.bsp", (int)stem.length, stem.start);
    return bsp && os_status(bsp).kind == OS_FILE ? bsp : path;
}

// bspc expands wildcards itself on every system, so scripts put them in quotes. There are none
// only if memory ran out.
static StringList find_operands(const Arguments *arguments)
{
    const StringList typed = expanded_paths(arguments->arena, all_operands(arguments));
    const char **paths = ARENA_ARRAY(arguments->arena, const char *, typed.count);
    for (size_t i = 0; paths && i < typed.count; i++)
        paths[i] = bsp_meant(arguments->arena, typed.items[i]);
    return (StringList){paths, paths ? typed.count : 0};
}

// What -o is does not depend on how many maps an archive or a folder happens to hold.
static bool names_folder(const char *output, StringList operands)
{
    const Str path = str_from(output);
    const OsKind kind = os_status(output).kind;
    if (kind == OS_FOLDER || path_is_separator(str_end(path)[-1])) return true;
    if (kind != OS_MISSING || kind_by_name(path) != KIND_UNKNOWN) return false;
    const char *first = operands.items[0];
    return operands.count > 1 || !path_has_extension(str_from(first), ".bsp") ||
           strpbrk(first, "*?");
}

// False after reporting what is wrong with -o.
static bool read_destination(const Arguments *arguments, StringList operands, AasOrder *order)
{
    const char *output = argument_value(arguments, &output_option, NULL);
    if (!output) return true;
    if (*output == '\0') return reject(arguments, "-o needs the name of a file or a folder");
    const char *pak = pak_around(arguments->arena, output);
    if (pak) return reject(arguments, "'%s' is an archive, and muster never writes into one", pak);
    if (names_folder(output, operands)) {
        order->folder = arena_string(arguments->arena, path_trimmed(str_from(output)));
        return order->folder != NULL;
    }
    const FileKind kind = kind_by_name(str_from(output));
    if (kind != KIND_UNKNOWN && kind != KIND_AAS)
        return reject(arguments, "'%s' is named as another kind of file; end it in .aas", output);
    order->file = output;
    return may_write_output(output, OUTPUT_AAS);
}

// Writing

typedef struct {
    const Arguments *arguments;
    AasOrder order;
    AasJob *const *jobs;
    size_t count, finished;
    size_t told;     // that many of the first jobs have had their line
    bool is_misused; // that has been reported, and nothing is written
    Progress progress;
} Writing;

static void begin(void *context, AasJob *const *jobs, size_t count)
{
    Writing *w = context;
    w->jobs = jobs;
    w->count = count;
    w->is_misused = count > 1 && (w->order.file || w->order.twin);
    if (w->is_misused) {
        usage_error(w->arguments, "there are %zu maps, and %s; pick one with --map NAME", count,
                    w->order.twin ? "--geometry is for one" : "-o names one file, and no folder");
    }
    for (size_t i = 0; i < count; i++) {
        AasJob *job = jobs[i];
        if (job->outcome != AAS_PENDING) continue;
        job->fault = replacement_fault(w->arguments->arena, job->path, OUTPUT_AAS);
        if (job->fault || w->is_misused || console_memory()->exhausted)
            job->outcome = AAS_UNWRITABLE;
    }
}

static OsError make_folders(Arena *arena, Str folder)
{
    const char *path = arena_string(arena, folder);
    if (!path) return "memory ran out";
    const Str above = path_folder(folder);
    const bool lacks_more = os_status(path).kind == OS_MISSING && above.length < folder.length;
    const OsError error = lacks_more ? make_folders(arena, above) : NULL;
    return error ? error : os_make_folder(path);
}

static void write_file(AasJob *job, Str file, Arena *arena)
{
    OsError error = make_folders(arena, path_folder(str_from(job->path)));
    if (!error) error = os_replace_file(job->path, file);
    if (!error) return;
    job->outcome = AAS_UNWRITABLE;
    job->fault = arena_format(arena, "cannot write '%s': %s", job->path, error);
}

static void tell(const AasJob *job)
{
    if (job->outcome == AAS_MADE) {
        Buffer line = {.memory = console_memory()};
        aas_job_append(&line, job);
        print_buffer(stderr, &line);
    } else if (job->fault && job->outcome != AAS_UNREADABLE) {
        complain("%s", job->fault);
    }
}

// Of several maps, each gets its line as soon as it and all before it are done. So a log shows the
// progress too, and is the same on any number of threads.
static void finish(void *context, AasJob *job, Str file, Arena *arena)
{
    Writing *w = context;
    if (job->outcome == AAS_MADE) write_file(job, file, arena);
    if (w->count == 1 || w->is_misused) return;
    for (; w->told < w->count && w->jobs[w->told]->is_finished; w->told++) {
        progress_finish(&w->progress);
        tell(w->jobs[w->told]);
    }
    progress_update(&w->progress, ++w->finished, w->count);
}

// The command

static ExitStatus verdict(const Writing *w, const Project *project)
{
    bool has_failed = project->failures.count > 0;
    bool is_faulty = !project_is_read_whole(project);
    for (size_t i = 0; i < w->count; i++) {
        has_failed |= w->jobs[i]->outcome == AAS_UNWRITABLE;
        is_faulty |= w->jobs[i]->outcome == AAS_REFUSED;
    }
    if (has_failed) return STATUS_CANNOT_WORK;
    if (is_faulty) return STATUS_FAULTY_INPUT;
    if (w->count > 0) return STATUS_FINE;
    complain("there is no .bsp here, and an .aas is made from that; compile a .map first");
    return STATUS_CANNOT_WORK;
}

static ExitStatus conclude(const Writing *w, const Project *project, bool is_json)
{
    if (w->is_misused) return STATUS_CANNOT_WORK;
    if (!is_json) report_aside(project, SEVERITY_WARNING);
    for (size_t i = 0; i < project->failures.count; i++) complain("%s", project->failures.items[i]);
    size_t written = 0;
    for (size_t i = 0; i < w->count; i++) written += w->jobs[i]->outcome == AAS_MADE;
    if (w->count == 1) tell(w->jobs[0]);
    if (w->count > 1) print_line(stderr, "Wrote the .aas of %zu of %zu maps.", written, w->count);
    if (is_json) json_print_line(stdout, aas_summary_json(project));
    return verdict(w, project);
}

static ExitStatus run(const Arguments *arguments)
{
    const bool has_grapple = argument_is_given(arguments, &grapple_option);
    const char *twin = argument_value(arguments, &geometry_option, NULL);
    Writing w = {.arguments = arguments, .progress = progress_start("Building")};
    w.order = (AasOrder){.style = has_grapple ? AREAS_FOR_GRAPPLING_BOTS : AREAS_FOR_BOTS,
                         .begin = begin,
                         .finish = finish,
                         .context = &w};
    if (twin) w.order.twin = bsp_meant(arguments->arena, typed_path(arguments->arena, twin));
    ProjectRequest request = {.paths = find_operands(arguments),
                              .stage = STAGE_COMPILE,
                              .ignores_bases = true,
                              .aas = &w.order};
    bool is_json = false;
    int32_t threads = 0;
    if (request.paths.count == 0 || !wants_json(arguments, &is_json) ||
        !argument_integer(arguments, &threads_option, 0, INT32_MAX, &threads) ||
        !read_destination(arguments, request.paths, &w.order) ||
        !complete_request(arguments, &request) || console_memory()->exhausted)
        return STATUS_CANNOT_WORK;
    if (reads_standard_input(request.paths))
        return usage_error(arguments, "a .bsp must be a file, and cannot be standard input");
    if (is_json && w.order.file && os_leads_to_stream(w.order.file, stdout))
        return usage_error(arguments, "the .aas and the JSON cannot both go to standard output");
    request.most_threads = (size_t)threads;
    request.overrides.lowest = is_json ? SEVERITY_NOTE : SEVERITY_WARNING;

    Project *project = project_open(console_memory(), &request);
    progress_finish(&w.progress);
    if (!project) console_memory()->exhausted = true;
    const ExitStatus status = project ? conclude(&w, project, is_json) : STATUS_CANNOT_WORK;
    project_free(project);
    return status;
}

const Command aas_command = {
    .name = "aas",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "write the .aas that the bots of a Quake 3 map need",
    .description =
        "Builds the areas, links and clusters of each .bsp that is named, or is in a folder or a "
        ".pk3, and writes its .aas: beside a loose .bsp, and into maps/ beside a .pk3. Findings "
        "about how a map plays are shown and do not stop it. A map that leaks or passes a limit "
        "gets no file, and keeps an older one. bspc's command line works too, with or without the "
        "word aas: -bsp2aas, -forcesidesvisible, -optimize, -grapplereach, -threads N and -output "
        "DIR.",
    .examples = "muster aas examples/doorway.bsp\n"
                "muster -bsp2aas examples/doorway.bsp -forcesidesvisible -optimize -output maps",
    .options = (const Option *const[]){&output_option, &geometry_option, &grapple_option,
                                       &threads_option, &text_or_json_option, RULE_OPTIONS,
                                       &map_option, &exclude_option, &config_option, NULL},
    .run = run,
};
