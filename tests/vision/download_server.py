"""Stand-ins for Google and the package index, on this machine."""

import hashlib
import threading
import time
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from gamelab.vision.tracking import downloads


def sha256(data):
    return hashlib.sha256(data).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        data = server.files.get(self.path.rpartition("/")[2])
        if data is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: len(data) // 2])
        time.sleep(0.08)
        server.may_finish.wait()
        if not server.hangs_up:
            self.wfile.write(data[len(data) // 2 :])

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch, wheels, hand, face):
    """Serve these as the genuine models on loopback, and let pip look only in `wheels`."""
    server = HTTPServer(("127.0.0.1", 0), _Handler)
    server.files = {downloads.HAND.file: hand, downloads.FACE.file: face}
    server.asked, server.hangs_up, server.may_finish = [], False, threading.Event()
    server.may_finish.set()
    server.handle_error = lambda *_: None
    genuine = downloads.ModelFile("hand", sha256(hand)), downloads.ModelFile("face", sha256(face))
    monkeypatch.setattr(downloads, "HAND", genuine[0])
    monkeypatch.setattr(downloads, "FACE", genuine[1])
    monkeypatch.setattr(downloads, "MODELS", genuine)
    monkeypatch.setattr(downloads, "GOOGLE", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.delenv("GAMELAB_MODELS")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheels.as_uri())
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield server
    finally:
        server.may_finish.set()
        server.shutdown()
        server.server_close()
        thread.join()
        for each in threading.enumerate():
            if each.name == "download":
                each.join()


def write_wheel(folder, members):
    info = "mediapipe-0.10.21.dist-info"
    path = folder / "mediapipe-0.10.21-cp311-cp311-manylinux_2_28_x86_64.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        wheel.writestr(
            f"{info}/METADATA", "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.21"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0")
        for name, data in members.items():
            wheel.writestr(name, data)
