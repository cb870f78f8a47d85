import pytest

from tests.art.studio import Studio


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path / "studio")
