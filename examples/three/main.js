// An island of the example game's blocks. Add ?seconds=N to the address to hold it still at that moment.
import { loadBlocks } from "atlasbake/three";
import * as THREE from "three";

/** @returns {Generator<import("atlasbake/three").Placed>} */
function* island() {
    /** @type {(state: string, x: number, y: number, z: number) => import("atlasbake/three").Placed} */
    const block = (state, x, y, z) => ({ state, position: [x, y, z] });
    for (let x = -5; x < 5; ++x) {
        for (let z = -5; z < 5; ++z) {
            const isPond = x >= 0 && x < 4 && z >= 0 && z < 4, isCrown = x > -5 && x < -1 && z > -5 && z < -1;
            yield block("Stone", x, -2, z);
            yield block(isPond ? "Water" : "Grass", x, -1, z);
            if (isCrown) yield* [2, 3].map((y) => block("Leaves", x, y, z));
        }
    }
    yield* [block("Log", -3, 0, -3), block("Log", -3, 1, -3), block("Poppy", -2, 0, 2), block("Glass", -4, 0, 3)];
    yield* [block("cottage:fence[east=true]", 1, 0, -4), block("cottage:fence[west=true]", 2, 0, -4)];
    yield* [block("cottage:stairs[facing=north]", 3, 0, -2), block("cottage:torch", 0, 0, -2)];
}

const blocks = await loadBlocks("/out/blocks.atlas", { nodes: false });
const scene = new THREE.Scene().add(new THREE.Mesh(blocks.geometry(island()), blocks.materials()));
scene.background = new THREE.Color("white");

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);

/** @param {number} seconds */
function draw(seconds) {
    camera.position.setFromSphericalCoords(20, 1, 0.6 + seconds / 20);
    camera.lookAt(0, -1, 0);
    blocks.setTime(seconds);
    renderer.render(scene, camera);
}

const moment = new URLSearchParams(location.search).get("seconds");
if (moment === null) renderer.setAnimationLoop((milliseconds) => draw(milliseconds / 1000));
else draw(Number(moment));
