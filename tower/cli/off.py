"""`tower off`."""

from pathlib import Path

import click

from tower.cli.flags import config_flag
from tower.errors import UserError
from tower.runtime.ownership import cut_motor


@click.command()
@config_flag
def off(config_path: Path | None) -> None:
    """Turn the motor off, whatever state it was left in."""
    pins = [str(pin) for pin in cut_motor(config_path)]
    if len(pins) > 1:
        click.echo(f"The motor is off. BCM {', '.join(pins[:-1])} and {pins[-1]} are low.")
    elif pins:
        click.echo(f"The motor is off. BCM {pins[0]} is low.")
    else:
        raise UserError("No run has recorded its pins, and the config file names no usable motor pin.")
