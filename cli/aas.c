// muster aas
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "compile/maps/aas_file.h"
#include "parser/map/bsp.h"

static const Option output_option = {"output", 'o', "OUT.aas", "where to write the file"};
static const Option grapple_option = {"grapple", 0, NULL, "add links for the grappling hook"};

static const char *build(const Arguments *arguments, Str bytes, Buffer *file)
{
    Level level;
    const char *fault = bsp_read(arguments->arena, bytes, STR(""), &level, NULL);
    if (fault) return fault;
    const bool has_grapple = argument_is_given(arguments, &grapple_option);
    const MapModel *model = map_model_build(
        arguments->arena, &(MapFiles){.compiled = &level},
        &(MapOptions){.style = has_grapple ? AREAS_FOR_GRAPPLING_BOTS : AREAS_FOR_BOTS});
    if (!model) return "memory ran out";
    return model->areas ? aas_file_build(arguments->arena, model->areas, file)
                        : areas_fault(model->own.outcome);
}

static ExitStatus run(const Arguments *arguments)
{
    const char *bsp = arguments->operands.items[0];
    const char *path = argument_value(arguments, &output_option, NULL);
    if (!path) return usage_error(arguments, "say where to write the file, with -o OUT.aas");
    if (!may_write_output(path, OUTPUT_AAS)) return STATUS_CANNOT_WORK;
    Str bytes;
    const OsError error = os_read_file(arguments->arena, bsp, &bytes);
    if (error) {
        complain("cannot read '%s': %s", bsp, error);
        return STATUS_CANNOT_WORK;
    }
    Buffer file = {.memory = console_memory()};
    const char *fault = build(arguments, bytes, &file);
    if (!fault) return write_whole_file(path, &file) ? STATUS_FINE : STATUS_CANNOT_WORK;
    complain("no .aas was written for '%s': %s", bsp, fault);
    buffer_free(&file);
    return STATUS_FAULTY_INPUT;
}

const Command aas_command = {
    .name = "aas",
    .operands = "MAP -o OUT.aas",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "write the .aas that a Quake 3 map's bots need",
    .description = "Builds the areas, links and clusters of a .bsp, and writes them as an .aas.",
    .examples = "muster aas --help",
    .options = (const Option *const[]){&output_option, &grapple_option, NULL},
    .run = run,
};
