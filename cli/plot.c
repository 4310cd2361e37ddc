// muster plot
#include <assert.h>

#include "analysis/advice/portal_advice.h"
#include "base/limits.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/preconditions.h"
#include "cli/typed_paths.h"
#include "compile/dayz/world.h"
#include "output/plots/plots.h"

enum { FEWEST_PIXELS = 16, USUAL_PIXELS = 1400 };

static const Option output_option = {
    "output", 'o', "OUT.svg",
    "where to write the picture; a terrain or a server may also be a bare .png"};
static const Option species_option = {"species", 0, "NAME",
                                      "draw where this species is wanted on a terrain"};
static const Option weather_option = {
    "set", 0, "name=value",
    "fix a variable, such as night or rain; those that the terrain lacks are 0; may repeat"};
static const Option habitat_world_option = {
    "world", 0, "NAME", "the species' class in CfgWorlds, if there are several"};
static const Option pixels_option = {"pixels", 0, "N",
                                     "along the longer side of a terrain or a PNG (default 1400)"};
static const Option heights_option = {
    "heights", 0, "LOW:HIGH", "draw only the floors with z in this range; either may be left out"};
static const Option portal_option = {
    "portal", 0, "BRUSH", "zoom in on the clusterportal of this number, and the way round it"};
static const Option advice_option = {
    "advice", 0, NULL, "draw the map with the clusterportals that 'muster advise' proposes"};
static const Option from_option = {"from", 0, "PLACE",
                                   "draw the fastest route from an area, x,y,z or entity"};
static const Option to_option = {"to", 0, "PLACE", "where that route ends"};
static const Option formation_option = {"formation", 0, "PATTERN",
                                        "draw these slots; operands may then be NAME=VALUE"};

static const Option region_option = {"region", 0, "X1,Z1,X2,Z2",
                                     "draw only the part of a server between these corners"};
const Option picture_option = {"picture", 0, "FILE",
                               "a PNG, JPEG, WebP or BMP of the whole map, to draw a server over"};
const Option size_option = {
    "size", 0, "METRES",
    "the side of the server's map (default: that of the terrain, or of a stock mission)"};

#define SERVER_OPTIONS &region_option, PICTURE_OPTIONS
#define ROUTE_OPTIONS &from_option, &to_option, ROUTING_OPTIONS
#define TERRAIN_OPTIONS &species_option, &weather_option, &habitat_world_option, &pixels_option

static bool wants_route(const Arguments *arguments)
{
    return argument_first_given(arguments, (const Option *[]){ROUTE_OPTIONS, NULL}) != NULL;
}

// False after reporting that a route lacks an end.
static bool check_route_ends(const Arguments *arguments)
{
    return !wants_route(arguments) ||
           (argument_is_given(arguments, &from_option) &&
            argument_is_given(arguments, &to_option)) ||
           reject(arguments, "a route needs both --from and --to");
}

// Maps

static bool parse_height(Str text, double *height)
{
    return text.length == 0 ||
           (number_parse_double(text, height) && fabs(*height) <= LIMIT_MAGNITUDE);
}

static bool read_heights(const Arguments *arguments, Heights *heights)
{
    const char *given = argument_value(arguments, &heights_option, ":");
    Str high = str_from(given);
    const Str low = str_cut(&high, ':');
    if (strchr(given, ':') && parse_height(low, &heights->low) &&
        parse_height(high, &heights->high) && heights->low <= heights->high)
        return true;
    return reject(arguments, "--heights takes LOW:HIGH, such as -64:128 or :128, not '%s'", given);
}

static bool read_portal(const Arguments *arguments, MapPlot *plot)
{
    const char *given = argument_value(arguments, &portal_option, NULL);
    if (!given) return true;
    plot->portal = plot_find_portal(arguments->arena, plot->map, given);
    if (plot->portal) return true;
    if (plot->map->judged)
        complain("brush '%s' is not a clusterportal; 'muster inspect' lists them", given);
    else
        complain("--portal needs the .bsp or .map that the .aas was made for");
    return false;
}

static ExitStatus draw_map(const Arguments *arguments, const Project *project, bool as_png,
                           Buffer *out)
{
    if (as_png) return usage_error(arguments, "a map is drawn as SVG; name the output OUT.svg");
    ExitStatus status = require_map(project);
    if (status != STATUS_FINE) return status;
    MapPlot plot = {.map = project->map};
    if (argument_is_given(arguments, &advice_option)) {
        if (!plot.map->judged) return usage_error(arguments, "--advice needs the .bsp or .map");
        PortalAdvice advice;
        if (!portal_advice_make(arguments->arena, plot.map, &(Workers){0}, &advice))
            return STATUS_CANNOT_WORK;
        if (advice.proposal_count == 0)
            complain("there is no clusterportal to propose; 'muster advise' says why");
        plot.map = advice.after;
        plot.proposal_count = advice.proposal_count;
    }
    Heights heights = ALL_HEIGHTS;
    if (!read_heights(arguments, &heights) || !read_portal(arguments, &plot) ||
        !check_route_ends(arguments))
        return STATUS_CANNOT_WORK;
    if (argument_is_given(arguments, &heights_option)) plot.heights = &heights;

    Route route;
    if (wants_route(arguments)) {
        status = route_on_map(arguments, plot.map, argument_value(arguments, &from_option, ""),
                              argument_value(arguments, &to_option, ""), &route);
        if (status != STATUS_FINE) return status;
        plot.route = &route;
    }
    Refusal refusal = {.arena = arguments->arena};
    if (plot_map(out, arguments->arena, &plot, &refusal)) return STATUS_FINE;
    return report_refusal(arguments, &refusal);
}

// Terrains

// False after reporting options that do not go together.
static bool check_terrain_options(const Arguments *arguments, bool as_png)
{
    if (argument_first_given(arguments, (const Option *[]){&heights_option, &portal_option, NULL}))
        return reject(arguments, "--heights and --portal are for a Quake map");
    if (argument_is_given(arguments, &advice_option))
        return reject(arguments, "--advice is for a Quake map");
    if (!argument_is_given(arguments, &species_option) &&
        argument_first_given(arguments,
                             (const Option *[]){&weather_option, &habitat_world_option, NULL}))
        return reject(arguments, "--set and --world need --species");
    if (!check_route_ends(arguments)) return false;
    if (wants_route(arguments) && as_png)
        return reject(arguments, "a route is drawn as SVG; name the output OUT.svg");
    return true;
}

static ExitStatus draw_bundle(const Arguments *arguments, const Project *project,
                              const Runnable *input, bool as_png, Buffer *out)
{
    const muster_bundle *bundle = input->bundle;
    assert(bundle);
    HabitatQuery query = {.world = input->ambient,
                          .hills = bundle_hills(bundle, input->ambient),
                          .spawner = project_spawner_options(project, bundle)};
    int32_t pixels = USUAL_PIXELS;
    if (!argument_integer(arguments, &pixels_option, FEWEST_PIXELS, LIMIT_TERRAIN_SIDE, &pixels))
        return STATUS_CANNOT_WORK;
    Refusal refusal = {.arena = arguments->arena};
    if (query.world &&
        !habitat_choose_species(&query, argument_value(arguments, &species_option, ""), &refusal))
        return report_refusal(arguments, &refusal);
    if (!read_fixed_variables(arguments, &weather_option, &query.fixed)) return STATUS_CANNOT_WORK;
    TerrainPlot plot = {.name = path_name(str_from(project->units.items[0]->path)).start,
                        .raster = raster_of(bundle->terrain, (uint32_t)pixels)};
    Route route;
    if (wants_route(arguments)) {
        const ExitStatus status =
            route_in_bundle(arguments, bundle, argument_value(arguments, &from_option, ""),
                            argument_value(arguments, &to_option, ""), &route);
        if (status != STATUS_FINE) return status;
        plot.route = &route;
    }
    HabitatMap habitat;
    if (query.world) {
        if (!habitat_map(arguments->arena, &plot.raster, &query, &habitat))
            return STATUS_CANNOT_WORK;
        if (habitat.class_count == 0) {
            complain("no place on this terrain asks for a whole %s in this weather",
                     query.world->kinds[query.kind].name.start);
        }
        plot.habitat = &habitat;
    }
    if (as_png) {
        plot_terrain_png(out, &plot);
    } else {
        plot_terrain(out, arguments->arena, &plot);
    }
    return STATUS_FINE;
}

static ExitStatus open_terrain(const Arguments *arguments, const Project *project, Runnable *input)
{
    if (!argument_is_given(arguments, &species_option))
        return terrain_bundle(project, &input->bundle, &input->compiled);
    const ExitStatus status = require_terrain(project);
    if (status != STATUS_FINE) return status;
    if (project->terrain && !project->main)
        return usage_error(arguments, "name the config that has the species too");
    const RunChoice choice = {.world = argument_value(arguments, &habitat_world_option, NULL),
                              .systems = MUSTER_WILDLIFE};
    return runnable_prepare(arguments, project, choice, input);
}

static ExitStatus draw_terrain(const Arguments *arguments, const Project *project, bool as_png,
                               Buffer *out)
{
    if (!check_terrain_options(arguments, as_png)) return STATUS_CANNOT_WORK;
    Runnable input = {0};
    ExitStatus status = open_terrain(arguments, project, &input);
    if (status == STATUS_FINE) status = draw_bundle(arguments, project, &input, as_png, out);
    muster_bundle_free(input.compiled);
    return status;
}

// Servers

bool read_map_picture(const Arguments *arguments, const Project *project, const Terrain *terrain,
                      const char *output, MapPicture *picture)
{
    *picture = (MapPicture){.size = terrain ? fmax(terrain->extent.east, terrain->extent.north)
                                            : mission_map_size(project->mission_name)};
    if (!argument_number(arguments, &size_option, 1, LIMIT_MAGNITUDE, &picture->size)) return false;
    const char *path =
        typed_path(arguments->arena, argument_value(arguments, &picture_option, NULL));
    if (!path) return true;
    if (picture->size == 0)
        return reject(arguments, "say how many metres the picture is across, as in --size 15360");
    if (are_same_output(path, output))
        return reject(arguments, "the output would replace the --picture; give it another name");
    const char *fault = os_read_file(arguments->arena, path, &picture->file);
    if (!fault) fault = map_picture_identify(arguments->arena, picture);
    if (fault) complain("cannot read '%s': %s", path, fault);
    return !fault;
}

static bool read_region(const Arguments *arguments, Box *region)
{
    const char *given = argument_value(arguments, &region_option, NULL);
    *region = EMPTY_BOX;
    if (!given) return true;
    Str rest = str_from(given);
    double numbers[4] = {0};
    bool is_valid = true;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        is_valid &= number_parse_double(str_trim(str_cut(&rest, ',')), &numbers[i]) &&
                    fabs(numbers[i]) <= LIMIT_MAGNITUDE;
    }
    *region = box_including(box_including(EMPTY_BOX, (Vec3){numbers[0], numbers[1], 0}),
                            (Vec3){numbers[2], numbers[3], 0});
    const Vec3 size = vec3_subtract(region->high, region->low);
    return (is_valid && rest.length == 0 && size.x >= 1 && size.y >= 1) ||
           reject(arguments,
                  "--region takes two opposite corners, such as 1000,2000,4000,5000, "
                  "not '%s'",
                  given);
}

// A scenario or a bundle that has a terrain is drawn as that, unless an option asks for its server.
static bool is_about_server(const Arguments *arguments, const Project *project)
{
    static const Option *const for_server[] = {SERVER_OPTIONS, NULL};
    if (argument_first_given(arguments, for_server)) return true;
    if (argument_is_given(arguments, &species_option) || wants_route(arguments)) return false;
    const muster_bundle *bundle = named_bundle(project);
    if (bundle) return bundle->patrols && !bundle->terrain && !bundle->map;
    return project->patrol_file_count > 0 && project->map_count == 0 &&
           !(project->scenario_unit && project->terrain_count > 0);
}

// Only a fault in the patrols or in the terrain stops it.
static ExitStatus find_server(const Arguments *arguments, const Project *project, ServerPlot *plot)
{
    const muster_bundle *bundle = named_bundle(project);
    plot->set = project->failures.count == 0 ? project->patrols : NULL;
    plot->terrain = bundle ? bundle->terrain : project->terrain;
    ExitStatus status = plot->set ? STATUS_FINE : require_patrols(arguments, project, &plot->set);
    if (status == STATUS_FINE && project->terrain_count > 0 && !plot->terrain)
        status = require_terrain(project);
    if (status != STATUS_FINE) return status;
    report_patrol_findings(project);
    report_unread_world(project);
    const char *path = bundle ? project->units.items[0]->path : project->patrol_source->path;
    plot->name =
        project->mission_name.length > 0 ? project->mission_name : path_name(str_from(path));
    return STATUS_FINE;
}

static ExitStatus draw_server(const Arguments *arguments, const Project *project, bool as_png,
                              Buffer *out)
{
    static const Option *const others[] = {
        &species_option, &weather_option, &habitat_world_option, &heights_option,
        &portal_option,  &advice_option,  ROUTE_OPTIONS,         NULL};
    const Option *other = argument_first_given(arguments, others);
    if (other) return usage_error(arguments, "--%s is not for a server", other->name);
    ServerPlot plot = {0};
    int32_t pixels = USUAL_PIXELS;
    if (!read_region(arguments, &plot.region) ||
        !argument_integer(arguments, &pixels_option, FEWEST_PIXELS, LIMIT_TERRAIN_SIDE, &pixels))
        return STATUS_CANNOT_WORK;
    plot.pixels = (uint32_t)pixels;
    const ExitStatus status = find_server(arguments, project, &plot);
    if (status != STATUS_FINE) return status;
    if (!read_map_picture(arguments, project, plot.terrain,
                          argument_value(arguments, &output_option, ""), &plot.picture))
        return STATUS_CANNOT_WORK;
    Refusal refusal = {.arena = arguments->arena};
    if ((as_png ? plot_server_png : plot_server)(out, &plot, &refusal)) return STATUS_FINE;
    return report_refusal(arguments, &refusal);
}

// The command

static ExitStatus draw_formation(const Arguments *arguments, const char *path, bool as_png,
                                 Buffer *out)
{
    if (as_png)
        return usage_error(arguments, "a formation is drawn as SVG; name the output OUT.svg");
    FormationSlots slots;
    const ExitStatus status =
        slots_from_arguments(arguments, argument_value(arguments, &formation_option, ""),
                             all_operands(arguments), path, &slots);
    if (status == STATUS_FINE) plot_formation(out, &slots);
    return status;
}

static ExitStatus draw_inputs(const Arguments *arguments, const char *path, bool as_png,
                              Buffer *out)
{
    static const Option *const for_terrain[] = {TERRAIN_OPTIONS, NULL};
    if (arguments->operands.count == 0)
        return usage_error(arguments, "name the files to draw, or a pattern with --formation");
    const ProjectStage stage =
        argument_is_given(arguments, &species_option) ? STAGE_COMPILE : STAGE_READ;
    Project *project = open_inputs(
        arguments, (ProjectRequest){.paths = all_operands(arguments),
                                    .overrides.lowest = SEVERITY_WARNING,
                                    .stage = stage,
                                    .builds_areas = argument_is_given(arguments, &advice_option),
                                    .reads_world = true});
    ExitStatus status = STATUS_CANNOT_WORK;
    if (project && !refuse_to_overwrite_input(project, path)) {
        const bool is_terrain =
            is_about_terrain(project) || argument_first_given(arguments, for_terrain);
        status = is_about_server(arguments, project)
                     ? draw_server(arguments, project, as_png, out)
                     : (is_terrain ? draw_terrain : draw_map)(arguments, project, as_png, out);
    }
    project_free(project);
    return status;
}

static bool names_another_format(const char *path)
{
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp",
                                         ".tga", ".webp", ".pdf", ".paa"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (str_ends_with_nocase(str_from(path), str_from(others[i]))) return true;
    }
    return false;
}

static ExitStatus run(const Arguments *arguments)
{
    const char *path = argument_value(arguments, &output_option, NULL);
    if (!path) return usage_error(arguments, "say where to write the picture, with -o OUT.svg");
    if (names_another_format(path))
        return usage_error(arguments,
                           "a picture is SVG, or PNG for a terrain or a server, so not '%s'", path);
    const bool as_png = str_ends_with_nocase(str_from(path), STR(".png"));
    if (!may_write_output(path, as_png ? OUTPUT_PNG : OUTPUT_SVG)) return STATUS_CANNOT_WORK;
    Buffer picture = {.memory = console_memory()};
    const ExitStatus status = argument_is_given(arguments, &formation_option)
                                  ? draw_formation(arguments, path, as_png, &picture)
                                  : draw_inputs(arguments, path, as_png, &picture);
    if (status != STATUS_FINE) {
        buffer_free(&picture);
        return status;
    }
    if (!write_whole_file(path, &picture)) return STATUS_CANNOT_WORK;
    print_line(stderr, "Wrote %s.", path);
    return STATUS_FINE;
}

const Command plot_command = {
    .name = "plot",
    .operands = "PATH... -o OUT.svg",
    .fewest_operands = 0,
    .most_operands = SIZE_MAX,
    .summary = "draw a server, a habitat, a formation, or a map's clusters and routes",
    .description =
        "Draws a DayZ server's routes, trigger rings, gas, no-go areas and safe zones, over any "
        "heightmap or --picture. Draws a Quake 3 map from above: the floors that bots use, "
        "coloured by cluster; jump pads and teleporters; the "
        "portals, numbered as in the findings; and the way round each one that was dropped. Draws "
        "a terrain as shaded relief, and with --species, how many of those its config asks for at "
        "each place. With --formation it draws the slots that 'muster formation' lists.",
    .examples = "muster plot examples/server examples/heath/heath.asc -o server.svg\n"
                "muster plot examples/halls.map -o halls.svg\n"
                "muster plot examples/halls.map --portal 13 -o leak.svg\n"
                "muster plot examples/halls.map --from info_player_deathmatch --to item_armor_body "
                "-o way.svg\n"
                "muster plot --formation Expansion/Star --count 12 scale=2 -o star.svg\n"
                "muster plot examples/heath/config.cpp examples/heath/heath.asc --species Seagull "
                "-o gulls.svg",
    .options =
        (const Option *const[]){&output_option, SERVER_OPTIONS, TERRAIN_OPTIONS, &heights_option,
                                &portal_option, &advice_option, ROUTE_OPTIONS, MAP_OPTIONS,
                                &formation_option, SLOT_OPTIONS, MERGING_OPTIONS, NULL},
    .run = run,
};
