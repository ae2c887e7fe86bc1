// ktx-parse, the reader that three.js uses, opens what we write.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import * as ktx from "ktx-parse";

import { flat, texels, tga, workspace } from "./support.js";

const ramp = (x, y) => [8 * x, 8 * y, 77, 255];

function bakeAndRead(t, ...flags) {
    const folder = workspace(t, { "pack/blue.tga": flat([0, 0, 255, 255], 32), "pack/ramp.tga": tga(32, 32, ramp) });
    folder.run("bake", "-p", "pack", "-o", "a", ...flags);
    return ktx.read(new Uint8Array(readFileSync(folder.path("a.ktx2"))));
}

const levelSizes = (file) => file.levels.map((level) => level.levelData.byteLength);
const layer = (file, index) => Buffer.from(file.levels[0].levelData.subarray(4096 * index, 4096 * (index + 1)));

test("layers are an sRGB array with every level, bottom row first", (t) => {
    const file = bakeAndRead(t);
    assert.equal(file.vkFormat, ktx.VK_FORMAT_R8G8B8A8_SRGB);
    assert.deepEqual([file.pixelWidth, file.pixelHeight, file.layerCount, file.faceCount], [32, 32, 3, 1]);
    assert.equal(file.dataFormatDescriptor[0].transferFunction, ktx.KHR_DF_TRANSFER_SRGB);
    assert.equal(file.keyValue.KTXorientation, "ru");
    assert.deepEqual(levelSizes(file), [32, 16, 8, 4, 2, 1].map((side) => 3 * 4 * side * side));
    assert.deepEqual(layer(file, 2), texels(32, 32, (x, y) => ramp(x, 31 - y)));
    assert.deepEqual([...file.levels[5].levelData.subarray(4, 8)], [0, 0, 255, 255]);
});

test("a top-left origin is labelled and stored upright", (t) => {
    const file = bakeAndRead(t, "--origin", "top-left");
    assert.equal(file.keyValue.KTXorientation, "rd");
    assert.deepEqual(layer(file, 2), texels(32, 32, ramp));
});

test("BC7 has whole blocks down to the last level", (t) => {
    const file = bakeAndRead(t, "--encoding", "bc7");
    const [format] = file.dataFormatDescriptor;
    assert.equal(file.vkFormat, ktx.VK_FORMAT_BC7_SRGB_BLOCK);
    assert.deepEqual([format.texelBlockDimension, format.bytesPlane[0]], [[3, 3, 0, 0], 16]);
    assert.deepEqual(levelSizes(file), [64, 16, 4, 1, 1, 1].map((blocks) => 3 * 16 * blocks));
});

test("zstd packs each level as a frame of its own", (t) => {
    const [plain, packed] = [bakeAndRead(t), bakeAndRead(t, "--zstd", "3")];
    assert.equal(packed.supercompressionScheme, ktx.KHR_SUPERCOMPRESSION_ZSTD);
    assert.deepEqual(packed.levels.map((level) => level.uncompressedByteLength), levelSizes(plain));
    for (const { levelData } of packed.levels) assert.equal(Buffer.from(levelData).readUInt32LE(), 0xfd2fb528);
    assert.ok(levelSizes(packed)[0] < levelSizes(plain)[0]);
});
