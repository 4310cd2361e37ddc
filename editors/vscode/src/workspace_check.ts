// "Check Workspace": the findings of `muster check` in Problems, renewed at each save.
//
// Each file's findings come from one source. The server knows unsaved text and has the fixes, so
// these are hidden for as long as a file is open or the server reports on it.

import { resolve } from "node:path";
import * as vscode from "vscode";

import { isOpenAsOurs, isOurs } from "./claims";
import { isInCppProject } from "./evidence";
import type { Kinds } from "./kinds";
import {
    complaintOf,
    localFolders,
    type Program,
    showFailure,
    STATUS_FOUND_ERRORS,
    withProgress,
    workingFolder,
} from "./program";
import type { Server } from "./server";

const PAUSE_AFTER_CHANGE_MS = 1000;

// The output of `check --format json`.

interface Place {
    message: string;
    file: string | null;
    member?: string;
    line: number | null;
    column: number | null;
    end_line: number | null;
    end_column: number | null;
}

interface Finding extends Place {
    rule: string;
    severity: "error" | "warning" | "note";
    help?: string;
    notes?: Place[];
}

interface Report {
    diagnostics: Finding[];
    summary: { files: number; not_checked?: string[] };
}

function pathOf(place: Place): string {
    return resolve(workingFolder(), place.file ?? ".");
}

function locationOf(place: Place): vscode.Location {
    const uri = vscode.Uri.file(pathOf(place));
    const at = (line: number | null, column: number | null) =>
        new vscode.Position((line ?? 1) - 1, (column ?? 1) - 1);
    const range = place.member
        ? new vscode.Range(0, 0, 0, 0)
        : new vscode.Range(at(place.line, place.column), at(place.end_line, place.end_column));
    return new vscode.Location(uri, range);
}

function diagnosticOf(finding: Finding): vscode.Diagnostic {
    const member = finding.member ? `${finding.member}: ` : "";
    const help = finding.help ? `\nhelp: ${finding.help}` : "";
    const diagnostic = new vscode.Diagnostic(
        locationOf(finding).range,
        member + finding.message + help,
        finding.severity === "error"
            ? vscode.DiagnosticSeverity.Error
            : vscode.DiagnosticSeverity.Warning,
    );
    diagnostic.source = "muster";
    diagnostic.code = finding.rule;
    diagnostic.relatedInformation = finding.notes
        ?.filter((note) => note.file)
        .map((note) => new vscode.DiagnosticRelatedInformation(locationOf(note), note.message));
    return diagnostic;
}

function counted(count: number, noun: string): string {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

interface Result {
    files: number;
    findings: Finding[];
    notChecked: string[];
}

function inEditorTerms(advice: string): string {
    return advice
        .replace(" -I ", " the setting muster.include ")
        .replace(/ --base( PATH)? /, " the setting muster.base ");
}

function summaryOf({ files, findings, notChecked }: Result): string {
    const errors = findings.filter(({ severity }) => severity === "error").length;
    const counts = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
    const gaps = notChecked.map((gap) => ` Not checked: ${inEditorTerms(gap)}.`).join("");
    return `muster checked ${counted(files, "file")}: ${counts}.${gaps}`;
}

export class WorkspaceCheck {
    private readonly shown = vscode.languages.createDiagnosticCollection("muster-workspace");
    private readonly subscriptions: { dispose(): void }[];
    /** By URI. Undefined unless the check is switched on. */
    private found: Map<string, vscode.Diagnostic[]> | undefined;
    private running: AbortController | undefined;
    private timer: NodeJS.Timeout | undefined;

    constructor(
        private readonly program: Program,
        private readonly kinds: Kinds,
        private readonly server: Server,
        private readonly log: vscode.OutputChannel,
    ) {
        const renew = this.renewSoon.bind(this);
        const review = ({ uri }: vscode.TextDocument) => {
            this.show(uri);
        };
        this.subscriptions = [
            this.shown,
            server.onDidPublish(this.show.bind(this)),
            vscode.workspace.onDidOpenTextDocument(review),
            vscode.workspace.onDidCloseTextDocument(review),
            vscode.workspace.onDidSaveTextDocument((document) => {
                if (isOurs(document)) renew();
            }),
            vscode.workspace.onDidDeleteFiles(renew),
            vscode.workspace.onDidRenameFiles(renew),
            vscode.workspace.onDidChangeWorkspaceFolders(renew),
        ];
    }

    async start(): Promise<void> {
        if (localFolders().length === 0) {
            void vscode.window.showInformationMessage("Open a folder first, for muster to check.");
            return;
        }
        const controller = this.replaceRun();
        const result = await withProgress("Checking the workspace", controller, () =>
            this.check(controller.signal),
        );
        if (!result) return;
        this.log.appendLine(summaryOf(result));
        if (result.findings.length > 0)
            await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
        if (result.notChecked.length === 0) {
            void vscode.window.showInformationMessage(summaryOf(result));
            return;
        }
        // Without a button, a notification is cut off after one line.
        void vscode.window.showWarningMessage(summaryOf(result), "Show Log").then((choice) => {
            if (choice) this.log.show();
        });
    }

    stop(): void {
        this.replaceRun();
        this.found = undefined;
        this.shown.clear();
    }

    renewSoon(): void {
        if (!this.found) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            if (this.running) {
                this.renewSoon();
                return;
            }
            const { signal } = this.replaceRun();
            this.check(signal).catch((error: unknown) => {
                if (signal.aborted) return;
                this.stop();
                void showFailure(error, this.log);
            });
        }, PAUSE_AFTER_CHANGE_MS);
    }

    dispose(): void {
        this.stop();
        for (const each of this.subscriptions) each.dispose();
    }

    private replaceRun(): AbortController {
        clearTimeout(this.timer);
        this.running?.abort();
        return (this.running = new AbortController());
    }

    private async check(signal: AbortSignal): Promise<Result> {
        const result: Result = { files: 0, findings: [], notChecked: [] };
        try {
            // One at a time, since two folders may be two versions of a mod.
            for (const folder of localFolders()) await this.checkFolder(folder, result, signal);
        } finally {
            if (this.running?.signal === signal) this.running = undefined;
        }
        this.found = new Map();
        for (const finding of result.findings) {
            const key = locationOf(finding).uri.toString();
            const list = this.found.get(key) ?? [];
            list.push(diagnosticOf(finding));
            this.found.set(key, list);
        }
        this.shown.clear();
        for (const key of this.found.keys()) this.show(vscode.Uri.parse(key));
        return result;
    }

    private async checkFolder(folder: string, result: Result, signal: AbortSignal): Promise<void> {
        const outcome = await this.program.run("check", ["--format", "json", folder], signal);
        this.log.append(outcome.errors);
        if (outcome.status !== 0 && outcome.status !== STATUS_FOUND_ERRORS)
            result.notChecked.push(complaintOf(outcome));
        if (!outcome.output.startsWith("{")) return;
        const { diagnostics, summary } = JSON.parse(outcome.output) as Report;
        result.files += summary.files;
        const paths = new Set(diagnostics.map(pathOf));
        for (const path of paths) if (await isInCppProject(this.kinds, path)) paths.delete(path);
        signal.throwIfAborted();
        for (const finding of diagnostics)
            if (finding.severity !== "note" && paths.has(pathOf(finding)))
                result.findings.push(finding);
        result.notChecked.push(...(summary.not_checked ?? []));
    }

    private show(uri: vscode.Uri): void {
        const diagnostics = this.found?.get(uri.toString());
        if (!diagnostics) return;
        this.shown.set(
            uri,
            isOpenAsOurs(uri) || this.server.hasFindingsIn(uri) ? undefined : diagnostics,
        );
    }
}
