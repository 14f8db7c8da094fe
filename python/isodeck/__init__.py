"""Counts, lists and optimises the subsets of a finite set, up to symmetry.

Each command of the program is a function, and its options are keywords:

>>> import isodeck
>>> isodeck.enumerate(n=5).rows[0]["classes"]
1245
"""

import os as _os

# With OMP_PROC_BIND or OMP_PLACES set, loading OpenMP pins the importing thread to one processor.
_cpus = _os.sched_getaffinity(0)
from . import _core

_os.sched_setaffinity(0, _cpus)

from ._commands import *  # noqa: F403
from ._core import CheckFailed as CheckFailed
from ._core import Stopped as Stopped
from ._problems import cards as cards
from ._problems import pattern as pattern
from ._program import EXPERIMENTS as EXPERIMENTS
from ._program import PROGRAM as PROGRAM
from ._results import Hand as Hand
from ._results import Table as Table
from ._streams import Block as Block

__version__ = _core.version()
