export { meshesValidById, meshesValidByTile, open } from "./atlas.js";
export { AtlasbakeError } from "./files.js";
export { fragmentSource, vertexSource } from "./glsl.js";
export { openPixels } from "./pixels.js";
export { AIR } from "./states.js";
export { ALL_SIDES } from "./tables.js";
export { load, minFilterFor } from "./webgl.js";

export const TICKS_PER_SECOND = 20;
