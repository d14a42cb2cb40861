import gc
import os
import threading
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # Off screen, Qt finds no font there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Tests change folder and start subprocesses, so these must be absolute.
for name in ("GAMELAB_TEST_DATA", "GAMELAB_MODELS"):
    if os.environ.get(name):
        os.environ[name] = str(Path(os.environ[name]).resolve())
TEST_DATA = os.environ.get("GAMELAB_TEST_DATA")
# With GAMELAB_MODELS set, nothing is ever downloaded.
os.environ.setdefault("GAMELAB_MODELS", str(Path(TEST_DATA or __file__) / "models"))


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all that the tests import.


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos, videos and human games."""
    if not TEST_DATA:
        pytest.skip("needs real photos, videos or games: set GAMELAB_TEST_DATA")
    return Path(TEST_DATA)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty data folder for every test, with the kind of name that trips programs up."""
    folder = tmp_path_factory.mktemp("home") / "Zoë's data"
    monkeypatch.setenv("GAMELAB_HOME", str(folder))
    return folder


@pytest.fixture
def lab(qapp, qtbot):
    """What the tabs share. The test fails if a thread outlives it."""
    from gamelab.ui.lab import Lab
    from gamelab.ui.theme import apply_theme

    apply_theme(qapp, "dark")
    before = set(threading.enumerate())
    lab = Lab()
    yield lab
    lab.close()
    assert set(threading.enumerate()) <= before


@pytest.fixture
def open_tab(lab, qtbot):
    """Open a tab by name in the real window, at 1280×720, and return it."""
    from gamelab.ui.window import Window

    def open_tab(name, source=None):
        lab.source = None if source is None else str(source)
        window = Window(lab, name)
        windows.append(window)
        qtbot.addWidget(window)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(lambda: window.tab is not None and window.isActiveWindow(), timeout=60_000)
        return window.tab

    windows = []
    return open_tab
