// `muster check`, and all that it left unchecked.

import { causeOf } from "./errors";
import { plain } from "./paths";
import { checkWords, type Plan } from "./plan";
import type { Runner } from "./runner";
import type { Workspace } from "./workspace";

export type Severity = "error" | "warning" | "note";

/** As docs/commands.md describes them. */
export interface Place {
    readonly message: string;
    file: string | null;
    readonly member?: string;
    readonly line: number | null;
    readonly column: number | null;
    readonly end_line?: number | null;
    readonly end_column?: number | null;
}

export interface Finding extends Place {
    readonly rule: string;
    readonly severity: Severity;
    readonly help?: string;
    readonly notes?: readonly Place[];
}

interface Json {
    readonly diagnostics: readonly Finding[];
    readonly summary: { readonly files: number; readonly not_checked: readonly string[] };
}

export interface Outcome {
    readonly findings: readonly Finding[];
    readonly files: number;
    readonly notChecked: readonly string[];
    /** Why the check, or a part of it, could not be done. */
    readonly failures: readonly string[];
}

const STATUS_CANNOT_WORK = 2;

const failed = (...failures: string[]): Outcome => ({
    findings: [],
    files: 0,
    notChecked: [],
    failures,
});

function unreadableLines(causes: ReadonlyMap<string, string>): string[] {
    return Array.from(causes, ([path, cause]) => `cannot read '${path}': ${cause}`);
}

export async function check(workspace: Workspace, runner: Runner, plan: Plan): Promise<Outcome> {
    const unlisted = unreadableLines(workspace.unreadable);
    if (plan.paths.length === 0)
        return unlisted.length > 0 ? failed(...unlisted) : failed("the folder is empty");
    try {
        const result = await runner.run("Checking", checkWords(plan, "--format=json"));
        const said = result.status === STATUS_CANNOT_WORK ? result.remarks.split("\n") : [];
        const failures = [
            ...new Set([...said, ...unreadableLines(result.unreadable), ...unlisted]),
        ];
        if (result.output === "")
            return failed(...(failures.length > 0 ? failures : [result.remarks]));

        const { diagnostics, summary } = JSON.parse(result.output) as Json;
        for (const place of diagnostics.flatMap((finding) => [finding, ...(finding.notes ?? [])]))
            place.file &&= plain(place.file);
        return {
            findings: diagnostics,
            files: summary.files,
            notChecked: summary.not_checked,
            failures,
        };
    } catch (error) {
        return failed(`the check did not finish: ${causeOf(error)}`);
    }
}
