import re
import subprocess
import sys
import urllib.request

COMMAND = [sys.executable, "-m", "search_kit.playground", "--port"]


def test_the_package_serves_the_playground():
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([*COMMAND, "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address, port = re.search(
                r"(http://127.0.0.1:(\d+)/)", server.stdout.readline()
            ).groups()
            for file, kind in [
                ("", "text/html"),
                ("js/worker.js", "text/javascript"),
                ("wasm/search_bg.wasm", "application/wasm"),
            ]:
                with opener.open(address + file) as response:
                    assert response.headers.get_content_type() == kind
                    assert response.read()
            second = subprocess.run([*COMMAND, port], capture_output=True, text=True, check=False)
            assert second.returncode == 2
            assert "cannot listen" in second.stderr
        finally:
            server.terminate()
