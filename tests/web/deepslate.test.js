// The quads of every state of a Java pack, against deepslate, which shares no code with the baker.
// $JAVA_PACK names another pack to try, such as the game's own assets.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { BlockDefinition, BlockModel, Cull, Identifier } from "deepslate";

import { open } from "../../src/loaders/js/index.js";
import { needsShared, sharedData, workspace } from "./support.js";

const pack = process.env.JAVA_PACK ?? join(sharedData, "javamod");
const roots = ["", "src/main/resources", "src/generated/resources"].map((folder) => join(pack, folder, "assets"));

function read(kind, { namespace, path }) {
    const file = roots.map((root) => join(root, namespace, kind, `${path}.json`)).find(existsSync);
    return file && JSON.parse(readFileSync(file, "utf8"));
}

/** Null where a parent is the game's own and absent, since then there is nothing to compare with. */
function modelOf(id) {
    const json = read("models", id) ?? (/^block\/(thin_)?block$/.test(id.path) ? {} : null);
    if (!json || (json.parent && !modelOf(Identifier.parse(json.parent)))) return null;
    const model = BlockModel.fromJson(json);
    model.flatten({ getBlockModel: modelOf });
    return model;
}

/** Every key of the variants; or every mix of the values that the parts test for, and of one that they do not. */
function statesOf(json) {
    const pairs = (key) => Object.fromEntries(key.split(",").filter(Boolean).map((pair) => pair.split("=")));
    if (json.variants) return Object.keys(json.variants).map(pairs);
    const values = {};
    const gather = (when) => Object.entries(when).forEach(([key, value]) => {
        if (Array.isArray(value)) return value.forEach(gather);
        when[key] = String(value); // deepslate takes only strings
        const untested = ["true", "false"].includes(when[key]) ? ["true", "false"] : ["other"];
        values[key] = new Set([...(values[key] ?? untested), ...when[key].split("|")]);
    });
    for (const part of json.multipart) gather(part.when ?? {});
    return Object.entries(values).reduce(
        (states, [key, all]) => states.flatMap((state) => [...all].map((value) => ({ ...state, [key]: value }))), [{}]);
}

/** deepslate has no uvlock, gets the default UVs of up and down wrong, and rescales every angle as if it were 45. */
function trustFor({ model, uvlock }) {
    let json = read("models", Identifier.parse(model));
    while (json && !json.elements) json = json.parent && read("models", Identifier.parse(json.parent));
    return (json?.elements ?? []).flatMap(({ faces, rotation }) => Object.entries(faces).map(([side, face]) => ({
        positions: !rotation?.rescale || Math.abs(rotation.angle) === 45,
        uvs: !uvlock && Boolean(face.uv ?? !["up", "down"].includes(side)),
    })));
}

/** The game drops the rims of a flat box, and so do we. */
const hasArea = ({ v1, v2, v3 }) => v1.pos.distance(v2.pos) * v2.pos.distance(v3.pos) > 0;
const near = (a, b) => a.every((value, index) => Math.abs(value - b[index]) < 1e-3);

test("every state has the quads that deepslate gives it", needsShared, async (t) => {
    const work = workspace(t), names = [], models = new Map();
    work.run("bake", "-p", pack, "--models", "--layout", "packed", "-o", "a");
    const atlas = await open(work.path("a.atlas"));
    // It asks once for each quad, in their order.
    const textures = { getTextureAtlas: () => null, getPixelSize: () => 0, getTextureUV(id) {
        names.push(atlas.id(id.toString().replace("block/", "").replace("minecraft:", "")));
        return [0, 0, 1, 1];
    } };
    const provider = { getBlockModel: (id) => models.get(`${id}`) ?? models.set(`${id}`, modelOf(id)).get(`${id}`) };
    const counts = { states: 0, skipped: 0, quads: 0, uvs: 0 };

    const files = roots.filter(existsSync).flatMap((root) => readdirSync(root).map((space) => [root, space]))
        .flatMap(([root, space]) => (existsSync(join(root, space, "blockstates"))
            ? readdirSync(join(root, space, "blockstates")).map((file) => `${space}:${basename(file, ".json")}`) : []));
    for (const key of files) {
        const id = Identifier.parse(key), json = read("blockstates", id), states = statesOf(json);
        const definition = BlockDefinition.fromJson(json);
        for (const state of states) {
            const choices = definition.getModelVariants(state), where = `${key} ${JSON.stringify(state)}`;
            if (!choices.every(({ model }) => provider.getBlockModel(Identifier.parse(model)))) {
                ++counts.skipped;
                continue;
            }
            ++counts.states;
            names.length = 0;
            const theirs = definition.getMesh(undefined, state, textures, provider, Cull.none()).quads
                .map((quad, index) => ({ quad, id: names[index] })).filter(({ quad }) => hasArea(quad));
            const ours = atlas.quads(atlas.state(atlas.block(key), state));
            assert.equal(ours.length, theirs.length, where);
            const trust = choices.flatMap(trustFor), isExact = (what) => trust.every((face) => face[what]);
            counts.quads += isExact("positions") ? theirs.length : 0;
            counts.uvs += isExact("positions") && isExact("uvs") ? theirs.length : 0;
            theirs.forEach(({ quad, id: wanted }) => {
                const corners = quad.vertices().map(({ pos, texture }) => [pos.x, pos.y, pos.z, ...texture]);
                const size = !isExact("positions") ? 0 : isExact("uvs") ? 5 : 3;
                const match = ours.findIndex(({ positions, uvs, texture }) => texture === wanted &&
                    [0, 1, 2, 3].some((shift) => corners.every((corner, at) =>
                        near(corner.slice(0, size), [...positions[(at + shift) % 4], ...uvs[(at + shift) % 4]]))));
                assert.ok(match >= 0, `${where} lacks ${JSON.stringify(corners)}`);
                ours.splice(match, 1);
            });
        }
    }
    t.diagnostic(JSON.stringify(counts));
    assert.ok(counts.states > 300 && counts.uvs > 3000);
});
