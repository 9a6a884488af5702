"""Everything that MADIS downloads or builds once. After this, nothing touches the network."""

from django.utils.module_loading import import_string

# Each is a function with no arguments that fills its folder in the cache. Named, not imported, to stay light.
FOR_ANALYSIS: list[str] = [
    "madis.embedded.programs.installed_programs",
    "vocabulary.language.model_folder",
    "vocabulary.sentences.model_folder",
    "media.siglip.model_folder",
    "media.classifying.looks.default_folder",
    "vocabulary.wordnet.wordnet_folder",
    "vocabulary.gazetteer.index.index_folder",
    "vocabulary.geoparsing.lexicon.lexicon_folder",
]


def provision() -> None:
    for name in FOR_ANALYSIS:
        import_string(name)()
