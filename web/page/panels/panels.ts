// The tabs that answer a user's next question. A new command adds a row here.

import type { Session } from "../session";
import { aasSubjects, aasView } from "./aas";
import { adviceView } from "./advice";
import { logSubjects, logsView } from "./logs";
import { mapSubjects, mapView } from "./map";
import { patrolSubjects, patrolView } from "./patrols";
import { scenarioSubjects, scenarioView } from "./scenario";
import { serverMapView } from "./server_map";
import { wildlifeSubjects, wildlifeView } from "./wildlife";

export interface Panel {
    readonly title: string;
    /** The files or folders that it can be about. With none, there is no tab. */
    readonly subjects: (session: Session) => string[] | Promise<string[]>;
    /** Called again after the files change. What it throws is shown in its place. */
    readonly view: (session: Session, subject: string) => HTMLElement[] | Promise<HTMLElement[]>;
    /** It is offered even if there was nothing to check. */
    readonly needsNoCheck?: boolean;
}

export const PANELS: readonly Panel[] = [
    { title: "Patrols", subjects: patrolSubjects, view: patrolView },
    { title: "Caps", subjects: patrolSubjects, view: adviceView },
    { title: "Server map", subjects: patrolSubjects, view: serverMapView },
    { title: "Logs", subjects: logSubjects, view: logsView, needsNoCheck: true },
    { title: "Wildlife", subjects: wildlifeSubjects, view: wildlifeView },
    { title: "Map", subjects: mapSubjects, view: mapView },
    { title: "Bot file", subjects: aasSubjects, view: aasView },
    { title: "Scenario", subjects: scenarioSubjects, view: scenarioView },
];
