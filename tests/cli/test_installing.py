import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen

from tests.programs import Lawspeaker

ROOT = Path(__file__).parents[2]


def test_a_built_wheel_serves_the_site_with_its_styles(tmp_path):
    """The wheel goes into an environment of its own, which borrows only the dependencies of this one."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    environment = tmp_path / "env"
    venv.create(environment)
    python = environment / "bin" / "python"
    subprocess.run([*pip, "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = subprocess.run(
        [python, "-c", "import lawspeaker; print(lawspeaker.__file__)"], capture_output=True, cwd=tmp_path
    )
    assert where.stdout.startswith(bytes(environment))

    with Lawspeaker(tmp_path / "home", environment / "bin" / "lawspeaker").serving() as site:
        page = urlopen(site).read().decode()
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        kinds = {urlopen(site + asset).headers.get_content_type() for asset in assets}
    assert "Play now" in page
    assert kinds == {"text/css", "text/javascript", "image/svg+xml"}
