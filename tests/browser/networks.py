"""What may stand between a browser and the server, on loopback: a stall, and nginx with TLS."""

import os
import re
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from select import select

from browser.harness import ROOT, eventually, free_port


class Relay(socketserver.ThreadingTCPServer):
    """Passes bytes on to a port. Those from a side in `stalled` are lost, and nothing closes."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.stalled, self._port = set(), port

    def finish_request(self, browser, _):
        with socket.create_connection(("127.0.0.1", self._port)) as server, suppress(OSError):
            routes, broken = {browser: ("browser", server), server: ("server", browser)}, set()
            while True:
                for source in select(list(routes), [], [])[0]:
                    side, target = routes[source]
                    if not (data := source.recv(65536)):
                        return
                    # A stream that has lost bytes is of no more use.
                    broken |= self.stalled & {side}
                    if side not in broken:
                        target.sendall(data)


@contextmanager
def relay_to(port):
    with Relay(port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()


@contextmanager
def nginx_before(port, folder):
    """Run nginx with the `location` block of the manual, and yield its address."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert nginx, "this test needs nginx"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    guide = (ROOT / "docs" / "guides" / "web.md").read_text("utf-8")
    [location] = re.findall(r"```nginx\n(.*?)```", guide, re.S)
    front = free_port()
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {{}}
        http {{
            access_log access.log; {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{front} ssl; ssl_certificate cert; ssl_certificate_key key;
                {location.replace("8325", str(port))}
            }}
        }}""")
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]) as process:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None, (folder / "nginx.log").read_text()
            yield f"https://127.0.0.1:{front}"
        finally:
            process.terminate()
