"""Serve the demo with an installed `frostledger` command, away from the checkout: smoke.py COMMAND PORT"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request

command, port = sys.argv[1:]
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def get(path: str, token: str = "") -> bytes:
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}{path}", headers={"Authorization": f"Bearer {token}"}
    )
    with opener.open(request, timeout=30) as response:
        return bytes(response.read())


def wait_for(server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        try:
            get("/healthz")
            return
        except OSError:
            time.sleep(0.2)
    sys.exit("The installed site did not start.")


with tempfile.TemporaryDirectory() as folder:
    env = os.environ | {"FROSTLEDGER_DATA_DIR": folder}
    server = subprocess.Popen([command, "serve", "--demo", "--port", port], cwd=folder, env=env)
    try:
        wait_for(server)
        assets = re.findall(r'"(/static/[^"]+)"', (get("/") + get("/help/players/")).decode())
        assert any("/manual/images/" in asset for asset in assets)
        for asset in assets:
            assert re.search(r"\.[0-9a-f]{12}\.", asset), f"{asset} is not fingerprinted"
            assert get(asset)
        assert b"Bone Dart" in get("/spells/")
        assert b"swagger" in get("/api/v1/docs")
        demo = env | {"FROSTLEDGER_DEMO": "1"}
        token = subprocess.check_output(
            [command, "token", "demo-player"], cwd=folder, env=demo, text=True
        ).strip()
        warband = json.loads(get("/api/v1/warbands", token))[0]
        sheet = get(f"/api/v1/warbands/{warband['id']}/sheet.pdf", token)
        assert warband["name"] in subprocess.check_output(["pdftotext", "-", "-"], input=sheet).decode()
    finally:
        server.terminate()
        server.wait(20)
print("The installed command serves the site.")
