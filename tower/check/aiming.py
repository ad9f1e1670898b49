"""A live view, to aim the camera."""

from contextlib import closing
from typing import TYPE_CHECKING

from tower.cards.faces import Faces
from tower.check.bench import Bench
from tower.check.report import Finding, Verdict, judge
from tower.play.camera_events import CameraEvent, CameraStatus
from tower.play.view import Aiming
from tower.vision.worker import CameraWorker

if TYPE_CHECKING:
    from drivers.camera import Camera

_UNATTENDED_S = 10.0


def check_camera(bench: Bench, faces: Faces, camera: "Camera | None" = None) -> Finding:
    status = [CameraStatus(False, "Waiting for the camera")]

    def hear(news: CameraEvent) -> None:
        if isinstance(news, CameraStatus):
            status[0] = news

    bench.tell("Camera", "Put a card in each slot, and aim until both are outlined. Then press Enter.")
    console, said, seen = bench.console, "", False
    give_up_at = console.now() + _UNATTENDED_S
    with closing(CameraWorker(faces, hear, bench.config.camera.device, camera)) as worker:
        worker.start()
        while bench.listen() is None and not (console.closed and (seen or console.now() > give_up_at)):
            preview = worker.preview()
            seen = preview is not None and len(preview.cards) >= 2 and not status[0].advice
            advice = status[0].advice or ("Both cards are in view" if seen else "Looking for two cards")
            console.show(Aiming(preview, advice))
            if advice != said:
                console.say(said := advice)
    return judge("Camera", seen, f"{said}.") if said else Finding("Camera", Verdict.SKIP)
