import pytest


@pytest.fixture(autouse=True)
def _no_hidden_bug(caplog):
    """The firmware survives a bug by logging it, so a test could pass over one."""
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]
