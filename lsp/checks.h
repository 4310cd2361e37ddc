// One run of `check` that the server keeps up to date: an operand, and what was found there.
//
// An open file has a narrow check, of just its config, which is quick enough for every keystroke.
// It may also have a wide one, of its mod or server, which is right where the two differ but waits
// for a pause. The narrow check shows the findings that both have, so those follow the typing.
#ifndef LSP_CHECKS_H
#define LSP_CHECKS_H

#include "lsp/findings.h"
#include "project/pipeline.h"

typedef enum {
    CHECK_ALONE,    // a file and what it includes, without any --base
    CHECK_STRAY,    // the same, for a file that the game never reads: nothing is said about it
    CHECK_SCENARIO, // with all that it loads
    CHECK_MOD,      // wide: a folder or a config, on top of its bases
    CHECK_SERVER,   // wide: the patrol settings in a folder
} CheckKind;

typedef struct Check {
    CheckKind kind;
    struct Check *wider; // of a narrow one; or NULL
    bool is_stale;
    Project *project; // kept for requests until any document changes; or NULL

    Arena arena; // for the results of its last run
    Findings findings;
    Map files_read; // a set of paths
    StringList failures;
    Map overruled; // of a narrow one: identities of the findings that its wider one does not have

    char operand[];
} Check;

static inline bool check_is_wide(const Check *check)
{
    return check->kind >= CHECK_MOD;
}

// Reads the configs in one operand without merging or checking them, with the documents in the
// place of their files. If memory runs out, it returns NULL and `memory` says so.
Project *read_with_documents(Memory *memory, ProjectRequest request, const char *operand,
                             const Documents *documents);

// NULL if memory ran out.
Check *check_new(Memory *memory, CheckKind kind, const char *operand);
void check_free(Check *check);

// Its project for the documents as they are now. NULL if memory ran out.
Project *check_project(Check *check, const ProjectRequest *options, const Documents *documents);
void check_forget_project(Check *check);

void check_run(Check *check, const ProjectRequest *options, const Documents *documents);

bool check_has_read(const Check *check, const char *path);

// Whether it has read any file of that name, which may be this one by way of a link.
bool check_has_read_namesake(const Check *check, const char *path);

// Splits the findings of two fresh checks, so that together they show just those of `wide`, and
// `narrow` shows all that it can keep up to date.
void check_share_findings(Check *wide, Check *narrow);

bool check_shows(const Check *check, const Finding *finding);

#endif
