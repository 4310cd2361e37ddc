// Runs muster's commands in a worker, one after another.

import { Cancelled } from "./errors";
import { hideProgress, showProgress } from "./progress";
import { WorkerLink } from "./worker/link";
import type { Reply, Result } from "./worker/protocol";
import type { Workspace } from "./workspace";

interface Job {
    readonly label: string;
    readonly words: readonly string[];
    resolve(result: Result): void;
    reject(error: Error): void;
}

export class Runner {
    private link: WorkerLink | undefined;
    private readonly jobs: Job[] = [];

    constructor(private readonly workspace: Workspace) {}

    /** `label` stands beside the progress bar. */
    run(label: string, words: readonly string[]): Promise<Result> {
        return new Promise((resolve, reject) => {
            if (this.jobs.push({ label, words, resolve, reject }) === 1) this.startNext();
        });
    }

    /** Ends the worker. The next command starts another. */
    readonly cancel = (): void => {
        this.endWorker();
        for (const job of this.jobs.splice(0)) job.reject(new Cancelled());
        hideProgress();
    };

    private endWorker(): void {
        this.link?.end();
        this.link = undefined;
    }

    private startNext(): void {
        const [job] = this.jobs;
        if (!job) {
            hideProgress();
            return;
        }
        showProgress(job.label, this.cancel);
        this.link ??= new WorkerLink(this.workspace, this.onReply.bind(this));
        this.link.sendDisk();
        this.link.send({ kind: "run", words: job.words });
    }

    private onReply(reply: Reply): void {
        if (reply.kind === "progress") {
            showProgress(this.jobs[0]?.label ?? "", this.cancel, reply.done / reply.total);
        } else if (reply.kind === "result") {
            this.jobs.shift()?.resolve(reply.result);
            this.startNext();
        } else if (reply.kind === "failure") {
            this.endWorker();
            this.jobs.shift()?.reject(new Error(reply.cause));
            this.startNext();
        }
    }
}
