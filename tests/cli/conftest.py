import pytest
from click.testing import CliRunner

from warptable.cli.main import main


@pytest.fixture
def run(tmp_path):
    """Runs `warptable` on a data folder of its own. An exception fails the test."""
    (tmp_path / "data").mkdir()

    def run(*arguments, typing=()):
        return CliRunner().invoke(
            main,
            [str(argument) for argument in arguments],
            input="".join(f"{line}\n" for line in typing),
            env={"WARPTABLE_DATA": str(tmp_path / "data"), "COLUMNS": "200"},
            catch_exceptions=False,
        )

    return run
