from pathlib import Path

from allennlp.common.checks import ConfigurationError
from allennlp.common.util import import_module_and_submodules
from allennlp.models.archival import Archive, load_archive

from slovene_coref.errors import InputError


def open_archive(path: Path, overrides: str = "", cuda_device: int = -1) -> Archive:
    """Load one of our archives from outside the `allennlp` command."""
    import_module_and_submodules("slovene_coref")
    try:
        return load_archive(path, cuda_device, overrides)
    except ConfigurationError as error:
        raise InputError(str(error), str(path)) from None
