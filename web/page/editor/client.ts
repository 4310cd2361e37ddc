// A client of muster's language server, for one open document at a time.

import { fromUri, INPUTS, toUri } from "../paths";
import { WorkerLink } from "../worker/link";
import type { Workspace } from "../workspace";

export interface Position {
    readonly line: number;
    readonly character: number;
}

export interface Range {
    readonly start: Position;
    readonly end: Position;
}

export interface Diagnostic {
    readonly range: Range;
    readonly severity: number;
    readonly code: string;
    readonly message: string;
}

interface Message {
    readonly id?: number;
    readonly method?: string;
    readonly result?: unknown;
    readonly params?: {
        uri?: string;
        version?: number;
        diagnostics?: Diagnostic[];
        message?: string;
    };
}

export interface Listener {
    onDiagnostics(diagnostics: readonly Diagnostic[]): void;
    /** Something that the user should know about the open document. */
    onRemark(text: string): void;
}

export class LanguageClient {
    private readonly link: WorkerLink;
    private readonly waiting = new Map<number, (result: unknown) => void>();
    private nextId = 1;
    private path: string | undefined;
    version = 0;
    hasEnded = false;

    constructor(
        workspace: Workspace,
        words: readonly string[],
        private readonly listener: Listener,
    ) {
        this.link = new WorkerLink(workspace, (reply) => {
            if (reply.kind === "rpc") this.onMessage(reply.message as Message);
            if (reply.kind !== "failure") return;
            this.end();
            listener.onRemark(`checking as you type has stopped: ${reply.cause}`);
        });
        this.link.sendDisk();
        this.link.send({ kind: "serve", words });
        this.send({
            id: 0,
            method: "initialize",
            params: { rootUri: toUri(INPUTS), capabilities: {} },
        });
        this.send({ method: "initialized", params: {} });
    }

    end(): void {
        this.hasEnded = true;
        this.link.end();
        for (const resolve of this.waiting.values()) resolve(null);
    }

    refreshDisk(): void {
        this.link.sendDisk();
        this.send({ method: "workspace/didChangeWatchedFiles", params: { changes: [] } });
    }

    open(path: string, text: string): void {
        this.refreshDisk();
        if (this.path !== undefined)
            this.send({ method: "textDocument/didClose", params: this.about() });
        this.path = path;
        const params = this.about({ languageId: "", version: ++this.version, text });
        this.send({ method: "textDocument/didOpen", params });
    }

    change(contentChanges: readonly { range: Range; text: string }[]): void {
        const params = { ...this.about({ version: ++this.version }), contentChanges };
        this.send({ method: "textDocument/didChange", params });
    }

    /** Null if there is no answer, or if the document has changed meanwhile. */
    async request<Result>(name: string, params: object): Promise<Result | null> {
        if (this.hasEnded) return null;
        const { version } = this;
        const id = this.nextId++;
        this.send({ id, method: `textDocument/${name}`, params: { ...this.about(), ...params } });
        const result = await new Promise((resolve) => this.waiting.set(id, resolve));
        return version === this.version ? (result as Result | null) : null;
    }

    private about(more: object = {}): object {
        return { textDocument: { uri: toUri(this.path ?? ""), ...more } };
    }

    private send(message: object): void {
        this.link.send({ kind: "rpc", message: { jsonrpc: "2.0", ...message } });
    }

    private onMessage({ id, method, result, params = {} }: Message): void {
        if (id !== undefined && !method) {
            this.waiting.get(id)?.(result ?? null);
            this.waiting.delete(id);
        } else if (params.diagnostics) {
            if (fromUri(params.uri ?? "") === this.path && params.version === this.version)
                this.listener.onDiagnostics(params.diagnostics);
        } else if (params.message) {
            this.listener.onRemark(params.message.replaceAll(`${INPUTS}/`, ""));
        }
    }
}
