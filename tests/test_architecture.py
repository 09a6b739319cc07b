import subprocess
import sys

IMPORT_THE_CORE = """
import importlib, pkgutil, sys
import slovene_coref

plugin = "dataset_readers export models modules predictors token_embedders training".split()
for package in pkgutil.iter_modules(slovene_coref.__path__):
    if package.name not in plugin:
        module = importlib.import_module(f"slovene_coref.{package.name}")
        for inner in pkgutil.walk_packages(getattr(module, "__path__", []), module.__name__ + "."):
            importlib.import_module(inner.name)
print(sorted({"allennlp", "onnxruntime", "torch", "transformers"} & set(sys.modules)))
"""


def test_the_core_the_runtime_and_the_command_need_no_torch():
    output = subprocess.check_output([sys.executable, "-c", IMPORT_THE_CORE], text=True)
    assert output.strip() == "['onnxruntime']"
