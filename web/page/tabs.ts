// A row of tabs, with the keys that ARIA asks for.

import { button, element } from "./dom";

interface Tab {
    readonly button: HTMLElement;
    readonly count: HTMLElement;
    readonly panel: HTMLElement;
    readonly onShow: () => unknown;
}

export class Tabs {
    private readonly list = element("div", { role: "tablist", "aria-label": "Views" });
    readonly view = element("div", {}, this.list);
    private readonly tabs = new Map<string, Tab>();
    current = "";

    constructor() {
        this.list.onkeydown = (event) => {
            const titles = [...this.tabs.keys()];
            const at = titles.indexOf(this.current);
            const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
            if (to === undefined) return;
            event.preventDefault();
            this.show(titles.at(to % titles.length) ?? "");
            this.focus();
        };
    }

    add(title: string, content: HTMLElement, onShow: () => unknown): void {
        const count = element("span", { class: "count" });
        const tab = button(title, this.show.bind(this, title));
        const panel = element(
            "div",
            { role: "tabpanel", id: `panel-${title}`, "aria-label": title, hidden: true },
            content,
        );
        Object.assign(tab, { role: "tab", ariaSelected: "false", tabIndex: -1 });
        tab.setAttribute("aria-controls", panel.id);
        tab.append(count);
        this.list.append(tab);
        this.view.append(panel);
        this.tabs.set(title, { button: tab, count, panel, onShow });
    }

    setCount(title: string, count: number): void {
        this.tabs.get(title)?.count.replaceChildren(count > 0 ? String(count) : "");
    }

    show(title: string): void {
        if (!this.tabs.has(title)) return;
        this.current = title;
        for (const [each, tab] of this.tabs) {
            tab.button.ariaSelected = String(each === title);
            tab.button.tabIndex = each === title ? 0 : -1;
            tab.panel.hidden = each !== title;
        }
        void this.tabs.get(title)?.onShow();
    }

    focus(): void {
        this.tabs.get(this.current)?.button.focus();
    }
}
