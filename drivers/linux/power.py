"""The battery and the wake lock, through sysfs. inkscore never suspends a reader itself."""

from contextlib import suppress
from pathlib import Path

from inkscore.drivers.protocols import Battery

# Pens and keyboards report batteries too, so the known built-in ones come first.
_BUILT_IN = ("bq27441", "max77818_battery", "max1726x_battery", "bd71827_bat", "mc13892_bat", "battery")
_LOCK_NAME = "inkscore"
# The lock outlives a killed process, so it runs out by itself after a long evening.
_LOCK_NANOSECONDS = 8 * 3600 * 10**9


def read_battery(sysfs: Path = Path("/sys")) -> Battery | None:
    supplies = sysfs / "class/power_supply"
    known = [path for name in _BUILT_IN for path in supplies.glob(f"{name}*")]
    for supply in known or filter(_powers_the_system, sorted(supplies.glob("*"))):
        capacity = _read(supply / "capacity")
        if capacity.isdecimal():
            # On a reMarkable 2 only the charger knows the status.
            states = {_read(supply / "status"), _read(supplies / "max77818-charger/status")}
            return Battery(min(int(capacity), 100), not states.isdisjoint({"Charging", "Full"}))
    return None


def stay_awake(wanted: bool, sysfs: Path = Path("/sys")) -> None:
    """Hold off the kernel's automatic sleep, where it has any. xochitl's own timer is out of reach."""
    name, text = ("wake_lock", f"{_LOCK_NAME} {_LOCK_NANOSECONDS}") if wanted else ("wake_unlock", _LOCK_NAME)
    with suppress(OSError), (sysfs / "power" / name).open("r+") as file:
        file.write(text)


def _powers_the_system(supply: Path) -> bool:
    return _read(supply / "type") == "Battery" and _read(supply / "scope") != "Device"


def _read(path: Path) -> str:
    try:
        return path.read_text("ascii", "replace")[:32].strip()
    except OSError:
        return ""
