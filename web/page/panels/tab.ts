// The tab of a panel, with the choice of its subject.

import { choice, element, field } from "../dom";
import type { Session } from "../session";
import type { Panel } from "./panels";
import { fill } from "./parts";

export class PanelTab {
    readonly view = element("div", { class: "stack" });
    private readonly body = element("div", { class: "stack" });
    private subject = choice([]);
    private shownRevision: number | undefined;

    constructor(
        private readonly session: Session,
        private readonly panel: Panel,
    ) {}

    setSubjects(subjects: readonly string[]): void {
        const { value } = this.subject;
        this.subject = choice(subjects);
        if (subjects.includes(value)) this.subject.value = value;
        this.subject.onchange = this.draw.bind(this);
        this.view.replaceChildren(
            subjects.length > 1 ? field("Show", this.subject) : "",
            this.body,
        );
        this.shownRevision = undefined;
    }

    async onShow(): Promise<void> {
        if (this.shownRevision !== this.session.workspace.revision) await this.draw();
    }

    private async draw(): Promise<void> {
        this.shownRevision = this.session.workspace.revision;
        await fill(this.body, () => this.panel.view(this.session, this.subject.value));
    }
}
