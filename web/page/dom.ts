// Making elements. A string is always a text node.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function present(children: readonly Child[]): (Node | string)[] {
    return children.filter((child) => child !== false && child !== undefined);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Attributes = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== undefined && value !== false)
            made.setAttribute(name, value === true ? "" : String(value));
    }
    made.append(...present(children));
    return made;
}

export function byId(id: string): HTMLElement {
    const found = document.getElementById(id);
    if (!found) throw new Error(`the page has no #${id}`);
    return found;
}

/** What `action` throws is shown by main.ts. */
export function button(label: Child, action: () => unknown, style?: string): HTMLButtonElement {
    const made = element("button", { type: "button", class: style }, label);
    made.addEventListener("click", () => void action());
    return made;
}

export function field(label: string, control: HTMLElement): HTMLElement {
    return element("label", { class: "field" }, element("span", {}, label), control);
}

export function choice(labels: readonly string[]): HTMLSelectElement {
    return element("select", {}, ...labels.map((value) => element("option", { value }, value)));
}

export function notice(tone: "good" | "bad" | "warn" | "plain", ...children: Child[]): HTMLElement {
    return element("div", { class: `notice ${tone}` }, ...children);
}

export function counted(count: number, noun: string): string {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
    return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** Appends a part of `items`, and a button for the next part. */
export function appendInParts<Item>(
    parent: HTMLElement,
    items: readonly Item[],
    size: number,
    make: (item: Item) => HTMLElement,
): HTMLElement | undefined {
    const made = items.slice(0, size).map(make);
    parent.append(...made);
    const rest = items.slice(size);
    if (rest.length > 0) {
        const showRest = (): void => {
            more.remove();
            const first = appendInParts(parent, rest, Math.max(size, 50), make);
            (first?.querySelector<HTMLElement>("button, summary") ?? first)?.focus();
        };
        const more = button(
            `Show more (${rest.length.toLocaleString("en")} left)`,
            showRest,
            "more",
        );
        parent.append(more);
    }
    return made[0];
}

export function download(name: string, bytes: Bytes): void {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => {
        URL.revokeObjectURL(href);
    }, 60_000);
}

/** Lets the browser draw and take input. Unlike a timer, it is not slowed in a hidden tab. */
export function breathe(): Promise<unknown> {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return new Promise((resolve) => (port1.onmessage = resolve));
}
