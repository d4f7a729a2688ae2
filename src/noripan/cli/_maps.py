"""`noripan maps`."""

from noripan.cli import _maps_files, _maps_generate, _maps_world, _shared

app = _shared.commands()
for _command in (
    _maps_generate.generate,
    _maps_world.world,
    _maps_files.check,
    _maps_files.repair,
    _maps_files.measure,
):
    app.command()(_command)
