import pytest

from tests.fakes.repositories import Repo
from tests.tools.commits.sites import bad_release


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "shop")


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Only to be read."""
    return bad_release(Repo(tmp_path_factory.mktemp("code") / "shop"))
