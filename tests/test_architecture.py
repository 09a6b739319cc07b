import subprocess
import sys

IMPORT_THE_CORE = """
import importlib, pkgutil, sys
import slovene_coref

plugin = "dataset_readers experiments export models modules pair_features predictors".split()
plugin += ["token_embedders", "training"]
for package in pkgutil.iter_modules(slovene_coref.__path__):
    if package.name not in plugin:
        module = importlib.import_module(f"slovene_coref.{package.name}")
        for inner in pkgutil.walk_packages(getattr(module, "__path__", []), module.__name__ + "."):
            importlib.import_module(inner.name)
extras = "allennlp fastapi matplotlib pyarrow ray spacy stanza starlette torch transformers uvicorn"
print(sorted({"onnxruntime", *extras.split()} & set(sys.modules)))
"""


def test_all_but_the_plugin_imports_without_torch_or_any_other_extra():
    """`allennlp --include-package` imports every module, whichever extras are installed."""
    output = subprocess.check_output([sys.executable, "-c", IMPORT_THE_CORE], text=True)
    assert output.strip() == "['onnxruntime']"
