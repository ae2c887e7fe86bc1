// answers.cpp, for the JavaScript package.
import { AIR, AtlasbakeError, meshesValidById, meshesValidByTile, open, openPixels } from "atlasbake";

const POSITIONS = [[0, 0, 0], [1, 2, 3], [-7, 64, 900000], [2147483647, -1, 5]];
const CODES = ["cannot_read", "malformed", "newer_version", "mismatched", "needs_extras", "no_context", "device_limit",
    "unsupported_encoding", "out_of_memory", "gl_failure", "bad_argument"];

const printed = [];
const words = (value) =>
    Array.isArray(value) ? value.map(words).join("") : `${typeof value === "boolean" ? +value : value ?? "-"}\t`;
const line = (...values) => printed.push(words(values));
const some = (record, names) => names.split(" ").map((name) => record[name]);
const uv = (rect) => some(rect, "page u0 v0 u1 v1");
const place = (rect) => some(rect, "page x y width height");
const times = (count, visit) => Array.from({ length: count }, (_, index) => visit(index));

function refuse(error, ...more) {
    if (!(error instanceof AtlasbakeError)) throw error;
    line("refused", CODES.indexOf(error.code) + 1, more);
}

function adler(bytes) {
    let low = 1, high = 0;
    for (const byte of bytes) high = (high + (low = (low + byte) % 65521)) % 65521;
    return high * 65536 + low;
}

function texture(atlas, id) {
    const t = atlas.texture(id);
    const facts = some(t, "id name tile alpha alphaCutoff meanColor uses pack path stepCount interpolate pixelHash");
    line("texture", facts, atlas.id(t.name), uv(atlas.uv(t.name)));
    times(t.stepCount + 1, (at) => line("step", some(atlas.step(id, at), "tile ticks"), uv(atlas.frameUv(id, at))));
    for (const ticks of [-1.5, 0, 2.25, 1000003.5]) {
        line("frame", some(atlas.frameAt(id, ticks), "step nextStep tile nextTile blend"));
    }
    times(t.detailCount, (at) => line("detail", some(atlas.detail(id, at), "kind pack text")));
    times(t.variantCount, (at) => line("variant", some(atlas.variantAt(id, at), "texture weight")));
    for (const position of POSITIONS) line("picked", atlas.variant(id, position));
}

function quadLines(quads) {
    const members = "positions uvs tileUvs atlasUvs page texture alpha cull facing tint shade ambientOcclusion light";
    for (const quad of quads) line("quad", some(quad, `${members} tintKind color twoSided`));
}

function state(atlas, found) {
    line("state", some(found, "quadCount covers passes kind block fluid fluidHeight sides waterlogged joins"));
    for (const rest of [[], [POSITIONS[1]], [POSITIONS[2], 0b100110]]) quadLines(atlas.quads(found, ...rest));
}

function worlds(atlas) {
    const ends = ["", "[waterlogged=true]", "[level=3]", "[level=6]"];
    const named = times(atlas.blockCount(), (index) => ends.map((end) => atlas.state(atlas.blockAt(index).key + end)));
    const states = [AIR, AIR, AIR, AIR, ...named.flat()];
    let lot = 1;
    times(300, () => {
        const around = times(27, () => states[(lot = (lot * 75) % 65537) % 3 === 0 ? 0 : lot % states.length]);
        line("world", around[13].hiddenBy(around[14], "east"), around[13].hiddenBy(around[22], "top"));
        quadLines(atlas.fluidQuads(around));
    });
    for (const kind of ["grass", "foliage", "water"]) {
        for (const climate of [-1, 0.2, 0.6, 0.8, 2]) {
            line("climate", atlas.climateColor(kind, climate, 1 - climate / 2) ?? [0, 0, 0, 0]);
        }
    }
}

function item(atlas, index) {
    const found = atlas.item(atlas.itemAt(index).key.replace(/^minecraft:/, ""));
    line("item", found.key, found.frontLit);
    for (const display of Object.values(found.displays)) line("display", some(display, "rotation translation scale"));
    state(atlas, found.state);
}

function block(atlas, b) {
    const byName = atlas.block(b.name) ?? b;
    line("block", some(b, "id name key model faces all tint"), atlas.block(b.id).index, byName.index);
    times(b.propertyCount, (at) => line("property", some(atlas.property(b, at), "key value")));
    times(b.slotCount, (at) => line("slot", atlas.slotAt(b, at).name, atlas.slot(b, atlas.slotAt(b, at).name)));
    state(atlas, atlas.firstState(b));
    for (const end of ["", "[]", "[waterlogged=false]", "["]) state(atlas, atlas.state(b.name + end));
    let properties = "";
    times(b.valueCount, (at) => {
        properties = `${atlas.value(b, at).key}=${atlas.value(b, at).value}, ${properties}`;
        state(atlas, atlas.state(b, properties));
        if (at === 0) state(atlas, atlas.state(`${b.key}[${atlas.value(b, at).key}=absent]`));
    });
}

async function pixels(atlas, path, onlyVerdicts) {
    const layout = atlas.layout();
    for (const map of ["color", "normal", "specular"]) {
        const opened = await openPixels(atlas, path, { map }).catch((error) => refuse(error));
        if (opened) line("pixels", opened.encoding());
        times(opened && !onlyVerdicts ? layout.levels : 0, (level) => {
            line("level", adler(opened.level(level)));
            times(layout.tiles, (tile) => {
                const texels = opened.encoding() === "rgba8" ? opened.copyTile(tile, level) : [];
                line("tile", place(layout.tileRect(tile, level)), place(layout.cellRect(tile, level)), adler(texels));
            });
        });
    }
}

function summary(atlas) {
    const l = atlas.layout(), table = new Uint8Array(atlas.lookupTable().buffer);
    line("layout", some(l, "kind tileWidth tileHeight gutter edge columns rows pages tiles levels origin hash"),
        l.pageWidth(), l.pageHeight(), l.levelForTileSize(4));
    line("atlas", atlas.bytes(), atlas.contentId(), atlas.filter(), atlas.cycleTicks(), atlas.animationMapFile(),
        adler(table), atlas.contains("absent"), Boolean(atlas.block("absent")));
    times(atlas.packCount(), (at) => line("pack", some(atlas.pack(at), "name kind resolution textures tiles")));
    times(atlas.imageCount(), (at) =>
        line("image", some(atlas.image(at), "map container encoding zstd"), atlas.imageFile(at)));
    times(atlas.problemCount(), (at) => line("problem", some(atlas.problem(at), "code text file line texture")));
}

const onlyVerdicts = process.argv[2] === "--verdicts";
let before;
for (const path of process.argv.slice(onlyVerdicts ? 3 : 2)) {
    const atlas = await open(path).catch((error) => refuse(error, path));
    if (!atlas) continue;
    line("opened", path);
    await pixels(atlas, path, onlyVerdicts);
    if (onlyVerdicts) continue;
    summary(atlas);
    times(atlas.textureCount() + 1, (id) => texture(atlas, id));
    times(atlas.blockCount(), (index) => block(atlas, atlas.blockAt(index)));
    worlds(atlas);
    times(atlas.itemCount() + 1, (index) => item(atlas, index));
    if (before) line("meshes", meshesValidByTile(before, atlas), meshesValidById(before, atlas));
    before = atlas;
}
console.log(printed.join("\n"));
