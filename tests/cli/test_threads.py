"""Every threaded path at once. CI also runs this file under ThreadSanitizer."""

import shutil

import numpy as np
import pytest
from kit import noise, run, snapshot, write


@pytest.mark.parametrize(
    "flags",
    [
        "--maps --image ktx2 --image png --zstd 3",
        "--layout grid --max-extent 200 --encoding bc7 --animation-map --image ktx2 --image dds --origin top-left -v",
        "--encoding astc --tile-size 8",
        "--encoding bc3 --memory-budget 64KiB",
    ],
)
def test_eight_threads_give_the_bytes_of_one(flags):
    files = {f"{n}.png": noise(n % 20, 32, opaque=n % 2 == 0) for n in range(60)}
    files |= {f"strip{n}.png": np.vstack([noise(n + frame, 16) for frame in range(4)]) for n in range(10)}
    write("folder", files | {"1_n.png": noise(1), "2_s.png": noise(2, 64), "broken.png": b"\x89PNG"})
    shutil.make_archive("zipped", "zip", write("zipped", {f"{n}.png": noise(n, 32) for n in range(50, 90)}))
    for jobs in (1, 8):
        run("bake", "-p", "folder", "-p", "zipped.zip", "--lenient", "-o", f"{jobs}/a", "-j", jobs, *flags.split())
    assert snapshot("1") == snapshot("8")
