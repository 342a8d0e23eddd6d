import pytest
from graphics import renderers


@pytest.fixture(scope="session")
def chromium():
    with renderers.chromium() as draw:
        yield draw


@pytest.fixture
def draw(request):
    """The function that draws a picture in the program that the test's parameter names."""
    if request.param == "chromium":
        return request.getfixturevalue("chromium")
    return getattr(renderers, f"in_{request.param}")
