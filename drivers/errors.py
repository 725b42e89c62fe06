class DeviceError(Exception):
    """A device is unknown, refused or has failed. The message is one line for its owner."""
