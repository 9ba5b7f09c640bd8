"""What this machine can run."""

from dataclasses import dataclass

from . import _core


@dataclass(frozen=True)
class Device:
    backend: str
    id: str
    description: str
    lanes: dict[str, int]
    """For each curve that it has."""
    unavailable: str
    """Why it cannot be used, or empty."""


def devices() -> list[Device]:
    """Every back end and device. This loads the CUDA and OpenCL drivers."""
    return [
        Device(backend, device, description, dict(zip(curves, lanes, strict=False)), unavailable)
        for backend, device, description, curves, lanes, unavailable in _core.devices()
    ]
