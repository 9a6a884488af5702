"""Everything that MADIS downloads or builds once. After this, nothing touches the network."""

from concurrent.futures import ThreadPoolExecutor

import django
from django.utils.module_loading import import_string

from core.downloads import readable_by_all

# Each is a function with no arguments that fills its folder in the cache. Named, not imported, to stay light.
FOR_ANALYSIS = [
    "vocabulary.gazetteer.index.index_folder",
    "vocabulary.geoparsing.lexicon.lexicon_folder",
    "vocabulary.language.model_folder",
    "vocabulary.sentences.model_folder",
    "media.siglip.model_folder",
    "media.classifying.looks.default_folder",
]
EVERYTHING = [
    "vocabulary.wordnet.wordnet_folder",
    "console.outlines.outlines_folder",
    "madis.embedded.programs.installed_programs",
    *FOR_ANALYSIS,
]


def provision(names: list[str] = EVERYTHING) -> None:
    """All at once, so that the downloads wait on the network while the builds use the processor."""
    django.setup()
    steps = [import_string(name) for name in names]
    with readable_by_all(), ThreadPoolExecutor(len(steps)) as pool:
        for running in [pool.submit(step) for step in steps]:
            running.result()
