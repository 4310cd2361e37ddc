// The tabs that answer a user's next question. A new command adds a row here.

import type { Session } from "../session";
import { mapSubjects, mapView } from "./map";
import { patrolSubjects, patrolView } from "./patrols";
import { scenarioSubjects, scenarioView } from "./scenario";
import { wildlifeSubjects, wildlifeView } from "./wildlife";

export interface Panel {
    readonly title: string;
    /** The files or folders that it can be about. With none, there is no tab. */
    readonly subjects: (session: Session) => string[] | Promise<string[]>;
    /** Called again after the files change. What it throws is shown in its place. */
    readonly view: (session: Session, subject: string) => HTMLElement[] | Promise<HTMLElement[]>;
}

export const PANELS: readonly Panel[] = [
    { title: "Patrols", subjects: patrolSubjects, view: patrolView },
    { title: "Wildlife", subjects: wildlifeSubjects, view: wildlifeView },
    { title: "Map", subjects: mapSubjects, view: mapView },
    { title: "Scenario", subjects: scenarioSubjects, view: scenarioView },
];
