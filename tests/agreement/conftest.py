import pytest

from id3core.export import DIALECTS
from tests.agreement.databases import connect


@pytest.fixture(params=DIALECTS)
def database(request):
    with connect(request.param) as database:
        yield database
