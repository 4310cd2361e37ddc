#include "output/aas_summary.h"

#include "output/diagnostics/formats.h"
#include "output/prose.h"

void aas_job_append(Buffer *out, const AasJob *job)
{
    prose_line(out, "Wrote %s: %u area%s, %u link%s, %u cluster%s, %u portal%s, %zu bytes.",
               job->path, (unsigned)job->areas, plural(job->areas), (unsigned)job->reachabilities,
               plural(job->reachabilities), (unsigned)job->clusters, plural(job->clusters),
               (unsigned)job->portals, plural(job->portals), job->bytes);
}

static void describe_job(cJSON *json, const AasJob *job)
{
    json_set(json, "name", json_text(quake_file_name(job->bsp)));
    json_set(json, "bsp", json_text(str_from(job->bsp->path)));
    json_set(json, "aas", json_text(str_from(job->path)));
    json_set(json, "written", cJSON_CreateBool(job->outcome == AAS_MADE));
    if (job->fault) json_set(json, "message", json_text(str_from(job->fault)));
    if (job->outcome != AAS_MADE) return;
    json_set(json, "bytes", json_count(job->bytes));
    json_set(json, "areas", json_count(job->areas));
    json_set(json, "reachabilities", json_count(job->reachabilities));
    json_set(json, "clusters", json_count(job->clusters));
    json_set(json, "portals", json_count(job->portals));
    json_set(json, "largest_cluster", json_count(job->largest_cluster));
}

cJSON *aas_summary_json(const Project *project)
{
    cJSON *json = cJSON_CreateObject();
    cJSON *maps = json_set_array(json, "maps");
    for (size_t i = 0; i < project->quake.jobs.count; i++)
        describe_job(json_append_object(maps), project->quake.jobs.items[i]);
    cJSON *findings = json_set_array(json, "diagnostics");
    for (size_t i = 0; i < project->diagnostics.found.count; i++)
        json_append(findings, diagnostic_json(project->diagnostics.found.items[i]));
    return json;
}
