"""The direct and then inverse F-transform of an image, by OpenCV. The job is one JSON argument."""

import json
import sys

import cv2
import numpy as np
from timing import report


def main() -> None:
    job = json.loads(sys.argv[1])
    cv2.setNumThreads(1)
    image = np.fromfile(job["file"], "<f4").reshape(job["side"], job["side"])
    kernel = cv2.ft.createKernel(cv2.ft.LINEAR, job["radius"], 1)
    process = (cv2.ft.FT02D_process, cv2.ft.FT12D_process)[job["degree"]]
    inner = slice(job["stride"], -job["stride"], job["stride"])

    def run() -> float:
        cells = np.abs(process(image, kernel)[inner, inner])
        return round(1000 * float(cells.sum(dtype=np.float64)))

    report(run)


if __name__ == "__main__":
    main()
