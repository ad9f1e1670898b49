"""`tower run`."""

import gc
from pathlib import Path

import click

from drivers.errors import HardwareError
from tower.cli.flags import config_flag, trace_flag
from tower.config.reader import load_config
from tower.errors import UserError
from tower.runtime.log import background_log
from tower.runtime.ownership import sole_owner
from tower.runtime.startup import play, real_pins, show_refusal
from tower.runtime.trace import trace_file


@click.command()
@config_flag
@trace_flag
def run(config_path: Path | None, trace_path: Path | None) -> None:
    """Run the firmware on real pins."""
    with sole_owner():
        try:
            gc.disable()  # until the libraries are in: collecting would take a twentieth of the start-up
            config = load_config(config_path)
            with trace_file(trace_path) as trace, background_log(), real_pins(config) as (board, signals):
                play(config, board, signals, trace)
        except (UserError, HardwareError) as error:
            show_refusal(config_path, error)
            raise
        finally:
            gc.enable()
