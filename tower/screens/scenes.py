"""Hands each kind of scene to its painter, in the view's language."""

import math

from msgspec.structs import replace

from tower.languages import using
from tower.play.view import (
    Aiming,
    Alert,
    Crosshair,
    HowTo,
    Listing,
    Message,
    Over,
    Playing,
    Ready,
    Spinning,
    Stage,
    View,
    Watching,
)
from tower.screens import menu, messages, paper, ready, result, table
from tower.screens.canvas import Canvas
from tower.screens.paint import backdrop


def paint(canvas: Canvas, view: View) -> None:
    """Everything that stands still."""
    if view.dark:
        canvas.surface.fill("black")
        return
    canvas.surface.blit(backdrop(canvas.size), (0, 0))
    with using(view.language):
        match scene := view.scene:
            case Playing():
                table.paint(canvas, scene, view)
            case Watching():
                paper.paint(canvas, scene, view)
            case Aiming():
                paper.paint_aiming(canvas, scene)
            case Ready():
                ready.paint(canvas, scene, view)
            case Spinning():
                messages.paint_spinning(canvas, scene, view)
            case Over():
                result.paint(canvas, scene, view)
            case HowTo():
                messages.paint_how_to(canvas, scene)
            case Alert():
                messages.paint_alert(canvas, scene)
            case Message():
                messages.paint_message(canvas, scene)
            case Listing():
                menu.paint_listing(canvas, scene, view)
            case Crosshair():
                menu.paint_crosshair(canvas, scene)


def animate(canvas: Canvas, view: View) -> None:
    """Whatever may move from one frame to the next, but the turning cards."""
    if isinstance(view.scene, Playing) and not view.dark:
        table.animate(canvas, view.scene)


def without_motion(view: View) -> View:
    """Views that `paint` would draw alike come out equal."""
    if not isinstance(scene := view.scene, Playing):
        return view
    count = math.ceil(scene.left_s or 0) if scene.stage is Stage.COUNTDOWN else None
    return replace(view, scene=replace(scene, left_s=count, flown=1.0))
