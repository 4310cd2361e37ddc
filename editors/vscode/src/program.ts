// Starts muster as the settings say: the built-in WebAssembly one, or a native one.

import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import * as vscode from "vscode";

export type Command = "lsp" | "check" | "run";

export interface Invocation {
    command: string;
    args: string[];
    options: { cwd: string; env: NodeJS.ProcessEnv };
}

export interface Outcome {
    status: number | null;
    output: string;
    errors: string;
}

export const STATUS_FOUND_ERRORS = 1;

/** A mistake in the extension's settings. */
export class SettingsError extends Error {}

export function localFolders(): string[] {
    const folders = vscode.workspace.workspaceFolders ?? [];
    return folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
}

/** Relative paths in the settings, and in muster's output, start here. */
export function workingFolder(): string {
    return localFolders()[0] ?? homedir();
}

function expand(word: string): string {
    return word.replace(/^~(?=[\\/])/, homedir).replaceAll("${workspaceFolder}", workingFolder);
}

function listSetting(name: string): string[] {
    const value = vscode.workspace.getConfiguration("muster").get<unknown>(name) ?? [];
    if (!Array.isArray(value) || !value.every((item): item is string => typeof item === "string"))
        throw new SettingsError(`The setting muster.${name} must be a list of strings.`);
    return value.filter((item) => item !== "").map(expand);
}

// On Windows, a bare name would be looked for in the workspace first.
function nativePath(): string | undefined {
    const value = vscode.workspace.getConfiguration("muster").get<unknown>("path");
    if (!value) return undefined;
    const path = typeof value === "string" ? value.replace(/^~(?=[\\/])/, homedir) : "";
    if (isAbsolute(path)) return path;
    throw new SettingsError("The setting muster.path must be a full path, or empty.");
}

export class Program {
    constructor(private readonly extensionFolder: string) {}

    invocation(command: Command, words: readonly string[] = []): Invocation {
        const args = [
            command,
            ...["include", "base", "define"].flatMap((name) =>
                listSetting(name).flatMap((value) => [`--${name}`, value]),
            ),
            ...(command === "run" ? [] : listSetting("arguments")),
            ...words,
        ];
        const cwd = workingFolder();
        const native = nativePath();
        if (native) return { command: native, args, options: { cwd, env: process.env } };
        return {
            command: process.execPath,
            args: [join(this.extensionFolder, "muster.js"), ...args],
            options: { cwd, env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
        };
    }

    /** Runs it with no input. Once `signal` has stopped it, the promise is rejected. */
    async run(name: Command, words: readonly string[], signal?: AbortSignal): Promise<Outcome> {
        signal?.throwIfAborted();
        const { command, args, options } = this.invocation(name, words);
        const outcome: Outcome = { status: null, output: "", errors: "" };
        try {
            await new Promise((resolve, reject) => {
                const child = spawn(command, args, {
                    ...options,
                    stdio: ["ignore", "pipe", "pipe"],
                    windowsHide: true,
                });
                signal?.addEventListener("abort", () => child.kill("SIGKILL"));
                child.stdout
                    .setEncoding("utf8")
                    .on("data", (text: string) => (outcome.output += text));
                child.stderr
                    .setEncoding("utf8")
                    .on("data", (text: string) => (outcome.errors += text));
                child.on("error", reject).on("close", (status) => {
                    resolve((outcome.status = status));
                });
            });
        } catch (error) {
            const { code, message } = error as NodeJS.ErrnoException;
            const reason =
                code === "ENOENT"
                    ? "there is no such file"
                    : code === "EACCES"
                      ? "it is not a program that you may run"
                      : message;
            throw new SettingsError(
                `Cannot start ${command}: ${reason}. Correct the setting muster.path, or empty it to use the built-in muster.`,
            );
        }
        signal?.throwIfAborted();
        return outcome;
    }
}

/** Why it failed, in one line. */
export function complaintOf({ status, errors }: Outcome): string {
    const lines = errors.split(/\r?\n/).filter((line) => line.trim() !== "");
    const line = lines.find((each) => each.startsWith("muster")) ?? lines[0];
    return line?.replace(/^muster[ \w]*: /, "") ?? `it ended with status ${status ?? "unknown"}`;
}

/** Runs a task behind a notification that has a Cancel button. Undefined if that is pressed. */
export async function withProgress<T>(
    title: string,
    controller: AbortController,
    task: () => Promise<T>,
): Promise<T | undefined> {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, async (_progress, token) => {
        token.onCancellationRequested(() => {
            controller.abort();
        });
        try {
            return await task();
        } catch (error) {
            if (controller.signal.aborted) return undefined;
            throw error;
        }
    });
}

export async function showFailure(error: unknown, log: vscode.OutputChannel): Promise<void> {
    const message = error instanceof Error ? error.message : String(error);
    log.appendLine(message);
    const action = error instanceof SettingsError ? "Open Settings" : "Show Log";
    if (!(await vscode.window.showErrorMessage(message, action))) return;
    if (error instanceof SettingsError)
        await vscode.commands.executeCommand("workbench.action.openSettings", "@ext:muster.muster");
    else log.show();
}
