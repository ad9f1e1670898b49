"""`tower check`."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from drivers.display import open_output
from tower.cli.flags import config_flag
from tower.config.reader import load_config
from tower.errors import require_extra
from tower.runtime.control_thread import ControlThread
from tower.runtime.ownership import sole_owner
from tower.runtime.startup import real_pins


@click.command()
@config_flag
@click.option("--camera", "only_camera", is_flag=True, help="Only aim the camera, with a live view.")
def check(config_path: Path | None, only_camera: bool) -> int:
    """Test the wiring, step by step."""
    config = load_config(config_path)
    if camera := only_camera or config.game.cards == "camera":
        require_extra("camera")
    with sole_owner(), real_pins(config) as (board, signals), ExitStack() as devices:
        from tower.cards.folder import load_deck
        from tower.check.aiming import check_camera
        from tower.check.bench import Bench
        from tower.check.procedure import run_check
        from tower.check.terminal import Terminal

        faces = load_deck(config.game.deck_path, config.game.symbols)
        if output := open_output(config.display):
            devices.enter_context(closing(output))
        terminal = Terminal(output, faces)
        bench = Bench(board, config, terminal)
        with ControlThread(board, bench.motor, bench.control, signals, status_on_signal=130) as control:
            terminal.alive = lambda: control.running
            passed = run_check(bench, partial(check_camera, faces=faces) if camera else None, only_camera)
    return 0 if passed else 1
