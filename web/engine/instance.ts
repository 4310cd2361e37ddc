// One instance of the WebAssembly module, joined to a host. base/os/web/host.h declares what it
// imports, and exports.c what it exports.

import { Exit, type Host, Kind, type Output, Stream } from "./host";

export interface Exports {
    readonly memory: WebAssembly.Memory;
    allocate(size: number): number;
    run(count: number, words: number): number;
    start_server(count: number, words: number): number;
    receive(bytes: number, length: number): number;
    work(): number;
    has_ended(): number;
    status(): number;

    // Emscripten's own
    readonly __indirect_function_table: WebAssembly.Table;
    _initialize(): void;
    stackSave(): number;
    stackRestore(pointer: number): void;
    setThrew(threw: number, value: number): void;
}

/** WASI's numbers. */
enum Errno {
    None = 0,
    Io = 29,
    NoSpace = 51,
    NoSeek = 70,
}

const NULL = 0;
const LONGJMP = new Error("longjmp");

function messageOf(error: unknown): string {
    if (error instanceof Exit || error instanceof WebAssembly.RuntimeError) throw error;
    return error instanceof Error ? error.message : String(error);
}

export class Instance {
    private made: Exports | undefined;
    private readonly outputs = new Map<number, { output: Output; failure?: string }>();
    private nextOutput = Stream.Errors + 1;

    private constructor(private readonly host: Host) {}

    static async create(module: WebAssembly.Module, host: Host): Promise<Instance> {
        const instance = new Instance(host);
        const { exports } = await WebAssembly.instantiate(module, {
            host: { ...instance.diskImports(), ...instance.processImports() },
            wasi_snapshot_preview1: instance.wasiImports(),
            env: instance.emscriptenImports(module),
        });
        instance.made = exports as unknown as Exports;
        instance.made._initialize();
        return instance;
    }

    get exports(): Exports {
        if (!this.made) throw new Error("the instance is still being made");
        return this.made;
    }

    /** For a command that has been cut short. */
    discardOutputs(): void {
        for (const { output } of this.outputs.values()) output.discard();
        this.outputs.clear();
    }

    // Memory. A view lasts only until memory grows. Above 2 GiB a pointer arrives negative.

    private bytes(pointer: number, length?: number): Uint8Array {
        const count = length === undefined ? undefined : length >>> 0;
        return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, count);
    }

    private word(pointer: number): number {
        return new DataView(this.exports.memory.buffer).getUint32(pointer >>> 0, true);
    }

    private setWord(pointer: number, value: number): void {
        new DataView(this.exports.memory.buffer).setUint32(pointer >>> 0, value, true);
    }

    private text(pointer: number): string {
        const rest = this.bytes(pointer);
        return new TextDecoder("utf-8", { ignoreBOM: true }).decode(
            rest.subarray(0, rest.indexOf(0)),
        );
    }

    /** Copies them to a block that the C code frees. */
    copyBytes(bytes: Uint8Array): number {
        const pointer = this.exports.allocate(bytes.length + 1);
        if (pointer === NULL) throw new WebAssembly.RuntimeError("memory ran out");
        this.bytes(pointer).set(bytes);
        return pointer;
    }

    private copyText(text: string | undefined): number {
        return text === undefined ? NULL : this.copyBytes(new TextEncoder().encode(`${text}\0`));
    }

    /** As C's argv. */
    copyWords(words: readonly string[]): number {
        const pointers = Uint32Array.from([...words, undefined], (word) => this.copyText(word));
        return this.copyBytes(new Uint8Array(pointers.buffer));
    }

    /** NULL, or the text of what it throws. */
    private attempt(action: () => void): number {
        try {
            action();
            return NULL;
        } catch (error) {
            return this.copyText(messageOf(error));
        }
    }

    // Imports

    private diskImports(): WebAssembly.ModuleImports {
        const { disk } = this.host;
        return {
            status: (path: number, numbers: number): Kind => {
                const status = disk.status(this.text(path));
                if (!status) return Kind.Missing;
                new BigUint64Array(this.exports.memory.buffer, numbers >>> 0, 3).set([
                    BigInt(status.size),
                    ...status.identity,
                ]);
                return status.kind;
            },
            read: (path: number, bytes: number, size: number, offset: number): number =>
                this.attempt(() => {
                    this.setWord(
                        size,
                        disk.read(this.text(path), this.bytes(bytes, this.word(size)), offset),
                    );
                }),
            list: (path: number, entries: number): number =>
                this.attempt(() => {
                    const lines = disk
                        .list(this.text(path))
                        .map(({ kind, name }) => `${String(kind)}${name}\0`);
                    this.setWord(entries, this.copyText(lines.join("")));
                }),
            real_path: (path: number): number => this.copyText(disk.realPath(this.text(path))),
            make_folder: (path: number): number =>
                this.attempt(() => {
                    disk.makeFolder(this.text(path));
                }),
            open_output: (path: number, keepsLinks: number, descriptor: number): number =>
                this.attempt(() => {
                    const output = disk.openOutput(this.text(path), keepsLinks !== 0);
                    this.setWord(descriptor, this.nextOutput);
                    this.outputs.set(this.nextOutput++, { output });
                }),
            close_output: (descriptor: number, isKept: number): number =>
                this.closeOutput(descriptor, isKept !== 0),
            leads_to_stream: (path: number, stream: Stream): boolean =>
                disk.leadsTo(this.text(path), stream),
            has_windows_paths: (): boolean => disk.hasWindowsPaths,
        };
    }

    private closeOutput(descriptor: number, isKept: boolean): number {
        const open = this.outputs.get(descriptor);
        if (!open) throw new WebAssembly.RuntimeError("an output is closed twice");
        this.outputs.delete(descriptor);
        const failure = this.attempt(() => {
            if (open.failure !== undefined) throw new Error(open.failure);
            if (isKept) open.output.commit();
        });
        if (!isKept || failure !== NULL) open.output.discard();
        return failure;
    }

    private processImports(): WebAssembly.ModuleImports {
        const { terminal } = this.host;
        return {
            is_terminal: (stream: Stream): boolean => terminal.isTerminal(stream),
            environment: (name: number): number =>
                this.copyText(terminal.environment(this.text(name))),
            seconds: (): number => performance.now() / 1000,
        };
    }

    /** Calls `move` with each of WASI's vectors, until one is not filled. */
    private transfer(
        vectors: number,
        count: number,
        result: number,
        move: (bytes: Uint8Array) => number,
    ): void {
        let total = 0;
        for (let i = 0; i < count; i++) {
            const bytes = this.bytes(this.word(vectors + 8 * i), this.word(vectors + 8 * i + 4));
            const moved = bytes.length > 0 ? move(bytes) : 0;
            total += moved;
            if (moved < bytes.length) break;
        }
        this.setWord(result, total);
    }

    private write(descriptor: number, vectors: number, count: number, result: number): Errno {
        const open = this.outputs.get(descriptor);
        try {
            this.transfer(vectors, count, result, (bytes) => {
                if (open) open.output.write(bytes);
                else this.host.terminal.write(descriptor, bytes);
                return bytes.length;
            });
            return Errno.None;
        } catch (error) {
            const failure = messageOf(error);
            if (open) open.failure ??= failure;
            return failure.startsWith("No space") ? Errno.NoSpace : Errno.Io;
        }
    }

    /** What the C library needs for its streams. It is given an empty environment, and no date. */
    private wasiImports(): WebAssembly.ModuleImports {
        return {
            fd_write: this.write.bind(this),
            fd_read: (_: Stream, vectors: number, count: number, result: number): Errno => {
                const failure = this.attempt(() => {
                    this.transfer(vectors, count, result, (bytes) =>
                        this.host.terminal.read(bytes),
                    );
                });
                return failure === NULL ? Errno.None : Errno.Io;
            },
            fd_seek: (): Errno => Errno.NoSeek,
            fd_close: (): Errno => Errno.None,
            environ_sizes_get: (count: number, size: number): Errno => {
                this.setWord(count, 0);
                this.setWord(size, 0);
                return Errno.None;
            },
            environ_get: (): Errno => Errno.None,
            clock_time_get: (): Errno => Errno.Io,
            proc_exit: (status: number): never => {
                throw new Exit(status);
            },
        };
    }

    /** Emscripten's setjmp, which libpng needs: a call that may jump goes through an invoke_. */
    private emscriptenImports(module: WebAssembly.Module): WebAssembly.ModuleImports {
        const invoke = (index: number, ...values: number[]): number => {
            const stack = this.exports.stackSave();
            try {
                return (
                    this.exports.__indirect_function_table.get(index) as (
                        ...all: number[]
                    ) => number
                )(...values);
            } catch (error) {
                if (error !== LONGJMP) throw error;
                this.exports.stackRestore(stack);
                this.exports.setThrew(1, 0);
                return 0;
            }
        };
        const invokers = WebAssembly.Module.imports(module).filter(({ name }) =>
            name.startsWith("invoke_"),
        );
        let second = 0; // a function's second result
        return {
            ...Object.fromEntries(invokers.map(({ name }) => [name, invoke])),
            _emscripten_throw_longjmp: (): never => {
                throw LONGJMP;
            },
            setTempRet0: (value: number): number => (second = value),
            getTempRet0: (): number => second,
            emscripten_notify_memory_growth: (): void => undefined,
        };
    }
}
