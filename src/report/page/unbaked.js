// Stands in for the preview until a watching bake first succeeds.
/** @import { Live } from "./types" */
import { emptyNote, fill, query } from "./dom.js";
import { followBakes } from "./live.js";

/** @type {{ name: string, live: Live }} */
const { name, live } = JSON.parse(query("#data").textContent ?? "");
document.title = `${name} · atlasbake`;
query("h1").textContent = name;
query("#summary").textContent = "Nothing is baked yet.";
for (const selector of [".pause", "#theme", ".toolbar"]) query(selector).hidden = true;
fill(query("main"), [emptyNote("The preview appears here when a bake succeeds.")]);
query("main").removeAttribute("aria-busy");
followBakes(live, "Mend this and save.");
