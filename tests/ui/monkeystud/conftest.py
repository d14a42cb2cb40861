from functools import partial

import pytest

from tests.ui.monkeystud.sitting import Sitting


@pytest.fixture
def sit(lab, open_tab, qtbot):
    return partial(Sitting, lab, open_tab, qtbot)
