"""The spaCy component, after spaCy's own tokeniser."""

from collections import deque

import spacy
from stopwatch import print_seconds

nlp = spacy.blank("sl")
nlp.add_pipe("slovene_coref")
print_seconds(lambda texts: deque(nlp.pipe(texts), maxlen=0))
