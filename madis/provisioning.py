"""Everything that MADIS downloads or builds once. After this, nothing touches the network."""

from django.conf import settings
from django.utils.module_loading import import_string

# Each is a function with no arguments that fills its folder in the cache. Named, not imported, to stay light.
FOR_ANALYSIS: list[str] = [
    "vocabulary.language.model_folder",
    "vocabulary.sentences.model_folder",
    "media.siglip.model_folder",
    "media.classifying.looks.default_folder",
    "vocabulary.wordnet.wordnet_folder",
]


def provision() -> None:
    if settings.EMBEDDED_DATABASE or settings.EMBEDDED_BROKER:
        import_string("madis.embedded.programs.installed_programs")()
    for name in FOR_ANALYSIS:
        import_string(name)()
