// For a server: its patrols and areas on a map.

import { button, choice, element, field } from "../dom";
import { operand } from "../paths";
import type { Session } from "../session";
import { card, fill, form, plot } from "./parts";

const PICTURE = /^[^/]*\.(png|jpe?g|webp|bmp)$/i; // added singly: a server's own are no maps
const HEIGHTMAP = /\.(asc|xyz)$/i;
const NOTHING = "nothing";

export function serverMapView(session: Session, subject: string): HTMLElement[] {
    const grounds = session.plan.paths.filter((path) => PICTURE.test(path) || HEIGHTMAP.test(path));
    const ground = choice([...grounds, NOTHING]);
    const size = element("input", { type: "number", min: 1, placeholder: "auto" });
    const place = element("div", { class: "stack" });
    const draw = (): Promise<void> => {
        const words = [
            operand(subject),
            PICTURE.test(ground.value) && `--picture=${ground.value}`,
            HEIGHTMAP.test(ground.value) && operand(ground.value),
            size.value && `--size=${size.value}`,
        ].filter((word) => typeof word === "string" && word !== "") as string[];
        const alt = "The server's patrols and areas from above. The Patrols tab has their figures.";
        return fill(place, () =>
            plot(session, [...session.plan.configOptions, ...words], "server", alt),
        );
    };
    void draw();
    const controls = form(
        "Draw",
        draw,
        grounds.length > 0 && field("Draw over", ground),
        field("Side of the map (metres)", size),
    );
    controls.append(button("Add a picture of the map", () => session.addPicked("files")));
    const about =
        "Starts, routes and the rings in which a player wakes a patrol, with gas, no-go areas and safe zones.";
    return [card("Where are the patrols?", about, controls), place];
}
