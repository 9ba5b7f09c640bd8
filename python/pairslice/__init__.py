"""A batch engine for cryptographic pairings. Start with `Engine`."""

from . import _core
from ._columns import ByteStrings
from ._core import BackendError, BeaconContext, Groth16Key, KeyTable, KzgSetup, UsageError
from ._devices import Device, devices
from ._engine import Engine
from ._results import Reason, Result, Results, Status
from ._tables import ResultStream

__version__ = _core.version
__all__ = [
    "BackendError",
    "BeaconContext",
    "ByteStrings",
    "Device",
    "Engine",
    "Groth16Key",
    "KeyTable",
    "KzgSetup",
    "Reason",
    "Result",
    "ResultStream",
    "Results",
    "Status",
    "UsageError",
    "devices",
]
