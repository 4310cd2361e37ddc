// "Run Scenario": plays one, and shows its report in a webview.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as vscode from "vscode";

import { isOurs } from "./claims";
import { readOrEmpty } from "./evidence";
import { type Kinds, LANGUAGE_OF } from "./kinds";
import { complaintOf, type Program, STATUS_FOUND_ERRORS, withProgress } from "./program";

export class Scenarios {
    private readonly panels = new Map<string, vscode.WebviewPanel>();
    private readonly runs = new Map<AbortController, Promise<unknown>>();

    constructor(
        private readonly program: Program,
        private readonly kinds: Kinds,
        private readonly log: vscode.OutputChannel,
    ) {}

    async run(given?: vscode.Uri): Promise<void> {
        const path = (given ?? (await this.choose()))?.fsPath;
        if (!path) return;
        for (const document of vscode.workspace.textDocuments)
            if (document.isDirty && isOurs(document)) await document.save();

        const controller = new AbortController();
        const run = withProgress(`Running ${basename(path)}`, controller, () =>
            this.reportOf(path, controller.signal),
        );
        this.runs.set(controller, run);
        const report = await run.finally(() => this.runs.delete(controller));
        if (report) this.show(path, report);
    }

    /** Ends the runs, and waits until their temporary files are gone. */
    async stop(): Promise<void> {
        for (const controller of this.runs.keys()) controller.abort();
        await Promise.allSettled(this.runs.values());
    }

    dispose(): void {
        for (const panel of [...this.panels.values()]) panel.dispose();
    }

    private async choose(): Promise<vscode.Uri | undefined> {
        const active = vscode.window.activeTextEditor?.document;
        if (active?.languageId === LANGUAGE_OF.scenario && isOurs(active)) return active.uri;
        const extensions = this.kinds.withRoles("scenario").flatMap((kind) => kind.extensions);
        const found = await vscode.workspace.findFiles(`**/*{${extensions.join(",")}}`);
        if (found.length === 0)
            void vscode.window.showInformationMessage(
                "There is no .scenario file in this workspace.",
            );
        if (found.length <= 1) return found[0];
        const items = found
            .map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }))
            .sort((a, b) => a.label.localeCompare(b.label));
        return (await vscode.window.showQuickPick(items, { placeHolder: "The scenario to run" }))
            ?.uri;
    }

    private async reportOf(path: string, signal: AbortSignal): Promise<string> {
        const folder = await mkdtemp(join(tmpdir(), "muster-report-"));
        try {
            const file = join(folder, "report.html");
            const outcome = await this.program.run("run", ["--report", file, path], signal);
            this.log.append(outcome.output + outcome.errors);
            // An expectation that fails gives a report too, which says so.
            const report = await readOrEmpty(file);
            if (report) return report;
            const reason =
                outcome.status === STATUS_FOUND_ERRORS
                    ? "it, or a file that it loads, has errors"
                    : complaintOf(outcome);
            throw new Error(`Cannot run ${basename(path)}: ${reason}.`);
        } finally {
            await rm(folder, { recursive: true, force: true, maxRetries: 3 });
        }
    }

    private show(path: string, report: string): void {
        let panel = this.panels.get(path);
        if (!panel) {
            panel = vscode.window.createWebviewPanel(
                "muster.report",
                `Report: ${basename(path)}`,
                vscode.ViewColumn.Active,
                { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true },
            );
            panel.onDidDispose(() => this.panels.delete(path));
            this.panels.set(path, panel);
        }
        panel.webview.html = report;
        panel.reveal();
    }
}
