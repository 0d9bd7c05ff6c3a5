"""Every option's name, default, range and help, written once.

Signatures, docstrings, flags and manifests all take them from these groups. A field's default is
the textbook behaviour and never changes, so a manifest that lacks a later field still means what
it meant. `recipes` has what `train` and `index` lay over the defaults.
"""

from firth.settings.checks import check_choice, check_number, compiled, flag, warn_of_no_effect
from firth.settings.comparing import Clustering, Comparing, Measuring, Sampling, Studying
from firth.settings.counting import Counting, DocumentCounting, Phrasing, Pruning
from firth.settings.declaring import Function, PathLike, Settings
from firth.settings.reading import Decoding, Reading, Tokenizing
from firth.settings.resolving import Given, Options
from firth.settings.running import Placement, Running
from firth.settings.vectors import (
    Adapting,
    Core,
    Denoising,
    GloveRun,
    GloveSettings,
    Lsa,
    Method,
    Spelling,
    Truncation,
)
from firth.settings.weighting import Reweighting, Searching, TermWeighting
