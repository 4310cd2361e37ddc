// The language server's life. It starts only once there is something of muster's to serve.

import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

import { isOpenAsOurs } from "./claims";
import { isInCppProject } from "./evidence";
import { type Kinds, LANGUAGES } from "./kinds";
import { complaintOf, type Program, SettingsError, showFailure } from "./program";

/** As a glob. */
function inAnyCase(name: string): string {
    return name.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

export class Server {
    private readonly published = new vscode.EventEmitter<vscode.Uri>();
    /** Fires when the server's findings in a file have changed. */
    readonly onDidPublish = this.published.event;

    private client: LanguageClient | undefined;
    private isWanted = false;
    private queue = Promise.resolve();

    constructor(
        private readonly program: Program,
        private readonly kinds: Kinds,
        private readonly log: vscode.OutputChannel,
    ) {}

    hasFindingsIn(uri: vscode.Uri): boolean {
        return !!this.client?.diagnostics?.get(uri)?.length;
    }

    ensureStarted(): void {
        if (!this.isWanted) void this.restart();
    }

    async restartIfStarted(): Promise<void> {
        if (this.isWanted) await this.restart();
    }

    restart(): Promise<void> {
        this.isWanted = true;
        return this.enqueue(async () => {
            await this.stopClient();
            await this.startClient();
        });
    }

    stop(): Promise<void> {
        return this.enqueue(() => this.stopClient());
    }

    private enqueue(step: () => Promise<void>): Promise<void> {
        this.queue = this.queue.then(step).catch((error: unknown) => {
            void showFailure(error, this.log);
        });
        return this.queue;
    }

    private async startClient(): Promise<void> {
        // The client would answer a wrong path or argument with five tries and no reason.
        const trial = await this.program.run("lsp", []);
        if (trial.status !== 0)
            throw new SettingsError(
                `muster cannot start with these settings: ${complaintOf(trial)}`,
            );

        // One promise for each file, which also keeps that file's messages in order.
        const verdicts = new Map<string, Promise<boolean>>();
        const tables = this.kinds.withRoles("strings").flatMap((kind) => kind.names);
        this.client = new LanguageClient("muster", this.program.invocation("lsp"), {
            documentSelector: [
                ...LANGUAGES.map((language) => ({ scheme: "file", language })),
                ...tables.map((name) => ({ scheme: "file", pattern: `**/${inAnyCase(name)}` })),
            ],
            diagnosticCollectionName: "muster",
            outputChannel: this.log,
            revealOutputChannelOn: RevealOutputChannelOn.Never,
            middleware: {
                handleDiagnostics: (uri, diagnostics, next) => {
                    const verdict =
                        verdicts.get(uri.fsPath) ?? isInCppProject(this.kinds, uri.fsPath);
                    verdicts.set(uri.fsPath, verdict);
                    void verdict.then((isCpp) => {
                        next(uri, isCpp && !isOpenAsOurs(uri) ? [] : diagnostics);
                        this.published.fire(uri);
                    });
                },
            },
        });
        await this.client.start();
    }

    private async stopClient(): Promise<void> {
        const client = this.client;
        this.client = undefined;
        // This fails if the server is busy or gone, and the client then ends the process itself.
        await client?.dispose().catch(() => undefined);
    }
}
