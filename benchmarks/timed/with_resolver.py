"""`Resolver`, on as many threads as the second argument says, or on all cores."""

import sys
from collections import deque

from stopwatch import print_seconds

from slovene_coref import Resolver

resolver = Resolver.load(threads=int(sys.argv[2]) if sys.argv[2:] else None)
print_seconds(lambda texts: deque(resolver.resolve_many(texts), maxlen=0))
