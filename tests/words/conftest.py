import pytest

from tests.words.desk import Desk


@pytest.fixture
def desk(tmp_path, cli):
    return Desk(tmp_path, cli)
