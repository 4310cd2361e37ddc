// A terrain's picture: what the options ask for.
#include "cli/plot/plot_terrain.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/suggest.h"
#include "cli/bundles.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/needs.h"
#include "cli/plot/plot.h"
#include "cli/run/runnable.h"
#include "compile/configs/contexts.h"
#include "runtime/stage.h"

enum { FEWEST_PIXELS = 16, USUAL_PIXELS = 1400 };

const Option species_option = {"species", 0, "NAME",
                               "draw where this species is wanted on a terrain"};
const Option weather_option = {
    "set", 0, "name=value",
    "fix a variable, such as night or rain; those that the terrain lacks are 0; may repeat"};
const Option habitat_world_option = {"world", 0, "NAME",
                                     "the species' class in CfgWorlds, if there are several"};
const Option pixels_option = {"pixels", 0, "N", "along a terrain's longer side (default 1400)"};

// Each gets ever lighter, so it also reads without colour. Warm colours on the sea would look like
// land, so a habitat that is mostly there has cool ones.
static const Colour land_ramp[MOST_HABITAT_CLASSES] = {0x7d3c82, 0xab4778, 0xd05c66,
                                                       0xe97f52, 0xf4a850, 0xf8d271};
static const Colour sea_ramp[MOST_HABITAT_CLASSES] = {0x6b4cb8, 0x5470d0, 0x3d94d4,
                                                      0x35b3cb, 0x55cdc0, 0x97e3c5};

// Options

static bool read_pixels(const Arguments *arguments, uint32_t *pixels)
{
    int32_t number = USUAL_PIXELS;
    const bool is_valid =
        argument_integer(arguments, &pixels_option, FEWEST_PIXELS, LIMIT_TERRAIN_SIDE, &number);
    *pixels = (uint32_t)number;
    return is_valid;
}

// NULL if the options go together.
static const char *conflict_in(const Arguments *arguments, bool as_png)
{
    const bool has_from = argument_is_given(arguments, &from_option);
    if (argument_first_given(arguments, (const Option *[]){&heights_option, &portal_option, NULL}))
        return "--heights and --portal are for a Quake map";
    if (!argument_is_given(arguments, &species_option) &&
        argument_first_given(arguments,
                             (const Option *[]){&weather_option, &habitat_world_option, NULL})) {
        return "--set and --world need --species";
    }
    if (has_from != argument_is_given(arguments, &to_option) ||
        (!has_from && argument_first_given(arguments, (const Option *[]){ROUTING_OPTIONS, NULL}))) {
        return "a route needs both --from and --to";
    }
    return has_from && as_png ? "a route is drawn as SVG; name the output OUT.svg" : NULL;
}

static bool find_kind(const Arguments *arguments, HabitatQuery *query)
{
    const AmbientTable *world = query->world;
    Suggestion suggestion = {.typed = str_from(argument_value(arguments, &species_option, ""))};
    for (query->kind = 0; query->kind < world->kind_count; query->kind++) {
        if (str_equal_nocase(suggestion.typed, world->kinds[query->kind].name)) return true;
        suggest_consider(&suggestion, world->kinds[query->kind].name);
    }
    usage_error(arguments, "the world '%s' has no species '%.*s'%s", world->name.start,
                STR_ARG(suggestion.typed), did_you_mean(arguments->arena, "", suggestion.best));
    return false;
}

static bool read_weather(const Arguments *arguments, Bindings *fixed)
{
    bool is_sound = bindings_parse(arguments, argument_values(arguments, &weather_option), fixed);
    for (size_t i = 0; is_sound && i < fixed->count; i++)
        is_sound = binding_fixes_variable(arguments, &fixed->items[i]);
    return is_sound;
}

// Drawing

static bool is_mostly_at_sea(const TerrainScene *scene)
{
    enum { SAMPLED_EVERY = 4 };
    const Raster *raster = &scene->raster;
    long lead = 0;
    for (size_t row = 0; row < raster->height; row += SAMPLED_EVERY) {
        for (size_t column = 0; column < raster->width; column += SAMPLED_EVERY) {
            if (scene->habitat.classes[row * raster->width + column] == 0) continue;
            const double altitude =
                terrain_altitude(raster->terrain, raster_x(raster, column), raster_y(raster, row));
            lead += altitude < 0 ? 1 : -1;
        }
    }
    return lead > 0;
}

static bool add_habitat(TerrainScene *scene)
{
    HabitatMap map;
    if (!habitat_map(scene->arena, &scene->raster, scene->query, &map)) return false;
    scene->habitat = map;
    const size_t count = scene->habitat.class_count;
    const size_t last = MOST_HABITAT_CLASSES - 1;
    const Colour *ramp = is_mostly_at_sea(scene) ? sea_ramp : land_ramp;
    for (size_t i = 0; i < count; i++)
        scene->class_colours[i + 1] =
            ramp[count > 1 ? (i * last + (count - 1) / 2) / (count - 1) : last];
    if (count == 0) {
        complain("no place on this terrain asks for a whole %s in this weather",
                 scene->query->world->kinds[scene->query->kind].name.start);
    }
    return true;
}

static ExitStatus draw(TerrainScene *scene, bool as_png, Buffer *out)
{
    if (scene->query && !add_habitat(scene)) return STATUS_CANNOT_WORK;
    const Overlay overlay = {scene->habitat.classes, scene->class_colours};
    scene->colours = scene->query ? &muted_relief : &natural_relief;
    Buffer png = {.memory = out->memory};
    relief_draw(as_png ? out : &png, &scene->raster, scene->colours,
                scene->query ? &overlay : NULL);
    if (!as_png) write_terrain_page(out, scene, buffer_text(&png));
    buffer_free(&png);
    return STATUS_FINE;
}

static ExitStatus find_route(const Arguments *arguments, const muster_bundle *bundle, Route *route)
{
    Router router = {.arguments = arguments};
    ExitStatus status = router_open_bundle(&router, bundle);
    if (status == STATUS_FINE) {
        status = router_find(&router, argument_value(arguments, &from_option, ""),
                             argument_value(arguments, &to_option, ""), route);
    }
    router_close(&router);
    return status;
}

static ExitStatus plot_bundle(const Arguments *arguments, const Project *project,
                              const Runnable *input, bool as_png, Buffer *out)
{
    const muster_bundle *bundle = input->bundle;
    HabitatQuery query = {input->ambient, .hills = bundle_hills(bundle, input->ambient),
                          .spawner = project_spawner_options(project, bundle)};
    uint32_t pixels = 0;
    if (!read_pixels(arguments, &pixels) ||
        (query.world &&
         (!find_kind(arguments, &query) || !read_weather(arguments, &query.fixed)))) {
        return STATUS_CANNOT_WORK;
    }
    Route route;
    const bool has_route = argument_is_given(arguments, &from_option);
    const ExitStatus status = has_route ? find_route(arguments, bundle, &route) : STATUS_FINE;
    TerrainScene scene = {arguments->arena,
                          path_name(str_from(project->units.items[0]->path)).start,
                          raster_of(bundle->terrain, pixels), .query = query.world ? &query : NULL,
                          .route = has_route ? &route : NULL};
    return status == STATUS_FINE ? draw(&scene, as_png, out) : status;
}

static ExitStatus open_input(const Arguments *arguments, const Project *project, Runnable *input)
{
    if (!argument_is_given(arguments, &species_option))
        return terrain_bundle(project, &input->bundle, &input->compiled);
    const ExitStatus status = require_terrain(project);
    if (status != STATUS_FINE) return status;
    if (project->terrain && !project->main) {
        usage_error(arguments, "name the config that has the species too");
        return STATUS_CANNOT_WORK;
    }
    const RunChoice choice = {argument_value(arguments, &habitat_world_option, NULL),
                              MUSTER_WILDLIFE};
    return runnable_prepare(arguments, project, choice, input);
}

ExitStatus plot_terrain(const Arguments *arguments, const Project *project, bool as_png,
                        Buffer *out)
{
    const char *conflict = conflict_in(arguments, as_png);
    if (conflict) return usage_error(arguments, "%s", conflict);
    Runnable input = {0};
    ExitStatus status = open_input(arguments, project, &input);
    if (status == STATUS_FINE) status = plot_bundle(arguments, project, &input, as_png, out);
    muster_bundle_free(input.compiled);
    return status;
}
