"""The control thread's longest silence in `tower run`, from its first tick, with the head turning.

The button is pressed as soon as the tower is ready, so this covers the loading of OpenCV too.
"""

import sys
import time
from itertools import pairwise

from benchmarks.processes import ROOT, WITHOUT_OPENCV, findings, photo_deck, probe, workshop
from tests.process.workshop import PINS

PLAY_S = 20
BUZZ_S = 2


def measure(title: str, config: str, prelude: str = "", size: tuple[int, int] = (800, 480)) -> None:
    with workshop() as shop:
        shop.configure(config, size)
        shop.environment |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "/dev/null"}
        (shop.folder / "espeak-ng").symlink_to("/usr/bin/espeak-ng")
        camera = shop.folder / "rpicam-vid"
        camera.write_text(f"#!/bin/sh\ncd '{ROOT}'; exec '{sys.executable}' -m benchmarks.rpicam_vid\n")
        camera.chmod(0o755)
        tower = shop.run(f"{prelude}\n{probe('control')}")
        for pin in (*PINS.buzzers[:2], PINS.button):
            shop.press(pin)
        for _ in range(PLAY_S // BUZZ_S):
            time.sleep(BUZZ_S)
            shop.press(PINS.buzzers[0])
        assert all(line["state"] != "fault" for line in shop.trace("motor")), "a false stop"
        ticks = findings(shop, tower)["ticks"]
        silence_s, at = max((later - at, at - ticks[0]) for at, later in pairwise(ticks))
        print(f"{title}: {1000 * silence_s:.1f} ms, at {at:.1f} s; {len(shop.trace('cards'))} deals")


def main() -> None:
    photos = f'[game]\nsay_s = 0.5\ndeck = "{photo_deck()}"\n'
    measure("Photo deck, OpenCV", photos)
    measure("Photo deck, rotozoom", photos, WITHOUT_OPENCV)
    measure("Photo deck, 1280x800", photos, size=(1280, 800))
    measure("Photo deck, The Tower", photos + 'id = "tower"')
    measure("Camera", '[game]\ncards = "camera"')


if __name__ == "__main__":
    main()
