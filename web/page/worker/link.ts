// The page's end of a worker. It keeps the worker's disk in step with the workspace.

import { asset } from "../assets";
import { breathe } from "../dom";
import { causeOf } from "../errors";
import type { Workspace } from "../workspace";
import type { Reply, Request } from "./protocol";

const FILES_PER_MESSAGE = 500;

async function unpack(): Promise<{ module: WebAssembly.Module; script: string }> {
    const module = await WebAssembly.compile(await asset("wasm").arrayBuffer());
    const code = new Blob([await asset("worker").text()], { type: "text/javascript" });
    return { module, script: URL.createObjectURL(code) };
}

let unpacked: ReturnType<typeof unpack> | undefined;

export class WorkerLink {
    private worker: Worker | undefined;
    private queue = Promise.resolve();
    private hasEnded = false;
    private sentFiles: Workspace["files"] | undefined;
    private sentRevision: number | undefined;

    constructor(
        private readonly workspace: Workspace,
        private readonly onReply: (reply: Reply) => void,
    ) {
        this.enqueue(async () => {
            const { module, script } = await (unpacked ??= unpack());
            if (this.hasEnded) return;
            this.worker = new Worker(script);
            this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
                if (!this.hasEnded) onReply(data);
            };
            this.worker.onerror = (event) => {
                event.preventDefault();
                onReply({ kind: "failure", cause: event.message || "its worker did not start" });
            };
            this.post({ kind: "module", module });
        });
    }

    send(request: Request): void {
        this.enqueue(() => {
            this.post(request);
        });
    }

    sendDisk(): void {
        this.enqueue(async () => {
            const { files, revision, edits } = this.workspace;
            if (revision === this.sentRevision) return;
            if (files !== this.sentFiles) {
                this.post({ kind: "clear" });
                const all = [...files];
                for (let i = 0; i < all.length && !this.hasEnded; i += FILES_PER_MESSAGE) {
                    this.post({ kind: "files", files: all.slice(i, i + FILES_PER_MESSAGE) });
                    await breathe();
                }
            }
            const changed = new Map(Array.from(edits, ([path, { bytes }]) => [path, bytes]));
            this.post({ kind: "edits", edits: changed });
            this.sentFiles = files;
            this.sentRevision = revision;
        });
    }

    end(): void {
        this.hasEnded = true;
        this.worker?.terminate();
    }

    private post(request: Request): void {
        this.worker?.postMessage(request);
    }

    private enqueue(step: () => void | Promise<void>): void {
        this.queue = this.queue.then(step).catch((error: unknown) => {
            if (!this.hasEnded) this.onReply({ kind: "failure", cause: causeOf(error) });
        });
    }
}
