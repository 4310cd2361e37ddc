#include "compile/configs/contexts.h"

#include "base/suggest.h"

#define DEEPEST_SEA 11000.0F
#define HIGHEST_FLIGHT 30000.0F

#define LANDSCAPE "rain night meadow trees hills houses windy forest deadBody sea"
#define DEPTHS "waterDepth camDepth"
#define SURROUNDINGS \
    "coast altitudeGround altitudeSea daytime shooting fog anomaly yearTime ambientTemp snow"
#define DAYZ_SURROUNDINGS "altitudeSurface overcast snowfall caveSmall caveBig"
#define ENVIRONMENT LANDSCAPE " " DEPTHS " " SURROUNDINGS " " DAYZ_SURROUNDINGS
#define POSITIONAL "wind distance meadows rainDrops interior humidity time"
#define VEHICLE                                                                                   \
    "rpm speed thrust engineOn camPos camInt camExt randomizer angVelocity acceleration gmeterZ " \
    "damper# "                                                                                    \
    "latSlip longSlip latSlipDrive longSlipDrive rotorSpeed rotorThrust rotorDamage altRadar "    \
    "machCone "                                                                                   \
    "asphalt rock gravel grass mud sand water scrubland doors CustomSoundController#"
#define AXES(name) " " name "X " name "Y " name "Z"
#define PARTICLE                                                                               \
    "intensity interval speed speedSize inSpeed outSpeed hit damage engineDamage engineOn "    \
    "density dustness "                                                                        \
    "dustColor humidity distToWater distToSurface fireIntensity fireInterval acceleration "    \
    "altitude flyTime "                                                                        \
    "colorR colorG colorB colorA forceSize isWaterSurface power randomValue size thrust time " \
    "turn vehicleSpeedSize" AXES("speed") AXES("position") AXES("direction")                   \
        AXES("directionLocal") AXES("inDir") AXES("outDir") AXES("surfNormal") AXES("accel")   \
            AXES("explosionDir") AXES("localSpeed") AXES("parentSpeed") AXES("vehicleSpeedLocal")

static const ExprContext contexts[STANDARD_CONTEXT_COUNT] = {
    // Its place is read along with the rest of its block, in ambient.c.
    [CONTEXT_AMBIENT] = {"ambient", "maxCircleCount", "", LANDSCAPE " " DEPTHS, SURROUNDINGS, true},
    [CONTEXT_OLD_AMBIENT] =
        {"old-ambient", "the class Ambient",
         "CfgWorlds/*/Ambient/*/cost CfgWorlds/*/Ambient/*/Species/*/probability", LANDSCAPE,
         DEPTHS " " SURROUNDINGS, true},
    [CONTEXT_ENVIRONMENT] = {"environment", "environment sounds",
                             "CfgEnvSounds/*/volume CfgWorlds/*/EnvSounds/*/volume", ENVIRONMENT,
                             "", true},
    // A shader's variables depend on what plays it, so it is allowed those of all sounds.
    [CONTEXT_SHADER] =
        {"shader", "sound shaders",
         "CfgSoundShaders/*/volume|frequency CfgSoundSets/*/playTrigger "
         "CfgAmmo/*/SuperSonicCrack/*/frequency CfgWeapons/*/*/*/SoundTails/*/volume",
         ENVIRONMENT " " POSITIONAL " " VEHICLE, "", false},
    [CONTEXT_VEHICLE] = {"vehicle", "vehicle sounds", "CfgVehicles/*/Sounds/*/volume|frequency",
                         VEHICLE " rain", "", false},
    [CONTEXT_ANIMATION] = {"animation", "animation sounds",
                           "CfgAnimationSourceSounds/*/*/trigger|pitch", "phase direction", "",
                           false},
    // The classes of effects are at the top, under any name; see places.c.
    [CONTEXT_PARTICLE] = {"particle", "particles",
                          "CfgCloudlets/*/"
                          "interval|circleRadius|circleVelocity|lifeTime|lifeTimeVar|position|"
                          "positionVar|moveVelocity|moveVelocityVar|size|sizeCoef|color|colorCoef "
                          "CfgLights/*/intensity|position",
                          PARTICLE, "", false},
};

static const struct {
    const char *names;
    float low, high;
} ranges[] = {
    {"rain night meadow trees hills houses windy forest deadBody sea", 0, 1},
    {"coast daytime shooting fog anomaly yearTime snow", 0, 1},
    {"waterDepth camDepth", 0, DEEPEST_SEA},
    {"altitudeGround altitudeSea", -DEEPEST_SEA, HIGHEST_FLIGHT},
    {"ambientTemp", -100, 100},
};

ContextList standard_contexts(void)
{
    return (ContextList){contexts, COUNT_OF(contexts)};
}

const ExprContext *context_named(ContextList list, Str name)
{
    for (size_t i = 0; i < list.count; i++) {
        if (str_is(name, list.items[i].name)) return &list.items[i];
    }
    return NULL;
}

static bool is_among(Str choices, Str name)
{
    while (choices.length > 0) {
        const Str choice = str_cut(&choices, '|');
        if (str_equal(choice, STR("*")) || str_equal_nocase(choice, name)) return true;
    }
    return false;
}

static bool is_at_one_of(const char *places, const Str *path, size_t length)
{
    for (Str rest = str_from(places); rest.length > 0;) {
        Str place = str_cut(&rest, ' ');
        size_t depth = 0;
        while (depth < length && is_among(str_cut(&place, '/'), path[depth])) depth++;
        if (depth > 0 && depth == length && place.length == 0) return true;
    }
    return false;
}

const ExprContext *context_at_path(ContextList list, const Str *path, size_t length)
{
    if (length > 0 && str_is(path[length - 1], "maxCircleCount"))
        return &list.items[CONTEXT_AMBIENT];
    for (size_t i = 0; i < list.count; i++) {
        if (is_at_one_of(list.items[i].places, path, length)) return &list.items[i];
    }
    return NULL;
}

static bool is_listed(const char *list, Str name)
{
    Str stem = name;
    while (stem.length > 0 && is_digit(str_end(stem)[-1])) stem.length--;
    for (Str rest = str_from(list); rest.length > 0;) {
        Str item = str_cut(&rest, ' ');
        if (str_equal_nocase(item, name)) return true;
        const bool is_numbered =
            stem.length < name.length && item.length == stem.length + 1 && str_end(item)[-1] == '#';
        if (is_numbered && str_equal_nocase(str_cut(&item, '#'), stem)) return true;
    }
    return false;
}

VariableStanding context_lookup(const ExprContext *context, Str name)
{
    if (is_listed(context->variables, name)) return VARIABLE_KNOWN;
    return is_listed(context->doubtful, name) ? VARIABLE_DOUBTFUL : VARIABLE_UNKNOWN;
}

Str context_suggest(const ExprContext *context, Str name)
{
    Suggestion suggestion = {.typed = name};
    for (Str rest = str_from(context->variables); rest.length > 0;) {
        suggest_consider(&suggestion, str_cut(&rest, ' '));
    }
    return suggestion.best;
}

bool variable_range(Str name, Interval *range)
{
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (!is_listed(ranges[i].names, name)) continue;
        *range = interval_of(ranges[i].low, ranges[i].high);
        return true;
    }
    return false;
}
