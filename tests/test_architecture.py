import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = {
    "core": "__init__ decoding document errors extras formats linking notes scoring tagging text "
    "view",
    "runtime": "runtime",
    "plugin": "dataset_readers experiments export models modules pair_features predictors "
    "token_embedders training",
    "front": "cli integrations server",
}
LAYER_OF = {package: layer for layer, packages in LAYERS.items() for package in packages.split()}

IMPORT_ALL = """
import importlib, sys

for module in sys.argv[1:]:
    importlib.import_module(module)
extras = "allennlp fastapi matplotlib pyarrow ray spacy stanza starlette torch transformers uvicorn"
print(sorted({"onnxruntime", *extras.split()} & set(sys.modules)))
"""


def layer_of(module):
    return LAYER_OF[[*module.split("."), "__init__"][1]]


@pytest.fixture(scope="module")
def imports():
    """Each of our modules, with those of ours that it imports as it loads."""
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "slovene_coref").rglob("*.py")
    }

    def imported(path):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in files else node.module for name in names)

    return {module: set(imported(path)) & files.keys() for module, path in files.items()}


def test_imports_point_one_way(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # or a CycleError
    height = {module: list(LAYERS).index(layer_of(module)) for module in imports}
    assert not [(a, b) for a in imports for b in imports[a] if height[b] > height[a]]


@pytest.mark.parametrize(
    ("layers", "loaded"), [({"core"}, []), ({"runtime", "front"}, ["onnxruntime"])]
)
def test_all_but_the_plugin_imports_without_torch_or_any_other_extra(imports, layers, loaded):
    """`allennlp --include-package` imports every module, whichever extras are installed."""
    modules = [module for module in imports if layer_of(module) in layers]
    output = subprocess.check_output([sys.executable, "-c", IMPORT_ALL, *modules], text=True)
    assert output.strip() == str(loaded)
