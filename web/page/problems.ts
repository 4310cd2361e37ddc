// The tab of findings, by file.

import type { Finding, Outcome, Severity } from "./check";
import { coverageView } from "./coverage";
import { appendInParts, button, counted, element, present } from "./dom";
import { badge, findingView } from "./finding";
import { fixAll } from "./fix_all";
import { folderOf, nameOf } from "./paths";
import type { Session } from "./session";
import { decode } from "./text";
import { bytesOf } from "./workspace";

const MEANINGS: Record<Severity, string> = {
    error: "The game refuses it, or it cannot work.",
    warning: "It loads, but is probably not what you meant.",
    note: "Only advice.",
};
const FIRSTS_OF_A_RULE = 3;
const SEVERITIES = ["error", "warning", "note"] as const;

const countOf = (findings: readonly Finding[], wanted: Severity): number =>
    findings.filter(({ severity }) => severity === wanted).length;

function tally(findings: readonly Finding[]): string[] {
    return SEVERITIES.filter((each) => countOf(findings, each) > 0).map((each) =>
        counted(countOf(findings, each), each),
    );
}

function verdict(
    { findings, files, failures }: Outcome,
    hasGaps: boolean,
): [tone: string, text: string] {
    const problems = findings.filter(({ severity }) => severity !== "note");
    if (problems.length > 0)
        return [countOf(problems, "error") > 0 ? "bad" : "warn", tally(problems).join(" and ")];
    if (files === 0) return ["warn", "Nothing was checked"];
    if (failures.length > 0) return ["warn", "The check is not complete"];
    return hasGaps
        ? ["plain", "No problems in the part that was checked"]
        : ["good", "No problems found"];
}

/** So that one mistake, made many times, does not hide the others. */
function repeatsLast(findings: readonly Finding[]): Finding[] {
    const counts = new Map<string, number>();
    const firsts: Finding[] = [];
    const repeats: Finding[] = [];
    for (const finding of findings) {
        const count = (counts.get(finding.rule) ?? 0) + 1;
        counts.set(finding.rule, count);
        (count > FIRSTS_OF_A_RULE ? repeats : firsts).push(finding);
    }
    return [...firsts, ...repeats];
}

function fileView(session: Session, path: string, findings: readonly Finding[]): HTMLElement {
    let read: Promise<readonly string[]> | undefined;
    const readLines = async (): Promise<readonly string[]> =>
        decode(await bytesOf(session.workspace.blob(path))).lines;
    const view = element(
        "details",
        { class: "card file", open: true, "data-path": path },
        element(
            "summary",
            {},
            element("b", {}, nameOf(path) || "In general"),
            element("span", { class: "folder" }, folderOf(path)),
            element("span", { class: "faint" }, tally(findings).join(", ")),
        ),
    );
    appendInParts(view, repeatsLast(findings), 12, (finding) =>
        findingView(session, finding, () => (read ??= readLines())),
    );
    return view;
}

/** The worst come first, both of files and within a file. */
function byFile(findings: readonly Finding[]): [string, Finding[]][] {
    const files = new Map<string, Finding[]>();
    for (const finding of SEVERITIES.flatMap((each) =>
        findings.filter(({ severity }) => severity === each),
    )) {
        const list = files.get(finding.file ?? "") ?? [];
        list.push(finding);
        files.set(finding.file ?? "", list);
    }
    return [...files];
}

export class Problems {
    readonly view = element("div", { class: "stack" });
    private showsNotes = false;

    constructor(private readonly session: Session) {}

    showWaiting(): void {
        this.view.replaceChildren(element("p", { class: "faint" }, "Checking…"));
    }

    show(outcome: Outcome): void {
        const { findings } = outcome;
        const shown = findings.filter(({ severity }) => this.showsNotes || severity !== "note");
        const coverage = coverageView(this.session, outcome);
        const [tone, text] = verdict(outcome, !!coverage);
        const notes = countOf(findings, "note");
        const toggleNotes = (): void => {
            this.showsNotes = !this.showsNotes;
            this.show(outcome);
            this.view.querySelector<HTMLElement>(".notes")?.focus();
        };
        const fix = async (): Promise<void> => {
            if (await fixAll(this.session, this.showsNotes)) await this.session.replan();
        };
        const legend = SEVERITIES.filter((each) => countOf(shown, each) > 0).map((each) =>
            element("span", {}, badge(each), " ", MEANINGS[each]),
        );
        const summary = element(
            "section",
            { class: `card verdict ${tone}` },
            element(
                "div",
                {},
                element("h2", { id: "verdict" }, text),
                outcome.files > 0 &&
                    element(
                        "p",
                        { class: "faint" },
                        `muster checked ${counted(outcome.files, "file")}.`,
                    ),
            ),
            element(
                "div",
                { class: "row" },
                notes > 0 &&
                    button(
                        `${this.showsNotes ? "Hide" : "Show"} ${counted(notes, "note")}`,
                        toggleNotes,
                        "notes",
                    ),
                shown.length > 0 && button("Fix all…", fix, "primary"),
            ),
            legend.length > 0 && element("p", { class: "legend" }, ...legend),
        );
        this.view.replaceChildren(...present([summary, coverage]));
        appendInParts(this.view, byFile(shown), 15, ([path, list]) =>
            fileView(this.session, path, list),
        );
        this.session.announce(text);
    }
}
