"""The screen that waits for a press."""

from tower.play.view import Ready
from tower.screens.canvas import Canvas
from tower.screens.captions import why_not
from tower.screens.layout import PAIR, arrange
from tower.screens.paint import NIGHT, RED, YELLOW, pill

_CALLS = {
    "screen": "Press to play on this screen",
    "camera": "Load the paper cards, then press",
    "spin-only": "Load any paper cards, then press",
}


def paint(canvas: Canvas, scene: Ready, speed: int) -> None:
    switch_matters = scene.game.plays_unseated  # it spins the head, or paces a table game
    canvas.header(scene.game.title, speed=speed if switch_matters else 0)
    if scene.seats:
        canvas.chips(scene.seats)
    else:
        canvas.footer("Hold for the menu" + ("" if scene.cards == "spin-only" else ". Buzz to join"))
    call = canvas.bottom.move(0, -canvas.bar - canvas.pad // 2)
    call = call.inflate(-max(2 * canvas.pad, call.w - 11 * canvas.bar), 0)
    trouble = why_not(scene.obstacle) if scene.obstacle else scene.notice
    canvas.put(pill(call.w, call.h, RED if trouble else YELLOW), call.center)
    words = "Press: play here.   Hold: menu." if scene.seats and scene.cards == "screen" else None
    canvas.write(trouble or words or _CALLS[scene.cards], call.inflate(-canvas.pad, 0), NIGHT)
    spots = arrange((0, canvas.bar, canvas.rect.w, call.top - canvas.bar), PAIR)
    for card, spot in zip(scene.sample, spots.values(), strict=True):
        canvas.card(card, spot)
