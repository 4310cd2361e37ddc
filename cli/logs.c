// muster logs
#include "output/logs.h"

#include <stdlib.h>

#include "analysis/logs/comparison.h"
#include "base/os/command.h"
#include "base/os/reader.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "cli/progress.h"
#include "cli/typed_paths.h"

#define STANDARD_INPUT "<stdin>"

enum { PIECE_BYTES = 128 << 10, MOST_FAULTS_SHOWN = 5 };

typedef VEC(const char *) Paths;

// What the operands come to.
typedef struct {
    Arena *arena;
    Paths logs, folders, settings;
    Map known_logs; // by their identity
    bool reads_input;
    bool has_unreadable_folder;
} Sources;

// Finding the logs

static void add_log(Sources *sources, const char *path)
{
    const OsStatus status = os_status(path);
    Str identity = {(const char *)status.identity, sizeof status.identity};
    if (status.kind == OS_FILE) {
        if (map_get(&sources->known_logs, identity)) return;
        identity.start = arena_string(sources->arena, identity);
        if (identity.start) map_put(&sources->known_logs, identity, sources);
    }
    VEC_PUSH(sources->arena->memory, &sources->logs, path);
}

static bool add_logs_in(void *context, const Folder *folder)
{
    Sources *sources = context;
    sources->has_unreadable_folder |= folder->error != NULL;
    for (size_t i = 0; i < folder->listing.count; i++) {
        const OsEntry *entry = &folder->listing.entries[i];
        const Str name = str_from(entry->name);
        if (entry->kind == OS_FOLDER || !str_starts_with_nocase(name, STR("ExpLog")) ||
            !path_has_extension(name, ".log"))
            continue;
        const char *path = path_join(sources->arena, str_from(folder->path), name);
        if (path) add_log(sources, path);
    }
    return true;
}

// The names hold the dates, so this puts the oldest first.
static int compare_logs(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    const int order = str_compare_nocase(path_name(str_from(left)), path_name(str_from(right)));
    return order != 0 ? order : strcmp(left, right);
}

static void find_sources(Sources *sources, StringList operands)
{
    Memory *memory = sources->arena->memory;
    Files files = files_new(sources->arena);
    for (size_t i = 0; i < operands.count; i++) {
        const char *path = operands.items[i];
        if (strcmp(path, "-") == 0) {
            sources->reads_input = true;
        } else if (os_status(path).kind == OS_FOLDER) {
            const Folder *folder = files_folder(&files, path_trimmed(str_from(path)));
            if (folder) walk_folders(&files, folder, add_logs_in, sources);
            VEC_PUSH(memory, &sources->folders, path);
        } else if (path_has_extension(str_from(path), ".json")) {
            VEC_PUSH(memory, &sources->settings, path);
        } else {
            add_log(sources, path);
        }
    }
    files_free(&files);
    if (sources->logs.count > 1)
        qsort(sources->logs.items, sources->logs.count, sizeof *sources->logs.items, compare_logs);
}

// Reading them

static OsError read_log(LogActivity *activity, const char *path, char *piece)
{
    OsReader reader;
    OsError error = os_reader_open(&reader, path);
    if (error) return error;
    for (size_t size = PIECE_BYTES; size > 0 && !error && !console_memory()->exhausted;) {
        size = PIECE_BYTES;
        error = os_reader_take(&reader, piece, &size);
        log_activity_feed(activity, (Str){piece, size});
    }
    os_reader_close(&reader);
    return error;
}

static OsError read_input(LogActivity *activity)
{
    Buffer piece = {.memory = console_memory()};
    OsError error = NULL;
    do {
        piece.count = 0;
        error = os_take_input(&piece);
        log_activity_feed(activity, buffer_text(&piece));
    } while (piece.count > 0 && !error);
    buffer_free(&piece);
    return error;
}

static void read_logs(LogActivity *activity, const Sources *sources)
{
    char *piece = memory_resize(console_memory(), NULL, PIECE_BYTES, 1);
    Progress progress = progress_start("Reading");
    for (size_t i = 0; piece && i < sources->logs.count; i++) {
        const char *path = sources->logs.items[i];
        log_activity_begin_file(activity, path);
        log_activity_end_file(activity, read_log(activity, path, piece));
        progress_update(&progress, i + 1, sources->logs.count);
    }
    progress_finish(&progress);
    memory_free(console_memory(), piece);
    if (!sources->reads_input) return;
    log_activity_begin_file(activity, STANDARD_INPUT);
    log_activity_end_file(activity, read_input(activity));
}

// The result

static ExitStatus report_faults(const LogActivity *activity)
{
    ExitStatus status = STATUS_FINE;
    for (size_t i = 0; i < activity->faults.count; i++) {
        const LogFault *fault = &activity->faults.items[i];
        if (fault->error) status = STATUS_CANNOT_WORK;
        if (fault->error || i < MOST_FAULTS_SHOWN)
            complain("%s", log_fault_text(activity->arena, fault));
    }
    if (activity->faults.count > MOST_FAULTS_SHOWN)
        complain("%zu logs have faults in all; --format json lists them", activity->faults.count);
    return status;
}

// `settings` may be NULL.
static ExitStatus show(const Sources *sources, const LogSettings *settings, bool as_json)
{
    LogActivity activity;
    ExitStatus status = STATUS_CANNOT_WORK;
    if (log_activity_start(&activity, sources->arena, settings)) {
        read_logs(&activity, sources);
        log_compare_patrols(&activity);
        status = report_faults(&activity);
    }
    if (activity.sessions == 0 || console_memory()->exhausted) {
        status = STATUS_CANNOT_WORK;
    } else if (as_json) {
        json_print_line(stdout, logs_describe(&activity));
    } else {
        Buffer text = {.memory = console_memory()};
        logs_append(&text, &activity);
        print_buffer(stdout, &text);
    }
    log_activity_free(&activity);
    return status;
}

// Leaves `settings` alone if there are none to use, and says why if that needs saying. The logs
// are read in any case.
static ExitStatus find_settings(const Project *project, bool are_named, LogSettings *settings)
{
    const ExitStatus status = project->failures.count > 0 ? STATUS_CANNOT_WORK : STATUS_FINE;
    if (project->patrol_file_count > 1) {
        complain_of_several_patrol_files(project);
        return status;
    }
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (unit->type != UNIT_PATROLS || unit->is_spare || unit->failure) continue;
        if (!project->patrols) {
            complain("'%s' has errors, so the logs are not compared with it; 'muster check' shows "
                     "them",
                     unit->path);
            return status == STATUS_FINE ? STATUS_FAULTY_INPUT : status;
        }
        *settings = (LogSettings){.path = unit->path,
                                  .file = unit->patrols.file,
                                  .set = project->patrols,
                                  .slots = project->slots,
                                  .is_loaded = game_loads_patrols(project)};
        report_dormant_mission(project);
        report_unread_world(project);
        return status;
    }
    if (project->has_broken_settings) return require_readable(project);
    if (!are_named || status != STATUS_FINE) return status;
    complain("the JSON that is named holds no patrol settings");
    return STATUS_CANNOT_WORK;
}

static ExitStatus worse(ExitStatus a, ExitStatus b)
{
    return a > b ? a : b;
}

// Settings that are named take the place of any that the folders hold.
static ExitStatus show_with_settings(const Arguments *arguments, const Sources *sources,
                                     bool as_json)
{
    const bool are_named = sources->settings.count > 0;
    const Paths *paths = are_named ? &sources->settings : &sources->folders;
    if (paths->count == 0) return show(sources, NULL, as_json);
    Project *project =
        open_inputs(arguments, (ProjectRequest){.paths = {paths->items, paths->count},
                                                .overrides.lowest = SEVERITY_WARNING,
                                                .stage = STAGE_CHECK,
                                                .seeks_only_patrols = true});
    if (!project) return STATUS_CANNOT_WORK;
    LogSettings settings = {.set = NULL};
    ExitStatus status = find_settings(project, are_named, &settings);
    status = worse(status, show(sources, settings.set ? &settings : NULL, as_json));
    project_free(project);
    return status;
}

static ExitStatus run(const Arguments *arguments)
{
    bool as_json = false;
    if (!wants_json(arguments, &as_json)) return STATUS_CANNOT_WORK;
    Memory *memory = arguments->arena->memory;
    Sources sources = {.arena = arguments->arena, .known_logs.memory = memory};
    find_sources(&sources, typed_paths(arguments->arena, all_operands(arguments)));

    ExitStatus status = STATUS_CANNOT_WORK;
    if (sources.logs.count > 0 || sources.reads_input) {
        status = show_with_settings(arguments, &sources, as_json);
    } else if (!memory->exhausted) {
        complain("there is no ExpLog_*.log here%s; the mod writes them to ExpansionMod/Logs in the "
                 "server's profile, unless LogToScripts or LogToADM is 1 in LogsSettings.json",
                 sources.has_unreadable_folder ? ", in the folders that can be read" : "");
    }
    VEC_FREE(memory, &sources.logs);
    VEC_FREE(memory, &sources.folders);
    VEC_FREE(memory, &sources.settings);
    map_free(&sources.known_logs);
    return status;
}

const Command logs_command = {
    .name = "logs",
    .operands = "PATH...",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "show what a DayZ server's logs say its patrols did",
    .description = "Reads DayZ Expansion's logs, from a server's folder, a folder of logs, files "
                   "or - for standard input. It shows the most patrols and soldiers that were up "
                   "at once, and each patrol's spawns and wipe-outs. If the patrol settings are "
                   "among the paths, it also shows what they allow, and which patrols were never "
                   "seen. Nothing about players is shown.",
    .examples = "muster logs examples/server\n"
                "muster logs examples/server/profiles --format json",
    .options = (const Option *const[]){&text_or_json_option, &config_option, NULL},
    .run = run,
};
