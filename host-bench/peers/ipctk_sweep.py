"""Times ipctk on a mesh that moves from one frame to each of some others. Each pass is one call into C++.

In, as JSON: the frames, the faces and the threads. Out: each broad phase's name, seconds and candidates for the first
end; then, with the fastest of them and for each end, each set-up's name, threads, seconds and first contact.
"""

import json
import sys
import time
from functools import partial
from itertools import product

import ipctk
import numpy as np
from clock import fastest

BROAD = ("LBVH", "HashGrid", "SweepAndPrune", "SpatialHash")
NARROW = {"Tight-Inclusion": ipctk.TightInclusionCCD, "additive CCD": ipctk.AdditiveCCD}


def main() -> None:
    job = json.load(sys.stdin)
    ipctk.set_logger_level(ipctk.off)
    start, *ends = (np.array(frame, order="F") for frame in (job["from"], *job["ends"]))
    faces = np.array(job["faces"], np.int32, order="F")
    mesh, broad = ipctk.CollisionMesh(start, ipctk.edges(faces), faces), []
    ipctk.set_num_threads(1)
    for name in BROAD:
        found = ipctk.Candidates()
        seconds, _ = fastest(job["passes"], partial(found.build, mesh, start, ends[0], 0.0, getattr(ipctk, name)()))
        broad.append((name, seconds, len(found)))
    best = min(broad, key=lambda result: result[1])[0]
    sweeps: list[list[tuple[str, int, float, float]]] = [[] for _ in ends]
    for (end, of_end), threads in product(zip(ends, sweeps, strict=True), job["threads"]):
        ipctk.set_num_threads(threads)
        for name, narrow in NARROW.items():
            sweep = partial(
                ipctk.compute_collision_free_stepsize, mesh, start, end, 0.0, getattr(ipctk, best)(), narrow()
            )
            seconds, step = fastest(job["passes"], sweep, time.process_time if threads == 1 else time.perf_counter)
            of_end.append((f"{best}, {name}", threads, seconds, step))
    json.dump([broad, sweeps], sys.stdout)


if __name__ == "__main__":
    main()
