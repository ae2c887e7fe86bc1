// The page that stands in for the preview until a watching bake first succeeds.
/** @import { Live } from "./types" */
import { fill, nothing, one } from "./dom.js";
import { followBakes } from "./live.js";

/** @type {{ name: string, live: Live }} */
const { name, live } = JSON.parse(one("#data").textContent ?? "");
document.title = `${name} · atlasbake`;
one("h1").textContent = name;
one("#summary").textContent = "Nothing is baked yet.";
for (const selector of [".pause", "#theme", ".toolbar"]) one(selector).hidden = true;
fill(one("main"), [nothing("The preview appears here when a bake succeeds.")]);
one("main").removeAttribute("aria-busy");
followBakes(live, "Mend this and save.");
