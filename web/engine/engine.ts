// Runs muster's commands and its language server in WebAssembly. Compile the module once: each
// command gets a new instance, which is cheap, and gives its memory back when it ends.

import { Exit, type Host } from "./host";
import { Instance } from "./instance";

/** Runs `muster WORDS`, and returns its exit status. */
export async function runCommand(
    module: WebAssembly.Module,
    host: Host,
    words: readonly string[],
): Promise<number> {
    const instance = await Instance.create(module, host);
    try {
        return instance.exports.run(words.length + 1, instance.copyWords(["muster", ...words]));
    } catch (error) {
        if (error instanceof Exit) return error.status;
        throw error;
    } finally {
        instance.discardOutputs();
    }
}

/** As LspWork in lsp/server.h. */
enum Work {
    None,
    AtOnce,
    AfterPause,
}

// In milliseconds, and for the reasons, of cli/lsp.c.
const SHORTEST_PAUSE = 400;
const PAUSE_PER_WORK = 5;

/** `muster lsp`. What it says goes to the host's standard output. */
export class LanguageServer {
    private timer: ReturnType<typeof setTimeout> | undefined;
    private pause = SHORTEST_PAUSE;
    private hasEnded = false;

    private constructor(
        private readonly instance: Instance,
        private readonly onEnd: (status: number) => void,
    ) {}

    /** `words` follow "muster lsp". Undefined after it has said on standard error why not. */
    static async start(
        module: WebAssembly.Module,
        host: Host,
        words: readonly string[],
        onEnd: (status: number) => void,
    ): Promise<LanguageServer | undefined> {
        const instance = await Instance.create(module, host);
        const hasStarted =
            instance.exports.start_server(words.length, instance.copyWords(words)) !== 0;
        return hasStarted ? new LanguageServer(instance, onEnd) : undefined;
    }

    /** Takes any part of the client's stream. */
    receive(bytes: Uint8Array): void {
        if (this.hasEnded) return;
        this.schedule(this.instance.exports.receive(this.instance.copyBytes(bytes), bytes.length));
    }

    /** For the end of the client's stream. */
    end(): void {
        clearTimeout(this.timer);
        if (!this.hasEnded) this.onEnd(this.instance.exports.status());
        this.hasEnded = true;
    }

    // A timer lets the input that is waiting come first.
    private schedule(work: Work): void {
        clearTimeout(this.timer);
        if (this.instance.exports.has_ended() !== 0) {
            this.end();
        } else if (work !== Work.None) {
            this.timer = setTimeout(this.work.bind(this), work === Work.AtOnce ? 0 : this.pause);
        }
    }

    private work(): void {
        const start = performance.now();
        const left: Work = this.instance.exports.work();
        if (left === Work.None)
            this.pause = SHORTEST_PAUSE + PAUSE_PER_WORK * (performance.now() - start);
        this.schedule(left);
    }
}
