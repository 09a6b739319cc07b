import json
import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_manuals_example_trains_and_resolves(tmp_path):
    page = Path("docs/extending.md").read_text("utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    (tmp_path / "my_coref").mkdir()
    (tmp_path / "my_coref" / "__init__.py").write_text(blocks["python"], "utf-8")
    (tmp_path / "my.jsonnet").write_text(blocks["jsonnet"], "utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    output = subprocess.check_output(
        ["sh", "-ec", blocks["sh"]], cwd=tmp_path, env=os.environ | {"PATH": path}
    )
    (chain,) = json.loads(output.splitlines()[-1])["clusters"]
    assert [mention["text"] for mention in chain] == ["Ana", "jo"]
