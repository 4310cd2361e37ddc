// What became of the maps that `aas` was given.
#ifndef OUTPUT_AAS_SUMMARY_H
#define OUTPUT_AAS_SUMMARY_H

#include "output/json.h"
#include "project/maps/aas_jobs.h"

// A line for a file that was made.
void aas_job_append(Buffer *out, const AasJob *job);

// All the project's jobs, and its findings.
cJSON *aas_summary_json(const Project *project);

#endif
