"""The menu's lists, and the crosses that calibrate touch."""

import pygame

from tower.play.calibration import TARGETS
from tower.play.view import Crosshair, Listing
from tower.screens.canvas import Canvas
from tower.screens.paint import LILAC, NIGHT, WHITE, YELLOW, disc, pill


def paint_listing(canvas: Canvas, scene: Listing) -> None:
    canvas.header(scene.page, f"{scene.cursor + 1}/{len(scene.rows)}")
    canvas.footer("Press: next.   Hold: choose.")
    area = canvas.rect.inflate(-2 * canvas.pad, -2 * canvas.bar - canvas.pad)
    count = area.h // round(canvas.bar * 1.2)
    first = max(0, min(scene.cursor - count // 2, len(scene.rows) - count))
    row = pygame.Rect(area.topleft, (area.w, area.h // count))
    for index, (label, setting, _) in list(enumerate(scene.rows))[first : first + count]:
        value = "" if setting is None else str(setting)
        chosen = index == scene.cursor
        if chosen:
            canvas.put(pill(row.w, row.h - 2, YELLOW), row.center)
        room, size_px = row.inflate(-2 * canvas.pad, 0), round(canvas.bar * 0.7)
        used = canvas.write(label, room, NIGHT if chosen else WHITE, size_px, "midleft")
        room.update(used.right, row.top, room.right - used.right, row.h)
        if value:
            canvas.write(value, room, NIGHT if chosen else LILAC, size_px, "midright")
        row.top = row.bottom


def paint_crosshair(canvas: Canvas, scene: Crosshair) -> None:
    centre = (scene.target[0] * canvas.rect.w, scene.target[1] * canvas.rect.h)
    canvas.put(disc(2 * round(0.6 * canvas.bar), YELLOW), centre)
    for size in ((canvas.bar, 2), (2, canvas.bar)):
        canvas.put(pill(*size, NIGHT), centre)
    middle = canvas.top.move(0, canvas.rect.centery - canvas.bar)
    task = "Missed. Once more:" if scene.again else "Touch the cross:"
    canvas.write(f"{task} {scene.step + 1} of {len(TARGETS)}", middle)
    canvas.write("Press the button to give up", middle.move(0, canvas.bar), LILAC, round(canvas.bar * 0.52))
