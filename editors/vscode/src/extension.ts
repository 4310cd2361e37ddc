// The extension's entry: it joins the parts to VS Code's events and commands.

import * as vscode from "vscode";

import { claimDocuments, isOurs, workspaceHasMod } from "./claims";
import { Kinds } from "./kinds";
import { Program, showFailure } from "./program";
import { Scenarios } from "./scenarios";
import { Server } from "./server";
import { WorkspaceCheck } from "./workspace_check";

const FIX_ALL = "source.fixAll.muster";
const MOST_FIX_ROUNDS = 8;

let shutDown: (() => Promise<unknown>) | undefined;

/** One fix may touch or uncover another, so it takes several rounds. */
async function fixAll(): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    for (let round = 0; uri && round < MOST_FIX_ROUNDS; round++) {
        const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
            "vscode.executeCodeActionProvider",
            uri,
            new vscode.Range(0, 0, 0, 0),
            FIX_ALL,
        );
        if (!action && round === 0)
            void vscode.window.showInformationMessage(
                "muster has no safe fix to make in this file.",
            );
        if (!action?.edit || !(await vscode.workspace.applyEdit(action.edit))) return;
    }
}

export function activate(context: vscode.ExtensionContext): void {
    const log = vscode.window.createOutputChannel("muster");
    const kinds = new Kinds(context.extensionPath);
    const program = new Program(context.extensionPath);
    const server = new Server(program, kinds, log);
    const check = new WorkspaceCheck(program, kinds, server, log);
    const scenarios = new Scenarios(program, kinds, log);
    shutDown = () => Promise.all([server.stop(), scenarios.stop()]);

    const command = (name: string, action: (uri?: vscode.Uri) => unknown) =>
        vscode.commands.registerCommand(`muster.${name}`, async (argument: unknown) => {
            try {
                await action(argument instanceof vscode.Uri ? argument : undefined);
            } catch (error) {
                void showFailure(error, log);
            }
        });
    const serve = (document: vscode.TextDocument) => {
        if (isOurs(document)) server.ensureStarted();
    };
    const serveWorkspace = async () => {
        if (await workspaceHasMod(kinds)) server.ensureStarted();
    };

    context.subscriptions.push(
        log,
        check,
        scenarios,
        claimDocuments(kinds),
        command("checkWorkspace", check.start.bind(check)),
        command("clearWorkspace", check.stop.bind(check)),
        command("runScenario", scenarios.run.bind(scenarios)),
        command("fixAll", fixAll),
        command("restart", server.restart.bind(server)),
        vscode.workspace.onDidOpenTextDocument(serve),
        vscode.workspace.onDidChangeWorkspaceFolders(serveWorkspace),
        vscode.workspace.onDidChangeConfiguration(async (change) => {
            if (!change.affectsConfiguration("muster")) return;
            await server.restartIfStarted();
            check.renewSoon();
        }),
    );
    vscode.workspace.textDocuments.forEach(serve);
    void serveWorkspace();
}

export async function deactivate(): Promise<void> {
    await shutDown?.();
}
